//! A request passes through several services to a failing database. If each of them retries, the
//! attempts multiply.

mod chain;

use self::chain::{Chain, RetryAt};
use super::retrying::{ATTEMPTS, BACKOFF, BASE, CAP, backoff};
use super::{Lab, Preset, Run};
use crate::params::{Param, Problem, Settings};
use crate::retry::Policy;

const CALLS_MAX: u64 = 5_000_000;
const CALLS_EACH_MAX: u64 = 10_000;

const RETRY_AT: Param = Param::choice::<RetryAt>("retry-at", "every");
const LAYERS: Param = Param::count("layers", "3", 1, 4);
const FAIL: Param = Param::probability("fail", "1");
const CLIENTS: Param = Param::count("clients", "100", 1, 1_000_000).sliding_to(1_000);
const TRIES: Param = ATTEMPTS.defaulting_to("3").sliding_to(5);

pub static LAB: Lab = Lab {
    name: "layers",
    params: &[RETRY_AT, LAYERS, TRIES, FAIL, CLIENTS, BACKOFF, BASE, CAP],
    presets: &[
        Preset { name: "down", query: "b.retry-at=top", controls: CONTROLS },
        Preset { name: "flaky", query: "fail=0.3&b.retry-at=top", controls: CONTROLS },
    ],
    search: None,
    run,
};

const CONTROLS: &[&str] = &["layers", "attempts", "fail"];

fn run(settings: &Settings, seed: u32) -> Result<Box<dyn Run>, Problem> {
    let attempts_max = settings.count(&TRIES);
    let chain = Chain {
        clients: settings.count(&CLIENTS),
        layers: settings.count(&LAYERS),
        retry_at: settings.choice(&RETRY_AT),
        policy: Policy {
            backoff: backoff(settings),
            attempts_max,
            deadline: None,
            ..Policy::default()
        },
        fail: settings.number(&FAIL),
        seed,
    };
    let (each, all) = (chain.tries(), chain.tries() * u64::from(chain.clients));
    Problem::unless_within("calls each", each, CALLS_EACH_MAX, &[TRIES.name, LAYERS.name])?;
    Problem::unless_within("calls", all, CALLS_MAX, &[CLIENTS.name, TRIES.name, LAYERS.name])?;
    Ok(Box::new(chain))
}

//! Each harm with its cause, and the settings that remove it.
//!
//! One mistake can hide another: give a keyless client a key, and a get-then-set handler starts to
//! race. So a fix is found by experiment. Remedies are added until the harm is gone, and then every
//! one that turns out not to be needed is taken away again.

use serde::{Serialize, Serializer};
use tsify::Tsify;

use super::trials::Trials;
use crate::contract::{Lab, Remedy};
use crate::link::Side;
use crate::params::Setting;
use crate::report::{Harm, Harms};

/// More than any lab has to offer against one harm.
const REMEDIES_MAX: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Finding {
    /// A name in the summary. The counts of its findings add up to that figure.
    pub harm: &'static str,
    pub count: u64,
    pub cause: &'static str,
    /// Empty if no design removes the cause.
    #[tsify(type = "Record<string, number | string>")]
    pub fix: Fix,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fix(pub Vec<Setting>);

impl Serialize for Fix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|setting| (setting.name, &setting.value)))
    }
}

/// `harms` are those of `side`'s run.
pub fn findings(lab: &Lab, side: &Side, harms: Harms) -> Vec<Finding> {
    let harms = harms.sorted();
    let mut trials = Trials::new(lab, side, &harms);
    let mut findings = Vec::new();
    for causes in harms.chunk_by(|one, other| one.metric == other.metric) {
        for (&Harm { metric, cause, count, .. }, fix) in
            causes.iter().zip(fixes(&mut trials, causes))
        {
            findings.push(Finding { harm: metric, count, cause, fix: Fix(fix) });
        }
    }
    findings
}

/// A fix for each cause of one harm. Together they end all of it that can be ended.
fn fixes(trials: &mut Trials, causes: &[Harm]) -> Vec<Vec<Setting>> {
    let metric = causes[0].metric;
    let (remedies, stubborn) = try_remedies(trials, causes);
    // Remedies that only give the harm a new cause are no fix.
    if !stubborn.iter().all(|harm| includes(causes, harm)) {
        return vec![Vec::new(); causes.len()];
    }
    let whole =
        fewest(trials, metric, remedies, &|left| left.iter().all(|harm| includes(&stubborn, harm)));

    let fix = |harm: &Harm| {
        if includes(&stubborn, harm) {
            return Vec::new();
        }
        fewest(trials, metric, whole.clone(), &|left| {
            !includes(left, harm) && total(left) + harm.count <= total(causes)
        })
    };
    let mut fixes: Vec<_> = causes.iter().map(fix).collect();
    // A setting can be needed only once the others are in place. The commonest cause carries it.
    let all_named = whole.iter().all(|setting| fixes.iter().any(|fix| fix.contains(setting)));
    if !all_named && let Some(first) = fixes.iter_mut().find(|fix| !fix.is_empty()) {
        *first = whole;
    }
    fixes
}

/// Adds remedies until the harm is gone or none is left to try. Also returns what remains of it.
fn try_remedies(trials: &mut Trials, causes: &[Harm]) -> (Vec<Setting>, Vec<Harm>) {
    let (mut changes, mut left) = (Vec::<Setting>::new(), causes.to_vec());
    let mut tried: Vec<Remedy> = Vec::new();
    while tried.len() < REMEDIES_MAX {
        let mut remedies = left.iter().flat_map(|harm| trials.remedies(harm.cause, &changes));
        let Some(remedy) = remedies.find(|remedy| !tried.contains(remedy)) else { break };
        let mut further = changes.clone();
        further.retain(|earlier| remedy.iter().all(|later| later.name != earlier.name));
        further.extend(remedy.clone());
        if let Some(still_left) = trials.left(causes[0].metric, &further) {
            (changes, left) = (further, still_left);
        }
        tried.push(remedy);
    }
    (changes, left)
}

/// Takes settings away, the least direct first, for as long as what is left of the harm will do.
fn fewest(
    trials: &mut Trials,
    metric: &str,
    mut changes: Vec<Setting>,
    will_do: &dyn Fn(&[Harm]) -> bool,
) -> Vec<Setting> {
    loop {
        let without = |index: usize| [&changes[..index], &changes[index + 1..]].concat();
        let mut shorter = (0..changes.len()).rev().map(without);
        match shorter.find(|rest| trials.left(metric, rest).is_some_and(|left| will_do(&left))) {
            Some(rest) => changes = rest,
            None => return changes,
        }
    }
}

fn includes(harms: &[Harm], harm: &Harm) -> bool {
    harms.iter().any(|other| other.cause == harm.cause)
}

fn total(harms: &[Harm]) -> u64 {
    harms.iter().map(|harm| harm.count).sum()
}

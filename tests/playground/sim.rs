//! The kernel and the network, on their own.
#![cfg(not(target_arch = "wasm32"))]

use std::cell::RefCell;
use std::rc::Rc;

use riprova::sim::{
    Crashed, EVENTS_MAX, Fault, LEG_MAX_US, LEG_MIN_US, Leg, Mailbox, Overrun, Plan, Route, World,
};
use riprova::time::{HOUR, MILLISECOND, Micros, SECOND};

type Log<T> = Rc<RefCell<Vec<T>>>;

fn world(faults: &str) -> World<&'static str> {
    World::new(1, Plan::parse(faults, &["ping", "pong", "gap"]).unwrap())
}

fn notes(world: World<&'static str>) -> Vec<(Micros, &'static str)> {
    world.run();
    let trace = world.finish().unwrap();
    trace.iter().filter_map(|event| Some((event.at_us, event.fact?))).collect()
}

#[test]
fn tasks_wake_in_order_of_time_and_then_of_asking() {
    let world = world("");
    for (name, sleep_us) in [("day", 24 * HOUR), ("first", SECOND), ("second", SECOND), ("now", 0)]
    {
        let task = world.clone();
        world.spawn(async move {
            task.sleep(sleep_us).await;
            task.note("lane", 1, name);
        });
    }
    assert_eq!(
        notes(world),
        [(0, "now"), (SECOND, "first"), (SECOND, "second"), (24 * HOUR, "day")]
    );
}

#[test]
fn a_crash_drops_the_task_and_its_supervisor_hears_of_it() {
    let world = world("crash.gap.1.1");
    let (task, results) = (world.clone(), Log::default());
    let heard = results.clone();
    world.spawn(async move {
        for _ in 0..2 {
            let worker = task.clone();
            let work = async move {
                worker.may_crash("lane", "gap", 1, 0.0).await;
                worker.note("lane", 1, "survived");
            };
            let result = task.supervise(work).await;
            heard.borrow_mut().push(result);
        }
    });
    assert_eq!(notes(world), [(0, "survived")]);
    assert_eq!(*results.borrow(), [Err(Crashed), Ok(())]);
}

#[test]
fn a_timeout_that_was_not_needed_does_not_cut_a_later_sleep_short() {
    let world = world("");
    let (task, mailbox) = (world.clone(), Mailbox::new(&world));
    mailbox.send("first");
    mailbox.send("ignored");
    world.spawn(async move {
        task.note("lane", 1, mailbox.receive_within(SECOND).await.unwrap());
        task.sleep(3 * SECOND).await;
        task.note("lane", 1, mailbox.receive_within(SECOND).await.unwrap_or("nothing"));
    });
    assert_eq!(notes(world), [(0, "first"), (4 * SECOND, "nothing")]);
}

#[test]
fn a_run_that_never_ends_is_stopped() {
    let world = world("");
    let task = world.clone();
    world.spawn(async move {
        loop {
            task.note("lane", 1, "again");
            task.sleep(1).await;
        }
    });
    world.run();
    assert_eq!(world.latest_event(), Some(EVENTS_MAX as u32 - 1));
    assert_eq!(world.finish(), Err(Overrun));
}

/// For each call: when the server was reached, and when a reply came, counted from the start.
fn calls(faults: &str, lose: f64, callers: u32) -> (Vec<Micros>, Vec<Option<Micros>>) {
    use Fault::{Delay, Duplicate, Lose, Reorder};
    let leg = |name, from, to| Leg {
        name,
        from,
        to,
        risks: vec![(Lose, lose), (Delay, 0.0), (Duplicate, 0.0), (Reorder, 0.0)],
    };
    let route = Rc::new(Route {
        request: leg("ping", "a", "b"),
        reply: leg("pong", "b", "a"),
        timeout_us: SECOND,
    });
    let (world, served, replied) = (world(faults), Log::default(), Log::default());
    for caller in 1..=callers {
        let (task, route, served, replied) =
            (world.clone(), route.clone(), served.clone(), replied.clone());
        world.spawn(async move {
            let server = task.clone();
            let serve = move |_| {
                served.borrow_mut().push(server.now_us());
                async { "pong" }
            };
            let reply = task.call(&route, caller, "ping", serve).await;
            replied.borrow_mut().push(reply.map(|_| task.now_us()));
        });
    }
    world.run();
    (served.take(), replied.take())
}

#[test]
fn each_fault_does_to_a_call_what_the_manual_says() {
    let (served, replied) = calls("", 0.0, 1);
    let (there_us, back_us) = (served[0], replied[0].unwrap());
    assert!((LEG_MIN_US..=LEG_MAX_US).contains(&there_us));
    assert!((LEG_MIN_US..=LEG_MAX_US).contains(&(back_us - there_us)));

    let cases = [
        ("lose.ping.1.1", vec![], None),
        ("lose.pong.1.1", vec![there_us], None),
        ("delay.ping.1.1", vec![there_us + 1_500 * MILLISECOND], None),
        ("delay.pong.1.1", vec![there_us], None),
        ("reorder.ping.1.1", vec![there_us + SECOND / 2], Some(back_us + SECOND / 2)),
        ("duplicate.ping.1.1", vec![there_us, there_us + 40 * MILLISECOND], Some(back_us)),
        ("lose.ping.1.2,lose.ping.2.1", vec![there_us], Some(back_us)),
    ];
    for (faults, served, reply) in cases {
        assert_eq!(calls(faults, 0.0, 1), (served, vec![reply]), "{faults}");
    }
    // The copy's reply stands in for the one that was lost.
    assert!(calls("duplicate.ping.1.1,lose.pong.1.1", 0.0, 1).1[0] > Some(back_us));
}

#[test]
fn the_two_ways_lose_messages_independently() {
    let (served, replied) = calls("", 0.3, 10_000);
    // Within four standard deviations of 70%, and of 70% of that.
    assert!(served.len().abs_diff(7_000) < 184, "{}", served.len());
    assert!(replied.iter().flatten().count().abs_diff(4_900) < 200);
}

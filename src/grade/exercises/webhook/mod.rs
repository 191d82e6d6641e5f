//! `handleWebhook(request)` facing a provider that repeats itself, and a forger.

mod receiver;

mod senders;

use std::rc::Rc;

use self::receiver::Receiver;
use self::senders::{Announcement, Forgery, announce, forge, insist};
use crate::actors::provider::OrderStatus::{self, Delivered, Paid, Shipped};
use crate::actors::provider::{OrderEvent, PROVIDER, RECEIVER};
use crate::grade::exercise::{Check, Exercise};
use crate::grade::fact::{CodeFact, Fact, Supply, as_seen_by};
use crate::grade::flaw::{Clue, Failure};
use crate::grade::harness::{Harness, Task};
use crate::grade::servers::{LATE_US, OUTAGE_US, PATIENCE_US};
use crate::grade::trouble::Trouble::{Crashes, FailingWork, LostMessages, SlowWork};
use crate::labs::webhook;
use crate::sim::{Lane, TraceEvent};
use crate::time::{MILLISECOND, Micros, SECOND};

pub static EXERCISE: Exercise = Exercise {
    name: "webhook",
    checks: &[
        Check::basic("applies", |harness| play(harness, ONE, &[IN_ORDER])),
        Check::basic("duplicates", |harness| play(harness, ONE, &[ALONE]))
            .faults(2, &[LostMessages]),
        Check::basic("forgeries", forgeries).cases(FORGERIES.len()),
        Check::production("reordering", reordering).cases(REORDERED.len()),
        Check::production("late-duplicate", |harness| match harness.case() {
            3 => second_parcel(harness),
            _ => late(harness),
        })
        .cases(4),
        Check::production("simultaneous", |harness| play(harness, TWO, COPIES))
            .cases(COPIES.len())
            .faults(1, &[SlowWork]),
        Check::production("overlapping-events", overlapping)
            .cases(OVERLAPPING.len() + 1)
            .faults(1, &[SlowWork]),
        Check::production("failing-apply", failing_apply)
            .cases(FRAGILE.len() + 1)
            .faults(2, &[FailingWork]),
        Check::production("crash", crash).cases(FRAGILE.len()).faults(2, &[Crashes]),
    ],
    audit,
};

const ONE: &[Lane] = &[RECEIVER];
const TWO: &[Lane] = &["receiver-1", "receiver-2"];

/// Each is sent this many milliseconds into the scene. The same event twice is a copy.
type Schedule = &'static [Announcement];

const fn at(after_ms: Micros, order: u32, status: OrderStatus) -> Announcement {
    Announcement { after_us: after_ms * MILLISECOND, event: OrderEvent { order, status } }
}

const ALONE: Schedule = &[at(0, 1, Paid)];
const IN_ORDER: Schedule = &[at(0, 1, Paid), at(2_000, 1, Shipped), at(4_000, 2, Paid)];
const REORDERED: &[Schedule] = &[
    &[at(0, 1, Shipped), at(2_000, 1, Paid)],
    // A late event must not lower the version that the next one is compared with.
    &[at(0, 1, Delivered), at(2_000, 1, Paid), at(4_000, 1, Shipped)],
    &[at(0, 1, Paid), at(2_000, 1, Delivered), at(4_000, 2, Shipped), at(6_000, 1, Shipped)],
    // At two instances, so that the first has an old version in mind when the last event comes.
    &[at(0, 1, Paid), at(2_000, 1, Delivered), at(4_000, 1, Shipped)],
];
const COPIES: &[Schedule] = &[
    &[at(0, 1, Paid), at(1, 1, Paid)],
    &[at(0, 1, Paid), at(120, 1, Paid), at(180, 1, Paid)],
    // The last comes as slow work ends, and finds a lock that leaves no time to record it.
    &[at(0, 1, Paid), at(200, 1, Paid), at(3_020, 1, Paid)],
];
const OVERLAPPING: &[Schedule] = &[
    &[at(0, 1, Paid), at(40, 1, Shipped)],
    &[at(0, 1, Shipped), at(40, 1, Paid)],
    &[at(0, 1, Paid), at(150, 1, Shipped), at(220, 1, Delivered)],
    // The first and the third meet in one instance.
    &[at(0, 1, Shipped), at(10, 2, Paid), at(20, 3, Paid)],
    // Neither order's record may overwrite the other's, as their later copies show.
    &[at(0, 1, Paid), at(10, 2, Paid), at(8_000, 1, Paid), at(9_000, 2, Paid)],
    &[at(0, 1, Shipped), at(10, 2, Shipped), at(8_000, 1, Paid), at(9_000, 2, Paid)],
];
/// With all the work slow, the last ones wait for a lock for many seconds.
const CROWDED: Schedule = &[
    at(0, 1, Paid),
    at(10, 1, Shipped),
    at(20, 1, Delivered),
    at(30, 1, Delivered),
    at(40, 1, Shipped),
];
const FRAGILE: &[Schedule] = &[
    ALONE,
    &[at(0, 1, Paid), at(120, 1, Paid)],
    &[at(0, 1, Paid), at(1_000, 1, Shipped)],
    &[at(0, 1, Shipped), at(4_500, 1, Paid)],
];

const FORGERIES: &[Forgery] =
    &[Forgery::Tampered, Forgery::Unsigned, Forgery::Replayed, Forgery::BorrowedId];

fn play(harness: Rc<Harness>, lanes: &'static [Lane], schedules: &'static [Schedule]) -> Task {
    Box::pin(async move {
        let receiver = Receiver::open(&harness, lanes).await;
        announce(&receiver, schedules[harness.case()]).await;
        // A receiver may answer first and work later.
        harness.world.sleep(PATIENCE_US).await;
    })
}

fn reordering(harness: Rc<Harness>) -> Task {
    let lanes = if harness.case() + 1 == REORDERED.len() { TWO } else { ONE };
    play(harness, lanes, REORDERED)
}

fn overlapping(harness: Rc<Harness>) -> Task {
    if harness.case() < OVERLAPPING.len() {
        return play(harness, TWO, OVERLAPPING);
    }
    Box::pin(async move {
        let receiver = Receiver::open(&harness, TWO).await;
        harness.world.calm();
        receiver.is_always_slow.set(true);
        announce(&receiver, CROWDED).await;
        harness.world.sleep(PATIENCE_US).await;
    })
}

/// In the last case the work stays down. After an early 2xx, a restart wipes any retry in memory.
fn failing_apply(harness: Rc<Harness>) -> Task {
    if harness.case() < FRAGILE.len() {
        return play(harness, TWO, FRAGILE);
    }
    harness.take_down(TWO[0], Supply::ApplyEvent, OUTAGE_US);
    Box::pin(async move {
        let receiver = Receiver::open(&harness, TWO).await;
        insist(&receiver, ALONE[0].event).await;
        if harness.is_down(Supply::ApplyEvent) {
            harness.suspect(Clue::Outage { for_us: OUTAGE_US });
            // Late, so that a count of failures in memory has had time to run out.
            harness.world.sleep((OUTAGE_US - SECOND).saturating_sub(harness.world.now_us())).await;
            receiver.instances.restart().await;
        }
        // A worker that backs off may be far into a long wait.
        harness.world.sleep(LATE_US).await;
    })
}

/// The forger comes first, so that anything it leaves behind is in the way of the genuine event.
fn forgeries(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let receiver = Receiver::open(&harness, ONE).await;
        let forgery = FORGERIES[harness.case()];
        forge(&receiver, forgery).await;
        announce(&receiver, &[at(2_000, 1, Paid)]).await;
        harness.world.sleep(2_000 * MILLISECOND).await;
        forge(&receiver, forgery).await;
        harness.world.sleep(PATIENCE_US).await;
    })
}

/// An event comes again, or an older one comes, to another process or an hour later.
fn late(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let receiver = Receiver::open(&harness, [TWO, ONE, ONE][harness.case()]).await;
        announce(&receiver, &[at(0, 1, Shipped)]).await;
        harness.world.sleep(if harness.case() == 2 { LATE_US } else { 5_000 * MILLISECOND }).await;
        for status in [Shipped, Paid] {
            if harness.case() == 1 {
                receiver.instances.restart().await;
            }
            announce(&receiver, &[at(0, 1, status)]).await;
            // The instances take turns, so this sends the next to the second one as well.
            receiver.instances.next_lane();
            harness.world.sleep(2_000 * MILLISECOND).await;
        }
        harness.world.sleep(PATIENCE_US).await;
    })
}

/// What looks like a duplicate is a new event: only its id and its version tell.
fn second_parcel(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let receiver = Receiver::open(&harness, ONE).await;
        announce(&receiver, &[at(0, 1, Shipped)]).await;
        harness.world.sleep(5_000 * MILLISECOND).await;
        if !receiver.has_applied() {
            harness.world.sleep(PATIENCE_US).await;
        }
        receiver.is_second_parcel.set(true);
        harness.note(PROVIDER, 1, CodeFact::SecondParcel);
        announce(&receiver, &[at(0, 1, Shipped)]).await;
        harness.world.sleep(PATIENCE_US).await;
    })
}

/// Afterwards the provider sends the first event once more, to see that it was recorded.
fn crash(harness: Rc<Harness>) -> Task {
    Box::pin(async move {
        let receiver = Receiver::open(&harness, TWO).await;
        announce(&receiver, FRAGILE[harness.case()]).await;
        harness.world.sleep(5_000 * MILLISECOND).await;
        harness.world.calm();
        harness.world.sleep(PATIENCE_US).await;
        if receiver.has_applied() {
            announce(&receiver, ALONE).await;
            harness.world.sleep(PATIENCE_US).await;
        }
    })
}

/// The lab knows an event by its order and status, so each parcel is audited by itself.
fn audit(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    trace.split(|event| event.fact == Some(CodeFact::SecondParcel.into())).find_map(audit_parcel)
}

fn audit_parcel(trace: &[TraceEvent<Fact>]) -> Option<Failure> {
    let trace = as_seen_by(trace, |fact| match fact {
        Fact::Webhook(fact) => Some(*fact),
        _ => None,
    });
    Failure::first_of(&webhook::audit(&trace).violations)
}

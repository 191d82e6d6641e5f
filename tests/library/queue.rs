use proptest::prelude::*;
use riprova::queue::{Change, Exhausted, Late, Queue, Rules};

use crate::{ms, seeded, test};

const RULES: Rules = Rules {
    visibility: ms(100),
    receives_max: 3,
    exhausted: Exhausted::DeadLetter,
    retention: ms(1_000),
    ordered: false,
};

#[test]
fn a_limit_of_n_receives_means_n_deliveries_whether_they_fail_or_time_out() {
    for receives_max in 1..6 {
        for error in [Some("bad"), None] {
            let mut queue = Queue::new(Rules { receives_max, ..RULES });
            queue.send(());
            let (mut now_ms, mut deliveries) = (0, 0);
            while let Some(delivery) = queue.receive(ms(now_ms)) {
                deliveries += 1;
                if let Some(error) = error {
                    queue.reject(delivery.receipt, error, ms(50), ms(now_ms)).unwrap();
                }
                now_ms += 100;
                queue.advance(ms(now_ms));
            }
            assert_eq!(deliveries, receives_max);
            let letter = queue.dead_letters().next().unwrap();
            assert_eq!(letter.errors, vec![error; receives_max as usize]);
        }
    }
}

#[test]
fn a_receipt_is_good_for_one_answer_within_the_visibility_timeout() {
    let mut queue = Queue::<_, ()>::new(RULES);
    queue.send(());
    let first = queue.receive(ms(0)).unwrap().receipt;
    assert!(queue.advance(ms(99)).is_empty() && queue.receive(ms(99)).is_none());
    assert_eq!(queue.acknowledge(first, ms(100)), Err(Late));
    queue.advance(ms(100));
    let second = queue.receive(ms(100)).unwrap().receipt;
    assert_eq!(queue.acknowledge(first, ms(101)), Err(Late));
    assert_eq!(queue.acknowledge(second, ms(199)), Ok(()));
    assert_eq!(queue.acknowledge(second, ms(199)), Err(Late));
}

#[test]
fn a_redrive_resets_the_count_changes_the_id_and_cannot_raise_the_expired() {
    let mut queue = Queue::new(Rules { receives_max: 1, ..RULES });
    for (body, now_ms) in [("old", 0), ("recent", 500)] {
        queue.send(body);
        let receipt = queue.receive(ms(now_ms)).unwrap().receipt;
        queue.reject(receipt, (), ms(0), ms(now_ms)).unwrap();
    }
    assert_eq!(queue.redrive(ms(1_000)), [(3, "recent")]);
    assert_eq!(queue.receive(ms(1_000)).unwrap().receives, 1);
    let (change, message) = queue.advance(ms(1_000)).remove(0);
    assert_eq!((change, message.body), (Change::Expired, "old"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_message_is_always_in_exactly_one_place(
        ordered: bool,
        exhausted in prop::sample::select(&[Exhausted::DeadLetter, Exhausted::RetryForEver, Exhausted::Drop][..]),
        steps in prop::collection::vec((0..12u8, 0..80u64), 0..200),
    ) {
        let mut queue = Queue::new(Rules { ordered, exhausted, retention: ms(400), ..RULES });
        let (mut now_ms, mut sent, mut ended, mut held) = (0, 0, Vec::new(), Vec::new());
        for (step, amount) in steps {
            let mut changes = Vec::new();
            let picked = held.get(amount as usize % 3 % held.len().max(1)).copied();
            match (step, picked) {
                (0 | 1, _) => {
                    queue.send(sent);
                    sent += 1;
                }
                (2..=4, _) => {
                    let oldest = queue.messages().map(|message| message.id).min();
                    if let Some(delivery) = queue.receive(ms(now_ms)) {
                        prop_assert!(!ordered || Some(delivery.receipt.id) == oldest);
                        prop_assert!(exhausted == Exhausted::RetryForEver || delivery.receives <= 3);
                        held.insert(0, delivery);
                    }
                }
                (5, Some(delivery)) => {
                    ended.extend(queue.acknowledge(delivery.receipt, ms(now_ms)).map(|()| delivery.body));
                }
                (6 | 7, Some(delivery)) => changes.extend(queue.reject(delivery.receipt, (), ms(amount), ms(now_ms))),
                (8, _) if amount < 20 => drop(queue.redrive(ms(now_ms))),
                _ => {
                    now_ms += amount;
                    changes = queue.advance(ms(now_ms));
                }
            }
            changes.retain(|(change, _)| matches!(change, Change::Dropped | Change::Expired));
            ended.extend(changes.iter().map(|(_, message)| message.body));
            let kept = queue.messages().chain(queue.dead_letters()).map(|message| message.body);
            let mut everywhere: Vec<u32> = kept.chain(ended.iter().copied()).collect();
            everywhere.sort();
            prop_assert_eq!(everywhere, (0..sent).collect::<Vec<_>>());
        }
    }
}

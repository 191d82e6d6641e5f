use std::collections::BTreeSet;

use riprova::practice::LiveVerdict::*;
use riprova::practice::{Certainty, Complaint, LiveVerdict, Remark, RepeatCause};

use super::{INSTANT, PLAIN, Shop, order};

const LOST: &str = "lose-response=1";
const REFUSED: &str = "lose-request=1";
/// Long enough for the server to stop expecting a retry.
const QUIET_MS: u64 = 15_000;

fn twice(cause: RepeatCause, guessed: bool) -> LiveVerdict {
    ChargedTwice { payments: 1, extra_charges: 1, causes: vec![cause], guessed, maybe_more: 0 }
}

fn marks(shop: &mut Shop) -> Vec<Option<Certainty>> {
    shop.view().ledger.charges.iter().map(|line| line.repeat).collect()
}

/// The verdict on two requests, of which the first meets `faults`.
fn after(faults: &str, keys: [Option<&str>; 2], bodies: [&str; 2]) -> LiveVerdict {
    let mut shop = Shop::new(faults);
    shop.send(keys[0], bodies[0]);
    shop.with("").wait(1_200).send(keys[1], bodies[1]);
    shop.wait(QUIET_MS).verdict()
}

#[test]
fn each_way_of_sending_twice_gets_its_own_verdict() {
    let (same, new, none) = ([Some("a"); 2], [Some("a"), Some("b")], [None; 2]);
    let (first, second) = (order(1), order(2));
    let (one_order, two_orders, plain) = ([&*first; 2], [&*first, &*second], [PLAIN; 2]);
    let stamped = [r#"{"amount":1,"orderId":7,"at":1}"#, r#"{"amount":1,"order_id":"7","at":2}"#];
    let instalments = [r#"{"importo":1,"ordine":{"id":7}}"#, r#"{"importo":2,"ordine":{"id":7}}"#];
    let once =
        ChargedOnce { payments: 1, program: "curl".into(), recovered: 1, hasty: 0, forgotten: 0 };
    let untested = |was_refused| Untested { program: "curl".to_owned(), was_refused };
    let cases = [
        (LOST, same, one_order, once.clone()),
        (LOST, same, plain, once),
        (LOST, new, one_order, twice(RepeatCause::NewKey, false)),
        (LOST, new, plain, twice(RepeatCause::NewKey, true)),
        (LOST, new, stamped, twice(RepeatCause::NewKey, true)),
        (LOST, none, one_order, twice(RepeatCause::NoKey, false)),
        (LOST, none, plain, twice(RepeatCause::NoKey, true)),
        (LOST, [Some("a"), None], one_order, twice(RepeatCause::NoKey, false)),
        (LOST, none, two_orders, Unconfirmed { payments: 1 }),
        (LOST, same, stamped, KeyReused { payments: 1 }),
        (REFUSED, same, one_order, untested(true)),
        (REFUSED, new, one_order, KeyChanged { payments: 1, guessed: false }),
        (REFUSED, new, plain, KeyChanged { payments: 1, guessed: true }),
        (REFUSED, new, two_orders, Unpaid { payments: 1, guessed: false }),
        (
            REFUSED,
            new,
            [PLAIN, r#"{"amount": 100, "try": 2}"#],
            Unpaid { payments: 1, guessed: true },
        ),
        (REFUSED, none, one_order, NoKey { payments: 1 }),
        ("", new, one_order, twice(RepeatCause::AfterReceipt, false)),
        ("", new, two_orders, untested(false)),
        ("", new, instalments, untested(false)),
        ("", new, plain, SameBody { payments: 1 }),
        ("", same, one_order, untested(false)),
        ("", same, plain, KeyCameBack { payments: 1 }),
        ("", same, two_orders, KeyReused { payments: 1 }),
        ("", none, plain, NoKey { payments: 2 }),
        ("", new, [PLAIN, "{"], Invalid { complaint: Complaint::MalformedJson }),
        ("", new, ["{", PLAIN], untested(false)),
    ];
    for (faults, keys, bodies, expected) in cases {
        assert_eq!(after(faults, keys, bodies), expected, "{faults} {keys:?} {bodies:?}");
    }
}

#[test]
fn an_expired_key_is_named_as_the_cause() {
    let mut shop = Shop::new(LOST);
    shop.pay(Some("k"));
    shop.with("").wait(86_400_000).pay(Some("k"));
    assert_eq!(shop.verdict(), twice(RepeatCause::KeyExpired, false));
}

/// The test keeps its own books: which orders got which receipts, and which receipts were lost.
#[test]
fn the_verdict_agrees_with_the_clients_books_over_many_seeds() {
    let mut greens = 0;
    for (seed, keying) in (0..150).flat_map(|seed| ["order", "attempt", "none"].map(|k| (seed, k)))
    {
        let mut shop = Shop::seeded(seed);
        let (mut overcharged, mut extra, mut lost) = (0, 0, 0);
        let orders = 1 + u64::from(seed % 20);
        for number in 0..orders {
            let mut charges = BTreeSet::new();
            let mut was_lost = false;
            for attempt in 0.. {
                let key = format!("{number}-{}", if keying == "attempt" { attempt } else { 0 });
                let reply = shop.send(Some(&*key).filter(|_| keying != "none"), order(number));
                charges.extend(reply.receipt.as_ref().map(|receipt| receipt.id));
                was_lost |= reply.dropped;
                if reply.status == 201 && !reply.dropped {
                    break;
                }
                shop.wait(1_000 << attempt);
            }
            overcharged += u64::from(charges.len() > 1);
            extra += charges.len() as u64 - 1;
            lost += u64::from(was_lost);
        }
        let cause = if keying == "none" { RepeatCause::NoKey } else { RepeatCause::NewKey };
        let verdict = shop.verdict();
        match (keying, lost) {
            (_, 0) => assert!(!matches!(verdict, ChargedOnce { .. } | ChargedTwice { .. })),
            ("order", _) => {
                greens += 1;
                let once = ChargedOnce {
                    payments: orders,
                    program: "curl".into(),
                    recovered: lost,
                    hasty: 0,
                    forgotten: 0,
                };
                assert_eq!(verdict, once);
            }
            _ => {
                let (payments, extra_charges, causes) = (overcharged, extra, vec![cause]);
                assert_eq!(
                    verdict,
                    ChargedTwice { payments, extra_charges, causes, guessed: false, maybe_more: 0 }
                );
            }
        }
        assert_eq!(marks(&mut shop).iter().flatten().count() as u64, extra);
    }
    assert!(greens > 100);
}

#[test]
fn a_correct_client_that_pays_two_equal_amounts_is_not_accused() {
    // The second retry comes late, after the server has begun to suspect.
    for retry_ms in [500, QUIET_MS] {
        let mut shop = Shop::new(LOST);
        shop.pay(Some("a"));
        shop.with("").wait(100).pay(Some("b"));
        assert_eq!((shop.verdict(), marks(&mut shop)), (UnderWay { payments: 1 }, vec![None; 2]));
        shop.wait(retry_ms).pay(Some("a"));
        assert_eq!(shop.wait(QUIET_MS).verdict(), SameBody { payments: 1 });
        assert_eq!(marks(&mut shop), [None; 2]);
    }
}

#[test]
fn a_double_click_without_an_order_earns_no_yes() {
    let after_a_recovery = |gap_ms, body: &str| {
        let mut shop = Shop::new(LOST);
        shop.pay(Some("a"));
        shop.with("").wait(500).pay(Some("a"));
        shop.wait(gap_ms).send(Some("b"), body);
        shop.verdict()
    };
    assert_eq!(after_a_recovery(50, PLAIN), SameBody { payments: 1 });
    assert!(matches!(after_a_recovery(50, r#"{"amount": 7}"#), ChargedOnce { payments: 2, .. }));
    assert!(matches!(after_a_recovery(61_000, PLAIN), ChargedOnce { payments: 2, .. }));
}

#[test]
fn a_guess_is_marked_as_one_in_the_row_and_the_ledger() {
    let mut shop = Shop::new(LOST);
    shop.pay(Some("a"));
    shop.with(REFUSED).wait(300).pay(Some("b"));
    shop.with("").wait(1_200).pay(Some("c"));
    let view = shop.wait(QUIET_MS).view();
    assert_eq!(view.operations[2].remarks[0], Remark::MaybeRepeated { charge: 2 });
    assert_eq!(marks(&mut shop), [None, Some(Certainty::Guessed)]);

    let mut shop = Shop::new(LOST);
    shop.pay(None);
    shop.pay(None);
    assert!(shop.view().operations[0].guessed);
    assert_eq!(marks(&mut shop), [None, Some(Certainty::Guessed)]);

    // A certain double charge leads, and the guess is counted apart.
    shop.send(None, order(1));
    shop.send(None, order(1));
    assert!(matches!(
        shop.verdict(),
        ChargedTwice { payments: 1, guessed: false, maybe_more: 1, .. }
    ));
}

#[test]
fn one_client_cannot_earn_the_verdict_for_another() {
    let mut shop = Shop::new(LOST);
    shop.program = "Mozilla/5.0";
    shop.pay(Some("page"));
    shop.with("").pay(Some("page"));
    assert!(matches!(shop.class_view().verdict, ChargedOnce { .. }));

    shop.by("192.0.2.2", "").pay(Some("neighbour"));
    assert!(matches!(shop.class_view().verdict, Untested { .. }));
    assert!(matches!(shop.by("192.0.2.1", "").verdict(), ChargedOnce { .. }));

    shop.program = "node";
    shop.pay(Some("own"));
    assert_eq!(shop.verdict(), Untested { program: "node".to_owned(), was_refused: false });
}

#[test]
fn a_good_verdict_still_counts_hasty_retries() {
    let mut shop = Shop::new(REFUSED);
    shop.pay(Some("k"));
    shop.with(LOST).pay(Some("k"));
    shop.with("").pay(Some("k"));
    assert_eq!(
        shop.verdict(),
        ChargedOnce { payments: 1, program: "curl".into(), recovered: 1, hasty: 1, forgotten: 0 }
    );
}

#[test]
fn a_double_charge_outlasts_its_row_and_its_mark_outlasts_its_requests() {
    let mut shop = Shop::new(&format!("{LOST}&{INSTANT}"));
    for _ in 0..40 {
        shop.send(None, order(0));
    }
    shop.with(REFUSED);
    for number in 1..1_100 {
        shop.send(Some("k"), order(number));
    }
    let causes = vec![RepeatCause::NoKey];
    assert_eq!(
        shop.verdict(),
        ChargedTwice { payments: 1, extra_charges: 39, causes, guessed: false, maybe_more: 0 }
    );
    assert_eq!(marks(&mut shop).iter().flatten().count(), 39);
}

#[test]
fn starting_over_clears_one_verdict_and_keeps_keys_and_ledger() {
    let mut shop = Shop::new("");
    shop.by("192.0.2.2", "").pay(None);
    shop.by("192.0.2.1", "").pay(Some("k"));
    shop.server.start_over(&shop.caller, shop.now_us);
    let view = shop.view();
    assert_eq!((view.verdict, view.ledger.count, view.ledger.charges.len()), (NothingYet, 0, 0));
    assert!(shop.pay(Some("k")).replayed);
    assert_eq!(shop.class_view().verdict, NoKey { payments: 1 });
    assert_eq!(shop.server.ledger().charges.len(), 2);
}

use riprova::practice::{Complaint, LiveVerdict, Step};

use super::{INSTANT, PLAIN, Shop, order};

const SCHOOL: &str = "203.0.113.9";

/// Pays under new keys until it is refused, and returns how many were charged.
fn run_away(shop: &mut Shop, name: impl Fn(u64) -> String) -> u64 {
    let mut is_paid = |number| {
        let reply = shop.by(SCHOOL, &name(number)).send(Some(&number.to_string()), order(number));
        reply.status == 201
    };
    (0..).take_while(|&number| is_paid(number)).count() as u64
}

#[test]
fn a_loop_that_changes_its_name_leaves_everybody_else_their_keys_rows_and_receipts() {
    let mut shop = Shop::new(INSTANT);
    shop.by(SCHOOL, "ada").view();
    shop.pay(Some("before"));
    assert_eq!(run_away(&mut shop, |number| format!("loop-{number}")), 99_999);

    let refused = shop.by(SCHOOL, "").pay(Some("one more"));
    assert_eq!((refused.rejection, refused.retry_after_s), (Some(Complaint::Full), Some(86_400)));
    assert_eq!(shop.verdict(), LiveVerdict::OutOfRoom);
    assert!(shop.by(SCHOOL, "loop-0").send(Some("0"), order(0)).replayed);

    // Ada was there before the loop, Bob opens his tab after it, and a third has another address.
    for (address, learner) in [(SCHOOL, "ada"), (SCHOOL, "bob"), ("192.0.2.7", "")] {
        shop.by(address, learner).view();
        assert_eq!(shop.pay(Some("after")).status, 201, "{learner}");
    }
    let own = shop.by(SCHOOL, "ada").view();
    assert_eq!((own.requests, own.operations.len(), own.ledger.charges.len()), (2, 2, 2));
    assert!(own.shares_address);

    let before = Some("before".to_owned());
    let class = shop.class_view();
    assert!(class.operations.iter().any(|operation| operation.key == before));
    assert!(class.ledger.charges.iter().any(|line| line.key == before));
    let ledger = shop.server.ledger();
    assert_eq!((ledger.count, ledger.charges.len()), (100_003, 10_000));
    assert_eq!(ledger.charges[0].key, before);
    assert!(ledger.charges.is_sorted_by_key(|charge| charge.id));

    // A second loop gets only its own share, and another once its author starts over.
    shop.by(SCHOOL, "eve").view();
    assert_eq!(run_away(&mut shop, |_| "eve".to_owned()), 1_000);
    shop.server.start_over(&shop.caller, shop.now_us);
    assert_eq!(shop.pay(Some("mended")).status, 201);
    assert_eq!(shop.by(SCHOOL, "").wait(86_400_000).pay(Some("tomorrow")).status, 201);
}

#[test]
fn slow_charges_are_shared_and_a_reset_frees_them() {
    let mut shop = Shop::new("");
    let start_all = |shop: &mut Shop| {
        let is_running = |&number: &u64| matches!(shop.start(None, order(number)), Step::Charge(_));
        (0..).take_while(is_running).count()
    };
    assert_eq!(start_all(&mut shop), 10_000);
    assert_eq!(shop.pay(Some("k")).retry_after_s, Some(1));
    assert_eq!(shop.view().keys, 0);
    assert_eq!(start_all(shop.by(SCHOOL, "")), 100);
    shop.server.reset();
    assert_eq!(shop.pay(None).status, 201);
}

#[test]
fn history_is_forgotten_by_whoever_has_the_most() {
    let mut shop = Shop::new(&format!("lose-response=1&{INSTANT}"));
    shop.pay(Some("k"));
    for address in 0..6 {
        for number in 0..1_000 {
            shop.by(&format!("198.51.100.{address}"), "").send(None, order(number));
        }
    }
    shop.by("192.0.2.1", "").with("").pay(Some("k"));
    let once = LiveVerdict::ChargedOnce {
        payments: 1,
        program: "curl".into(),
        recovered: 1,
        hasty: 0,
        forgotten: 0,
    };
    assert_eq!(shop.verdict(), once);
    assert_eq!(shop.class_view().verdict, LiveVerdict::UnderWay { payments: 4_999 });
}

#[test]
fn opening_the_tab_between_two_attempts_splits_neither_key_nor_row() {
    let mut shop = Shop::new("lose-response=1");
    shop.by(SCHOOL, "ada").pay(Some("k"));
    shop.view();
    assert!(shop.with("").wait(500).pay(Some("k")).replayed);
    assert!(matches!(shop.verdict(), LiveVerdict::ChargedOnce { payments: 1, .. }));
}

#[test]
fn unnamed_payments_are_a_learners_own_until_a_neighbour_appears() {
    let mut shop = Shop::new("");
    shop.by(SCHOOL, "").pay(None);
    assert_eq!(shop.by(SCHOOL, "ada").view().requests, 1);
    shop.by(SCHOOL, "bob").view();
    assert_eq!(shop.by(SCHOOL, "ada").verdict(), LiveVerdict::NothingYet);
}

#[test]
fn watching_many_names_costs_nobody_their_history() {
    let mut shop = Shop::new("");
    shop.send(None, PLAIN);
    for number in 0..1_000 {
        shop.wait(1).by(SCHOOL, &number.to_string()).view();
    }
    assert_eq!(shop.by("192.0.2.1", "").view().operations.len(), 1);
}

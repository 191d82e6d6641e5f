use proptest::prelude::*;
use riprova::practice::{Complaint, Delivery, Remark, Step};

use super::{CALM, PLAIN, Shop};

fn euros(amount: f64) -> String {
    format!(r#"{{"amount": {amount}}}"#)
}

#[test]
fn a_key_is_in_flight_then_replayed_and_belongs_to_one_client_and_payload() {
    let mut shop = Shop::new("");
    let pending = shop.begin_charge(Some("k"));
    assert_eq!(shop.pay(Some("k")).status, 409);
    let first = shop.server.finish(pending, 0);

    let again = shop.pay(Some(r#" "k" "#));
    assert!(again.replayed && !first.replayed);
    assert_eq!(again.receipt, first.receipt);
    assert_eq!(shop.send(Some("k"), euros(999.0)).status, 422);
    assert!(shop.remarks().contains(&Remark::KeyReused));
    assert!(!shop.by("192.0.2.2", "").pay(Some("k")).replayed);
    assert!(!shop.by("192.0.2.2", "bob").pay(Some("k")).replayed);
    assert!(shop.by("192.0.2.2", " BOB ").pay(Some("k")).replayed);
    assert_eq!(shop.server.ledger().count, 3);
}

#[test]
fn bad_keys_and_amounts_charge_nothing() {
    let mut shop = Shop::new("");
    for key in ["", "  ", r#""""#, r#""open"#, r#""a"b"#, r#""a\b""#] {
        assert_eq!(shop.pay(Some(key)).rejection, Some(Complaint::MalformedKey), "{key}");
    }
    assert_eq!(shop.pay(Some(&"k".repeat(256))).rejection, Some(Complaint::KeyTooLong));
    assert_eq!(shop.remarks(), []);
    for amount in ["0", "-1", "0.001", "10.005", "1000000.01", "1e999", "null", r#"1, "amount": 2"#]
    {
        assert_eq!(
            shop.send(None, format!(r#"{{"amount": {amount}}}"#)).rejection,
            Some(Complaint::BadAmount),
            "{amount}"
        );
    }
    assert_eq!(shop.server.ledger().count, 0);
    assert_eq!(shop.pay(Some(&format!("\"{}\"", "k".repeat(255)))).status, 201);
    assert_eq!(shop.pay(Some(r#""a\"b""#)).receipt.unwrap().key.unwrap(), r#"a"b"#);
}

#[test]
fn three_requests_in_ten_fail_by_default_and_a_reset_repeats_them() {
    let mut shop = Shop::seeded(1);
    let mut round = || {
        shop.server.reset();
        let replies = (0..20_000).map(|_| shop.pay(None));
        replies.map(|reply| (reply.status, reply.dropped)).collect::<Vec<_>>()
    };
    let fates = round();
    assert_eq!(fates, round());
    for (fate, chance) in [((429, false), 0.0625), ((503, false), 0.0625), ((201, true), 0.175)] {
        let share = fates.iter().filter(|&&found| found == fate).count() as f64 / 20_000.0;
        let standard_error = f64::sqrt(chance * (1.0 - chance) / 20_000.0);
        assert!((share - chance).abs() < 4.0 * standard_error, "{fate:?}: {share}");
    }
    let ledger = shop.server.ledger();
    assert_eq!(ledger.count as usize, fates.iter().filter(|fate| fate.0 == 201).count());
    assert_eq!(ledger.charges.len(), 10_000);
}

#[test]
fn a_charge_begun_before_a_reset_never_reaches_the_new_ledger() {
    let mut shop = Shop::new("");
    let old = shop.begin_charge(Some("k"));
    shop.server.reset();
    let new = shop.begin_charge(Some("k"));
    assert_eq!(shop.server.finish(old, 0).rejection, Some(Complaint::Reset));
    assert_eq!(shop.server.finish(new, 0).status, 201);
    assert_eq!(shop.server.ledger().count, 1);
}

#[test]
fn bad_settings_change_nothing() {
    let mut shop = Shop::new("");
    let before = shop.server.settings().clone();
    assert!(shop.server.configure("lose-request=1&charge-min-ms=900").is_err());
    assert_eq!(*shop.server.settings(), before);
}

#[test]
fn a_keyless_retry_after_a_lost_response_is_shown_as_a_second_charge() {
    let mut shop = Shop::new("lose-response=1");
    shop.pay(None);
    assert_eq!(shop.remarks(), [Remark::NoKey, Remark::Unconfirmed]);
    shop.server.configure(CALM).unwrap();
    shop.wait(300).pay(None);
    assert_eq!(shop.remarks(), [Remark::ChargedAgain { charges: 2 }, Remark::NoKey]);
    // After a receipt, the same body is somebody's next payment.
    shop.pay(None);
    assert_eq!(shop.remarks(), [Remark::NoKey]);
}

#[test]
fn a_client_that_hangs_up_is_still_charged() {
    let mut shop = Shop::new("");
    let mut pending = shop.begin_charge(Some("k"));
    shop.server.abandon(&mut pending, 50_000);
    shop.server.finish(pending, 200_000);
    assert_eq!(shop.view().operations[0].visits[0].delivery, Delivery::Abandoned);
    assert_eq!(shop.remarks(), [Remark::Unconfirmed]);
    shop.wait(500).pay(Some("k"));
    assert_eq!(shop.remarks(), [Remark::Deduplicated]);
}

proptest! {
    #[test]
    fn every_amount_in_whole_cents_is_charged_exactly(cents in 1..=100_000_000u64) {
        let reply = Shop::new("").send(None, euros(cents as f64 / 100.0));
        prop_assert_eq!(reply.receipt.unwrap().cents, cents);
    }

    /// Each move starts a request with one of five keys, or finishes one of the running charges.
    #[test]
    fn no_interleaving_charges_a_key_twice(seed: u32, moves in prop::collection::vec(0..8usize, 0..300)) {
        let mut shop = Shop::seeded(seed);
        let mut running = Vec::new();
        for choice in moves {
            shop.wait(100);
            if choice < 5 {
                if let Step::Charge(pending) = shop.start(Some(&choice.to_string()), PLAIN) {
                    running.push(*pending);
                }
            } else if !running.is_empty() {
                shop.server.finish(running.remove(choice % running.len()), shop.now_us);
            }
        }
        let view = shop.view();
        prop_assert!(view.operations.iter().all(|operation| operation.charges <= 1));
        let charges: u64 = view.operations.iter().map(|operation| operation.charges).sum();
        prop_assert_eq!(charges, view.ledger.count);
    }
}

//! The practice server's rules, on a clock that the tests turn.
#![cfg(not(target_arch = "wasm32"))]

use proptest::prelude::*;
use riprova::practice::{
    Complaint, Delivery, Incoming, Payment, Pending, PracticeReply, Remark, Server, Step,
};
use riprova::time::MILLISECOND;

const CALM: &str = "lose-request=0&lose-response=0";

struct Shop {
    server: Server,
    now_us: u64,
}

impl Shop {
    fn new(faults: &str) -> Self {
        let mut server = Server::new(7);
        server.configure(CALM).unwrap();
        server.configure(faults).unwrap();
        Self { server, now_us: 0 }
    }

    fn wait(&mut self, duration_ms: u64) -> &mut Self {
        self.now_us += duration_ms * MILLISECOND;
        self
    }

    fn start(&mut self, client: &str, key: Option<&str>, euros: f64) -> Step {
        self.server.receive(Incoming { client, key, payment: Payment::new(euros, "") }, self.now_us)
    }

    fn begin_charge(&mut self, key: Option<&str>) -> Pending {
        let Step::Charge(pending) = self.start("ada", key, 100.0) else { panic!("not charged") };
        pending
    }

    fn pay_as(&mut self, client: &str, key: Option<&str>, euros: f64) -> PracticeReply {
        match self.start(client, key, euros) {
            Step::Reply(reply) => reply,
            Step::Charge(pending) => {
                self.now_us += pending.duration_us;
                self.server.finish(pending, self.now_us)
            }
        }
    }

    fn pay(&mut self, key: Option<&str>) -> PracticeReply {
        self.pay_as("ada", key, 100.0)
    }

    fn remarks(&self) -> Vec<Remark> {
        self.server.view(self.now_us).operations[0].remarks.clone()
    }
}

/// The remarks on a keyed client that meets `faults` every time, and waits this long in between.
fn remarks_after(faults: &str, waits_ms: &[u64]) -> Vec<Remark> {
    let mut shop = Shop::new(faults);
    shop.pay(Some("k"));
    for &wait_ms in waits_ms {
        shop.wait(wait_ms).pay(Some("k"));
    }
    shop.remarks()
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
    assert_eq!(shop.pay_as("ada", Some("k"), 999.0).status, 422);
    assert!(shop.remarks().contains(&Remark::KeyReused));
    assert!(!shop.pay_as("bob", Some("k"), 100.0).replayed);
    assert_eq!(shop.server.ledger().count, 2);
}

#[test]
fn bad_keys_and_amounts_charge_nothing() {
    let mut shop = Shop::new("");
    for key in ["", "  ", r#""""#, r#""open"#, r#""a"b"#, r#""a\b""#] {
        assert_eq!(shop.pay(Some(key)).rejection, Some(Complaint::MalformedKey), "{key}");
    }
    assert_eq!(shop.pay(Some(&"k".repeat(256))).rejection, Some(Complaint::KeyTooLong));
    assert_eq!(shop.remarks(), []);
    for euros in [0.0, -1.0, 0.001, 10.005, 1_000_000.01, f64::NAN, f64::INFINITY] {
        assert_eq!(
            shop.pay_as("ada", None, euros).rejection,
            Some(Complaint::BadAmount),
            "{euros}"
        );
    }
    assert_eq!(shop.server.ledger().count, 0);
    assert_eq!(shop.pay(Some(&format!("\"{}\"", "k".repeat(255)))).status, 201);
    assert_eq!(shop.pay(Some(r#""a\"b""#)).receipt.unwrap().key.unwrap(), r#"a"b"#);
}

#[test]
fn three_requests_in_ten_fail_by_default_and_a_reset_repeats_them() {
    let mut shop = Shop { server: Server::new(1), now_us: 0 };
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
fn a_full_store_refuses_new_keys_and_forgets_none() {
    let mut shop = Shop::new("charge-min-ms=0&charge-max-ms=0");
    for number in 0..100_000 {
        assert_eq!(shop.pay(Some(&number.to_string())).status, 201);
    }
    let refused = shop.pay(Some("one more"));
    assert_eq!((refused.status, refused.retry_after_s), (503, Some(86_400)));
    assert!(shop.pay(Some("0")).replayed);
    assert_eq!(shop.server.ledger().count, 100_000);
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
fn coming_back_before_retry_after_is_remarked_and_obeying_it_is_not() {
    let early = Remark::Early { waited_us: 400_000, asked_s: 1 };
    assert_eq!(remarks_after("lose-request=1", &[400]), [early]);
    assert_eq!(remarks_after("lose-request=1", &[1_000, 999, 1_001, 1_000]), []);
}

#[test]
fn waits_that_are_absent_or_flat_are_remarked_and_growing_ones_are_not() {
    let busy = "lose-request=1&retry-after-s=0";
    assert_eq!(remarks_after(busy, &[3, 9]), [Remark::NoBackoff { waited_us: 9_000 }]);
    assert_eq!(remarks_after(busy, &[500, 510, 505]), [Remark::FlatBackoff { waited_us: 510_000 }]);
    assert_eq!(remarks_after(busy, &[300, 600, 1_200]), []);
    assert_eq!(remarks_after(busy, &[0, 600]), []);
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
    let pending = shop.begin_charge(Some("k"));
    shop.server.abandon(&pending, 50_000);
    shop.server.finish(pending, 200_000);
    assert_eq!(shop.server.view(0).operations[0].visits[0].delivery, Delivery::Abandoned);
    assert_eq!(shop.remarks(), [Remark::Unconfirmed]);
    shop.wait(500).pay(Some("k"));
    assert_eq!(shop.remarks(), [Remark::Deduplicated]);
}

proptest! {
    #[test]
    fn every_amount_in_whole_cents_is_charged_exactly(cents in 1..=100_000_000u64) {
        let reply = Shop::new("").pay_as("ada", None, cents as f64 / 100.0);
        prop_assert_eq!(reply.receipt.unwrap().cents, cents);
    }

    /// Each move starts a request with one of five keys, or finishes one of the running charges.
    #[test]
    fn no_interleaving_charges_a_key_twice(seed: u32, moves in prop::collection::vec(0..8usize, 0..300)) {
        let mut shop = Shop { server: Server::new(seed), now_us: 0 };
        let mut running = Vec::new();
        for choice in moves {
            shop.wait(100);
            if choice < 5 {
                if let Step::Charge(pending) = shop.start("ada", Some(&choice.to_string()), 1.0) {
                    running.push(pending);
                }
            } else if !running.is_empty() {
                shop.server.finish(running.remove(choice % running.len()), shop.now_us);
            }
        }
        let view = shop.server.view(shop.now_us);
        prop_assert!(view.operations.iter().all(|operation| operation.charges <= 1));
        let charges: u64 = view.operations.iter().map(|operation| operation.charges).sum();
        prop_assert_eq!(charges, view.ledger.count);
    }
}

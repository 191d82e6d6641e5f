use proptest::prelude::*;
use riprova::webhook::Inbox;

use crate::{ms, seeded, test};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_id_is_remembered_for_one_retention_and_forgotten_after_two(
        stored_ms in 0..1_000u64,
        later_ms in 0..300u64,
    ) {
        let mut inbox = Inbox::new(ms(100));
        let ticket = inbox.store("evt", "paid", ms(stored_ms)).unwrap();
        inbox.store("other", "shipped", ms(stored_ms + later_ms / 2));
        let remembered = inbox.remembers("evt", ms(stored_ms + later_ms));
        prop_assert!(remembered || later_ms > 100);
        prop_assert!(!remembered || later_ms < 200);
        prop_assert_eq!(inbox.unfinished().len(), 2);
        prop_assert_eq!((inbox.finish(ticket), inbox.finish(ticket)), (Some("paid"), None));
    }
}

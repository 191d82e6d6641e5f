use proptest::prelude::*;
use proptest::sample::{Index, select};
use riprova::choice::Choice;
use riprova::webhook::{Message, Rejection, Scheme, Signer};

use crate::{secs, seeded, test};

const SECRET: &str = "whsec_cmlwcm92YS1leGFtcGxlLXNlY3JldCEh";
const NOW_S: u64 = 1_800_000_000;

fn message(body: &str) -> Message<'_> {
    Message { id: "evt_1_1", timestamp_s: NOW_S, body: body.as_bytes() }
}

#[test]
fn the_hmac_is_that_of_rfc_4231() {
    let signer = Signer::new(Scheme::Github, "Jefe").unwrap();
    assert_eq!(
        signer.signature(message("what do ya want for nothing?")),
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
    );
}

#[test]
fn a_signed_timestamp_holds_for_five_minutes() {
    let verdicts = |scheme| {
        let signer = Signer::new(scheme, SECRET).unwrap();
        let header = signer.sign(message("{}"));
        [NOW_S - 301, NOW_S - 300, NOW_S + 300, NOW_S + 301]
            .map(|now_s| signer.verify(message("{}"), &header, secs(now_s)).err())
    };
    let (too_new, too_old) = (Some(Rejection::TooNew), Some(Rejection::TooOld));
    assert_eq!(verdicts(Scheme::Standard), [too_new, None, None, too_old]);
    assert_eq!(verdicts(Scheme::Stripe), [None, None, None, too_old]);
    assert_eq!(verdicts(Scheme::Github), [None; 4]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_flipped_bit_of_the_body_is_noticed(
        scheme in select(Scheme::ALL),
        mut body in proptest::collection::vec(any::<u8>(), 1..200),
        (index, bit) in (any::<Index>(), 0..8),
    ) {
        let signer = Signer::new(scheme, SECRET).unwrap();
        let header = signer.sign(Message { body: &body, ..message("") });
        let verify = |body: &[u8]| signer.verify(Message { body, ..message("") }, &header, secs(NOW_S));
        prop_assert_eq!(verify(&body), Ok(()));
        *index.get_mut(&mut body) ^= 1u8 << bit;
        prop_assert_eq!(verify(&body), Err(Rejection::Mismatch));
    }
}

//! How each payment stands, and how many stand each way.

use super::{Operation, RepeatCause};
use crate::time::Micros;

/// How one payment stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    ChargedTwice,
    MaybeChargedTwice,
    KeyReused,
    Unconfirmed,
    KeyChanged,
    MaybeKeyChanged,
    Unpaid,
    MaybeUnpaid,
    NoKey,
    UnderWay,
    Untracked,
    KeyCameBack,
    SameBody,
    ChargedOnce,
}

impl Standing {
    /// A request that made no sense is no payment.
    pub fn of(operation: &Operation, is_latest: bool, now_us: Micros) -> Option<Self> {
        let Operation { charges, confirmed, guessed, ref evidence, .. } = *operation;
        evidence.payment.as_ref()?;
        Some(match confirmed {
            _ if charges > 1 && guessed => Self::MaybeChargedTwice,
            _ if charges > 1 => Self::ChargedTwice,
            _ if evidence.key_reused => Self::KeyReused,
            _ if operation.is_under_way(now_us) => Self::UnderWay,
            false if evidence.repeated_by.is_some() => Self::MaybeChargedTwice,
            false if evidence.receipt_lost => Self::Unconfirmed,
            false if evidence.followed => Self::MaybeKeyChanged,
            // A later request may have been its retry, with another key and another body.
            false if operation.order.is_none() && !is_latest => Self::MaybeUnpaid,
            false => Self::Unpaid,
            true if evidence.keyless => Self::NoKey,
            true if evidence.key_changed && guessed => Self::MaybeKeyChanged,
            true if evidence.key_changed => Self::KeyChanged,
            true if evidence.key_came_back => Self::KeyCameBack,
            true if evidence.has_twin => Self::SameBody,
            true => Self::ChargedOnce,
        })
    }
}

/// Payments counted by how they stand.
#[derive(Clone, Default)]
pub(super) struct Tally {
    payments: [u64; Standing::ChargedOnce as usize + 1],
    pub known_repeats: Repeats,
    pub guessed_repeats: Repeats,
    pub recovered: u64,
    pub forgotten: u64,
}

#[derive(Clone, Default)]
pub(super) struct Repeats {
    pub charges: u64,
    pub causes: Vec<RepeatCause>,
}

impl Repeats {
    fn add(&mut self, charges: u64, causes: &[RepeatCause]) {
        self.charges += charges;
        for cause in causes {
            if !self.causes.contains(cause) {
                self.causes.push(*cause);
            }
        }
    }
}

impl Tally {
    pub fn add_forgotten(&mut self, operation: &Operation, now_us: Micros) {
        let Some(standing) = Standing::of(operation, false, now_us) else { return };
        self.forgotten += 1;
        let is_open = standing == Standing::UnderWay;
        self.add(operation, if is_open { Standing::Untracked } else { standing });
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.payments.iter_mut().zip(other.payments).for_each(|(ours, theirs)| *ours += theirs);
        self.known_repeats.add(other.known_repeats.charges, &other.known_repeats.causes);
        self.guessed_repeats.add(other.guessed_repeats.charges, &other.guessed_repeats.causes);
        self.recovered += other.recovered;
        self.forgotten += other.forgotten;
        self
    }

    pub fn add(&mut self, operation: &Operation, standing: Standing) {
        self.payments[standing as usize] += 1;
        self.recovered += u64::from(operation.evidence.recovered);
        let repeats = match standing {
            Standing::ChargedTwice => &mut self.known_repeats,
            Standing::MaybeChargedTwice => &mut self.guessed_repeats,
            _ => return,
        };
        match operation.charges {
            // Its second charge is in another payment's row.
            1 if operation.key.is_some() => repeats.add(1, &[RepeatCause::NewKey]),
            1 => repeats.add(1, &[RepeatCause::NoKey]),
            charges => repeats.add(charges - 1, &operation.evidence.repeat_causes),
        }
    }

    pub fn any(&self, standing: Standing) -> Option<u64> {
        Some(self.payments[standing as usize]).filter(|&payments| payments > 0)
    }
}

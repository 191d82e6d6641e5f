//! Why some messages fail, what gives the cause away, and what mends it.

use serde::Serialize;
use tsify::Tsify;

use crate::actors::broker::HandlerError;
use crate::choice;
use crate::sim::Luck;

choice! {
    pub enum Cause {
        /// The producer has renamed a field.
        Schema = "schema",
        /// The courier's service, which express orders need, is down.
        Dependency = "dependency",
        /// The total of some orders is not a number.
        Corrupt = "corrupt",
        /// The consumer's last release breaks on coupons.
        Bug = "bug",
        /// One of the four, chosen by the seed.
        Mystery = "mystery",
    }
}

choice! {
    /// What whoever is on call does. Every move but `Ignore` ends with a redrive.
    pub enum Move {
        Ignore = "ignore",
        Redrive = "redrive",
        FixSchema = "fix-schema",
        FixDependency = "fix-dependency",
        FixData = "fix-data",
        FixBug = "fix-bug",
        /// Whichever of the four fits the cause.
        RightFix = "right-fix",
    }
}

const CAUSES: [Cause; 4] = [Cause::Schema, Cause::Dependency, Cause::Corrupt, Cause::Bug];

choice! {
    /// The state of an order's total.
    pub enum Total {
        Sound = "sound",
        Missing = "missing",
        Garbled = "garbled",
    }
}

/// The body of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Payload {
    /// Version 2 calls the total `amount`.
    pub version: u32,
    pub euros: u32,
    pub total: Total,
    pub express: bool,
    pub coupon: bool,
    /// The cause makes this one fail.
    pub bad: bool,
}

#[derive(Clone, Copy)]
pub struct Incident {
    /// Never the mystery.
    pub cause: Cause,
    luck: Luck,
}

impl Incident {
    pub fn new(cause: Cause, luck: Luck) -> Self {
        let drawn = CAUSES[(luck.of("cause").bits(0, 0) % 4) as usize];
        Self { cause: if cause == Cause::Mystery { drawn } else { cause }, luck }
    }

    pub fn remedy(self) -> Move {
        match self.cause {
            Cause::Schema => Move::FixSchema,
            Cause::Dependency => Move::FixDependency,
            Cause::Corrupt => Move::FixData,
            Cause::Bug | Cause::Mystery => Move::FixBug,
        }
    }

    /// Exactly `bad` of them fail: one in each equal stretch, a little before its middle.
    pub fn payloads(self, messages: u32, bad: u32, poison: u32) -> Vec<Payload> {
        let bad = bad.min(messages);
        let mut payloads: Vec<_> = (1..=messages).map(|order| self.payload(order, false)).collect();
        for stretch in 0..bad {
            let (start, end) = (stretch * messages / bad, (stretch + 1) * messages / bad);
            let fraction = (1.0 + self.luck.of("bad").roll(stretch, 0)) / 4.0;
            let index = start + (f64::from(end - start) * fraction) as u32;
            payloads[index as usize] = self.payload(index + 1, true);
        }
        if (1..=messages).contains(&poison) {
            payloads[poison as usize - 1] = self.payload(poison, true);
        }
        payloads
    }

    /// A bad payload as the remedy leaves it. The other remedies change the world, not the message.
    pub fn repaired(self, payload: Payload) -> Option<Payload> {
        let sound = Payload { total: Total::Sound, bad: false, ..payload };
        (payload.bad && self.cause == Cause::Corrupt).then_some(sound)
    }

    /// What the consumer reports for a bad message until the cause is mended.
    pub fn error(self, payload: Payload) -> HandlerError {
        match self.cause {
            Cause::Corrupt if payload.total == Total::Garbled => HandlerError::NotANumber,
            Cause::Schema | Cause::Corrupt => HandlerError::MissingField,
            Cause::Dependency => HandlerError::Unavailable,
            Cause::Bug | Cause::Mystery => HandlerError::TypeError,
        }
    }

    /// A trait that has nothing to do with the cause falls on good and bad messages alike.
    fn payload(self, order: u32, bad: bool) -> Payload {
        let roll = |purpose| self.luck.of(purpose).roll(order, 0);
        let marks = |cause, purpose| if self.cause == cause { bad } else { roll(purpose) < 0.35 };
        let damage = if roll("damage") < 0.5 { Total::Missing } else { Total::Garbled };
        Payload {
            version: if bad && self.cause == Cause::Schema { 2 } else { 1 },
            euros: 10 + (roll("amount") * 90.0) as u32,
            total: if bad && self.cause == Cause::Corrupt { damage } else { Total::Sound },
            express: marks(Cause::Dependency, "express"),
            coupon: marks(Cause::Bug, "coupon"),
            bad,
        }
    }
}

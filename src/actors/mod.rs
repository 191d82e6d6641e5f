//! The parts of the simulated world that labs and the code lab share, each with its facts.
//!
//! An actor works on any [`World`](crate::sim::World) whose facts include its own, so what a
//! learner sees of the bank in one diagram is what they see in the next.

pub mod bank;
pub mod broker;
pub mod customer;
pub mod mailer;
pub mod provider;
pub mod retrying;
pub mod store;

/// Declares a lab's facts as a union of actors' facts. Each keeps its own form in JSON.
#[macro_export]
macro_rules! facts {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($actor:ident($facts:ty)),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, tsify::Tsify)]
        #[serde(untagged)]
        $visibility enum $name {
            $($actor($facts)),+
        }

        $(impl From<$facts> for $name {
            fn from(fact: $facts) -> Self {
                Self::$actor(fact)
            }
        })+
    };
}

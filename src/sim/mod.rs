//! The deterministic simulator: a virtual clock, keyed luck, one fault injector and a trace.
//!
//! A run is a pure function of its settings, its seed and its [`Plan`] of faults.

mod fault;
mod injector;
mod kernel;
mod luck;
mod network;
mod trace;
mod wheel;
mod world;

pub use fault::{Fault, InjectedFault, Plan, Site};
pub use injector::{FaultPoint, Risks};
pub use kernel::{Crashed, Kernel, Mailbox};
pub use luck::{Luck, fresh_seed};
pub use network::{LEG_MAX_US, LEG_MIN_US, Leg, Route};
pub use trace::{Lane, Shape, TraceEvent};
pub use wheel::Wheel;
pub use world::{EVENTS_MAX, Overrun, World};

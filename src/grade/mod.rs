//! The code lab: judges a learner's JavaScript by what it does in the simulated world.
//!
//! The grader cannot run JavaScript, so it is stepped from outside. [`Grader::step`] gives one
//! [`Command`] for the code, and whatever the code does in response comes back through
//! [`Grader::hear`]. Those messages are the grader's only input: replaying them to another grader
//! gives the same [`Grade`], which is how the page checks the word of its sandbox.

mod exercise;
mod exercises;
mod fact;
mod flaw;
mod grader;
mod harness;
mod protocol;
mod run;

pub use exercise::{Check, Evidence, Exercise, Level};
pub use exercises::{EXERCISES, find};
pub use fact::{CodeFact, GradedFact};
pub use flaw::Flaw;
pub use grader::{Grade, Grader, Mark};
pub use protocol::{Command, Instruction, Message, Op};

use self::fact::Fact;

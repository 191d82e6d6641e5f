//! A parameter is declared once. Validation, controls, links, `--help` and the tables in the docs
//! all come from that declaration.

mod number;
mod pairs;
mod param;
mod problem;
mod settings;

pub(crate) use pairs::Pairs;
pub use param::{Kind, Param, Unit, Value};
pub use problem::Problem;
pub use settings::Settings;

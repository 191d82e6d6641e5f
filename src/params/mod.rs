//! A parameter is declared once, with [`params!`](crate::params!). The Rust field, its reader, the
//! page's control, `--help`, the tables in the docs and the TypeScript type all come from that.

mod declare;
mod field;
mod number;
mod pairs;
mod param;
mod problem;
mod settings;

pub use declare::{Declared, Params, Span};
pub use field::{Field, Scalar};
pub(crate) use number::parse_decimal;
pub(crate) use pairs::Pairs;
pub use param::{Kind, Param, Unit, Value};
pub use problem::Problem;
pub use settings::{Setting, Settings};

//! What a finished run can tell: its figures, who was harmed and why, and a playback.

mod calculation;
mod figures;
mod harm;
mod property;
mod timeline;
mod traced_run;

use serde::Serialize;
use serde_json::value::RawValue;
use tsify::Tsify;

pub use calculation::Calculation;
pub use figures::{Series, Summary, Tally};
pub use harm::{Harm, Harms};
pub use property::{Property, Violation};
pub use timeline::Timeline;
pub use traced_run::{Audit, SUBJECTS_SHOWN_MAX, TracedRun, stories};

use crate::params::Problem;
use crate::sim::{FaultPoint, InjectedFault};
use crate::time::Micros;

/// Several depths of answer, so that a hundred seeds or a search never pay for a picture.
pub trait Run {
    fn summary(&self) -> Summary;

    /// Everything the page needs to play the run back. It refuses one that is too long to draw.
    fn report(&self) -> Result<Report, Problem>;

    /// How much was simulated, in events, to bound a job of many runs.
    fn steps(&self) -> u64;

    fn harms(&self) -> Harms {
        Harms::default()
    }

    /// Only labs with a search space have fault points and properties.
    fn trial(&self) -> Trial {
        Trial::default()
    }

    /// Why a calculator answers as it does, where a figure cannot say.
    fn reason(&self) -> Option<&'static str> {
        None
    }
}

/// A run as the search sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    /// In the order reached.
    pub points: Vec<FaultPoint>,
    pub violations: Vec<Violation>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[tsify(type = "Record<string, number>")]
    pub summary: Summary,
    pub series: Vec<Series>,
    pub end_us: Micros,
    /// The lab's own view of the run.
    #[tsify(type = "unknown")]
    pub detail: Box<RawValue>,
    #[tsify(type = "TraceEvent<unknown>[]")]
    pub trace: Box<RawValue>,
    pub violations: Vec<Violation>,
    /// How many faults struck, scripted or random. With none, a property that held was not tested.
    pub faults_struck: u32,
    /// Scripted faults that did nothing, because the run never offered them.
    #[tsify(type = "string[]")]
    pub unused_faults: Vec<InjectedFault>,
}

impl Report {
    /// For a lab that keeps no trace.
    pub fn new(
        summary: Summary,
        series: Vec<Series>,
        end_us: Micros,
        detail: Box<RawValue>,
    ) -> Self {
        let (trace, violations, unused_faults) = (to_json(&[0u8; 0]), Vec::new(), Vec::new());
        Self { summary, series, end_us, detail, trace, violations, faults_struck: 0, unused_faults }
    }
}

pub fn to_json(value: &impl Serialize) -> Box<RawValue> {
    let json = serde_json::value::to_raw_value(value);
    json.unwrap_or_else(|_| unreachable!("reports have only string keys"))
}

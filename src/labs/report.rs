//! What a finished run can tell.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use tsify::Tsify;

use crate::sim::{FaultPoint, InjectedFault};
use crate::time::Micros;

const SERIES_POINTS_MAX: usize = 1_000;

/// Three depths of answer, so that a hundred seeds or a search never pay for a picture.
pub trait Run {
    fn summary(&self) -> Summary;

    /// Everything the page needs to play the run back, in bounded size.
    fn report(&self) -> Report;

    /// Only labs with a search space have sites and properties.
    fn trial(&self) -> Trial {
        Trial::default()
    }

    /// Why a calculator answers as it does, where a figure cannot say.
    fn reason(&self) -> Option<&'static str> {
        None
    }
}

/// The figures of a run, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary(pub Vec<(&'static str, f64)>);

impl Summary {
    pub fn get(&self, metric: &str) -> Option<f64> {
        self.0.iter().find(|(name, _)| *name == metric).map(|(_, value)| *value)
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// A figure over time: 0 at first, then each value from its instant on.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Series {
    pub metric: &'static str,
    pub at_us: Vec<Micros>,
    pub values: Vec<f64>,
}

/// The first place where a run broke a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Violation {
    pub property: &'static str,
    /// The `id` of the trace event at which it went wrong.
    pub event: u32,
}

impl Violation {
    /// Adds a violation unless the property is already broken.
    pub fn keep_first(violations: &mut Vec<Self>, property: &'static str, event: u32) {
        if !violations.iter().any(|earlier| earlier.property == property) {
            violations.push(Self { property, event });
        }
    }
}

/// A run as the explorer sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    /// In the order reached.
    pub hazards: Vec<FaultPoint>,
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
        let trace = to_json(&[0u8; 0]);
        Self { summary, series, end_us, detail, trace, violations: vec![], unused_faults: vec![] }
    }
}

pub fn to_json(value: &impl Serialize) -> Box<RawValue> {
    let json = serde_json::value::to_raw_value(value);
    json.unwrap_or_else(|_| unreachable!("reports have only string keys"))
}

/// Counts things as they happen, so that the summary and the playback cannot disagree.
pub struct Tally(Vec<Counter>);

struct Counter {
    metric: &'static str,
    changes: Vec<(Micros, i64)>,
}

impl Tally {
    pub fn new(metrics: &[&'static str]) -> Self {
        Self(metrics.iter().map(|&metric| Counter { metric, changes: Vec::new() }).collect())
    }

    /// Changes may come in any order.
    pub fn add(&mut self, metric: &str, at_us: Micros, amount: i64) {
        let counter = self.0.iter_mut().find(|counter| counter.metric == metric);
        counter.expect("a declared metric").changes.push((at_us, amount));
    }

    pub fn summary(&self) -> Summary {
        let total = |counter: &Counter| counter.changes.iter().map(|change| change.1).sum::<i64>();
        Summary(self.0.iter().map(|counter| (counter.metric, total(counter) as f64)).collect())
    }

    pub fn series(&self) -> Vec<Series> {
        self.0.iter().map(Counter::series).collect()
    }
}

impl Counter {
    fn series(&self) -> Series {
        let mut changes = self.changes.clone();
        changes.sort_unstable();
        let mut series = Series { metric: self.metric, at_us: Vec::new(), values: Vec::new() };
        let mut total = 0;
        for group in changes.chunks(changes.len().div_ceil(SERIES_POINTS_MAX).max(1)) {
            total += group.iter().map(|change| change.1).sum::<i64>();
            series.at_us.push(group[group.len() - 1].0);
            series.values.push(total as f64);
        }
        series
    }
}

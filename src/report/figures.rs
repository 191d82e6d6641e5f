//! The figures of a run: at its end, and over time.

use std::marker::PhantomData;

use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::choice::Choice;
use crate::time::Micros;

const SERIES_POINTS_MAX: usize = 1_000;

/// The figures of a run, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary(pub Vec<(&'static str, f64)>);

impl Summary {
    /// A value for every one of a lab's metrics.
    pub fn of<M: Choice>(value: impl Fn(M) -> f64) -> Self {
        Self(M::ALL.iter().map(|&metric| (metric.name(), value(metric))).collect())
    }

    /// A value for only some of them.
    pub fn partial<M: Choice>(values: &[(M, f64)]) -> Self {
        Self(values.iter().map(|&(metric, value)| (metric.name(), value)).collect())
    }

    /// 0 for a metric that the summary lacks.
    pub fn figure(&self, metric: impl Choice) -> f64 {
        self.get(metric.name()).unwrap_or(0.0)
    }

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

/// Counts things as they happen, so that the summary and the playback cannot disagree.
pub struct Tally<M> {
    /// For each metric in turn: when it changed, and by how much.
    changes: Vec<Vec<(Micros, i64)>>,
    metrics: PhantomData<M>,
}

impl<M: Choice> Default for Tally<M> {
    fn default() -> Self {
        Self { changes: vec![Vec::new(); M::ALL.len()], metrics: PhantomData }
    }
}

impl<M: Choice> Tally<M> {
    /// Changes may come in any order.
    pub fn add(&mut self, metric: M, at_us: Micros, amount: i64) {
        if amount != 0 {
            self.changes[metric.index()].push((at_us, amount));
        }
    }

    /// For figures that are sums over subjects: one subject's share went from `before` to `after`.
    pub fn replace(&mut self, at_us: Micros, before: &[(M, u32)], after: &[(M, u32)]) {
        for (&(metric, old), &(_, new)) in before.iter().zip(after) {
            self.add(metric, at_us, i64::from(new) - i64::from(old));
        }
    }

    pub fn summary(&self) -> Summary {
        Summary::of(|metric: M| sum(&self.changes[metric.index()]) as f64)
    }

    pub fn series(&self) -> Vec<Series> {
        M::NAMES
            .iter()
            .zip(&self.changes)
            .map(|(metric, changes)| series(metric, changes))
            .collect()
    }
}

fn sum(changes: &[(Micros, i64)]) -> i64 {
    changes.iter().map(|(_, amount)| amount).sum()
}

fn series(metric: &'static str, changes: &[(Micros, i64)]) -> Series {
    let mut changes = changes.to_vec();
    changes.sort_unstable();
    let mut series = Series { metric, at_us: Vec::new(), values: Vec::new() };
    let mut total = 0;
    for group in changes.chunks(changes.len().div_ceil(SERIES_POINTS_MAX).max(1)) {
        total += sum(group);
        series.at_us.push(group[group.len() - 1].0);
        series.values.push(total as f64);
    }
    series
}

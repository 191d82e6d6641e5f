//! Every placement of up to k faults, fewest first.
//!
//! A run is deterministic, so adding a fault changes nothing before it. Extending a plan only at
//! sites reached after its last fault therefore visits each possible plan exactly once.

use std::collections::VecDeque;

use crate::report::{Trial, Violation};
use crate::sim::{Fault, InjectedFault, Plan};

/// A violation with the fewest faults that cause it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShortestFailure {
    pub violation: Violation,
    pub plan: Plan,
}

/// The caller does the running, so a run may be a lab's Rust or a learner's JavaScript.
pub struct Search {
    faults_max: usize,
    runs_max: usize,
    points_left: usize,
    waiting: VecDeque<Plan>,
    /// Plans run or waiting. It grows until the plans with one fault to spare have all run.
    pub planned: usize,
    pub runs: usize,
    /// Some plans were left out to stay within the limits.
    pub cut_short: bool,
    /// The simplest for each property.
    pub failures: Vec<ShortestFailure>,
}

impl Search {
    pub fn new(faults_max: usize, runs_max: usize) -> Self {
        let waiting = VecDeque::from([Plan::default()]);
        Self {
            faults_max,
            runs_max,
            points_left: usize::MAX,
            waiting,
            planned: 1,
            runs: 0,
            cut_short: false,
            failures: vec![],
        }
    }

    /// Also stops once the runs have reached this many fault points in all, since a run with a hundred
    /// attempts costs as much as a hundred short ones.
    pub fn within_points(self, points_max: usize) -> Self {
        Self { points_left: points_max, ..self }
    }

    /// For a caller that stops at the first failure, which should then be the easiest to follow.
    pub fn try_losses_first(&mut self) {
        let is_losses = |plan: &Plan| plan.0.iter().all(|placed| placed.fault == Fault::Lose);
        let shortest = self.waiting.front().map(|plan| plan.0.len());
        let mut candidates = self.waiting.iter().take_while(|plan| Some(plan.0.len()) == shortest);
        if let Some(index) = candidates.position(is_losses) {
            self.waiting.make_contiguous()[..=index].rotate_right(1);
        }
    }

    /// Run this plan and [`record`](Self::record) the result before asking for another.
    pub fn next_plan(&mut self) -> Option<Plan> {
        self.waiting.pop_front()
    }

    pub fn record(&mut self, plan: &Plan, trial: &Trial) {
        self.runs += 1;
        for &violation in &trial.violations {
            let new = ShortestFailure { violation, plan: plan.clone() };
            match self.failures.iter_mut().find(|old| old.violation.property == violation.property)
            {
                None => self.failures.push(new),
                Some(old) if intricacy(plan) < intricacy(&old.plan) => *old = new,
                Some(_) => {}
            }
        }
        if plan.0.len() < self.faults_max {
            self.extend(plan, trial);
        }
        self.points_left = self.points_left.saturating_sub(trial.points.len());
        if self.points_left == 0 && !self.waiting.is_empty() {
            self.cut_short = true;
            self.waiting.clear();
        }
    }

    fn extend(&mut self, plan: &Plan, trial: &Trial) {
        let last_struck = trial.points.iter().rposition(|point| point.fault.is_some());
        for point in &trial.points[last_struck.map_or(0, |index| index + 1)..] {
            for &fault in &point.options {
                if self.planned == self.runs_max {
                    self.cut_short = true;
                    return;
                }
                let placed = InjectedFault { fault, site: point.site };
                self.waiting.push_back(Plan([&plan.0[..], &[placed]].concat()));
                self.planned += 1;
            }
        }
    }
}

/// Fewer faults first, then the more familiar kinds: a loss is easier to follow than a delay.
fn intricacy(plan: &Plan) -> (usize, usize) {
    (plan.0.len(), plan.0.iter().map(|placed| placed.fault as usize).sum())
}

//! Takes the code through every check, case and plan of faults, one run at a time.

use std::rc::Rc;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;
use tsify::Tsify;

use super::exercise::{Check, Exercise};
use super::flaw::{Failure, Flaw};
use super::from_json::{FromJson, from_json};
use super::harness::{Harness, Variant};
use super::mark::Mark;
use super::protocol::{CodeMessage, Command};
use super::run::Run;
use crate::explore::Search;
use crate::params::Problem;
use crate::report::Trial;
use crate::sim::{FaultPoint, Plan};

/// Work is counted in commands and messages, never in time, so a slow machine changes no mark.
/// This is for a whole exercise. The model solutions need a hundredth of it.
const EXCHANGES_MAX: u32 = 1_000_000;
/// After this many, a check's search is cut short.
const SEARCH_EXCHANGES_MAX: u32 = 80_000;
/// For one case of one check.
const RUNS_MAX: usize = 500;
/// Code that polls passes one site without end. Faults are tried at this many of those passes.
const PASSES_MAX: u32 = 30;

/// How much of an exercise to grade. By default, all of it.
#[macro_rules_derive(from_json!)]
#[derive(Default, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Scope {
    /// Only these checks, and the first, on which the others rest.
    pub checks: Option<Vec<String>>,
    /// Stop at the first check that fails.
    pub until_failure: bool,
}

#[derive(Default, Serialize, Tsify)]
pub struct Grade {
    /// In the order of the exercise's checks.
    pub marks: Vec<Mark>,
}

pub struct Grader {
    exercise: &'static Exercise,
    checks: Vec<&'static Check>,
    until_failure: bool,
    grade: Grade,
    /// Absent once the grade is complete.
    current: Option<CheckInProgress>,
    exchanges: u32,
}

struct CheckInProgress {
    check: &'static Check,
    /// Counts the samples of every case.
    variant: u32,
    search: Search,
    plan: Plan,
    harness: Rc<Harness>,
    runs: Vec<Run>,
    exchanges: u32,
    cut_short: bool,
}

impl Grader {
    pub fn new(exercise: &'static Exercise, scope: &Scope) -> Result<Self, Problem> {
        let names: Vec<_> = exercise.checks.iter().map(|check| check.name).collect();
        let wanted = scope.checks.as_ref();
        if let Some(name) =
            wanted.into_iter().flatten().find(|name| !names.contains(&name.as_str()))
        {
            return Err(Problem::unknown("check", name, names));
        }
        let is_wanted = |check: &&Check| {
            check.name == names[0]
                || wanted.is_none_or(|all| all.iter().any(|name| name == check.name))
        };
        let checks: Vec<_> = exercise.checks.iter().filter(is_wanted).collect();
        Ok(Self {
            exercise,
            current: Some(CheckInProgress::new(checks[0])),
            checks,
            until_failure: scope.until_failure,
            grade: Grade::default(),
            exchanges: 0,
        })
    }

    /// The next thing for the code to do, or `None` when the grade is complete.
    pub fn step(&mut self) -> Option<Command> {
        loop {
            if let Some(command) = self.exchange()?.step() {
                return Some(command);
            }
            self.end_run();
        }
    }

    /// Gives the answer to a message that is answered at once.
    pub fn hear(&mut self, message: CodeMessage) -> bool {
        self.exchange().is_some_and(|harness| harness.hear(message))
    }

    /// The code should stop what it is doing, because nobody listens any more.
    pub fn is_run_over(&self) -> bool {
        self.current.as_ref().is_none_or(|current| current.harness.is_over())
    }

    /// The code's `Math.random`. A replay need not call it.
    pub fn random(&self) -> f64 {
        self.current.as_ref().map_or(0.0, |current| current.harness.random())
    }

    pub fn grade(&self) -> Option<&Grade> {
        self.current.is_none().then_some(&self.grade)
    }

    fn exchange(&mut self) -> Option<&Rc<Harness>> {
        let current = self.current.as_mut()?;
        current.exchanges = current.exchanges.saturating_add(1);
        self.exchanges = self.exchanges.saturating_add(1);
        if self.exchanges > EXCHANGES_MAX {
            current.harness.halt(Flaw::TooManyRequests);
        }
        Some(&current.harness)
    }

    fn end_run(&mut self) {
        let Some(current) = &mut self.current else { return };
        let mut run = current.harness.close();
        // A broken property says more than the scene's own complaint.
        if !run.halted {
            run.failure = (self.exercise.audit)(&run.trace).or(run.failure);
            // A retry may mend everything, but the first caller is still waiting.
            let hanging = Failure { flaw: Flaw::NeverSettles, event: None };
            run.failure = run.failure.or(run.left_hanging.then_some(hanging));
        }
        if current.advance(run) {
            return;
        }
        let marks = &mut self.grade.marks;
        marks.push(Mark::new(current.check, &current.runs, current.cut_short, marks.is_empty()));
        let stops = self.until_failure && marks.iter().any(|mark| mark.flaw.is_some());
        if marks[0].flaw.is_some() && !stops {
            for check in &self.checks[1..] {
                marks.push(Mark { check: check.name, runs: 0, ..marks[0].clone() });
            }
        }
        let next = self.checks.get(marks.len()).filter(|_| !stops);
        self.current = next.map(|check| CheckInProgress::new(check));
    }
}

impl CheckInProgress {
    fn new(check: &'static Check) -> Self {
        let (search, plan) = first_plan(check);
        let harness = open(check, 0, &plan);
        Self {
            check,
            variant: 0,
            search,
            plan,
            harness,
            runs: vec![],
            exchanges: 0,
            cut_short: false,
        }
    }

    /// Records a run and opens the next one. `false` if there is none.
    fn advance(&mut self, run: Run) -> bool {
        let check = self.check;
        let mut points = fault_points(check, &run);
        for point in points.iter_mut().filter(|point| point.site.nth > PASSES_MAX) {
            self.cut_short |= !std::mem::take(&mut point.options).is_empty();
        }
        self.search.record(&self.plan, &Trial { points, violations: vec![] });
        self.cut_short |= self.search.cut_short;
        // Plans come with the fewest faults first. Only a survey wants the runs after a failure.
        let is_decided = run.halted || (run.failure.is_some() && check.survey.is_none());
        self.runs.push(run);
        if is_decided {
            return false;
        }
        // Each case has its share, so that one cut short leaves the others their turn.
        let is_affordable = self.exchanges < SEARCH_EXCHANGES_MAX / check.cases;
        self.search.try_losses_first();
        match self.search.next_plan() {
            Some(plan) if is_affordable => self.plan = plan,
            left_out => {
                self.cut_short |= left_out.is_some();
                (self.variant, self.exchanges) = (self.variant + 1, 0);
                if self.variant == check.cases * check.samples {
                    return false;
                }
                (self.search, self.plan) = first_plan(check);
            }
        }
        self.harness = open(check, self.variant, &self.plan);
        true
    }
}

/// A grader may be dropped halfway, and a harness's tasks hold the harness.
impl Drop for CheckInProgress {
    fn drop(&mut self) {
        self.harness.close();
    }
}

fn first_plan(check: &Check) -> (Search, Plan) {
    let mut search = Search::new(check.faults_max, RUNS_MAX);
    let plan = search.next_plan().unwrap_or_default();
    (search, plan)
}

fn open(check: &Check, variant: u32, plan: &Plan) -> Rc<Harness> {
    let samples = check.samples;
    let variant = Variant { case: variant / samples, samples, sample: variant % samples };
    Harness::open(check.scene, variant, plan.clone())
}

/// The places that the run passed, each with the faults that this check tries there.
fn fault_points(check: &Check, run: &Run) -> Vec<FaultPoint> {
    let narrowed = |mut point: FaultPoint| {
        let site = point.site;
        point.options.retain(|&fault| check.troubles.iter().any(|kind| kind.covers(site, fault)));
        point
    };
    run.trace.iter().filter_map(|event| event.point.clone()).map(narrowed).collect()
}

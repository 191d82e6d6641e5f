//! Takes the code through every check, case and plan of faults, one run at a time.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::flaw::Failure;
use super::harness::Harness;
use super::run::{ConsoleLine, Run};
use super::{Check, Command, Evidence, Exercise, Flaw, GradedFact, Message};
use crate::explore::Search;
use crate::report::Trial;
use crate::sim::{Plan, TraceEvent};

/// Commands and messages for a whole exercise. The model solutions need a few thousand.
const EXCHANGES_MAX: u32 = 100_000;
/// For one case of one check.
const RUNS_MAX: usize = 500;
const EVENTS_SHOWN_MAX: usize = 120;

#[derive(Default, Serialize, Tsify)]
pub struct Grade {
    /// In the order of the exercise's checks.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub check: &'static str,
    /// Absent if the check passed.
    pub flaw: Option<Flaw>,
    /// 0 if the check was not tried because the first failed. The rest is then the first's.
    pub runs: usize,
    /// The search stopped at its limit on runs, with plans left untried.
    pub cut_short: bool,
    pub evidence: Option<Evidence>,
    /// The shortest failing run or, if all passed, the longest.
    pub trace: Vec<TraceEvent<GradedFact>>,
    pub events_omitted: usize,
    /// The `id` of the event that shows the flaw.
    pub culprit: Option<u32>,
    pub console: Vec<ConsoleLine>,
}

pub struct Grader {
    exercise: &'static Exercise,
    grade: Grade,
    /// Absent once every check has its mark.
    sitting: Option<Sitting>,
    exchanges: u32,
}

/// A check in progress.
struct Sitting {
    check: &'static Check,
    case: u32,
    search: Search,
    plan: Plan,
    harness: Rc<Harness>,
    runs: Vec<Run>,
}

impl Grader {
    pub fn new(exercise: &'static Exercise) -> Self {
        let sitting = exercise.checks.first().map(|check| Sitting::new(check, 0, Vec::new()));
        Self { exercise, grade: Grade::default(), sitting, exchanges: 0 }
    }

    /// The next thing for the code to do, or `None` when the grade is complete.
    pub fn step(&mut self) -> Option<Command> {
        loop {
            if let Some(command) = self.exchange()?.step() {
                return Some(command);
            }
            let sitting = self.sitting.take()?;
            self.sitting = self.after_run(sitting);
        }
    }

    /// `false` if the run is over. For an op that is answered at once, the answer.
    pub fn hear(&mut self, message: Message) -> bool {
        self.exchange().is_some_and(|harness| harness.hear(message))
    }

    /// The code's `Math.random`. A replay need not call it.
    pub fn random(&self) -> f64 {
        self.sitting.as_ref().map_or(0.0, |sitting| sitting.harness.random())
    }

    pub fn grade(&self) -> Option<&Grade> {
        self.sitting.is_none().then_some(&self.grade)
    }

    fn exchange(&mut self) -> Option<&Rc<Harness>> {
        let harness = &self.sitting.as_ref()?.harness;
        self.exchanges = self.exchanges.saturating_add(1);
        if self.exchanges > EXCHANGES_MAX {
            harness.halt(Flaw::Restless);
        }
        Some(harness)
    }

    fn after_run(&mut self, mut sitting: Sitting) -> Option<Sitting> {
        let Sitting { check, case, .. } = sitting;
        let run = judged(self.exercise, sitting.harness.close(), self.grade.marks.is_empty());
        let points = run.trace.iter().filter_map(|event| event.point.clone()).collect();
        sitting.search.record(&sitting.plan, &Trial { points, violations: vec![] });
        // Plans come with the fewest faults first. Only a survey wants the runs that follow.
        let settled = run.halted || (run.failure.is_some() && check.survey.is_none());
        sitting.runs.push(run);

        if !settled && let Some(plan) = sitting.search.next_plan() {
            sitting.harness = Harness::open(check.scene, case, check.cases, plan.clone());
            sitting.plan = plan;
            return Some(sitting);
        }
        let runs = std::mem::take(&mut sitting.runs);
        if !settled && case + 1 < check.cases {
            return Some(Sitting::new(check, case + 1, runs));
        }
        self.after_check(mark(check, &runs, sitting.search.cut_short))
    }

    fn after_check(&mut self, mark: Mark) -> Option<Sitting> {
        let (checks, marks) = (self.exercise.checks, &mut self.grade.marks);
        marks.push(mark);
        if marks[0].flaw.is_some() {
            for check in &checks[1..] {
                marks.push(Mark { check: check.name, runs: 0, ..marks[0].clone() });
            }
        }
        checks.get(marks.len()).map(|check| Sitting::new(check, 0, Vec::new()))
    }
}

impl Sitting {
    fn new(check: &'static Check, case: u32, runs: Vec<Run>) -> Self {
        let mut search = Search::new(check.faults_max, RUNS_MAX);
        let plan = search.next_plan().unwrap_or_default();
        let harness = Harness::open(check.scene, case, check.cases, plan.clone());
        Self { check, case, search, plan, harness, runs }
    }
}

/// A grader may be dropped halfway, and a harness's tasks hold the harness.
impl Drop for Sitting {
    fn drop(&mut self) {
        self.harness.close();
    }
}

/// A broken property says more than the scene's own complaint, and a slip says more than either.
fn judged(exercise: &Exercise, mut run: Run, is_first_check: bool) -> Run {
    if !run.halted {
        run.failure = (exercise.audit)(&run.trace).or(run.failure);
    }
    // Where nothing goes wrong, no error can be a decision.
    let slip = run.slip.take().or(run.error.take().filter(|_| is_first_check));
    if let (Some(failure), Some(slip)) = (&mut run.failure, slip) {
        failure.flaw = slip;
    }
    run
}

fn mark(check: &Check, runs: &[Run], cut_short: bool) -> Mark {
    let length = |run: &&Run| run.trace.len();
    let failed = runs.iter().filter(|run| run.failure.is_some()).min_by_key(length);
    let shown = failed.or_else(|| runs.iter().max_by_key(length)).unwrap_or(&runs[0]);
    let survey = check.survey.filter(|_| !runs.iter().any(|run| run.halted));
    let (evidence, overall) = survey.map(|survey| survey(runs)).unzip();
    let (flaw, culprit) = match shown.failure.clone() {
        Some(Failure { flaw, event }) => (Some(flaw), event),
        None => (overall.flatten(), None),
    };
    Mark {
        check: check.name,
        flaw,
        runs: runs.len(),
        cut_short,
        evidence,
        trace: shown.trace.iter().take(EVENTS_SHOWN_MAX).cloned().collect(),
        events_omitted: shown.trace.len().saturating_sub(EVENTS_SHOWN_MAX),
        culprit,
        console: shown.console.clone(),
    }
}

//! The result of one check, made from its runs.

use serde::Serialize;
use tsify::Tsify;

use super::exercise::{Check, Evidence};
use super::fact::{CodeFact, Fact, GradedFact};
use super::flaw::{Clue, Flaw};
use super::run::{ConsoleLine, Run};
use crate::sim::{Fault, Shape, TraceEvent};

const EVENTS_SHOWN_MAX: usize = 120;
/// Enough to see what the harm led to.
const EVENTS_AFTER_CULPRIT: usize = 6;

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub check: &'static str,
    /// Absent if the check passed.
    pub flaw: Option<Flaw>,
    pub clue: Option<Clue>,
    /// 0 if the check was not tried because the first failed. The rest is then the first's.
    pub runs: usize,
    /// The search stopped at a limit, with plans left untried.
    pub cut_short: bool,
    pub evidence: Option<Evidence>,
    /// The shortest failing run or, if all passed, the longest with at most one fault.
    pub trace: Vec<TraceEvent<GradedFact>>,
    pub events_omitted: usize,
    /// The `id` of the event that shows the flaw.
    pub culprit: Option<u32>,
    pub console: Vec<ConsoleLine>,
}

impl Mark {
    pub(super) fn new(check: &Check, runs: &[Run], cut_short: bool, is_first_check: bool) -> Self {
        let (surveyed, evidence, overall) = survey(check, runs);
        let length = |run: &&Run| run.trace.len();
        let failed = runs.iter().filter(|run| run.failure.is_some()).min_by_key(length);
        // One fault, survived, is easier to follow than three.
        let is_simple = |run: &&Run| run.trace.iter().filter_map(TraceEvent::fault).count() <= 1;
        let telling = || surveyed.iter().max_by_key(|run| (is_simple(run), length(run)));
        let shown = failed.or_else(telling).unwrap_or(&runs[0]);
        let culprit = shown.failure.as_ref().and_then(|failure| failure.event);
        let flaw = shown.failure.as_ref().map(|failure| failure.flaw.clone()).or(overall);
        let (flaw, clue) = flaw.map(|flaw| diagnose(flaw, shown, is_first_check)).unzip();
        let (trace, events_omitted) = excerpt(&shown.trace, culprit);
        Self {
            check: check.name,
            flaw,
            clue: clue.flatten(),
            runs: runs.len(),
            cut_short,
            evidence,
            trace,
            events_omitted,
            culprit,
            console: shown.console.clone(),
        }
    }
}

/// The runs of the first case that the survey faults, or else of the first case, with its result.
fn survey<'a>(check: &Check, runs: &'a [Run]) -> (&'a [Run], Option<Evidence>, Option<Flaw>) {
    let Some(survey) = check.survey.filter(|_| !runs.iter().any(|run| run.halted)) else {
        return (runs, None, None);
    };
    let results = runs.chunks(check.samples as usize).map(|samples| (samples, survey(samples)));
    let first_faulted = results.min_by_key(|(_, (_, flaw))| flaw.is_none());
    first_faulted
        .map_or((runs, None, None), |(samples, (evidence, flaw))| (samples, Some(evidence), flaw))
}

/// Chooses what to tell the learner: the flaw that is nearest to the fix, and its clue.
fn diagnose(flaw: Flaw, run: &Run, is_first_check: bool) -> (Flaw, Option<Clue>) {
    let mistake = run.clues.iter().find_map(|clue| match clue {
        Clue::Mistake { error } => Some(error),
        _ => None,
    });
    let flaw = match (flaw, mistake.or(run.error.as_ref())) {
        (flaw @ Flaw::CannotRun { .. }, _) => flaw,
        // The first check has no faults, so any error in it is the code's own doing. And a final
        // `throw` is often only the echo of a mistake that a `catch` hid.
        (flaw, Some(error)) if is_first_check || matches!(flaw, Flaw::Threw { .. }) => {
            Flaw::Threw { error: error.clone() }
        }
        (_, None) if run.left_hanging && !run.halted => Flaw::NeverSettles,
        (flaw, _) => flaw,
    };
    let is_news = |clue: &&Clue| match clue {
        Clue::Mistake { .. } => !matches!(flaw, Flaw::Threw { .. }),
        Clue::Shadowed { .. } => is_first_check,
        _ => true,
    };
    // A promise taken for its value comes first, then a mistake. Last come work left running, which
    // may be meant, and what the scene did. Of the others, the latest is nearest to the harm.
    let fitting = run.clues.iter().filter(is_news).filter(|clue| clue.explains(&flaw));
    let rank = |clue: &&Clue| match clue {
        Clue::Unawaited { .. } => 4,
        Clue::Mistake { .. } => 3,
        Clue::DroppedWork { .. } => 1,
        Clue::Outage { .. } | Clue::LongHistory { .. } => 0,
        Clue::ShortHint { .. } | Clue::UnsafeMethod { .. } => 0,
        _ => 2,
    };
    let clue = fitting.max_by_key(rank).cloned();
    (flaw, clue)
}

/// What a diagram has room for, ending soon after the culprit, and how much is left out.
fn excerpt(
    trace: &[TraceEvent<GradedFact>],
    culprit: Option<u32>,
) -> (Vec<TraceEvent<GradedFact>>, usize) {
    let is_crash = |event: &TraceEvent<_>| event.fault() == Some(Fault::Crash);
    let events: Vec<_> =
        trace.iter().filter(|event| event.shape != Shape::Step || is_crash(event)).collect();
    let needed = culprit.map_or(0, |id| events.partition_point(|event| event.id <= id));
    let is_history =
        |event: &&TraceEvent<_>| matches!(event.fact, Some(Fact::Code(CodeFact::History { .. })));
    let history = events.iter().position(is_history);
    let start = history.filter(|&at| culprit.is_none() || at < needed).unwrap_or(0);
    let end = (needed + EVENTS_AFTER_CULPRIT).max(start + EVENTS_SHOWN_MAX).min(events.len());
    let shown = &events[end.saturating_sub(EVENTS_SHOWN_MAX).max(start)..end];
    (shown.iter().copied().cloned().collect(), events.len() - shown.len())
}

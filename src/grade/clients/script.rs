//! What the server does to each attempt, and the scripts that the checks play.

use std::time::{Duration, UNIX_EPOCH};

use crate::grade::protocol::EPOCH_US;
use crate::time::{Micros, SECOND};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Serve,
    ServeSlowly,
    /// This status, with no work done.
    Fail(u16),
    Hint(u16, RetryAfter),
    /// This status from a proxy, after the work was done.
    FailAfterWork(u16),
    LoseRequest,
    LoseResponse,
    /// The work is done, and the connection drops after the status and the headers.
    CutBody,
    /// Like [`Self::CutBody`], but the connection stays open.
    StallBody,
    /// The connection drops, and the work is still going on when the next attempt arrives.
    DropWhileWorking,
    /// The work is done, and no answer ever comes.
    Hang,
    /// The caller cancels: before calling, while this attempt hangs, or after it has failed.
    CancelBefore,
    CancelDuring,
    CancelAfter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RetryAfter {
    Seconds(u64),
    /// A date this many seconds from now.
    Date(i64),
    Text(&'static str),
}

impl RetryAfter {
    pub fn header(self, now_us: Micros) -> String {
        self.header_at(EPOCH_US + now_us)
    }

    /// `date_us` is since 1970.
    pub fn header_at(self, date_us: Micros) -> String {
        match self {
            Self::Seconds(seconds) => seconds.to_string(),
            Self::Date(ahead_s) => {
                let date_s = (date_us / SECOND).saturating_add_signed(ahead_s);
                httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_secs(date_s))
            }
            Self::Text(text) => text.to_owned(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    /// The steps start over without end. Otherwise, later attempts are served.
    pub repeats: bool,
    /// Every step is of one kind, and the waits between them must be real pauses.
    pub judges_pauses: bool,
}

impl Script {
    pub fn once(steps: &[Step]) -> Self {
        Self { steps: steps.to_vec(), ..Self::default() }
    }

    pub fn outage(steps: &[Step]) -> Self {
        Self { repeats: true, ..Self::once(steps) }
    }

    /// `attempt` counts from 0.
    pub fn step(&self, attempt: usize) -> Step {
        let index = if self.repeats { attempt % self.steps.len() } else { attempt };
        self.steps.get(index).copied().unwrap_or(Step::Serve)
    }

    pub fn cancels(&self) -> bool {
        use Step::{CancelAfter, CancelBefore, CancelDuring};
        self.steps.iter().any(|step| matches!(step, CancelBefore | CancelDuring | CancelAfter))
    }
}

/// A set of scripts.
pub enum Suite {
    /// Each step after each opening. Then the server is well again.
    Each {
        openings: &'static [&'static [Step]],
        steps: &'static [Step],
    },
    /// Each sequence, over and over.
    Outages(&'static [&'static [Step]]),
    /// Each step over and over, with the pauses judged.
    Pauses(&'static [Step]),
    All(&'static [Suite]),
}

impl Suite {
    pub const fn cases(&self) -> usize {
        match *self {
            Self::Each { openings, steps } => openings.len() * steps.len(),
            Self::Outages(cycles) => cycles.len(),
            Self::Pauses(steps) => steps.len(),
            Self::All([]) => 0,
            Self::All([first, rest @ ..]) => first.cases() + Self::All(rest).cases(),
        }
    }

    pub fn script(&self, case: usize) -> Script {
        match *self {
            Self::Each { openings, steps } => {
                Script::once(&[openings[case / steps.len()], &[steps[case % steps.len()]]].concat())
            }
            Self::Outages(cycles) => Script::outage(cycles[case]),
            Self::Pauses(steps) => Script { judges_pauses: true, ..Script::outage(&[steps[case]]) },
            Self::All(suites) => match case.checked_sub(suites[0].cases()) {
                None => suites[0].script(case),
                Some(later) => Self::All(&suites[1..]).script(later),
            },
        }
    }
}

pub mod suites {
    use super::RetryAfter::{Date, Seconds, Text};
    use super::Step::{self, *};
    use super::Suite::{self, All, Each, Outages, Pauses};

    const DOWN: Step = Fail(503);
    /// First, and after each kind of failure: one with no work done, and one that hides it.
    const ANYWHERE: &[&[Step]] = &[&[], &[DOWN], &[LoseResponse]];
    /// One of these ends at the client's last attempt, whose answer is the easiest to drop.
    const LATE: &[&[Step]] = &[&[DOWN; 2], &[DOWN; 3], &[DOWN; 4], &[DOWN; 5], &[DOWN; 6]];
    const YEAR_S: i64 = 365 * 24 * 3_600;

    /// A lost receipt, and then this status for longer than most clients last.
    const fn charged_then(status: u16) -> [Step; 12] {
        let mut steps = [Fail(status); 12];
        steps[0] = LoseResponse;
        steps
    }

    /// What both clients must retry. Sound clients differ on 425, so it is never asked.
    pub const TRANSIENT: Suite = All(&[
        Each {
            openings: ANYWHERE,
            steps: &[
                DOWN,
                LoseRequest,
                LoseResponse,
                FailAfterWork(500),
                FailAfterWork(502),
                FailAfterWork(504),
                Fail(429),
            ],
        },
        Each { openings: LATE, steps: &[Serve] },
    ]);

    pub const TRANSIENT_AND_408: Suite =
        All(&[TRANSIENT, Each { openings: ANYWHERE, steps: &[Fail(408)] }]);

    pub const REFUSALS: Suite = All(&[
        Each {
            openings: &[&[], &[DOWN]],
            steps: &[Fail(400), Fail(401), Fail(402), Fail(403), Fail(404), Fail(422)],
        },
        // Rarer ones, which a list of what not to retry leaves out.
        Each { openings: &[&[]], steps: &[Fail(405), Fail(410), Fail(415)] },
        Each { openings: LATE, steps: &[Fail(400)] },
    ]);

    /// Its body is not JSON.
    const PROXY_REFUSAL: Suite = Each { openings: &[&[]], steps: &[Fail(413)] };
    pub const ALL_REFUSALS: Suite = All(&[REFUSALS, PROXY_REFUSAL]);

    pub const PERMANENT: Suite = Each { openings: &[&[], &[DOWN]], steps: &[Fail(501), Fail(505)] };

    pub const OUTAGES: Suite = Outages(&[
        &[DOWN],
        &[LoseRequest],
        &[Fail(429)],
        &[DOWN, LoseRequest],
        &[LoseResponse, Fail(429), Fail(500)],
    ]);

    /// Each way in which a call can end.
    pub const ENDINGS: Suite = All(&[
        Each { openings: &[&[], &[LoseResponse]], steps: &[Serve, Fail(402), Fail(400)] },
        PROXY_REFUSAL,
        OUTAGES,
        Outages(&[&[Fail(409)], &[Hint(503, Seconds(7_200))]]),
        // The bank has charged, and the client cannot know.
        Each { openings: ANYWHERE, steps: &[CutBody] },
        Outages(&[&[LoseResponse], &[FailAfterWork(500)], &[FailAfterWork(504)]]),
        Outages(&[&[CutBody], &[Hang], &charged_then(429), &charged_then(409)]),
        Each { openings: &[&[LoseResponse]], steps: &[Hint(503, Seconds(7_200))] },
        Each { openings: &[&[]], steps: &[StallBody] },
    ]);

    /// For the surveys of backoff and jitter.
    pub const SAMPLED: Suite = Outages(&[&[DOWN], &[LoseRequest], &[Fail(429)]]);

    pub const IN_PROGRESS: Suite = All(&[
        Each { openings: &[&[], &[DOWN]], steps: &[DropWhileWorking, Hint(409, Seconds(3))] },
        Pauses(&[Fail(409)]),
    ]);

    pub const HINT_SECONDS: Suite = All(&[
        Each {
            openings: &[&[], &[DOWN], &[LoseResponse], &[Hint(429, Seconds(2))]],
            steps: &[Hint(429, Seconds(4)), Hint(503, Seconds(3))],
        },
        Each { openings: &[&[]], steps: &[Hint(503, Seconds(9)), Hint(503, Seconds(30))] },
    ]);

    pub const HINT_DATE: Suite = Each {
        openings: ANYWHERE,
        steps: &[Hint(429, Date(4)), Hint(503, Date(9)), Hint(503, Date(30))],
    };

    /// Repeated for ever, or longer than anyone should wait.
    pub const HINT_EXTREME: Suite = All(&[
        Outages(&[&[Hint(429, Seconds(1))], &[Hint(503, Seconds(1))], &[Hint(429, Date(2))]]),
        Each {
            openings: &[&[], &[LoseResponse]],
            steps: &[
                Hint(429, Seconds(9_999_999_999)),
                // Between the usual caps, so that capping a wait is no way of obeying it.
                Hint(503, Seconds(45)),
                Hint(503, Seconds(120)),
                Hint(503, Seconds(900)),
                Hint(503, Seconds(7_200)),
                Hint(503, Date(70 * YEAR_S)),
            ],
        },
    ]);

    /// Failures that give no usable time to wait.
    pub const UNHINTED: Suite = Pauses(&[
        Hint(429, Seconds(0)),
        Hint(503, Seconds(0)),
        Hint(503, Date(-60)),
        Hint(429, Text("soon")),
        Hint(503, Text("1m0s")),
        Hint(429, Text("-5")),
        Hint(503, Text("")),
        Fail(500),
        Fail(502),
        Fail(504),
    ]);

    pub const HANGS: Suite = All(&[
        Each { openings: ANYWHERE, steps: &[Hang] },
        Each { openings: &[&[Hang]], steps: &[DOWN] },
        Outages(&[&[ServeSlowly]]),
        Pauses(&[Hang]),
    ]);

    /// A signal from the caller must not replace the client's own timeout.
    pub const HANGS_WITH_SIGNAL: Suite =
        All(&[HANGS, Each { openings: &[&[Hang]], steps: &[CancelDuring] }]);

    pub const CANCELS: Suite = All(&[
        Each { openings: &[&[], &[DOWN]], steps: &[CancelDuring, CancelAfter] },
        Each { openings: &[&[]], steps: &[CancelBefore] },
    ]);
}

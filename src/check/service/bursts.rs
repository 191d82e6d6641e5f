//! A gap that closes before the program calls out. Nothing can hold it open, so it is tried many times.

use super::scene::Scene;
use super::stage::{Flow, Stage, Stop};
use crate::check::outcome::Doubt;
use crate::time::{HOUR, Micros, SECOND};

/// Requests sent to an instance in one instant. More would overflow the smallest common queue of
/// connections, which is Python's.
pub const BURST: usize = 6;
/// The advice for `--tries`. `bench/races.bench.mjs` measures what it finds.
const TRIES_ADVISED: usize = 5_000;
/// A run should end within this time, and needs the last part of it to wind down.
const RUN_US: Micros = 30 * SECOND;
const WIND_DOWN_US: Micros = 5 * SECOND;

/// Trying ends when either runs out.
#[derive(Clone, Copy)]
pub struct Effort {
    pub tries: usize,
    pub within_us: Micros,
}

impl Effort {
    /// After a race that was forced.
    pub const BURSTS: Self = Self { tries: 750, within_us: SECOND };
    /// For a service that runs already, whose writes are real.
    pub const REAL_BURSTS: Self = Self { tries: 100, within_us: 2 * SECOND };
    /// These two are for `brief-race`, with no `--tries`.
    pub const SEARCH: Self = Self { tries: 2_000, within_us: 4 * SECOND };
    pub const PAUSES: Self = Self { tries: 300, within_us: 2 * SECOND };

    /// Cut short if that lets the run end in time. One that is late already has nothing to gain.
    pub fn fitted(self, stage: &Stage) -> Self {
        let Some(left_us) = (stage.began_us + RUN_US).checked_sub(stage.now_us) else {
            return self;
        };
        Self {
            within_us: left_us.saturating_sub(WIND_DOWN_US).clamp(SECOND / 2, self.within_us),
            ..self
        }
    }

    /// However long they take.
    pub fn exactly(tries: usize) -> Self {
        Self { tries, within_us: 24 * HOUR }
    }
}

/// Plays `burst` again and again with `width` new items. It says how many of those went well.
pub async fn keep_bursting<'a, S: Scene<'a>>(
    scene: &mut S,
    mut width: usize,
    effort: Effort,
    burst: impl AsyncFn(&mut S, usize) -> Flow<usize>,
) -> Flow {
    let (mut left, mut until_us) = (effort.tries, scene.stage().now_us + effort.within_us);
    for _ in 0..=effort.tries {
        if left == 0 || scene.stage().now_us >= until_us {
            break;
        }
        let sent = width.min(left);
        let met = burst(scene, sent).await?;
        scene.stage_mut().count_tries(met);
        left -= met;
        // The crowd alone may have been too much for it. One pair at a time will tell.
        if met < sent && width > 1 {
            (width, until_us) = (1, scene.stage().now_us + effort.within_us);
        }
    }
    Ok(())
}

/// Begins `brief-race`, which has nothing to add if the race that is `forced` has failed.
pub fn begin_search(stage: &mut Stage, forced: &'static str) -> Flow {
    stage.begin_rounds();
    if stage.has_failed(forced) {
        return Err(Stop::Skipped(Doubt::FirstFailed { first: forced }));
    }
    Ok(())
}

/// No number of tries proves that there is no gap, so only the user can say how many make a pass.
pub fn end_search(stage: &Stage) -> Flow {
    let tries = stage.tries();
    match stage.options.tries {
        None => Err(Stop::Skipped(Doubt::FewTries { tries, advised: TRIES_ADVISED })),
        Some(asked) if tries < asked => Err(Stop::Skipped(Doubt::TurnedAway { tries, asked })),
        Some(_) => Ok(()),
    }
}

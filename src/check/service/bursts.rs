//! A gap that closes before the program calls out. Nothing can hold it open, so it is tried many times.

use super::scene::Scene;
use super::stage::{Flow, Stage, Stop};
use crate::check::options::Options;
use crate::check::outcome::Doubt;
use crate::time::{HOUR, Micros, SECOND};

/// Requests sent to an instance in one instant. More would overflow the smallest common queue of
/// connections, which is Python's.
pub const BURST: usize = 6;
/// The advice for `--tries`. `bench/races.bench.mjs` measures what it finds.
const TRIES_ADVISED: usize = 5_000;

/// Trying ends when either runs out.
#[derive(Clone, Copy)]
pub struct Effort {
    pub tries: usize,
    pub within_us: Micros,
}

impl Effort {
    pub const BURSTS: Self = Self { tries: 750, within_us: SECOND };
    /// For a service that runs already, whose writes are real.
    pub const REAL_BURSTS: Self = Self { tries: 100, within_us: 2 * SECOND };

    /// With `--tries`, one for every `share` of those, however long they take.
    pub fn or_as_asked(self, options: &Options, share: usize) -> Self {
        options.tries.map_or(self, |tries| Self { tries: tries / share, within_us: 24 * HOUR })
    }
}

/// Plays `burst` again and again with `width` new items. Both say how many went well.
pub async fn keep_bursting<'a, S: Scene<'a>>(
    scene: &mut S,
    mut width: usize,
    effort: Effort,
    burst: impl AsyncFn(&mut S, usize) -> Flow<usize>,
) -> Flow<usize> {
    let (mut tries, mut until_us) = (0, scene.stage().now_us + effort.within_us);
    for _ in 0..=effort.tries {
        if tries >= effort.tries || scene.stage().now_us >= until_us {
            break;
        }
        let sent = width.min(effort.tries - tries);
        let met = burst(scene, sent).await?;
        tries += met;
        // The crowd alone may have been too much for it. One pair at a time will tell.
        if met < sent && width > 1 {
            (width, until_us) = (1, scene.stage().now_us + effort.within_us);
        }
    }
    Ok(tries)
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
pub fn end_search(stage: &mut Stage, tries: usize) -> Flow {
    let doubt = match stage.options.tries {
        None => Doubt::FewTries { tries, advised: TRIES_ADVISED },
        Some(asked) if tries < asked => Doubt::TurnedAway { tries, asked },
        Some(_) => {
            let check = stage.check();
            stage.outcomes[check].tries = tries;
            return Ok(());
        }
    };
    Err(Stop::Skipped(doubt))
}

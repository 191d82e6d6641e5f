//! What the code's `Math.random` returns. A scene chooses the luck that suits its question.

use crate::sim::Luck;

#[derive(Clone, Copy, Default)]
pub enum Draws {
    #[default]
    Independent,
    /// Over `samples` runs, each draw falls once in the middle of every slice of 0 to 1. A mean
    /// wait then has no sampling error, and a single sample gives the typical wait.
    Spread { sample: u32, samples: u32 },
    /// Every call begins with the same draw, to 30 bits. Among 40,000 real customers, two probably
    /// do. A key that keeps fewer bits than that is then seen to collide.
    Alike,
}

/// Which draw this is.
#[derive(Clone, Copy)]
pub struct Draw {
    pub call: u32,
    /// Within the call, counted from 0.
    pub nth: u32,
    pub while_loading: bool,
}

const ALIKE_WITHIN: f64 = 1.0 / (1u64 << 30) as f64;

impl Draws {
    pub fn value(self, luck: Luck, Draw { call, nth, while_loading }: Draw) -> f64 {
        let independent = luck.of("code").roll(call, nth);
        let shared = Luck::new(while_loading.into()).of("code");
        match self {
            Self::Spread { sample, samples } => {
                let ahead = |other: &u32| shared.bits(*other, nth) < shared.bits(sample, nth);
                let slice = (0..samples).filter(ahead).count() as f64;
                (slice + 0.495 + independent / 100.0) / f64::from(samples)
            }
            Self::Alike if nth == 0 => shared.roll(0, 0) * 0.99 + independent * ALIKE_WITHIN,
            Self::Independent | Self::Alike => independent,
        }
    }
}

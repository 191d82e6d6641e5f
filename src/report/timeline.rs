//! Counts over time in bounded space, for runs with too many events to keep.

use super::Series;
use crate::choice::Choice;
use crate::time::Micros;

/// `COLUMNS` counters in bins of time. When a run outgrows `bins_max`, neighbours merge.
pub struct Timeline<const COLUMNS: usize, const FINEST_US: Micros> {
    bins: Vec<[i32; COLUMNS]>,
    bins_max: usize,
    merges: u32,
}

impl<const COLUMNS: usize, const FINEST_US: Micros> Timeline<COLUMNS, FINEST_US> {
    pub fn new(bins_max: usize) -> Self {
        Self { bins: Vec::new(), bins_max, merges: 0 }
    }

    pub fn bin_us(&self) -> Micros {
        FINEST_US << self.merges
    }

    /// Changes may come in any order.
    #[inline(always)]
    pub fn add(&mut self, column: usize, at_us: Micros, amount: i32) {
        if (at_us / FINEST_US) >> self.merges >= self.bins.len() as u64 {
            self.reach(at_us);
        }
        self.bins[((at_us / FINEST_US) >> self.merges) as usize][column] += amount;
    }

    #[cold]
    fn reach(&mut self, at_us: Micros) {
        while at_us / self.bin_us() >= self.bins_max as u64 {
            for index in 1..self.bins.len() {
                let bin = std::mem::replace(&mut self.bins[index], [0; COLUMNS]);
                self.bins[index / 2].iter_mut().zip(bin).for_each(|(sum, part)| *sum += part);
            }
            self.merges += 1;
        }
        self.bins.resize((at_us / self.bin_us()) as usize + 1, [0; COLUMNS]);
    }

    /// Each bin's count, as a mean for each `FINEST_US`.
    pub fn rates(&self, column: usize) -> Vec<f64> {
        let merged = (1u64 << self.merges) as f64;
        self.bins.iter().map(|bin| f64::from(bin[column]) / merged).collect()
    }

    /// The running total. A change shows when its bin is over, and by `end_us` at the latest.
    pub fn series(&self, column: usize, metric: impl Choice, end_us: Micros) -> Series {
        let mut series = Series { metric: metric.name(), at_us: Vec::new(), values: Vec::new() };
        let (mut total, mut over_us) = (0.0, 0);
        for bin in &self.bins {
            over_us += self.bin_us();
            if bin[column] != 0 {
                total += f64::from(bin[column]);
                series.at_us.push(over_us.min(end_us));
                series.values.push(total);
            }
        }
        series
    }
}

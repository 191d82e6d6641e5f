//! An agenda for crowds: adding an event and taking the next cost the same with a million waiting
//! as with ten.
//!
//! It is a hierarchical timing wheel. An instant is read as digits, and an event is filed under the
//! highest digit in which it differs from the present. When the present reaches that slot, its
//! events are filed again, lower down. Nothing is ever compared or sorted, and events due at the
//! same microsecond keep the order in which they were added.

use std::hint::select_unpredictable;

use crate::time::Micros;

/// The lowest digit: a slot for each microsecond, few enough to stay in the processor's cache.
const NEAR_BITS: u32 = 10;
const NEAR_SLOTS: usize = 1 << NEAR_BITS;
const FAR_BITS: u32 = 12;
const FAR_SLOTS: usize = 1 << FAR_BITS;
/// Far slots grow by this many events, so that they are read and written in runs.
const CHUNK: usize = 64;

pub struct Wheel<T> {
    /// Where the near slots begin.
    base_us: Micros,
    near: Near<T>,
    /// Added as later instants need them.
    levels: Vec<Level>,
    /// Every far event, in chunks.
    pool: Vec<(Micros, T)>,
    /// For each chunk, where the next one of its slot begins.
    links: Vec<u32>,
    spare_chunks: Vec<u32>,
}

struct Level {
    /// A bit for each slot, and a bit for each word of those.
    occupied: [u64; FAR_SLOTS / 64],
    occupied_words: u64,
    /// Where in the pool each slot's events begin and end. An empty slot ends at 0.
    slots: Vec<(u32, u32)>,
}

impl<T: Copy + Default> Wheel<T> {
    /// Room for `events` at once is set aside, which spares a large crowd the copying.
    pub fn with_capacity(events: usize) -> Self {
        Self {
            base_us: 0,
            near: Near::new(),
            levels: Vec::new(),
            pool: Vec::with_capacity(events + events.min(FAR_SLOTS) * CHUNK),
            links: Vec::new(),
            spare_chunks: Vec::new(),
        }
    }

    /// `at_us` must not be earlier than the last event taken.
    #[inline(always)]
    pub fn push(&mut self, at_us: Micros, event: T) {
        debug_assert!(at_us >= self.base_us);
        let differing = (at_us ^ self.base_us) >> NEAR_BITS;
        if differing == 0 {
            return self.near.push(at_us as usize % NEAR_SLOTS, event);
        }
        // Nearly every event belongs to the first level, where this folds into constants.
        if differing < FAR_SLOTS as Micros {
            self.push_far(0, at_us, event);
        } else {
            self.push_far(differing.ilog2() / FAR_BITS, at_us, event);
        }
    }

    /// Takes the event that is due next.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Micros, T)> {
        self.advance().then(|| self.take())
    }

    /// Whether an event is left for [`Self::take`]. The two make up [`Self::pop`], whose `Option`
    /// costs a tight loop a fifth of its time when the event holds an enum.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        while self.near.is_empty() {
            if self.turn().is_none() {
                return false;
            }
        }
        true
    }

    /// Call it only after [`Self::advance`] has returned `true`.
    #[inline(always)]
    pub fn take(&mut self) -> (Micros, T) {
        let (slot, event) = self.near.pop();
        (self.base_us | slot as Micros, event)
    }

    #[inline(always)]
    fn push_far(&mut self, height: u32, at_us: Micros, event: T) {
        let slot = (at_us >> (NEAR_BITS + height * FAR_BITS)) as usize % FAR_SLOTS;
        let index = match self.levels.get_mut(height as usize).map(|level| &mut level.slots[slot]) {
            Some((_, end)) if !(*end as usize).is_multiple_of(CHUNK) => {
                std::mem::replace(end, *end + 1) as usize
            }
            _ => self.extend(height as usize, slot),
        };
        self.pool[index] = (at_us, event);
    }

    /// Gives a slot one more chunk, and takes the first place in it.
    #[inline(never)]
    fn extend(&mut self, height: usize, slot: usize) -> usize {
        while self.levels.len() <= height {
            self.levels.push(Level {
                occupied: [0; FAR_SLOTS / 64],
                occupied_words: 0,
                slots: vec![(0, 0); FAR_SLOTS],
            });
        }
        let chunk = self.spare_chunks.pop().unwrap_or_else(|| {
            self.links.push(0);
            self.pool.extend_from_slice(&[(0, T::default()); CHUNK]);
            (self.pool.len() - CHUNK) as u32
        });
        let level = &mut self.levels[height];
        match &mut level.slots[slot] {
            (start, 0) => *start = chunk,
            (_, end) => self.links[(*end as usize - 1) / CHUNK] = chunk,
        }
        level.slots[slot].1 = chunk + 1;
        level.occupy(slot);
        chunk as usize
    }

    /// Moves the present to the earliest far slot and files its events again.
    #[inline(never)]
    fn turn(&mut self) -> Option<()> {
        let height = self.levels.iter().position(|level| level.occupied_words != 0)?;
        let level = &mut self.levels[height];
        let slot = level.vacate_first();
        let (start, end) = std::mem::take(&mut level.slots[slot]);
        let (mut start, end) = (start as usize, end as usize);

        let shift = NEAR_BITS + height as u32 * FAR_BITS;
        let higher_digits = (self.base_us >> shift) & !(FAR_SLOTS as Micros - 1);
        self.base_us = (higher_digits | slot as Micros) << shift;
        self.near.rewind();
        loop {
            let is_last = start / CHUNK == (end - 1) / CHUNK;
            for index in start..if is_last { end } else { start + CHUNK } {
                let (at_us, event) = self.pool[index];
                if height == 0 {
                    self.near.push(at_us as usize % NEAR_SLOTS, event);
                } else {
                    self.push(at_us, event);
                }
            }
            self.spare_chunks.push(start as u32);
            if is_last {
                return Some(());
            }
            start = self.links[start / CHUNK] as usize;
        }
    }
}

/// A ring of linked events for each microsecond. Whether a slot is empty is a coin toss, which a
/// processor predicts badly, so both operations choose between values rather than between paths.
struct Near<T> {
    /// A bit for each slot. The words before `word` are empty.
    occupied: [u64; NEAR_SLOTS / 64],
    word: usize,
    /// The newest event of each occupied slot, which links to the oldest.
    newest: [u32; NEAR_SLOTS],
    events: Vec<(u32, T)>,
    taken: usize,
}

impl<T: Copy> Near<T> {
    fn new() -> Self {
        let (occupied, newest) = ([0; NEAR_SLOTS / 64], [0; NEAR_SLOTS]);
        Self { occupied, word: 0, newest, events: Vec::new(), taken: 0 }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.taken == self.events.len()
    }

    fn rewind(&mut self) {
        self.events.clear();
        (self.word, self.taken) = (0, 0);
    }

    #[inline(always)]
    fn push(&mut self, slot: usize, event: T) {
        let (index, bit) = (self.events.len() as u32, 1 << (slot % 64));
        let word = self.occupied[slot / 64];
        self.occupied[slot / 64] = word | bit;
        let newest = std::mem::replace(&mut self.newest[slot], index);
        self.events.push((index, event));
        let events = self.events.as_mut_slice();
        let before = select_unpredictable(word & bit != 0, newest, index);
        events[index as usize].0 = std::mem::replace(&mut events[before as usize].0, index);
    }

    #[inline(always)]
    fn pop(&mut self) -> (usize, T) {
        while self.occupied[self.word] == 0 {
            self.word += 1;
        }
        let word = &mut self.occupied[self.word];
        let slot = self.word * 64 + word.trailing_zeros() as usize % 64;
        let (newest, events) = (self.newest[slot] as usize, self.events.as_mut_slice());
        let oldest = events[newest].0 as usize;
        let (next, event) = events[oldest];
        events[newest].0 = next;
        // Taking away one clears the lowest bit, which is this slot's.
        *word &= *word - u64::from(oldest == newest);
        self.taken += 1;
        (slot, event)
    }
}

impl Level {
    #[inline(always)]
    fn occupy(&mut self, slot: usize) {
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.occupied_words |= 1 << (slot / 64);
    }

    /// Returns the earliest occupied slot, of which there must be one.
    #[inline(always)]
    fn vacate_first(&mut self) -> usize {
        let word = self.occupied_words.trailing_zeros() as usize;
        let bit = self.occupied[word].trailing_zeros() as usize;
        self.occupied[word] ^= 1 << bit;
        if self.occupied[word] == 0 {
            self.occupied_words ^= 1 << word;
        }
        word * 64 + bit
    }
}

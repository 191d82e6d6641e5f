//! The receiver's memory of events.

use std::collections::BTreeSet;
use std::time::Duration;

/// Names one stored event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

/// Events that have been accepted, kept until they have been processed.
///
/// In production this is a table with a unique index on the event id. Remembering the id and
/// keeping the event are one write: apart, a crash between them would lose the event for good,
/// since its redelivery would look like a duplicate.
pub struct Inbox<Event> {
    retention: Duration,
    /// Ids are forgotten a generation at a time, which bounds memory without a timer for each.
    generation: u128,
    recent_ids: BTreeSet<String>,
    older_ids: BTreeSet<String>,
    /// Oldest first.
    unfinished: Vec<(Ticket, Event)>,
    stored: u64,
}

impl<Event> Inbox<Event> {
    /// An id is remembered for at least `retention`, and at most twice that. Make it longer
    /// than the provider keeps retrying; after that, only the signed timestamp stops a replay.
    pub fn new(retention: Duration) -> Self {
        Self {
            retention: retention.max(Duration::from_nanos(1)),
            generation: 0,
            recent_ids: BTreeSet::new(),
            older_ids: BTreeSet::new(),
            unfinished: Vec::new(),
            stored: 0,
        }
    }

    /// Keeps the event, or gives `None` for a duplicate. Both deserve a 2xx.
    pub fn store(&mut self, id: &str, event: Event, now: Duration) -> Option<Ticket> {
        if self.remembers(id, now) {
            return None;
        }
        self.recent_ids.insert(id.to_owned());
        self.stored += 1;
        self.unfinished.push((Ticket(self.stored), event));
        Some(Ticket(self.stored))
    }

    /// Whether an event with this id would be a duplicate.
    pub fn remembers(&mut self, id: &str, now: Duration) -> bool {
        let generation = now.as_nanos() / self.retention.as_nanos();
        if generation > self.generation {
            self.older_ids = std::mem::take(&mut self.recent_ids);
            if generation > self.generation + 1 {
                self.older_ids.clear();
            }
            self.generation = generation;
        }
        self.recent_ids.contains(id) || self.older_ids.contains(id)
    }

    /// What a worker still has to do, and where it starts again after a crash.
    pub fn unfinished(&self) -> &[(Ticket, Event)] {
        &self.unfinished
    }

    /// Takes an event out, once. Commit this in the same transaction as the event's effect.
    pub fn finish(&mut self, ticket: Ticket) -> Option<Event> {
        let index = self.unfinished.binary_search_by_key(&ticket, |(ticket, _)| *ticket).ok()?;
        Some(self.unfinished.remove(index).1)
    }
}

/// Whether an event describes an older state than the one already held.
///
/// A tie is not stale: many providers give only a time in seconds, which two different events can
/// share. So this does not replace deduplication by id.
pub fn is_stale(event_version: u64, held_version: u64) -> bool {
    event_version < held_version
}

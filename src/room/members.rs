//! Who is in the room. A student is a random token, since a school may put all behind one address.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::protocol::{RoomRefusal, Seat};
use crate::time::{MILLISECOND, Micros};

pub const SEATS_FOR_ANYBODY: usize = 600;
/// The rest are for addresses that hold few, so that a loop on one machine cannot shut others out.
pub const SEATS_MAX: usize = 1_000;
const FEW_SEATS: usize = 4;
const TOKEN_BYTES: RangeInclusive<usize> = 16..=64;

/// A phone may send a burst of requests, and then one each interval.
const BURST: Micros = 30;
const INTERVAL_US: Micros = 100 * MILLISECOND;

struct Member {
    token: String,
    address: String,
    is_present: bool,
    has_taken_part: bool,
    /// When its requests so far would end, if they came one each interval.
    busy_until: Micros,
}

#[derive(Default)]
pub struct Members {
    /// Seat 1 first.
    seated: Vec<Member>,
    by_token: BTreeMap<String, usize>,
}

impl Members {
    pub fn join(&mut self, token: &str, address: &str, now: Micros) -> Result<Seat, RoomRefusal> {
        if !TOKEN_BYTES.contains(&token.len()) {
            return Err(RoomRefusal::Malformed);
        }
        if !self.by_token.contains_key(token) {
            let index = self.free_place(address).ok_or(RoomRefusal::NoSeat)?;
            let member = Member {
                token: token.to_owned(),
                address: address.to_owned(),
                is_present: false,
                has_taken_part: false,
                busy_until: now,
            };
            match self.seated.get_mut(index) {
                Some(old) => drop(self.by_token.remove(&std::mem::replace(old, member).token)),
                None => self.seated.push(member),
            }
            self.by_token.insert(token.to_owned(), index);
        }
        self.admit(token, now)
    }

    /// A new place, or else that of whoever left longest ago without taking part.
    fn free_place(&self, address: &str) -> Option<usize> {
        let taken = self.seated.len();
        let has_few =
            || self.seated.iter().filter(|one| one.address == address).count() < FEW_SEATS;
        if taken < SEATS_FOR_ANYBODY || (taken < SEATS_MAX && has_few()) {
            return Some(taken);
        }
        let places = self.seated.iter().enumerate();
        let idle = places.filter(|(_, one)| !one.is_present && !one.has_taken_part);
        idle.min_by_key(|(_, one)| one.busy_until).map(|(index, _)| index)
    }

    pub fn admit(&mut self, token: &str, now: Micros) -> Result<Seat, RoomRefusal> {
        let index = *self.by_token.get(token).ok_or(RoomRefusal::Stranger)?;
        let member = &mut self.seated[index];
        if member.busy_until >= now + BURST * INTERVAL_US {
            return Err(RoomRefusal::TooFast);
        }
        member.busy_until = member.busy_until.max(now) + INTERVAL_US;
        Ok(index as Seat + 1)
    }

    fn at(&mut self, seat: Seat) -> &mut Member {
        &mut self.seated[seat as usize - 1]
    }

    pub fn set_present(&mut self, seat: Seat, is_present: bool) {
        self.at(seat).is_present = is_present;
    }

    /// Results name seats, so this one can no longer pass to somebody else.
    pub fn keep_seat(&mut self, seat: Seat) {
        self.at(seat).has_taken_part = true;
    }

    pub fn present(&self) -> usize {
        self.seated.iter().filter(|one| one.is_present).count()
    }
}

//! What a drill shows, and what may be said of it. Both are read off the requests that came.

use serde::Serialize;
use tsify::Tsify;

use super::clients::{Client, RoomStanding};
use super::drill::{Drill, Run, Server};
use super::outage::{DOWN_US, Outage, RoomSlot, SLOT_US, WATCHED_US, capacity};
use super::protocol::Seat;
use super::till::{PRICE_CENTS, Till};
use crate::choice;
use crate::time::Micros;

choice! {
    /// What is true of a drill's latest run.
    pub enum RoomFinding {
        Gathering = "gathering",
        Down = "down",
        Back = "back",
        /// Without jitter, some gave up although the server had slots with no request.
        Stampede = "stampede",
        /// Some gave up, but their retries were not lined up.
        Crowded = "crowded",
        NobodyGaveUp = "nobody-gave-up",
        /// With jitter a greater share was served, and a smaller share gave up.
        JitterHelped = "jitter-helped",
        JitterDidNotHelp = "jitter-did-not-help",
        NobodyPaid = "nobody-paid",
        NothingLost = "nothing-lost",
        /// A response was lost, and no retry has come.
        NoRetryYet = "no-retry-yet",
        PaidTwice = "paid-twice",
        KeysHeld = "keys-held",
        /// Somebody retried under another key.
        KeyChanged = "key-changed",
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomDrill {
    pub runs: Vec<RoomRun>,
    pub finding: RoomFinding,
    pub cents: u32,
    pub slot_us: Micros,
    pub down_us: Micros,
    pub watched_us: Micros,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomRun {
    pub accounts: Vec<RoomAccount>,
    pub phones: usize,
    pub simulated: usize,
    pub paid: usize,
    pub gave_up: usize,
    pub silent: usize,

    /// Since the crash, if it has come.
    pub elapsed_us: Option<Micros>,
    pub slots: Vec<RoomSlot>,
    pub capacity: u32,
    /// The most requests in one slot.
    pub peak: u32,
    /// How long the server was up with no request, before the last one came.
    pub idle_us: Micros,

    pub lost: u32,
    pub replayed: u32,
    pub overcharged: usize,
    pub excess_cents: u32,
}

#[derive(Serialize, Tsify)]
pub struct RoomAccount {
    /// A simulated client has none.
    pub seat: Option<Seat>,
    pub standing: RoomStanding,
    pub attempts: usize,
    pub charges: u32,
}

/// A drill on a phone.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoomWallet {
    pub is_mended: bool,
    pub cents: u32,
    pub waits_us: Vec<Micros>,
    pub account: RoomAccount,
}

fn account(client: &Client, run: &Run) -> RoomAccount {
    RoomAccount {
        seat: (!client.is_simulated()).then_some(client.id),
        standing: client.standing(run.is_over()),
        attempts: client.attempts,
        charges: client.charges,
    }
}

fn tally(run: &Run) -> RoomRun {
    let has_come = |client: &&Client| client.attempts > 0 || run.is_gathering();
    let accounts: Vec<_> =
        run.clients.iter().filter(has_come).map(|one| account(one, run)).collect();
    let phones = accounts.iter().filter(|one| one.seat.is_some()).count();
    let excess = run.clients.iter().map(|one| one.charges.saturating_sub(1));
    let common = RoomRun {
        phones,
        simulated: accounts.len() - phones,
        accounts,
        paid: run.count(RoomStanding::Paid),
        gave_up: run.count(RoomStanding::GaveUp),
        silent: run.count(RoomStanding::Silent),
        overcharged: excess.clone().filter(|&charges| charges > 0).count(),
        excess_cents: excess.sum::<u32>() * PRICE_CENTS,
        ..RoomRun::default()
    };
    match &run.server {
        &Server::Lossy(Till { lost, replayed, .. }) => RoomRun { lost, replayed, ..common },
        Server::Fragile(Outage { crashed_at, elapsed_us, slots, .. }) => {
            let once_up = slots.iter().skip((DOWN_US / SLOT_US) as usize);
            RoomRun {
                elapsed_us: crashed_at.map(|_| *elapsed_us),
                capacity: capacity(run.clients.len()),
                peak: slots.iter().map(RoomSlot::requests).max().unwrap_or(0),
                idle_us: once_up.filter(|slot| slot.requests() == 0).count() as Micros * SLOT_US,
                slots: slots.clone(),
                ..common
            }
        }
    }
}

fn herd_finding(outage: &Outage, run: &RoomRun, before: Option<&RoomRun>) -> RoomFinding {
    match before {
        _ if outage.crashed_at.is_none() => RoomFinding::Gathering,
        _ if !outage.is_over && outage.elapsed_us < DOWN_US => RoomFinding::Down,
        _ if !outage.is_over => RoomFinding::Back,
        None if run.gave_up == 0 => RoomFinding::NobodyGaveUp,
        None if run.idle_us > 0 && run.peak > run.capacity => RoomFinding::Stampede,
        None => RoomFinding::Crowded,
        Some(before) => {
            // As shares, since not everyone presses Pay both times.
            let (herd, herd_before) = (run.accounts.len(), before.accounts.len());
            let more_paid = run.paid * herd_before > before.paid * herd;
            let fewer_gave_up = run.gave_up * herd_before < before.gave_up * herd;
            if more_paid && fewer_gave_up {
                RoomFinding::JitterHelped
            } else {
                RoomFinding::JitterDidNotHelp
            }
        }
    }
}

fn statement_finding(run: &RoomRun, has_keys: bool) -> RoomFinding {
    match run {
        RoomRun { overcharged: 1.., .. } if has_keys => RoomFinding::KeyChanged,
        RoomRun { overcharged: 1.., .. } => RoomFinding::PaidTwice,
        RoomRun { replayed: 1.., .. } => RoomFinding::KeysHeld,
        RoomRun { lost: 1.., .. } => RoomFinding::NoRetryYet,
        RoomRun { paid: 1.., .. } => RoomFinding::NothingLost,
        _ => RoomFinding::NobodyPaid,
    }
}

pub fn on_projector(drill: &Drill) -> RoomDrill {
    let runs: Vec<_> = [&drill.first].into_iter().chain(&drill.second).map(tally).collect();
    let (latest, earlier) = (&runs[runs.len() - 1], &runs[..runs.len() - 1]);
    let finding = match &drill.latest().server {
        Server::Fragile(outage) => herd_finding(outage, latest, earlier.first()),
        Server::Lossy(_) => statement_finding(latest, drill.is_second()),
    };
    RoomDrill {
        runs,
        finding,
        cents: PRICE_CENTS,
        slot_us: SLOT_US,
        down_us: DOWN_US,
        watched_us: WATCHED_US,
    }
}

pub fn on_phone(drill: &Drill, seat: Seat) -> RoomWallet {
    let run = drill.latest();
    let newcomer = run.newcomer(seat);
    let outside = if run.takes_newcomers() { RoomStanding::Ready } else { RoomStanding::Watching };
    let account = match run.place_of(seat) {
        Ok(place) => account(&run.clients[place], run),
        Err(_) => RoomAccount { standing: outside, ..account(&newcomer, run) },
    };
    RoomWallet {
        is_mended: drill.is_second(),
        cents: PRICE_CENTS,
        waits_us: newcomer.waits_us,
        account,
    }
}

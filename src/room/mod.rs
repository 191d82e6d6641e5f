//! A class's phones, following a projector: who is there, how they vote, what they have solved, and
//! the small server that they all pay at. The host does the sockets and tells the time.

mod challenge;
mod clients;
mod drill;
mod members;
mod outage;
mod poll;
mod protocol;
mod tally;
mod till;
mod view;

use self::challenge::Challenge;
use self::drill::Drill;
use self::members::Members;
pub use self::members::{SEATS_FOR_ANYBODY, SEATS_MAX};
use self::poll::Poll;
pub use self::protocol::{RoomCommand, RoomKind, RoomPayment, RoomRefusal, Seat};
pub use self::view::{PhoneView, ProjectorView};
use crate::sim::Luck;
use crate::time::Micros;

/// Going back to one of this many steps finds its results.
const STEPS_MAX: usize = 100;
const SIMULATED_AT_A_TIME: u32 = 20;
const SIMULATED_MAX: u32 = 200;

enum Activity {
    Poll(Poll),
    Challenge(Challenge),
    Drill(Box<Drill>),
}

/// Something that the projector has shown.
struct Step {
    name: String,
    kind: RoomKind,
    /// What the phones draw. The room only passes it on.
    card: String,
    serial: u32,
    activity: Activity,
}

impl Step {
    /// A phone quotes this, so that a late request cannot count for another question, vote or run.
    fn turn(&self) -> u32 {
        let is_second = match &self.activity {
            Activity::Poll(poll) => poll.is_second(),
            Activity::Challenge(_) => false,
            Activity::Drill(drill) => drill.is_second(),
        };
        2 * self.serial + u32::from(is_second)
    }
}

pub struct Room {
    members: Members,
    current: Option<Step>,
    /// Oldest first.
    earlier: Vec<Step>,
    serial: u32,
    luck: Luck,
    simulated: u32,
}

impl Room {
    pub fn new(seed: u32) -> Self {
        Self {
            members: Members::default(),
            current: None,
            earlier: Vec::new(),
            // A phone may still be retrying what it sent to the room before this one.
            serial: seed % 1_000_000,
            luck: Luck::new(seed),
            simulated: 0,
        }
    }

    /// The same token always gets the same seat.
    pub fn join(&mut self, token: &str, address: &str, now: Micros) -> Result<Seat, RoomRefusal> {
        self.members.join(token, address, now)
    }

    /// Whose request this is, if they have not sent too many.
    pub fn admit(&mut self, token: &str, now: Micros) -> Result<Seat, RoomRefusal> {
        self.members.admit(token, now)
    }

    pub fn set_present(&mut self, seat: Seat, is_present: bool) {
        self.members.set_present(seat, is_present);
    }

    /// The projector shows nothing that phones take part in.
    pub fn look_up(&mut self) {
        let Some(mut step) = self.current.take() else { return };
        if let Activity::Drill(drill) = &mut step.activity {
            drill.dismiss();
        }
        if self.earlier.len() == STEPS_MAX {
            self.earlier.remove(0);
        }
        self.earlier.push(step);
    }

    /// The projector shows the step called `name`. Only a poll has `options`.
    pub fn show(&mut self, name: &str, kind: RoomKind, options: u32, card: &str, now: Micros) {
        let is_it = |step: &Step| step.name == name && step.kind == kind;
        if !self.current.as_ref().is_some_and(is_it) {
            let known = self.earlier.iter().position(is_it).map(|at| self.earlier.remove(at));
            self.look_up();
            self.current = Some(known.unwrap_or_else(|| self.begin(name, kind, options)));
        }
        if let Some(step) = &mut self.current {
            card.clone_into(&mut step.card);
        }
        self.advance(now);
    }

    fn begin(&mut self, name: &str, kind: RoomKind, options: u32) -> Step {
        self.serial += 1;
        let luck = self.luck.of(&self.serial.to_string());
        let activity = match kind {
            RoomKind::Poll => Activity::Poll(Poll::new(options)),
            RoomKind::Challenge => Activity::Challenge(Challenge::default()),
            RoomKind::Herd => Activity::Drill(Box::new(Drill::herd(luck))),
            RoomKind::Statement => Activity::Drill(Box::new(Drill::statement(luck))),
        };
        Step { name: name.to_owned(), kind, card: String::new(), serial: self.serial, activity }
    }

    fn activity(&mut self) -> Option<&mut Activity> {
        self.current.as_mut().map(|step| &mut step.activity)
    }

    /// How far the projector has gone with a poll's answer: see [`Poll::reveal`].
    pub fn reveal(&mut self, has_begun: bool, answers: &[u32]) {
        if let Some(Activity::Poll(poll)) = self.activity() {
            poll.reveal(has_begun, answers);
        }
    }

    /// The referee's word on moves that phones have sent.
    pub fn judge(&mut self, turn: u32, moves: &str, is_met: bool) {
        let mut steps = self.current.iter_mut().chain(&mut self.earlier);
        if let Some(Step { activity: Activity::Challenge(challenge), .. }) =
            steps.find(|step| step.turn() == turn)
        {
            challenge.judge(moves, is_met);
        }
    }

    /// A command that makes no sense at this moment does nothing.
    pub fn steer(&mut self, command: RoomCommand, now: Micros) {
        match command {
            RoomCommand::Simulate => {
                self.simulated = (self.simulated + SIMULATED_AT_A_TIME).min(SIMULATED_MAX);
            }
            RoomCommand::StopSimulating => self.simulated = 0,
            RoomCommand::Restart => self.restart(),
            _ => match self.activity() {
                Some(Activity::Poll(poll)) => poll.steer(command),
                Some(Activity::Drill(drill)) => drill.steer(command, now),
                _ => {}
            },
        }
        self.advance(now);
    }

    fn restart(&mut self) {
        let Some(Step { name, kind, card, activity, .. }) = self.current.take() else { return };
        let options = if let Activity::Poll(poll) = &activity { poll.options() } else { 0 };
        let mut step = Step { card, ..self.begin(&name, kind, options) };
        if let Activity::Drill(mut drill) = activity
            && drill.second.take().is_some()
        {
            step.activity = Activity::Drill(drill);
        }
        self.current = Some(step);
    }

    /// Lets simulated clients act up to `now`. Returns whether time alone will change more.
    pub fn advance(&mut self, now: Micros) -> bool {
        let (simulated, has_phones) = (self.simulated, self.members.present() > 0);
        let Some(Activity::Drill(drill)) = self.activity() else { return false };
        drill.advance(simulated, has_phones, now)
    }

    /// The activity that a phone means, unless the room has moved on.
    fn take_part(&mut self, seat: Seat, turn: u32) -> Option<&mut Activity> {
        let step = self.current.as_mut().filter(|step| step.turn() == turn)?;
        self.members.keep_seat(seat);
        Some(&mut step.activity)
    }

    pub fn vote(&mut self, seat: Seat, turn: u32, option: u32) -> Result<(), RoomRefusal> {
        match self.take_part(seat, turn) {
            Some(Activity::Poll(poll)) => poll.vote(seat, option),
            _ => Err(RoomRefusal::MovedOn),
        }
    }

    pub fn submit(&mut self, seat: Seat, turn: u32, moves: &str) -> Result<(), RoomRefusal> {
        match self.take_part(seat, turn) {
            Some(Activity::Challenge(challenge)) => challenge.submit(seat, moves),
            _ => Err(RoomRefusal::MovedOn),
        }
    }

    pub fn pay(
        &mut self,
        seat: Seat,
        turn: u32,
        key: Option<&str>,
        now: Micros,
    ) -> Result<RoomPayment, RoomRefusal> {
        self.advance(now);
        match self.take_part(seat, turn) {
            Some(Activity::Drill(drill)) => drill.pay(seat, key, now),
            _ => Err(RoomRefusal::MovedOn),
        }
    }

    /// A phone hung up on a request that was held.
    pub fn hang_up(&mut self, seat: Seat) {
        if let Some(Activity::Drill(drill)) = self.activity() {
            drill.hang_up(seat);
        }
    }

    /// The turn whose payments the host must go on holding. Any other that it holds fails now.
    pub fn held_turn(&self) -> Option<u32> {
        let step = self.current.as_ref()?;
        matches!(&step.activity, Activity::Drill(drill) if drill.is_gathering())
            .then(|| step.turn())
    }
}

//! The whole class pays, twice over: first with a deliberately broken client, then with the remedy.

use super::clients::{Client, FIRST_SIMULATED, RoomStanding};
use super::outage::{self, Outage};
use super::protocol::{RoomCommand, RoomPayment, RoomRefusal, Seat};
use super::till::{self, Till};
use crate::retry::Policy;
use crate::sim::Luck;
use crate::time::{MILLISECOND, Micros, SECOND};

/// Simulated clients press Pay within this long, as people would.
const ARRIVALS_US: Micros = 4 * SECOND;
/// They hear of a crash up to this late, or they would always get ahead of phones on Wi-Fi.
const LAG_US: Micros = 150 * MILLISECOND;

pub enum Server {
    Fragile(Outage),
    Lossy(Till),
}

pub struct Run {
    pub server: Server,
    /// Phones by seat, then the simulated.
    pub clients: Vec<Client>,
    policy: Policy,
    luck: Luck,
}

impl Run {
    fn new(is_herd: bool, is_mended: bool, luck: Luck) -> Self {
        let (server, policy) = if is_herd {
            (Server::Fragile(Outage::default()), outage::policy(is_mended))
        } else {
            (Server::Lossy(Till::new(is_mended, luck)), till::policy())
        };
        Self { server, clients: Vec::new(), policy, luck }
    }

    /// The server hangs, and holds every request until it crashes.
    pub fn is_gathering(&self) -> bool {
        matches!(self.server, Server::Fragile(Outage { crashed_at: None, .. }))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.server, Server::Fragile(Outage { is_over: true, .. }))
    }

    pub fn takes_newcomers(&self) -> bool {
        self.is_gathering() || matches!(self.server, Server::Lossy(_))
    }

    pub fn count(&self, standing: RoomStanding) -> usize {
        self.clients.iter().filter(|one| one.standing(self.is_over()) == standing).count()
    }

    /// Where a client is in the list, or else where it belongs.
    pub fn place_of(&self, id: u32) -> Result<usize, usize> {
        self.clients.binary_search_by_key(&id, |one| one.id)
    }

    pub fn newcomer(&self, id: u32) -> Client {
        Client::new(id, &self.policy, self.luck)
    }

    /// Phones and simulated clients both come through here.
    fn request(
        &mut self,
        place: usize,
        key: Option<&str>,
        now: Micros,
    ) -> Result<RoomPayment, RoomRefusal> {
        let herd = self.clients.len();
        let client = &mut self.clients[place];
        let payment = match &mut self.server {
            Server::Fragile(Outage { crashed_at: None, .. }) => return Ok(RoomPayment::Held),
            Server::Fragile(_) if client.has_receipt => return Ok(RoomPayment::Replayed),
            Server::Fragile(Outage { is_over: true, .. }) => return Err(RoomRefusal::MovedOn),
            _ if client.is_spent() => return Err(RoomRefusal::MovedOn),
            Server::Fragile(outage) => {
                let is_served = outage.admit(herd, client.is_simulated(), now);
                client.charges += u32::from(is_served);
                if is_served { RoomPayment::Charged } else { RoomPayment::Unavailable }
            }
            Server::Lossy(till) => till.charge(client, key, now)?,
        };
        client.attempted(matches!(payment, RoomPayment::Charged | RoomPayment::Replayed), now);
        Ok(payment)
    }

    /// Whoever has paid stays on the statement.
    fn fill(&mut self, simulated: u32, now: Micros) {
        let ids = FIRST_SIMULATED..FIRST_SIMULATED + simulated;
        self.clients.retain(|one| one.id < ids.end || one.attempts > 0);
        for id in ids {
            if let Err(place) = self.place_of(id) {
                let arrives_at = now + self.luck.of("arrival").between(0, ARRIVALS_US, id, 0);
                let due_at = (!self.is_gathering()).then_some(arrives_at);
                self.clients.insert(place, Client { due_at, ..self.newcomer(id) });
            }
        }
    }

    fn next_due(&self) -> Option<(Micros, usize)> {
        self.clients.iter().enumerate().filter_map(|(place, one)| Some((one.due_at?, place))).min()
    }

    fn advance(&mut self, now: Micros) -> bool {
        while let Some((due_at, place)) = self.next_due().filter(|&(due_at, _)| due_at <= now) {
            self.clients[place].due_at = None;
            // Keys are scoped by client, so each can use the same text.
            self.request(place, Some("order"), due_at).ok();
        }
        let is_anyone_trying = self.count(RoomStanding::Trying) > 0;
        let Server::Fragile(outage) = &mut self.server else { return self.next_due().is_some() };
        outage.advance(is_anyone_trying, now);
        outage.crashed_at.is_some() && !outage.is_over
    }

    fn crash(&mut self, now: Micros) {
        if let Server::Fragile(outage) = &mut self.server {
            outage.crashed_at = Some(now);
            for client in &mut self.clients {
                client.attempted(false, now + self.luck.of("lag").between(0, LAG_US, client.id, 0));
            }
        }
    }
}

pub struct Drill {
    pub first: Run,
    pub second: Option<Run>,
}

impl Drill {
    pub fn herd(luck: Luck) -> Self {
        Self { first: Run::new(true, false, luck), second: None }
    }

    pub fn statement(luck: Luck) -> Self {
        Self { first: Run::new(false, false, luck), second: None }
    }

    pub fn is_second(&self) -> bool {
        self.second.is_some()
    }

    pub fn latest(&self) -> &Run {
        self.second.as_ref().unwrap_or(&self.first)
    }

    fn latest_mut(&mut self) -> &mut Run {
        self.second.as_mut().unwrap_or(&mut self.first)
    }

    pub fn is_gathering(&self) -> bool {
        self.latest().is_gathering()
    }

    /// What a clicker's press forward does.
    pub fn forward(&self) -> Option<RoomCommand> {
        let run = self.latest();
        match run.server {
            _ if run.clients.is_empty() => None,
            Server::Fragile(Outage { crashed_at: None, .. }) => Some(RoomCommand::Crash),
            Server::Fragile(Outage { is_over: false, .. }) => None,
            _ => (!self.is_second()).then_some(RoomCommand::Repeat),
        }
    }

    pub fn steer(&mut self, command: RoomCommand, now: Micros) {
        match self.forward().filter(|&due| due == command) {
            Some(RoomCommand::Crash) => self.latest_mut().crash(now),
            Some(_) => {
                let is_herd = matches!(self.first.server, Server::Fragile(_));
                self.second = Some(Run::new(is_herd, true, self.first.luck));
            }
            None => {}
        }
    }

    pub fn advance(&mut self, simulated: u32, has_phones: bool, now: Micros) -> bool {
        let run = self.latest_mut();
        // The simulated would give a statement's ending away, so they let a student pay first.
        let is_early = has_phones && run.clients.is_empty() && !run.is_gathering();
        if run.takes_newcomers() && !is_early {
            run.fill(simulated, now);
        }
        run.advance(now)
    }

    pub fn pay(
        &mut self,
        seat: Seat,
        key: Option<&str>,
        now: Micros,
    ) -> Result<RoomPayment, RoomRefusal> {
        let run = self.latest_mut();
        let place = match run.place_of(seat) {
            Ok(place) => return run.request(place, key, now),
            Err(place) if run.takes_newcomers() => place,
            Err(_) => return Err(RoomRefusal::MovedOn),
        };
        run.clients.insert(place, run.newcomer(seat));
        run.request(place, key, now).inspect_err(|_| drop(run.clients.remove(place)))
    }

    pub fn hang_up(&mut self, seat: Seat) {
        if self.is_gathering() {
            self.latest_mut().clients.retain(|one| one.id != seat);
        }
    }

    /// The projector has left, so the requests that were held are let go.
    pub fn dismiss(&mut self) {
        if self.is_gathering() {
            self.latest_mut().clients.clear();
        }
    }
}

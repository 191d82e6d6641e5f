//! All that leaves the room. Each view is whole, so whoever misses one needs only the next.

use serde::Serialize;
use tsify::Tsify;

use super::challenge::RoomChallenge;
use super::poll::{RoomBallot, RoomPoll};
use super::protocol::{RoomCommand, RoomKind, Seat};
use super::tally::{self, RoomDrill, RoomWallet};
use super::{Activity, Room, Step};

#[derive(Default, Serialize, Tsify)]
pub struct ProjectorView {
    pub present: usize,
    pub simulated: u32,
    /// The step that the rest is about.
    pub name: Option<String>,
    pub turn: u32,
    /// What the clicker does in the room. With nothing, the press is the page's.
    pub forward: Option<RoomCommand>,
    pub back: Option<RoomCommand>,
    pub poll: Option<RoomPoll>,
    pub challenge: Option<RoomChallenge>,
    pub drill: Option<RoomDrill>,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PhoneView {
    pub seat: Seat,
    pub kind: Option<RoomKind>,
    pub turn: u32,
    pub card: String,
    pub ballot: Option<RoomBallot>,
    pub has_solved: bool,
    pub wallet: Option<RoomWallet>,
}

impl Room {
    pub fn on_projector(&self) -> ProjectorView {
        let mut view = ProjectorView {
            present: self.members.present(),
            simulated: self.simulated,
            name: self.current.as_ref().map(|step| step.name.clone()),
            turn: self.current.as_ref().map_or(0, Step::turn),
            ..ProjectorView::default()
        };
        match self.current.as_ref().map(|step| &step.activity) {
            Some(Activity::Poll(poll)) => {
                (view.forward, view.back) = (poll.forward(), poll.back());
                view.poll = Some(poll.on_projector());
            }
            Some(Activity::Challenge(challenge)) => view.challenge = Some(challenge.on_projector()),
            Some(Activity::Drill(drill)) => {
                view.forward = drill.forward();
                view.drill = Some(tally::on_projector(drill));
            }
            None => {}
        }
        view
    }

    pub fn on_phone(&self, seat: Seat) -> PhoneView {
        let mut view = PhoneView { seat, ..PhoneView::default() };
        let Some(step) = &self.current else { return view };
        (view.kind, view.turn, view.card) = (Some(step.kind), step.turn(), step.card.clone());
        match &step.activity {
            Activity::Poll(poll) => view.ballot = Some(poll.on_phone(seat)),
            Activity::Challenge(challenge) => view.has_solved = challenge.has_solved(seat),
            Activity::Drill(drill) => view.wallet = Some(tally::on_phone(drill, seat)),
        }
        view
    }
}

//! What differs between a table and a race.

use std::time::Instant;

use super::game::RoomGame;
use super::record::Member;
use super::room::Room;
use super::{Denied, Guest, RoomAction, Standings};
use crate::engine::{PersonId, Seat, Seed};
use crate::session::Refusal;

/// A change to a game that is made once the other people have agreed to it.
pub(super) type AgreedChange = Box<dyn FnOnce(&mut RoomGame) -> Result<(), Refusal> + Send>;

/// The rules of one kind of room.
pub(super) trait KindRules: Send {
    /// The games of a new round.
    fn begin_round(
        &mut self,
        room: &Room,
        members: &[Member],
        seed: &Seed,
    ) -> Result<Vec<RoomGame>, Denied>;

    /// What someone who has no seat sees: a table's game, and none of a race.
    fn onlookers_game(&self) -> Option<usize>;

    /// Does whatever has fallen due. True if that has moved a game on.
    fn tick(&mut self, _: &mut Room) -> bool {
        false
    }

    /// When the time for the present move runs out.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// The seat that everyone else is waiting for.
    fn waiting_for(&self, _: &Room) -> Option<Seat> {
        None
    }

    /// What a round that has begun is waiting for, or how it ended.
    fn status(&self, room: &Room, standings: &Standings) -> String;

    /// What someone may do during a round, in words.
    fn actions(&self, room: &Room, guest: PersonId, is_seated: bool) -> Vec<(RoomAction, String)>;

    /// Does one of those actions, other than closing the room.
    fn perform(&mut self, room: &mut Room, action: RoomAction, guest: &Guest);

    /// Whether a seat may ask to take back the last move.
    fn can_undo(&self, _: &Room, _: Seat) -> bool {
        false
    }

    fn ask_to_undo(&mut self, room: &mut Room, seat: Seat) -> Result<(), Denied>;

    /// Asks the other people to agree to a move that counts a missed answer. `question` shows it.
    fn ask_to_count(
        &mut self,
        _: &mut Room,
        _: Seat,
        _question: &str,
        _: AgreedChange,
    ) -> Result<(), Denied> {
        Err(Denied("There is nobody to agree to that.".into()))
    }

    /// Hands a resigning seat to the computer. False if the resignation ends its game instead.
    fn retire(&mut self, _: &mut Room, _: Seat) -> bool {
        false
    }

    /// Called when a member's last connection has gone.
    fn member_left(&mut self, _: &mut Room, _name: &str) {}

    /// Ends every game that is still going on, so that what was played can be filed.
    fn end_round(&mut self, room: &mut Room);

    /// Whether a lost game must keep its answer back, since someone else could still use it.
    fn hides_answers(&self, _: &Room) -> bool {
        false
    }

    /// How the opener gets the results of a round that is over.
    fn export_note(&self, _: &Room) -> Option<String> {
        None
    }
}

//! What differs between a table and a race.

use std::time::Instant;

use super::game::RoomGame;
use super::record::Member;
use super::room::Room;
use super::standings::SeatResult;
use super::{Denied, RoomAction, Standings};
use super::{Guest, GuestId};
use crate::engine::{Seat, Seed, Viewer};
use crate::session::Refusal;

/// A change to a game that is made once the other people have agreed to it.
pub(super) type AgreedChange = Box<dyn FnOnce(&mut RoomGame) -> Result<(), Refusal> + Send>;

/// The rules of one kind of room. A `place` is where someone comes among the room's members.
pub(super) trait KindRules: Send {
    /// The games of a new round.
    fn begin_round(
        &mut self,
        room: &Room,
        members: &[Member],
        seed: &Seed,
    ) -> Result<Vec<RoomGame>, Denied>;

    /// Whether someone may join a round that has begun, with a game of their own.
    fn takes_latecomers(&self) -> bool;

    /// Which of the room's games someone sees, and as whom. An onlooker has no place.
    fn viewpoint(&self, place: Option<usize>) -> Option<(usize, Viewer)>;

    /// Does whatever has fallen due. True if that has moved a game on.
    fn tick(&mut self, _: &mut Room) -> bool {
        false
    }

    /// When the time for the present move runs out.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// The place of the member whom everyone else is waiting for.
    fn waiting_for(&self, _: &Room) -> Option<usize> {
        None
    }

    /// Each player's name, whether they are away, and their game so far.
    fn results(&self, room: &Room) -> Vec<(String, bool, SeatResult)>;

    /// What a round that has begun is waiting for, or how it ended.
    fn status(&self, room: &Room, standings: &Standings) -> String;

    /// What the opener's command to start is called.
    fn start_label(&self, _: &Room) -> &'static str {
        "Start now"
    }

    /// What someone may do during or after a round, in words.
    fn actions(
        &self,
        room: &Room,
        guest: &GuestId,
        place: Option<usize>,
    ) -> Vec<(RoomAction, String)>;

    /// Does one of those actions, other than a rematch or closing the room.
    fn perform(&mut self, room: &mut Room, action: RoomAction, guest: &Guest);

    /// Whether a rematch that has been asked for can begin among those who are here.
    fn is_rematch_agreed(&self, here: &[Member]) -> bool;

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
    fn member_left(&mut self, _: &mut Room, _: &Guest) {}

    /// Ends every game that is still going on, so that what was played can be filed.
    fn end_round(&mut self, room: &mut Room);

    /// Whether the host gets a file of each round's results.
    fn has_results_file(&self) -> bool {
        false
    }

    /// How many days a round may stand still before it is ended.
    fn idle_days(&self) -> i32;

    /// Whether a lost game must keep its answer back, since someone else could still use it.
    fn hides_answers(&self, _: &Room) -> bool {
        false
    }

    /// Gives a member a game in place of one whose record is damaged. False if that cannot be done.
    fn replace_damaged(&self, _: &Room, _games: &mut [Option<RoomGame>]) -> bool {
        false
    }

    /// How the opener gets the results of a round that is over.
    fn export_note(&self, _: &Room) -> Option<String> {
        None
    }
}

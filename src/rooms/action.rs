//! What people do in a room besides making moves.

/// All that anyone can say. With no free text, there is nothing to moderate.
pub(crate) const PHRASES: [&str; 6] = [
    "Good luck!",
    "Well played!",
    "Oh no!",
    "So close!",
    "One moment.",
    "Good game!",
];

/// Something that a person does in a room that is not a move in its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub(crate) enum RoomAction {
    Start,
    /// To an undo, or to counting a missed riddle.
    Agree,
    Refuse,
    /// Has the computer play for all who are away, once all who are here have chosen it.
    StandIn,
    EndRace,
    Rematch,
    /// Races the words that were missed most.
    RaceHardest,
    /// Admits nobody new, or does so again.
    Lock,
    /// In the lobby, or in place of a rematch.
    GiveUpSeat,
    Close,
    /// One of [`PHRASES`].
    Say(usize),
}

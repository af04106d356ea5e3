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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomAction {
    Start,
    /// To an undo, or to counting a missed riddle.
    Agree,
    Refuse,
    /// Has the computer play for all who are away.
    StandIn,
    EndRace,
    Rematch,
    /// Races the words that were missed most.
    RaceHardest,
    /// Admits nobody new, or does so again.
    Lock,
    /// Says that one is the pupil at this place on the roster.
    Claim(usize),
    GiveUpSeat,
    Close,
    /// One of [`PHRASES`].
    Say(usize),
}

/// Something that the opener does to one member.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ruling {
    /// Shows a name that was held back.
    AllowName,
    /// Takes the member to be the pupil that they say they are.
    LetIn,
    Rename(String),
    Remove,
    /// The host keeps the guest off the whole server.
    Ban,
}

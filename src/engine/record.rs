//! What a record says about a game besides its setup and its moves.

use std::fmt;

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

use super::{Game, PersonId, Rival, RulesVersion, Seat, SeatOwners, Seed};

/// The version of the layout of every file that Recess writes.
pub(crate) const FORMAT: u32 = 1;

/// The unique id of one game. It is checked when read, so it is always safe in a file name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct RecordId(String);

impl RecordId {
    pub(crate) fn new(started: DateTime, entropy: u32) -> Self {
        Self(format!(
            "{}-{entropy:08x}",
            started.strftime("%Y%m%d-%H%M%S")
        ))
    }
}

impl TryFrom<String> for RecordId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let plain = text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let fits = (1..=64).contains(&text.len());
        if plain && fits {
            Ok(Self(text))
        } else {
            Err("an id is 1 to 64 letters, digits and hyphens")
        }
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The details of a recorded game, apart from its setup and its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub format: u32,
    pub rules: RulesVersion,
    pub game: String,
    pub id: RecordId,
    pub seed: Seed,
    /// Local time.
    pub date: DateTime,
    /// The player used undo, a hint or a move that counts as assistance, or saw the luck in another
    /// copy of the game.
    pub assisted: bool,
    /// The player named the seed, and so may have known the luck.
    pub chosen_seed: bool,
    /// The player's own pack, word list or board size was in play.
    pub custom: bool,
    pub daily: Option<Date>,
    pub branched_from: Option<RecordId>,
    pub resigned: Option<Seat>,
    /// In a game for one, who plays the same luck, and their score once they have.
    pub rival: Option<Rival>,
    pub rival_score: Option<f64>,
    /// `None` in a record that has only names.
    pub people: Option<SeatOwners>,
    /// The people's seats whose latest turn the computer played, since they had gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stood_in: Vec<Seat>,
}

impl Header {
    pub(crate) fn new<G: Game>(id: RecordId, seed: Seed, date: DateTime) -> Self {
        Self {
            format: FORMAT,
            rules: G::RULES,
            game: G::ID.into(),
            id,
            seed,
            date,
            assisted: false,
            chosen_seed: false,
            custom: false,
            daily: None,
            branched_from: None,
            resigned: None,
            rival: None,
            rival_score: None,
            people: None,
            stood_in: Vec::new(),
        }
    }

    /// Each seat that counts for someone's records.
    pub(crate) fn owners(&self) -> impl Iterator<Item = (Seat, PersonId)> {
        self.people.iter().flat_map(SeatOwners::iter)
    }

    pub(crate) fn owner(&self, seat: Seat) -> Option<PersonId> {
        self.owners()
            .find(|&(other, _)| other == seat)
            .map(|(_, person)| person)
    }

    pub(crate) fn set_owner(&mut self, seat: Seat, owner: Option<PersonId>) {
        self.people.get_or_insert_default().set(seat, owner);
    }

    pub(crate) fn seat_of(&self, person: PersonId) -> Option<Seat> {
        self.owners()
            .find(|&(_, other)| other == person)
            .map(|(seat, _)| seat)
    }

    /// The seed, if a player may be shown it before the game is over. A server's seeds would give
    /// away the luck of a ranked game.
    pub(crate) fn open_seed(&self) -> Option<&Seed> {
        (self.chosen_seed || !self.seed.is_unguessable()).then_some(&self.seed)
    }

    /// Whether this is a daily challenge that was started after its day.
    pub(crate) fn is_late(&self) -> bool {
        self.daily.is_some_and(|day| day < self.date.date())
    }

    /// Why the game stays off the leaderboards, if it does.
    pub(crate) fn unranked(&self) -> Option<&'static str> {
        [
            (self.resigned.is_some(), "resigned"),
            (self.assisted, "assisted"),
            (self.custom, "custom game"),
            (self.chosen_seed, "chosen seed"),
            (self.is_late(), "played late"),
        ]
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason))
    }
}

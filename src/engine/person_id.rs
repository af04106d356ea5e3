//! Whose a game's seats are.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Player, Seat, Seed};

/// Who someone is, whatever they are called. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct PersonId(pub i64);

impl PersonId {
    /// The id of the first player of a home to have this name. It lets a record that has only
    /// names find its players, even after they have changed them.
    pub(crate) fn of_first_named(name: &str) -> Self {
        Self(Seed::new("player").fingerprint(name).cast_signed())
    }
}

impl fmt::Display for PersonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<PersonId> for String {
    fn from(id: PersonId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for PersonId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16)
            .map(|id| Self(id.cast_signed()))
            .map_err(|_| "a person's id is 16 hexadecimal digits")
    }
}

/// The person whose records each seat of a game counts for. In a file, `""` stands for nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct SeatOwners(Vec<Option<PersonId>>);

impl SeatOwners {
    /// For a record that has only names.
    pub(crate) fn by_name(players: &[Player]) -> Self {
        let owner = |player: &Player| {
            player
                .is_person()
                .then(|| PersonId::of_first_named(&player.name))
        };
        Self(players.iter().map(owner).collect())
    }

    pub(crate) fn set(&mut self, seat: Seat, owner: Option<PersonId>) {
        self.0.resize(self.0.len().max(seat.0 + 1), None);
        self.0[seat.0] = owner;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Seat, PersonId)> {
        (0..)
            .map(Seat)
            .zip(&self.0)
            .filter_map(|(seat, &owner)| Some((seat, owner?)))
    }
}

impl FromIterator<(Seat, PersonId)> for SeatOwners {
    fn from_iter<I: IntoIterator<Item = (Seat, PersonId)>>(seated: I) -> Self {
        let mut owners = Self::default();
        for (seat, person) in seated {
            owners.set(seat, Some(person));
        }
        owners
    }
}

impl From<SeatOwners> for Vec<String> {
    fn from(owners: SeatOwners) -> Self {
        owners
            .0
            .into_iter()
            .map(|owner| owner.map(String::from).unwrap_or_default())
            .collect()
    }
}

impl TryFrom<Vec<String>> for SeatOwners {
    type Error = &'static str;

    fn try_from(texts: Vec<String>) -> Result<Self, Self::Error> {
        let owner = |text: String| (!text.is_empty()).then(|| text.try_into()).transpose();
        texts
            .into_iter()
            .map(owner)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

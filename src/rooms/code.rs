//! The names of rooms.

use std::fmt;

use crate::engine::Seed;

/// The name of a room, such as `otter-42`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RoomCode(pub String);

impl RoomCode {
    pub(super) fn fresh() -> Self {
        let sayable = Seed::sayable(rand::random()).to_string();
        Self(sayable.split_once('-').map_or("", |(_, rest)| rest).into())
    }

    /// Case and spacing are ignored, as in a seed. It need not be any room's.
    pub(crate) fn typed(text: &str) -> Self {
        Self(Seed::new(text).to_string())
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

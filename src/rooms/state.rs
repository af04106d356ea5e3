//! How far a room has come.

use strum::{EnumString, IntoStaticStr};

/// How far a room has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum RoomState {
    /// Waiting for players.
    Lobby,
    Playing,
    Over,
    Closed,
}

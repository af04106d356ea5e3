//! The screens for playing together.

mod host;
mod lobby;
mod menu;
mod metrics;

mod projected;
mod room;
mod setup;

pub(crate) use self::host::HostSetup;
pub(crate) use self::lobby::Lobby;
pub(crate) use self::menu::RoomMenu;

pub(crate) use self::room::RoomScreen;
pub(crate) use self::setup::RoomSetup;

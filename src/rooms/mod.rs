//! Playing together, at a table or in a race. Nothing here knows a network.

mod action;
mod client;
mod connection;
mod denied;
mod game;
mod kind;
mod labelled_choices;
mod list;
mod open_room;
mod options;
mod race;
mod record;
mod room;
mod standings;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::action::{PHRASES, RoomAction};
pub(crate) use self::client::RoomClient;
pub(crate) use self::connection::RoomConnection;
pub(crate) use self::denied::Denied;
pub(crate) use self::list::{RoomList, Visitor};
pub(crate) use self::options::{RoomKind, RoomOptions};
pub(crate) use self::standings::{Place, Standings};
pub(crate) use self::view::{Listing, RoomState, RoomView};

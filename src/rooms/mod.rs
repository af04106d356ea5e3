//! Playing together: at a table, in a race or in a class. Nothing here knows a network.

mod account;
mod action;
pub(crate) mod classes;
mod client;
mod code;
mod connection;
mod denied;
mod desk;
mod entering;
mod game;
mod guest;
mod kind;
mod labelled_choices;
mod list;
mod loading;
mod moderation;
pub(crate) mod names;
mod offers;
mod open_room;
mod options;
mod race;
mod record;
mod rematch;
pub(crate) mod return_code;
mod room;
mod shared;
mod standings;
mod state;
pub(crate) mod storage;
mod summary;
mod table;
#[cfg(all(test, feature = "serve"))]
mod tests;
mod view;
mod visitor;

pub(crate) use self::account::{Account, Leaving};
pub(crate) use self::action::{PHRASES, RoomAction};
pub(crate) use self::client::RoomClient;
pub(crate) use self::code::RoomCode;
pub(crate) use self::connection::RoomConnection;
pub(crate) use self::denied::Denied;
pub(crate) use self::desk::{Desk, SavedList};
pub(crate) use self::guest::Guest;
pub(crate) use self::list::RoomList;
pub(crate) use self::moderation::Ruling;

pub(crate) use self::options::{RoomKind, RoomOptions};
pub(crate) use self::standings::{HardWord, Place, Standings};
pub(crate) use self::state::RoomState;
pub(crate) use self::summary::Listing;
pub(crate) use self::view::{RoomPerson, RoomView};
pub(crate) use self::visitor::{Visitor, WebLinks};

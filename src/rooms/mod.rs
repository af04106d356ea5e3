//! Playing together, at a table or in a race. Nothing here knows a network.

mod action;
mod client;
mod code;
mod connection;
mod denied;
mod desk;
mod game;
mod guest;
mod kind;
mod labelled_choices;
mod list;
mod loading;
mod moderation;
mod open_room;
mod options;
mod race;
mod record;
mod room;
mod rude_names;
mod standings;
pub(crate) mod storage;
mod summary;
mod table;
#[cfg(all(test, feature = "serve"))]
mod tests;
mod view;
mod visitor;

pub(crate) use self::action::{PHRASES, RoomAction, Ruling};
pub(crate) use self::client::RoomClient;
pub(crate) use self::code::RoomCode;
pub(crate) use self::connection::RoomConnection;
pub(crate) use self::denied::Denied;
pub(crate) use self::desk::{ClassMarks, Desk, SavedList, WordMark, week_total, words_to_learn};
pub(crate) use self::guest::{Guest, GuestId};
pub(crate) use self::list::RoomList;

pub(crate) use self::options::{RoomKind, RoomOptions};
pub(crate) use self::standings::{HardWord, Place, Standings};
pub(crate) use self::view::{Listing, Person, RoomState, RoomView};
pub(crate) use self::visitor::{RoomLinks, Visitor};

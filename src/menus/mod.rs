//! Every menu and form outside a game, described once for the full screen and for plain text.
//!
//! A front end either shows a [`Page`] without knowing its choices, or matches on an enum of them
//! with no wildcard. Either way it cannot leave one out.

mod account;
pub(crate) mod bills;
pub(crate) mod desk;
pub(crate) mod ending;
mod export;
pub(crate) mod file_form;
mod front_end;
mod home;
mod hosting;
mod page;
pub(crate) mod past_games;
mod people;
mod players;
pub(crate) mod review;
mod room;
mod settings;
pub(crate) mod today;
pub(crate) mod typed_lines;

pub(crate) use self::account::AccountPage;
pub(crate) use self::export::save_export;
pub(crate) use self::front_end::FrontEnd;
pub(crate) use self::home::{HomeEntry, HomeMenu};
pub(crate) use self::hosting::{
    ABOUT_HOSTING, Destination, Host, ListenOffer, Multiplayer, RemoteVisit,
};
pub(crate) use self::page::{
    Field, Item, ItemKind, KeyedItem, Menu, Outcome, Page, Question, Shortcut, TextQuestion,
};
pub(crate) use self::people::PeoplePage;
pub(crate) use self::players::PlayersPage;
pub(crate) use self::room::{PHRASE_IS_RIGHT, RoomCommand, phrase_question};
pub(crate) use self::settings::{SettingsForm, SettingsPart};

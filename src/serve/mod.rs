//! Recess over SSH and in a browser. One thread carries every connection, and each guest has a thread of their own.

mod addresses;
mod admission;
mod command;
mod connection;
mod data;
mod database;
mod dismissal;
mod folder;
mod gate;
mod guest;
mod handler;
mod hosting;
mod limits;
mod lines;
mod listener;
mod log;
mod login;
mod offline;
mod questions;
mod remote;
mod server;
mod sign_in;
mod state;
#[cfg(test)]
mod tests;
mod visit;
mod web;

pub(crate) use self::data::ServerData;
pub(crate) use self::hosting::TitleHost;
pub(crate) use self::limits::Limits;
pub(crate) use self::log::LogEcho;
pub(crate) use self::server::{Server, ServerOptions, back_up, class_marks};
pub(crate) use self::web::Proxy;
#[cfg(test)]
pub(crate) use self::{
    database::DeviceKey,
    gate::Gate,
    sign_in::{Answers, Question, SignIn, Step},
    visit::Visit,
};

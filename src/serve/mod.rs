//! Recess over SSH and in a browser. One thread carries every connection, and each guest has a thread of their own.

mod addresses;
mod admission;
mod command;
mod connection;
mod data;
mod database;
mod folder;
mod guest;
mod handler;
mod hosting;
mod limits;
mod lines;
mod listener;
mod log;
mod login;
mod names;
mod remote;
mod return_code;
mod server;
mod state;
#[cfg(test)]
mod tests;
mod web;

pub(crate) use self::data::ServerData;
pub(crate) use self::hosting::TitleHost;
pub(crate) use self::limits::Limits;
pub(crate) use self::log::LogEcho;
pub(crate) use self::server::{Server, ServerOptions, back_up, class_marks};
pub(crate) use self::web::PublicUrl;

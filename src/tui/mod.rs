//! The full-screen program: a stack of screens, drawn to any writer from any source of input.

mod app;
mod canvas;
mod chrome;
mod command;
mod event_loop;
mod kit;
mod library;
mod look;
mod route;
mod router;
mod screen;
mod screens;
mod size;
mod stages;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use self::terminal::run;

//! The full-screen program: a stack of screens, drawn to any writer from any source of input.

mod app;
mod browser;
mod canvas;
mod chrome;
mod command;
mod event_loop;
mod front_end;
mod games;
mod hint_bar;
mod history_loader;
mod hosting;
mod keyboard;
mod kit;
mod look;
mod page_screen;
mod painter;
mod route;
mod router;
mod screen;
mod screens;
mod size;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use self::app::{App, Input};
pub(crate) use self::browser::{BrowserInput, icon_svg, logo_svg};
pub(crate) use self::canvas::{Flaw, Inspection};
pub(crate) use self::event_loop::{Message, Window, run as run_loop, run_in_browser};

pub(crate) use self::keyboard::InputDecoder;
pub(crate) use self::look::{Abilities, ColourDepth};
pub(crate) use self::painter::{ENTER, LEAVE};

pub(crate) use self::terminal::run;

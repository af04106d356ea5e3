//! Reads the Windows console, which sends input and resizing as events and has no signals.

use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossterm::event::{self, Event};
use crossterm::execute;

use super::console_input::{self, HeldKeys, join_paste};
use super::{Message, Signal, size};
use crate::tui::app::Input;

/// Keys that arrive this close together are treated as a paste.
const BURST: Duration = Duration::from_millis(3);

pub(super) fn prepare() -> io::Result<()> {
    if !crossterm::ansi_support::supports_ansi() {
        return Err(io::Error::other(
            "this console has no escape codes. Add --plain",
        ));
    }
    Ok(())
}

/// The console ignores the escape code for this. While it has the mouse, no text can be selected.
pub(super) fn capture_mouse(is_wanted: bool) -> io::Result<()> {
    if is_wanted {
        execute!(io::stdout(), event::EnableMouseCapture)
    } else {
        execute!(io::stdout(), event::DisableMouseCapture)
    }
}

pub(super) fn catch_signals(
    _: Sender<Message>,
    _: Arc<Mutex<Signal>>,
) -> io::Result<impl FnOnce() + Send> {
    Ok(|| ())
}

pub(super) fn suspend() -> io::Result<()> {
    Ok(())
}

/// Returns when the console has closed.
pub(super) fn read_input(sender: &Sender<Message>) {
    let mut burst: Vec<Input> = Vec::new();
    let mut held = HeldKeys::default();
    while let Ok(event) = event::read() {
        if let Event::Resize(..) = event {
            _ = sender.send(Message::Resize(size()));
        }
        burst.extend(console_input::input(&event, &mut held));
        if !event::poll(BURST).unwrap_or(false) {
            for input in join_paste(std::mem::take(&mut burst)) {
                _ = sender.send(Message::Input(input));
            }
        }
    }
}

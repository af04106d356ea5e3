//! Reads the Windows console, which sends input and resizing as events and has no signals.

use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::execute;

use super::{Message, Signal, size};
use crate::store::Key;
use crate::tui::app::Input;
use crate::tui::keyboard::join_paste;

/// Keys that arrive this close together are treated as a paste.
const BURST: Duration = Duration::from_millis(3);

pub(super) fn prepare() -> io::Result<()> {
    if !crossterm::ansi_support::supports_ansi() {
        return Err(io::Error::other(
            "this console has no escape codes. Add --plain",
        ));
    }
    execute!(io::stdout(), event::EnableMouseCapture)
}

pub(super) fn restore() -> io::Result<()> {
    execute!(io::stdout(), event::DisableMouseCapture)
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
    while let Ok(event) = event::read() {
        match event {
            Event::Key(event) => burst.extend(key(event).map(Input::Key)),
            Event::Mouse(mouse) => burst.extend(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Input::Click((mouse.column, mouse.row).into()))
                }
                MouseEventKind::ScrollUp => Some(Input::Wheel(Key::Up)),
                MouseEventKind::ScrollDown => Some(Input::Wheel(Key::Down)),
                _ => None,
            }),
            Event::Resize(..) => _ = sender.send(Message::Resize(size())),
            _ => {}
        }
        if !event::poll(BURST).unwrap_or(false) {
            for input in join_paste(std::mem::take(&mut burst)) {
                _ = sender.send(Message::Input(input));
            }
        }
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    Some(match event.code {
        _ if event.kind == KeyEventKind::Release || alt && !ctrl => return None,
        // AltGr characters arrive with both Ctrl and Alt.
        KeyCode::Char(c) if ctrl && !alt => Key::with_ctrl(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

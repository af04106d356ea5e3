//! The one loop: messages from any source in, frames out to any writer.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::app::{App, Input};

const FRAME: Duration = Duration::from_millis(33);
/// An animation sends no more than this, so that it keeps its pace over a slow link.
const BYTES_A_SECOND: u32 = 150_000;

pub(crate) enum Message {
    Input(Input),
    Resize(Size),
    /// A worker has finished, or a session has changed.
    Wake,
    /// Stops the loop, and leaves the app as it is.
    Pause,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Paused,
    Ended,
}

/// What is on a screen, and how to change it with the fewest bytes.
struct Painter<W> {
    out: W,
    shown: Buffer,
    mouse: bool,
}

impl<W: Write> Painter<W> {
    /// Returns how many bytes it took.
    fn paint(&mut self, app: &mut App, size: Size) -> io::Result<usize> {
        let mut bytes: Vec<u8> = Vec::new();
        match (self.mouse, app.wants_mouse()) {
            (false, true) => queue!(self.out, EnableMouseCapture)?,
            (true, false) => queue!(self.out, DisableMouseCapture)?,
            _ => {}
        }
        self.mouse = app.wants_mouse();
        if let Some(text) = app.take_clipboard() {
            queue!(bytes, CopyToClipboard::to_clipboard_from(text))?;
        }
        let mut frame = Buffer::empty(Rect::from(size));
        app.draw(&mut frame);
        if self.shown.area != frame.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        let changes = self.shown.diff(&frame);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
            queue!(bytes, cursor::Hide)?;
        }
        self.shown = frame;
        self.out.write_all(&bytes)?;
        self.out.flush()?;
        Ok(bytes.len())
    }
}

/// Runs until the app ends or is paused. It wakes only for a message, or while something moves.
pub(crate) fn run(
    app: &mut App,
    out: impl Write,
    mut size: Size,
    messages: &Receiver<Message>,
) -> io::Result<Stop> {
    let mut painter = Painter { out, shown: Buffer::default(), mouse: false };
    let before = app.now();
    let started = Instant::now();
    while app.is_running() {
        let sending = Duration::from_secs(1) * painter.paint(app, size)? as u32 / BYTES_A_SECOND;
        let wait = if app.is_moving() { FRAME.max(sending) } else { Duration::MAX };
        let first = match messages.recv_timeout(wait) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Wake,
            Err(RecvTimeoutError::Disconnected) => Message::Quit,
        };
        app.tick(before + started.elapsed());
        // A burst is handled whole before the next frame.
        for message in [first].into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(input) => app.handle(input),
                Message::Resize(new) => size = new,
                Message::Wake => app.tick(before + started.elapsed()),
                Message::Pause => return Ok(Stop::Paused),
                Message::Quit => return Ok(Stop::Ended),
            }
        }
    }
    Ok(Stop::Ended)
}

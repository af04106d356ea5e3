//! Plain-text play over standard input and output.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::output::warn;
use crate::plain::{Echo, LineIo, ReadOutcome, WaitFor};
use crate::session::Wake;

/// Bytes kept of one line. The rest of a longer one is dropped.
const LONGEST: u64 = 4096;

/// What ends a wait.
enum Event {
    /// `None` at the end of input.
    Line(io::Result<Option<Vec<u8>>>),
    News,
}

/// A [`LineIo`] over the process's standard input and output.
pub(super) struct Stdio {
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// Whether a thread is reading a line. A read cannot be called off, so the next wait takes it over.
    is_reading: bool,
}

impl Stdio {
    pub(super) fn new() -> Self {
        let (sender, events) = channel();
        Self {
            sender,
            events,
            is_reading: false,
        }
    }

    /// Ends a wait for news.
    pub(super) fn wake(&self) -> Wake {
        let sender = self.sender.clone();
        Arc::new(move || _ = sender.send(Event::News))
    }

    fn wait(&mut self, until: WaitFor) -> Event {
        match until {
            WaitFor::Line if !self.is_reading => return Event::Line(read_line()),
            WaitFor::LineOrNews(_) if !self.is_reading => {
                self.is_reading = true;
                let sender = self.sender.clone();
                std::thread::spawn(move || sender.send(Event::Line(read_line())));
            }
            _ => {}
        }
        let is_wanted = |event: &Event| !matches!((event, until), (Event::News, WaitFor::Line));
        let event = self.events.iter().find(is_wanted).unwrap_or(Event::News);
        self.is_reading &= matches!(event, Event::News);
        event
    }
}

impl LineIo for Stdio {
    fn write(&mut self, text: &str) -> io::Result<()> {
        io::stdout().write_all(text.as_bytes())?;
        io::stdout().flush()
    }

    fn read(&mut self, label: &str, echo: Echo, until: WaitFor) -> io::Result<ReadOutcome> {
        let is_terminal = io::stdin().is_terminal();
        let is_hidden = echo == Echo::Hidden && is_terminal && enable_raw_mode().is_ok();
        let event = self.write(label).map(|()| {
            if is_hidden {
                Event::Line(read_keys())
            } else {
                self.wait(until)
            }
        });
        if is_hidden {
            disable_raw_mode()?;
        }
        let Event::Line(line) = event? else {
            return Ok(ReadOutcome::News);
        };
        let line = line?;
        if !label.is_empty() && (is_hidden || !is_terminal || line.is_none()) {
            self.write("\n")?;
        }
        Ok(line.map_or(ReadOutcome::End, |bytes| {
            ReadOutcome::Line(String::from_utf8_lossy(&bytes).into_owned())
        }))
    }

    fn warn(&mut self, line: &str) {
        warn(line);
    }
}

fn read_line() -> io::Result<Option<Vec<u8>>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    input.by_ref().take(LONGEST).read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

/// A line from a terminal in raw mode.
fn read_keys() -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    for byte in io::stdin().lock().bytes() {
        match byte? {
            b'\r' | b'\n' => return Ok(Some(line)),
            // Ctrl-C and Ctrl-D.
            3 | 4 => break,
            // Backspace takes off a whole character, with its continuation bytes.
            8 | 127 => while line.pop().is_some_and(|byte| byte & 0xc0 == 0x80) {},
            byte => line.push(byte),
        }
    }
    Ok(None)
}

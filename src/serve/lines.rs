//! Plain-text play over SSH.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::connection::GuestOutput;
use super::web::Outgoing;
use crate::rooms::RoomCode;

use crate::plain::{Echo, LineIo, ReadOutcome, WaitFor};
use crate::store::Key;
use crate::tui::{Input, InputDecoder, Message};

/// Bytes kept of one line, and lines kept that were sent ahead.
const LONGEST: usize = 4096;
const MOST_AHEAD: usize = 100_000;
/// Long enough for a second script to join the room of a first.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(30);

/// Reads and writes lines of text over an SSH channel.
pub(super) struct SshLines<'a> {
    output: &'a mut GuestOutput,
    messages: &'a Receiver<Message>,
    /// With a terminal, keys come one by one, and the echo is the server's to give.
    keyboard: Option<InputDecoder>,
    typed: Vec<u8>,
    ahead: VecDeque<String>,
    /// The label that the cursor is still behind.
    open_label: Option<String>,
    /// As the last line was read.
    echo: Echo,
    has_ended: bool,
    /// When the lines that are left stop waiting for someone who is not there.
    gives_up_at: Option<Instant>,
    has_left: bool,
}

impl<'a> SshLines<'a> {
    pub(super) fn new(
        output: &'a mut GuestOutput,
        messages: &'a Receiver<Message>,
        has_terminal: bool,
    ) -> Self {
        let keyboard = has_terminal.then(InputDecoder::default);
        Self {
            output,
            messages,
            keyboard,
            typed: Vec::new(),
            ahead: VecDeque::new(),
            open_label: None,
            echo: Echo::Shown,
            has_ended: false,
            gives_up_at: None,
            has_left: false,
        }
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        self.output.write_lines(text, self.keyboard.is_some())
    }

    fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.typed)).into_owned();
        if self.ahead.len() < MOST_AHEAD {
            self.ahead.push_back(line);
        }
    }

    /// `waiting` is how many lines there were when the wait began.
    fn take_line(&mut self, until: WaitFor, waiting: usize) -> Option<String> {
        let WaitFor::News { takes, .. } = until else {
            return self.ahead.pop_front();
        };
        let has_just_come = self.ahead.len() == waiting + 1;
        let typed = self
            .ahead
            .pop_back_if(|line| has_just_come && takes(line, waiting == 0));
        typed.or_else(|| self.ahead.pop_front_if(|line| takes(line, false)))
    }

    /// How much longer to wait, now that input has ended and no line can be taken.
    fn patience(&mut self, until: WaitFor) -> io::Result<Duration> {
        match until {
            WaitFor::News {
                outlasts_input: true,
                ..
            } => {
                self.gives_up_at = None;
                Ok(Duration::MAX)
            }
            WaitFor::News { .. } if !self.ahead.is_empty() => {
                if self.gives_up_at.is_none() {
                    let seconds = WAIT_FOR_OTHERS.as_secs();
                    self.write(&format!("Your lines wait {seconds} seconds for the others to come. After that you leave, and keep your seat.\n"))?;
                }
                let end = self
                    .gives_up_at
                    .get_or_insert_with(|| Instant::now() + WAIT_FOR_OTHERS);
                Ok(end.saturating_duration_since(Instant::now()))
            }
            _ => Ok(Duration::ZERO),
        }
    }

    fn type_in(&mut self, bytes: &[u8]) {
        self.typed.extend(bytes);
        self.typed.truncate(LONGEST);
    }

    fn take_in(&mut self, bytes: &[u8], echo: Echo) -> io::Result<()> {
        let Some(keyboard) = &mut self.keyboard else {
            for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                self.type_in(piece);
                if piece.ends_with(b"\n") {
                    self.end_line();
                }
            }
            return Ok(());
        };
        let mut shown = String::new();
        for input in keyboard.read(bytes, Duration::ZERO) {
            match input {
                Input::Key(Key::Char(c)) => {
                    self.type_in(c.to_string().as_bytes());
                    shown.extend(
                        Some(c).filter(|&c| echo == Echo::Shown && !crate::text::is_unsafe(c)),
                    );
                }
                Input::Key(Key::Backspace) if !self.typed.is_empty() => {
                    while self.typed.pop().is_some_and(|byte| byte & 0xc0 == 0x80) {}
                    shown.push_str(if echo == Echo::Shown { "\x08 \x08" } else { "" });
                }
                Input::Key(Key::Enter) => {
                    self.end_line();
                    self.open_label = None;
                    shown.push('\n');
                }
                Input::Key(Key::Ctrl('c' | 'd')) => self.has_left = true,
                _ => {}
            }
        }
        self.send(&shown)
    }
}

impl LineIo for SshLines<'_> {
    fn write(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let break_first = if self.open_label.take().is_some() {
            "\n"
        } else {
            ""
        };
        self.send(&format!("{break_first}{text}"))
    }

    fn read(&mut self, label: &str, echo: Echo, until: WaitFor) -> io::Result<ReadOutcome> {
        if !label.is_empty() && self.open_label.as_deref() != Some(label) {
            self.write(label)?;
            self.open_label = Some(label.into());
        }
        if std::mem::replace(&mut self.echo, echo) != echo {
            self.output.tell_page(Outgoing::Secret {
                is_secret: echo == Echo::Hidden,
            });
        }
        let waiting = self.ahead.len();
        let limit = match until {
            WaitFor::Line => None,
            WaitFor::LineOrNews(limit) | WaitFor::News { limit, .. } => limit,
        };
        while !self.has_left {
            if let Some(line) = self.take_line(until, waiting) {
                if self.open_label.take().is_some() {
                    self.send("\n")?;
                }
                return Ok(ReadOutcome::Line(line));
            }
            let mut limit = limit.unwrap_or(Duration::MAX);
            if self.has_ended {
                match self.patience(until)? {
                    Duration::ZERO => break,
                    patience => limit = limit.min(patience),
                }
            }
            match self.messages.recv_timeout(limit) {
                Ok(Message::Bytes(bytes)) => self.take_in(&bytes, echo)?,
                Ok(Message::EndOfInput) => {
                    self.has_ended = true;
                    if !self.typed.is_empty() {
                        self.end_line();
                    }
                }
                Ok(Message::Quit) => self.has_left = true,
                Ok(_) | Err(_) if matches!(until, WaitFor::Line) => {}
                Ok(_) | Err(_) => return Ok(ReadOutcome::News),
            }
        }
        self.send("\n")?;
        Ok(ReadOutcome::End)
    }

    fn note_room(&mut self, room: Option<(RoomCode, bool)>) {
        self.output.note_room(room);
    }

    /// What goes wrong with the host's files is not a guest's to see.
    fn warn(&mut self, _: &str) {}

    /// With no terminal, a script may be reading.
    fn ring(&mut self) -> io::Result<()> {
        self.output.tell_page(Outgoing::Turn);
        if self.keyboard.is_some() {
            self.send("\x07")
        } else {
            Ok(())
        }
    }
}

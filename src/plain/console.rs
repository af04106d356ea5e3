//! Writes lines and asks questions in plain text, over any connection.

use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::time::Duration;

use crate::engine::{Prompt, Stopped};
use crate::rooms::RoomCode;
use crate::session::{CannotStart, Workers};
use crate::text;

pub(super) const QUIT: &str = "/quit";
pub(super) const BACK: &str = "/back";
pub(super) const LIST: &str = "/list";
pub(super) const HELP: &str = "/help";

/// Why plain-text play ended.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlainExit {
    /// The player left, or their input ended. Everything is saved by then.
    #[error("The player left.")]
    Left,
    /// The player typed `/back`. Whatever led to the question catches it, with [`until_back`].
    #[error("The player went back.")]
    Back,
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<CannotStart> for PlainExit {
    fn from(why: CannotStart) -> Self {
        Self::Failed(why.to_string())
    }
}

impl From<Stopped> for PlainExit {
    fn from(why: Stopped) -> Self {
        Self::Failed(why.to_string())
    }
}

/// Treats going back from something as its end.
pub(super) fn until_back(outcome: Result<(), PlainExit>) -> Result<(), PlainExit> {
    match outcome {
        Err(PlainExit::Back) => Ok(()),
        outcome => outcome,
    }
}

/// Whether a terminal shows a line as it is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Echo {
    Shown,
    Hidden,
}

/// What a read waits for. Only a room has news, and its clock may set a time limit.
#[derive(Clone, Copy)]
pub(crate) enum WaitFor {
    Line,
    LineOrNews(Option<Duration>),
    /// Waits out of turn. Lines that were sent ahead stay queued, unless `takes` accepts them.
    /// `takes` is given the line, and whether it has only just been typed.
    News {
        limit: Option<Duration>,
        takes: fn(&str, bool) -> bool,
        /// Whether to wait for as long as it takes, even once input has ended.
        outlasts_input: bool,
    },
}

/// The result of a read: a line, a room's news, or the end of input.
pub(crate) enum ReadOutcome {
    Line(String),
    News,
    End,
}

/// A way to send text to a player and to read their lines.
pub(crate) trait LineIo {
    fn write(&mut self, text: &str) -> io::Result<()>;
    /// Shows a label, if there is one, and waits.
    fn read(&mut self, label: &str, echo: Echo, until: WaitFor) -> io::Result<ReadOutcome>;
    /// Reports a problem that does not stop play.
    fn warn(&mut self, line: &str);
    /// Notes the room that the player is in, and whether they have a seat.
    fn note_room(&mut self, _: Option<(RoomCode, bool)>) {}
    /// Tells a player who may have looked away that it is their turn.
    fn ring(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The prompts and output of plain-text play. It cleans all text, so that no file or player can
/// inject escape codes.
pub(crate) struct Console<'a> {
    io: &'a mut dyn LineIo,
    /// Plain text has nothing to do while a job runs, so starting one waits for it.
    pub(super) workers: Workers,
}

impl<'a> Console<'a> {
    pub(crate) fn new(io: &'a mut dyn LineIo, workers: &Workers) -> Self {
        Self {
            io,
            workers: workers.blocking(),
        }
    }

    pub(crate) fn say(&mut self, line: impl Display) -> Result<(), PlainExit> {
        self.say_all([line])
    }

    pub(crate) fn say_all(
        &mut self,
        lines: impl IntoIterator<Item = impl Display>,
    ) -> Result<(), PlainExit> {
        let lines: String = lines.into_iter().map(|line| format!("{line}\n")).collect();
        Ok(self.io.write(&text::printable(lines))?)
    }

    pub(super) fn warn_all(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        for line in lines {
            self.io.warn(&text::printable(line));
        }
    }

    pub(super) fn note_room(&mut self, room: Option<(RoomCode, bool)>) {
        self.io.note_room(room);
    }

    pub(super) fn ring(&mut self) -> Result<(), PlainExit> {
        Ok(self.io.ring()?)
    }

    /// One line. The end of input, `/quit` and `/back` are each a [`PlainExit`].
    pub(crate) fn ask(&mut self, question: &str) -> Result<String, PlainExit> {
        self.ask_with(question, Echo::Shown)
    }

    pub(super) fn ask_with(&mut self, question: &str, echo: Echo) -> Result<String, PlainExit> {
        self.listen(question, echo, WaitFor::Line)?
            .ok_or(PlainExit::Left)
    }

    /// A line, or `None` if there is news first.
    pub(super) fn listen(
        &mut self,
        question: &str,
        echo: Echo,
        until: WaitFor,
    ) -> Result<Option<String>, PlainExit> {
        Ok(self
            .read_as_typed(question, echo, until)?
            .map(|line| text::clean(&line)))
    }

    /// The same with its tabs, which part the columns of a pasted line.
    pub(super) fn read_as_typed(
        &mut self,
        question: &str,
        echo: Echo,
        until: WaitFor,
    ) -> Result<Option<String>, PlainExit> {
        match self.io.read(&label(question), echo, until)? {
            ReadOutcome::Line(line) => match text::clean(&line).as_str() {
                QUIT => Err(PlainExit::Left),
                BACK => Err(PlainExit::Back),
                _ => Ok(Some(line.trim_end_matches(['\r', '\n']).into())),
            },
            ReadOutcome::End => Err(PlainExit::Left),
            ReadOutcome::News => Ok(None),
        }
    }

    /// Passes on another console's text, and then waits. The line is for that console to make sense of.
    pub(super) fn relay(&mut self, text: &str, until: Option<WaitFor>) -> io::Result<ReadOutcome> {
        self.io.write(&text::printable(text))?;
        until.map_or(Ok(ReadOutcome::News), |until| {
            self.io.read("", Echo::Shown, until)
        })
    }

    /// Says that something is done, or else why not.
    pub(super) fn report(
        &mut self,
        outcome: Result<impl Display, impl Display>,
    ) -> Result<(), PlainExit> {
        match outcome {
            Ok(done) => self.say(done),
            Err(why) => self.say(why),
        }
    }

    /// Tells how a game stands, and lists the choices.
    pub(super) fn show_prompt(&mut self, prompt: &Prompt) -> Result<(), PlainExit> {
        self.say_all([String::new()].iter().chain(&prompt.status))?;
        self.say_all(numbered(&prompt.choices))
    }
}

/// An empty choice is left out, and keeps its number.
pub(super) fn numbered(choices: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let shown = (1..)
        .zip(choices)
        .filter(|(_, choice)| !choice.as_ref().is_empty());
    shown
        .map(|(number, choice): (usize, _)| format!("{number}. {}", choice.as_ref()))
        .collect()
}

/// The lines that a listener heard last, so that they are told only what has changed.
#[derive(Default)]
pub(super) struct Told(Vec<String>);

impl Told {
    pub(super) fn say_changes(
        &mut self,
        console: &mut Console,
        lines: Vec<String>,
    ) -> Result<(), PlainExit> {
        let heard: HashSet<&String> = self.0.iter().collect();
        console.say_all(lines.iter().filter(|line| !heard.contains(line)))?;
        self.0 = lines;
        Ok(())
    }

    pub(super) fn forget(&mut self) {
        self.0.clear();
    }
}

fn label(question: &str) -> String {
    let end = match question {
        "" => "",
        _ if question.ends_with(['.', '?']) => " ",
        _ => ": ",
    };
    text::printable(format!("{question}{end}"))
}

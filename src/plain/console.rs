//! Writes lines and asks questions in plain text, over any connection.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use crate::catalogue::GameId;
use crate::engine::{Change, Entry, Prompt, Row, Stopped};
use crate::rooms::RoomCode;
use crate::session::{CannotStart, Workers};
use crate::text;

/// Why plain-text play ended.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PlainExit {
    /// The player left, or their input ended. Everything is saved by then.
    #[error("The player left.")]
    Left,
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

    /// One line. The end of input, or `/quit`, is [`PlainExit::Left`].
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
        match self.io.read(&label(question), echo, until)? {
            ReadOutcome::Line(line) => match text::clean(&line) {
                entry if entry == "/quit" => Err(PlainExit::Left),
                entry => Ok(Some(entry)),
            },
            ReadOutcome::End => Err(PlainExit::Left),
            ReadOutcome::News => Ok(None),
        }
    }

    pub(super) fn list(&mut self, choices: &[impl AsRef<str>]) -> Result<(), PlainExit> {
        let numbered = choices.iter().map(AsRef::as_ref).zip(1..);
        let shown = numbered.filter(|(choice, _)| !choice.is_empty());
        self.say_all(shown.map(|(choice, number)| format!("{number}. {choice}")))
    }

    /// A form's rows with their values, numbered.
    pub(super) fn list_rows(&mut self, rows: &[Row]) -> Result<(), PlainExit> {
        self.list(
            &rows
                .iter()
                .map(|row| format!("{}: {}", row.label, row.value()))
                .collect::<Vec<_>>(),
        )
    }

    /// The place of one of the choices, asking until one is named.
    pub(super) fn choose(
        &mut self,
        choices: &[impl AsRef<str>],
        question: &str,
    ) -> Result<usize, PlainExit> {
        self.choose_or(choices, question, None)
    }

    /// Like [`Console::choose`], but an empty line may stand for a default.
    pub(crate) fn choose_or(
        &mut self,
        choices: &[impl AsRef<str>],
        question: &str,
        default: Option<usize>,
    ) -> Result<usize, PlainExit> {
        self.list(choices)?;
        loop {
            let entry = self.ask(question)?;
            if let Some(place) = default
                && entry.is_empty()
            {
                return Ok(place);
            }
            match Prompt::choice(&entry, choices.len()) {
                Ok(place) => return Ok(place),
                Err(why) => self.say(why)?,
            }
        }
    }

    /// A new value for a row of a form.
    pub(super) fn ask_for(&mut self, row: &Row) -> Result<Change, PlainExit> {
        Ok(match &row.entry {
            Entry::Choice { choices, chosen } => {
                Change::Choice(self.choose_or(choices, &row.label, Some(*chosen))?)
            }
            Entry::Text { .. } => Change::Text(self.ask(&row.label)?),
        })
    }

    pub(super) fn choose_game(&mut self, question: &str) -> Result<GameId, PlainExit> {
        Ok(GameId::ALL[self.choose(&GameId::ALL.map(GameId::name), question)?])
    }

    /// Tells how a game stands, and lists the choices.
    pub(super) fn show_prompt(&mut self, prompt: &Prompt) -> Result<(), PlainExit> {
        self.say_all([String::new()].iter().chain(&prompt.status))?;
        self.list(&prompt.choices)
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

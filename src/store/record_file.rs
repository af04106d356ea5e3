//! A record as TOML: the header, `[setup]`, and last the moves, one to a line.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::Summary;
use super::disk::{check_format, parse, read_own, toml_text};
use crate::catalogue::{AnyPlaythrough, GameId, Playable, with_game};
use crate::content::{FileError, FileProblem};
use crate::engine::{Game, Header, Playthrough, ReplayError, Seat, SeatOwners};
use crate::text::line_of;

/// A record's setup and moves, parsed as TOML but not yet converted to a game's types.
struct Body<'a> {
    setup: Part<'a>,
    moves: Vec<Part<'a>>,
}

/// A TOML value with its position in the file, for error messages.
type Part<'a> = Spanned<DeValue<'a>>;

impl<'a> Body<'a> {
    fn of(text: &'a str) -> Result<Self, FileProblem> {
        let root = DeTable::parse(text).map_err(|error| FileProblem::in_toml(text, &error))?;
        let mut root: DeTable = root.into_inner();
        let setup: Part = root
            .remove("setup")
            .ok_or_else(|| FileProblem::new("has no [setup]"))?;
        let moves: Option<Part> = match root.remove("play").map(Spanned::into_inner) {
            Some(DeValue::Table(mut play)) => play.remove("moves"),
            _ => None,
        };
        match moves.map(Spanned::into_inner) {
            Some(DeValue::Array(moves)) => Ok(Self {
                setup,
                moves: moves.into_iter().collect(),
            }),
            _ => Err(FileProblem::new("has no list of moves under [play]")),
        }
    }
}

fn read_part<T: DeserializeOwned>(text: &str, part: Part) -> Result<T, FileProblem> {
    T::deserialize(ValueDeserializer::from(part))
        .map_err(|error| FileProblem::in_toml(text, &error))
}

/// A saved game's file, of which only the header has been parsed.
#[derive(Clone, Debug)]
pub(crate) struct RecordFile {
    pub path: PathBuf,
    pub game: GameId,
    pub header: Header,
    text: String,
}

impl RecordFile {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, read_own(path)?)
    }

    /// `path` is what messages call the record.
    pub(crate) fn parse(path: &Path, text: String) -> Result<Self, FileError> {
        let header = || -> Result<(Header, GameId), FileProblem> {
            check_format(&text)?;
            if text.trim().is_empty() {
                return Err(FileProblem::new("is empty"));
            }

            let header: Header = parse(text.split("\n[").next().unwrap_or_default())?;
            let game = GameId::with_id(&header.game).ok_or_else(|| {
                FileProblem::new(format!(
                    "is a record of \"{}\", which this version does not have",
                    header.game
                ))
            })?;
            Ok((header, game))
        };
        let (header, game) = header().map_err(|problem| problem.in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            game,
            header,
            text,
        })
    }

    /// This record with its owners, for one that is stored apart from them.
    pub(crate) fn owned_by(mut self, owners: SeatOwners) -> Self {
        self.header.people = Some(owners);
        self
    }

    /// This record with no name and no owner in one seat.
    pub(crate) fn without_name(&self, seat: Seat) -> Result<NewRecord, FileError> {
        let damaged = |why: &dyn std::fmt::Display| FileProblem::new(why).in_file(&self.path);
        with_game!(self.game, G => {
            let mut game = self.replay::<G>()?.without_name(seat).map_err(|why| damaged(&why))?;
            game.header.set_owner(seat, None);
            RecordWriter::default().record(&game).map_err(|why| damaged(&why))
        })
    }

    pub(crate) fn replay_any(&self) -> Result<AnyPlaythrough, FileError> {
        with_game!(self.game, G => self.replay::<G>().map(G::any))
    }

    /// Plays the record through the rules.
    pub(crate) fn replay<G: Game>(&self) -> Result<Playthrough<G>, FileError> {
        let replay = || {
            if self.header.rules > G::RULES {
                return Err(FileProblem::new(format!(
                    "is from a newer version of Recess (rules {})",
                    self.header.rules.0
                )));
            }
            let body = Body::of(&self.text)?;
            let starts: Vec<usize> = body.moves.iter().map(|part| part.span().start).collect();
            let setup: G::Setup = read_part(&self.text, body.setup)?;
            let mut moves: Vec<G::Move> = Vec::new();
            for part in body.moves {
                moves.push(read_part(&self.text, part)?);
            }
            let game = Playthrough::<G>::replay(self.header.clone(), setup, moves);
            let mut game = game.map_err(|error| match error {
                ReplayError::Move { index, .. } => {
                    FileProblem::at(line_of(&self.text, starts[index]), error)
                }
                ReplayError::Setup(_) => FileProblem::new(error),
            })?;
            if game.header.people.is_none() {
                game.header.people = Some(SeatOwners::by_name(game.state().players()));
            }
            match game.header.resigned {
                Some(seat) if seat.0 >= game.state().players().len() => Err(FileProblem::new(
                    "the seat that resigned is not in the game",
                )),
                _ => Ok(game),
            }
        };
        replay().map_err(|problem| problem.in_file(&self.path))
    }
}

/// A game as it is to be stored.
#[derive(Clone)]
pub(crate) struct NewRecord {
    pub summary: Summary,
    /// The setup and the moves.
    body: String,
}

impl NewRecord {
    pub(crate) fn text(&self) -> io::Result<String> {
        Ok(format!(
            "{}\n{}",
            toml_text(&self.summary.header)?,
            self.body
        ))
    }

    /// This record without its owners, for a store that keeps them apart.
    pub(crate) fn without_owners(mut self) -> Self {
        self.summary.header.people = None;
        self
    }
}

/// Writes out one game's record again and again. Its setup, which may be long, is worked out once.
#[derive(Default)]
pub(crate) struct RecordWriter {
    setup: Option<String>,
}

impl RecordWriter {
    pub(crate) fn record<G: Playable>(&mut self, game: &Playthrough<G>) -> io::Result<NewRecord> {
        let setup = match &self.setup {
            Some(setup) => setup,
            None => self.setup.insert(setup_text::<G>(game.setup())?),
        };
        Ok(NewRecord {
            summary: Summary::of(game, Path::new("")),
            body: body_text(game, setup)?,
        })
    }
}

/// The `[setup]` section, which never changes during a game.
fn setup_text<G: Game>(setup: &G::Setup) -> io::Result<String> {
    /// Puts the setup under a `[setup]` heading.
    #[derive(Serialize)]
    struct Wrapped<'a, S> {
        setup: &'a S,
    }
    toml_text(&Wrapped { setup })
}

/// The moves come last, in one array, so that a truncated file fails to parse.
fn body_text<G: Game>(game: &Playthrough<G>, setup: &str) -> io::Result<String> {
    let mut text = format!("{setup}\n[play]\nmoves = [\n");
    for step in game.steps() {
        writeln!(
            text,
            "  {},",
            toml::Value::try_from(&step.mv).map_err(io::Error::other)?
        )
        .map_err(io::Error::other)?;
    }
    Ok(text + "]\n")
}

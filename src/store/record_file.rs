//! A record as TOML: the header, `[setup]`, and last the moves, one to a line.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::disk::{parse, read_own, toml_text};
use crate::catalogue::{AnyPlaythrough, GameId, Playable, with_game};
use crate::content::{FileError, Mistake};
use crate::engine::{Game, Header, Playthrough, ReplayError};
use crate::text::line_of;

#[derive(Deserialize)]
#[serde(bound = "")]
struct Body<G: Game> {
    setup: G::Setup,
    play: Play<G::Move>,
}

#[derive(Deserialize)]
struct Play<M> {
    moves: Vec<Spanned<M>>,
}

/// A record whose header has been read.
#[derive(Clone, Debug)]
pub(crate) struct RecordFile {
    pub path: PathBuf,
    pub game: GameId,
    pub(super) header: Header,
    text: String,
}

impl RecordFile {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let text = read_own(path)?;
        let header = || -> Result<(Header, GameId), Mistake> {
            if text.trim().is_empty() {
                return Err(Mistake::new("is empty"));
            }

            let header: Header = parse(text.split("\n[").next().unwrap_or_default())?;
            let game = GameId::with_id(&header.game).ok_or_else(|| {
                Mistake::new(format!(
                    "is a record of \"{}\", which this version does not have",
                    header.game
                ))
            })?;
            Ok((header, game))
        };
        let (header, game) = header().map_err(|mistake| mistake.in_file(path))?;
        Ok(Self { path: path.to_owned(), game, header, text })
    }

    pub(crate) fn replay_any(&self) -> Result<AnyPlaythrough, FileError> {
        with_game!(self.game, G => self.replay::<G>().map(G::any))
    }

    /// Plays the record through the rules.
    pub(crate) fn replay<G: Game>(&self) -> Result<Playthrough<G>, FileError> {
        let replay = || {
            if self.header.rules > G::RULES {
                return Err(Mistake::new(format!(
                    "is from a newer version of Recess (rules {})",
                    self.header.rules.0
                )));
            }
            let Body::<G> { setup, play: Play { moves } } = parse(&self.text)?;
            let game = Playthrough::<G>::replay(
                self.header.clone(),
                setup,
                moves.iter().map(|mv| mv.get_ref().clone()),
            );
            let game = game.map_err(|error| match error {
                ReplayError::Move { index, .. } => {
                    Mistake::at(line_of(&self.text, moves[index].span().start), error)
                }
                ReplayError::Setup(_) => Mistake::new(error),
            })?;
            match game.header.resigned {
                Some(seat) if seat.0 >= game.state().players().len() => {
                    Err(Mistake::new("the seat that resigned is not in the game"))
                }
                _ => Ok(game),
            }
        };
        replay().map_err(|mistake| mistake.in_file(&self.path))
    }
}

/// The part of a record that never changes.
pub(super) fn setup_text<G: Game>(setup: &G::Setup) -> io::Result<String> {
    #[derive(Serialize)]
    struct Wrapped<'a, S> {
        setup: &'a S,
    }
    toml_text(&Wrapped { setup })
}

/// The moves come last, in one array, so that a file cut short anywhere fails to parse.
pub(super) fn record_text<G: Game>(game: &Playthrough<G>, setup: &str) -> io::Result<String> {
    let header = toml_text(&game.header)?;
    let mut text = format!("{header}\n{setup}\n[play]\nmoves = [\n");
    for step in game.steps() {
        writeln!(text, "  {},", toml::Value::try_from(&step.mv).map_err(io::Error::other)?)
            .map_err(io::Error::other)?;
    }
    Ok(text + "]\n")
}

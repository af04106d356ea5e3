//! [`Options`] as a form, which the screen and plain text both show.

use super::options::BUILT_IN_PACKS;
use super::{GameId, Options, Playable, with_game};
use crate::engine::Level;
use crate::games::hangman::{self, Difficulty};
use crate::games::mastermind::{self, Board};
use crate::games::{dice, lion};

const CONTROLS: [Option<Level>; 3] = [None, Some(Level::Casual), Some(Level::Expert)];
const LENGTHS: std::ops::RangeInclusive<usize> = 4..=10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Mode,
    Players,
    Name(usize),
    /// Whether a seat is a person's or the computer's.
    Control(usize),
    /// The computer's level, where it has the second seat.
    Skill,
    Pack,
    PackFolder,
    Words,
    WordFile,
    Difficulty,
    Length,
    TurnsEach,
    Preset,
    Pegs,
    Colours,
    Repeats,
    Guesses,
    Seed,
}

pub(crate) enum Entry<'a> {
    Choice { choices: Vec<String>, chosen: usize },
    Text { text: &'a str, if_empty: &'static str },
}

impl Options {
    pub(crate) fn fields(&self) -> Vec<Field> {
        let mode = (self.game.guide().modes.len() > 1).then_some(Field::Mode);
        mode.into_iter()
            .chain(with_game!(self.game, G => G::fields(self)))
            .chain([Field::Seed])
            .collect()
    }

    pub(crate) fn label(&self, field: Field) -> String {
        let alone = self
            .fields()
            .iter()
            .filter(|field| matches!(field, Field::Name(_) | Field::Control(_)))
            .count()
            == 1;
        match field {
            Field::Name(_) if alone => "Name".into(),
            Field::Name(seat) => format!("Name {}", seat + 1),
            Field::Control(seat) => format!("Seat {}", seat + 1),
            Field::Skill => "Computer".into(),
            Field::PackFolder => "Folder".into(),
            Field::WordFile => "File".into(),
            Field::TurnsEach => "Turns each".into(),
            plain => format!("{plain:?}"),
        }
    }

    /// A line of help for a field.
    pub(crate) fn note(&self, field: Field) -> &'static str {
        match field {
            Field::Mode => &self.game.guide().modes[self.mode].pitch,
            Field::Name(_) => "Records are kept by name.",
            Field::Control(_) | Field::Skill => {
                "Casual takes the best gain in sight. Expert plays the coach's move."
            }
            Field::Pack | Field::PackFolder => {
                "A pack is a folder of characters, events and riddles."
            }
            Field::Words | Field::WordFile => {
                "Your own list has one word or phrase a line, in any alphabet."
            }
            Field::Seed => {
                "Leave it empty for a fresh game, or type a friend's seed to meet the same luck."
            }
            _ => "",
        }
    }

    /// The numbers that a field offers, and the one chosen.
    fn numbers(&self, field: Field) -> Option<(std::ops::RangeInclusive<usize>, usize)> {
        Some(match field {
            Field::Players if self.game == GameId::Dice => (1..=dice::MOST_PLAYERS, self.players),
            Field::Players => (
                2..=self.own_pack.as_ref().map_or(lion::MOST_PLAYERS, |pack| {
                    pack.characters.len().clamp(self.players, lion::MOST_PLAYERS)
                }),
                self.players,
            ),
            Field::TurnsEach => (1..=5, self.turns_each.into()),
            Field::Pegs => (3..=mastermind::MOST_PEGS, self.board.pegs),
            Field::Colours => (2..=mastermind::MOST_COLOURS, self.board.colours),
            Field::Guesses => (1..=mastermind::MOST_GUESSES, self.board.guesses),
            _ => return None,
        })
    }

    pub(crate) fn entry(&self, field: Field) -> Entry<'_> {
        fn choice<S: ToString>(
            choices: impl IntoIterator<Item = S>,
            chosen: usize,
        ) -> Entry<'static> {
            Entry::Choice {
                choices: choices.into_iter().map(|choice| choice.to_string()).collect(),
                chosen,
            }
        }
        const UNNAMED: [&str; lion::MOST_PLAYERS] =
            ["Player 1", "Player 2", "Player 3", "Player 4", "Player 5"];
        if let Some((range, number)) = self.numbers(field) {
            return choice(range.clone(), number - range.start());
        }
        match field {
            Field::Mode => choice(self.game.guide().modes.iter().map(|mode| &mode.name), self.mode),
            Field::Name(seat) => Entry::Text { text: &self.names[seat], if_empty: UNNAMED[seat] },
            Field::Control(seat) => choice(
                ["Person", "Computer, casual", "Computer, expert"],
                CONTROLS.iter().position(|&one| one == self.controls[seat]).unwrap_or(0),
            ),
            Field::Skill => choice(["Casual", "Expert"], usize::from(self.skill == Level::Expert)),
            Field::Pack => {
                let own = self
                    .installed
                    .iter()
                    .map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
                choice(
                    BUILT_IN_PACKS
                        .iter()
                        .map(|pack| pack.0.into())
                        .chain(own)
                        .chain(["Another folder".into()]),
                    self.pack,
                )
            }
            Field::PackFolder => {
                Entry::Text { text: &self.pack_folder, if_empty: "a pack's folder" }
            }
            Field::Words if self.mode != 0 => {
                choice(["Common words", "Your own list"], usize::from(self.types_words()))
            }
            Field::Words => {
                let categories = hangman::categories().iter().map(|category| category.name);
                choice(
                    ["Any category"].into_iter().chain(categories).chain(["Your own list"]),
                    self.words,
                )
            }
            Field::WordFile => {
                Entry::Text { text: &self.word_file, if_empty: "a word list's path" }
            }
            Field::Difficulty => choice(Difficulty::NAMES, self.difficulty as usize),
            Field::Length => {
                let lengths = LENGTHS.map(|length| format!("{length} letters"));
                choice(
                    ["Any".into()].into_iter().chain(lengths),
                    self.length.map_or(0, |length| length + 1 - LENGTHS.start()),
                )
            }
            Field::Preset => {
                let own = self.board.preset().is_none().then_some("Your own");
                let chosen = Board::PRESETS.iter().position(|preset| preset.1 == self.board);
                choice(
                    Board::PRESETS.map(|preset| preset.0).into_iter().chain(own),
                    chosen.unwrap_or(Board::PRESETS.len()),
                )
            }
            Field::Repeats => choice(["Allowed", "Not allowed"], usize::from(!self.board.repeats)),
            _ => Entry::Text { text: &self.seed, if_empty: "fresh" },
        }
    }

    /// Sets a field to one of the choices of its [`Entry`].
    pub(crate) fn choose(&mut self, field: Field, chosen: usize) {
        let number = self.numbers(field).map_or(0, |(range, _)| range.start() + chosen);
        match field {
            Field::Mode => self.mode = chosen,
            Field::Players => self.players = number,
            Field::Control(seat) => self.controls[seat] = CONTROLS[chosen],
            Field::Skill => self.skill = [Level::Casual, Level::Expert][chosen],
            Field::Pack => {
                self.pack = chosen;
                self.own_pack = None;
                self.loaded = None;
            }
            Field::Words if self.mode != 0 => {
                self.words = chosen * (hangman::categories().len() + 1)
            }
            Field::Words => self.words = chosen,
            Field::Difficulty => self.difficulty = Difficulty::ALL[chosen],
            Field::Length => {
                self.length = chosen.checked_sub(1).map(|place| LENGTHS.start() + place)
            }
            Field::TurnsEach => self.turns_each = number as u8,
            Field::Preset => {
                self.board = Board::PRESETS.get(chosen).map_or(self.board, |preset| preset.1)
            }
            Field::Pegs => self.board.pegs = number,
            Field::Colours => self.board.colours = number,
            Field::Guesses => self.board.guesses = number,
            Field::Repeats => self.board.repeats = chosen == 0,
            Field::Name(_) | Field::PackFolder | Field::WordFile | Field::Seed => {}
        }
    }

    pub(crate) fn set_text(&mut self, field: Field, text: &str) {
        text.clone_into(match field {
            Field::Name(seat) => &mut self.names[seat],
            Field::PackFolder => &mut self.pack_folder,
            Field::WordFile => &mut self.word_file,
            _ => &mut self.seed,
        });
    }
}

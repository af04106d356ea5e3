//! Hangman: find the word before the sixth miss.

mod coach;
mod lexicon;
mod patterns;
mod search;
mod secrets;
mod solver;
#[cfg(test)]
mod tests;
mod word;
mod wording;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::coach::Knowledge;
pub(crate) use self::lexicon::Lexicon;
pub(crate) use self::secrets::{Difficulty, categories, common_words, deal_candidates, dictionary};
pub(crate) use self::solver::{EXPERT_WIDTH, Sleuth};
pub(crate) use self::word::{Cell, LIVES, LONGEST, Puzzle, Word};
use crate::engine::{
    BadSetup, ChanceKey, Dealer, Game, IllegalMove, Player, Seat, Standing, Tag, Turn,
};
use crate::text::{base_letter, capital};

/// The kinds of [`Tag`]: a solo game's secret, and the misses made on each word.
pub(crate) const SECRET: &str = "secret";
pub(crate) const MISSES: &str = "misses";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    Solo {
        secret: Word,
        category: String,
    },
    /// `length` is the number of letters that every secret must have.
    Versus {
        turns_each: u8,
        length: Option<usize>,
    },
    /// The first seat sets a word for the second.
    Computer,
    Evil {
        candidates: Arc<[Word]>,
    },
}

impl Mode {
    pub(crate) const IDS: [&str; 4] = ["solo", "versus", "computer", "evil"];
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub players: Vec<Player>,
    pub mode: Mode,
    /// In `computer` mode, some of the player's own list, for the computer to go on with later.
    #[serde(default, skip_serializing_if = "<[Word]>::is_empty")]
    pub known: Arc<[Word]>,
    /// `None` in a game read from a record, which knows only the words that the record kept.
    #[serde(skip)]
    pub knowledge: Option<Knowledge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    Secret(Word),
    Guess(char),
    /// Evil's reply: the cells, counted from 0, that hold the letter.
    Reveal(Vec<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    WordSet,
    Guessed {
        letter: char,
        hits: usize,
    },
    /// The round with this index has ended.
    Ended(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Setting,
    Guessing,
    Dodging(char),
    Over,
}

/// One word and the attempt to find it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    pub guesser: Seat,
    /// Every word that the secret may still be. Only `evil` has more than one.
    family: Arc<[Word]>,
    pub puzzle: Puzzle,
}

impl Round {
    fn new(guesser: Seat, family: Arc<[Word]>) -> Self {
        Self { guesser, puzzle: Puzzle::new(&family[0]), family }
    }

    /// A word of which every answer so far is true.
    pub(crate) fn secret(&self) -> &Word {
        &self.family[self.family.len() / 2]
    }

    /// Each cell as it is shown, `None` while it is hidden.
    pub(crate) fn shown(&self) -> impl Iterator<Item = Option<String>> {
        let cells = self.secret().cells().zip(&self.puzzle.cells);
        cells.map(|((text, _), &cell)| {
            (cell != Cell::Hidden).then(|| text.chars().map(capital).collect())
        })
    }

    /// The places of the letter in the largest family, with the fewest hits among equals.
    fn dodge(&self, letter: char) -> Vec<usize> {
        let mut sizes: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        for word in self.family.iter() {
            *sizes.entry(word.places(letter)).or_default() += 1;
        }
        let largest =
            sizes.into_iter().max_by_key(|(places, size)| (*size, std::cmp::Reverse(places.len())));
        largest.map(|(places, _)| places).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hangman {
    players: Vec<Player>,
    pub mode: Mode,
    /// Every round begun. Only the last may be unfinished.
    pub rounds: Vec<Round>,
    pub phase: Phase,
    knowledge: Knowledge,
}

pub(crate) struct View {
    /// `None` while a secret is to be set.
    puzzle: Option<Puzzle>,
    length: Option<usize>,
    knowledge: Knowledge,
}

impl Hangman {
    pub(crate) fn total_rounds(&self) -> usize {
        if let Mode::Versus { turns_each, .. } = self.mode {
            2 * usize::from(turns_each.max(1))
        } else {
            1
        }
    }

    fn length(&self) -> Option<usize> {
        if let Mode::Versus { length, .. } = self.mode { length } else { None }
    }

    /// Who sets the next word. The other seat guesses it.
    pub(crate) fn setter(&self) -> Seat {
        Seat(self.rounds.len() % 2)
    }

    /// The lives left on the words that a seat found.
    pub(crate) fn score(&self, seat: Seat) -> usize {
        let found =
            self.rounds.iter().filter(|round| round.guesser == seat && round.puzzle.is_solved());
        found.map(|round| round.puzzle.lives()).sum()
    }

    fn answer(&mut self, letter: char, places: &[usize]) -> Result<Vec<Event>, IllegalMove> {
        let index = self.rounds.len() - 1;
        let total = self.total_rounds();
        let round = &mut self.rounds[index];
        let family: Arc<[Word]> =
            round.family.iter().filter(|word| word.places(letter) == places).cloned().collect();
        IllegalMove::unless(!family.is_empty(), "No word fits that reply.")?;
        round.family = family;
        round.puzzle.reveal(letter, places);
        let mut events = vec![Event::Guessed { letter, hits: places.len() }];
        self.phase = Phase::Guessing;
        if round.puzzle.is_over() {
            events.push(Event::Ended(index));
            self.phase = if index + 1 == total { Phase::Over } else { Phase::Setting };
        }
        Ok(events)
    }
}

impl Game for Hangman {
    const ID: &'static str = "hangman";
    const RULES: u32 = 1;

    type Setup = Setup;
    type Move = Move;
    type Event = Event;
    type View = View;

    fn start(setup: &Setup) -> Result<Self, BadSetup> {
        let family: Option<Arc<[Word]>> = match &setup.mode {
            Mode::Solo { secret, .. } => Some([secret.clone()].into()),
            Mode::Evil { candidates } => {
                let blank = candidates.first().map(Puzzle::new);
                let alike =
                    blank.is_some_and(|blank| candidates.iter().all(|word| blank.could_be(word)));
                BadSetup::unless(alike, "Evil needs words of one length and one script.")?;
                Some(Arc::clone(candidates))
            }
            Mode::Versus { .. } | Mode::Computer => None,
        };
        let seats = if family.is_some() { 1 } else { 2 };
        BadSetup::unless(
            setup.players.len() == seats,
            "Solo and evil take one player, and the other modes two.",
        )?;
        Ok(Self {
            players: setup.players.clone(),
            mode: setup.mode.clone(),
            phase: if family.is_some() { Phase::Guessing } else { Phase::Setting },
            rounds: family.map(|family| Round::new(Seat(0), family)).into_iter().collect(),
            knowledge: setup.knowledge.clone().unwrap_or_else(|| match &setup.mode {
                Mode::Evil { candidates } => Knowledge::with_list(Arc::clone(candidates)),
                _ if setup.known.is_empty() => Knowledge::default(),
                _ => Knowledge::with_list(Arc::clone(&setup.known)),
            }),
        })
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn mode(&self) -> &'static str {
        Mode::IDS[match self.mode {
            Mode::Solo { .. } => 0,
            Mode::Versus { .. } => 1,
            Mode::Computer => 2,
            Mode::Evil { .. } => 3,
        }]
    }

    fn turn(&self) -> Turn {
        match (self.phase, self.rounds.last()) {
            (Phase::Guessing, Some(round)) => Turn::Seat(round.guesser),
            (Phase::Dodging(_), _) => Turn::Chance(ChanceKey::new("dodge", &[])),
            (Phase::Over, _) => Turn::Over,
            _ => Turn::Seat(self.setter()),
        }
    }

    fn draw(&self, _: &mut Dealer) -> Move {
        Move::Reveal(match (self.phase, self.rounds.last()) {
            (Phase::Dodging(letter), Some(round)) => round.dodge(letter),
            _ => Vec::new(),
        })
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        match (self.phase, mv, self.rounds.last()) {
            (Phase::Setting, Move::Secret(secret), _) => {
                let letters = secret.letters().count();
                if let Some(length) = self.length().filter(|&length| length != letters) {
                    return Err(IllegalMove(format!(
                        "The secret needs {length} letters, and that has {letters}."
                    )));
                }
                self.rounds.push(Round::new(Seat(1 - self.setter().0), [secret.clone()].into()));
                self.phase = Phase::Guessing;
                Ok(vec![Event::WordSet])
            }
            (Phase::Guessing, &Move::Guess(typed), Some(round)) => {
                let letter = base_letter(typed);
                IllegalMove::unless(
                    typed.is_alphabetic(),
                    "Guess a letter. That cost you nothing.",
                )?;
                IllegalMove::unless(
                    round.puzzle.alphabet.contains(&letter),
                    "That letter is not in this word's alphabet.",
                )?;
                IllegalMove::unless(
                    !round.puzzle.tried.contains(&letter),
                    &format!("{} has been tried already.", capital(letter)),
                )?;
                if matches!(self.mode, Mode::Evil { .. }) {
                    self.phase = Phase::Dodging(letter);
                    return Ok(Vec::new());
                }
                self.answer(letter, &round.secret().places(letter))
            }
            (Phase::Dodging(letter), Move::Reveal(places), _) => self.answer(letter, places),
            _ => Err(IllegalMove::out_of_turn()),
        }
    }

    fn view(&self, _: Seat) -> View {
        let puzzle = self
            .rounds
            .last()
            .filter(|_| self.phase != Phase::Setting)
            .map(|round| round.puzzle.clone());
        View { puzzle, length: self.length(), knowledge: self.knowledge.clone() }
    }

    fn standings(&self) -> Vec<Standing> {
        let over = self.phase == Phase::Over;
        let mut standings = Self::RANKING
            .rank((0..self.players.len()).map(|seat| self.score(Seat(seat)) as f64), over);
        if let ([round], 1) = (&self.rounds[..], self.total_rounds()) {
            for (seat, standing) in standings.iter_mut().enumerate() {
                standing.won = over && round.puzzle.is_solved() == (Seat(seat) == round.guesser);
            }
        }
        standings
    }

    fn tags(&self, seat: Seat) -> Vec<Tag> {
        let ended =
            self.rounds.iter().filter(|round| round.guesser == seat && round.puzzle.is_over());
        let secret = if let Mode::Solo { secret, .. } = &self.mode {
            Some(Tag::new(SECRET, secret.as_str()))
        } else {
            None
        };
        ended.map(|round| Tag::new(MISSES, LIVES - round.puzzle.lives())).chain(secret).collect()
    }
}

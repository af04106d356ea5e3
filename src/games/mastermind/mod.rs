//! Mastermind: break a code of coloured pegs.

mod coach;
mod code;
mod deduction;
mod deduction_words;
mod drawbacks;
mod params;
mod pencil;
mod pool;
mod puzzles;
mod reasons;
mod rivals;
mod solver;
mod strategy;
mod symmetry;
#[cfg(test)]
mod tests;
mod wording;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use self::coach::CachedSolver;
pub(crate) use self::code::{
    BoardSpec, Code, MOST_COLOURS, MOST_GUESSES, MOST_PEGS, Mark, Preset, Row, digit,
};
pub(crate) use self::params::Params;
pub(crate) use self::solver::Solver;
#[cfg(any(test, feature = "bench"))]
pub(crate) use self::strategy::baseline;
use crate::engine::{
    BadSetup, ChanceKey, Game, IllegalMove, Memo, Player, Ranking, RulesVersion, Seat, SeededRng,
    Standing, Tag, Turn,
};

/// The kind of [`Tag`] that holds the guesses taken to break a code.
pub(crate) const GUESSES: &str = "guesses";

/// A way to play Mastermind, which decides who sets the code and who breaks it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Solo,
    Versus,
    /// The first seat thinks of a code and marks the second seat's guesses.
    Computer,
}

/// What a game of Mastermind starts from. A record stores it with the moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub players: Vec<Player>,
    pub mode: Mode,
    /// In `versus`, how many codes each player breaks.
    pub turns_each: u8,
    pub board: BoardSpec,
    #[serde(skip)]
    pub cached_solver: Memo<CachedSolver>,
}

/// A move in Mastermind, as a record stores it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    Secret(Code),
    Guess(Code),
    Mark(Mark),
    /// A new mark for a row, counted from 0.
    Correct {
        row: usize,
        mark: Mark,
    },
}

/// Something that a move made happen, for the log and the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    CodeSet,
    Marked {
        number: usize,
        row: Row,
    },
    Contradiction,
    /// The round with this index has ended.
    Ended(usize),
}

/// What a game of Mastermind is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Setting,
    Guessing,
    Marking(Code),
    /// No code fits the marks, so the setter must change one.
    Correcting,
    Over,
}

/// One code and the attempt to break it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    pub breaker: Seat,
    /// `None` where the code is only in a player's head, or is not the viewer's to know.
    pub secret: Option<Code>,
    pub rows: Vec<Row>,
}

/// The state of a game of Mastermind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mastermind {
    players: Vec<Player>,
    pub mode: Mode,
    pub board: BoardSpec,
    pub round: Round,
    /// The rounds that have ended.
    pub past: Vec<Round>,
    pub rounds: usize,
    pub phase: Phase,
    cached_solver: Memo<CachedSolver>,
}

impl Mastermind {
    pub(crate) fn setter(&self) -> Seat {
        Seat((self.round.breaker.0 + 1) % self.players.len())
    }

    pub(crate) fn is_broken(&self, round: &Round) -> bool {
        round
            .rows
            .last()
            .is_some_and(|row| row.mark == self.board.win())
    }

    /// Guesses taken. A code not broken counts one more than the board allows.
    pub(crate) fn score(&self, seat: Seat) -> usize {
        let rounds = self
            .past
            .iter()
            .filter(|round| round.breaker == seat || self.mode == Mode::Computer);
        rounds
            .map(|round| round.rows.len() + usize::from(!self.is_broken(round)))
            .sum()
    }

    fn check_mark(&self, mark: Mark) -> Result<(), IllegalMove> {
        let fits = usize::from(mark.black) + usize::from(mark.white) <= self.board.pegs;
        IllegalMove::unless(fits, "There are more marks than pegs.")?;
        IllegalMove::unless(
            self.board.marks().any(|known| known == mark),
            "With all other pegs in place, the last cannot be white.",
        )
    }

    /// Moves on after the row with this index has been marked.
    fn marked(&mut self, index: usize) -> Vec<Event> {
        let mut events = vec![Event::Marked {
            number: index + 1,
            row: self.round.rows[index],
        }];
        self.phase =
            if self.round.secret.is_none() && self.board.fitting(&self.round.rows).is_empty() {
                events.push(Event::Contradiction);
                Phase::Correcting
            } else if self.is_broken(&self.round) || self.round.rows.len() == self.board.guesses {
                events.push(Event::Ended(self.past.len()));
                self.past.push(self.round.clone());
                if self.past.len() == self.rounds {
                    Phase::Over
                } else {
                    self.round = Round {
                        breaker: self.setter(),
                        secret: None,
                        rows: Vec::new(),
                    };
                    Phase::Setting
                }
            } else {
                Phase::Guessing
            };
        events
    }
}

impl Game for Mastermind {
    const ID: &'static str = "mastermind";
    const RULES: RulesVersion = RulesVersion(1);
    const RANKING: Ranking = Ranking::LowestWins;

    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup, _: RulesVersion) -> Result<Self, BadSetup> {
        setup.board.validate()?;
        let (seats, rounds, phase) = match setup.mode {
            Mode::Solo => (1, 1, Phase::Setting),
            Mode::Versus => (2, 2 * usize::from(setup.turns_each.max(1)), Phase::Setting),
            Mode::Computer => (2, 1, Phase::Guessing),
        };
        BadSetup::unless(
            setup.players.len() == seats,
            "Solo takes one player, and the other modes two.",
        )?;
        Ok(Self {
            players: setup.players.clone(),
            mode: setup.mode,
            board: setup.board,
            round: Round {
                breaker: Seat(seats - 1),
                secret: None,
                rows: Vec::new(),
            },
            past: Vec::new(),
            rounds,
            phase,
            cached_solver: setup.cached_solver.clone(),
        })
    }

    fn setup_players(setup: &mut Setup) -> &mut [Player] {
        &mut setup.players
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn mode(&self) -> &'static str {
        self.mode.into()
    }

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Setting if self.mode == Mode::Solo => Turn::Chance(ChanceKey::new("code", &[])),
            Phase::Setting | Phase::Marking(_) | Phase::Correcting => Turn::Seat(self.setter()),
            Phase::Guessing => Turn::Seat(self.round.breaker),
            Phase::Over => Turn::Over,
        }
    }

    fn draw(&self, rng: &mut SeededRng) -> Move {
        Move::Secret(self.board.deal(rng))
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        match (self.phase, *mv) {
            (Phase::Setting, Move::Secret(secret)) => {
                self.board.check(secret)?;
                self.round.secret = Some(secret);
                self.phase = Phase::Guessing;
                Ok(vec![Event::CodeSet])
            }
            (Phase::Guessing, Move::Guess(guess)) => {
                self.board.check(guess)?;
                IllegalMove::unless(
                    self.round.rows.iter().all(|row| row.guess != guess),
                    "You have tried that code already.",
                )?;
                self.phase = Phase::Marking(guess);
                self.round.secret.map_or(Ok(Vec::new()), |secret| {
                    self.apply(&Move::Mark(secret.mark(&guess)))
                })
            }
            (Phase::Marking(guess), Move::Mark(mark)) => {
                self.check_mark(mark)?;
                self.round.rows.push(Row { guess, mark });
                Ok(self.marked(self.round.rows.len() - 1))
            }
            (Phase::Correcting, Move::Correct { row, mark }) => {
                self.check_mark(mark)?;
                let old = self
                    .round
                    .rows
                    .get_mut(row)
                    .ok_or_else(|| IllegalMove("There is no such row.".into()))?;
                IllegalMove::unless(old.mark != mark, "That row has those marks already.")?;
                old.mark = mark;
                if mark == self.board.win() {
                    self.round.rows.truncate(row + 1);
                }
                Ok(self.marked(row))
            }
            _ => Err(IllegalMove::out_of_turn()),
        }
    }

    fn conceal(&mut self, seat: Option<Seat>) {
        let is_setter = self.mode == Mode::Versus && seat == Some(self.setter());
        if self.phase != Phase::Over && !is_setter {
            self.round.secret = None;
        }
    }

    fn conceal_answers(&mut self) {
        if !self.is_broken(&self.round) {
            self.round.secret = None;
            for round in &mut self.past {
                round.secret = None;
            }
        }
    }

    fn standings(&self) -> Vec<Standing> {
        let over = self.phase == Phase::Over;
        let mut standings = Self::RANKING.rank(
            (0..self.players.len()).map(|seat| self.score(Seat(seat)) as f64),
            over,
        );
        if self.mode != Mode::Versus {
            for (seat, standing) in standings.iter_mut().enumerate() {
                standing.won =
                    over && self.is_broken(&self.round) == (Seat(seat) == self.round.breaker);
            }
        }
        standings
    }

    fn tags(&self, seat: Seat) -> Vec<Tag> {
        let broken = self
            .past
            .iter()
            .filter(|round| round.breaker == seat && self.is_broken(round));
        broken
            .map(|round| Tag::new(GUESSES, round.rows.len()))
            .collect()
    }
}

//! Five Dice: thirteen rounds, thirteen boxes.

mod card;
mod coach;
mod drawbacks;
mod lanes;
mod params;
mod prompt;
mod puzzles;
mod reasons;
mod rivals;
mod sets;
mod solver;
#[cfg(test)]
mod tests;
mod wording;

use serde::{Deserialize, Serialize};

pub(crate) use self::card::{Card, CardState, DICE, Fill, Slot, UPPER_GOAL};
use self::card::{Counts, FACES, counts};
pub(crate) use self::params::Params;
pub(crate) use self::solver::ValueTable;
#[cfg(any(test, feature = "bench"))]
pub(crate) use self::solver::baseline;
use crate::engine::{
    BadSetup, ChanceKey, Game, IllegalMove, Player, RulesVersion, Seat, SeededRng, Standing, Tag,
    Turn,
};

pub(crate) const ROLLS: usize = 3;
pub(crate) const ROUNDS: usize = Slot::ALL.len();
pub(crate) const MOST_PLAYERS: usize = 4;
/// A game alone counts as won from this score.
pub(crate) const SOLITAIRE_WIN: u16 = 200;

/// For each die, whether it is held back from the next roll.
pub(crate) type Held = [bool; DICE];

/// What a game of Five Dice starts from. A record stores it with the moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub players: Vec<Player>,
}

/// A move in Five Dice, as a record stores it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    Roll(Held),
    /// The outcome of a roll. All five are drawn, so that what is held cannot change what the
    /// others show.
    Rolled([u8; DICE]),
    Score(Slot),
}

/// Something that a move made happen, for the log and the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Rolled,
    Scored { seat: Seat, slot: Slot, fill: Fill },
}

/// The state of a game of Five Dice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dice {
    players: Vec<Player>,
    pub cards: Vec<Card>,
    /// Counted from 0.
    pub round: usize,
    pub seat: Seat,
    /// The rolls made this turn.
    pub rolls: usize,
    pub faces: [u8; DICE],
    pub held: Held,
    /// The player has rolled, and the faces are yet to be drawn.
    is_rolling: bool,
}

impl Dice {
    pub(crate) fn card(&self) -> &Card {
        &self.cards[self.seat.0]
    }

    fn counts(&self) -> Counts {
        counts(self.faces)
    }

    /// What a box would earn with the dice on the table.
    pub(crate) fn preview(&self, slot: Slot) -> Option<Fill> {
        if self.rolls > 0 {
            self.card().sheet.fill(slot, self.counts())
        } else {
            None
        }
    }
}

impl Game for Dice {
    const ID: &'static str = "dice";
    const RULES: RulesVersion = RulesVersion(1);

    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    /// Any full card is a score to race with.
    fn has_failed(&self, _: Seat) -> bool {
        false
    }

    fn start(Setup { players }: &Setup, _: RulesVersion) -> Result<Self, BadSetup> {
        BadSetup::unless(
            (1..=MOST_PLAYERS).contains(&players.len()),
            "Five Dice takes 1 to 4 players.",
        )?;
        Ok(Self {
            players: players.clone(),
            cards: vec![Card::default(); players.len()],
            round: 0,
            seat: Seat(0),
            rolls: 0,
            faces: [1, 2, 3, 4, 5],
            held: Held::default(),
            is_rolling: false,
        })
    }

    fn setup_players(setup: &mut Setup) -> &mut [Player] {
        &mut setup.players
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn mode(&self) -> &'static str {
        params::Mode::Classic.into()
    }

    fn turn(&self) -> Turn {
        match (self.round, self.is_rolling) {
            (ROUNDS, _) => Turn::Over,
            (_, true) => Turn::Chance(ChanceKey::new(
                "roll",
                &[self.round, self.seat.0, self.rolls],
            )),
            (_, false) => Turn::Seat(self.seat),
        }
    }

    fn draw(&self, rng: &mut SeededRng) -> Move {
        Move::Rolled(std::array::from_fn(|_| 1 + rng.below(FACES) as u8))
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        match (self.turn(), *mv) {
            (Turn::Seat(_), Move::Roll(held)) => {
                IllegalMove::unless(self.rolls < ROLLS, "That was the last roll. Choose a box.")?;
                IllegalMove::unless(
                    self.rolls > 0 || !held.contains(&true),
                    "Roll before holding any dice.",
                )?;
                IllegalMove::unless(
                    held.contains(&false),
                    "All five are held. Let one go, or choose a box.",
                )?;
                self.held = held;
                self.is_rolling = true;
                Ok(Vec::new())
            }
            (Turn::Chance(_), Move::Rolled(faces)) => {
                IllegalMove::unless(
                    faces.iter().all(|face| (1..=FACES as u8).contains(face)),
                    "A die shows 1 to 6.",
                )?;
                self.faces = std::array::from_fn(|die| {
                    if self.held[die] {
                        self.faces[die]
                    } else {
                        faces[die]
                    }
                });
                self.rolls += 1;
                self.is_rolling = false;
                Ok(vec![Event::Rolled])
            }
            (Turn::Seat(seat), Move::Score(slot)) => {
                IllegalMove::unless(self.rolls > 0, "Roll the dice first.")?;
                let fill = self.cards[seat.0].write(slot, counts(self.faces))?;
                self.seat = Seat((seat.0 + 1) % self.players.len());
                self.round += usize::from(self.seat == Seat(0));
                self.rolls = 0;
                self.held = Held::default();
                Ok(vec![Event::Scored { seat, slot, fill }])
            }
            _ => Err(IllegalMove::out_of_turn()),
        }
    }

    /// Nothing in this game is hidden.
    fn conceal(&mut self, _: Option<Seat>) {}

    fn standings(&self) -> Vec<Standing> {
        let can_win = self.cards.len() > 1 || self.card().total() >= SOLITAIRE_WIN;
        Self::RANKING.rank(
            self.cards.iter().map(|card| card.total().into()),
            self.round == ROUNDS && can_win,
        )
    }

    fn tags(&self, _: Seat) -> Vec<Tag> {
        Vec::new()
    }
}

//! The UI of Mastermind: entering a row of pegs, or the marks for a guess.

mod board;
mod draw;
mod ending;
mod peg;

use ratatui::layout::Rect;

use super::{EndPage, EndScene, GameUi, HasUi, Pause, Scene};
use crate::engine::{Game, IllegalMove, SeenMove};
use crate::games::mastermind::{Code, Event, MOST_PEGS, Mark, Mastermind, Mode, Move, Phase};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::Context;

impl HasUi for Mastermind {
    type Ui = MastermindUi;
}

/// The state of the Mastermind UI: a row of slots, filled with pegs or, when marking, numbers.
#[derive(Default)]
pub(crate) struct MastermindUi {
    slots: Vec<Option<u8>>,
    held: [bool; MOST_PEGS],
    cursor: usize,
}

/// The label, least value and greatest value of each number to enter. Empty when entering pegs.
fn counters(game: &Mastermind) -> Vec<(&'static str, u8, u8)> {
    let marks = [
        ("Black", 0, game.board.pegs as u8),
        ("White", 0, game.board.pegs as u8),
    ];
    match game.phase {
        Phase::Marking(_) => marks.into(),
        Phase::Correcting => [("Row", 1, game.round.rows.len() as u8)]
            .into_iter()
            .chain(marks)
            .collect(),
        _ => Vec::new(),
    }
}

impl MastermindUi {
    /// Fills the slot under the cursor, and moves on to the next that is not held.
    fn put(&mut self, value: u8) {
        self.slots[self.cursor] = Some(value);
        self.cursor = (self.cursor + 1..self.slots.len())
            .find(|&slot| !self.held[slot])
            .unwrap_or(self.cursor);
    }

    fn entered_move(&self, game: &Mastermind) -> Result<Move, IllegalMove> {
        let values: Option<Vec<u8>> = self.slots.iter().copied().collect();
        let values = values
            .ok_or_else(|| IllegalMove(format!("Fill all {} pegs first.", game.board.pegs)))?;
        Ok(match (game.phase, &values[..]) {
            (Phase::Marking(_), &[black, white]) => Move::Mark(Mark { black, white }),
            (Phase::Correcting, &[row, black, white]) => Move::Correct {
                row: usize::from(row) - 1,
                mark: Mark { black, white },
            },
            (Phase::Setting, _) => Move::Secret(Code::new(values)),
            _ => Move::Guess(Code::new(values)),
        })
    }
}

impl GameUi<Mastermind> for MastermindUi {
    fn move_millis(step: &SeenMove<Mastermind>) -> u32 {
        if step.after.mode != Mode::Computer
            && matches!(step.events[..], [Event::Marked { .. }, ..])
        {
            500
        } else {
            0
        }
    }

    fn prepare(&mut self, game: &Mastermind, _: &Context) {
        let last = if game.phase == Phase::Guessing {
            game.round.rows.last()
        } else {
            None
        };
        if last.is_none() {
            self.held = Default::default();
        }
        let carried = (0..game.board.pegs).map(|place| match last {
            Some(row) if self.held[place] => Some(row.guess.pegs()[place]),
            _ => None,
        });
        let counters = counters(game);
        self.slots = if counters.is_empty() {
            carried.collect()
        } else {
            counters.iter().map(|&(_, least, _)| Some(least)).collect()
        };
        self.cursor = self
            .held
            .iter()
            .take(self.slots.len())
            .position(|&held| !held)
            .unwrap_or(0);
    }

    fn pause(game: &Mastermind, _: bool) -> Option<Pause> {
        let setter = game.name(game.setter());
        let breaker = game.name(game.round.breaker);
        match (game.mode, game.phase) {
            (Mode::Versus, Phase::Setting) => Some(Pause::handover(format!(
                "{setter} sets the next code. {breaker}, look away!"
            ))),
            (Mode::Versus, _) if game.round.rows.is_empty() => {
                Some(Pause::handover(format!("Hand over to {breaker}.")))
            }
            _ => None,
        }
    }

    /// Or one guess too many would become the breaker's own code.
    fn pause_at_table(game: &Mastermind) -> Option<Pause> {
        let ended = game.past.last().filter(|_| game.phase == Phase::Setting)?;
        Some(Pause {
            text: game.outcome(ended),
            label: "set your code",
        })
    }

    fn commands(&self, game: &Mastermind) -> Vec<Command> {
        let pegs = [
            Keys::Digits(game.board.colours).to("peg"),
            Action::Erase.to("erase"),
        ];
        match game.phase {
            Phase::Guessing => [
                &[Action::Confirm.to("guess")],
                &pegs[..],
                &[
                    Action::ROLL.to("hold"),
                    Keys::LEFT_RIGHT.to_move(),
                    Keys::UP_DOWN.to("colour"),
                ],
            ]
            .concat(),
            Phase::Setting => [
                &[Action::Confirm.to("set the code")],
                &pegs[..],
                &[Keys::LEFT_RIGHT.to_move(), Keys::UP_DOWN.to("colour")],
            ]
            .concat(),
            _ => vec![
                Action::Confirm.to("mark"),
                Keys::Number.to("how many"),
                Keys::UP_DOWN.to_move(),
                Keys::LEFT_RIGHT.to("change"),
            ],
        }
    }

    fn act(&mut self, game: &Mastermind, action: Action) -> Result<Option<Move>, IllegalMove> {
        let count = self.slots.len();
        // A click on either side of a number changes it at once.
        let action = match action {
            Action::Pick(place) | Action::Look(place) if place < counters(game).len() => {
                self.cursor = place;
                if action == Action::Pick(place) {
                    Action::Right
                } else {
                    Action::Left
                }
            }
            _ => action,
        };
        let value = self.slots[self.cursor];
        let counter = counters(game).get(self.cursor).copied();
        let (least, most) = counter
            .map_or((0, game.board.colours as u8 - 1), |(_, least, most)| {
                (least, most)
            });
        // Pegs are in a row and counters in a column, so the two pairs of arrows swap roles.
        let [back, forward, less, more] = if counter.is_some() {
            [Action::Up, Action::Down, Action::Left, Action::Right]
        } else {
            [Action::Left, Action::Right, Action::Down, Action::Up]
        };
        match action {
            Action::Confirm => return self.entered_move(game).map(Some),
            Action::Digit(number) if counter.is_some() => {
                IllegalMove::unless(
                    (least..=most).contains(&number),
                    &format!("That is a number from {least} to {most}."),
                )?;
                self.put(number);
            }
            Action::Digit(number) => self.put(number - 1),
            Action::Erase => {
                self.cursor -= usize::from(value.is_none() && self.cursor > 0);
                self.slots[self.cursor] = None;
                self.held[self.cursor] = false;
            }
            Action::ROLL => {
                // Holding an empty slot copies the peg from the previous guess.
                let above = game
                    .round
                    .rows
                    .last()
                    .map(|row| row.guess.pegs()[self.cursor]);
                self.slots[self.cursor] = Some(
                    value
                        .or(above)
                        .ok_or_else(|| IllegalMove("Place a peg, and then hold it.".into()))?,
                );
                self.held[self.cursor] ^= true;
            }
            Action::Pick(place) if place != self.cursor => self.cursor = place.min(count - 1),
            _ if action == back => self.cursor = (self.cursor + count - 1) % count,
            _ if action == forward => self.cursor = (self.cursor + 1) % count,
            _ if action == less => {
                self.slots[self.cursor] = Some(
                    value
                        .filter(|&value| value > least)
                        .map_or(most, |value| value - 1),
                )
            }
            _ if action == more || matches!(action, Action::Pick(_)) => {
                self.slots[self.cursor] = Some(
                    value
                        .filter(|&value| value < most)
                        .map_or(least, |value| value + 1),
                )
            }
            _ => {}
        }
        Ok(None)
    }

    fn suggest(&mut self, _: &Mastermind, mv: &Move) {
        if let Move::Guess(guess) = mv {
            *self = Self {
                slots: guess.pegs().iter().copied().map(Some).collect(),
                ..Self::default()
            };
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Mastermind>) {
        self.draw_all(canvas, area, scene);
    }

    fn ending_pages(game: &Mastermind) -> Vec<(EndPage, &'static str)> {
        let rounds = (game.mode == Mode::Versus).then_some((EndPage::Story(0), "see rounds"));
        rounds
            .into_iter()
            .chain([(EndPage::Figures, "see board")])
            .collect()
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<Mastermind>) {
        ending::draw(canvas, area, finish);
    }
}

//! The UI of Five Dice: holding dice, and choosing a box.

mod card;
mod table;

use ratatui::layout::Rect;

use super::{EndScene, GameUi, HasUi, Scene};
use crate::engine::{Game, IllegalMove, SeenMove, Wording};
use crate::games::dice::{DICE, Dice, Event, Held, Move, ROLLS, Slot};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::Context;
use crate::tui::size::Size;

/// The most columns and rows that the table and the card take.
const LARGEST: (u16, u16) = (130, 34);

impl HasUi for Dice {
    type Ui = DiceUi;
}

/// The state of the Five Dice UI: the dice marked to hold, and the cursor.
#[derive(Default)]
pub(crate) struct DiceUi {
    held: Held,
    /// The highlighted box, or `None` for the button that rolls.
    cursor: Option<Slot>,
}

impl DiceUi {
    /// What the cursor can rest on.
    fn stops(game: &Dice) -> Vec<Option<Slot>> {
        let mut stops = Vec::new();
        if game.rolls < ROLLS {
            stops.push(None);
        }
        stops.extend(
            Slot::ALL
                .into_iter()
                .filter(|&slot| game.preview(slot).is_some())
                .map(Some),
        );
        stops
    }

    /// Holds one more die that shows a face or, if all of them are held, lets them go.
    fn hold_one_showing(&mut self, face: u8, game: &Dice) -> Result<(), IllegalMove> {
        let showing: Vec<usize> = (0..DICE).filter(|&die| game.faces[die] == face).collect();
        IllegalMove::unless(!showing.is_empty(), &format!("No die shows {face}."))?;
        let free = showing.iter().copied().find(|&die| !self.held[die]);
        for die in free.map_or(showing, |die| vec![die]) {
            self.held[die] ^= true;
        }
        self.cursor = None;
        Ok(())
    }

    fn highest_scoring_box(game: &Dice) -> Option<Slot> {
        Self::stops(game)
            .into_iter()
            .flatten()
            .rev()
            .max_by_key(|&slot| game.preview(slot).map(|fill| fill.total()))
    }
}

impl GameUi<Dice> for DiceUi {
    fn move_millis(step: &SeenMove<Dice>) -> u32 {
        match step.events[..] {
            [Event::Rolled] if table::is_five_of_a_kind(&step.after) => 1600,
            [Event::Rolled] if step.after.is_person(step.after.seat) => 550,
            [Event::Rolled] => 900,
            _ => 0,
        }
    }

    fn prepare(&mut self, game: &Dice, _: &Context) {
        // Enter must not throw away a large straight or five of a kind.
        let should_score = |slot: &Slot| {
            game.rolls == ROLLS || game.preview(*slot).is_some_and(|fill| fill.points >= 40)
        };
        *self = Self {
            held: game.held,
            cursor: Self::highest_scoring_box(game).filter(should_score),
        };
    }

    fn commands(&self, game: &Dice) -> Vec<Command> {
        let enter = Action::Confirm.to(if self.cursor.is_some() {
            "score"
        } else {
            "roll"
        });
        match game.rolls {
            0 => vec![enter, Action::ROLL.to("roll")],
            ROLLS => vec![enter, Keys::UP_DOWN.to("box")],
            _ => vec![
                Keys::Digits(6).to("hold that number"),
                Action::ROLL.to("roll"),
                Keys::UP_DOWN.to("box"),
                enter,
            ],
        }
    }

    fn act(&mut self, game: &Dice, action: Action) -> Result<Option<Move>, IllegalMove> {
        let stops = Self::stops(game);
        let at = stops
            .iter()
            .position(|&stop| stop == self.cursor)
            .unwrap_or(0);
        match action {
            Action::ROLL => return Ok(Some(Move::Roll(self.held))),
            Action::Confirm => {
                return Ok(Some(self.cursor.map_or(Move::Roll(self.held), Move::Score)));
            }
            Action::Digit(face) if (1..ROLLS).contains(&game.rolls) => {
                self.hold_one_showing(face, game)?
            }
            Action::Look(die) if (1..ROLLS).contains(&game.rolls) => {
                self.held[die] ^= true;
                self.cursor = None;
            }
            // The first click highlights a box. A box that is not allowed is played at once, so
            // that the rules say why it is refused.
            Action::Pick(place)
                if self.cursor != Some(Slot::ALL[place])
                    && stops.contains(&Some(Slot::ALL[place])) =>
            {
                self.cursor = Some(Slot::ALL[place])
            }
            Action::Pick(place) => return Ok(Some(Move::Score(Slot::ALL[place]))),
            Action::Down if self.cursor.is_none() => self.cursor = Self::highest_scoring_box(game),
            Action::Up => self.cursor = stops[(at + stops.len() - 1) % stops.len()],
            Action::Down => self.cursor = stops[(at + 1) % stops.len()],
            _ => {}
        }
        Ok(None)
    }

    fn suggest(&mut self, _: &Dice, mv: &Move) {
        match *mv {
            Move::Roll(held) => *self = Self { held, cursor: None },
            Move::Score(slot) => self.cursor = Some(slot),
            Move::Rolled(_) => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Dice>) {
        let mut area = if canvas.size == Size::Compact {
            area
        } else {
            area.pad(2, 1).middle(LARGEST.0, LARGEST.1)
        };
        let card = area.take_right(card::width(canvas.size, scene.game));
        area.take_right(1);
        card::draw(canvas, card, scene.game, self.cursor, scene.active);
        self.draw_table(canvas, area, scene);
    }

    fn draw_ending(&self, canvas: &mut Canvas, mut area: Rect, finish: &EndScene<Dice>) {
        let game = finish.game;
        card::draw(
            canvas,
            area.take_right(card::width(canvas.size, game)),
            game,
            None,
            false,
        );
        area.take_right(1);
        let best = game
            .cards
            .iter()
            .map(|card| card.total())
            .max()
            .unwrap_or(0);
        let counted = crate::tui::kit::motion::between(0, best, finish.progress);
        finish
            .banner(counted.to_string(), game.report())
            .draw_tall(canvas, area);
    }
}

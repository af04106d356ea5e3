//! Five Dice's puzzles. A move's value is the final score to expect.

use serde_json::{Value, json};

use super::card::counts;
use super::reasons::Reason;
use super::sets::DICE_SETS;
use super::{DICE, Dice, Held, Move, ROLLS, ROUNDS, Slot};
use crate::engine::{
    JobControl, Line, MoveValues, PuzzleSource, SeededRng, Stopped, Theme, Unit, View,
};

const LAST_BOX: Theme = Theme {
    id: "last-box",
    name: "The last box",
    idea: "With one box left, nothing else matters. Keep the dice that leave the most ways to fill it.",
    unit: Unit::Points,
    margin: 0.5,
    is_easy: true,
    line: None,
};
const UPPER_BONUS: Theme = Theme {
    id: "upper-bonus",
    name: "Mind the bonus",
    idea: "Three of each face earn the upper bonus of 35. A smaller score above can be worth more than a larger one below.",
    unit: Unit::Points,
    margin: 2.0,
    is_easy: false,
    line: None,
};
const SACRIFICE: Theme = Theme {
    id: "sacrifice",
    name: "Sacrifice",
    idea: "A bad roll has to go somewhere. Spend the box that you would miss least, and keep Chance for when you need it.",
    unit: Unit::Points,
    margin: 1.5,
    is_easy: false,
    line: None,
};
const HOLD: Theme = Theme {
    id: "hold",
    name: "Hold for the future",
    idea: "The hold that scores most this turn is not always the best. Play for the boxes that will be hard to fill later.",
    unit: Unit::Points,
    margin: 1.5,
    is_easy: false,
    line: None,
};

const WHOLE_TURN: Theme = Theme {
    id: "whole-turn",
    name: "A whole turn",
    idea: "Hold, see what comes, hold again, and choose a box. Be ready to change your aim when the dice do.",
    line: Some(Line {
        first: &HOLD,
        then: &REST_OF_TURN,
        most_moves: 3,
    }),
    ..HOLD
};
/// The later moves of [`WHOLE_TURN`].
const REST_OF_TURN: Theme = Theme {
    id: "rest-of-turn",
    ..HOLD
};

impl Dice {
    /// The one box left, where it is a lower one and no bonus can be earned.
    fn last_box(&self) -> Option<Slot> {
        let state = self.card().sheet;
        state
            .open()
            .next()
            .filter(|slot| self.round + 1 == ROUNDS && !slot.is_upper() && !state.joker_pays)
    }

    /// Whether a hold is clearly the best for a box even without the joker rule.
    fn is_best_without_jokers(&self, slot: Slot, answer: &Move) -> bool {
        let &Move::Roll(held) = answer else {
            return false;
        };
        let points = self.hold_values(|dice| slot.points(dice, false).into());
        let value = |held: Held| points[DICE_SETS.index(counts(self.kept(held)))];
        let holds =
            (0..1 << DICE).map(|bits: usize| std::array::from_fn(|die| bits >> die & 1 == 1));
        let mut others =
            holds.filter(|&other: &Held| counts(self.kept(other)) != counts(self.kept(held)));
        held.contains(&true)
            && others.all(|other| value(held) - value(other) >= LAST_BOX.margin / 2.0)
    }
}

impl PuzzleSource for Dice {
    const THEMES: &'static [Theme] = &[LAST_BOX, UPPER_BONUS, SACRIFICE, HOLD, WHOLE_TURN];

    fn search_move(theme: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Move> {
        if view.rolls == 0 {
            return Some(Move::Roll(Held::default()));
        }
        let state = view.card().sheet;
        // Greedy play always leaves the same boxes until last, so they are often given up early.
        let spent: &[Slot] = match *theme {
            LAST_BOX => &[Slot::FiveOfAKind, Slot::FourOfAKind],
            SACRIFICE => &[Slot::Ones, Slot::FiveOfAKind, Slot::Twos],
            _ => &[],
        };
        let given_up = spent.iter().find(|&&slot| {
            view.rolls == ROLLS
                && state.is_open(slot)
                && view.preview(slot).is_some()
                && rng.chance(18)
        });
        if let Some(&slot) = given_up {
            Some(Move::Score(slot))
        } else {
            view.ranked(|_| 0.0).first().map(|&(mv, _)| mv)
        }
    }

    fn value_moves(
        theme: &Theme,
        view: &View<Self>,
        control: &JobControl,
    ) -> Result<Option<MoveValues<Move>>, Stopped> {
        let may_roll = (1..ROLLS).contains(&view.rolls);
        let is_of_theme = match *theme {
            LAST_BOX => may_roll && view.last_box().is_some(),
            _ if view.round < 2 => false,
            HOLD => may_roll,
            REST_OF_TURN => view.rolls > 0,
            _ => view.rolls == ROLLS,
        };
        if !is_of_theme {
            return Ok(None);
        }
        let open = (ROUNDS - view.round) as f64 / ROUNDS as f64;
        let intricacy = if may_roll {
            0.5 * open + 0.25 * (ROLLS - view.rolls) as f64
        } else {
            0.7 * open
        };
        Ok(Some(MoveValues {
            figures: view.ranked_by_solver(control)?,
            intricacy,
        }))
    }

    fn suits(&self, theme: &Theme, answer: &Move) -> bool {
        let points = |slot: Slot| self.preview(slot).map_or(0, |fill| fill.points);
        match *answer {
            _ if *theme == LAST_BOX => self
                .last_box()
                .is_some_and(|slot| self.is_best_without_jokers(slot, answer)),
            Move::Score(slot) if *theme == UPPER_BONUS => {
                slot.is_upper() && points(slot) >= 3 * (slot as u16 + 1) && self.bonus().is_some()
            }
            Move::Score(slot) => *theme == SACRIFICE && points(slot) <= 2,
            _ => *theme == HOLD,
        }
    }

    fn is_usual(&self, theme: &Theme, answer: &Move) -> bool {
        match *theme {
            SACRIFICE => *answer == Move::Score(Slot::Ones),
            LAST_BOX => self.last_box() == Some(Slot::FourOfAKind),
            _ => false,
        }
    }

    fn usual_percent(theme: &Theme) -> u8 {
        if [SACRIFICE, LAST_BOX].contains(theme) {
            30
        } else {
            0
        }
    }

    fn pointers(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        Ok(Vec::from_iter(view.bonus()))
    }

    fn task(&self, theme: &Theme) -> String {
        let rolls = crate::text::count(ROLLS - self.rolls, "roll");
        match self.last_box() {
            Some(slot) if *theme == LAST_BOX => {
                format!(
                    "Only {} is open, with {rolls} left. Which dice do you hold?",
                    slot.name()
                )
            }
            _ if self.rolls < ROLLS => format!("You have {rolls} left. Which dice do you hold?"),
            _ => "That was the last roll. Which box is best in the long run?".into(),
        }
    }

    fn position_json(&self, theme: &Theme) -> Value {
        let open: Vec<Slot> = self.card().sheet.open().collect();
        let mut position = json!({"dice": self.faces, "rolls_left": ROLLS - self.rolls});
        if *theme == LAST_BOX {
            position["box"] = json!(open.first());
        } else {
            position["open"] = json!(open);
            position["upper"] = json!(self.card().upper());
            position["joker_pays"] = json!(self.card().sheet.joker_pays);
        }
        position
    }

    fn answer_json(&self, mv: &Move) -> Value {
        match *mv {
            Move::Roll(held) => {
                let mut faces: Vec<u8> = self.kept(held).collect();
                faces.sort_unstable();
                json!(faces)
            }
            Move::Score(slot) => json!(slot),
            Move::Rolled(_) => Value::Null,
        }
    }
}

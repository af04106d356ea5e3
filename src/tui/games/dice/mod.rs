//! The UI of Five Dice: holding dice, and choosing a box.

mod card;
mod table;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{EndPage, EndScene, GameUi, HasUi, SEAT_INKS, Scene};
use crate::engine::{Game, IllegalMove, Remark, Seat, SeenMove, Tone};
use crate::games::dice::{DICE, Dice, Event, Held, Move, ROLLS, Slot};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::motion::between;
use crate::tui::screen::Context;

/// The most that the table and the card take.
const MOST_COLUMNS: u16 = 130;
const MOST_ROWS: u16 = 34;

impl HasUi for Dice {
    type Ui = DiceUi;
}

/// The state of the Five Dice UI: the dice marked to hold, and the cursor.
#[derive(Default)]
pub(crate) struct DiceUi {
    held: Held,
    /// The highlighted box, or `None` for the button that rolls.
    cursor: Option<Slot>,
    /// Whether the last action was a first click on a box.
    is_clicked: bool,
    /// The face whose number was the last action.
    last_face: Option<u8>,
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

    /// Holds every die that shows a face. Asking again lets them go, one at a time.
    fn hold_showing(&mut self, face: u8, is_repeat: bool, game: &Dice) -> Result<(), IllegalMove> {
        let showing: Vec<usize> = (0..DICE).filter(|&die| game.faces[die] == face).collect();
        IllegalMove::unless(!showing.is_empty(), &format!("No die shows {face}."))?;
        let are_all_held = showing.iter().all(|&die| self.held[die]);
        let last_held = showing.iter().copied().rfind(|&die| self.held[die]);
        match last_held {
            Some(die) if are_all_held || is_repeat => self.held[die] = false,
            _ => showing.into_iter().for_each(|die| self.held[die] = true),
        }
        self.cursor = None;
        self.last_face = Some(face);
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
            ..Self::default()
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
            _ => {
                let mut commands = vec![
                    Keys::Digits(6).to("hold by number"),
                    Action::ROLL.to("roll"),
                    Keys::UP_DOWN.to("box"),
                ];
                commands.insert(
                    if self.cursor.is_some() {
                        0
                    } else {
                        commands.len()
                    },
                    enter,
                );
                commands
            }
        }
    }

    fn act(&mut self, game: &Dice, action: Action) -> Result<Option<Move>, IllegalMove> {
        let clicked = self.cursor.filter(|_| self.is_clicked);
        self.is_clicked = matches!(action, Action::Pick(_));
        let last_face = self.last_face.take();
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
                self.hold_showing(face, last_face == Some(face), game)?
            }
            Action::Look(die) if (1..ROLLS).contains(&game.rolls) => {
                self.held[die] ^= true;
                self.cursor = None;
            }
            // The first click highlights a box. A box that is not allowed is played at once, so
            // that the rules say why it is refused.
            Action::Pick(place)
                if clicked != Some(Slot::ALL[place]) && stops.contains(&Some(Slot::ALL[place])) =>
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

    fn note(&self, game: &Dice) -> Option<Remark> {
        if let Some(face) = self.last_face {
            let is_held = |die: &usize| self.held[*die] && game.faces[*die] == face;
            return ((0..DICE).filter(is_held).count() > 1)
                .then(|| Tone::Heading.say(format!("Type {face} again to let one of them go.")));
        }
        let slot = self.cursor.filter(|_| self.is_clicked)?;
        Some(Tone::Heading.say(format!("Pick {} again to score it.", slot.name())))
    }

    fn suggest(&mut self, _: &Dice, mv: &Move) {
        match *mv {
            Move::Roll(held) => {
                *self = Self {
                    held,
                    ..Self::default()
                }
            }
            Move::Score(slot) => self.cursor = Some(slot),
            Move::Rolled(_) => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Dice>) {
        let size = canvas.size;
        let [table, card] = if size.is_narrow() {
            area.layout(&Layout::vertical([Fill(1), Length(card::NARROW_ROWS)]))
        } else if size.is_for_fingers() {
            let columns = [Fill(1), Length(card::HALVES_COLUMNS)];
            let mut area = area.middle(area.width, card::LINES + 2);
            area.take_left(1);
            area.layout(&Layout::horizontal(columns))
        } else {
            let columns = [Fill(1), Length(card::width(size, scene.game))];
            // The card's lines are all one row apart or all two.
            let rows = if area.height >= 2 * card::LINES {
                MOST_ROWS
            } else {
                card::LINES + 2
            };
            let area = area.pad(size.margin(), 0).middle(MOST_COLUMNS, rows);
            area.layout(&Layout::horizontal(columns).spacing(1))
        };
        self.draw_table(canvas, table, scene);
        card::draw(canvas, card, scene.game, self.cursor, scene.active);
    }

    fn ending_pages(_: &Dice) -> Vec<(EndPage, &'static str)> {
        vec![(EndPage::Figures, "see card")]
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<Dice>) {
        let game = finish.game;
        if finish.page == EndPage::Figures {
            let columns = if canvas.size.is_for_fingers() {
                area.width
            } else {
                card::width(canvas.size, game)
            };
            return card::draw(
                canvas,
                area.middle(columns, card::LINES + 2),
                game,
                None,
                false,
            );
        }
        let totals = || game.cards.iter().map(|card| card.total());
        let counted = between(0, totals().max().unwrap_or(0), finish.progress);
        let mut banner = finish.banner(if finish.resigned {
            "Game over".into()
        } else {
            counted.to_string()
        });
        if game.cards.len() > 1 {
            let score = |(seat, total): (usize, u16)| {
                SEAT_INKS[seat].span(format!("{} {total}", game.name(Seat(seat))))
            };
            banner.facts = totals().enumerate().map(score).collect();
        }
        let [picture, _] = banner.draw(canvas, area);
        finish.draw_trophy(canvas, picture);
    }
}

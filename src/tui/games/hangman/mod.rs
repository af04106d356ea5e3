//! The UI of Hangman: guessing letters, and typing a secret word.

mod alphabet;
mod draw;
mod ending;
mod word;

use std::cell::Cell;

use ratatui::layout::Rect;

use super::{EndPage, EndScene, GameUi, HasUi, Pause, Scene};
use crate::engine::{Game, IllegalMove, Seat, SeenMove};
use crate::games::hangman::{Event, Hangman, Mode, Move, Phase, Word};
use crate::store::{Config, HangmanArt};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::Context;
use crate::tui::widgets::TextField;

const FINISH: Action = Action::Letter('n');

impl HasUi for Hangman {
    type Ui = HangmanUi;
}

/// The state of the Hangman UI: the secret being typed, and the cursor.
#[derive(Default)]
pub(crate) struct HangmanUi {
    secret: TextField,
    /// The highlighted letter's place in the alphabet, once the arrows or a hint have moved there.
    cursor: Option<usize>,
    /// The letters in each row of the alphabet, as it was last drawn.
    letters_across: Cell<usize>,
}

impl GameUi<Hangman> for HangmanUi {
    fn move_millis(step: &SeenMove<Hangman>) -> u32 {
        match step.events.first() {
            _ if step.after.mode == Mode::Computer => 900,
            Some(Event::Guessed { hits: 1.., .. }) => 400,
            _ => 0,
        }
    }

    fn prepare(&mut self, game: &Hangman, _: &Context) {
        self.secret = TextField::default();
        if game
            .round()
            .is_none_or(|round| round.masked.tried.is_empty())
        {
            self.cursor = None;
        }
    }

    fn toggle_display(config: &mut Config) {
        config.hangman = if config.hangman == HangmanArt::Gallows {
            HangmanArt::Balloons
        } else {
            HangmanArt::Gallows
        };
    }

    fn pause(game: &Hangman, played: bool) -> Option<Pause> {
        let is_fresh = game
            .round()
            .is_some_and(|round| round.masked.tried.is_empty());
        match (game.mode, game.phase, game.pass()) {
            (Mode::Versus, Phase::Setting, _) => {
                let other = game.name(Seat(1 - game.setter().0));
                Some(Pause::handover(format!(
                    "{} sets the next secret. {other}, look away!",
                    game.name(game.setter())
                )))
            }
            (Mode::Versus, _, [.., round]) if is_fresh => Some(Pause::handover(format!(
                "Hand over to {}.",
                game.name(round.guesser)
            ))),
            (Mode::List, _, [.., last, _]) if is_fresh && played => Some(Pause {
                text: game.outcome(last),
                label: "next word",
            }),
            _ => None,
        }
    }

    /// Or one guess too many would begin the guesser's own secret.
    fn pause_at_table(game: &Hangman) -> Option<Pause> {
        let ended = game
            .rounds
            .last()
            .filter(|_| game.phase == Phase::Setting)?;
        Some(Pause {
            text: game.outcome(ended),
            label: "set your word",
        })
    }

    fn commands(&self, game: &Hangman) -> Vec<Command> {
        match game.phase {
            Phase::OfferingRetry => vec![Action::Confirm.to("try them again"), FINISH.to("finish")],
            Phase::Setting => {
                vec![
                    Action::Confirm.to("set the secret"),
                    Keys::Text.to("the secret"),
                ]
            }
            _ => {
                let mut commands = vec![Keys::Letters.to("guess")];
                if self.cursor.is_some() {
                    commands.push(Action::Confirm.to("guess"));
                }
                commands.extend([Action::TOGGLE_DISPLAY.to("picture"), Keys::ARROWS.to_move()]);
                commands
            }
        }
    }

    fn act(&mut self, game: &Hangman, action: Action) -> Result<Option<Move>, IllegalMove> {
        let alphabet = game.round().map_or(&[][..], |round| &round.masked.alphabet);
        let by = match (game.phase, action) {
            (Phase::OfferingRetry, _) => return Ok(Some(Move::Again(action != FINISH))),
            (Phase::Setting, Action::Confirm) => {
                return Word::new(self.secret.text()).map(Move::Secret).map(Some);
            }
            (_, Action::Confirm) => {
                return Ok(self
                    .cursor
                    .and_then(|place| alphabet.get(place))
                    .copied()
                    .map(Move::Guess));
            }
            (_, Action::Letter(letter)) => return Ok(Some(Move::Guess(letter))),
            (_, Action::Edit(request)) => {
                self.secret.edit(request);
                return Ok(None);
            }
            (_, Action::Left) => -1,
            (_, Action::Up) => -(self.letters_across.get() as isize),
            (_, Action::Down) => self.letters_across.get() as isize,
            _ => 1,
        };
        let moved = |place: usize| {
            (place as isize + by).rem_euclid(alphabet.len().max(1) as isize) as usize
        };
        self.cursor = Some(self.cursor.map_or(0, moved));
        Ok(None)
    }

    fn suggest(&mut self, game: &Hangman, mv: &Move) {
        self.cursor = game.round().and_then(|round| {
            round
                .masked
                .alphabet
                .iter()
                .position(|&letter| *mv == Move::Guess(letter))
        });
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Hangman>) {
        self.draw_play(canvas, area, scene);
    }

    fn ending_pages(game: &Hangman) -> Vec<(EndPage, &'static str)> {
        ending::pages(game)
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<Hangman>) {
        ending::draw(canvas, area, finish);
    }
}

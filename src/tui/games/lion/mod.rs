//! The board game's stage: the turn menu, and every other choice that a race puts.

mod board;
mod cards;
mod ceremony;
mod choosing;
mod close_up;
mod decision;
mod layout;
mod moment;
mod pack_art;
mod panels;
mod spinner;

use std::sync::OnceLock;

use ratatui::layout::Rect;

use self::moment::AnimationState;
use self::pack_art::PackArt;
use super::{EndScene, GameUi, HasUi, Scene};
use crate::assets::Picture;
use crate::content::SpriteSheet;
use crate::engine::{IllegalMove, SeenMove, Stopped};
use crate::games::lion::{Lion, Move, Page, Phase};
use crate::session::Job;
use crate::store::Config;
use crate::text;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::Context;
use crate::tui::widgets::{Cursor, TextField};

impl HasUi for Lion {
    type Ui = LionUi;
}

/// How deep in the turn menu the player is.
#[derive(Clone, Copy, Default, PartialEq)]
enum MenuDepth {
    /// The highlighted entry's first layer shows beside the menu.
    #[default]
    Menu,
    /// Its second layer is open.
    More(Page),
}

#[derive(Default)]
pub(crate) struct LionUi {
    cursor: Cursor,
    layer: MenuDepth,
    answer: TextField,
    chances: Vec<f64>,
    counting: Option<Job<Result<Vec<f64>, Stopped>>>,
    /// The pack's own sprites, once they have been needed.
    sprites: OnceLock<Option<SpriteSheet>>,
}

/// One line of a list of choices. A line that is only for reading has no move.
struct Choice {
    name: String,
    terms: String,
    mv: Option<Move>,
}

impl LionUi {
    fn pack_art(&self, game: &Lion) -> PackArt<'_> {
        let own = self
            .sprites
            .get_or_init(|| SpriteSheet::parse(game.course.sprites()?).ok());
        PackArt::new(game, own.as_ref())
    }

    fn choices(&self, game: &Lion) -> Vec<Choice> {
        let offer = |mv: Move| Choice {
            name: game.race.name_of(&game.course, &mv),
            terms: game.terms(&mv),
            mv: Some(mv),
        };
        let line = |name: &str| Choice {
            name: name.into(),
            terms: String::new(),
            mv: None,
        };
        let options = game.options().into_iter();
        match (game.race.phase, self.layer) {
            (Phase::Menu, MenuDepth::Menu) => game
                .pages()
                .iter()
                .map(|page| line(page.name()))
                .chain([offer(Move::Spin)])
                .collect(),
            (Phase::Menu, MenuDepth::More(Page::Progress)) => [line("Back")]
                .into_iter()
                .chain(options.filter(|mv| *mv == Move::Convert).map(offer))
                .collect(),
            (Phase::Menu, MenuDepth::More(page)) => {
                let events = game.more(page).into_iter().skip(1).map(|event| Choice {
                    terms: event,
                    ..line("")
                });
                [line("Back")].into_iter().chain(events).collect()
            }
            _ => options.map(offer).collect(),
        }
    }
}

impl GameUi<Lion> for LionUi {
    // What comes after a spin is a surprise, and must be seen before it is answered.
    const TYPES_AHEAD: bool = false;
    const ENDING_MILLIS: u32 = ceremony::MILLIS;

    fn move_millis(step: &SeenMove<Lion>) -> u32 {
        moment::length(&step.events)
    }

    fn prepare(&mut self, game: &Lion, context: &Context) {
        self.cursor = Cursor(if game.race.phase == Phase::Menu {
            game.pages().len()
        } else {
            0
        });
        self.layer = MenuDepth::Menu;
        if !matches!(game.race.phase, Phase::Riddle { clue: true, .. }) {
            self.answer = TextField::default();
        }
        if game.race.round > 0 && game.shows_win_chances() {
            let view = game.clone();
            self.counting = Some(
                context
                    .workers
                    .start(move |control| view.win_chances(control)),
            );
        }
    }

    fn is_nested(&self) -> bool {
        self.layer != MenuDepth::Menu
    }

    fn flip(config: &mut Config) {
        config.chances = !config.chances;
    }

    fn poll(&mut self) {
        if let Some(Ok(chances)) = Job::finish(&mut self.counting) {
            self.chances = chances;
        }
    }

    fn commands(&self, game: &Lion) -> Vec<Command> {
        let choices = self.choices(game);
        if game.wants_typing() {
            let clue = choices
                .iter()
                .any(|choice| choice.mv == Some(Move::Clue))
                .then(|| Action::Next.to("buy a clue"));
            return [Action::Confirm.to("answer"), Keys::Text.to("your answer")]
                .into_iter()
                .chain(game.may_pass().then(|| Action::Pass.to("pass")))
                .chain(clue)
                .collect();
        }
        let has_more = game.race.phase == Phase::Menu
            && self.layer == MenuDepth::Menu
            && game
                .pages()
                .get(self.cursor.0)
                .is_some_and(|&page| !game.more(page).is_empty());
        let spin = (game.race.phase == Phase::Menu).then(|| Action::ROLL.to("spin"));
        [Action::Confirm.to(if has_more { "see more" } else { "choose" })]
            .into_iter()
            .chain(spin)
            .chain([
                Keys::Digits(choices.len().min(9)).to("pick"),
                Keys::ARROWS.to("move"),
            ])
            .chain(
                (game.race.round > 0 && game.shows_win_chances())
                    .then(|| Action::ToggleDisplay.to("chances")),
            )
            .collect()
    }

    fn act(&mut self, game: &Lion, action: Action) -> Result<Option<Move>, IllegalMove> {
        let mut choices = self.choices(game);
        let before = self.cursor;
        let action = action.as_vertical();
        match (game.race.phase, action) {
            (_, Action::Edit(request)) => self.answer.edit(request),
            (_, Action::Pass) => return Ok(Some(Move::Pass)),
            (Phase::Riddle { .. }, Action::Next) => return Ok(Some(Move::Clue)),
            _ if game.wants_typing() => {
                return Ok(Some(Move::Answer(text::clean(self.answer.text()))));
            }
            (_, Action::Back) => {
                self.layer = MenuDepth::Menu;
                self.cursor = Cursor(game.pages().len());
            }
            (_, Action::ROLL) => return Ok(Some(Move::Spin)),
            _ => match (
                self.cursor
                    .act(action, choices.len())
                    .map(|place| choices.swap_remove(place).mv),
                self.layer,
            ) {
                (None, _) => {}
                (Some(Some(mv)), _) => return Ok(Some(mv)),
                (Some(None), MenuDepth::More(_)) => {
                    self.layer = MenuDepth::Menu;
                    self.cursor = Cursor(game.pages().len());
                }
                // Choosing an entry that is already showing opens its second layer.
                (Some(None), MenuDepth::Menu)
                    if before == self.cursor && !game.more(Page::ALL[before.0]).is_empty() =>
                {
                    self.layer = MenuDepth::More(Page::ALL[before.0]);
                    self.cursor = Cursor(0);
                }
                (Some(None), MenuDepth::Menu) => {}
            },
        }
        Ok(None)
    }

    fn suggest(&mut self, game: &Lion, mv: &Move) {
        self.layer = if *mv == Move::Convert {
            MenuDepth::More(Page::Progress)
        } else {
            MenuDepth::Menu
        };
        self.cursor = Cursor(
            self.choices(game)
                .iter()
                .position(|choice| choice.mv.as_ref() == Some(mv))
                .unwrap_or(0),
        );
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Lion>) {
        self.draw_race(canvas, area, scene);
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<Lion>) {
        ceremony::draw(canvas, area, self.pack_art(finish.game), finish);
    }

    fn accent(game: &Lion) -> Ink {
        if game.theme().art == Picture::DeepSea {
            Ink::Cyan
        } else {
            Ink::Orange
        }
    }
}

//! The board game's stage: the turn menu, and every other choice that a race puts.

mod board;
mod decision;
mod moment;
mod panels;

use ratatui::layout::Rect;

use self::moment::Moment;
use super::{SEATS, Scene, Stage, Staged};
use crate::assets::Picture;
use crate::engine::{Game, IllegalMove, Seen, Stopped, Turn};
use crate::games::lion::{Lion, Move, Page, Phase};
use crate::session::Job;
use crate::text;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::Context;
use crate::tui::widgets::{Cursor, TextField};

const SPIN: usize = Page::ALL.len();

impl Staged for Lion {
    type Stage = Track;
}

/// How deep in the turn menu the player is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Layer {
    /// The highlighted entry's first layer shows beside the menu.
    #[default]
    Menu,
    /// Its second layer is open.
    More(Page),
}

#[derive(Default)]
pub(crate) struct Track {
    cursor: Cursor,
    layer: Layer,
    answer: TextField,
    chances: Vec<f64>,
    counting: Option<Job<Result<Vec<f64>, Stopped>>>,
}

/// One line of a list of choices. A line that is only for reading has no move.
struct Choice {
    name: String,
    terms: String,
    mv: Option<Move>,
}

impl Track {
    fn choices(&self, game: &Lion) -> Vec<Choice> {
        let offer = |mv: Move| Choice {
            name: game.race.name_of(&game.course, &mv),
            terms: game.terms(&mv),
            mv: Some(mv),
        };
        let line = |name: &str| Choice { name: name.into(), terms: String::new(), mv: None };
        let options = game.race.options(&game.course).into_iter();
        match (game.race.phase, self.layer) {
            (Phase::Menu, Layer::Menu) => {
                Page::ALL.iter().map(|page| line(page.name())).chain([offer(Move::Spin)]).collect()
            }
            (Phase::Menu, Layer::More(Page::Progress)) => [line("Back")]
                .into_iter()
                .chain(options.filter(|mv| *mv == Move::Convert).map(offer))
                .collect(),
            (Phase::Menu, Layer::More(page)) => {
                let events = game
                    .more(page)
                    .into_iter()
                    .skip(1)
                    .map(|event| Choice { terms: event, ..line("") });
                [line("Back")].into_iter().chain(events).collect()
            }
            _ => options.map(offer).collect(),
        }
    }
}

impl Stage<Lion> for Track {
    // What comes after a spin is a surprise, and must be seen before it is answered.
    const TYPES_AHEAD: bool = false;

    fn beat(step: &Seen<Lion>) -> u32 {
        moment::length(&step.events)
    }

    fn prepare(&mut self, game: &Lion, context: &Context) {
        self.cursor = Cursor(if game.race.phase == Phase::Menu { SPIN } else { 0 });
        self.layer = Layer::Menu;
        if !matches!(game.race.phase, Phase::Riddle { clue: true, .. }) {
            self.answer = TextField::default();
        }
        if game.race.round > 0 {
            let view = game.clone();
            self.counting = Some(context.workers.start(move |watch| view.win_chances(watch)));
        }
    }

    fn is_nested(&self) -> bool {
        self.layer != Layer::Menu
    }

    fn poll(&mut self) {
        if let Some(Ok(chances)) = Job::finish(&mut self.counting) {
            self.chances = chances;
        }
    }

    fn commands(&self, game: &Lion) -> Vec<Command> {
        let choices = self.choices(game);
        if let Phase::Riddle { .. } = game.race.phase {
            let clue = choices
                .iter()
                .any(|choice| choice.mv == Some(Move::Clue))
                .then(|| Action::Next.to("buy a clue"));
            return [Action::Confirm.to("answer"), Keys::Text.to("your answer")]
                .into_iter()
                .chain(clue)
                .collect();
        }
        let has_more = game.race.phase == Phase::Menu
            && self.layer == Layer::Menu
            && Page::ALL.get(self.cursor.0).is_some_and(|&page| !game.more(page).is_empty());
        let spin = (game.race.phase == Phase::Menu).then(|| Action::ROLL.to("spin"));
        [Action::Confirm.to(if has_more { "see more" } else { "choose" })]
            .into_iter()
            .chain(spin)
            .chain([Keys::Digits(choices.len().min(9)).to("pick"), Keys::UP_DOWN.to("move")])
            .collect()
    }

    fn act(&mut self, game: &Lion, action: Action) -> Result<Option<Move>, IllegalMove> {
        let mut choices = self.choices(game);
        let before = self.cursor;
        match (game.race.phase, action) {
            (Phase::Riddle { .. }, Action::Edit(request)) => self.answer.edit(request),
            (Phase::Riddle { .. }, Action::Next) => return Ok(Some(Move::Clue)),
            (Phase::Riddle { .. }, _) => {
                return Ok(Some(Move::Answer(text::clean(self.answer.text()))));
            }
            (_, Action::Back) => {
                self.layer = Layer::Menu;
                self.cursor = Cursor(SPIN);
            }
            (_, Action::ROLL) => return Ok(Some(Move::Spin)),
            _ => match (
                self.cursor.act(action, choices.len()).map(|place| choices.swap_remove(place).mv),
                self.layer,
            ) {
                (None, _) => {}
                (Some(Some(mv)), _) => return Ok(Some(mv)),
                (Some(None), Layer::More(_)) => {
                    self.layer = Layer::Menu;
                    self.cursor = Cursor(SPIN);
                }
                // Choosing an entry that is already showing opens its second layer.
                (Some(None), Layer::Menu)
                    if before == self.cursor && !game.more(Page::ALL[before.0]).is_empty() =>
                {
                    self.layer = Layer::More(Page::ALL[before.0]);
                    self.cursor = Cursor(0);
                }
                (Some(None), Layer::Menu) => {}
            },
        }
        Ok(None)
    }

    fn suggest(&mut self, game: &Lion, mv: &Move) {
        self.layer = if *mv == Move::Convert { Layer::More(Page::Progress) } else { Layer::Menu };
        self.cursor = Cursor(
            self.choices(game)
                .iter()
                .position(|choice| choice.mv.as_ref() == Some(mv))
                .unwrap_or(0),
        );
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Lion>) {
        let game = scene.game;
        let moment = Moment::of(scene);
        let stage = area;
        let large = area.height >= 36;
        board::draw(canvas, &mut area, scene, &moment);
        if game.race.round > 0 {
            panels::draw(canvas, &mut area, scene, &moment, &self.chances);
        }
        canvas.rule(area.take_top(u16::from(area.height > 5)), "");
        let mut area = area.pad(1, u16::from(area.height > 9));
        if large && area.width >= 130 {
            crate::tui::widgets::art(
                canvas,
                area.take_right(if area.height >= 18 { 58 } else { 32 }),
                game.theme().art,
            );
        }
        if scene.active {
            return match game.race.phase {
                Phase::Riddle { .. } => self.draw_riddle(canvas, area, stage, game),
                _ => self.draw_choices(canvas, area, scene),
            };
        }
        let mut side = area.take_left(19);
        let actor = if scene.is_moving() { scene.before } else { game };
        if actor.turn() != Turn::Over {
            canvas.line(
                side.take_top(1),
                SEATS[actor.race.seat.0].bold(text::clip(actor.name(actor.race.seat), 17)),
            );
            moment.draw_spinner(canvas, side.take_left(15).take_top(5));
        }
        canvas.log(area, scene.log);
    }

    fn draw_result(canvas: &mut Canvas, area: Rect, game: &Lion) {
        panels::ceremony(canvas, area, game);
    }

    fn accent(game: &Lion) -> Ink {
        if game.theme().art == Picture::DeepSea { Ink::Cyan } else { Ink::Orange }
    }

    fn picture(game: &Lion) -> Option<Picture> {
        Some(game.theme().art)
    }

    fn epilogue(game: &Lion) -> String {
        let theme = game.theme();
        format!(
            "\nAt {}, each full 100 of a trait becomes {} {}.",
            theme.goal,
            text::commas(game.course.tuning.rate_at(crate::games::lion::GOAL)),
            theme.points
        )
    }
}

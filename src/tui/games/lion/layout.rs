//! Divides the screen between the scene, the panels and the foot. None of the three ever moves.

use ratatui::layout::Rect;

use super::board::Board;
use super::close_up::{CloseUp, TargetTile};
use super::metrics::Metrics;
use super::pack_art::PackArt;
use super::{AnimationState, LionUi, MenuDepth, cards, panels, spinner};
use crate::engine::Game;
use crate::games::lion::{Lion, Page, Path, Phase};
use crate::store::LionView;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::motion::{stretch, wipe};
use crate::tui::kit::{Card, Sky};
use crate::tui::look::Ink;
use crate::tui::size::Scale;

/// The fewest columns of a card beside another.
const CARD: u16 = 29;
const SPINNER_COLUMNS: u16 = 20;
/// The rows of a board whose tiles have pictures.
const PICTURED_BOARD: u16 = 18;

impl LionUi {
    pub(super) fn draw_race(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Lion>) {
        let game = scene.game;
        let pack_art = self.pack_art(game);
        let animation = AnimationState::of(scene);
        if game.race.round == 0 || scene.active && game.race.phase == Phase::Counsel {
            return self.draw_offers(canvas, area, scene, pack_art);
        }
        let Metrics {
            foot_rows,
            gap_rows: gap,
            ..
        } = Metrics::of(canvas.size);
        let is_question = match (game.race.phase, self.depth) {
            (Phase::Spun(_), _) | (Phase::Menu, MenuDepth::Menu | MenuDepth::Tile(..)) => false,
            _ => scene.active,
        };
        let foot = area.take_bottom(foot_rows);
        area.take_bottom(gap);
        let chances: &[f64] = if scene.config.chances && game.shows_win_chances() {
            &self.chances
        } else {
            &[]
        };
        let rows = panels::height(game, canvas.size, area.width);
        panels::draw(
            canvas,
            area.take_bottom(rows),
            scene,
            pack_art,
            &animation,
            chances,
        );
        area.take_bottom(gap);
        let board = Board {
            game,
            pack_art,
            animation: &animation,
            marks: self.marks(scene),
        };
        if canvas.size.scale() == Scale::Huge {
            board.draw(canvas, area.take_top(PICTURED_BOARD));
        }
        let is_close = match scene.config.lion_view {
            _ if canvas.size.scale() == Scale::Huge => true,
            _ if matches!(self.depth, MenuDepth::Tile(..)) => false,
            LionView::Auto if canvas.size.is_narrow() => false,
            LionView::Auto => animation.spin.is_some() && game.race.phase != Phase::Over,
            view => view == LionView::CloseUp,
        };
        if is_question {
            self.question_card(game, pack_art).draw_wide(canvas, area);
        } else if is_close {
            CloseUp {
                game,
                pack_art,
                animation: &animation,
                targets: self.targets(scene),
            }
            .draw(canvas, area);
        } else {
            board.draw(canvas, area);
        }
        if is_question {
            self.draw_answers(canvas, foot.pad(1, 0), game);
        } else if scene.active && game.race.phase != Phase::Menu {
            self.draw_moves(canvas, foot.pad(1, 0), game);
        } else {
            self.draw_turn(canvas, foot, scene, pack_art, &animation);
        }
    }

    /// The tiles that the choices lead to.
    fn targets(&self, scene: &Scene<Lion>) -> Vec<TargetTile> {
        let game = scene.game;
        let choices = self
            .choices(game)
            .into_iter()
            .enumerate()
            .filter(|_| scene.active);
        choices
            .filter_map(|(place, choice)| {
                Some(TargetTile {
                    tile: game.race.target(&game.course, choice.mv.as_ref()?)?,
                    key: choice.key,
                    is_chosen: place == self.cursor.0,
                })
            })
            .collect()
    }

    fn marks(&self, scene: &Scene<Lion>) -> Vec<(Path, usize, String, bool)> {
        if let (MenuDepth::Tile(path, place), true) = (self.depth, scene.active) {
            return vec![(
                path,
                place,
                format!("►{}", scene.game.course.tile(path, place).symbol()),
                true,
            )];
        }
        let lane = scene.game.race.runner().lane();
        self.targets(scene)
            .into_iter()
            .map(|target| (lane, target.tile, target.key.to_string(), target.is_chosen))
            .collect()
    }

    /// The picture and the words of a question.
    fn question_card<'a>(&self, game: &Lion, pack_art: PackArt<'a>) -> Card<'a> {
        let chosen = self
            .choices(game)
            .into_iter()
            .nth(self.cursor.0)
            .and_then(|choice| choice.mv);
        let (topic, text): (&str, String) = match (game.race.phase, self.depth) {
            (_, MenuDepth::More(Page::Progress)) => (
                Page::Progress.name(),
                game.page_details(Page::Progress).join(" "),
            ),
            (_, MenuDepth::More(page)) => (
                page.name(),
                game.page_details(page).into_iter().take(1).collect(),
            ),
            (Phase::Encounter(place), _) => (&game.course.encounter(place).title, game.question()),
            (Phase::Finale, _) => ("The last climb", game.question()),
            (Phase::Riddle { .. } | Phase::Missed { .. }, _) => ("A riddle", game.question()),
            _ => ("Your choice", game.question()),
        };
        Card {
            figures: cards::question_figures(game, pack_art, chosen.as_ref()),
            sky: pack_art
                .land(game.course.stretch_at(game.race.runner().tile))
                .1,
            headline: SEAT_INKS[game.race.seat.0]
                .bold(format!("{}: {topic}", game.name(game.race.seat))),
            text,
            effects: Vec::new(),
        }
    }

    /// Draws what has just happened, and below it whose turn it is.
    fn draw_turn(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        scene: &Scene<Lion>,
        pack_art: PackArt,
        animation: &AnimationState,
    ) {
        let game = scene.game;
        let menu = area.take_bottom(Self::menu_rows(canvas.size));
        self.draw_menu(canvas, menu.pad(1, 0), scene, animation.seat);
        let page_card = |headline: &str, text: String, figure| Card {
            figures: vec![figure],
            sky: Sky::DAY,
            headline: Ink::Accent.bold(headline.to_owned()),
            text,
            effects: Vec::new(),
        };
        match (self.depth, game.pages().get(self.cursor.0)) {
            (MenuDepth::Tile(path, place), _) if scene.active => {
                let tile = game.course.tile(path, place);
                page_card(
                    game.theme().tile(tile),
                    game.tile_in_words(path, place),
                    pack_art.tile(tile),
                )
                .draw_wide(canvas, area);
            }
            (_, Some(&page)) if scene.active => {
                let figure = match (page, game.race.runner().advisor) {
                    (Page::Advisor, Some(advisor)) => pack_art.advisor(advisor),
                    _ => pack_art.portrait(game, game.race.seat),
                };
                page_card(page.name(), game.page(page).join("\n"), figure).draw_wide(canvas, area);
            }
            _ => draw_results(canvas, area, scene, pack_art, animation),
        }
    }
}

/// Draws the newest card or the spinner. A person's own last result stays beside it until they move again.
fn draw_results(
    canvas: &mut Canvas,
    mut area: Rect,
    scene: &Scene<Lion>,
    pack_art: PackArt,
    animation: &AnimationState,
) {
    let [own, newest] = cards::results(scene, pack_art, animation);
    let is_spinning = matches!(animation.spin, Some((_, part)) if part < 1.0);
    if own.is_none() && newest.is_none() {
        return canvas.notice(area, Ink::Dim.span(scene.game.welcome()));
    }
    if let Some(own) = own.filter(|_| area.width >= 2 * CARD) {
        own.draw_wide(canvas, area.take_left(area.width / 2));
        area.take_left(1);
    }
    if is_spinning {
        spinner::draw(
            canvas,
            area.middle(SPINNER_COLUMNS, area.height),
            animation.spin,
        );
    } else if let Some(newest) = newest {
        newest.draw_wide(canvas, area);
        if let Some((_, part)) = animation
            .happening
            .filter(|(event, _)| scene.game.event_card(event).is_some())
        {
            wipe(canvas, area, stretch(part, 0.0, 0.2));
        }
    }
}

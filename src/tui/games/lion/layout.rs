//! Divides the screen between the board, the close-up, the stats and the question.

use ratatui::layout::Rect;

use super::close_up::{CloseUp, TargetTile};
use super::pack_art::PackArt;
use super::{AnimationState, LionUi, MenuDepth, board, cards, decision, panels, spinner};
use crate::games::lion::{Lion, Page, Phase};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::games::Scene;
use crate::tui::kit::motion::{stretch, wipe};
use crate::tui::kit::{Card, Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The fewest columns of a card with its picture.
const CARD: u16 = 40;

impl LionUi {
    pub(super) fn draw_race(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Lion>) {
        let game = scene.game;
        let pack_art = self.pack_art(game);
        let animation = AnimationState::of(scene);
        if game.race.phase != Phase::Lion {
            board::draw(canvas, &mut area, game, &animation);
        }
        if game.race.round == 0 || scene.active && game.race.phase == Phase::Counsel {
            return self.draw_gallery(canvas, area, scene, pack_art);
        }
        let gap = canvas.size.pick([0, 0, 1, 1]);
        let stats = panels::height(game, canvas.size, area.width);
        let is_asking =
            scene.active && (game.race.phase != Phase::Menu || self.depth != MenuDepth::Menu);
        let width = self
            .decision_width(game)
            .min(area.width - 2 - canvas.size.pick([0, 0, CARD, CARD]));
        let needs = if is_asking {
            self.decision_rows(game, width)
        } else {
            0
        };
        // The close-up shrinks for a long question, down to its row of tile names.
        let rows = needs
            .min(area.height - stats - 2 * gap - 1)
            .max(canvas.size.pick([5, 5, 7, 11]));
        let mut foot = area.take_bottom(rows);
        area.take_bottom(gap);
        let chances = if scene.config.chances && game.shows_win_chances() {
            &self.chances[..]
        } else {
            &[]
        };
        panels::draw(
            canvas,
            area.take_bottom(stats),
            scene,
            pack_art,
            &animation,
            chances,
        );
        area.take_bottom(gap);
        let choices = if scene.active {
            self.choices(game)
        } else {
            Vec::new()
        };
        let targets = choices.iter().enumerate().filter_map(|(place, choice)| {
            Some(TargetTile {
                tile: game.race.target(&game.course, choice.mv.as_ref()?)?,
                is_chosen: place == self.cursor.0,
            })
        });
        CloseUp {
            game,
            pack_art,
            animation: &animation,
            targets: targets.collect(),
        }
        .draw(canvas, area);

        if !is_asking {
            return self.draw_turn(canvas, foot, scene, pack_art, &animation);
        }
        self.draw_decision(canvas, foot.take_left(width + 2).pad(1, 0), game);
        if matches!(game.race.phase, Phase::Menu | Phase::Spun(_)) {
            draw_latest_cards(canvas, foot, scene, pack_art, &animation);
        } else if foot.width >= 12 {
            let chosen = choices
                .get(self.cursor.0)
                .and_then(|choice| choice.mv.as_ref());
            figures_on_sky(
                canvas,
                foot,
                Sky::DAY,
                &cards::question_figures(game, pack_art, chosen),
            );
        }
    }

    /// Draws the turn menu or the spinner, and beside it what has just happened.
    fn draw_turn(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        scene: &Scene<Lion>,
        pack_art: PackArt,
        animation: &AnimationState,
    ) {
        let mut side =
            area.take_left(
                canvas
                    .size
                    .pick([decision::MENU, decision::MENU + 2, 26, 56]),
            );
        if scene.active {
            self.draw_menu(
                canvas,
                side.take_left(decision::MENU + 2).pad(1, 0),
                scene.game,
            );
        }
        if !scene.active || canvas.size == Size::Huge {
            spinner::draw(canvas, side.pad(1, 0), animation.spin);
        }
        match scene.game.pages().get(self.cursor.0) {
            Some(&page) if scene.active => {
                let figure = match (page, scene.game.race.runner().advisor) {
                    (Page::Advisor, Some(advisor)) => pack_art.advisor(advisor),
                    _ => pack_art.portrait(scene.game, scene.game.race.seat),
                };
                let text = scene.game.page(page).join("\n");
                Card {
                    figures: vec![figure],
                    sky: Sky::DAY,
                    headline: Ink::Accent.bold(page.name()),
                    text,
                    effects: Vec::new(),
                }
                .draw_wide(canvas, area);
            }
            _ => draw_latest_cards(canvas, area, scene, pack_art, animation),
        }
    }
}

/// Draws as many of the latest cards as fit, the newest on the right.
fn draw_latest_cards(
    canvas: &mut Canvas,
    area: Rect,
    scene: &Scene<Lion>,
    pack_art: PackArt,
    animation: &AnimationState,
) {
    let count = if area.width > 2 * CARD { 2 } else { 1 };
    let cards = cards::latest(scene, pack_art, animation, count);
    if cards.is_empty() && area.width >= CARD {
        let text = scene.game.welcome();
        let rows = wrap(&text, area.width - 2).len() as u16;
        canvas.paragraph(&mut area.middle(area.width - 2, rows), &text, Ink::Dim);
    }
    for (age, (card, place)) in cards
        .iter()
        .zip(area.columns_apart(cards.len(), 1).into_iter().rev())
        .enumerate()
    {
        if place.width >= CARD || card.rows(place.width.saturating_sub(2)) <= place.height {
            card.draw_wide(canvas, place);
        }
        if let Some((_, part)) = animation
            .happening
            .filter(|(event, _)| age == 0 && scene.game.event_card(event).is_some())
        {
            wipe(canvas, place, stretch(part, 0.0, 0.2));
        }
    }
}

//! Chooses between the board and a scene, and divides the screen for each.

use ratatui::layout::{Flex, Layout, Rect};

use super::board::{Board, Mark};
use super::close_up::{CloseUp, TargetTile};
use super::metrics::Metrics;
use super::panels::Panels;
use super::standing::Standing;
use super::{AnimationState, LionUi, MenuDepth, cards, legend, menu};
use crate::games::lion::{EventKind, Lion, Phase};
use crate::store::LionView;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::Scene;
use crate::tui::kit::Card;

/// The fewest rows of a close-up or a card. The lanes above it, and then the answers, give way.
const LEAST_SCENE_ROWS: u16 = 8;
/// A narrow window puts a card's picture above its words if the card has this many rows.
const TALL_CARD_ROWS: u16 = 12;

/// What takes the place of the board for a choice or a story.
enum Subject<'a> {
    Card(Card<'a>),
    CloseUp,
    /// The player has asked to keep the board.
    Board,
}

/// The parts that one frame is made of.
struct Frame<'a> {
    scene: &'a Scene<'a, Lion>,
    board: Board<'a>,
    close_up: CloseUp<'a>,
    panels: Panels<'a>,
}

impl LionUi {
    pub(super) fn draw_race(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Lion>) {
        let game = scene.game;
        let pack_art = self.pack_art(game);
        if game.race.round == 0 || scene.active && game.race.phase == Phase::Counsel {
            return self.draw_offers(canvas, area, scene, pack_art);
        }
        let animation = &AnimationState::of(scene);
        let chances: &[f64] = if scene.config.chances {
            &self.chances
        } else {
            &[]
        };
        let keeps_board = scene.config.lion_view == LionView::Board;
        let subject: Option<Subject> = match (game.race.phase, self.depth) {
            _ if !scene.active => match animation.featured(game) {
                Some(event) if event.kind == EventKind::Arrived => {
                    (!keeps_board).then_some(Subject::CloseUp)
                }
                event => event
                    .and_then(|event| cards::story(game, pack_art, &event))
                    .map(Subject::Card),
            },
            (Phase::Menu, MenuDepth::Menu | MenuDepth::Tile(..)) => None,
            (Phase::Spun(_), _) if keeps_board => Some(Subject::Board),
            (Phase::Spun(_), _) => Some(Subject::CloseUp),
            _ => Some(Subject::Card(self.question_card(game, pack_art))),
        };
        let targets = self.targets(scene);
        let marks = match subject {
            Some(Subject::Card(_) | Subject::CloseUp) => Vec::new(),
            Some(Subject::Board) | None => self.marks(scene, &targets),
        };
        let frame = Frame {
            scene,
            board: Board {
                game,
                pack_art,
                animation,
                marks,
            },
            close_up: CloseUp {
                game,
                pack_art,
                animation,
                targets,
            },
            panels: Panels {
                game,
                pack_art,
                standings: Standing::all(scene, animation, chances),
                storm: animation.storm_in_words(scene),
                size: canvas.size,
            },
        };
        match subject {
            Some(subject) => self.draw_scene(canvas, area, &frame, subject),
            None => self.draw_board(canvas, area, &frame),
        }
    }

    /// From the top: the lanes, the legend, the panels and the turn menu.
    fn draw_board(&self, canvas: &mut Canvas, area: Rect, frame: &Frame) {
        let Frame {
            scene,
            board,
            panels,
            ..
        } = frame;
        let Metrics {
            board_rows,
            gap_rows,
            ..
        } = Metrics::of(canvas.size);
        let mut legend = legend::lines(scene.game, area.pad(1, 0).width);
        let (panel_rows, menu_rows) =
            (panels.rows(area.width), menu::rows(scene.game, canvas.size));
        let free = area
            .height
            .saturating_sub(panel_rows + menu_rows + 2 * gap_rows);
        if free < board.least_rows(area.width) + legend.len() as u16 {
            legend.clear();
        }
        let legend_rows = legend.len() as u16;
        let lane_rows = ((free - legend_rows) & !1).min(board_rows);
        let spare = free - legend_rows - lane_rows;
        let [above, below] = [spare > 1, spare > 0].map(|has_room| gap_rows.max(has_room.into()));
        let rows = [
            lane_rows,
            legend_rows + above + panel_rows,
            below,
            menu_rows,
        ];
        let [lanes, mut middle, _, foot] = area.layout(&Layout::vertical(rows).flex(Flex::Center));

        if scene.config.lion_view == LionView::CloseUp && board.marks.is_empty() {
            frame.close_up.draw(canvas, lanes);
        } else {
            board.draw(canvas, lanes);
        }
        if let Some(page) = self.page_card(scene, board.pack_art) {
            page.draw_wide(canvas, middle);
        } else {
            panels.draw(canvas, middle.take_bottom(panel_rows));
            canvas.lines(&mut middle.pad(1, 0), legend);
        }
        self.draw_menu(canvas, foot.pad(1, 0), scene, board.animation);
    }

    /// From the top: the lanes if there is room, the scores, the subject, and any answers.
    fn draw_scene(&self, canvas: &mut Canvas, area: Rect, frame: &Frame, subject: Subject) {
        let Frame {
            scene,
            board,
            panels,
            ..
        } = frame;
        let metrics = Metrics::of(canvas.size);
        let (gap, least_lanes) = (metrics.gap_rows, board.least_rows(area.width));
        let score_rows = panels.brief_rows(area.width);
        let free = area.height.saturating_sub(score_rows + 2 * gap);
        let least = match subject {
            Subject::Board => least_lanes,
            // A phone on its side needs the row for a third move.
            Subject::CloseUp if canvas.size.is_wide_for_fingers() => LEAST_SCENE_ROWS - 1,
            _ => LEAST_SCENE_ROWS,
        };
        let wanted = if scene.active {
            self.answer_rows(scene.game, canvas.size, area.pad(1, 0).width)
        } else {
            0
        };
        let answer_rows = wanted.min(free.saturating_sub(least));
        let free = free - answer_rows;
        let lane_rows = Some(metrics.small_board_rows.max(least_lanes))
            .filter(|rows| !matches!(subject, Subject::Board) && free >= rows + least)
            .unwrap_or(0);
        let subject_rows = (free - lane_rows).min(match subject {
            Subject::Card(_) => metrics.card_rows,
            Subject::CloseUp => metrics.close_up_rows,
            Subject::Board => metrics.board_rows,
        });
        let below = gap.max((free > lane_rows + subject_rows).into());
        let rows = [lane_rows, score_rows, gap, subject_rows, below, answer_rows];
        let [lanes, scores, _, place, _, answers] = area.layout(&Layout::vertical(rows));

        if lane_rows > 0 {
            board.draw(canvas, lanes);
        }
        panels.draw_brief(canvas, scores);
        match subject {
            Subject::Card(card) if canvas.size.is_narrow() && place.height >= TALL_CARD_ROWS => {
                card.draw_tall(canvas, place, card.tall_rows(place.width) + 1);
            }
            Subject::Card(card) => card.draw_wide(canvas, place),
            Subject::CloseUp => frame.close_up.draw(canvas, place),
            Subject::Board => board.draw(canvas, place),
        }
        if scene.active {
            self.draw_answers(canvas, answers.pad(1, 0), scene.game);
        }
    }

    /// The tiles that the choices lead to.
    fn targets(&self, scene: &Scene<Lion>) -> Vec<TargetTile> {
        let game = scene.game;
        if !scene.active {
            return Vec::new();
        }
        let choices = self.choices(game).into_iter().enumerate();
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

    fn marks(&self, scene: &Scene<Lion>, targets: &[TargetTile]) -> Vec<Mark> {
        if let (MenuDepth::Tile(path, place), true) = (self.depth, scene.active) {
            return vec![Mark {
                path,
                place,
                sign: "●".into(),
                is_chosen: true,
            }];
        }
        let mark = |target: &TargetTile| Mark {
            path: scene.game.race.runner().lane(),
            place: target.tile,
            sign: target.key.to_string(),
            is_chosen: target.is_chosen,
        };
        targets.iter().map(mark).collect()
    }
}

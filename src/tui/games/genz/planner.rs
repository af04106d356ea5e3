//! Draws the morning: the stats, a table of the day's cards, and the plan made from them.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::metrics::Metrics;
use super::student::{BAR_ROWS, ambition_lines, bars, card_figure, face, hearts, room};
use super::table::{Table, marks};
use super::{GenZUi, ahead};
use crate::engine::Spot;
use crate::games::genz::{CardFace, GenZ, Stat, Stats};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::{Figure, Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{Cursor, scroll_window};

const RISK_COLUMNS: u16 = 5;
/// The columns between the table and what is beside it.
const GAP_COLUMNS: u16 = 2;
const LEAST_SIDE_COLUMNS: u16 = 16;
/// A picture beside the table.
const SIDE_PICTURE_ROWS: u16 = 8;
const SIDE_PICTURE_COLUMNS: u16 = 14;
const SLOT_COLUMNS: u16 = 15;
const GO_COLUMNS: u16 = 9;
const NARROW_GO_COLUMNS: u16 = 6;
/// The empty rows that the planner has where there is room: over the table, the detail and the plan.
const GAPS: u16 = 3;

/// How the stats are shown, from the most rows to the fewest.
#[derive(Clone, Copy, PartialEq)]
enum StatsView {
    BarsAndPicture,
    Bars,
    /// As the first and last rows of the table.
    TableRows,
}

/// One frame of the planner.
struct Planner<'a> {
    ui: &'a GenZUi,
    game: &'a GenZ,
    cards: Vec<CardFace<'a>>,
    table: Table,
    size: Size,
    page_columns: u16,
    /// Tomorrow morning's stats, if the plan so far goes as it is likeliest to.
    likely: Stats,
}

pub(super) fn draw(ui: &GenZUi, canvas: &mut Canvas, body: Rect, game: &GenZ) {
    let stats = game.student.stats;
    let page = Metrics::of(canvas.size).page(body);
    let planner = Planner {
        ui,
        game,
        size: canvas.size,
        page_columns: page.width,
        cards: game.cards(),
        table: Table::new(canvas.size, game),
        likely: ui.plan().map_or(stats, |plan| {
            game.today().forecast(game.student, plan).likely
        }),
    };
    planner.draw(canvas, page);
}

impl Planner<'_> {
    fn table_columns(&self) -> u16 {
        if self.size.is_for_fingers() {
            self.page_columns
        } else {
            self.table.width() + RISK_COLUMNS
        }
    }

    /// A card that is tall enough for a finger has its risk with it instead.
    fn detail_rows(&self) -> u16 {
        if self.size.is_for_fingers() {
            0
        } else {
            1 + u16::from(self.game.has_hands())
        }
    }

    /// Whether the score is at the top, for want of room beside the plan.
    fn has_score_row(&self) -> bool {
        self.size.width < Scale::Regular
    }

    /// The rows of everything, without the gaps.
    fn rows(&self, view: StatsView) -> u16 {
        let ambition = ambition_lines(self.game, self.table_columns()).len() as u16;
        let stats = match view {
            StatsView::BarsAndPicture => Metrics::of(self.size).picture_rows,
            StatsView::Bars => BAR_ROWS + ambition,
            StatsView::TableRows => ambition,
        };
        let table = (self.head(view).len() + self.foot(view).len()) as u16
            + self.cards.len() as u16 * self.size.tap_rows();
        u16::from(self.has_score_row()) + stats + table + self.detail_rows() + self.size.tap_rows()
    }

    /// The fullest view of the stats that fits in a height.
    fn stats_view(&self, height: u16) -> StatsView {
        if self.size.width >= Scale::Regular
            && self.rows(StatsView::BarsAndPicture) + GAPS <= height
        {
            StatsView::BarsAndPicture
        } else if self.rows(StatsView::Bars) < height {
            StatsView::Bars
        } else {
            StatsView::TableRows
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let view = self.stats_view(area.height);
        area = area.take_top(self.rows(view) + GAPS);
        let spare = area.height.saturating_sub(self.rows(view));

        let score = Ink::Text.span(self.game.score_line(self.game.student.stats, self.likely));
        let mut plan_row = area.take_bottom(self.size.tap_rows());
        if self.has_score_row() {
            canvas.line(area.take_top(1), score);
        } else {
            canvas.right(plan_row.take_right(score.width() as u16), score);
        }
        self.draw_plan(canvas, plan_row);
        area.take_bottom(u16::from(spare > 2));
        self.draw_detail(canvas, area.take_bottom(self.detail_rows()));
        area.take_bottom(u16::from(spare > 1));

        if view == StatsView::BarsAndPicture {
            self.draw_picture_and_bars(canvas, area.take_top(Metrics::of(self.size).picture_rows));
            area.take_top(1);
        }
        let table_columns = self.table_columns();
        if area.width >= table_columns + GAP_COLUMNS + LEAST_SIDE_COLUMNS {
            let side = area.take_right(area.width - table_columns - GAP_COLUMNS);
            area.take_right(GAP_COLUMNS);
            self.draw_side(canvas, side, view);
        }
        if view == StatsView::Bars {
            let stats = self.game.student.stats;
            bars(
                canvas,
                area.take_top(BAR_ROWS).pad(1, 0),
                self.game,
                stats,
                self.likely,
            );
        }
        if view != StatsView::BarsAndPicture {
            canvas.lines(&mut area, ambition_lines(self.game, table_columns));
            area.take_top(u16::from(spare > 0));
        }
        self.draw_table(canvas, area, view);
    }

    /// The place of the card under the cursor or, once the plan is full, of the last one picked.
    fn shown_place(&self) -> Option<usize> {
        if self.ui.cursor < self.cards.len() {
            return Some(self.ui.cursor);
        }
        let last = self.ui.picks.last()?;
        self.cards.iter().position(|card| card.activity == *last)
    }

    fn shown_card(&self) -> Option<&CardFace<'_>> {
        self.cards.get(self.shown_place()?)
    }

    fn draw_picture_and_bars(&self, canvas: &mut Canvas, mut area: Rect) {
        let (game, stats) = (self.game, self.game.student.stats);
        let picture = area.take_left(Metrics::of(canvas.size).picture_columns);
        if canvas.size.scale() >= Scale::Large {
            room(canvas, picture, game, stats);
        } else {
            let mut figures = vec![face(game.look(), stats)];
            figures.extend(self.shown_card().map(card_figure));
            figures_on_sky(canvas, picture, Sky::PLAIN, &figures);
        }
        area.take_left(GAP_COLUMNS);
        let ambition = ambition_lines(game, area.width);
        let has_ambition = !ambition.is_empty();
        canvas.lines_at_foot(&mut area, ambition);
        area.take_bottom(u16::from(has_ambition && area.height > BAR_ROWS));
        bars(canvas, area, game, stats, self.likely);
    }

    /// Draws what is coming, and any picture that has no other place.
    fn draw_side(&self, canvas: &mut Canvas, mut area: Rect, view: StatsView) {
        let game = self.game;
        let list = ahead::summary(game);
        let draw_picture = |canvas: &mut Canvas, place: Rect, figure: Figure| {
            if figure.fits(place) {
                figures_on_sky(canvas, place, Sky::PLAIN, &[figure]);
            }
        };
        let card = self.shown_card().map(card_figure).unwrap_or_default();
        if view != StatsView::BarsAndPicture {
            let mut place =
                area.take_top(SIDE_PICTURE_ROWS.min(area.height.saturating_sub(list.len() as u16)));
            place.take_bottom(1);
            draw_picture(canvas, place, face(game.look(), game.student.stats));
        }
        if list.is_empty() {
            return draw_picture(canvas, area, card);
        }
        if area.width > LEAST_SIDE_COLUMNS + SIDE_PICTURE_COLUMNS + GAP_COLUMNS {
            draw_picture(canvas, area.take_left(SIDE_PICTURE_COLUMNS), card);
            area.take_left(1);
        }
        canvas.tint(area, Ink::Panel);
        canvas.target(area, Action::Next);
        canvas.lines(&mut area.pad(1, 0), list);
    }

    /// The rows of the table above its cards.
    fn head(&self, view: StatsView) -> Vec<Line<'static>> {
        let mut lines = self
            .table
            .header(&self.game.date_in_words(self.game.date()));
        if view == StatsView::TableRows {
            lines.extend(self.table.levels("Now", self.game.student.stats));
        }
        lines
    }

    /// The rows of the table below its cards.
    fn foot(&self, view: StatsView) -> Vec<Line<'static>> {
        let today = self.game.today();
        let mut lines = Vec::new();
        if self.game.has_nightly_costs() {
            let occasion = self
                .game
                .occasion(self.game.day)
                .filter(|_| today.night != Stats::default());
            let is_eased = self
                .game
                .semester()
                .is_some_and(|semester| semester.is_night_eased(self.game));
            let label = match occasion {
                _ if !self.table.has_room_for_names() => "Night".into(),
                Some(occasion) => format!("Night, {}", occasion.name),
                None if is_eased => "Night (gentler)".into(),
                None => "Night".into(),
            };
            lines.extend(self.table.fixed_change(&label, today.upkeep + today.night));
        }
        if view == StatsView::TableRows {
            let mut after = self.table.levels("After", self.likely);
            if self.ui.picks.is_empty() {
                after.fill(Line::default());
            }
            lines.extend(after);
        }
        lines
    }

    fn draw_table(&self, canvas: &mut Canvas, mut area: Rect, view: StatsView) {
        let head = self.head(view);
        if !canvas.size.is_for_fingers() {
            canvas.right(self.risk_place(area), Ink::Dim.span("Risk"));
        }
        if view == StatsView::TableRows {
            let now = area.row(head.len() as u16 - 1);
            for stat in Stat::ALL {
                let x = now.x + self.table.start_of(stat);
                canvas.spot(
                    Spot::Stat(stat as usize),
                    Rect {
                        x,
                        width: stat.name().width() as u16 + 1,
                        ..now
                    },
                );
            }
        }
        canvas.lines(&mut area, head);
        canvas.lines_at_foot(&mut area, self.foot(view));
        let rows = canvas.size.tap_rows();
        let cursor = Cursor(self.shown_place().unwrap_or(self.cards.len() - 1));
        for place in scroll_window(canvas, &mut area, cursor, self.cards.len(), rows) {
            self.draw_card(canvas, area.take_top(rows), place);
        }
    }

    /// The place of the risk in the first row of an area.
    fn risk_place(&self, mut area: Rect) -> Rect {
        area.take_left(self.table.width());
        area.take_left(RISK_COLUMNS).row(0)
    }

    fn draw_card(&self, canvas: &mut Canvas, area: Rect, place: usize) {
        let (game, card) = (self.game, &self.cards[place]);
        let odds = game.today().odds[card.activity as usize];
        let is_highlighted = place == self.ui.cursor;
        let is_tall = canvas.size.is_for_fingers();
        canvas.target(area, Action::Pick(place));
        if is_highlighted {
            canvas.focus(area.as_position(), false);
        }
        // Rows of two lines have no gap between them, so every other one is shaded.
        let is_shaded = if is_tall {
            place.is_multiple_of(2)
        } else {
            is_highlighted
        };
        if is_shaded {
            // The shading reaches past the row, so that no text touches its edge.
            let overhang = 1 + u16::from(!is_tall);
            let width = if is_tall {
                area.width
            } else {
                self.table.width() + RISK_COLUMNS
            };
            canvas.tint(
                Rect {
                    x: area.x.saturating_sub(1),
                    width: width + overhang,
                    ..area
                },
                Ink::Panel,
            );
        }
        let name = format!("{} {}", place + 1, card.name);
        let mut label = Line::from(
            match (is_highlighted, self.ui.picks.contains(&card.activity)) {
                (true, _) => Ink::Accent.bold(format!("►{name}")),
                (false, true) => Ink::Text.bold(format!(" {name}")),
                (false, false) => Ink::Text.span(format!(" {name}")),
            },
        );
        label.extend(marks(game, game.day, card));
        // The risk goes in whichever row the figures leave free.
        let (risk_row, taken) = if canvas.size.is_narrow() {
            (0, label.width())
        } else {
            (1, 0)
        };
        let free = usize::from(area.width).saturating_sub(taken + 2);
        canvas.lines(&mut { area }, self.table.change(label, odds.smooth));
        if odds.risk == 0 {
            return;
        }
        let chance = format!("{}%", odds.risk);
        if is_tall {
            let risks = [
                format!("{chance} risk: {}", game.harm(card.activity)),
                format!("{chance} risk"),
            ];
            let risk = risks
                .into_iter()
                .find(|risk| risk.width() <= free)
                .unwrap_or(chance);
            canvas.right(
                area.pad(1, 0).row(risk_row).take_right(risk.width() as u16),
                Ink::Dim.span(risk),
            );
        } else {
            canvas.right(self.risk_place(area), Ink::Dim.span(chance));
        }
    }

    /// Draws what there is to say of one card besides its figures.
    fn draw_detail(&self, canvas: &mut Canvas, mut area: Rect) {
        let Some(card) = self.shown_card().filter(|_| !area.is_empty()) else {
            return;
        };
        let game = self.game;
        area.take_left(3);
        if game.has_hands() {
            canvas.line(area.take_top(1), self.about(card));
        }
        let risk = wrapped(Ink::Dim.span(game.risk(card.activity)), area.width);
        if risk.len() <= area.height.into() {
            return canvas.lines(&mut area, risk);
        }
        let chance = game.today().odds[card.activity as usize].risk;
        canvas.line(
            area,
            Ink::Dim.span(format!("{chance}% risk: {}.", game.harm(card.activity))),
        );
    }

    /// A card's kind, and whom or what it is for.
    fn about(&self, card: &CardFace) -> Vec<Span<'static>> {
        if let Some(person) = card.company {
            let aside = person.asides.iter().cycle().nth(self.game.date());
            let aside = Ink::Text.span(format!(" {}", aside.map_or("", String::as_str)));
            return vec![hearts(self.game.progress.bond(&person.id)), aside];
        }
        vec![match card.activity.kind() {
            _ if card.steps > 0 => Ink::Yellow.span("● A step towards your ambition."),
            Some(kind) => Ink::Text.span(format!("A {} card.", kind.name())),
            None => Ink::Text.span("This takes the whole day."),
        }]
    }

    /// Draws the two halves of the day, and the button that starts it.
    fn draw_plan(&self, canvas: &mut Canvas, mut row: Rect) {
        for (slot, empty) in ["first...", "then..."].into_iter().enumerate() {
            let label = match self.ui.picks.get(slot) {
                Some(&activity) => Ink::Blue.solid(self.game.card(activity).short_name()),
                None => Ink::Panel.chip(empty),
            };
            let place = row.take_left(SLOT_COLUMNS);
            canvas.key(place, label);
            canvas.target(place, Action::Erase);
            row.take_left(1);
        }
        let (go, columns) = if canvas.size.is_for_fingers() {
            ("Go", NARROW_GO_COLUMNS)
        } else {
            ("Live it", GO_COLUMNS)
        };
        let label = if self.ui.cursor == self.cards.len() {
            Ink::Accent.solid(format!("►{go}"))
        } else {
            Ink::Border.chip(go)
        };
        canvas.button(row.take_left(columns), label, Action::ROLL);
    }
}

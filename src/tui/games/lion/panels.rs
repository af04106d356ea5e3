//! Draws how every player stands: in panels under the board, or in brief above a scene.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::metrics::Metrics;
use super::pack_art::PackArt;
use super::standing::Standing;
use crate::games::lion::{Lion, Scoring};
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::games::SEAT_INKS;
use crate::tui::kit::{Sky, figures_on_sky, side_by_side};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};

const LEAST_CARD_COLUMNS: u16 = 38;
const MOST_CARD_COLUMNS: u16 = 72;
/// The columns of the pointer and the number before a name.
const NUMBER_COLUMNS: u16 = 3;
const STAT_COLUMNS: u16 = 9;
/// The columns of the longest score, with its label and without.
const SCORE_COLUMNS: u16 = 18;
const BARE_SCORE_COLUMNS: u16 = 10;

/// How the players are set out.
#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    /// Side by side.
    Cards,
    /// A row each, under the names of the stats.
    Table,
    /// A row each, and then the stats of the lion whose turn it is.
    Rows,
    /// The same, with the news on a row of its own.
    DoubleRows,
}

/// Every player's panel.
pub(super) struct Panels<'a> {
    pub game: &'a Lion,
    pub pack_art: PackArt<'a>,
    pub standings: Vec<Standing<'a>>,
    /// How near the storm is, which takes the place of the scores.
    pub storm: Option<String>,
    pub size: Size,
}

impl Panels<'_> {
    fn count(&self) -> u16 {
        self.standings.len() as u16
    }

    fn has_stats(&self) -> bool {
        self.game.scoring() == Scoring::Points
    }

    fn arrangement(&self, width: u16) -> Arrangement {
        let is_short_of_rows = self.count() > 2 && self.size.height < Scale::Large;
        if self.size.is_narrow() && !is_short_of_rows {
            Arrangement::DoubleRows
        } else if width > (LEAST_CARD_COLUMNS + 1) * self.count() && !self.game.is_together() {
            Arrangement::Cards
        } else if self.has_stats() && self.size.width >= Scale::Regular {
            Arrangement::Table
        } else {
            Arrangement::Rows
        }
    }

    /// The rows for one lion's stats, each beside its name.
    fn stat_rows(&self) -> u16 {
        u16::from(self.has_stats()) * if self.size.is_narrow() { 2 } else { 1 }
    }

    pub(super) fn rows(&self, width: u16) -> u16 {
        // A Legends turn has more to tell, and a card with no stats has the room.
        let has_long_news = self.game.shows_trails() || !self.has_stats();
        let news_rows = Metrics::of(self.size)
            .news_rows
            .max(1 + u16::from(has_long_news));
        match self.arrangement(width) {
            Arrangement::Cards => 1 + 2 * u16::from(self.has_stats()) + news_rows,
            Arrangement::Table => 1 + self.count(),
            Arrangement::Rows => self.count() + self.stat_rows(),
            Arrangement::DoubleRows => 2 * self.count() + self.stat_rows(),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match self.arrangement(area.width) {
            Arrangement::Cards => {
                let area = area
                    .pad(1, 0)
                    .middle(self.count() * MOST_CARD_COLUMNS, area.height);
                for (card, standing) in area
                    .columns_apart(self.standings.len(), 1)
                    .into_iter()
                    .zip(&self.standings)
                {
                    self.draw_card(canvas, card, standing);
                }
            }
            Arrangement::Table => self.draw_table(canvas, area),
            arrangement => self.draw_rows(canvas, area, arrangement),
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, mut card: Rect, standing: &Standing) {
        canvas.tint(card, Ink::Panel);
        let portrait = self.pack_art.portrait(self.game, standing.seat);
        let [wide, _] = portrait.size(
            i32::from(card.width) - i32::from(LEAST_CARD_COLUMNS),
            2 * i32::from(card.height),
        );
        let sky = Sky::of(canvas.shade(SEAT_INKS[standing.seat.0]));
        figures_on_sky(canvas, card.take_left(wide as u16), sky, &[portrait]);

        let mut area = card.pad(1, 0);
        let mut top = area.take_top(1);
        let mut figures = standing
            .chance()
            .map_or(Vec::new(), |chance| vec![chance, Span::raw(" ")]);
        figures.push(standing.score());
        let figures = Line::from(figures);
        canvas.right(top.take_right(figures.width() as u16 + 1), figures);
        canvas.line(
            top,
            standing.name(top.width.saturating_sub(NUMBER_COLUMNS).into()),
        );
        if self.has_stats() {
            let stats = standing.stats();
            for (column, stat) in area.take_top(2).split(stats.len()).into_iter().zip(stats) {
                canvas.lines(
                    &mut { column },
                    stat.map(|span| fitted(span, column.width - 1).into()),
                );
            }
        }
        let news = standing.news(area.width, area.height);
        canvas.lines(&mut area, news);
    }

    /// Draws a name, and takes its columns off a row.
    fn draw_name(&self, canvas: &mut Canvas, row: &mut Rect, standing: &Standing) {
        let longest = self
            .standings
            .iter()
            .map(|other| other.name(Metrics::of(self.size).name_columns).width());
        let place = row.take_left(longest.max().unwrap_or(0) as u16);
        canvas.line(place, standing.name(Metrics::of(self.size).name_columns));
    }

    fn draw_table(&self, canvas: &mut Canvas, area: Rect) {
        canvas.tint(area, Ink::Panel);
        let mut area = area.pad(1, 0);
        let heading = area.take_top(1);
        for standing in &self.standings {
            let mut row = area.take_top(1);
            self.draw_name(canvas, &mut row, standing);
            let total = [Ink::Text.span("Total"), standing.bare_score()];
            for (place, [name, value]) in [total].into_iter().chain(standing.stats()).enumerate() {
                let columns = match place {
                    0 => BARE_SCORE_COLUMNS,
                    _ => (name.width() as u16 + 1).clamp(STAT_COLUMNS - 1, STAT_COLUMNS),
                };
                let cell = row.take_left(columns);
                if standing.seat.0 == 0 {
                    canvas.right(
                        Rect {
                            y: heading.y,
                            ..cell
                        },
                        fitted(name, columns - 1),
                    );
                }
                canvas.right(cell, fitted(value, columns - 1));
            }
            row.take_left(2);
            draw_news(canvas, row, standing);
        }
    }

    fn draw_rows(&self, canvas: &mut Canvas, area: Rect, arrangement: Arrangement) {
        canvas.tint(area, Ink::Panel);
        let mut area = area.pad(1, 0);
        for standing in &self.standings {
            let mut row = area.take_top(1);
            self.draw_name(canvas, &mut row, standing);
            if arrangement == Arrangement::DoubleRows {
                canvas.right(row, standing.score());
                row = area.take_top(1);
                row.take_left(NUMBER_COLUMNS);
            } else if !self.game.is_together() {
                row.take_left(1);
                let columns = if self.has_stats() {
                    SCORE_COLUMNS - 3
                } else {
                    SCORE_COLUMNS
                };
                canvas.right(row.take_left(columns), standing.score());
            }
            row.take_left(if arrangement == Arrangement::Rows {
                2
            } else {
                0
            });
            draw_news(canvas, row, standing);
        }
        self.draw_acting_stats(canvas, area);
    }

    fn draw_acting_stats(&self, canvas: &mut Canvas, area: Rect) {
        let Some(standing) = self
            .standings
            .iter()
            .find(|standing| standing.is_acting && self.has_stats())
        else {
            return;
        };
        let stats: Vec<Line> = standing
            .stats()
            .into_iter()
            .map(|[name, value]| Line::from(vec![name, Span::raw(" "), value]))
            .collect();
        // They say whose they are, by name if there is room.
        let owners = [
            (standing.bare_name(Metrics::of(self.size).name_columns), 2),
            (standing.number(), 1),
        ];
        canvas.pages(area, |width| {
            let [named, numbered] = owners.clone().map(|(owner, gap)| {
                side_by_side(&[vec![owner.into()], stats.clone()].concat(), gap, width)
            });
            if named.len() <= area.height.into() {
                named
            } else {
                numbered
            }
        });
    }

    fn brief_lines(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(storm) = &self.storm {
            return centred(Ink::Text.span(storm), width);
        }
        let columns = Metrics::of(self.size).name_columns;
        let entry = |standing: &Standing| {
            Line::from(vec![
                standing.bare_name(columns),
                Ink::Dim.span(": "),
                standing.bare_score(),
            ])
        };
        let label = self
            .has_stats()
            .then(|| Line::from(Ink::Dim.span("Totals")));
        let entries: Vec<Line> = label
            .into_iter()
            .chain(self.standings.iter().map(entry))
            .collect();
        side_by_side(&entries, 3, width)
    }

    pub(super) fn brief_rows(&self, width: u16) -> u16 {
        self.brief_lines(width.saturating_sub(2)).len() as u16
            + self.stat_rows() * u16::from(self.game.shows_trails())
    }

    /// Draws each score and, where choices spend them, the stats of the lion whose turn it is.
    pub(super) fn draw_brief(&self, canvas: &mut Canvas, area: Rect) {
        let mut area = area.pad(1, 0);
        let lines = self.brief_lines(area.width);
        canvas.lines(&mut area, lines);
        if self.game.shows_trails() {
            self.draw_acting_stats(canvas, area);
        }
    }
}

/// A pack's word or figure, shortened if it is wider than its column.
fn fitted(span: Span<'static>, columns: u16) -> Span<'static> {
    Span::styled(clip(&span.content, columns.into()), span.style)
}

/// The chance of winning, where it is asked for, comes before the news.
fn draw_news(canvas: &mut Canvas, mut row: Rect, standing: &Standing) {
    if let Some(chance) = standing
        .chance()
        .filter(|chance| chance.width() <= row.width.into())
    {
        canvas.line(row.take_left(chance.width() as u16 + 2), chance);
    }
    let news = standing.news(row.width, row.height);
    canvas.lines(&mut row, news);
}

//! Draws every decision of a review: the graph, the list and the coach's comment.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::ReviewScreen;
use crate::engine::{Decision, Grade, Review};
use crate::tui::canvas::{Canvas, Cut, wrap, wrapped};
use crate::tui::games::{GameUi, HasUi};
use crate::tui::kit::flow;
use crate::tui::look::Ink;
use crate::tui::screen::Context;
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{Column, Cursor, graph};

const MOST_GRAPH_ROWS: u16 = 14;
/// With its legend.
const LEAST_GRAPH_ROWS: u16 = 5;

struct Metrics {
    list_rows: u16,
    most_comment_rows: u16,
    /// The position is drawn as for a smaller window, where there is room for one.
    inset: Option<Scale>,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let (list_rows, most_comment_rows, inset) = match size.scale() {
            Scale::Narrow => (6, 6, None),
            Scale::Compact => (4, 4, None),
            Scale::Regular => (6, 5, None),
            Scale::Large => (20, 4, Some(Scale::Regular)),
            Scale::Huge => (32, 3, Some(Scale::Large)),
        };
        Self {
            list_rows,
            most_comment_rows,
            inset,
        }
    }
}

impl<G: HasUi> ReviewScreen<G> {
    pub(super) fn draw_moves(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        review: &Review,
        context: &Context,
    ) {
        let decision = &review.decisions[self.cursor.0];
        let metrics = Metrics::of(canvas.size);
        let mut area = area.pad(canvas.size.margin(), 0);
        let texts = [
            Ink::Text.bold(review.good_moves_in_words()),
            Ink::Dim.span(review.luck_in_words().unwrap_or_default()),
        ];
        let summary = texts.map(|text| wrapped(text, area.width)).concat();
        canvas.lines(&mut area, summary);

        let comments = review
            .decisions
            .iter()
            .map(|decision| wrap(&review.comment(decision), area.width).len());
        let longest = comments.max().unwrap_or(0) as u16;
        let comment_rows = longest.min(metrics.most_comment_rows);
        let graph_rows = area
            .height
            .saturating_sub(metrics.list_rows + 1 + comment_rows)
            .min(MOST_GRAPH_ROWS);
        let (graph_rows, comment_rows) = if graph_rows < LEAST_GRAPH_ROWS {
            (0, longest.min(comment_rows + graph_rows))
        } else {
            (graph_rows, comment_rows)
        };
        let rows = [Length(graph_rows), Length(1), Fill(1), Length(comment_rows)];
        let [chart, rule, mut list, foot] = area.layout(&Layout::vertical(rows));
        if !chart.is_empty() {
            self.draw_graph(canvas, chart, review);
        }
        canvas.rule(rule, "");
        canvas.pages(foot, |width| {
            wrapped(Ink::Text.span(review.comment(decision)), width)
        });
        if let Some(scale) = metrics.inset {
            let position = list.take_right(scale.least().width.max(list.width * 2 / 3));
            let scene = self.playback.scene(&self.timeline, false, context);
            canvas.inset(Size::both(scale), |canvas| {
                self.ui.draw(canvas, position, &scene)
            });
        }
        self.draw_list(canvas, list, review);
    }

    fn draw_graph(&self, canvas: &mut Canvas, mut area: Rect, review: &Review) {
        let unit = review.scale.unit;
        let turning_point = review.turning_point();
        let caption = format!("Bars: {}", unit.caption());
        let mut parts = vec![Ink::Dim.span(caption)];
        if turning_point.is_some() {
            parts
                .extend(["▒ what a mistake cost", "▼ the worst one"].map(|key| Ink::Dim.span(key)));
        }
        let legend = flow(&parts, area.width);

        canvas.lines(&mut area, legend);
        let column = |(place, decision): (usize, &Decision)| {
            let is_chosen = place == self.cursor.0;
            let mark = if turning_point == Some(place) {
                Some(Ink::Bad.bold("▼"))
            } else {
                is_chosen.then(|| Ink::Text.bold("↓"))
            };
            let ideal = if decision.is_mistake() {
                decision.expected.best
            } else {
                decision.expected.chosen
            };
            Column {
                value: decision.expected.chosen,
                ideal,
                ink: if is_chosen { Ink::Text } else { Ink::Blue },
                mark,
            }
        };
        let columns: Vec<Column> = review.decisions.iter().enumerate().map(column).collect();
        graph(canvas, area, &columns, self.cursor.0, |figure| {
            unit.number(figure)
        });
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, review: &Review) {
        let cost = |decision: &Decision| {
            if decision.is_mistake() {
                review
                    .scale
                    .unit
                    .number(review.scale.cost(decision.expected))
            } else {
                String::new()
            }
        };
        let costs = review
            .decisions
            .iter()
            .map(|decision| cost(decision).len())
            .max()
            .unwrap_or(0);
        let played = Cursor::text_columns(canvas, area.width).saturating_sub(costs + 4);
        self.cursor
            .draw(canvas, area, review.decisions.len(), |place| {
                let decision = &review.decisions[place];
                let (mark, ink) = grade(decision);
                let mut parts = vec![decision.situation.as_str(), &decision.chosen];
                parts.retain(|part| !part.is_empty());
                let name = parts.join(": ");
                let mut spans = vec![ink.span(format!("{mark} {name:played$}"))];
                // A long move needs the cost's columns, and its comment gives the cost too.
                if name.width() <= played {
                    spans.push(ink.span(format!(" {:>costs$}", cost(decision))));
                }
                spans
            });
    }
}

/// A decision's mark and colour. The mark reads without colour, as in chess.
fn grade(decision: &Decision) -> (&'static str, Ink) {
    match decision.grade {
        Grade::Best => ("★ ", Ink::Good),
        Grade::Sound => ("ok", Ink::Text),
        Grade::Mistake => ("? ", Ink::Yellow),
        Grade::Blunder => ("??", Ink::Bad),
    }
}

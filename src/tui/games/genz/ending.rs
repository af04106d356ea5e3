//! Draws the ending: how it went, what became of everyone, and how the score was made.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use super::student::{STAT_INKS, face, hearts, milestone_marks};
use crate::games::genz::{GenZ, Stat};
use crate::text;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrap, wrapped};
use crate::tui::games::end_scene::draw_paragraphs;
use crate::tui::games::{EndPage, EndScene};
use crate::tui::kit::{Art, Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::Scale;
use crate::tui::widgets::{bar, columns};

/// The most that the page of figures takes.
const FIGURE_COLUMNS: u16 = 76;
const CHART_ROWS: u16 = 6;
/// The columns of a part's name and of its value, beside its bar.
const NAME_COLUMNS: usize = 11;
const VALUE_COLUMNS: usize = 7;

/// A number that goes into the score: its name, its value and its colour.
type ScorePart = (String, f64, Ink);

fn parts(game: &GenZ) -> Vec<ScorePart> {
    let marks = &game.progress.marks;
    if game
        .semester()
        .is_some_and(|semester| semester.content.weeks.len() == marks.len())
    {
        let name = |week: usize| {
            if week + 1 == marks.len() {
                "Finals x2".into()
            } else {
                format!("Week {}", week + 1)
            }
        };
        return marks
            .iter()
            .enumerate()
            .zip(STAT_INKS.into_iter().cycle())
            .map(|((week, &mark), ink)| (name(week), mark, ink))
            .collect();
    }
    let counted = |stat: Stat| f64::from(game.student.stats[stat].min(game.today().ceiling));
    Stat::ALL
        .into_iter()
        .zip(STAT_INKS)
        .map(|(stat, ink)| (stat.name().into(), counted(stat), ink))
        .collect()
}

pub(super) fn pages(game: &GenZ) -> Vec<(EndPage, &'static str)> {
    let has_story = !story(game, Scale::Narrow.least().width).is_empty();
    let story = has_story.then_some((EndPage::Story, "the story"));
    story
        .into_iter()
        .chain([(EndPage::Figures, "the score")])
        .collect()
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
    match finish.page {
        EndPage::Result => draw_result(canvas, area, finish),
        EndPage::Story => draw_paragraphs(canvas, area, |width| story(finish.game, width)),
        EndPage::Figures => draw_figures(canvas, area, finish.game),
    }
}

fn draw_result(canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
    let game = finish.game;
    let student = face(game.look(), game.student.stats);
    let mut banner = finish.banner(game.ending().map_or("Dropped out", |ending| ending.name()));
    let mut figures = vec![
        game.ending()
            .map_or(student, |ending| Art::Campus.figure(ending.id())),
    ];
    if game.ending().is_some_and(|ending| !ending.is_early()) {
        banner.headline = format!("You scored {}.", text::score(game.score()));
    }
    if let (Some(ambition), Some(words), Some(_)) =
        (game.ambition(), game.ambition_words(), game.ending())
    {
        banner.detail = words.into();
        banner.facts =
            vec![Ink::Yellow.span(format!("{} {}", ambition.name, milestone_marks(game)))];
        figures = vec![Art::Campus.figure(&ambition.id), student];
    }
    let [picture, _] = banner.draw(canvas, area);
    let sky = if finish.won { Sky::GOOD } else { Sky::NIGHT };
    figures_on_sky(canvas, picture, sky, &figures);
}

/// How it all ended and, in a semester, what became of its people and what its turning point was.
fn story(game: &GenZ, width: u16) -> Vec<Vec<Line<'static>>> {
    let closing = game
        .closing_words()
        .filter(|_| game.ambition_words().is_none());
    let mut paragraphs = Vec::from_iter(closing.map(|words| wrapped(Ink::Text.span(words), width)));
    let Some(semester) = game.semester() else {
        return paragraphs;
    };
    for (_, bond, farewell) in semester.farewells(game) {
        let ink = if bond.is_friend() {
            Ink::Text
        } else {
            Ink::Dim
        };
        let indent = hearts(bond).width();
        let mut lead = hearts(bond);
        let line = |words: String| {
            let lead = std::mem::replace(&mut lead, Span::raw(" ".repeat(indent)));
            Line::from(vec![lead, ink.span(format!(" {words}"))])
        };
        paragraphs.push(
            wrap(farewell, width.saturating_sub(indent as u16 + 1))
                .into_iter()
                .map(line)
                .collect(),
        );
    }
    let turn = semester
        .turning_point(game)
        .map(|turn| format!("The turning point: {turn}"));
    paragraphs.extend(turn.map(|turn| wrapped(Ink::Yellow.span(turn), width)));
    paragraphs
}

/// Draws each part of the score as a bar, then their mean, and the score from day to day.
fn draw_figures(canvas: &mut Canvas, area: Rect, game: &GenZ) {
    let area = area
        .pad(canvas.size.margin(), 0)
        .middle(FIGURE_COLUMNS, area.height);
    let counts = game.ending().is_some_and(|ending| !ending.is_early());
    let mut parts = parts(game);
    parts.push((
        "Score".into(),
        if counts { game.score() } else { 0.0 },
        Ink::Text,
    ));
    let verdict: Vec<String> = game
        .score_gap()
        .into_iter()
        .chain(game.deciding_day())
        .collect();
    let verdict = wrapped(Ink::Yellow.span(verdict.join(" ")), area.width);

    let [bar_rows, verdict_rows] = [parts.len(), verdict.len()].map(|rows| rows as u16);
    let area = area.pad(
        0,
        u16::from(area.height > bar_rows + verdict_rows + CHART_ROWS),
    );
    let rows = [Length(bar_rows), Max(1 + CHART_ROWS), Length(verdict_rows)];
    let [mut bars, mut chart, mut foot] =
        area.layout(&Layout::vertical(rows).spacing(1).flex(Flex::Center));
    let width = area
        .width
        .saturating_sub((NAME_COLUMNS + VALUE_COLUMNS) as u16);
    for (name, value, ink) in parts {
        let mut line = vec![ink.bold(pad(&name, NAME_COLUMNS))];
        line.extend(bar(width, value as i64, value as i64, 100, ink));
        line.push(ink.bold(format!("{:>VALUE_COLUMNS$}", text::score(value))));
        canvas.line(bars.take_top(1), line);
    }
    canvas.rule(chart.take_top(1), "Score, day by day");
    columns(
        canvas,
        chart,
        &game.daily_scores(),
        (0.0, 100.0),
        Ink::Accent,
    );
    canvas.lines(&mut foot, verdict);
}

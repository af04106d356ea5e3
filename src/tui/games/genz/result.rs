//! Draws the ending, and how the stats or the weeks made the score.

use ratatui::layout::Rect;

use super::epilogue;
use super::student::{STAT_INKS, face, milestone_marks};
use crate::games::genz::{GenZ, Stat};
use crate::text;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::games::EndScene;
use crate::tui::kit::motion::{between, stretch};
use crate::tui::kit::{Art, Sky, headline};
use crate::tui::look::Ink;
use crate::tui::widgets::{bar, columns};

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

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, finish: &EndScene<GenZ>) {
    let game = finish.game;
    if let (Some(ambition), Some(words), Some(ending)) =
        (game.ambition(), game.ambition_words(), game.ending())
    {
        let mut banner = finish.banner(ending.name(), Vec::new());
        banner.lines = vec![
            (
                banner.ink,
                format!("{} {}", ambition.name, milestone_marks(game)),
            ),
            (Ink::Text, words.into()),
        ];
        banner.figures = vec![
            Art::Campus.figure(&ambition.id),
            face(game.look(), game.student.stats),
        ];
        sum(
            canvas,
            area.take_bottom(canvas.size.pick([2, 2, 9, 17])).pad(1, 0),
            finish,
        );
        area.take_bottom(canvas.size.pick([0, 0, 1, 1]));
        epilogue::draw(canvas, &mut area, game);
        area.take_bottom(canvas.size.pick([0, 0, 1, 1]));
        return banner.draw(canvas, area);
    }
    let mut story = Vec::from_iter(game.closing_words());
    let memories = game
        .semester()
        .and_then(|semester| semester.turning_point(game))
        .unwrap_or_default()
        .to_owned();
    if !memories.is_empty() {
        story.push(memories);
    }
    let mut banner = finish.banner(
        game.ending().map_or("Dropped out", |ending| ending.name()),
        story,
    );
    if let Some(ending) = game.ending() {
        banner.figures = vec![Art::Campus.figure(ending.id())];
        banner.sky = if finish.won { Sky::GOOD } else { Sky::NIGHT };
        // The headline of a full week is the ending's name and the score, which are both on show.
        banner.lines.drain(..usize::from(!ending.is_early()));
    } else {
        banner.figures = vec![face(game.look(), game.student.stats)];
    }
    let verdict: Vec<String> = game
        .score_gap()
        .into_iter()
        .chain(game.deciding_day())
        .collect();
    let lines = wrap(&verdict.join(" "), area.width - 2);
    for (row, line) in area.take_bottom(lines.len() as u16).rows().zip(lines) {
        canvas.centre(row, Ink::Yellow.span(line));
    }
    sum(
        canvas,
        area.take_bottom(canvas.size.pick([2, 5, 11, 17])).pad(1, 0),
        finish,
    );
    area.take_bottom(canvas.size.pick([0, 0, 1, 1]));
    banner.draw(canvas, area);
}

/// Draws the parts side by side, each counting up in turn, and then their mean.
fn sum(canvas: &mut Canvas, mut area: Rect, finish: &EndScene<GenZ>) {
    let game = finish.game;
    let mut parts = parts(game);
    let counts = game.ending().is_some_and(|ending| !ending.is_early());
    let name = canvas.size.pick([
        "= Score",
        "= Score",
        "= Survival Score",
        "= Gen-Z Survival Score",
    ]);
    parts.push((
        name.into(),
        if counts { game.score() } else { 0.0 },
        Ink::Text,
    ));
    let mut history = area.take_bottom(canvas.size.pick([0, 0, 4, 7]));
    history.take_bottom(1);
    let step = 1.0 / parts.len() as f32;
    for ((turn, (name, value, ink)), mut column) in parts
        .iter()
        .enumerate()
        .zip(area.columns_apart(parts.len(), 1))
    {
        let part = stretch(
            finish.progress,
            step * turn as f32,
            step * (turn + 1) as f32 - 0.01,
        );
        let shown = between(0, *value as i64, part);
        canvas.centre(column.take_top(1), ink.bold(name.clone()));
        canvas.line(
            column.take_bottom(u16::from(column.height > 3)),
            bar(column.width, shown, shown, 100, *ink),
        );
        headline(
            canvas,
            column,
            &if part < 1.0 {
                shown.to_string()
            } else {
                text::score(*value)
            },
            *ink,
        );
    }
    canvas.line(
        history.take_left(18).row(history.height / 2),
        Ink::Dim.span("Score, day by day"),
    );
    columns(
        canvas,
        history,
        &game.daily_scores(),
        (0.0, 100.0),
        Ink::Accent,
    );
}

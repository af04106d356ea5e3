//! Draws the ending: how it went, what became of each friend, and how the score was made.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use super::student::{STAT_INKS, face, hearts, person, student};
use crate::games::genz::{Achieved, Farewell, GenZ, HEARTS, Mood, Stat};
use crate::text;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, centred, wrapped};
use crate::tui::games::end_scene::draw_paragraphs;
use crate::tui::games::{EndPage, EndScene};
use crate::tui::kit::{Art, Sky, figures_on_sky};
use crate::tui::look::Ink;

use crate::tui::widgets::{bar, columns};

/// The most that the page of figures takes.
const FIGURE_COLUMNS: u16 = 76;
/// The most rows of a picture of people, who have no larger drawings.
const PEOPLE_ROWS: u16 = 13;
const CHART_ROWS: u16 = 6;
/// The columns of a part's name and of its value, beside its bar.
const NAME_COLUMNS: usize = 11;
const VALUE_COLUMNS: usize = 7;

/// A number that goes into the score: its name, its value and its colour.
type ScorePart = (String, f64, Ink);

fn parts(game: &GenZ) -> Vec<ScorePart> {
    let marks = &game.progress.marks;
    if let Some(semester) = game.semester()
        && semester.content.weeks.len() == marks.len()
    {
        let name = |week: usize| match semester.content.weeks[week].weight {
            1 => format!("Week {}", week + 1),
            weight => format!("Week {} ×{weight}", week + 1),
        };
        let weeks = marks.iter().enumerate().zip(STAT_INKS.into_iter().cycle());
        let ambition = (game.ambition_points() > 0.0)
            .then(|| ("Milestones".into(), game.ambition_points(), Ink::Cyan));
        return weeks
            .map(|((week, &mark), ink)| (name(week), mark, ink))
            .chain(ambition)
            .collect();
    }
    let counted = |stat: Stat| f64::from(game.student.stats[stat].min(game.today().ceiling));
    Stat::ALL
        .into_iter()
        .zip(STAT_INKS)
        .map(|(stat, ink)| (stat.name().into(), counted(stat), ink))
        .collect()
}

/// The friendships that have a page each.
fn friendships(game: &GenZ) -> Vec<Farewell<'_>> {
    let farewells = game
        .semester()
        .filter(|_| game.ending().is_some())
        .map(|semester| semester.farewells(game));
    farewells
        .into_iter()
        .flatten()
        .filter(Farewell::mattered)
        .collect()
}

/// The ending's paragraph, unless an ambition has told the story instead.
fn closing_words(game: &GenZ) -> Option<String> {
    game.closing_words().filter(|_| game.achieved().is_none())
}

/// The story has a page for each friendship, and then one for the closing words.
pub(super) fn pages(game: &GenZ) -> Vec<(EndPage, &'static str)> {
    let friends = (0..friendships(game).len()).map(|place| {
        if place == 0 {
            "see friends"
        } else {
            "see next friend"
        }
    });
    let story = friends.chain(closing_words(game).map(|_| "see story"));
    story
        .enumerate()
        .map(|(place, name)| (EndPage::Story(place), name))
        .chain([(EndPage::Figures, "see score")])
        .collect()
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
    let game = finish.game;
    match finish.page {
        EndPage::Result if game.achieved().is_some() => draw_ambition(canvas, area, finish),
        EndPage::Result => draw_result(canvas, area, finish),
        EndPage::Story(place) => match friendships(game).get(place) {
            Some(farewell) => draw_friend(canvas, area, finish, farewell),
            None => {
                let words = closing_words(game).unwrap_or_default();
                draw_paragraphs(canvas, area, |width| {
                    vec![wrapped(Ink::Text.span(&words), width)]
                });
            }
        },
        EndPage::Figures => draw_figures(canvas, area, game),
    }
}

fn draw_result(canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
    let game = finish.game;
    let mut banner = finish.banner(game.ending_title().unwrap_or("Dropped out".into()));
    let figure = match game.ending() {
        Some(ending) => Art::Campus.figure(ending.id()),
        None => face(game.look(), game.student.stats),
    };
    if game.ending().is_some_and(|ending| !ending.is_early()) {
        banner.headline = format!("You scored {}.", text::score(game.score()));
    }
    let [picture, _] = banner.draw(canvas, area);
    let sky = if finish.won { Sky::GOOD } else { Sky::NIGHT };
    figures_on_sky(canvas, picture, sky, &[figure]);
}

/// Draws how the ambition turned out, whatever the score was.
fn draw_ambition(canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
    let game = finish.game;
    let (Some(ambition), Some(achieved)) = (game.ambition(), game.achieved()) else {
        return;
    };
    let (ink, sky, mood) = match achieved {
        Achieved::All => (Ink::Yellow, Sky::GOOD, "beaming"),
        Achieved::Some => (Ink::Text, Sky::DAY, "fine"),
        Achieved::Little => (Ink::Text, Sky::NIGHT, "tired"),
    };
    let mut banner = finish.banner(game.ending_title().unwrap_or_default());
    banner.ink = ink;
    banner.headline = game.ambition_words().unwrap_or_default().into();
    let milestones = ambition.milestones.iter().zip(&game.progress.milestones);
    banner.facts = milestones
        .map(|(milestone, &met)| {
            let (ink, mark) = if met {
                (Ink::Text, '●')
            } else {
                (Ink::Dim, '×')
            };
            ink.span(format!("{mark} {}", milestone.name))
        })
        .collect();
    let [picture, _] = banner.draw(canvas, area);
    let figures = [Art::Campus.figure(&ambition.id), student(game.look(), mood)];
    figures_on_sky(
        canvas,
        picture.middle(picture.width, PEOPLE_ROWS),
        sky,
        &figures,
    );
}

fn draw_friend(canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>, farewell: &Farewell) {
    let (id, look) = (&farewell.person.id, finish.game.look());
    let mut banner = finish.banner(&farewell.person.name);
    banner.ink = Ink::Pink;
    banner.headline = farewell.words.into();
    let (figures, sky) = if farewell.bond.has_parted() {
        banner.ink = Ink::Text;
        (vec![person(id, Some(Mood::Sad))], Sky::NIGHT)
    } else {
        banner.detail = farewell.memory.unwrap_or_default().into();
        banner.facts = vec![hearts(farewell.bond)];
        if farewell.bond.hearts < HEARTS {
            banner
                .facts
                .push(Ink::Dim.span("There is more to this story."));
        }
        (vec![person(id, None), student(look, "beaming")], Sky::DAY)
    };
    let [picture, _] = banner.draw(canvas, area);
    figures_on_sky(
        canvas,
        picture.middle(picture.width, PEOPLE_ROWS),
        sky,
        &figures,
    );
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
    let verdict = centred(Ink::Yellow.span(game.verdict().join(" ")), area.width);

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
    if let [_, nights @ ..] = &game.daily_scores()[..]
        && !nights.is_empty()
    {
        canvas.rule(chart.take_top(1), "Score, day by day");
        columns(canvas, chart, nights, (0.0, 100.0), Ink::Accent);
    }
    canvas.lines(&mut foot, verdict);
}

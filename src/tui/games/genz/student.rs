//! Draws the student, their room and the four stats.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::engine::{Spot, Tone};
use crate::games::genz::{Bond, CardFace, Dilemma, GenZ, HEARTS, Mood, Stat, Stats};
use crate::text::{pad, signed};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::kit::{Art, Figure, Sky, figures_on_sky, flow};
use crate::tui::look::{Ink, Rgb};
use crate::tui::widgets::bar;

pub(super) const STAT_INKS: [Ink; 4] = [Ink::Yellow, Ink::Green, Ink::Blue, Ink::Pink];
/// The columns of a stat's name and figures, beside its bar.
const BAR_MARGINS: u16 = 21;
pub(super) const BAR_ROWS: u16 = Stat::ALL.len() as u16;
const LOOKS: usize = 6;
/// A stat is low below the first value, and high from the second.
const LEVELS: [i16; 2] = [40, 75];

/// The student's portrait, with the mood that the lowest stat gives.
pub(super) fn face(look: usize, stats: Stats) -> Figure<'static> {
    let lowest = stats.lowest();
    let mood = match lowest {
        _ if Stat::ALL
            .iter()
            .filter(|&&stat| stats[stat] < LEVELS[0])
            .count()
            > 2 =>
        {
            "wrecked"
        }
        _ if stats[lowest] >= 70 => "beaming",
        _ if stats[lowest] >= LEVELS[0] => "fine",
        Stat::Energy => "tired",
        Stat::Happiness => "sad",
        Stat::Money | Stat::Grades => "worried",
    };
    student(look, mood)
}

/// One of the six students, in a mood.
pub(super) fn student(look: usize, mood: &str) -> Figure<'static> {
    Art::Campus.figure(&match look % LOOKS {
        0 => format!("student-{mood}"),
        look => format!("student-{}-{mood}", look + 1),
    })
}

/// Whom a card's time is spent with, or else its activity.
pub(super) fn card_figure(card: &CardFace) -> Figure<'static> {
    Art::Campus.figure(card.company.map_or(card.activity.id(), |person| &person.id))
}

/// Somebody in a mood.
pub(super) fn person(id: &str, mood: Option<Mood>) -> Figure<'static> {
    match mood {
        Some(Mood::Sad) => Art::Campus.figure(&format!("{id}-sad")),
        None => Art::Campus.figure(id),
    }
}

/// The speaker of a scene and the student, as both feel, and the sky behind them.
pub(super) fn scene_picture(
    game: &GenZ,
    scene: &Dilemma,
    mood: Option<Mood>,
) -> (Vec<Figure<'static>>, Sky) {
    let (listener, sky) = match mood {
        Some(Mood::Sad) => (student(game.look(), "worried"), Sky::NIGHT),
        None => (face(game.look(), game.student.stats), Sky::DAY),
    };
    (vec![person(scene.who.into(), mood), listener], sky)
}

fn corner(look: usize) -> Figure<'static> {
    Art::Campus.figure(&format!("corner-{}", look % LOOKS + 1))
}

pub(super) fn hearts(bond: Bond) -> Span<'static> {
    Ink::Pink.span("♥".repeat(bond.hearts) + &"♡".repeat(HEARTS.saturating_sub(bond.hearts)))
}

/// What the ambition asks for next, with a mark for each step.
pub(super) fn ambition_lines(game: &GenZ, width: u16) -> Vec<Line<'static>> {
    let line = match (game.milestone_steps(), game.milestone_line()) {
        (Some([taken, left]), Some(next)) => {
            format!("{}{} {next}", "●".repeat(taken), "○".repeat(left))
        }
        _ => game
            .ambition()
            .map(|ambition| ambition.name.clone())
            .unwrap_or_default(),
    };
    wrapped(Ink::Yellow.span(line), width)
}

/// Draws the student in their own corner, among four objects, each showing the level of one stat. A narrow area has only
/// the objects for the lowest stats.
pub(super) fn room(canvas: &mut Canvas, area: Rect, game: &GenZ, stats: Stats) {
    let student = face(game.look(), stats);
    let each = student.size(area.width.into(), 2 * i32::from(area.height))[0].max(1) as usize;
    let mut shown = Vec::from(Stat::ALL);
    shown.sort_by_key(|&stat| stats[stat]);
    shown.truncate((usize::from(area.width) / each).saturating_sub(2));
    shown.sort();
    let thing = |&stat: &Stat| {
        let level = LEVELS.iter().filter(|&&least| stats[stat] >= least).count();
        Art::Campus
            .figure(&format!("room-{}", stat.name().to_lowercase()))
            .frame(level)
    };
    let mut figures: Vec<Figure> = shown.iter().map(thing).collect();
    let middle = figures.len() / 2;
    figures.splice(middle..middle, [student, corner(game.look())]);
    let warmth = (stats.score(100) as f32 / 100.0).clamp(0.0, 1.0);
    figures_on_sky(
        canvas,
        area,
        Sky(
            Sky::PLAIN.0.mix(Rgb(0x5a4a7a), warmth),
            Sky::PLAIN.1.mix(Rgb(0x9a7a8a), warmth),
        ),
        &figures,
    );
}

/// A label for each stat that changed, with its full name and the amount. Gains come first.
pub(super) fn effects(change: Stats) -> Vec<Span<'static>> {
    let mut parts: Vec<(Stat, i16)> = change.changes().collect();
    parts.sort_by_key(|&(_, by)| by < 0);
    parts
        .into_iter()
        .map(|(stat, by)| {
            Ink::of_tone(Tone::of(by > 0)).span(format!("{} {}", stat.name(), signed(by)))
        })
        .collect()
}

/// Each stat's name and value, in centred lines.
pub(super) fn levels(stats: Stats, width: u16) -> Vec<Line<'static>> {
    let level = |(stat, ink): (Stat, Ink)| ink.span(format!("{} {}", stat.name(), stats[stat]));
    let levels: Vec<Span> = Stat::ALL.into_iter().zip(STAT_INKS).map(level).collect();
    flow(&levels, width)
        .into_iter()
        .map(Line::centered)
        .collect()
}

/// Draws a bar for each stat, showing the change between `from` and `to`.
pub(super) fn bars(canvas: &mut Canvas, area: Rect, game: &GenZ, from: Stats, to: Stats) {
    let step = (area.height / 4).clamp(1, 2);
    let mut area = area.middle(area.width, 3 * step + 1);
    for (stat, ink) in Stat::ALL.into_iter().zip(STAT_INKS) {
        let [old, new] = [from, to].map(|stats| i64::from(stats[stat]));
        let full = if stat == Stat::Money && !game.has_ceiling() {
            200
        } else {
            100
        };
        let mut spans = vec![ink.span(pad(stat.name(), 10))];
        spans.extend(bar(
            area.width.saturating_sub(BAR_MARGINS),
            old,
            new,
            old.max(new).max(full),
            ink,
        ));
        spans.push(Ink::Text.bold(format!("{old:>4}")));
        if new != old {
            spans.push(Ink::of_tone(Tone::of(new > old)).bold(format!(" → {new}")));
        }
        let row = area.take_top(step).row(0);
        canvas.line(row, spans);
        canvas.spot(
            Spot::Stat(stat as usize),
            Rect {
                x: row.x.saturating_sub(1),
                width: row.width + 1,
                ..row
            },
        );
    }
}

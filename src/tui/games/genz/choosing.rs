//! Draws a semester's choices of a student, a perk, and the answer to a dilemma.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::student::{bars, corner, effects, face, room, student};
use super::{GenZUi, calendar};
use crate::games::genz::{Activity, Event, GenZ, Move};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::kit::{Art, Card, Figure, GalleryItem, Sky, figures_on_sky, flow, gallery};
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// More choices than this are shown as a list, with one card.
const MOST_IN_GALLERY: usize = 3;

fn figures(game: &GenZ, mv: &Move) -> Vec<Figure<'static>> {
    let activity = |activity: Option<&Activity>| {
        Art::Campus.figure(activity.map_or("habit", |activity| activity.id()))
    };
    match (mv, game.semester()) {
        (&Move::Become(place), Some(semester)) => {
            vec![
                face(place, semester.content.students[place].start),
                corner(place),
            ]
        }
        (&Move::Pursue(place), Some(semester)) => {
            vec![Art::Campus.figure(&semester.content.ambitions[place].id)]
        }
        (&Move::Take(place), Some(semester)) => {
            let perk = &semester.content.perks[place];
            let about = perk.card.as_ref().map(|card| &card.replaces).or(perk
                .modifier
                .boost
                .keys()
                .next());
            [activity(about)]
                .into_iter()
                .chain(
                    semester
                        .combo_with(game, place)
                        .map(|_| Art::Campus.figure("combo")),
                )
                .collect()
        }
        _ => Vec::new(),
    }
}

fn lines(game: &GenZ, mv: &Move, width: u16) -> Vec<Line<'static>> {
    let Some(choice) = game.choice(mv) else {
        return Vec::new();
    };
    let parts = choice
        .terms
        .into_iter()
        .map(|terms| (Ink::Text, terms))
        .chain([(Ink::Dim, choice.about)]);
    parts
        .flat_map(|(ink, text)| {
            wrap(&text, width)
                .into_iter()
                .map(move |line| ink.span(line).into())
        })
        .collect()
}

impl GenZUi {
    pub(super) fn draw_gallery(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let options = game.options();
        let gap = canvas.size.pick([0, 0, 1, 1]);
        canvas.line(
            area.take_top(1 + 2 * gap).pad(1, gap),
            Ink::Accent.bold(game.question()),
        );
        if options.len() > MOST_IN_GALLERY {
            return self.draw_roster(canvas, area, game);
        }
        if canvas.size > Size::Compact {
            bars(
                canvas,
                area.take_bottom(4 + gap).pad(1, 0),
                game,
                game.student.stats,
                game.student.stats,
            );
        }
        gallery(
            canvas,
            area,
            options.len(),
            options.len(),
            Some(self.cursor),
            Ink::Accent,
            |place, width| GalleryItem {
                figures: figures(game, &options[place]),
                name: game
                    .choice(&options[place])
                    .map(|choice| choice.name)
                    .unwrap_or_default(),
                lines: lines(game, &options[place], width),
            },
        );
    }

    /// Draws every choice's picture and name, and below them all about the highlighted one.
    fn draw_roster(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let options = game.options();
        let name = |mv: &Move| {
            game.choice(mv)
                .map(|choice| choice.name)
                .unwrap_or_default()
        };
        let pictures = area.take_top(canvas.size.pick([6, 8, 12, 14]));
        let names = area.take_top(3);
        let columns = pictures
            .columns_apart(options.len(), 1)
            .into_iter()
            .zip(names.columns_apart(options.len(), 1));
        for (place, (picture, mut plate)) in columns.enumerate() {
            let is_chosen = place == self.cursor;
            canvas.target(picture.union(plate), Action::Pick(place));
            figures_on_sky(
                canvas,
                picture,
                if is_chosen { Sky::DAY } else { Sky::PLAIN },
                &figures(game, &options[place])[..1],
            );
            for line in wrap(
                &format!(
                    "{} {}",
                    if is_chosen {
                        "►".into()
                    } else {
                        (place + 1).to_string()
                    },
                    name(&options[place])
                ),
                plate.width,
            ) {
                canvas.centre(
                    plate.take_top(1),
                    if is_chosen {
                        Ink::Accent.bold(line)
                    } else {
                        Ink::Dim.span(line)
                    },
                );
            }
        }
        let Some(choice) = options.get(self.cursor).and_then(|mv| game.choice(mv)) else {
            return;
        };
        Card {
            figures: figures(game, &options[self.cursor]),
            sky: Sky::DAY,
            headline: Ink::Accent.bold(choice.about),
            text: choice.terms.join("\n"),
            effects: Vec::new(),
        }
        .draw_wide(canvas, area.take_top(14));
    }

    pub(super) fn draw_dilemma(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let (Some(semester), Some(dilemma)) = (game.semester(), game.dilemma()) else {
            return;
        };
        let size = canvas.size;
        calendar::draw_brief(canvas, area.take_top(1), game, None);
        let stats = game.student.stats;
        let (open, closed): (Vec<_>, Vec<_>) = dilemma
            .answers
            .iter()
            .partition(|answer| semester.may_answer(game, answer));
        let answer_rows = (2 * open.len() + closed.len()) as u16;
        let mut foot = area.take_bottom(
            size.pick([4, 4, 10, 13])
                .min(area.height.saturating_sub(answer_rows + 4)),
        );
        room(
            canvas,
            foot.take_left(size.pick([0, 0, 66, 110])),
            game,
            stats,
        );
        let change = open
            .get(self.cursor)
            .map(|answer| answer.change)
            .unwrap_or_default();
        bars(
            canvas,
            foot.pad(1, 0),
            game,
            stats,
            game.today().answer(game.student, change).stats,
        );
        let gap = u16::from(area.height >= answer_rows + 8);
        let mut answers = area.take_bottom(answer_rows + 2 * gap).pad(1, gap);
        for (place, answer) in open.into_iter().enumerate() {
            let rows = answers.take_top(2);
            canvas.target(rows, Action::Pick(place));
            let label = format!("{} {} ", place + 1, pad(&answer.label, 27));
            let label = if place == self.cursor {
                Ink::Accent.solid(format!("► {label}"))
            } else {
                Ink::Text.bold(format!("  {label}"))
            };
            let mut extras = semester.answer_extras(answer);
            extras.extend(answer.sets.as_ref().map(|_| "This will come back.".into()));
            canvas.line(
                rows,
                [label, Ink::Yellow.span(format!(" {}", extras.join(", ")))],
            );
            canvas.line(
                rows.row(1).pad(4, 0),
                flow(&effects(answer.change), u16::MAX)
                    .pop()
                    .unwrap_or_default(),
            );
        }
        for answer in closed {
            let need = semester.missing_need(game, answer).unwrap_or_default();
            canvas.line(
                answers.take_top(1),
                Ink::Dim.span(format!("  - {}  {need}", pad(&answer.label, 27))),
            );
        }
        let figures = [
            Art::Campus.figure(dilemma.who.into()),
            face(game.look(), stats),
        ];
        Card {
            figures: figures[..size.pick([1, 2, 2, 2])].to_vec(),
            sky: Sky::DAY,
            headline: Ink::Accent.bold(semester.scene_heading(dilemma)),
            text: dilemma.text.clone(),
            effects: Vec::new(),
        }
        .draw_wide(canvas, area);
    }
}

/// The card that shows the result of an answer, or a new combo.
pub(super) fn outcome(game: &GenZ, event: &Event) -> Option<Card<'static>> {
    let semester = game.semester()?;
    Some(match *event {
        Event::Answered {
            dilemma,
            answer,
            change,
        } => {
            let dilemma = &semester.content.dilemmas[dilemma];
            let answer = &dilemma.answers[answer];
            let figures = vec![
                Art::Campus.figure(dilemma.who.into()),
                face(game.look(), game.student.stats),
            ];
            Card {
                figures,
                sky: Sky::DAY,
                headline: Ink::Accent.bold(answer.label.clone()),
                text: [answer.says.clone()]
                    .into_iter()
                    .chain(semester.news_of_person(dilemma))
                    .collect::<Vec<String>>()
                    .join("\n"),
                effects: effects(change),
            }
        }
        Event::Discovered(place) => {
            let combo = &semester.content.combos[place];
            let text = format!(
                "{}\n{}.",
                combo.about,
                game.modifier_facts(&combo.modifier).join("; ")
            );
            let figures = vec![Art::Campus.figure("combo"), student(game.look(), "beaming")];
            Card {
                figures,
                sky: Sky::GOOD,
                headline: Ink::Good.bold(format!("Combo: {}!", combo.name)),
                text,
                effects: Vec::new(),
            }
        }
        _ => return None,
    })
}

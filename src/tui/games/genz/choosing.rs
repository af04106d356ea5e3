//! Draws a semester's choices of a student, a perk, and the answer to a dilemma.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::student::{bars, effects, face, room};
use super::{GenZUi, calendar};
use crate::games::genz::{Activity, Event, GenZ, Move, Stats};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::kit::{Art, Card, Figure, GalleryItem, Sky, flow, gallery};
use crate::tui::look::Ink;
use crate::tui::size::Size;

fn figures(game: &GenZ, mv: &Move) -> Vec<Figure<'static>> {
    let activity = |activity: Option<&Activity>| {
        Art::Campus.figure(activity.map_or("habit", |activity| activity.id()))
    };
    match (mv, game.semester()) {
        (&Move::Become(place), Some(semester)) => {
            let persona = &semester.content.students[place];
            let gain = |(_, boost): &(&Activity, &Stats)| {
                boost.changes().map(|(_, by)| i32::from(by)).sum::<i32>()
            };
            vec![
                activity(
                    persona
                        .modifier
                        .boost
                        .iter()
                        .max_by_key(gain)
                        .map(|best| best.0),
                ),
                face(persona.start),
            ]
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
        if game.persona().is_some() && canvas.size > Size::Compact {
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
            canvas
                .size
                .pick([2, 3, 3, 6])
                .max(if game.persona().is_some() {
                    options.len()
                } else {
                    0
                }),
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

    pub(super) fn draw_dilemma(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let Some(dilemma) = game.dilemma() else {
            return;
        };
        let size = canvas.size;
        calendar::draw(canvas, &mut area, game, game.days_lived.len(), None);
        let stats = game.student.stats;
        let mut foot = area.take_bottom(size.pick([4, 6, 10, 13]));
        room(canvas, foot.take_left(size.pick([0, 34, 66, 110])), stats);
        bars(
            canvas,
            foot.pad(1, 0),
            game,
            stats,
            game.today()
                .answer(game.student, dilemma.answers[self.cursor].change)
                .stats,
        );
        let mut answers = area
            .take_bottom(2 * dilemma.answers.len() as u16 + size.pick([0, 0, 2, 3]))
            .pad(1, size.pick([0, 0, 1, 1]));
        for (place, answer) in dilemma.answers.iter().enumerate() {
            let rows = answers.take_top(2);
            let label = format!("{} {} ", place + 1, pad(&answer.label, 27));
            canvas.target(rows, Action::Pick(place));
            let mut top = rows.row(0);
            canvas.line(
                top.take_left(33),
                if place == self.cursor {
                    Ink::Accent.solid(format!("► {label}"))
                } else {
                    Ink::Text.bold(format!("  {label}"))
                },
            );
            let mut prices = effects(answer.change);
            let later = Ink::Yellow.span(if answer.sets.is_some() {
                "This will come back."
            } else {
                ""
            });
            if size >= Size::Large {
                prices.push(later);
                canvas.line(top, flow(&prices, u16::MAX).remove(0));
            } else {
                canvas.line(top, later);
                canvas.line(
                    rows.row(1).pad(4, 0),
                    flow(&prices, u16::MAX)
                        .into_iter()
                        .next()
                        .unwrap_or_default(),
                );
            }
        }
        let who: &str = dilemma.who.into();
        let headline = Ink::Accent.bold(if dilemma.after.is_some() {
            format!("Your {who} again")
        } else {
            format!("Your {who}")
        });
        let figures = [Art::Campus.figure(who), face(stats)];
        let shown = &figures[..size.pick([1, 2, 2, 2])];
        Card {
            figures: shown.to_vec(),
            sky: Sky::DAY,
            headline,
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
                face(game.student.stats),
            ];
            Card {
                figures,
                sky: Sky::DAY,
                headline: Ink::Accent.bold(answer.label.clone()),
                text: answer.says.clone(),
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
            let figures = vec![
                Art::Campus.figure("combo"),
                Art::Campus.figure("student-beaming"),
            ];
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

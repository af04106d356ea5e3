//! Draws a semester's choices of a student, an ambition and a perk, and what came of a choice.

use ratatui::layout::Rect;

use super::GenZUi;
use super::student::{effects, face, levels, student};
use crate::games::genz::{Activity, Event, GenZ, Move};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::kit::{Art, Card, Figure, Sky};
use crate::tui::look::Ink;
use crate::tui::widgets::{Offer, chooser};

/// The most that the card of an outcome takes.
const OUTCOME_COLUMNS: u16 = 76;
const OUTCOME_ROWS: u16 = 20;

fn figures(game: &GenZ, mv: &Move) -> Vec<Figure<'static>> {
    let activity = |activity: Option<&Activity>| {
        Art::Campus.figure(activity.map_or("habit", |activity| activity.id()))
    };
    match (mv, game.semester()) {
        (&Move::Become(place), Some(semester)) => {
            vec![face(place, semester.content.students[place].start)]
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

impl GenZUi {
    pub(super) fn draw_offers(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let options = game.options();
        let offer = |mv: &Move| {
            let choice = game.choice(mv)?;
            let terms = move |width: u16| {
                let mut lines = wrapped(Ink::Dim.span(&choice.about), width);
                lines.extend(wrapped(Ink::Text.span(choice.terms.join("\n")), width));
                lines
            };
            Some(Offer {
                figures: figures(game, mv),
                name: choice.name,
                terms: Box::new(terms),
            })
        };
        let offers: Vec<Offer> = options.iter().filter_map(offer).collect();
        // A perk is chosen for the student as they stand.
        if matches!(options.first(), Some(Move::Take(_))) {
            let lines = levels(game.student.stats, area.pad(1, 0).width);
            canvas.lines_at_foot(&mut area, lines);
        }
        let chosen = Some(self.choice.cursor.0);
        chooser(canvas, area, &game.question(), &offers, chosen, Ink::Accent);
    }
}

pub(super) fn draw_outcome(canvas: &mut Canvas, area: Rect, card: &Card) {
    let area = area
        .pad(canvas.size.margin(), 0)
        .middle(OUTCOME_COLUMNS, OUTCOME_ROWS);
    card.draw_tall(canvas, area, card.tall_rows(area.width) + 4);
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

//! Draws a semester's choices of a student, an ambition and a perk, and what came of a choice.

use ratatui::layout::Rect;

use super::GenZUi;
use super::student::{effects, face, levels, scene_picture, student};
use crate::games::genz::{Event, GenZ, Move};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::{Art, Card, Figure, Sky};
use crate::tui::look::Ink;
use crate::tui::widgets::{Offer, chooser};

/// The most that the card of an outcome takes.
const OUTCOME_COLUMNS: u16 = 76;
const OUTCOME_ROWS: u16 = 20;
/// The empty rows among its words, which give way to its picture.
const MOST_MARGIN_ROWS: u16 = 4;
const LEAST_PICTURE_ROWS: u16 = 6;

fn figures(game: &GenZ, mv: &Move, picture: &str) -> Vec<Figure<'static>> {
    match (mv, game.semester()) {
        (&Move::Become(place), Some(semester)) => {
            vec![face(place, semester.content.students[place].start)]
        }
        (&Move::Take(place), Some(semester)) if semester.combo_with(game, place).is_some() => {
            [picture, "combo"]
                .map(|name| Art::Campus.figure(name))
                .into()
        }
        _ => vec![Art::Campus.figure(picture)],
    }
}

/// The card that tells a returning student what has changed.
fn homecoming(game: &GenZ, place: usize) -> Option<Card<'static>> {
    let choice = game.choice(&Move::Become(place))?;
    let mut figures = vec![student(place, "beaming")];
    figures.extend(
        game.semester()?
            .old_friend()
            .map(|friend| Art::Campus.figure(&friend.id)),
    );
    let changes = choice.terms.iter().map(|term| format!("{term}."));
    Some(Card {
        figures,
        sky: Sky::DAY,
        headline: Ink::Accent.bold(game.question()),
        text: [choice.about, String::new()]
            .into_iter()
            .chain(changes)
            .collect::<Vec<String>>()
            .join("\n"),
        effects: Vec::new(),
    })
}

impl GenZUi {
    pub(super) fn draw_offers(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let options = game.options();
        if let [Move::Become(place)] = options[..]
            && let Some(card) = homecoming(game, place)
        {
            canvas.target(area, Action::Confirm);
            return draw_outcome(canvas, area, &card);
        }
        let offer = |mv: &Move| {
            let choice = game.choice(mv)?;
            let figures = figures(game, mv, &choice.picture);
            let terms = move |width: u16| {
                let mut lines = wrapped(Ink::Dim.span(&choice.about), width);
                lines.extend(wrapped(Ink::Text.span(choice.terms.join("\n")), width));
                lines
            };
            Some(Offer {
                figures,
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
    let rows = card.tall_rows(area.width);
    let margins = area
        .height
        .saturating_sub(rows + LEAST_PICTURE_ROWS)
        .min(MOST_MARGIN_ROWS);
    card.draw_tall(canvas, area, rows + margins);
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
            // Coming closer to somebody who was hurt cheers them up.
            let mood = dilemma
                .mood
                .filter(|_| answer.bond.values().all(|&by| by < 0));
            let (figures, sky) = scene_picture(game, dilemma, mood);
            Card {
                figures,
                sky,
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
                game.modifier_facts(&combo.modifier).join(". ")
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

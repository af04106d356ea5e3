//! Makes the cards of a race: for a story, a question, and a page of the turn menu.

use ratatui::text::Span;

use super::pack_art::PackArt;
use super::{LionUi, MenuDepth};
use crate::engine::{Game, Seat, Tone, Wording};
use crate::games::lion::{Event, EventKind, Hand, Lion, Move, Page, Phase, Prey, Stats, Tile};
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::{Card, Figure, Sky};
use crate::tui::look::Ink;

fn hand(pack_art: PackArt<'_>, hand: Hand) -> Figure<'_> {
    pack_art.figure(&hand.name().to_lowercase())
}

fn prey(pack_art: PackArt<'_>, prey: Prey) -> Figure<'_> {
    pack_art.figure(["prey-small", "prey-medium", "prey-large"][prey as usize])
}

pub(super) fn effects(game: &Lion, change: Stats) -> Vec<Span<'static>> {
    game.change_parts(change)
        .into_iter()
        .map(|(by, words)| Ink::of_tone(Tone::of(by > 0)).bold(words))
        .collect()
}

pub(super) fn figures<'a>(game: &Lion, pack_art: PackArt<'a>, event: &Event) -> Vec<Figure<'a>> {
    let named = |name: &str| vec![pack_art.figure(name)];
    let duel = |rival: Seat| {
        vec![
            pack_art.portrait(game, event.seat),
            pack_art.figure("battle"),
            pack_art.portrait(game, rival),
        ]
    };
    match event.kind {
        EventKind::Met { encounter, .. } => vec![pack_art.encounter(game, encounter)],
        EventKind::ChosePath => vec![pack_art.portrait(game, event.seat)],
        EventKind::Climbed { .. } => vec![
            pack_art.tile(Tile::Goal),
            pack_art.portrait(game, event.seat),
        ],
        EventKind::Helped { .. } => named("together"),

        EventKind::Landed(tile) | EventKind::Guided(tile) => {
            vec![pack_art.tile(tile)]
        }
        EventKind::TookAdvisor(advisor)
        | EventKind::Happened {
            advisor: Some(advisor),
            ..
        } => {
            vec![pack_art.advisor(advisor)]
        }
        EventKind::Happened { event: place, .. } => match game.course.event(place) {
            lucky if lucky.points >= 0 => named(&format!("luck-{}", place % 3 + 1)),
            unlucky => named(&format!(
                "trouble-{}",
                unlucky.advisor.map_or(0, |advisor| advisor as usize + 1)
            )),
        },

        EventKind::Answered { right: true, .. } => named("right"),
        EventKind::Answered { .. } => named("wrong"),
        EventKind::Fought { .. } => vec![pack_art.tile(Tile::Hyenas)],
        EventKind::Battled { rival, .. } => duel(rival),
        EventKind::Played { mine, theirs } => {
            vec![hand(pack_art, mine), hand(pack_art, theirs).mirrored(true)]
        }

        EventKind::Hunted { prey: hunted, .. } => vec![prey(pack_art, hunted)],

        EventKind::Arrived => vec![pack_art.tile(Tile::Goal)],
        _ => named("quiet"),
    }
}

pub(super) fn story<'a>(game: &Lion, pack_art: PackArt<'a>, event: &Event) -> Option<Card<'a>> {
    let story = game.story(event)?;
    let sky = match game.narrate(event)?.tone {
        Tone::Good | Tone::Heading => Sky::GOOD,
        Tone::Bad => Sky::BAD,
        Tone::Plain => Sky::DAY,
    };
    Some(Card {
        figures: figures(game, pack_art, event),
        sky,
        headline: SEAT_INKS[event.seat.0].bold(story.headline),
        text: story.text,
        effects: effects(game, event.change),
    })
}

/// The picture for the current question. `mv` is the highlighted answer.
fn question_figures<'a>(game: &Lion, pack_art: PackArt<'a>, mv: Option<&Move>) -> Vec<Figure<'a>> {
    let me = pack_art.portrait(game, game.race.seat);
    match (game.race.phase, mv) {
        (Phase::Battle { rival }, _) => {
            vec![
                me,
                pack_art.figure("battle"),
                pack_art.portrait(game, rival),
            ]
        }
        (Phase::Encounter(place), _) => vec![pack_art.encounter(game, place), me],
        (_, Some(&Move::Hunt(hunted))) => vec![prey(pack_art, hunted), pack_art.tile(Tile::Hunt)],
        (_, Some(&Move::Hand(mine))) => vec![hand(pack_art, mine), pack_art.tile(Tile::PlayFight)],
        (_, Some(Move::Convert)) => vec![pack_art.figure("convert"), me],
        (Phase::Missed { .. }, _) => vec![pack_art.figure("wrong")],
        _ => vec![
            pack_art.tile(
                game.course
                    .tile(game.race.runner().lane(), game.race.runner().tile),
            ),
            me,
        ],
    }
}

impl LionUi {
    /// The picture and the words of a question.
    pub(super) fn question_card<'a>(&self, game: &Lion, pack_art: PackArt<'a>) -> Card<'a> {
        let chosen = self
            .choices(game)
            .into_iter()
            .nth(self.cursor.0)
            .and_then(|choice| choice.mv);
        let (topic, text): (&str, String) = match (game.race.phase, self.depth) {
            (_, MenuDepth::More(Page::Progress)) => (
                Page::Progress.name(),
                game.page_details(Page::Progress).join(" "),
            ),
            (_, MenuDepth::More(page)) => (
                page.name(),
                game.page_details(page).into_iter().take(1).collect(),
            ),
            (Phase::Encounter(place), _) => (&game.course.encounter(place).title, game.question()),
            (Phase::Finale, _) => ("The last climb", game.question()),
            (Phase::Riddle { .. } | Phase::Missed { .. }, _) => ("A riddle", game.question()),
            _ => ("Your choice", game.question()),
        };
        Card {
            figures: question_figures(game, pack_art, chosen.as_ref()),
            sky: pack_art
                .land(game.course.stretch_at(game.race.runner().tile))
                .1,
            headline: SEAT_INKS[game.race.seat.0]
                .bold(format!("{}: {topic}", game.name(game.race.seat))),
            text,
            effects: Vec::new(),
        }
    }

    /// The highlighted page of the turn menu, or the tile that the arrows rest on.
    pub(super) fn page_card<'a>(
        &self,
        scene: &Scene<Lion>,
        pack_art: PackArt<'a>,
    ) -> Option<Card<'a>> {
        let game = scene.game;
        let (headline, text, figure) = match (self.depth, game.pages().get(self.cursor.0)) {
            _ if !scene.active => return None,
            (MenuDepth::Tile(path, place), _) => {
                let tile = game.course.tile(path, place);
                (
                    game.theme().tile(tile),
                    game.tile_in_words(path, place),
                    pack_art.tile(tile),
                )
            }
            (_, page) => {
                let figure = match (page?, game.race.runner().advisor) {
                    (Page::Advisor, Some(advisor)) => pack_art.advisor(advisor),
                    _ => pack_art.portrait(game, game.race.seat),
                };
                (page?.name(), game.page(*page?).join("\n"), figure)
            }
        };
        Some(Card {
            figures: vec![figure],
            sky: Sky::DAY,
            headline: Ink::Accent.bold(headline.to_owned()),
            text,
            effects: Vec::new(),
        })
    }
}

//! Makes the card for each event of a race, and the picture for each question.

use ratatui::text::Span;

use super::AnimationState;
use super::pack_art::PackArt;
use crate::engine::{Game, Seat, Tone, Wording};
use crate::games::lion::{Event, EventKind, Hand, Lion, Move, Phase, Prey, Stats, Tile};
use crate::text::count;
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
    change
        .parts(game.theme())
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
        EventKind::Trailed(_) => named("luck-1"),
        EventKind::Met { encounter, .. } => vec![pack_art.encounter(game, encounter)],
        EventKind::UsedKnack | EventKind::ChosePath => vec![pack_art.portrait(game, event.seat)],
        EventKind::Climbed { .. } => vec![
            pack_art.tile(Tile::Goal),
            pack_art.portrait(game, event.seat),
        ],
        EventKind::Helped { .. } => named("together"),
        EventKind::HeldStorm | EventKind::StormBroke => named("storm"),
        EventKind::Landed(tile) | EventKind::Spared(tile) | EventKind::Guided(tile) => {
            vec![pack_art.tile(tile)]
        }
        EventKind::TookAdvisor(advisor)
        | EventKind::Empowered(advisor)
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
        EventKind::Converted => named("convert"),
        EventKind::Answered { right: true, .. } | EventKind::Allowed => named("right"),
        EventKind::Answered { .. } => named("wrong"),
        EventKind::Fought { .. } => vec![pack_art.tile(Tile::Hyenas)],
        EventKind::Battled { rival, .. } | EventKind::Yielded { rival } => duel(rival),
        EventKind::Played { mine, theirs } => {
            vec![hand(pack_art, mine), hand(pack_art, theirs).mirrored(true)]
        }
        EventKind::Studied => vec![pack_art.tile(Tile::Lesson)],
        EventKind::Hunted { prey: hunted, .. } => vec![prey(pack_art, hunted)],
        EventKind::Leapt => vec![pack_art.tile(Tile::Shortcut)],
        EventKind::Arrived => vec![pack_art.tile(Tile::Goal)],
        _ => named("quiet"),
    }
}

fn card<'a>(game: &Lion, pack_art: PackArt<'a>, event: &Event) -> Option<Card<'a>> {
    let event_card = game.event_card(event)?;
    let sky = match game.narrate(event)?.tone {
        Tone::Good | Tone::Heading => Sky::GOOD,
        Tone::Bad => Sky::BAD,
        Tone::Plain => Sky::DAY,
    };
    Some(Card {
        figures: figures(game, pack_art, event),
        sky,
        headline: SEAT_INKS[event.seat.0].bold(event_card.headline),
        text: event_card.text,
        effects: effects(game, event.change),
    })
}

/// The last result of a person, while the computer's come after it, and the newest card of all.
pub(super) fn results<'a>(
    scene: &Scene<Lion>,
    pack_art: PackArt<'a>,
    animation: &AnimationState,
) -> [Option<Card<'a>>; 2] {
    let steps = scene.steps.iter().rev().enumerate();
    let events = steps.flat_map(|(age, step)| {
        let begun = if age == 0 {
            animation.begun
        } else {
            step.events.len()
        };
        step.events[..begun]
            .iter()
            .rev()
            .map(move |event| (&step.after, event))
    });
    let newest = events.clone().find(|(game, event)| {
        game.event_card(event).is_some()
            || matches!(event.kind, EventKind::Spun(_) | EventKind::Walked { .. })
    });
    let Some((game, event)) = newest else {
        return [None, None];
    };
    // A turn's main card tells more than the storm's reply to it.
    let is_main = |game: &Lion, event: &Event| {
        event.kind != EventKind::HeldStorm && game.event_card(event).is_some()
    };
    let newest = card(game, pack_art, event).or_else(|| {
        let is_after_result = animation.happening.is_none() && game.race.phase == Phase::Menu;
        let result = events
            .clone()
            .find(|(game, event)| is_main(game, event))
            .filter(|_| is_after_result);
        result.map_or_else(
            || movement_card(game, pack_art, event, animation),
            |(game, event)| card(game, pack_art, event),
        )
    });
    let earlier = events.clone().find(|(game, other)| {
        is_main(game, other)
            && game.is_person(other.seat)
            && (!game.is_person(event.seat) || event.kind == EventKind::HeldStorm)
    });
    let own = earlier
        .filter(|_| game.race.round > 0)
        .and_then(|(game, event)| card(game, pack_art, event));
    [own, newest]
}

/// A card for a spin or a walk. It shows until something happens to the lion, so that the previous
/// turn's card is not mistaken for this turn's.
fn movement_card<'a>(
    game: &Lion,
    pack_art: PackArt<'a>,
    event: &Event,
    animation: &AnimationState,
) -> Option<Card<'a>> {
    let Event { seat, kind, .. } = *event;
    let doing = match kind {
        EventKind::Spun(_) if animation.spin.is_some_and(|(_, part)| part < 1.0) => "spins".into(),
        EventKind::Spun(spin) => match (game.race.phase, game.race.runner().held) {
            (Phase::Spun(_), [first @ (1..), 0]) => format!("spins a {first} and a {spin}"),
            _ => format!("spins a {spin}"),
        },
        EventKind::Walked { from, to } if to > from => {
            format!("moves {}", count(to - from, "tile"))
        }
        _ => return None,
    };
    Some(Card {
        figures: vec![pack_art.portrait(game, seat)],
        sky: Sky::DAY,
        headline: SEAT_INKS[seat.0].bold(format!("{} {doing}", game.name(seat))),
        text: String::new(),
        effects: Vec::new(),
    })
}

/// The picture for the current question. `mv` is the highlighted answer.
pub(super) fn question_figures<'a>(
    game: &Lion,
    pack_art: PackArt<'a>,
    mv: Option<&Move>,
) -> Vec<Figure<'a>> {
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

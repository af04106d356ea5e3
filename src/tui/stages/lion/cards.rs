//! A card for each thing that happens, and for each question that a tile puts.

use ratatui::text::Span;

use super::Moment;
use super::wardrobe::Wardrobe;
use crate::engine::{Game, Seat, Tone, Wording};
use crate::games::lion::{Deed, Event, Hand, Lion, Move, Phase, Prey, Purse, Tile};
use crate::text::count;
use crate::tui::kit::{Card, Figure, Sky};
use crate::tui::look::Ink;
use crate::tui::stages::{SEATS, Scene};

fn hand(wardrobe: Wardrobe<'_>, hand: Hand) -> Figure<'_> {
    wardrobe.figure(&hand.name().to_lowercase())
}

fn prey(wardrobe: Wardrobe<'_>, prey: Prey) -> Figure<'_> {
    wardrobe.figure(["prey-small", "prey-medium", "prey-large"][prey as usize])
}

pub(super) fn effects(game: &Lion, change: Purse) -> Vec<Span<'static>> {
    change
        .parts(game.theme())
        .into_iter()
        .map(|(by, words)| Ink::of_tone(Tone::of(by > 0)).bold(words))
        .collect()
}

fn figures<'a>(game: &Lion, wardrobe: Wardrobe<'a>, event: &Event) -> Vec<Figure<'a>> {
    let named = |name: &str| vec![wardrobe.figure(name)];
    let duel = |rival: Seat| {
        vec![
            wardrobe.portrait(game, event.seat),
            wardrobe.figure("battle"),
            wardrobe.portrait(game, rival),
        ]
    };
    match event.deed {
        Deed::Trailed(_) => named("luck-1"),
        Deed::Landed(tile) | Deed::Spared(tile) => vec![wardrobe.tile(tile)],
        Deed::TookAdvisor(advisor)
        | Deed::Empowered(advisor)
        | Deed::Happened { advisor: Some(advisor), .. } => {
            vec![wardrobe.advisor(advisor)]
        }
        Deed::Happened { event: place, .. } => match game.course.event(place) {
            lucky if lucky.points >= 0 => named(&format!("luck-{}", place % 3 + 1)),
            unlucky => named(&format!(
                "trouble-{}",
                unlucky.advisor.map_or(0, |advisor| advisor as usize + 1)
            )),
        },
        Deed::Converted => named("convert"),
        Deed::Answered { right: true, .. } | Deed::Allowed => named("right"),
        Deed::Answered { .. } => named("wrong"),
        Deed::Fought { .. } => vec![wardrobe.tile(Tile::Hyenas)],
        Deed::Battled { rival, .. } | Deed::Yielded { rival } => duel(rival),
        Deed::Played { mine, theirs } => {
            vec![hand(wardrobe, mine), hand(wardrobe, theirs).mirrored(true)]
        }
        Deed::Studied => vec![wardrobe.tile(Tile::Lesson)],
        Deed::Hunted { prey: hunted, .. } => vec![prey(wardrobe, hunted)],
        Deed::Leapt => vec![wardrobe.tile(Tile::Shortcut)],
        Deed::Arrived => vec![wardrobe.tile(Tile::Goal)],
        _ => named("quiet"),
    }
}

fn card<'a>(game: &Lion, wardrobe: Wardrobe<'a>, event: &Event) -> Option<Card<'a>> {
    let tale = game.tale(event)?;
    let sky = match game.narrate(event)?.tone {
        Tone::Good | Tone::Heading => Sky::GOOD,
        Tone::Bad => Sky::BAD,
        Tone::Plain => Sky::DAY,
    };
    Some(Card {
        figures: figures(game, wardrobe, event),
        sky,
        headline: SEATS[event.seat.0].bold(tale.headline),
        text: tale.text,
        effects: effects(game, event.change),
    })
}

/// The latest cards, the newest first.
pub(super) fn latest<'a>(
    scene: &Scene<Lion>,
    wardrobe: Wardrobe<'a>,
    moment: &Moment,
    count: usize,
) -> Vec<Card<'a>> {
    let steps = scene.steps.iter().rev().enumerate();
    let events = steps.flat_map(|(age, step)| {
        let begun = if age == 0 { moment.begun } else { step.events.len() };
        step.events[..begun].iter().rev().map(move |event| (&step.after, event))
    });
    let newest = events.clone().find(|(game, event)| {
        game.tale(event).is_some() || matches!(event.deed, Deed::Spun(_) | Deed::Walked { .. })
    });
    let present = newest.and_then(|(game, event)| under_way(game, wardrobe, event, moment));
    let past = events.filter_map(|(game, event)| card(game, wardrobe, event));
    present.into_iter().chain(past).take(count).collect()
}

/// Until something has happened to the lion, so that the last turn's card is not taken for this one's.
fn under_way<'a>(
    game: &Lion,
    wardrobe: Wardrobe<'a>,
    event: &Event,
    moment: &Moment,
) -> Option<Card<'a>> {
    let Event { seat, deed, .. } = *event;
    let doing = match deed {
        Deed::Spun(_) if moment.spin.is_some_and(|(_, part)| part < 1.0) => "spins…".into(),
        Deed::Spun(spin) => format!("spins a {spin}"),
        Deed::Walked { from, to } if to > from => format!("moves {}", count(to - from, "tile")),
        _ => return None,
    };
    Some(Card {
        figures: vec![wardrobe.portrait(game, seat)],
        sky: Sky::DAY,
        headline: SEATS[seat.0].bold(format!("{} {doing}", game.name(seat))),
        text: String::new(),
        effects: Vec::new(),
    })
}

/// The picture of what is being asked, with the highlighted answer in it.
pub(super) fn asking<'a>(
    game: &Lion,
    wardrobe: Wardrobe<'a>,
    mv: Option<&Move>,
) -> Vec<Figure<'a>> {
    let me = wardrobe.portrait(game, game.race.seat);
    match (game.race.phase, mv) {
        (Phase::Battle { rival }, _) => {
            vec![me, wardrobe.figure("battle"), wardrobe.portrait(game, rival)]
        }
        (_, Some(&Move::Hunt(hunted))) => vec![prey(wardrobe, hunted), wardrobe.tile(Tile::Hunt)],
        (_, Some(&Move::Hand(mine))) => vec![hand(wardrobe, mine), wardrobe.tile(Tile::PlayFight)],
        (Phase::Missed { .. }, _) => vec![wardrobe.figure("wrong")],
        _ => vec![
            wardrobe.tile(game.course.tile(game.race.runner().lane(), game.race.runner().tile)),
            me,
        ],
    }
}

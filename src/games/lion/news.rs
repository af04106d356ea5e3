//! Sums up what has lately happened to one lion: each cause, with the figures and tiles that it changed.

use super::{Event, EventKind, Lion, Scoring, Stats, Tile};
use crate::engine::{Game, Seat, Tone};
use crate::text::signed;

/// A lion's latest news.
pub(crate) struct News {
    pub tone: Tone,
    /// The same news at several lengths, the longest first.
    pub forms: Vec<String>,
}

/// One cause, and what came of it.
struct Item {
    cause: String,
    /// The pack's own sentence, where it has one.
    told: Option<String>,
    change: Stats,
    /// How far it moved the lion, apart from the lion's own move.
    tiles: i64,
}

/// A cause and its effects: `Hyenas: back 4, -300 Stamina`.
fn joined(cause: &str, tiles: i64, changes: impl IntoIterator<Item = String>) -> String {
    let moved: Option<String> = match tiles {
        0 => None,
        1.. => Some(format!("{tiles} ahead")),
        _ => Some(format!("back {}", -tiles)),
    };
    let effects: Vec<String> = moved.into_iter().chain(changes).collect();
    match (cause.trim_end_matches(['.', '!']), effects.join(", ")) {
        ("", effects) => effects,
        (cause, effects) if effects.is_empty() => cause.into(),
        (cause, effects) => format!("{cause}: {effects}"),
    }
}

impl Lion {
    /// The news for a seat, from a run of everyone's events.
    pub(crate) fn news(&self, seat: Seat, events: &[Event]) -> News {
        let items = self.items(seat, events);
        let each = |cause: fn(&Item) -> &str| {
            let told = items
                .iter()
                .map(|item| joined(cause(item), item.tiles, self.change_words(item.change)));
            told.collect::<Vec<String>>().join(". ")
        };
        let gain: i64 = items.iter().map(|item| self.gain(item.change)).sum();
        let tiles: i64 = items.iter().map(|item| item.tiles).sum();
        let in_all = |causes: &str| joined(causes, tiles, self.gain_in_words(gain));
        let causes: Vec<&str> = items.iter().map(|item| item.cause.as_str()).collect();
        let weightiest = items
            .iter()
            .max_by_key(|item| (item.tiles.abs(), self.gain(item.change).abs()));
        let weightiest: &str = weightiest.map_or("", |item| &item.cause);
        let bare_gain = match self.scoring() {
            Scoring::Points if gain != 0 => Some(signed(gain)),
            _ => self.gain_in_words(gain),
        };
        News {
            tone: match (gain, tiles) {
                (0, 0) => Tone::Plain,
                (0, _) => Tone::of(tiles > 0),
                _ => Tone::of(gain > 0),
            },
            forms: vec![
                each(|item| item.told.as_ref().unwrap_or(&item.cause)),
                each(|item| &item.cause),
                in_all(&causes.join(", ")),
                in_all(weightiest),
                joined(weightiest, tiles, bare_gain.clone()),
                joined(weightiest, 0, bare_gain),
                joined(weightiest, 0, None),
                in_all(""),
            ],
        }
    }

    fn items(&self, seat: Seat, events: &[Event]) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        let mut is_move_due = false;
        let mut tile: usize = 0;
        for event in events {
            match event.kind {
                EventKind::Spun(_) => is_move_due = event.seat == seat,
                EventKind::Helped { .. } => is_move_due = false,
                _ => {}
            }
            if let Some(cause) = self.cause(seat, event) {
                items.push(Item {
                    cause,
                    told: self.told(event, tile),
                    change: Stats::default(),
                    tiles: 0,
                });
            }
            if event.seat != seat {
                continue;
            }
            let mut tiles: i64 = 0;
            if let EventKind::Walked { from, to } = event.kind {
                tile = to;
                if !std::mem::take(&mut is_move_due) {
                    tiles = to as i64 - from as i64;
                }
            }
            if let Some(item) = items.last_mut() {
                item.change = item.change.plus(event.change);
                item.tiles += tiles;
            }
        }
        items
    }

    /// An event in a word or two, if it starts a new item of a seat's news.
    fn cause(&self, seat: Seat, event: &Event) -> Option<String> {
        let theme = self.theme();
        let battle = |other: Seat, won: bool| {
            format!(
                "{} {}",
                if won { "Beat" } else { "Lost to" },
                self.name(other)
            )
        };
        Some(match event.kind {
            EventKind::Battled { rival, won } if rival == seat => battle(event.seat, !won),
            EventKind::Helped { friend } if friend == seat => {
                format!("Helped by {}", self.name(event.seat))
            }
            _ if event.seat != seat => return None,
            EventKind::ChoseLion
            | EventKind::ChoseCompany(_)
            | EventKind::Spun(_)
            | EventKind::Walked { .. }
            | EventKind::Defended { .. }
            | EventKind::Hurried
            | EventKind::HeldStorm
            | EventKind::StormMoved { .. }
            | EventKind::StormBroke => return None,
            EventKind::ChosePath => theme.path(self.race.all[seat.0].lane()).into(),
            EventKind::GotHeadStart => "Head start".into(),
            EventKind::TookAdvisor(advisor) => format!("Met {}", theme.advisor(advisor)),
            EventKind::Converted => "Converted".into(),
            EventKind::Shifted(_) => "Changed the spin".into(),
            EventKind::Empowered(advisor) => format!("Called on {}", theme.advisor(advisor)),
            EventKind::Trailed(length) => format!("Trail of {length}"),
            EventKind::Spared(tile) => format!("Slipped past the {}", theme.tile(tile)),
            EventKind::Guided(tile) => format!("Guided past the {}", theme.tile(tile)),
            EventKind::Landed(tile) => theme.tile(tile).into(),
            EventKind::Retraced => "Old ground".into(),
            EventKind::Quiet => "All is quiet".into(),
            EventKind::Happened { event, advisor } => {
                match (self.course.event(event).points, advisor) {
                    (0.., _) => "Good luck".into(),
                    (_, Some(advisor)) => format!("Kept safe by {}", theme.advisor(advisor)),
                    (_, None) => "Bad luck".into(),
                }
            }
            EventKind::BoughtClue => "Bought a clue".into(),
            EventKind::Answered { right: true, .. } => "Riddle solved".into(),
            EventKind::Answered { .. } => "Riddle missed".into(),
            EventKind::Allowed => "Counted".into(),
            EventKind::Fought { won: true } => {
                format!("Drove off the {}", theme.tile(Tile::Hyenas))
            }
            EventKind::Fought { .. } => "Lost a fight".into(),
            EventKind::Yielded { rival } => format!("Yielded to {}", self.name(rival)),
            EventKind::Battled { rival, won } => battle(rival, won),
            EventKind::Played { .. } => theme.tile(Tile::PlayFight).into(),
            EventKind::Studied => "Trained".into(),
            EventKind::Hunted { prey, caught } => format!(
                "{} the {}",
                if caught { "Got" } else { "Missed" },
                theme.prey(prey)
            ),
            EventKind::Leapt => theme.tile(Tile::Shortcut).into(),
            EventKind::Rested => "Rested".into(),
            EventKind::Arrived => format!("Reached {}", theme.goal),
            EventKind::Met { encounter, .. } => self
                .course
                .encounter(encounter)
                .title
                .trim_end_matches(['!', '?'])
                .into(),
            EventKind::UsedKnack => self
                .course
                .knack(self.race.all[seat.0].character?)?
                .name
                .clone(),
            EventKind::Climbed { reached: true, .. } => "Climbed".into(),
            EventKind::Climbed { .. } => "Slipped".into(),
            EventKind::Helped { friend } => format!("Helped {}", self.name(friend)),
        })
    }

    /// The pack's sentence for an event on a tile.
    fn told(&self, event: &Event, tile: usize) -> Option<String> {
        match event.kind {
            EventKind::Happened {
                event,
                advisor: None,
            } => Some(self.course.event(event).text.clone()),
            EventKind::Quiet => {
                let lines = self
                    .course
                    .adventure()
                    .scenery
                    .get(self.course.stretch_at(tile))?;
                lines.get(tile % lines.len().max(1)).cloned()
            }
            _ => None,
        }
    }
}

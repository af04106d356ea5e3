//! Retells a journey in a few moments, chosen from what happened.

use super::finale::LEDGE_NAMES;
use super::{Event, EventKind, Lion, Tile};
use crate::engine::{Game, Seat, Tone, Wording};

const MOMENTS: usize = 4;

/// An event worth retelling, with its words.
pub(crate) struct Moment {
    pub event: Event,
    pub text: String,
    /// How well it would be remembered.
    weight: i64,
    /// Whether the lion would be glad to be reminded of it.
    is_happy: bool,
}

impl Lion {
    fn moment(&self, event: Event) -> Option<Moment> {
        let theme = self.theme();
        let (weight, deed): (i64, String) = match event.kind {
            EventKind::Met { encounter, way, .. } => {
                let way = &self.course.encounter(encounter).ways[way];
                (
                    if way.leads_to.is_some() { 70 } else { 60 },
                    way.memory.clone()?,
                )
            }
            EventKind::Climbed {
                ledge,
                reached: true,
            } => (
                60 + 20 * ledge as i64,
                format!("climbed to {}", LEDGE_NAMES[ledge]),
            ),
            EventKind::Climbed { ledge, .. } => {
                (50, format!("tried for {}, and slipped", LEDGE_NAMES[ledge]))
            }
            EventKind::Helped { friend } => (65, format!("helped {} along", self.name(friend))),
            EventKind::Guided(tile) => (68, format!("was led past the {}", theme.tile(tile))),
            EventKind::Battled { rival, won: true } => (55, format!("beat {}", self.name(rival))),
            EventKind::Fought { won: true } => {
                (58, format!("drove off the {}", theme.tile(Tile::Hyenas)))
            }
            EventKind::Fought { won: false } => (
                46,
                format!("stood up to the {}, and lost", theme.tile(Tile::Hyenas)),
            ),
            EventKind::Hunted { prey, caught: true } => (
                40 + 8 * prey as i64,
                format!("got the {}", theme.prey(prey)),
            ),
            EventKind::Landed(tile @ Tile::Graveyard) => {
                (52, format!("got lost in the {}", theme.tile(tile)))
            }
            EventKind::Landed(tile @ Tile::Hyenas) => {
                (45, format!("was chased back by the {}", theme.tile(tile)))
            }
            EventKind::Landed(tile @ Tile::Oasis) => {
                (30, format!("rested at the {}", theme.tile(tile)))
            }
            EventKind::Answered { right: true, .. } => (42, "solved a riddle".into()),
            EventKind::TookAdvisor(advisor) => (35, format!("met {}", theme.advisor(advisor))),
            EventKind::Happened {
                event,
                advisor: Some(advisor),
            } if self.course.event(event).points < 0 => {
                (50, format!("was saved by {}", theme.advisor(advisor)))
            }
            EventKind::Arrived if self.course.tuning.adventure.is_none() => {
                (100, format!("reached {}", theme.goal))
            }
            EventKind::Arrived => (10, format!("reached {}", theme.goal)),
            EventKind::ChosePath => (5, format!("set out for {}", theme.goal)),
            _ => return None,
        };
        Some(Moment {
            event,
            text: format!("{} {deed}.", self.name(event.seat)),
            weight,
            is_happy: self
                .narrate(&event)
                .is_some_and(|remark| remark.tone != Tone::Bad),
        })
    }

    /// The people's most memorable moments, in order. Each has their best. After those, like moments
    /// and one lion's moments give way to others.
    pub(crate) fn retelling(&self) -> Vec<Moment> {
        let is_told =
            |seat: Seat| self.is_person(seat) || !self.seats().any(|seat| self.is_person(seat));
        let events = self.journey.iter().filter(|event| is_told(event.seat));
        let mut moments: Vec<(usize, Moment)> = events
            .filter_map(|&event| self.moment(event))
            .enumerate()
            .collect();
        let mut told: Vec<(usize, Moment)> = Vec::new();
        let mut waiting = self.seats().filter(|&seat| is_told(seat));
        loop {
            let whose: Option<Seat> = waiting.next();
            if whose.is_none() && told.len() >= MOMENTS {
                break;
            }
            let is_wanted = |moment: &Moment| {
                whose.is_none_or(|seat| moment.event.seat == seat && moment.is_happy)
            };
            let freshness = |moment: &Moment| -> i64 {
                let repeats = told.iter().map(|(_, other)| {
                    let is_alike = std::mem::discriminant(&other.event.kind)
                        == std::mem::discriminant(&moment.event.kind);
                    100 * i64::from(other.text == moment.text)
                        + 30 * i64::from(is_alike)
                        + 8 * i64::from(other.event.seat == moment.event.seat)
                });
                moment.weight - repeats.sum::<i64>()
            };
            let wanted = (0..moments.len()).filter(|&place| is_wanted(&moments[place].1));
            match wanted.max_by_key(|&place| freshness(&moments[place].1)) {
                Some(best) => told.push(moments.remove(best)),
                None if whose.is_none() => break,
                None => {}
            }
        }
        told.sort_by_key(|&(order, _)| order);
        told.into_iter().map(|(_, moment)| moment).collect()
    }
}

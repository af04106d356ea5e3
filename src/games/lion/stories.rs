//! The words of the events that are worth a picture of their own.

use super::{Event, EventKind, Lion};
use crate::engine::Game;

/// The words on the card that shows an event.
pub(crate) struct Story {
    pub headline: String,
    pub text: String,
}

impl Lion {
    /// `None` for an event that the board and the news tell well enough.
    pub(crate) fn story(&self, event: &Event) -> Option<Story> {
        let name = self.name(event.seat);
        let sentence = || self.sentence(event.seat, event.kind);
        let (headline, text): (String, String) = match event.kind {
            EventKind::Met {
                encounter,
                way,
                worked,
            } => {
                let way = &self.course.encounter(encounter).ways[way];
                (format!("{name}: {}", way.label), way.told(worked).into())
            }
            EventKind::Happened { event, advisor } => {
                let event = self.course.event(event);
                let headline = match advisor.map(|advisor| self.theme().advisor(advisor)) {
                    Some(advisor) if event.points < 0 => format!("{advisor} keeps {name} safe"),
                    Some(advisor) => format!("{advisor} adds to {name}'s luck"),
                    None if event.points < 0 => format!("Trouble for {name}"),
                    None => format!("Good luck for {name}"),
                };
                (headline, event.text.clone())
            }
            EventKind::Answered { right, .. } => {
                let headline = if right {
                    format!("{name} solves a riddle: {}", self.answer())
                } else {
                    format!("Not this time, {name}. The answer was: {}", self.answer())
                };
                let question = self.riddle_asked().map(|riddle| riddle.question.clone());
                (headline, question.unwrap_or_default())
            }
            EventKind::Battled { rival, won } => {
                let loser = if won { self.name(rival) } else { name };
                (
                    sentence()?,
                    format!("{loser} pays the stake, and is pushed back."),
                )
            }
            EventKind::Fought { .. }
            | EventKind::Played { .. }
            | EventKind::Hunted { .. }
            | EventKind::Climbed { .. } => (sentence()?, String::new()),
            _ => return None,
        };
        Some(Story { headline, text })
    }
}

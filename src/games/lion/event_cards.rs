//! The text of event cards, of the welcome, and of the board in plain-text play.

use super::{Event, EventKind, Lion, Path, Tile};
use crate::engine::{Game, Seat};
use crate::text::{self, commas};

/// The words on the card that shows an event.
pub(crate) struct EventCard {
    pub headline: String,
    pub text: String,
}

impl Lion {
    /// The card for an event. `None` for an event that the board itself shows.
    pub(crate) fn event_card(&self, event: &Event) -> Option<EventCard> {
        let theme = self.theme();
        let name = self.name(event.seat);
        let card = |headline: String, text: &str| {
            Some(EventCard {
                headline,
                text: text.into(),
            })
        };
        match event.kind {
            EventKind::ChoseLion
            | EventKind::ChoseCompany(_)
            | EventKind::ChosePath
            | EventKind::Spun(_)
            | EventKind::Shifted(_)
            | EventKind::Walked { .. }
            | EventKind::BoughtClue
            | EventKind::Defended { .. } => None,
            EventKind::Landed(tile @ Tile::Oasis) => card(
                format!("{}! {name} goes again", theme.tile(tile)),
                "A rest, and another turn.",
            ),
            EventKind::Landed(tile @ Tile::Hyenas) => card(
                format!("{}! {name} is chased back", theme.tile(tile)),
                "Back to where the move began.",
            ),
            EventKind::Landed(tile @ Tile::Graveyard) => {
                let tiles = text::count(self.course.tuning.graveyard_tiles.into(), "tile");
                card(
                    format!("{}! {name} is dragged back", theme.tile(tile)),
                    &format!("Back by up to {tiles}."),
                )
            }
            EventKind::Landed(tile) => card(
                format!("{} for {name}", theme.tile(tile)),
                "Good advice does every trait good.",
            ),
            EventKind::Empowered(advisor) => card(
                self.sentence(event.seat, event.kind)?,
                &format!("Power: {}.", Self::power_text(advisor)),
            ),
            EventKind::Trailed(_) => card(
                self.sentence(event.seat, event.kind)?,
                "One good tile after another.",
            ),
            EventKind::Quiet => card(
                format!("All is quiet for {name}"),
                self.scenery_line(event.seat),
            ),
            EventKind::Met {
                encounter,
                way,
                worked,
            } => {
                let way = &self.course.encounter(encounter).ways[way];
                card(format!("{name}: {}", way.label), way.told(worked))
            }
            EventKind::Retraced => card(
                format!("{name} has been this way"),
                "There is nothing more to find.",
            ),
            EventKind::Happened { event, advisor } => {
                let event = self.course.event(event);
                let headline = match advisor.map(|advisor| theme.advisor(advisor)) {
                    Some(advisor) if event.points < 0 => {
                        format!(
                            "{advisor} saves {name} {}",
                            commas(-i64::from(event.points))
                        )
                    }
                    Some(advisor) => format!("{advisor} adds to {name}'s luck"),
                    None if event.points < 0 => format!("Trouble for {name}"),
                    None => format!("Good luck for {name}"),
                };
                card(headline, &event.text)
            }
            EventKind::Answered { right, .. } => {
                let question = self.riddle_asked().map_or("", |riddle| &riddle.question);
                let headline = if right {
                    format!("{name} solves a riddle: {}", self.answer())
                } else {
                    format!("{name} misses. The answer was: {}", self.answer())
                };
                card(headline, question)
            }
            EventKind::TookAdvisor(advisor) => card(
                self.sentence(event.seat, event.kind)?,
                &format!("Known for {}.", theme.ability(advisor)),
            ),
            kind => card(self.sentence(event.seat, kind)?, ""),
        }
    }

    /// A line about the land in which a lion stands.
    fn scenery_line(&self, seat: Seat) -> &str {
        let tile = self.race.all[seat.0].tile;
        let lines = self
            .course
            .adventure()
            .scenery
            .get(self.course.stretch_at(tile));
        lines
            .and_then(|lines| lines.get(tile % lines.len().max(1)))
            .map_or("The way is clear, and the day is fine.", String::as_str)
    }

    /// The text that is shown before anything has happened.
    pub(crate) fn welcome(&self) -> String {
        let theme = self.theme();
        if self.is_together() {
            return format!(
                "Get everyone to {} before the storm. Whoever is ahead can help.",
                theme.goal
            );
        }
        format!(
            "Head for {}. There, traits turn into {}, and whoever has the most is {}.",
            theme.goal, theme.points, theme.prize
        )
    }

    /// Each lane's special tiles by kind, and who stands where.
    pub(super) fn read_board(&self) -> Vec<String> {
        let theme = self.theme();
        let goal = self.course.goal();
        let mut lines = Vec::new();
        for path in Path::ALL {
            let here = self
                .seats()
                .filter(|&seat| self.race.all[seat.0].path == Some(path));
            let places: Vec<String> = here
                .map(|seat| {
                    format!(
                        "{} is on tile {}",
                        self.name(seat),
                        self.race.all[seat.0].tile
                    )
                })
                .collect();
            let places = if places.is_empty() {
                "Nobody is on it".into()
            } else {
                text::list(places)
            };
            lines.push(format!(
                "{}, with {} on tile {goal}. {places}.",
                theme.path(path),
                theme.goal
            ));
            for kind in Tile::DEALT
                .into_iter()
                .filter(|&kind| kind != Tile::Grassland)
            {
                let tiles: Vec<String> = (0..goal)
                    .filter(|&place| self.course.tile(path, place) == kind)
                    .map(|place| place.to_string())
                    .collect();
                if !tiles.is_empty() {
                    lines.push(format!("  {}: {}.", theme.tile(kind), text::list(tiles)));
                }
            }
        }
        lines.push(format!(
            "Every other tile is {}.",
            theme.tile(Tile::Grassland)
        ));
        lines
    }
}

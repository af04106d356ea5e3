//! What a card says about something that happened, and the board read aloud.

use super::{Deed, Event, Lion, Path, Tile};
use crate::engine::Game;
use crate::text::{self, commas};

pub(crate) struct Tale {
    pub headline: String,
    pub text: String,
}

impl Lion {
    /// `None` for what the board itself shows.
    pub(crate) fn tale(&self, event: &Event) -> Option<Tale> {
        let theme = self.theme();
        let name = self.name(event.seat);
        let tale = |headline: String, text: &str| Some(Tale { headline, text: text.into() });
        match event.deed {
            Deed::ChoseLion
            | Deed::ChosePath
            | Deed::Spun(_)
            | Deed::Shifted(_)
            | Deed::Walked { .. }
            | Deed::BoughtClue
            | Deed::Defended { .. } => None,
            Deed::Landed(tile @ Tile::Oasis) => tale(
                format!("{}! {name} goes again", theme.tile(tile)),
                "A rest, and another turn.",
            ),
            Deed::Landed(tile @ Tile::Hyenas) => tale(
                format!("{}! {name} is chased back", theme.tile(tile)),
                "Back to where the move began.",
            ),
            Deed::Landed(tile @ Tile::Graveyard) => {
                let tiles = text::count(self.course.tuning.graveyard_tiles.into(), "tile");
                tale(
                    format!("{}! {name} is dragged back", theme.tile(tile)),
                    &format!("Back by up to {tiles}."),
                )
            }
            Deed::Landed(tile) => tale(
                format!("{} for {name}", theme.tile(tile)),
                "Good advice does every trait good.",
            ),
            Deed::Empowered(advisor) => tale(
                self.deed(event.seat, event.deed)?,
                &format!("Power: {}.", Self::power(advisor)),
            ),
            Deed::Trailed(_) => {
                tale(self.deed(event.seat, event.deed)?, "One good tile after another.")
            }
            Deed::Quiet => tale(format!("All is quiet for {name}"), "Nothing happens here today."),
            Deed::Retraced => {
                tale(format!("{name} has been this way"), "There is nothing more to find.")
            }
            Deed::Happened { event, advisor } => {
                let event = self.course.event(event);
                let headline = match advisor.map(|advisor| theme.advisor(advisor)) {
                    Some(advisor) if event.points < 0 => {
                        format!("{advisor} saves {name} {}", commas(-i64::from(event.points)))
                    }
                    Some(advisor) => format!("{advisor} adds to {name}'s luck"),
                    None if event.points < 0 => format!("Trouble for {name}"),
                    None => format!("Good luck for {name}"),
                };
                tale(headline, &event.text)
            }
            Deed::Answered { right, .. } => {
                let question = self.posed().map_or("", |posed| &posed.question);
                let verb = if right { "solves" } else { "misses" };
                tale(format!("{name} {verb} a riddle: {}", self.answer()), question)
            }
            Deed::TookAdvisor(advisor) => tale(
                self.deed(event.seat, event.deed)?,
                &format!("Known for {}.", theme.ability(advisor)),
            ),
            deed => tale(self.deed(event.seat, deed)?, ""),
        }
    }

    /// What to read before anything has happened.
    pub(crate) fn welcome(&self) -> String {
        let theme = self.theme();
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
            let here = self.seats().filter(|&seat| self.race.all[seat.0].path == Some(path));
            let places: Vec<String> = here
                .map(|seat| {
                    format!("{} is on tile {}", self.name(seat), self.race.all[seat.0].tile)
                })
                .collect();
            let places =
                if places.is_empty() { "Nobody is on it".into() } else { text::list(places) };
            lines.push(format!(
                "{}, with {} on tile {goal}. {places}.",
                theme.path(path),
                theme.goal
            ));
            for kind in Tile::DEALT.into_iter().filter(|&kind| kind != Tile::Grassland) {
                let tiles: Vec<String> = (0..goal)
                    .filter(|&place| self.course.tile(path, place) == kind)
                    .map(|place| place.to_string())
                    .collect();
                if !tiles.is_empty() {
                    lines.push(format!("  {}: {}.", theme.tile(kind), text::list(tiles)));
                }
            }
        }
        lines.push(format!("Every other tile is {}.", theme.tile(Tile::Grassland)));
        lines
    }
}

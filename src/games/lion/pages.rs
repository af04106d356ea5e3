//! The entries of the turn menu that are for reading.

use super::{Lion, SPINNER, Tile};
use crate::text::{self, commas};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Progress,
    Character,
    Position,
    Advisor,
}

impl Page {
    pub(crate) const ALL: [Self; 4] =
        [Self::Progress, Self::Character, Self::Position, Self::Advisor];

    pub(crate) fn name(self) -> &'static str {
        ["Progress", "Character", "Position", "Advisor"][self as usize]
    }
}

impl Lion {
    /// The family game has only the spin.
    pub(crate) fn pages(&self) -> &'static [Page] {
        if self.is_family() { &[] } else { &Page::ALL }
    }

    /// The first layer of a menu entry.
    pub(crate) fn page(&self, page: Page) -> Vec<String> {
        let theme = self.theme();
        let runner = self.race.runner();
        match page {
            Page::Progress => vec![
                format!("{}: {}", theme.points, commas(runner.stats.points)),
                runner.stats.traits_in_words(theme),
            ],
            Page::Character => {
                let stage = ["young", "grown", "an elder"][runner.age(&self.course) as usize];
                let lion = self
                    .character(self.race.seat)
                    .map(|lion| format!("{}, age {}: {stage}.", lion.name, lion.age));
                lion.into_iter().chain([format!("Path: {}.", theme.path(runner.lane()))]).collect()
            }
            Page::Position => {
                let spins: Vec<String> = (1..=SPINNER)
                    .map(|spin| format!("+{spin}\u{a0}{}", self.landing(self.race.ahead(spin))))
                    .collect();
                let left = text::count(self.race.goal - runner.tile, "tile");
                vec![format!("Tile {}, {left} from {}.", runner.tile, theme.goal), spins.join(" ")]
            }
            Page::Advisor => vec![match runner.advisor {
                Some(advisor) => format!("Your advisor is {}.", theme.advisor(advisor)),
                None => format!(
                    "You have no advisor. Land on {} to take one.",
                    theme.tile(Tile::Counseling)
                ),
            }],
        }
    }

    /// The second layer of a menu entry, if it has one.
    pub(crate) fn more(&self, page: Page) -> Vec<String> {
        let tuning = &self.course.tuning;
        let runner = self.race.runner();
        match (page, runner.advisor) {
            (Page::Progress, _) => {
                let worth = commas(self.worth(self.race.seat) - runner.stats.points);
                let rate = commas(tuning.rate_for(runner));
                let offer = match (runner.converted, &tuning.legends) {
                    (true, _) => "You have used your one early conversion.".into(),
                    (false, None) => {
                        format!("You may convert once, now or later, at {rate} per 100.")
                    }
                    (false, Some(_)) if tuning.tactics().is_some() => format!(
                        "You may convert once: {rate} per 100 now. The longer your trail, the better the rate."
                    ),
                    (false, Some(_)) => {
                        format!("You may convert once: {rate} per 100 here, and less further on.")
                    }
                };
                let catch = "After that, a loss that a trait cannot bear is paid in points.";
                let catch =
                    (self.course.is_revised() && !runner.converted).then(|| catch.to_owned());
                [format!("Your traits are worth {worth} at the end."), offer]
                    .into_iter()
                    .chain(catch)
                    .collect()
            }
            (Page::Advisor, Some(advisor)) => {
                let events = self
                    .guarded(advisor, runner.lane())
                    .into_iter()
                    .map(|event| format!("{} ({})", event.text, commas(event.points)));
                [format!("{}: {}", self.theme().advisor(advisor), self.talents(advisor))]
                    .into_iter()
                    .chain(events)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

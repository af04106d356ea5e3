//! The pages of the turn menu, which show information and make no move.

use super::{Lion, Path, SPINNER, Stats, Tile};
use crate::text::{self, commas};

/// An entry of the turn menu that shows something and makes no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Progress,
    Character,
    Position,
    Advisor,
}

impl Page {
    pub(crate) const ALL: [Self; 4] = [
        Self::Progress,
        Self::Character,
        Self::Position,
        Self::Advisor,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["Progress", "Character", "Position", "Advisor"][self as usize]
    }
}

impl Lion {
    pub(crate) fn pages(&self) -> &'static [Page] {
        self.course.wording().pages()
    }

    /// What a page shows when it is opened.
    pub(crate) fn page(&self, page: Page) -> Vec<String> {
        let theme = self.theme();
        let runner = self.race.runner();
        match page {
            Page::Progress => vec![
                format!("{}: {}", theme.points, commas(runner.stats.points)),
                runner.stats.traits_in_words(theme),
            ],
            Page::Character => {
                let age_group = runner.age(&self.course).in_words();
                let lion = self
                    .character(self.race.seat)
                    .map(|lion| format!("{}, age {}: {age_group}.", lion.name, lion.age));
                lion.into_iter()
                    .chain([format!("Path: {}.", theme.path(runner.lane()))])
                    .chain(
                        runner
                            .character
                            .and_then(|place| self.knack_in_words(place))
                            .map(|(name, does)| format!("{name}: {does}.")),
                    )
                    .collect()
            }
            Page::Position => {
                let spins: Vec<String> = (1..=SPINNER)
                    .map(|spin| {
                        format!("+{spin}\u{a0}{}", self.landing_name(self.race.ahead(spin)))
                    })
                    .collect();
                let left = text::count(self.race.goal - runner.tile, "tile");
                vec![
                    format!("Tile {}, {left} from {}.", runner.tile, theme.goal),
                    spins.join(", "),
                ]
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

    /// One tile of a lane, in words.
    pub(crate) fn tile_in_words(&self, path: Path, place: usize) -> String {
        let tile = self.course.tile(path, place);
        let effect = self.course.tuning.effect(tile);
        let does: &str = match tile {
            Tile::Start | Tile::Goal => "",
            Tile::Grassland => "Something may happen.",
            Tile::Oasis => "Another turn.",
            Tile::Counseling => "Take an advisor.",
            Tile::Challenge => "Solve a riddle.",
            Tile::Hyenas => "Back to where the move began.",
            Tile::Graveyard => "A long way back.",
            Tile::PlayFight => "Rock, paper, scissors.",
            Tile::Lesson => "Train one trait.",
            Tile::Hunt => "Try for a prize.",
            Tile::Shortcut => "Skip ahead, or rest.",
        };
        let change: String = if effect == Stats::default() {
            String::new()
        } else {
            format!(" {}.", self.change_in_words(effect))
        };
        format!(
            "{}, tile {place}, in the {}. {does}{change}",
            self.theme().path(path),
            self.course.scenery_at(place)
        )
    }

    /// What a page shows when it is chosen again, if anything.
    pub(crate) fn page_details(&self, page: Page) -> Vec<String> {
        let tuning = &self.course.tuning;
        let runner = self.race.runner();
        match (page, runner.advisor) {
            (Page::Progress, _) => {
                let worth = commas(self.worth(self.race.seat) - runner.stats.points);
                let rate = commas(tuning.rate_for(runner));
                let mut lines = vec![format!("Your traits are worth {worth} at the end.")];
                if runner.converted {
                    lines.push("You have used your one early conversion.".into());
                } else {
                    lines.push(self.course.wording().conversion_offer(&rate));
                    if self.course.refinements.charges_losses_after_converting {
                        lines.push("After that, losing a trait costs you points instead.".into());
                    }
                }
                lines
            }
            (Page::Advisor, Some(advisor)) => {
                let events = self
                    .guarded_events(advisor)
                    .into_iter()
                    .map(|event| format!("{} ({})", event.text, commas(event.points)));
                [format!(
                    "{}: {}",
                    self.theme().advisor(advisor),
                    self.advisor_summary(advisor)
                )]
                .into_iter()
                .chain(events)
                .collect()
            }
            _ => Vec::new(),
        }
    }
}

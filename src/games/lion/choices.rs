//! What a player is asked, with the price and the odds of each answer.

use super::race::Attempt;
use super::{
    Advisor, Course, GOAL, Lion, Move, Path, Phase, Posed, Purse, Race, SPINNER, Stance, Tile,
    Trait,
};
use crate::engine::Game;
use crate::text::{self, commas};

/// The four entries of the turn menu that are for reading.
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

impl Race {
    /// A choice in a word or two.
    pub(crate) fn name_of(&self, course: &Course, mv: &Move) -> String {
        let theme = course.theme();
        match (self.phase, mv) {
            (_, &Move::Lion(place)) => course.characters()[place].name.clone(),
            (_, &Move::Path(path)) => theme.path(path).into(),
            (_, &Move::Advisor(advisor)) => theme.advisor(advisor).into(),
            (Phase::Spun(spin), Move::Shift(shift)) => format!("Move {}", shift.applied_to(spin)),
            (Phase::Spun(spin), _) => format!("Move {spin}"),
            (_, Move::Convert) => "Convert".into(),
            (_, Move::Spin) => "Spin".into(),
            (_, Move::Clue) => "Buy a clue".into(),
            (_, Move::Allow) => "Count it".into(),
            (_, Move::Fight) => "Fight".into(),
            (_, Move::Battle(Stance::Spar)) => "Spar".into(),
            (_, Move::Battle(Stance::Charge)) => "Charge".into(),
            (_, Move::Hand(hand)) => hand.name().into(),
            (_, &Move::Lesson(subject)) => theme.trait_name(subject).into(),
            (_, &Move::Hunt(prey)) => theme.prey(prey).into(),
            (_, Move::Leap) => "Go ahead".into(),
            (Phase::Counsel, _) => self
                .runner()
                .advisor
                .map_or("Nobody".into(), |advisor| format!("Keep {}", theme.advisor(advisor))),
            (Phase::Hyenas, _) => "Run".into(),
            (Phase::Battle { .. }, _) => "Yield".into(),
            (Phase::Shortcut, _) => "Rest".into(),
            (Phase::Missed { .. }, _) => "Move on".into(),
            _ => "Answer".into(),
        }
    }
}

impl Lion {
    fn words(&self, change: Purse) -> String {
        change.in_words(self.theme())
    }

    /// What the player to act has to decide.
    pub(crate) fn question(&self) -> String {
        let theme = self.theme();
        let name = self.name(self.race.seat);
        match self.race.phase {
            Phase::Lion => format!("{name}, choose your character."),
            Phase::Path => format!("{name}, choose your path."),
            Phase::FirstAdvisor | Phase::Counsel => format!("{name}, choose an advisor."),
            Phase::Spun(spin) => format!("{name} spun {spin}. How far?"),
            Phase::Riddle { .. } => match self.posed() {
                Some(Posed { question, clue: Some(clue), .. }) => {
                    format!("{question}  Clue: {clue}")
                }
                posed => posed.map(|posed| posed.question.clone()).unwrap_or_default(),
            },
            Phase::Missed { .. } => {
                format!("The answer was \"{}\". Does the table count {name}'s?", self.answer())
            }
            Phase::Hyenas => format!("{}! Does {name} fight?", theme.tile(Tile::Hyenas)),
            Phase::Battle { rival } => {
                let prize = self.landing(self.race.runner().tile);
                format!(
                    "{name} meets {}. The winner takes the stake and the tile ({prize}).",
                    self.name(rival)
                )
            }
            Phase::PlayFight { tell } => format!(
                "{}! {name}'s playmate looks ready to throw {}.",
                theme.tile(Tile::PlayFight),
                tell.name()
            ),
            Phase::Lesson => format!("{}! What does {name} train?", theme.tile(Tile::Lesson)),
            Phase::Hunt => format!("{}! What does {name} go for?", theme.tile(Tile::Hunt)),
            Phase::Shortcut => format!("{}! Does {name} take it?", theme.tile(Tile::Shortcut)),
            _ => format!("{name}'s turn"),
        }
    }

    /// What awaits the player to act on a tile.
    fn landing(&self, place: usize) -> String {
        let runner = self.race.runner();
        let covered = self.course.tuning.legends.is_some() && place <= runner.furthest;
        if covered {
            "old ground".into()
        } else {
            self.theme().tile(self.course.tile(runner.lane(), place)).into()
        }
    }

    /// The events that an advisor would cancel for the player to act.
    fn guarded(&self, advisor: Advisor) -> Vec<&super::Happening> {
        let runner = self.race.runner();
        let deck = self
            .course
            .deck(runner.lane(), runner.age(&self.course))
            .iter()
            .map(|&place| self.course.event(place));
        deck.filter(|event| event.points < 0 && event.advisor == Some(advisor)).collect()
    }

    fn talents(&self, advisor: Advisor) -> String {
        let saved: i64 = self.guarded(advisor).iter().map(|event| -i64::from(event.points)).sum();
        let guards = format!(
            "stops {} worth {}, by {}",
            text::count(self.guarded(advisor).len(), "event"),
            commas(saved),
            self.theme().ability(advisor)
        );
        match self.course.tuning.legends.as_ref().and_then(|legends| legends.boosts.get(&advisor)) {
            Some(boost) if boost.percent > 0 => {
                format!("good events pay {}% more; {guards}", boost.percent)
            }
            Some(boost) => format!("good events add {}; {guards}", self.words(boost.gift)),
            None => guards,
        }
    }

    /// A choice's price and odds.
    pub(crate) fn terms(&self, mv: &Move) -> String {
        let tuning = &self.course.tuning;
        let theme = self.theme();
        let race = &self.race;
        let odds = |attempt: Attempt| race.odds(&self.course, attempt);
        let reach = |tiles: usize| {
            let rival = race
                .rival_on(race.ahead(tiles))
                .map(|rival| format!(", meet {}", self.name(rival)));
            self.landing(race.ahead(tiles)) + &rival.unwrap_or_default()
        };
        match (race.phase, mv, &tuning.legends) {
            (_, &Move::Lion(place), _) => {
                let lion = &self.course.characters()[place];
                let purse = tuning.purse_of(lion);
                let traits = Trait::ALL
                    .map(|which| format!("{} {:>4}", theme.trait_name(which), purse.get(which)));
                format!(
                    "age {:>2}  {}  {} {}",
                    lion.age,
                    traits.join("  "),
                    theme.short_points(),
                    commas(lion.pride_points)
                )
            }
            (_, &Move::Path(path), _) => {
                format!(
                    "{}; {}",
                    self.words(tuning.starts[path]),
                    if path == Path::Cub { "an advisor" } else { "no advisor" }
                )
            }
            (_, &Move::Advisor(advisor), _) => self.talents(advisor),
            (Phase::Counsel, _, _) => {
                race.runner().advisor.map(|advisor| self.talents(advisor)).unwrap_or_default()
            }
            (_, Move::Convert, _) => {
                self.words(tuning.conversion(race.runner().purse, race.runner().tile))
            }
            (_, Move::Allow, _) if self.is_alone() => {
                format!("{}; counts as assisted", self.words(tuning.effect(Tile::Challenge)))
            }
            (_, Move::Allow, _) => self.words(tuning.effect(Tile::Challenge)),
            (Phase::Spun(spin), Move::Shift(shift), Some(legends)) => {
                format!("{}; {}", reach(shift.applied_to(spin)), self.words(legends.shift))
            }
            (Phase::Spun(spin), _, _) => format!("{}; free", reach(spin)),
            (_, Move::Clue, Some(legends)) => self.words(legends.clue),
            (_, Move::Fight, Some(legends)) => format!(
                "{}% to drive them off; {}",
                odds(Attempt::Fight),
                self.words(legends.fight)
            ),
            (Phase::Hyenas, _, _) => {
                format!("back to tile {}; {}", race.origin, self.words(tuning.effect(Tile::Hyenas)))
            }
            (Phase::Battle { rival }, &Move::Battle(stance), Some(legends)) => {
                let attack = legends.attack(stance);
                let price = if attack.price == Purse::default() {
                    "free".into()
                } else {
                    self.words(attack.price)
                };
                format!(
                    "{}% to win; stake {}; {price}",
                    odds(Attempt::Battle { rival, stance }),
                    commas(attack.stake)
                )
            }
            (Phase::Battle { .. }, _, _) => "no risk, and the tile does nothing".into(),
            (Phase::PlayFight { tell }, Move::Hand(hand), Some(legends)) => {
                let chance = if hand.beats(tell) {
                    legends.tell_chance
                } else {
                    100_u8.saturating_sub(legends.tell_chance) / 2
                };
                format!("{chance}% to win {}", self.words(legends.play_won))
            }
            (_, &Move::Lesson(subject), Some(legends)) => {
                self.words(legends.lessons[subject as usize])
            }
            (_, &Move::Hunt(prey), Some(legends)) => {
                let hunt = legends.hunts[&prey];
                format!(
                    "{}% for {}, or {}",
                    odds(Attempt::Hunt(prey)),
                    self.words(hunt.caught),
                    self.words(hunt.missed)
                )
            }
            (_, Move::Leap, Some(legends)) => {
                format!("skip {} tiles; {}", legends.leap_tiles, self.words(legends.leap))
            }
            (Phase::Shortcut, _, Some(legends)) => self.words(legends.rest),
            _ => String::new(),
        }
    }

    /// The first layer of a menu entry.
    pub(crate) fn page(&self, page: Page) -> Vec<String> {
        let theme = self.theme();
        let runner = self.race.runner();
        match page {
            Page::Progress => vec![
                format!("{}: {}", theme.points, commas(runner.purse.points)),
                runner.purse.traits_in_words(theme),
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
                let left = text::count(GOAL - runner.tile, "tile");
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
                let worth = commas(self.worth(self.race.seat) - runner.purse.points);
                let rate = commas(tuning.rate_at(runner.tile));
                let offer = match (runner.converted, &tuning.legends) {
                    (true, _) => "You have used your one early conversion.".into(),
                    (false, None) => {
                        format!("You may convert once, now or later, at {rate} per 100.")
                    }
                    (false, Some(_)) => {
                        format!("You may convert once: {rate} per 100 here, and less further on.")
                    }
                };
                vec![format!("Your traits are worth {worth} at the end."), offer]
            }
            (Page::Advisor, Some(advisor)) => {
                let events = self
                    .guarded(advisor)
                    .into_iter()
                    .map(|event| format!("{} ({})", event.text, commas(event.points)));
                [format!("{}: {}.", self.theme().advisor(advisor), self.talents(advisor))]
                    .into_iter()
                    .chain(events)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

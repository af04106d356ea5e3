//! What a player is asked, with the price and the odds of each answer.

use super::race::{Attempt, SPRINT};
use super::{
    Advisor, AskedRiddle, Course, Half, LONGEST_TRAIL, Lion, Move, Path, Phase, Race, RandomEvent,
    Stance, Stats, Tile, Trait,
};
use crate::engine::Game;
use crate::text::{self, commas};

impl Race {
    /// A choice in a word or two.
    pub(crate) fn name_of(&self, course: &Course, mv: &Move) -> String {
        let theme = course.theme();
        match (self.phase, mv) {
            (_, &Move::Lion(place)) => course.characters()[place].name.clone(),
            (_, &Move::Path(path)) => theme.path(path).into(),
            (_, &Move::Advisor(advisor)) => theme.advisor(advisor).into(),
            (_, &Move::Go(number)) => format!("Move {}", self.stride(number)),
            (_, Move::Power) => {
                self.runner().advisor.map_or("Advisor", |advisor| theme.advisor(advisor)).into()
            }
            (_, Move::Answer(answer)) if course.tuning.family.is_some() => answer.clone(),
            (Phase::Riddle { .. }, Move::Pass) => "Pass".into(),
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
    fn words(&self, change: Stats) -> String {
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
            Phase::Spun(spin) => match self.race.runner().held {
                [0, _] => format!("{name} spun {spin}. How far?"),
                [first, 0] => format!("{name} spun {first} and {spin}. Which?"),
                [first, second] => {
                    format!("{name} spun {spin}, and holds {first} and {second}. Play one.")
                }
            },
            Phase::Riddle { .. } => match self.riddle_asked() {
                Some(AskedRiddle { question, clue: Some(clue), .. }) => {
                    format!("{question}  Clue: {clue}")
                }
                riddle_asked => riddle_asked
                    .map(|riddle_asked| riddle_asked.question.clone())
                    .unwrap_or_default(),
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
            Phase::PlayFight { tell } if self.course.tuning.tactics().is_some() => format!(
                "{}! {name}'s playmate will not throw {}. {}",
                theme.tile(Tile::PlayFight),
                tell.name(),
                self.play_stakes()
            ),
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
    pub(super) fn landing(&self, place: usize) -> String {
        let runner = self.race.runner();
        let covered = self.course.tuning.legends.is_some() && place <= runner.furthest;
        if covered {
            "old ground".into()
        } else {
            self.theme().tile(self.course.tile(runner.lane(), place)).into()
        }
    }

    fn play_stakes(&self) -> String {
        let Some((legends, tactics)) =
            self.course.tuning.legends.as_ref().zip(self.course.tuning.tactics())
        else {
            return String::new();
        };
        let [won, daring, drawn, lost] =
            [legends.play_won, tactics.play_daring, legends.play_drawn, tactics.play_lost]
                .map(|prize| self.words(prize));
        format!(
            "Win: {won}, or {daring} with a throw that could have lost. Draw: {drawn}. Loss: {lost}."
        )
    }

    /// The events that an advisor would cancel on a path, from where the player to act stands.
    pub(super) fn guarded(&self, advisor: Advisor, path: Path) -> Vec<&RandomEvent> {
        let runner = self.race.runner();
        let halves = &Half::ALL[self.course.half(runner.tile) as usize..];
        let mut places: Vec<usize> = halves
            .iter()
            .flat_map(|&half| self.course.deck(path, runner.age(&self.course), half))
            .copied()
            .collect();
        places.sort_unstable();
        places.dedup();
        let events = places.into_iter().map(|place| self.course.event(place));
        events.filter(|event| event.points < 0 && event.advisor == Some(advisor)).collect()
    }

    /// What an advisor's power does, in Legends.
    pub(super) fn power(advisor: Advisor) -> String {
        match advisor {
            Advisor::Rafiki => "go unseen: no setback, no battle, and the trail holds".into(),
            Advisor::Nala => "look again: spin for a different number".into(),
            Advisor::Sarabi => "this landing's trail bonus is doubled".into(),
            Advisor::Zazu => "a headwind: each move is 1 shorter".into(),
            Advisor::Sarafina => format!("a sprint: each move is {SPRINT} longer"),
        }
    }

    pub(super) fn talents(&self, advisor: Advisor) -> String {
        let theme = self.theme();
        let path = self.race.runner().lane();
        let against = theme.guards(advisor).unwrap_or("trouble");
        if self.is_family() {
            return format!("Keeps you safe from {against}.");
        }
        let worth = |events: &[&RandomEvent], half: Option<Half>| -> i64 {
            events
                .iter()
                .filter(|event| half.is_none() || event.half == half)
                .map(|event| -i64::from(event.points))
                .sum()
        };
        let events = self.guarded(advisor, path);
        let saved = worth(&events, None);
        let when = match Half::ALL.map(|half| 2 * worth(&events, Some(half)) > saved) {
            [true, _] => ", mostly early",
            [_, true] => ", mostly late",
            _ => "",
        };
        let guards = format!(
            "Guards against {against}: {} on your way, worth {}{when}.",
            text::count(events.len(), "event"),
            commas(saved)
        );
        let Some(legends) = &self.course.tuning.legends else {
            let other = Path::ALL[1 - path as usize];
            return format!(
                "{guards} On {}: {}.",
                theme.path(other),
                commas(worth(&self.guarded(advisor, other), None))
            );
        };
        let mut facts = Vec::from_iter(
            legends.tactics.as_ref().map(|_| format!("Power: {}.", Self::power(advisor))),
        );
        facts.extend(legends.boosts.get(&advisor).map(|boost| match boost.percent {
            0 => format!("Good events add {}.", self.words(boost.gift)),
            percent => format!("Good events pay {percent}% more."),
        }));
        facts.push(guards);
        facts.join(" ")
    }

    /// Where a number leads, and what that would do to the trail.
    fn destination(&self, number: usize) -> String {
        let race = &self.race;
        let runner = race.runner();
        let to = race.ahead(race.stride(number));
        let tile = self.course.tile(runner.lane(), to);
        let Some(tactics) = self.course.tuning.tactics() else {
            let what = match tile {
                _ if tile.is_setback() && race.is_sheltered(&self.course) => "safe this time",
                Tile::Oasis => "grow stronger, and go again",
                Tile::Counseling => "grow stronger, and meet a friend",
                Tile::Challenge => "try a riddle",
                Tile::Hyenas | Tile::Graveyard => "you go back",
                Tile::Goal => "you are there!",
                _ => "maybe a surprise",
            };
            return format!("{}: {what}", self.landing(to));
        };
        let mut facts = vec![self.landing(to)];
        let is_unseen = race.power == Some(Advisor::Rafiki);
        facts.extend(
            race.rival_on(to)
                .filter(|_| !is_unseen)
                .map(|rival| format!("meet {}", self.name(rival))),
        );
        let bonus = race.trail_bonus(tactics, (runner.trail + 1).min(LONGEST_TRAIL));
        match tile.is_find() && to > runner.furthest {
            true if bonus > 0 => facts.push(format!("trail {}", text::signed(bonus))),
            true => facts.push("starts a trail".into()),
            false if runner.trail > 0 && !is_unseen && tile != Tile::Goal => {
                facts.push("ends your trail".into())
            }
            false => {}
        }
        facts.join(", ")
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
                let stats = tuning.stats_of(lion);
                let traits = Trait::ALL
                    .map(|which| format!("{} {:>4}", theme.trait_name(which), stats.get(which)));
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
                self.words(tuning.conversion(race.runner().stats, tuning.rate_for(race.runner())))
            }
            (_, Move::Allow, _) if self.is_alone() => {
                format!("{}; counts as assisted", self.words(tuning.effect(Tile::Challenge)))
            }
            (_, Move::Allow, _) => self.words(tuning.effect(Tile::Challenge)),
            (_, &Move::Go(number), _) => self.destination(number),
            (_, Move::Power, _) => match race.runner().advisor.zip(tuning.tactics()) {
                Some((advisor, tactics)) => format!(
                    "{}; {}, then a wait of {}",
                    Self::power(advisor),
                    self.words(tactics.power),
                    text::count(tactics.waits.get(&advisor).map_or(0, |&wait| wait.into()), "turn")
                ),
                None => String::new(),
            },
            (Phase::Spun(spin), Move::Shift(shift), Some(legends)) => {
                format!("{}; {}", reach(shift.applied_to(spin)), self.words(legends.shift))
            }
            (Phase::Spun(spin), _, _) => format!("{}; free", reach(spin)),
            (_, Move::Clue, Some(legends)) => self.words(legends.clue),
            (_, Move::Fight, Some(legends)) => format!(
                "{}% to drive them off; {}. If you lose, also {} and back to tile {}",
                odds(Attempt::Fight),
                self.words(legends.fight),
                self.words(tuning.effect(Tile::Hyenas)),
                race.origin
            ),
            (Phase::Hyenas, _, _) => {
                format!("back to tile {}; {}", race.origin, self.words(tuning.effect(Tile::Hyenas)))
            }
            (Phase::Battle { rival }, &Move::Battle(stance), Some(legends)) => {
                let attack = legends.attack(stance);
                let price = if attack.price == Stats::default() {
                    "free".into()
                } else {
                    self.words(attack.price)
                };
                format!(
                    "{}% to win {}; {price}. If you lose, pay that and go back {}",
                    odds(Attempt::Battle { rival, stance }),
                    commas(attack.stake),
                    legends.push_back
                )
            }
            (Phase::Battle { .. }, _, _) => "no risk, and the tile does nothing".into(),
            (Phase::PlayFight { tell }, Move::Hand(hand), Some(legends))
                if legends.tactics.is_none() =>
            {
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
}

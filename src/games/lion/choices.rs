//! The text of each question that a player is asked, with the price and the odds of each answer.

use super::finale::LEDGE_NAMES;
use super::race::SPRINT;
use super::variant::RiddleStyle;
use super::{
    Advisor, AskedRiddle, Course, Half, Lion, Move, Path, Phase, Race, RandomEvent, Stats, Tile,
    Trait,
};
use crate::engine::Game;
use crate::text::{self, commas};

/// The key of the one choice after a spin that is no distance. No move is this long.
const OTHER_KEY: usize = 9;

impl Race {
    /// A choice in a word or two.
    pub(crate) fn name_of(&self, course: &Course, mv: &Move) -> String {
        if let Some(name) = course.wording().move_name(self, course, mv) {
            return name;
        }
        let theme = course.theme();
        let is_multiple_choice = course.rules().riddle_style() == RiddleStyle::MultipleChoice;
        match (self.phase, mv) {
            (_, &Move::Lion(place)) => course.characters()[place].name.clone(),
            (_, &Move::Path(path)) => theme.path(path).into(),
            (_, &Move::Advisor(advisor)) => theme.advisor(advisor).into(),
            (_, &Move::Go(number)) => format!("Move {}", self.stride(number)),
            (_, Move::Answer(answer)) if is_multiple_choice => answer.clone(),
            (_, Move::Convert) => "Convert".into(),
            (_, Move::Company(company)) => company.name().into(),
            (Phase::Encounter(place), &Move::Way(way)) => {
                course.encounter(place).ways[way].label.clone()
            }
            (_, &Move::Climb(ledge)) => LEDGE_NAMES[ledge].replacen('t', "T", 1),
            (_, Move::Help) => "Help".into(),
            (_, Move::Spin) => "Spin".into(),
            (_, Move::Allow) => "Count it".into(),
            (Phase::Riddle { .. }, Move::Pass) => "Pass".into(),
            (Phase::Counsel, Move::Pass) => match self.runner().advisor {
                Some(advisor) => format!("Keep {}", theme.advisor(advisor)),
                None => "Nobody".into(),
            },
            (Phase::Missed { .. }, Move::Pass) => "Move on".into(),
            _ => "Answer".into(),
        }
    }
}

impl Lion {
    /// A change of stats in the pack's words.
    pub(super) fn change_in_words(&self, change: Stats) -> String {
        change.in_words(self.theme())
    }

    /// The number that picks each option. A move's number is its distance.
    pub(crate) fn option_keys(&self) -> Vec<usize> {
        let options = self.options();
        let has_distances = options.iter().any(|mv| matches!(mv, Move::Go(_)));
        let key = |(place, mv): (usize, &Move)| match *mv {
            Move::Go(number) => self.race.stride(number),
            _ if has_distances => OTHER_KEY,
            _ => place + 1,
        };
        options.iter().enumerate().map(key).collect()
    }

    /// What the player to act has to decide.
    pub(crate) fn question(&self) -> String {
        if let Some(question) = self.course.wording().question(self) {
            return question;
        }
        let name = self.name(self.race.seat);
        match self.race.phase {
            Phase::Company => "Will you race, or go together?".into(),
            Phase::Encounter(place) => self.course.encounter(place).text.clone(),
            Phase::Finale => self.finale_question(),
            Phase::Lion => format!("{name}, choose your character."),
            Phase::Path => format!("{name}, choose your path."),
            Phase::FirstAdvisor | Phase::Counsel => format!("{name}, choose an advisor."),

            Phase::Riddle { .. } => match self.riddle_asked() {
                Some(AskedRiddle {
                    question,
                    clue: Some(clue),
                    ..
                }) => {
                    format!("{question}  Clue: {clue}")
                }
                riddle => riddle
                    .map(|riddle| riddle.question.clone())
                    .unwrap_or_default(),
            },
            Phase::Missed { .. } => {
                let entry = self
                    .riddle_asked()
                    .and_then(|riddle| riddle.entry.as_deref());
                format!(
                    "The answer was \"{}\". {name} typed \"{}\". Does the table count it?",
                    self.answer(),
                    entry.unwrap_or_default()
                )
            }

            _ => format!("{name}'s turn"),
        }
    }

    /// The name of a tile, or "old ground" if it has nothing more for the player to act.
    pub(super) fn landing_name(&self, place: usize) -> String {
        let runner = self.race.runner();
        if self.course.rules().is_used_up(runner, place) {
            "old ground".into()
        } else {
            self.theme()
                .tile(self.course.tile(runner.lane(), place))
                .into()
        }
    }

    /// The events that an advisor would cancel on a path, from where the player to act stands.
    pub(super) fn guarded_events(&self, advisor: Advisor, path: Path) -> Vec<&RandomEvent> {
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
        events
            .filter(|event| event.points < 0 && event.advisor == Some(advisor))
            .collect()
    }

    /// What an advisor's power does, in Legends.
    pub(super) fn power_text(advisor: Advisor) -> String {
        match advisor {
            Advisor::Rafiki => "go unseen: no setback, no battle, and the trail holds".into(),
            Advisor::Nala => "look again: spin for a different number".into(),
            Advisor::Sarabi => "this landing's trail bonus is doubled".into(),
            Advisor::Zazu => "a headwind: each move is 1 shorter".into(),
            Advisor::Sarafina => format!("a sprint: each move is {SPRINT} longer"),
        }
    }

    /// The points that an advisor would save on a path, in one half of it or in all that is left.
    pub(super) fn points_saved(&self, advisor: Advisor, path: Path, half: Option<Half>) -> i64 {
        let events = self.guarded_events(advisor, path).into_iter();
        let counted = events.filter(|event| half.is_none() || event.half == half);
        counted.map(|event| -i64::from(event.points)).sum()
    }

    /// The sort of trouble that an advisor stops.
    pub(super) fn guarded_against(&self, advisor: Advisor) -> &str {
        self.theme().guards(advisor).unwrap_or("trouble")
    }

    /// The sentence about what an advisor guards the player to act against.
    pub(super) fn protection(&self, advisor: Advisor) -> String {
        let path = self.race.runner().lane();
        let saved = self.points_saved(advisor, path, None);
        let when =
            match Half::ALL.map(|half| 2 * self.points_saved(advisor, path, Some(half)) > saved) {
                [true, _] => ", mostly early",
                [_, true] => ", mostly late",
                _ => "",
            };
        format!(
            "Guards against {}: {} on your way, worth {}{when}.",
            self.guarded_against(advisor),
            text::count(self.guarded_events(advisor, path).len(), "event"),
            commas(saved)
        )
    }

    /// What an advisor would do for the player to act.
    pub(super) fn advisor_summary(&self, advisor: Advisor) -> String {
        self.course.wording().advisor_summary(self, advisor)
    }

    /// A choice's price and odds, in words.
    pub(crate) fn terms(&self, mv: &Move) -> String {
        if let Some(terms) = self.course.wording().terms(self, mv) {
            return terms;
        }
        let tuning = &self.course.tuning;
        let theme = self.theme();
        let runner = self.race.runner();
        match (self.race.phase, mv) {
            (_, &Move::Lion(place)) => {
                let lion = &self.course.characters()[place];
                let stats = tuning.stats_of(lion);
                let knack = self
                    .knack_in_words(place)
                    .map(|(name, does)| format!(". {name}: {does}"))
                    .unwrap_or_default();
                let traits = Trait::ALL
                    .map(|which| format!("{} {}", theme.trait_name(which), stats.get(which)));
                format!(
                    "age {}, {}, {} {}{knack}",
                    lion.age,
                    traits.join(", "),
                    theme.short_points(),
                    commas(lion.pride_points)
                )
            }
            (_, &Move::Path(path)) => {
                let advisor = if path == Path::Cub {
                    "an advisor"
                } else {
                    "no advisor"
                };
                format!("{}; {advisor}", self.change_in_words(tuning.starts[path]))
            }
            (_, &Move::Advisor(advisor)) => self.advisor_summary(advisor),
            (_, Move::Company(company)) => company.about().into(),
            (Phase::Encounter(place), &Move::Way(way)) => {
                self.way_terms(&self.course.encounter(place).ways[way])
            }
            (_, &Move::Climb(ledge)) => self.climb_terms(ledge),
            (Phase::Spun(spin), Move::Help) => self
                .race
                .straggler()
                .map(|friend| {
                    format!(
                        "stay here, and bring {} {} on, safely",
                        self.name(friend),
                        self.race.helping_tiles(spin)
                    )
                })
                .unwrap_or_default(),
            (Phase::Counsel, Move::Pass) => runner
                .advisor
                .map(|advisor| self.advisor_summary(advisor))
                .unwrap_or_default(),
            (_, Move::Convert) => {
                self.change_in_words(tuning.conversion(runner.stats, tuning.rate_for(runner)))
            }
            (_, Move::Allow) if self.is_alone() => {
                format!(
                    "{}; counts as assisted",
                    self.change_in_words(tuning.effect(Tile::Challenge))
                )
            }
            (_, Move::Allow) => self.change_in_words(tuning.effect(Tile::Challenge)),
            _ => String::new(),
        }
    }
}

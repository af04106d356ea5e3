//! The text of each question that a player is asked, with the price and the odds of each answer.

use super::finale::LEDGE_NAMES;
use super::stars::talent_in_words;
use super::variant::RiddleStyle;
use super::{Age, AskedRiddle, Course, Lion, Move, Path, Phase, Race, Scoring, Stats, Tile, Trait};
use crate::engine::Game;
use crate::text::{commas, signed};

/// The key of a power or of helping, which are no distance. No move is this long.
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
            (_, Move::Hurry) => "Hurry".into(),
            (_, &Move::HeadStart(seat)) => course.players[seat.0].name.clone(),
            (Phase::HeadStart, Move::Pass) => "Nobody else".into(),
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
    /// The number that picks each option. A move's number is its distance.
    pub(crate) fn option_keys(&self) -> Vec<usize> {
        let options = self.options();
        let distance = |mv: &Move| match *mv {
            Move::Go(number) => Some(self.race.stride(number)),
            _ => None,
        };
        let distances: Vec<usize> = options.iter().filter_map(distance).collect();
        let spare_key = (1..OTHER_KEY).rfind(|key| !distances.contains(key));
        let key = |(place, mv): (usize, &Move)| match mv {
            _ if distances.is_empty() => place + 1,
            Move::Convert => spare_key.unwrap_or(OTHER_KEY),
            _ => distance(mv).unwrap_or(OTHER_KEY),
        };
        options.iter().enumerate().map(key).collect()
    }

    /// The place of the option to highlight first, so that whoever takes it unread comes to no harm.
    pub(crate) fn first_highlight(&self) -> usize {
        let (race, options) = (&self.race, self.options());
        let is_safe_move = |mv: &Move| {
            race.target(&self.course, mv)
                .is_some_and(|to| !self.course.tile(race.runner().lane(), to).is_setback())
        };
        let place = match race.phase {
            // Both lanes get a lion.
            Phase::Path => {
                (0..Path::ALL.len()).min_by_key(|&lane| self.seats_on(Path::ALL[lane]).len())
            }
            Phase::Spun(_) if self.scoring() != Scoring::Points => {
                options.iter().rposition(is_safe_move)
            }
            Phase::Finale => (0..options.len()).find(|&ledge| race.would_lead(&self.course, ledge)),
            _ => None,
        };
        place.unwrap_or(0)
    }

    /// What the player to act has to decide.
    pub(crate) fn question(&self) -> String {
        if let Some(question) = self.course.wording().question(self) {
            return question;
        }
        let name = self.name(self.race.seat);
        match self.race.phase {
            Phase::Company => "Will you race, or go together?".into(),
            Phase::HeadStart => "Who gets a head start?".into(),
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

    /// A choice's price and odds, in words.
    pub(crate) fn terms(&self, mv: &Move) -> String {
        if let Some(terms) = self.course.wording().terms(self, mv) {
            return terms;
        }
        let tuning = &self.course.tuning;
        let theme = self.theme();
        let runner = self.race.runner();
        match (self.race.phase, mv) {
            (_, &Move::Lion(place)) if self.scoring() != Scoring::Points => {
                let lion = &self.course.characters()[place];
                let knack = self
                    .knack_in_words(place)
                    .map(|(name, does)| format!(" {name}: {does}."));
                format!(
                    "You are {} and {}.{}",
                    Age::of(lion.age).in_words(),
                    talent_in_words(self.course.talent(place)),
                    knack.unwrap_or_default()
                )
            }
            (_, Move::Path(Path::Cub)) if self.scoring() != Scoring::Points => {
                "Easy at first, and bumpy later. An advisor comes with you.".into()
            }
            (_, Move::Path(Path::Pride)) if self.scoring() != Scoring::Points => {
                "Bumpy at first, and easy later. You set off on your own.".into()
            }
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
            (_, Move::Company(company)) => company.about(tuning),
            (_, Move::HeadStart(_)) => tuning
                .stars()
                .map(|stars| self.change_in_words(Stats::of_points(stars.head_start)))
                .unwrap_or_default(),
            (Phase::Spun(_), Move::Convert) => {
                let sale = tuning.conversion(runner.stats, tuning.rate_for(runner));
                format!(
                    "Total {}, but it uses up your traits",
                    signed(tuning.worth(sale))
                )
            }
            (Phase::Encounter(place), &Move::Way(way)) => {
                self.way_terms(&self.course.encounter(place).ways[way])
            }
            (_, &Move::Climb(ledge)) => self.climb_terms(ledge),
            (Phase::Spun(spin), Move::Help) => self
                .race
                .straggler()
                .map(|friend| {
                    format!(
                        "stay here, and help {} go {} ahead",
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

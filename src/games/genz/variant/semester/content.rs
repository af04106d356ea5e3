//! What a semester is made of, as `assets/genz/semester` and records hold it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::people::{Friendship, StoryPath};
use super::{Ambition, Past, Person};
use crate::assets;
use crate::games::genz::story::StoryLines;
use crate::games::genz::tuning::{ActivityRules, Modifier};
use crate::games::genz::{Activity, DAYS, Occasion, Stat, Stats};

/// How many perks each weekend offers.
pub(crate) const OFFERED: usize = 3;

/// The weeks, students, perks and dilemmas of a semester.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SemesterContent {
    /// Counted from 0.
    #[serde(default)]
    pub year: usize,
    /// Each year's nightly costs.
    pub years: Vec<Stats>,
    pub dilemma_chance: u8,
    /// How many days pass between an answer and its follow-up dilemma.
    pub wait: u8,
    pub weeks: Vec<WeekRules>,
    /// What each milestone that is met adds to the score.
    #[serde(default)]
    pub milestone_points: u8,
    /// A stat that starts a day under this pays only half of that night's cost.
    pub relief_under: Option<i16>,
    pub exam: Occasion,
    pub students: Vec<Persona>,
    pub perks: Vec<Perk>,
    pub combos: Vec<Combo>,
    pub dilemmas: Vec<Dilemma>,
    /// What a crash brings, where that is not what it brings in Classic.
    pub crash: Option<Stats>,
    #[serde(default)]
    pub ambitions: Vec<Ambition>,
    #[serde(default)]
    pub people: Vec<Person>,
    /// The ids of the scenes that the player had seen before this semester. Others are dealt first.
    #[serde(default)]
    pub seen: Vec<String>,
    /// The ids of the perks that the player took lately. Others are offered first.
    #[serde(default)]
    pub recent_perks: Vec<String>,
    /// Without a deck, every day offers all nine activities.
    pub deck: Option<Deck>,
    #[serde(default)]
    pub friendship: Friendship,
    /// What the student brings from the year before.
    pub past: Option<Past>,
}

/// How many occasions a week has, and how much its score counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WeekRules {
    pub occasions: usize,
    pub weight: u8,
    /// Added to each of its nights.
    #[serde(default)]
    pub night: Stats,
}

/// A student to play as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Persona {
    pub name: String,
    pub about: String,
    pub start: Stats,
    #[serde(flatten)]
    pub modifier: Modifier,
}

/// A lasting benefit that a student picks: a habit, or a new card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Perk {
    pub id: String,
    pub name: String,
    pub about: String,
    /// A habit's sprite, if it has one of its own.
    pub picture: Option<String>,
    pub card: Option<NewCard>,
    #[serde(flatten)]
    pub modifier: Modifier,
}

/// An activity that a perk puts in another's place, in a semester that has no deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NewCard {
    pub replaces: Activity,
    #[serde(flatten)]
    pub rules: ActivityRules,
    pub mishap: String,
    #[serde(flatten)]
    pub lines: StoryLines,
}

/// A bonus for holding two particular perks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Combo {
    pub name: String,
    pub about: String,
    pub needs: [String; 2],
    #[serde(flatten)]
    pub modifier: Modifier,
}

/// The person who brings a dilemma.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Speaker {
    Flatmate,
    Friend,
    Tutor,
    Boss,
    Gran,
    Landlord,
    Mina,
    Theo,
    Priya,
    Kofi,
    Wren,
    Noor,
    Finn,
}

/// How the speaker feels, where it is not as their usual picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mood {
    Sad,
}

/// What brings a scene that is not dealt at random to everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cue {
    /// The next scene of a person's story, counted from 1.
    Hearts {
        person: String,
        count: usize,
    },
    Neglect(String),
    Milestone {
        ambition: String,
        number: usize,
        met: bool,
    },
    /// It may come on any day, to a student with this ambition.
    Ambition(String),
    /// A day of the semester, counted from 1.
    Day(usize),
}

/// What an answer needs before it can be given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Need {
    Friend(String),
    /// So many activities of study.
    Studied(usize),
    Energy(i16),
}

/// A question that a morning may bring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dilemma {
    pub id: String,
    #[serde(default)]
    pub title: String,
    pub who: Speaker,
    pub mood: Option<Mood>,
    pub cue: Option<Cue>,
    /// The way that the speaker's story must have gone.
    pub path: Option<StoryPath>,
    /// The first and the last day, counted from 1, on which its words are true.
    pub days: Option<[usize; 2]>,
    pub text: String,
    /// Counted from 1. Empty for any week.
    #[serde(default)]
    pub weeks: Vec<usize>,
    pub when: Option<Condition>,
    /// For a follow-up dilemma, the flag that an earlier answer must have set.
    pub after: Option<String>,
    pub answers: Vec<Answer>,
}

/// What a stat must be for a dilemma to come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    stat: Stat,
    below: Option<i16>,
    above: Option<i16>,
}

/// One way to answer a dilemma.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub label: String,
    pub change: Stats,
    pub says: String,
    /// The flag that brings a follow-up dilemma.
    pub sets: Option<String>,
    /// The sentence with which the epilogue recalls this answer.
    pub remembered: Option<String>,
    pub needs: Option<Need>,
    /// Counts as so many visits to each person.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bond: BTreeMap<String, i16>,
    /// The way that the speaker's story goes from here.
    pub path: Option<StoryPath>,
    /// Steps towards the ambition.
    pub progress: Option<i16>,
}

impl Dilemma {
    /// Whether it is part of a person's story.
    pub(super) fn is_of(&self, person: &Person) -> bool {
        person.id == <&str>::from(self.who)
    }
}

impl Condition {
    pub(super) fn holds(self, stats: Stats) -> bool {
        self.below.is_none_or(|below| stats[self.stat] < below)
            && self.above.is_none_or(|above| stats[self.stat] > above)
    }
}

impl SemesterContent {
    pub(crate) fn built_in() -> Self {
        toml::from_str(&assets::GENZ_SEMESTER.concat()).expect("the built-in semester is valid")
    }

    pub(crate) fn person(&self, id: &str) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    /// The person whose story a scene is part of.
    pub(crate) fn speaker(&self, scene: &Dilemma) -> Option<&Person> {
        self.person(scene.who.into())
    }

    pub(crate) fn combos(&self, perks: &[usize]) -> impl Iterator<Item = (usize, &Combo)> {
        let holds = move |id: &String| perks.iter().any(|&perk| self.perks[perk].id == *id);
        self.combos
            .iter()
            .enumerate()
            .filter(move |(_, combo)| combo.needs.iter().all(holds))
    }

    /// The weighted mean of the weeks' scores. `rest` stands for each week still to come.
    pub(super) fn result(&self, marks: &[f64], rest: f64) -> f64 {
        let marks = marks.iter().copied().chain(std::iter::repeat(rest));
        let total: f64 = self
            .weeks
            .iter()
            .zip(marks)
            .map(|(week, mark)| f64::from(week.weight) * mark)
            .sum();
        total
            / self
                .weeks
                .iter()
                .map(|week| f64::from(week.weight))
                .sum::<f64>()
    }

    /// The score that each Sunday still to come needs, for a result of `goal`.
    pub(super) fn needed_for(&self, goal: f64, marks: &[f64]) -> f64 {
        let banked = self.result(marks, 0.0);
        (goal - banked) / (self.result(marks, 1.0) - banked)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let modifiers = (self.students.iter().map(|student| &student.modifier))
            .chain(self.perks.iter().map(|perk| &perk.modifier))
            .chain(self.combos.iter().map(|combo| &combo.modifier))
            .chain(self.ambitions.iter().map(|ambition| &ambition.modifier))
            .chain(self.people.iter().map(|person| &person.help))
            .chain([&self.exam.modifier]);
        let cards = self.perks.iter().filter_map(|perk| perk.card.as_ref());
        let mut risks = modifiers
            .flat_map(|modifier| modifier.risk.values())
            .chain(cards.map(|card| &card.rules.risk));
        risks.all(|&risk| risk <= 100)
            && self.year < self.years.len()
            && (1..=12).contains(&self.weeks.len())
            && self
                .weeks
                .iter()
                .all(|week| week.weight > 0 && week.occasions < DAYS)
            && !self.students.is_empty()
            && self.deck.as_ref().is_none_or(Deck::is_sound)
            && self.past.as_ref().is_none_or(Past::is_sound)
            && self.people.iter().all(|person| !person.endings.is_empty())
            && self
                .dilemmas
                .iter()
                .all(|dilemma| dilemma.answers.iter().any(|answer| answer.needs.is_none()))
    }
}

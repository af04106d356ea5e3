//! The numbers of a week, as `assets/genz` and records hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::variant::semester::Past;
use super::variant::{Finals, Semester, Variant};
use super::{Activity, Kind, Mode, Stat, Stats};
use crate::assets;
use crate::engine::BadSetup;

/// The numbers that set a game's rules, including those of its variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    pub start: Stats,
    /// The change that a crash brings.
    pub crash: Stats,
    /// Happiness at or below this makes a miserable day.
    pub miserable: i16,
    /// Grades at or below this make a failing day.
    pub failing: i16,
    /// Money at or below this ends the game at night.
    pub bankrupt: i16,
    pub activities: BTreeMap<Activity, ActivityRules>,
    #[serde(flatten)]
    pub variant: Variant,
}

/// What an activity does, and what can go wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ActivityRules {
    pub effect: Stats,
    /// The percent chance of the mishap.
    pub risk: u8,
    /// The stats whose effect the mishap cancels.
    pub cancels: Vec<Stat>,
    /// The further change that the mishap brings.
    pub extra: Stats,
}

/// An entry on the calendar, such as an exam, which changes the rules of one day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Occasion {
    pub name: String,
    /// The first day, counted from 1, on which it may fall.
    pub earliest: usize,
    #[serde(flatten)]
    pub modifier: Modifier,
    pub test: Option<Test>,
}

/// A change to a day's effects, risks and night.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Modifier {
    /// Added to an activity's effect.
    pub boost: BTreeMap<Activity, Stats>,
    /// Added to the effect of every activity of a kind.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<Kind, Stats>,
    /// In place of an activity's percent chance of a mishap.
    pub risk: BTreeMap<Activity, u8>,
    pub night: Stats,
}

impl Modifier {
    pub(crate) fn applies_to(&self, activity: Activity) -> bool {
        self.boost_for(activity) != Stats::default() || self.risk.contains_key(&activity)
    }

    fn boost_for(&self, activity: Activity) -> Stats {
        let of_kind = activity.kind().and_then(|kind| self.kinds.get(&kind));
        let boosts = self.boost.get(&activity).into_iter().chain(of_kind);
        boosts.fold(Stats::default(), |sum, &boost| sum + boost)
    }

    pub(super) fn apply(&self, activity: Activity, rules: &mut ActivityRules) {
        rules.effect = rules.effect + self.boost_for(activity);
        rules.risk = self.risk.get(&activity).copied().unwrap_or(rules.risk);
    }
}

/// A level that a stat must have by evening, and what passing and failing bring.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Test {
    pub stat: Stat,
    pub needs: i16,
    pub pass: Stats,
    pub fail: Stats,
}

impl Tuning {
    /// No stat starts further from zero than this, and no change is larger than a tenth of it,
    /// so that a week's stats cannot overflow.
    pub(crate) const LARGEST: i16 = 1000;

    pub(crate) fn classic() -> Self {
        toml::from_str(assets::GENZ_TUNING).expect("the built-in tuning is valid")
    }

    pub(crate) fn finals() -> Self {
        Self {
            variant: Variant::Finals(Finals::built_in()),
            ..Self::classic()
        }
    }

    /// `year` is counted from 0.
    pub(crate) fn semester(year: usize, past: Option<Past>) -> Self {
        Self {
            variant: Variant::Semester(Semester::built_in(year, past)),
            ..Self::classic()
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        self.variant.rules().mode()
    }

    pub(crate) fn occasions(&self) -> &[Occasion] {
        self.variant.rules().occasions()
    }

    pub(crate) fn validate(&self) -> Result<(), BadSetup> {
        let mut changes = vec![self.crash];
        let mut risks = Vec::new();
        for rules in self.activities.values() {
            changes.extend([rules.effect, rules.extra]);
            risks.push(rules.risk);
        }
        changes.extend(self.variant.rules().upkeep());
        for occasion in self.occasions() {
            let Modifier {
                boost,
                kinds,
                night,
                ..
            } = &occasion.modifier;
            changes.extend(boost.values().chain(kinds.values()).chain([night]));
            changes.extend(occasion.test.iter().flat_map(|test| [test.pass, test.fail]));
            risks.extend(occasion.modifier.risk.values());
        }
        let within =
            |stats: Stats, most: i16| stats.changes().all(|(_, by)| (-most..=most).contains(&by));
        // The solver counts on Money changing nothing before the end.
        let mut tests = self.occasions().iter().flat_map(|occasion| occasion.test);
        let sound = tests.all(|test| test.stat != Stat::Money)
            && within(self.start, Self::LARGEST)
            && changes
                .into_iter()
                .all(|change| within(change, Self::LARGEST / 10))
            && risks.into_iter().all(|risk| risk <= 100)
            && self.activities.len() == Activity::ALL.len()
            && self.bankrupt < Self::LARGEST
            && self.variant.rules().is_sound();
        BadSetup::unless(sound, "A tuning number is missing or out of range.")
    }
}

impl Test {
    pub(super) fn in_words(self) -> String {
        let Self {
            stat,
            needs,
            pass,
            fail,
        } = self;
        let stat = stat.name();
        let [won, lost] = [pass, fail].map(Stats::in_words);
        match [pass, fail].map(|change| change == Stats::default()) {
            [true, _] => format!("Reach {stat} {needs} by evening. If not, {lost}"),
            [_, true] => format!("Reach {stat} {needs} by evening to win {won}"),
            _ => format!("Reach {stat} {needs} by evening to win {won}. If not, {lost}"),
        }
    }
}

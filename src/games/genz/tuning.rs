//! The numbers of a week, as `assets/genz` and records hold them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Activity, DAYS, Mode, Semester, Stat, Stats};
use crate::assets;
use crate::engine::BadSetup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    pub start: Stats,
    pub crash: Stats,
    pub miserable: i16,
    pub failing: i16,
    pub bankrupt: i16,
    pub activities: BTreeMap<Activity, ActivityRules>,
    pub finals: Option<Finals>,
    /// A semester also has `finals`, for its ceiling, its upkeep and its occasions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub semester: Option<Arc<Semester>>,
}

/// What an activity does, and what can go wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ActivityRules {
    pub effect: Stats,
    pub risk: u8,
    pub cancels: Vec<Stat>,
    pub extra: Stats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finals {
    pub ceiling: i16,
    pub upkeep: Stats,
    pub dealt: usize,
    pub occasions: Vec<Occasion>,
}

/// Something on the calendar.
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

/// A change to the terms of a day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Modifier {
    /// Added to an activity's effect.
    pub boost: BTreeMap<Activity, Stats>,
    /// In place of an activity's percent chance of a mishap.
    pub risk: BTreeMap<Activity, u8>,
    pub night: Stats,
}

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
        let finals = toml::from_str(assets::GENZ_FINALS).expect("the built-in tuning is valid");
        Self { finals: Some(finals), ..Self::classic() }
    }

    /// `year` is counted from 0.
    pub(crate) fn semester(year: usize) -> Self {
        let mut semester = Semester::built_in();
        semester.year = year.min(semester.years.len() - 1);
        let mut tuning = Self::finals();
        if let Some(finals) = &mut tuning.finals {
            finals.upkeep = semester.years[semester.year];
            finals.occasions.push(semester.exam.clone());
        }
        Self { semester: Some(Arc::new(semester)), ..tuning }
    }

    pub(crate) fn mode(&self) -> Mode {
        match (&self.semester, &self.finals) {
            (Some(_), _) => Mode::Semester,
            (None, Some(_)) => Mode::Finals,
            (None, None) => Mode::Classic,
        }
    }

    /// Makes a twist part of every day.
    pub(super) fn apply(&mut self, modifier: &Modifier) {
        for (activity, terms) in &mut self.activities {
            terms.effect = terms.effect + modifier.boost.get(activity).copied().unwrap_or_default();
            terms.risk = modifier.risk.get(activity).copied().unwrap_or(terms.risk);
        }
        if let Some(finals) = &mut self.finals {
            finals.upkeep = finals.upkeep + modifier.night;
        }
    }

    pub(crate) fn occasions(&self) -> &[Occasion] {
        self.finals.as_ref().map_or(&[], |finals| &finals.occasions)
    }

    pub(crate) fn validate(&self) -> Result<(), BadSetup> {
        let mut changes = vec![self.crash];
        let mut risks = Vec::new();
        for terms in self.activities.values() {
            changes.extend([terms.effect, terms.extra]);
            risks.push(terms.risk);
        }
        changes.extend(self.finals.iter().map(|finals| finals.upkeep));
        for occasion in self.occasions() {
            changes.extend(occasion.modifier.boost.values().chain([&occasion.modifier.night]));
            changes.extend(occasion.test.iter().flat_map(|test| [test.pass, test.fail]));
            risks.extend(occasion.modifier.risk.values());
        }
        let within =
            |stats: Stats, most: i16| stats.changes().all(|(_, by)| (-most..=most).contains(&by));
        let sound = within(self.start, Self::LARGEST)
            && changes.into_iter().all(|change| within(change, Self::LARGEST / 10))
            && risks.into_iter().all(|risk| risk <= 100)
            && self.activities.len() == Activity::ALL.len()
            && self.bankrupt < Self::LARGEST && self.semester.as_ref().is_none_or(|semester| semester.is_sound() && !self.occasions().is_empty())
            // The solver counts on Money changing nothing before the end.
            && self.occasions().iter().flat_map(|occasion| occasion.test).all(|test| test.stat != Stat::Money)
            && self.finals.as_ref().is_none_or(|finals| finals.ceiling > 0 && finals.dealt <= DAYS);
        BadSetup::unless(sound, "A tuning number is missing or out of range.")
    }
}

impl Test {
    pub(super) fn in_words(self) -> String {
        let Self { stat, needs, pass, fail } = self;
        let stat = stat.name();
        let [won, lost] = [pass, fail].map(Stats::in_words);
        match [pass, fail].map(|change| change == Stats::default()) {
            [true, _] => format!("end under {needs} {stat} and get {lost}"),
            [_, true] => format!("end on {needs}+ {stat} for {won}"),
            _ => format!("end on {needs}+ {stat} for {won}, or else {lost}"),
        }
    }
}

//! The numbers of a week, as `assets/genz` and records hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Activity, DAYS, Stat, Stats};
use crate::assets;
use crate::engine::BadSetup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    pub start: Stats,
    pub crash: Stats,
    pub miserable: i16,
    pub failing: i16,
    pub bankrupt: i16,
    pub activities: BTreeMap<Activity, Terms>,
    pub finals: Option<Finals>,
}

/// What an activity does, and what can go wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Terms {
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
    pub boost: BTreeMap<Activity, Stats>,
    pub risk: BTreeMap<Activity, u8>,
    pub night: Stats,
    pub test: Option<Test>,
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
            changes.extend(occasion.boost.values().chain([&occasion.night]));
            changes.extend(occasion.test.iter().flat_map(|test| [test.pass, test.fail]));
            risks.extend(occasion.risk.values());
        }
        let within =
            |stats: Stats, most: i16| stats.changes().all(|(_, by)| (-most..=most).contains(&by));
        let sound = within(self.start, Self::LARGEST)
            && changes.into_iter().all(|change| within(change, Self::LARGEST / 10))
            && risks.into_iter().all(|risk| risk <= 100)
            && self.activities.len() == Activity::ALL.len()
            && self.bankrupt < Self::LARGEST
            // The solver counts on Money changing nothing before the end.
            && self.occasions().iter().flat_map(|occasion| occasion.test).all(|test| test.stat != Stat::Money)
            && self.finals.as_ref().is_none_or(|finals| finals.ceiling > 0 && finals.dealt <= DAYS);
        BadSetup::unless(sound, "A tuning number is missing or out of range.")
    }
}

impl Occasion {
    /// What it does, in words.
    pub(crate) fn terms(&self) -> String {
        let boosts =
            self.boost.iter().map(|(to, by)| format!("{} gets {}", to.name(), by.in_words()));
        let risks =
            self.risk.iter().map(|(to, risk)| format!("{} fails {risk}% of the time", to.name()));
        let night =
            self.night.changes().next().map(|_| format!("tonight {}", self.night.in_words()));
        let test = self.test.map(|Test { stat, needs, pass, fail }| {
            let stat = stat.name();
            let [won, lost] = [pass, fail].map(Stats::in_words);
            match [pass, fail].map(|change| change == Stats::default()) {
                [true, _] => format!("end under {needs} {stat} and get {lost}"),
                [_, true] => format!("end on {needs}+ {stat} for {won}"),
                _ => format!("end on {needs}+ {stat} for {won}, or else {lost}"),
            }
        });
        boosts.chain(risks).chain(night).chain(test).collect::<Vec<_>>().join("; ")
    }
}

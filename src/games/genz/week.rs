//! How a day changes a student. The game and the solver both go through these functions.

use super::tuning::{ActivityRules, Occasion, Test, Tuning};
use super::{Activity, DAYS, Ending, Plan, Stat, Stats};

/// For each day, the place of its occasion in the tuning.
pub(crate) type Calendar = [Option<usize>; DAYS];

/// How many days in a row have had too little Happiness, too low Grades, and no Energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streaks {
    pub miserable: u8,
    pub failing: u8,
    pub dry: u8,
}

impl Streaks {
    /// The lengths at which the streaks end the game.
    pub(crate) const LIMIT: Self = Self {
        miserable: 3,
        failing: 3,
        dry: 2,
    };
}

/// Whether a student has crashed today, by running out of Happiness or Energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Crash {
    #[default]
    None,
    Unhappy,
    /// Energy was 0 at the crash.
    Dry,
}

/// The state of a student: all that the rest of the week depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Student {
    pub stats: Stats,
    pub streaks: Streaks,
    /// Today's crash. A night clears it.
    pub crash: Crash,
}

/// An activity's effects on one day, without and with its mishap, and the risk of the mishap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ActivityOdds {
    pub smooth: Stats,
    pub mishap: Stats,
    /// The percent chance of the mishap.
    pub risk: u8,
}

/// The rules of one day, with its occasion applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Day {
    pub odds: [ActivityOdds; Activity::ALL.len()],
    pub ceiling: i16,
    /// Whether the game ends after this day.
    pub(super) last: bool,
    pub(super) crash: Stats,
    /// The change that every night brings, unless the student crashed.
    pub upkeep: Stats,
    /// The change that the day's occasion brings at night.
    pub night: Stats,
    pub(super) test: Option<Test>,
    pub(super) miserable: i16,
    pub(super) failing: i16,
    pub(super) bankrupt: i16,
}

/// The rules of each day from Monday to Sunday.
pub(crate) type Week = [Day; DAYS];

pub(crate) fn week(tuning: &Tuning, calendar: &Calendar) -> Week {
    std::array::from_fn(|day| {
        let occasion = calendar[day].and_then(|place| tuning.occasions().get(place));
        let rules_of = |activity: Activity| tuning.activities[&activity].clone();
        Day {
            last: day + 1 == DAYS,
            ..Day::new(tuning, occasion, rules_of)
        }
    })
}

impl Day {
    /// A day that is not the last, on which the activities work as `rules_of` says.
    pub(super) fn new(
        tuning: &Tuning,
        occasion: Option<&Occasion>,
        rules_of: impl Fn(Activity) -> ActivityRules,
    ) -> Self {
        let odds = Activity::ALL.map(|activity| {
            let mut rules = rules_of(activity);
            if let Some(occasion) = occasion {
                occasion.modifier.apply(activity, &mut rules);
            }
            let mut spoiled = rules.effect;
            for &stat in &rules.cancels {
                spoiled[stat] = 0;
            }
            ActivityOdds {
                smooth: rules.effect,
                mishap: spoiled + rules.extra,
                risk: rules.risk,
            }
        });
        Self {
            odds,
            ceiling: tuning.variant.rules().ceiling(),
            last: false,
            crash: tuning.crash,
            upkeep: tuning.variant.rules().upkeep().unwrap_or_default(),
            night: occasion
                .map(|occasion| occasion.modifier.night)
                .unwrap_or_default(),
            test: occasion.and_then(|occasion| occasion.test),
            miserable: tuning.miserable,
            failing: tuning.failing,
            bankrupt: tuning.bankrupt,
        }
    }

    /// The student after an activity, before any crash penalty. A crashed student does nothing.
    #[inline]
    pub(crate) fn attend(&self, student: Student, activity: Activity, mishap: bool) -> Student {
        if student.crash != Crash::None {
            return student;
        }
        let odds = &self.odds[activity as usize];
        let stats = student
            .stats
            .after(if mishap { odds.mishap } else { odds.smooth }, self.ceiling);
        let crash = match (stats.energy, stats.happiness) {
            (0, _) => Crash::Dry,
            (_, 0) => Crash::Unhappy,
            _ => Crash::None,
        };
        Student {
            stats,
            crash,
            ..student
        }
    }

    /// The stats after the day's occasion and its test, and whether the test was passed.
    #[inline(always)]
    pub(crate) fn occasion(&self, stats: Stats) -> (Stats, Option<bool>) {
        let passed = self.test.map(|test| stats[test.stat] >= test.needs);
        let marked = match (self.test, passed) {
            (Some(test), Some(true)) => test.pass,
            (Some(test), _) => test.fail,
            (None, _) => Stats::default(),
        };
        (stats.after(self.night + marked, self.ceiling), passed)
    }

    /// The stats after the crash penalty, if one is due.
    #[inline]
    pub(crate) fn recover(&self, student: Student) -> Stats {
        match student.crash {
            Crash::None => student.stats,
            Crash::Unhappy | Crash::Dry => student.stats.after(self.crash, self.ceiling),
        }
    }

    /// The student next morning, and the ending if the week is over.
    #[inline(always)]
    pub(crate) fn sleep(&self, student: Student) -> (Student, Option<Ending>) {
        let (mut stats, _) = self.occasion(self.recover(student));
        if student.crash == Crash::None {
            stats = stats.after(self.upkeep, self.ceiling);
        }
        let run = |goes_on: bool, so_far: u8| if goes_on { so_far + 1 } else { 0 };
        let streaks = Streaks {
            miserable: run(stats.happiness <= self.miserable, student.streaks.miserable),
            failing: run(stats.grades <= self.failing, student.streaks.failing),
            dry: run(student.crash == Crash::Dry, student.streaks.dry),
        };
        let ending = if streaks.miserable >= Streaks::LIMIT.miserable {
            Some(Ending::Burnout)
        } else if streaks.failing >= Streaks::LIMIT.failing {
            Some(Ending::Academic)
        } else if streaks.dry >= Streaks::LIMIT.dry {
            Some(Ending::Exhaustion)
        } else if stats.money <= self.bankrupt {
            Some(Ending::Bankrupt)
        } else {
            self.last
                .then(|| Ending::for_score(stats.score(self.ceiling)))
        };
        (
            Student {
                stats,
                streaks,
                crash: Crash::None,
            },
            ending,
        )
    }

    /// The score of a week that has ended. An early ending scores 0.
    #[inline]
    pub(crate) fn final_score(&self, stats: Stats, ending: Ending) -> f64 {
        if ending.is_early() {
            0.0
        } else {
            stats.score(self.ceiling)
        }
    }

    /// The student after answering a dilemma. Nobody crashes before the day has begun.
    pub(crate) fn answer(&self, student: Student, change: Stats) -> Student {
        let stats = student.stats.after(change, self.ceiling);
        Student {
            stats: Stats {
                energy: stats.energy.max(1),
                happiness: stats.happiness.max(1),
                ..stats
            },
            ..student
        }
    }

    /// This day with each activity's mean effect in place of its smooth one.
    pub(super) fn on_average(mut self) -> Self {
        for odds in &mut self.odds {
            for stat in Stat::ALL {
                let harm = f64::from(odds.mishap[stat]) - f64::from(odds.smooth[stat]);
                odds.smooth[stat] = (f64::from(odds.smooth[stat])
                    + harm * f64::from(odds.risk) / 100.0)
                    .round() as i16;
            }
        }
        self
    }

    /// Every change that the day can make to Money.
    pub(super) fn money_changes(&self) -> impl Iterator<Item = i16> {
        let marks = self.test.iter().flat_map(|test| [test.pass, test.fail]);
        let effects = self.odds.iter().flat_map(|odds| [odds.smooth, odds.mishap]);
        effects
            .chain(marks)
            .chain([self.crash, self.upkeep, self.night])
            .map(|change| change.money)
    }

    /// The chances that an activity goes smoothly and that it has its mishap.
    #[inline]
    pub(crate) fn chances(&self, activity: Activity) -> [f64; 2] {
        let risk = f64::from(self.odds[activity as usize].risk) / 100.0;
        [1.0 - risk, risk]
    }

    /// Every way that a plan can leave the student by evening, with its chance.
    pub(crate) fn evenings(&self, student: Student, plan: Plan) -> Vec<(Student, f64)> {
        plan.activities()
            .fold(vec![(student, 1.0)], |so_far, activity| {
                let [smooth, mishap] = self.chances(activity);
                let fork = |(student, chance): (Student, f64)| {
                    [(false, smooth), (true, mishap)]
                        .map(|(wrong, odds)| (self.attend(student, activity, wrong), chance * odds))
                };
                so_far
                    .into_iter()
                    .flat_map(fork)
                    .filter(|&(_, chance)| chance > 0.0)
                    .collect()
            })
    }

    /// What to expect of a plan, for the planner.
    pub(crate) fn forecast(&self, student: Student, plan: Plan) -> Forecast {
        let evenings = self.evenings(student, plan);
        let likeliest = evenings
            .iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(student, |top| top.0);
        let mut forecast = Forecast {
            likely: self.sleep(likeliest).0.stats,
            passes: self.occasion(self.recover(likeliest)).1,
            crash: 0.0,
            ending: None,
        };
        for (evening, chance) in evenings {
            if evening.crash != Crash::None {
                forecast.crash += chance;
            }
            if let Some(ending) = self.sleep(evening).1.filter(|ending| ending.is_early()) {
                forecast.ending.get_or_insert((ending, 0.0)).1 += chance;
            }
        }
        forecast
    }
}

/// The likely result of a plan, and its risks.
pub(crate) struct Forecast {
    /// Tomorrow morning's stats after the plan's likeliest outcome.
    pub likely: Stats,
    /// Whether the likeliest outcome passes the day's test, if there is one.
    pub passes: Option<bool>,
    /// The chance of a crash.
    pub crash: f64,
    /// An early ending that the plan risks, and the chance of ending early.
    pub ending: Option<(Ending, f64)>,
}

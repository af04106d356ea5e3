//! Explains a position and a plan: the dangers ahead, and what the plan does about them.

use super::{DAYS, Ending, GenZ, Move, Plan, Stat, Stats, Streaks, WEEKDAYS};
use crate::engine::{Coach, Explainer, JobControl, Spot, Stopped, View};
use crate::text::{self, percent};

/// A mode whose ceiling is higher than this has none worth a word.
const FULL_STAT: i16 = 100;

/// A fact that the coach gives about a position or a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    /// This many more bad days in a row would bring the ending.
    Danger {
        ending: Ending,
        days: u8,
    },
    /// The next test that the student would not pass as they are.
    Test {
        day: usize,
        stat: Stat,
        needs: i16,
    },
    Lowest(Stat),
    /// The likeliest change that a plan makes by next morning, or the change that an answer makes.
    Changes(Stats),
    /// The score that the plan's likeliest outcome ends the game on.
    Scores(f64),
    /// Whether the plan's likeliest outcome passes today's test.
    Passes(bool),
    /// The chance that the plan crashes.
    Crash(f64),
    /// The coach's own plan is likely to crash.
    CrashOnPurpose(f64),
    /// The best plan that cannot crash, and what it gives away.
    NoCrash {
        plan: Plan,
        cost: f64,
    },
    /// The chance that the plan ends the game early tonight.
    Ends {
        ending: Ending,
        chance: f64,
    },
}

impl GenZ {
    pub(super) fn dangers(&self) -> impl Iterator<Item = Reason> {
        let Streaks {
            miserable,
            failing,
            dry,
        } = self.student.streaks;
        let limit = Streaks::LIMIT;
        let streaks = [
            (Ending::Burnout, miserable, limit.miserable),
            (Ending::Academic, failing, limit.failing),
            (Ending::Exhaustion, dry, limit.dry),
        ];
        let running = streaks.into_iter().filter(|&(_, days, _)| days > 0);
        running.map(|(ending, days, limit)| Reason::Danger {
            ending,
            days: limit - days,
        })
    }

    pub(super) fn next_test(&self) -> Option<Reason> {
        (self.day..DAYS).find_map(|day| {
            let test = self.week[day]
                .test
                .filter(|test| self.student.stats[test.stat] < test.needs)?;
            Some(Reason::Test {
                day,
                stat: test.stat,
                needs: test.needs,
            })
        })
    }

    /// The plan that ranks highest of those that cannot crash.
    fn safest(&self, ranked: &[(Move, f64)]) -> Option<Reason> {
        ranked.iter().find_map(|(mv, figure)| match *mv {
            Move::Plan(plan) if self.today().forecast(self.student, plan).crash == 0.0 => {
                Some(Reason::NoCrash {
                    plan,
                    cost: (ranked[0].1 - figure).max(0.0),
                })
            }
            _ => None,
        })
    }

    /// A stat, and any others that have the same value.
    fn stats_level_with(&self, stat: Stat) -> impl Iterator<Item = Stat> {
        let stats = self.student.stats;
        Stat::ALL
            .into_iter()
            .filter(move |&other| stats[other] == stats[stat])
    }
}

impl Explainer for GenZ {
    type Reason = Reason;

    fn position_reasons(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        if !view.is_planning() && view.dilemma().is_none() {
            return Ok(Vec::new());
        }
        let lowest = Reason::Lowest(view.student.stats.lowest());
        Ok(view
            .dangers()
            .chain(view.next_test())
            .chain([lowest])
            .collect())
    }

    fn explain(view: &View<Self>, mv: &Move, control: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let today = view.today();
        let student = view.student;
        let plan = match (mv, view.dilemma()) {
            (&Move::Plan(plan), _) => plan,
            (&Move::Answer(answer), Some(dilemma)) => {
                let after = today.answer(student, dilemma.answers[answer].change);
                return Ok(vec![Reason::Changes(after.stats - student.stats)]);
            }
            _ => return Ok(Vec::new()),
        };
        let forecast = today.forecast(student, plan);
        let mut reasons = vec![Reason::Changes(forecast.likely - student.stats)];
        reasons.extend(forecast.passes.map(Reason::Passes));
        reasons.extend(
            today
                .last
                .then(|| Reason::Scores(forecast.likely.score(today.ceiling))),
        );
        reasons.extend(
            forecast
                .ending
                .map(|(ending, chance)| Reason::Ends { ending, chance }),
        );
        if forecast.crash > 0.0 {
            let ranked = view.ranked(control)?;
            let is_best = ranked.first().is_some_and(|(best, _)| best == mv);
            let is_meant = is_best && forecast.crash >= 0.5;
            reasons.push(if is_meant {
                Reason::CrashOnPurpose(forecast.crash)
            } else {
                Reason::Crash(forecast.crash)
            });
            if is_best {
                reasons.extend(view.safest(&ranked));
            }
        }
        Ok(reasons)
    }

    fn spots(&self, reason: &Reason) -> Vec<Spot> {
        match *reason {
            Reason::Test { stat, .. } => vec![Spot::Stat(stat as usize)],
            Reason::Lowest(stat) => self
                .stats_level_with(stat)
                .map(|stat| Spot::Stat(stat as usize))
                .collect(),
            Reason::Changes(change) => change
                .changes()
                .map(|(stat, _)| Spot::Stat(stat as usize))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn word(&self, reason: &Reason, subject: &str) -> String {
        match *reason {
            Reason::Danger { ending, days } => {
                let days = if days == 1 {
                    "One more bad day".into()
                } else {
                    format!("{days} more bad days")
                };
                format!("{days} would end in {}.", ending.name())
            }
            Reason::Test { day, stat, needs } => {
                let name = self.occasion(day).map_or("test", |occasion| &occasion.name);
                let has = self.student.stats[stat];
                format!(
                    "{}'s {name} needs {needs} {}, and you have {has}.",
                    WEEKDAYS[day],
                    stat.name()
                )
            }
            Reason::Lowest(stat) => {
                let level = self.student.stats[stat];
                let names: Vec<&str> = self.stats_level_with(stat).map(Stat::name).collect();
                match names[..] {
                    [name] => format!("{name} is your lowest stat, at {level}."),
                    _ => format!("{} are your lowest stats, at {level}.", text::list(names)),
                }
            }
            Reason::Changes(change) if self.is_planning() => {
                format!(
                    "{subject} most likely brings {} by morning.",
                    change.in_words()
                )
            }
            Reason::Changes(change) => format!("{subject} brings {}.", change.in_words()),
            Reason::Scores(score) => {
                let ceiling = self.today().ceiling;
                let limit = (ceiling <= FULL_STAT)
                    .then(|| format!(" No stat counts for more than {ceiling}."));
                format!(
                    "That ends the week on {}, and you thrive at 80.{}",
                    text::score(score),
                    limit.unwrap_or_default()
                )
            }
            Reason::Passes(true) => format!("{subject} should pass today's test."),
            Reason::Passes(false) => format!("{subject} would fail today's test."),
            Reason::Crash(chance) => format!("{subject} risks a crash ({}).", percent(chance)),
            Reason::CrashOnPurpose(chance) => {
                format!(
                    "{subject} crashes on purpose ({}): the day gains more than the crash costs.",
                    percent(chance)
                )
            }
            Reason::NoCrash { plan, cost } => format!(
                "The best plan with no crash is \"{}\", which gives away {}.",
                self.plan_name(plan),
                self.scale().unit.amount(cost)
            ),
            Reason::Ends { ending, chance } => {
                format!(
                    "{subject} risks {} tonight ({}).",
                    ending.name(),
                    percent(chance)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::coach::FIRST_LATE_DAY;
    use super::super::{Event, Params};
    use super::*;
    use crate::engine::{ChanceKey, Game, Level, Params as _, Seat, Seed, Turn};

    /// Every way that the game can go until the next decision, with its chance and its events.
    fn courses(game: &GenZ, mv: Move) -> Vec<(GenZ, f64, Vec<Event>)> {
        let mut game = game.clone();
        let events = game.apply(&mv).unwrap();
        let super::super::Phase::Attending { next, .. } = game.phase else {
            return vec![(game, 1.0, events)];
        };
        let forks = [false, true]
            .into_iter()
            .zip(game.today().chances(next))
            .filter(|fork| fork.1 > 0.0);
        let follow = |(mishap, odds): (bool, f64)| {
            let on = courses(&game, Move::Luck { mishap, telling: 0 }).into_iter();
            let events = events.clone();
            on.map(move |(end, chance, later)| (end, chance * odds, [&events[..], &later].concat()))
        };
        forks.flat_map(follow).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn every_reason_is_true_of_its_position(seed in 0..9999_usize, day in FIRST_LATE_DAY..DAYS) {
            let seed = Seed::new("reasons").nth(seed);
            let mut rng = seed.rng(ChanceKey::new("test", &[]));
            let control = JobControl::default();
            let mut game = GenZ::start(&Params::daily().setup(&seed).unwrap(), GenZ::RULES).unwrap();
            while game.day < day || !game.is_planning() {
                let level = if rng.chance(40) { Level::Random } else { Level::Casual };
                let mv = match game.turn() {
                    Turn::Over => return Ok(()),
                    Turn::Chance(_) => game.draw(&mut rng),
                    Turn::Seat(seat) => GenZ::choose(level, &game.view(seat), &mut rng, &control).unwrap(),
                };
                game.apply(&mv).unwrap();
            }
            let view = game.view(Seat(0));
            let stats = game.student.stats;
            let ranked = view.ranked(&control).unwrap();
            let crash = |mv: &Move| -> f64 {
                courses(&game, mv.clone()).iter().filter(|course| course.0.days_lived[day].crashed).map(|course| course.1).sum()
            };
            for (mv, _) in [&ranked[0], &ranked[rng.below(ranked.len())]] {
                let all = courses(&game, mv.clone());
                let most = all.iter().map(|course| course.1).fold(0.0, f64::max);
                let likeliest = || all.iter().filter(|course| course.1 >= most / 2.0);
                for reason in [GenZ::position_reasons(&view, &control).unwrap(), GenZ::explain(&view, mv, &control).unwrap()].concat() {
                    let holds = match reason {
                        Reason::Danger { days, .. } => (1..=2).contains(&days) && game.warning().is_some(),
                        Reason::Test { day, stat, needs } => {
                            game.occasion(day).unwrap().test.is_some_and(|test| (test.stat, test.needs) == (stat, needs)) && stats[stat] < needs
                        }
                        Reason::Lowest(stat) => Stat::ALL.iter().all(|&other| stats[stat] <= stats[other]),
                        Reason::Changes(change) => likeliest().any(|course| course.0.student.stats == stats + change),
                        Reason::Passes(passes) => likeliest().flat_map(|course| &course.2).any(|event| {
                            matches!(*event, Event::Occasion { passed, .. } if passed == Some(passes))
                        }),
                        Reason::Scores(score) => likeliest().any(|course| course.0.score() == score),
                        Reason::Crash(chance) => (chance - crash(mv)).abs() < 1e-9,
                        Reason::CrashOnPurpose(chance) => (chance - crash(mv)).abs() < 1e-9 && *mv == ranked[0].0,
                        Reason::NoCrash { plan, cost } => {
                            let safe = ranked.iter().filter(|(other, _)| crash(other) == 0.0);
                            crash(&Move::Plan(plan)) == 0.0 && safe.into_iter().all(|other| ranked[0].1 - other.1 >= cost - 1e-6)
                        }
                        Reason::Ends { chance, .. } => {
                            let early = all.iter().filter(|course| course.0.ending().is_some_and(|ending| ending.is_early()));
                            (early.map(|course| course.1).sum::<f64>() - chance).abs() < 1e-9
                        }
                    };
                    prop_assert!(holds, "{reason:?} of {mv:?} from {:?}", game.student);
                }
            }
        }
    }
}

//! The coach's estimate in a semester, which is too long to solve.
//!
//! Each way that a choice can turn out is played on by a simple policy, in which every activity
//! has its mean effect, and is valued by the Sunday scores that follow. Hands that have not been
//! dealt are imagined, several times over.

use super::{HEARTS, Semester, SemesterProgress};
use crate::engine::{Advice, ChanceKey, JobControl, Scale, Seed, Stopped, Unit, Wording};
use crate::games::genz::variant::VariantCoach;
use crate::games::genz::{Calendar, Crash, DAYS, Day, GenZ, Move, Plan, Stat, Stats, Student};

/// How many ways of dealing the days ahead are tried.
const IMAGINED_DEALS: usize = 6;
/// A day's choice is followed to the first Sunday at least this many days on.
const NEAREST_SUNDAY: usize = 3;
/// What each point of [`comfort`] at the end of the search adds to the semester's result.
const COMFORT_WEIGHT: f64 = 0.08;
/// What a step towards the ambition and a visit to a person each count for. They
/// stand for what milestones and friends bring later, and for the story, which the score leaves out.
const STEP_WEIGHT: f64 = 2.2;
const VISIT_WEIGHT: f64 = 1.5;

/// What a crash counts against a plan, besides its stats. A skip is always there to advise instead.
const CRASH_WEIGHT: f64 = 12.0;

impl VariantCoach for Semester {
    fn scale(&self) -> Scale {
        Scale {
            unit: Unit::Points,
            blunder: 2.0,
        }
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn ranked(&self, game: &GenZ, _: &JobControl) -> Result<Vec<(Move, f64)>, Stopped> {
        Ok(Search {
            game,
            semester: self,
        }
        .ranked())
    }

    fn best_move(&self, game: &GenZ, control: &JobControl) -> Result<Move, Stopped> {
        let (best, _) = self
            .ranked(game, control)?
            .into_iter()
            .next()
            .ok_or(Stopped)?;
        Ok(best)
    }

    fn advise(&self, game: &GenZ, control: &JobControl) -> Result<Advice<Move>, Stopped> {
        let best = self.best_move(game, control)?;
        let name = match best {
            Move::Plan(plan) => game.plan_name(plan),
            _ => game.describe(&best),
        };
        let search = Search {
            game,
            semester: self,
        };
        let reason: String = match best {
            Move::Plan(_) | Move::Answer(_) => format!(
                "{name}: on course for a result of about {:.0}.",
                search
                    .result_after(&search.near_futures(), &best)
                    .clamp(0.0, 100.0)
                    + game.ambition_points()
            ),
            // Four weeks are too far to put a figure on.
            _ => format!("{name} should wear best over the whole semester."),
        };
        Ok(Advice {
            spots: Vec::new(),
            best: Some(best),
            reason,
            exact: false,
        })
    }
}

/// A search that estimates the result of every choice in one position.
struct Search<'a> {
    game: &'a GenZ,
    semester: &'a Semester,
}

/// A day that a search plays through, with each activity's mean effect.
struct DayAhead {
    rules: Day,
    plans: Vec<Plan>,
}

/// One way that the days from today to some Sunday could be.
type Future = Vec<DayAhead>;

/// How well placed a student is. A low stat weighs more, and Money over the ceiling counts a
/// little.
fn comfort(stats: Stats, ceiling: i16) -> f64 {
    let ease = |stat: Stat| {
        let level = f64::from(stats[stat].min(ceiling));
        level - (f64::from(ceiling) - level).powi(2) / 150.0
    };
    let savings = f64::from(stats.money.saturating_sub(ceiling).clamp(0, 100));
    (Stat::ALL.into_iter().map(ease).sum::<f64>() + 0.4 * savings) / 4.0
}

/// The morning after the plan that leaves the student best placed. `None` if all crash or end the semester.
fn best_morning(ahead: &DayAhead, student: Student, is_sunday: bool) -> Option<Student> {
    let day = &ahead.rules;
    let morning = |plan: &Plan| {
        let evening = plan.activities().fold(student, |so_far, activity| {
            day.attend(so_far, activity, false)
        });
        let (morning, ending) = day.sleep(evening);
        let mark = if is_sunday {
            3.0 * morning.stats.score(day.ceiling)
        } else {
            0.0
        };
        (ending.is_none() && evening.crash == Crash::None)
            .then(|| (morning, mark + comfort(morning.stats, day.ceiling)))
    };
    ahead
        .plans
        .iter()
        .filter_map(morning)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|best| best.0)
}

impl Search<'_> {
    /// The futures of a student, to the first Sunday at least `days` days on. `calendar` is this week's.
    fn futures(
        &self,
        progress: &SemesterProgress,
        calendar: &Calendar,
        days: usize,
    ) -> Vec<Future> {
        let content = &self.semester.content;
        let today = self.game.days_lived.len();
        let end = (today + days)
            .next_multiple_of(DAYS)
            .min(self.game.length());
        let future = |number: usize| -> Future {
            let mut progress = progress.clone();
            let mut rng = Seed::new("coach").rng(ChanceKey::new("future", &[today, number]));
            while content.deck.is_some() && progress.hands.len() < end {
                progress.hands.push(progress.deal_hand(content, &mut rng));
            }
            let weeks = (today / DAYS..end / DAYS).flat_map(|week| {
                let known = if week == today / DAYS {
                    *calendar
                } else {
                    Calendar::default()
                };
                progress.week(&self.game.tuning, self.semester, week, &known)
            });
            let day_ahead = |(date, rules): (usize, Day)| DayAhead {
                rules: rules.on_average(),
                plans: Plan::allowed_by(progress.hand(content, date)),
            };
            (today..)
                .zip(weeks.skip(today % DAYS))
                .map(day_ahead)
                .collect()
        };
        let count = if content.deck.is_some() {
            IMAGINED_DEALS
        } else {
            1
        };
        (0..count).map(future).collect()
    }

    /// The futures by which a day's choice is judged.
    fn near_futures(&self) -> Vec<Future> {
        self.futures(&self.game.progress, &self.game.calendar, NEAREST_SUNDAY)
    }

    /// The mean of [`Self::follow`] over some futures.
    fn expect(&self, futures: &[Future], student: Student, from: usize) -> f64 {
        let results = futures
            .iter()
            .map(|future| self.follow(future, student, from));
        results.sum::<f64>() / futures.len() as f64
    }

    /// The result to expect from the morning of a day, which is counted from the first Monday.
    fn follow(&self, future: &Future, mut student: Student, from: usize) -> f64 {
        let ceiling = self.semester.days.ceiling;
        let mut marks = self.game.progress.marks.clone();
        if marks.len() < from / DAYS {
            marks.push(student.stats.score(ceiling));
        }
        for (day, ahead) in (self.game.days_lived.len()..)
            .zip(future)
            .filter(|&(day, _)| day >= from)
        {
            let is_sunday = day % DAYS == DAYS - 1;
            let Some(morning) = best_morning(ahead, student, is_sunday) else {
                // A real player would find a way out that this policy cannot, so lasting longer counts.
                return self.semester.content.result(&marks, 0.0);
            };
            student = morning;
            if is_sunday {
                marks.push(student.stats.score(ceiling));
            }
        }
        let last = marks.last().copied().unwrap_or_default();
        let spare = if marks.len() < self.semester.content.weeks.len() {
            comfort(student.stats, ceiling) - last
        } else {
            0.0
        };
        self.semester.content.result(&marks, last) + COMFORT_WEIGHT * spare
    }

    /// What a choice does for the ambition and the people, in points of the result.
    fn story_worth(&self, mv: &Move) -> f64 {
        let game = self.game;
        let last = game
            .ambition()
            .and_then(|ambition| ambition.milestones.last());
        let step_weight = match (last, game.next_milestone()) {
            (Some(last), _) if game.progress.steps >= last.steps => 0.0,
            (_, Some((_, 0))) => STEP_WEIGHT / 2.0,
            _ => STEP_WEIGHT,
        };
        let visit =
            |person: &str| VISIT_WEIGHT * f64::from(game.progress.bond(person).hearts < HEARTS);
        match (mv, game.dilemma()) {
            (Move::Plan(plan), _) => plan
                .activities()
                .map(|activity| {
                    let card = game.card(activity);
                    step_weight * f64::from(card.steps)
                        + card.company.map_or(0.0, |person| visit(&person.id))
                })
                .sum(),
            (&Move::Answer(answer), Some(dilemma)) => {
                let answer = &dilemma.answers[answer];
                let visits: f64 = answer
                    .bond
                    .iter()
                    .map(|(person, &by)| visit(person) * f64::from(by))
                    .sum();
                visits + step_weight * f64::from(answer.progress.unwrap_or(0))
            }
            _ => 0.0,
        }
    }

    fn crash_cost(&self, mv: &Move) -> f64 {
        let &Move::Plan(plan) = mv else { return 0.0 };
        CRASH_WEIGHT * self.game.today().forecast(self.game.student, plan).crash
    }

    /// The result that a choice should lead to.
    fn result_after(&self, near: &[Future], mv: &Move) -> f64 {
        let game = self.game;
        let today = game.days_lived.len();
        // A student or a perk lasts, so it is followed to the end.
        let lasting = |progress: SemesterProgress, student: Student| {
            self.expect(
                &self.futures(&progress, &Calendar::default(), game.length()),
                student,
                today,
            )
        };
        match *mv {
            Move::Plan(plan) => {
                let worth = |(evening, chance): (Student, f64)| match game.today().sleep(evening) {
                    (morning, None) => chance * self.expect(near, morning, today + 1),
                    _ => 0.0,
                };
                game.today()
                    .evenings(game.student, plan)
                    .into_iter()
                    .map(worth)
                    .sum()
            }
            Move::Answer(answer) => game.dilemma().map_or(0.0, |dilemma| {
                self.expect(
                    near,
                    game.today()
                        .answer(game.student, dilemma.answers[answer].change),
                    today,
                )
            }),
            Move::Take(perk) => lasting(
                SemesterProgress {
                    perks: [&game.progress.perks[..], &[perk]].concat(),
                    ..game.progress.clone()
                },
                game.student,
            ),
            Move::Pursue(ambition) => lasting(
                SemesterProgress {
                    ambition: Some(ambition),
                    ..game.progress.clone()
                },
                game.student,
            ),
            Move::Become(persona) => {
                let student = Student {
                    stats: self.semester.content.students[persona].start,
                    ..game.student
                };
                lasting(
                    SemesterProgress {
                        persona: Some(persona),
                        ..game.progress.clone()
                    },
                    student,
                )
            }
            _ => 0.0,
        }
    }

    /// Every option with what it is worth, the best first.
    fn ranked(&self) -> Vec<(Move, f64)> {
        let game = self.game;
        let options = if game.is_planning() {
            game.plans().into_iter().map(Move::Plan).collect()
        } else {
            game.options()
        };
        let near = self.near_futures();
        let mut ranked: Vec<(Move, f64)> = options
            .into_iter()
            .map(|mv| {
                (
                    mv.clone(),
                    self.result_after(&near, &mv) + self.story_worth(&mv) - self.crash_cost(&mv),
                )
            })
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}

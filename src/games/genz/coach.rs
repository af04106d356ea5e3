//! Bots, hints and verdicts for Gen-Z Life.

use std::cmp::Ordering;
use std::sync::Arc;

use super::solver::Prospect;
use super::week::Week;
use super::{Activity, DAYS, GenZ, Move, Plan, Solution, Stats, Student, Tuning};
use crate::engine::{
    Advice, Coach, Expectation, JobControl, Level, Memo, Routine, Scale, SeededRng, SolverCache,
    Stopped, Unit, Verdict, View, pick,
};
use crate::text::percent;

/// The unit of a figure that is a chance to thrive.
pub(super) const THRIVING: Unit = Unit::Chance("thrive");
/// Chances that differ by less than this read alike as percentages.
const SAME_CHANCE: f64 = 0.005;
/// What a beginner would give up, in points of score, to shorten a run of bad days by one.
const STREAK_COST: f64 = 5.0;
/// From this day on, counted from 0, the rest of a week is quick to solve.
pub(super) const FIRST_LATE_DAY: usize = 4;
/// The solved Classic week's name in the table cache. The number goes up when the table's keys or layout change.
const CLASSIC_TABLE: &str = "genz-classic-2";

/// The solution that all games of the same week share, such as those of a class in a race.
pub(super) fn shared_solution(week: &Week, tuning: &Tuning, is_simulated: bool) -> Memo<Solution> {
    static SOLUTIONS: SolverCache<(Week, Stats, bool), Solution> = SolverCache::new();
    SOLUTIONS.memo((*week, tuning.start, is_simulated))
}

impl GenZ {
    /// Every move with its figure on the scale. The coach's own choice is first.
    pub(super) fn ranked(&self, control: &JobControl) -> Result<Vec<(Move, f64)>, Stopped> {
        self.tuning.variant.coach().ranked(self, control)
    }

    /// Every plan with its exact prospect, the best first.
    pub(super) fn solved_plans(
        &self,
        control: &JobControl,
    ) -> Result<Vec<(Plan, Prospect)>, Stopped> {
        let solution = self.solution(control)?;
        let rated = |plan: Plan| (plan, solution.rate(self.day, self.student, plan));
        let mut plans: Vec<(Plan, Prospect)> = Plan::all().map(rated).collect();
        let (solved, most) = solution.best(self.day, self.student);
        // A crash is no advice to give where a plan without one thrives as often.
        let is_steady = |plan: Plan| self.today().forecast(self.student, plan).crash < 0.5;
        let steady = plans.iter().filter(|(plan, prospect)| {
            !is_steady(solved) && is_steady(*plan) && prospect.thrive + SAME_CHANCE >= most.thrive
        });
        let best = steady
            .max_by(|a, b| a.1.score.total_cmp(&b.1.score))
            .map_or(solved, |best| best.0);
        plans.sort_by(|a, b| {
            let order = |(plan, prospect): &(Plan, Prospect)| {
                (
                    *plan == best,
                    (prospect.thrive * 1e9).round(),
                    prospect.score,
                )
            };
            order(b).partial_cmp(&order(a)).unwrap_or(Ordering::Equal)
        });
        Ok(plans)
    }

    pub(super) fn solved_advice(&self, control: &JobControl) -> Result<Advice<Move>, Stopped> {
        let (plan, prospect) = *self.solved_plans(control)?.first().ok_or(Stopped)?;
        let reason = format!(
            "{}: {} chance to thrive. You would end the week on {:.1}, on average.",
            plan.name(),
            percent(prospect.thrive),
            prospect.score
        );
        Ok(Advice {
            spots: Vec::new(),
            best: Some(Move::Plan(plan)),
            reason,
            exact: true,
        })
    }

    /// A beginner answers a dilemma for today's score, and cannot tell one perk from another.
    fn casual_choice(&self, rng: &mut SeededRng) -> Option<Move> {
        let Some(dilemma) = self.dilemma() else {
            return pick(&self.options(), rng);
        };
        let score = |&answer: &usize| {
            self.today()
                .answer(self.student, dilemma.answers[answer].change)
                .stats
                .score(self.today().ceiling)
        };
        self.options()
            .into_iter()
            .filter_map(|mv| {
                if let Move::Answer(answer) = mv {
                    Some(answer)
                } else {
                    None
                }
            })
            .max_by(|a, b| score(a).total_cmp(&score(b)))
            .map(Move::Answer)
    }

    /// The solution that covers today. It is solved from Monday, so that it still serves after an
    /// undo and in the review. The late days hold most of a week's mornings, so only a simulation
    /// keeps them, and other games solve each afresh.
    pub(super) fn solution(&self, control: &JobControl) -> Result<Arc<Solution>, Stopped> {
        let days = 0..if self.dealt { DAYS } else { FIRST_LATE_DAY };
        if !days.contains(&self.day) {
            return Solution::new(&self.week, self.day, self.student, control).map(Arc::new);
        }
        let monday = Student {
            stats: self.tuning.start,
            ..Student::default()
        };
        self.solution.get_or_try(|| {
            let name = (!self.dealt && *self.tuning == Tuning::classic()).then_some(CLASSIC_TABLE);
            Solution::over(&self.week, days, monday, name, control)
        })
    }

    /// The plan with the best score by tomorrow morning. A semester is too long to get through
    /// without heeding its warnings too.
    fn casual_plan(&self) -> Option<Plan> {
        let today = self.today();
        let streak_cost = if self.semester().is_some() {
            STREAK_COST
        } else {
            0.0
        };
        let gain = |plan: Plan| -> f64 {
            let worth = |(evening, chance): (Student, f64)| match today.sleep(evening) {
                (student, Some(ending)) => chance * today.final_score(student.stats, ending),
                (student, None) => {
                    let bad_days =
                        student.streaks.miserable + student.streaks.failing + student.streaks.dry;
                    chance
                        * (student.stats.score(today.ceiling) - streak_cost * f64::from(bad_days))
                }
            };
            today
                .evenings(self.student, plan)
                .into_iter()
                .map(worth)
                .sum()
        };
        self.plans()
            .into_iter()
            .map(|plan| (plan, gain(plan)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|best| best.0)
    }

    /// As much of a routine as today's cards allow, or else a skip.
    fn routine_plan(&self, routine: Plan) -> Plan {
        let parts = routine.activities().map(Plan::only);
        let mut plans = [routine].into_iter().chain(parts);
        plans
            .find(|&plan| self.check_cards(plan).is_ok())
            .unwrap_or(Plan::only(Activity::Skip))
    }
}

impl Coach for GenZ {
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Move, Stopped> {
        let mv = match level {
            Level::Random if view.is_planning() => pick(&view.plans(), rng).map(Move::Plan),
            Level::Random => pick(&view.options(), rng),
            Level::Casual if view.is_planning() => view.casual_plan().map(Move::Plan),
            Level::Casual => view.casual_choice(rng),
            Level::Rival(rival) => Some(super::rivals::rival_move(view, rival, rng, control)?),
            Level::Expert => Some(view.tuning.variant.coach().best_move(view, control)?),
        };
        mv.ok_or(Stopped)
    }

    fn scale(&self) -> Scale {
        self.tuning.variant.coach().scale()
    }

    fn par(view: &View<Self>, control: &JobControl) -> Result<Option<f64>, Stopped> {
        if !view.tuning.variant.coach().is_exact() {
            return Ok(None);
        }
        Ok(view.ranked(control)?.first().map(|best| best.1))
    }

    fn advise(view: &View<Self>, control: &JobControl) -> Result<Advice<Move>, Stopped> {
        view.tuning.variant.coach().advise(view, control)
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        control: &JobControl,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        let ranked = view.ranked(control)?;
        let chosen = ranked.iter().find(|(option, _)| option == mv);
        Ok(ranked
            .first()
            .zip(chosen)
            .map(|((best, most), &(_, chosen))| Verdict {
                best: best.clone(),
                expected: Expectation {
                    best: *most,
                    chosen,
                },
                exact: view.tuning.variant.coach().is_exact(),
            }))
    }

    fn routine(name: &str) -> Option<Routine<Self>> {
        let activities: Option<Vec<Activity>> = name.split('+').map(Activity::with_id).collect();
        let plan = Plan::try_from(activities?).ok()?;
        Some(Box::new(move |view, rng| {
            view.casual_choice(rng)
                .unwrap_or_else(|| Move::Plan(view.routine_plan(plan)))
        }))
    }
}

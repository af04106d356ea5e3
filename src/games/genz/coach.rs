//! Bots, hints and verdicts for Gen-Z Life.

use std::sync::Arc;

use super::semester::Search;
use super::{Activity, GenZ, Move, Plan, Solution, Student};
use crate::engine::{
    Advice, Coach, Dealer, Level, Outlook, Routine, Stopped, Verdict, View, Watch, Wording, pick,
};
use crate::text::percent;

/// In a semester, a choice that gives away this much of the result is a clear mistake.
const MISTAKE: f64 = 2.0;

impl GenZ {
    /// The search's ranking. `None` outside a semester.
    fn ranked(&self) -> Option<Vec<(Move, f64)>> {
        Some(Search::new(self, self.semester()?).ranked())
    }

    /// A beginner answers a dilemma for today's score, and cannot tell one perk from another.
    fn casual_choice(&self, dealer: &mut Dealer) -> Option<Move> {
        let Some(dilemma) = self.dilemma() else { return pick(&self.options(), dealer) };
        let score = |&answer: &usize| {
            self.today()
                .answer(self.student, dilemma.answers[answer].change)
                .stats
                .score(self.today().ceiling)
        };
        (0..dilemma.answers.len()).max_by(|a, b| score(a).total_cmp(&score(b))).map(Move::Answer)
    }

    /// Solved from Monday, so that it still serves after an undo and in the review.
    fn solution(&self, watch: &Watch) -> Result<Arc<Solution>, Stopped> {
        let monday = Student { stats: self.tuning.start, ..Student::default() };
        self.solution.get_or_try(|| Solution::new(&self.week, 0, monday, watch))
    }

    /// The plan with the best score by tomorrow morning.
    fn casual_plan(&self) -> Option<Plan> {
        let today = self.today();
        let gain = |plan: Plan| -> f64 {
            let worth = |(evening, chance): (Student, f64)| match today.sleep(evening) {
                (student, Some(ending)) => chance * today.final_score(student.stats, ending),
                (student, None) => chance * student.stats.score(today.ceiling),
            };
            today.evenings(self.student, plan).into_iter().map(worth).sum()
        };
        Plan::all()
            .map(|plan| (plan, gain(plan)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|best| best.0)
    }
}

impl Coach for GenZ {
    fn choose(
        level: Level,
        view: &View<Self>,
        dealer: &mut Dealer,
        watch: &Watch,
    ) -> Result<Move, Stopped> {
        let mv = match level {
            Level::Random if view.is_planning() => {
                Plan::all().nth(dealer.below(Plan::all().count())).map(Move::Plan)
            }
            Level::Random => pick(&view.options(), dealer),
            Level::Casual if view.is_planning() => view.casual_plan().map(Move::Plan),
            Level::Casual => view.casual_choice(dealer),
            Level::Expert => match view.ranked() {
                Some(ranked) => ranked.into_iter().next().map(|(mv, _)| mv),
                None => Some(Move::Plan(view.solution(watch)?.best(view.day, view.student).0)),
            },
        };
        mv.ok_or(Stopped)
    }

    fn advise(view: &View<Self>, watch: &Watch) -> Result<Advice<Move>, Stopped> {
        if let Some(ranked) = view.ranked() {
            let (best, result) = ranked.into_iter().next().ok_or(Stopped)?;
            let name = match best {
                Move::Plan(plan) => view.plan_name(plan),
                _ => view.describe(&best),
            };
            return Ok(Advice {
                best: Some(best),
                reason: format!("{name}: on course for a result of about {result:.0}."),
                exact: false,
            });
        }
        let (plan, prospect) = view.solution(watch)?.best(view.day, view.student);
        let name = plan.name();
        let thrive = percent(prospect.thrive);
        let score = prospect.score;
        let reason =
            format!("{name}: {thrive} chance to thrive, and a score of {score:.1} expected.");
        Ok(Advice { best: Some(Move::Plan(plan)), reason, exact: true })
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        watch: &Watch,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        if let Some(ranked) = view.ranked() {
            let chosen = ranked.iter().find(|(option, _)| option == mv);
            return Ok(ranked.first().zip(chosen).map(|((best, most), (_, chosen))| Verdict {
                best: best.clone(),
                cost: format!("{:.1} points", most - chosen),
                severity: (most - chosen) / MISTAKE,
                exact: false,
                outlook: None,
            }));
        }
        let &Move::Plan(plan) = mv else { return Ok(None) };
        let solution = view.solution(watch)?;
        let (best_plan, best) = solution.best(view.day, view.student);
        let chosen = solution.rate(view.day, view.student, plan);
        let thrive = best.thrive - chosen.thrive;
        let score = best.score - chosen.score;
        // A clear mistake is a tenth of the chance to thrive or, where that is level, 60 points.
        let (cost, severity) = if chosen.is_level_with(best) {
            (format!("{score:.1} points"), score / 60.0)
        } else {
            (format!("{} to thrive", percent(thrive)), (thrive / 0.1).max(score / 60.0).max(0.01))
        };
        let outlook = Some(Outlook { best: best.score, chosen: chosen.score });
        Ok(Some(Verdict { best: Move::Plan(best_plan), cost, severity, exact: true, outlook }))
    }

    fn routine(name: &str) -> Option<Routine<Self>> {
        let activities: Option<Vec<Activity>> = name.split('+').map(Activity::with_id).collect();
        let plan = Plan::try_from(activities?).ok()?;
        Some(Box::new(move |view, dealer| view.casual_choice(dealer).unwrap_or(Move::Plan(plan))))
    }
}

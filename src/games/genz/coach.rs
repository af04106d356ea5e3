//! Bots, hints and verdicts for Gen-Z Life.

use std::sync::Arc;

use super::{Activity, GenZ, Move, Plan, Solution, Student};
use crate::engine::{
    Advice, Coach, Dealer, Level, Outlook, Routine, Stopped, Verdict, View, Watch,
};
use crate::text::percent;

impl GenZ {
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
        let plan = match level {
            Level::Random => Plan::all().nth(dealer.below(Plan::all().count())),
            Level::Casual => view.casual_plan(),
            Level::Expert => Some(view.solution(watch)?.best(view.day, view.student).0),
        };
        plan.map(Move::Plan).ok_or(Stopped)
    }

    fn advise(view: &View<Self>, watch: &Watch) -> Result<Advice<Move>, Stopped> {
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
        Some(Box::new(move |_, _| Move::Plan(plan)))
    }
}

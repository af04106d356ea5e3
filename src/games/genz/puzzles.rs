//! Gen-Z Life's puzzles, from the end of Finals Week. The figure is the chance to thrive.

use serde_json::{Value, json};

use super::coach::{FIRST_LATE_DAY, THRIVING};
use super::reasons::Reason;
use super::{Activity, DAYS, GenZ, Move, Plan, Stat, Student, WEEKDAYS};
use crate::engine::{
    Coach, Explainer, JobControl, Level, Line, MoveValues, PuzzleSource, SeededRng, Stopped, Theme,
    View,
};

const SUNDAY: Theme = Theme {
    id: "sunday",
    name: "The last day",
    idea: "This is Finals Week, where no stat counts above 100 and each night has a cost. You thrive with an average of 80, so fill the stats that have room.",
    unit: THRIVING,
    margin: 0.05,
    is_easy: true,
    line: None,
};
const TEST_AHEAD: Theme = Theme {
    id: "test-ahead",
    name: "A test ahead",
    idea: "A test looks at one stat on one evening. Count back from it: what must today do, so that tomorrow can do the rest?",
    unit: THRIVING,
    margin: 0.04,
    is_easy: false,
    line: None,
};
const SET_UP: Theme = Theme {
    id: "set-up",
    name: "Set up the weekend",
    idea: "The best day for today's score is often not the best for Sunday's. Save the stat that the next days will spend.",
    unit: THRIVING,
    margin: 0.04,
    is_easy: false,
    line: None,
};

const WEEKEND: Theme = Theme {
    id: "weekend",
    name: "The whole weekend",
    idea: "Plan Saturday, see how it goes, and then plan Sunday from where you really are.",
    line: Some(Line {
        first: &SET_UP,
        then: &SUNDAY,
        most_moves: 2,
    }),
    ..SET_UP
};

/// With a lower score on a late morning, a student cannot hope to thrive, so there is no puzzle.
const LEAST_SCORE: f64 = 55.0;

impl GenZ {
    /// Whether a plan's activities lead to the same evenings in either order.
    fn commutes(&self, plan: Plan) -> bool {
        let Some(second) = plan.second else {
            return false;
        };
        let evenings = |plan: Plan| self.today().evenings(self.student, plan);
        let chance_of = |plan: Plan, wanted: Student| -> f64 {
            evenings(plan)
                .into_iter()
                .filter(|&(evening, _)| evening == wanted)
                .map(|(_, chance)| chance)
                .sum()
        };
        let swapped = Plan {
            first: second,
            second: Some(plan.first),
        };
        evenings(plan).into_iter().all(|(evening, _)| {
            (chance_of(plan, evening) - chance_of(swapped, evening)).abs() < 1e-9
        })
    }
}

impl PuzzleSource for GenZ {
    const THEMES: &'static [Theme] = &[SUNDAY, TEST_AHEAD, SET_UP, WEEKEND];

    fn search_move(theme: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Move> {
        let has_late_test = view.week[FIRST_LATE_DAY + 1..]
            .iter()
            .any(|day| day.test.is_some());
        if *theme == TEST_AHEAD && !has_late_test {
            return None;
        }
        Self::choose(Level::Casual, view, rng, &JobControl::default()).ok()
    }

    fn value_moves(
        theme: &Theme,
        view: &View<Self>,
        control: &JobControl,
    ) -> Result<Option<MoveValues<Move>>, Stopped> {
        let saturday = DAYS - 2;
        let is_of_theme = match *theme {
            SUNDAY => view.day == DAYS - 1,
            TEST_AHEAD => view.day == saturday && view.next_test().is_some(),
            _ => view.day == saturday && view.next_test().is_none(),
        };
        if !is_of_theme || view.score() < LEAST_SCORE {
            return Ok(None);
        }
        let figures = view.ranked(control)?;
        let best = figures.first().map_or(0.0, |best| best.1);
        let rivals = figures.iter().filter(|other| other.1 > best / 2.0).count();
        // A Sunday that only just reaches the mark has to be added up exactly.
        let is_close = |mv: &Move| matches!(*mv, Move::Plan(plan) if view.today().forecast(view.student, plan).likely.score(view.today().ceiling) < 81.5);
        let sums = 0.6
            * f64::from(*theme == SUNDAY && figures.first().is_some_and(|best| is_close(&best.0)));
        let intricacy = sums + 0.4 * (DAYS - 1 - view.day) as f64 + (rivals as f64 / 20.0).min(0.6);
        Ok((best >= 0.3).then_some(MoveValues { figures, intricacy }))
    }

    fn pointers(view: &View<Self>, control: &JobControl) -> Result<Vec<Reason>, Stopped> {
        Self::position_reasons(view, control)
    }

    fn task(&self, _: &Theme) -> String {
        let to_come: String = (self.day + 1..DAYS)
            .filter_map(|day| self.occasion_line(day))
            .map(|line| format!(" {line}"))
            .collect();
        format!(
            "It is {}. Which plan gives the best chance to end the week on 80 or more?{to_come}",
            WEEKDAYS[self.day]
        )
    }

    fn position_json(&self, _: &Theme) -> Value {
        let calendar: Vec<String> = (self.day..DAYS)
            .filter_map(|day| self.occasion_line(day))
            .collect();
        let stats = Stat::ALL.map(|stat| self.student.stats[stat]);
        json!({"day": self.day + 1, "stats": stats, "calendar": calendar, "warnings": Vec::from_iter(self.warning())})
    }

    fn answer_json(&self, mv: &Move) -> Value {
        let &Move::Plan(plan) = mv else {
            return Value::Null;
        };
        let mut activities: Vec<Activity> = plan.into();
        if self.commutes(plan) {
            activities.sort_unstable();
        }
        json!(activities)
    }
}

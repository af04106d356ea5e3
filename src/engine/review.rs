//! Reviews a game by comparing each decision that a person made with the best move.

use super::{
    Expectation, Explainer, Grade, JobControl, Playthrough, Scale, Seat, Stopped, Unit, Verdict,
    View,
};
use crate::text::percent;

/// One move that a person made, graded against the best move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    /// How many moves came before it.
    pub index: usize,
    /// The situation and the move made, joined by a colon.
    pub played: String,
    /// The same for a listener.
    pub spoken: String,
    pub best: String,
    pub grade: Grade,
    pub expected: Expectation,
    pub exact: bool,
    /// What the move did and, after a mistake, what the best one does.
    pub lesson: String,
}

impl Decision {
    fn new<G: Explainer>(
        index: usize,
        view: &View<G>,
        mv: &G::Move,
        verdict: &Verdict<G::Move>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let grade = view.scale().grade(verdict.expected);
        let after = |situation: String| {
            let mut parts = vec![situation, view.describe(mv)];
            parts.retain(|part| !part.is_empty());
            parts.join(": ")
        };
        let mut lesson = vec![G::explanation(view, mv, control)?];
        if grade >= Grade::Mistake {
            let why = view.sentences(&G::explain(view, &verdict.best, control)?, "It");
            lesson.push(format!("Better: {}. {why}", view.describe(&verdict.best)));
        }
        Ok(Self {
            index,
            played: after(view.situation()),
            spoken: after(view.spoken_situation()),
            best: view.describe(&verdict.best),
            grade,
            expected: verdict.expected,
            exact: verdict.exact,
            lesson: lesson.join(" ").trim().into(),
        })
    }

    pub(crate) fn is_mistake(&self) -> bool {
        self.grade >= Grade::Mistake
    }
}

/// The graded decisions of one person in one game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    pub name: String,
    pub scale: Scale,
    pub decisions: Vec<Decision>,
    /// What best play expected at the start, and how the game ended. `None` unless both are known.
    par_and_result: Option<[f64; 2]>,
}

impl Review {
    /// A review for each person who had something to decide.
    pub(crate) fn all<G: Explainer>(
        game: &Playthrough<G>,
        control: &JobControl,
    ) -> Result<Vec<Self>, Stopped> {
        let played_out = game.is_over() && game.header.resigned.is_none();
        let first_decision = game.steps().iter().position(|step| step.by.is_some());
        let par = match first_decision {
            Some(moves) if played_out => G::par(&game.state_after(moves).view(Seat(0)), control)?,
            _ => None,
        };
        let scale = game.state().scale();
        let mut reviews: Vec<Self> = Vec::new();
        for (player, standing) in game.state().players().iter().zip(game.standings()) {
            let is_chance = matches!(scale.unit, Unit::Chance(_));
            let result = if is_chance {
                f64::from(standing.won)
            } else {
                standing.score
            };
            reviews.push(Self {
                name: player.name.clone(),
                scale,
                decisions: Vec::new(),
                par_and_result: par.map(|par| [par, result]),
            });
        }
        for (index, step) in game.steps().iter().enumerate() {
            control.report(index, game.steps().len())?;
            let Some(seat) = step.by.filter(|&by| game.state().is_person(by)) else {
                continue;
            };
            let view = game.state_after(index).view(seat);
            if let Some(verdict) = G::judge(&view, &step.mv, control)? {
                reviews[seat.0]
                    .decisions
                    .push(Decision::new(index, &view, &step.mv, &verdict, control)?);
            }
        }
        reviews.retain(|review| !review.decisions.is_empty());
        Ok(reviews)
    }

    /// How many decisions were not mistakes.
    pub(crate) fn sound(&self) -> usize {
        self.decisions
            .iter()
            .filter(|made| !made.is_mistake())
            .count()
    }

    /// The share of decisions that were not mistakes, from 0 to 1.
    pub(crate) fn accuracy(&self) -> f64 {
        self.sound() as f64 / self.decisions.len() as f64
    }

    pub(crate) fn accuracy_in_words(&self) -> String {
        format!(
            "{}, with {} of {} sound",
            percent(self.accuracy()),
            self.sound(),
            self.decisions.len()
        )
    }

    /// How much worse a decision was than the best move, in words.
    pub(crate) fn cost(&self, made: &Decision) -> String {
        self.scale.unit.amount(self.scale.cost(made.expected))
    }

    /// The indices in `decisions` of the mistakes, the costliest first.
    pub(crate) fn mistakes(&self) -> Vec<usize> {
        let cost = |place: usize| self.scale.cost(self.decisions[place].expected);
        let mut places: Vec<usize> = (0..self.decisions.len())
            .filter(|&place| self.decisions[place].is_mistake())
            .collect();
        places.sort_by(|&a, &b| cost(b).total_cmp(&cost(a)));
        places
    }

    /// The index in `decisions` of the costliest mistake.
    pub(crate) fn turning_point(&self) -> Option<usize> {
        self.mistakes().first().copied()
    }

    /// The one thing to learn from the game, with its move as `name` gives it.
    pub(crate) fn main_lesson(&self, name: fn(&Decision) -> &str) -> String {
        match self.turning_point().map(|place| &self.decisions[place]) {
            Some(made) => format!(
                "One thing to learn. {}. {} was better.",
                name(made),
                made.best
            ),
            None => "Nothing to mend: every choice was sound.".into(),
        }
    }

    /// The difference between the result and par, split into `(luck, skill)`.
    pub(crate) fn luck_and_skill(&self) -> Option<(f64, f64)> {
        let [par, result] = self.par_and_result?;
        let skill: f64 = self
            .decisions
            .iter()
            .map(|made| made.expected.chosen - made.expected.best)
            .sum();
        Some((result - par - skill, skill))
    }

    pub(crate) fn luck_in_words(&self) -> Option<String> {
        let (luck, skill) = self.luck_and_skill()?;
        let amount = |figure: f64| self.scale.unit.amount(figure.abs());
        let verb = |figure: f64| if figure > 0.0 { "gave" } else { "took" };
        Some(format!(
            "Luck {} {}, and choices {} {}.",
            verb(luck),
            amount(luck),
            verb(skill),
            amount(skill)
        ))
    }
}

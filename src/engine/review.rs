//! Reviews a game by comparing each decision that a person made with the best move.

use super::playthrough::Step;
use super::{
    Expectation, Explainer, Grade, JobControl, Playthrough, Scale, Seat, Stopped, Unit, Verdict,
    View,
};
use crate::text::count;

/// One move that a person made, graded against the best move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    /// How many moves came before it.
    pub index: usize,
    /// Where the game stood: in a word or two, to open a sentence, and the same for a listener.
    pub situation: String,
    pub moment: String,
    pub spoken_moment: String,
    pub chosen: String,
    /// The move that was made and the best one, each fit to stand in a sentence.
    quoted: [String; 2],
    pub grade: Grade,
    pub expected: Expectation,
    pub exact: bool,
    /// What the move did or, after a mistake, why the best one is better.
    pub lesson: String,
}

impl Decision {
    fn new<G: Explainer>(
        index: usize,
        view: &View<G>,
        step: &Step<G>,
        verdict: &Verdict<G::Move>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let (mv, best) = (&step.mv, &verdict.best);
        let mut grade = view.scale().grade(verdict.expected);
        if G::is_vindicated(&step.events) {
            grade = grade.min(Grade::Sound);
        }
        let lesson = if grade >= Grade::Mistake {
            view.why_worse(G::drawback(view, mv, best, control)?.as_ref(), mv, best)
        } else {
            G::explanation(view, mv, control)?
        };
        Ok(Self {
            index,
            situation: view.situation(),
            moment: view.moment(),
            spoken_moment: view.spoken_moment(),
            chosen: view.describe(mv),
            quoted: [mv, best].map(|mv| view.quoted(mv)),
            grade,
            expected: verdict.expected,
            exact: verdict.exact,
            lesson,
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
    /// How the game ended, if they won it.
    win: Option<String>,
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
                win: standing.won.then(|| game.headline()),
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
                    .push(Decision::new(index, &view, step, &verdict, control)?);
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

    pub(crate) fn good_moves_in_words(&self) -> String {
        match (self.sound(), self.decisions.len()) {
            (1, 1) => "Your one move was a good one.".into(),
            (good, all) if good == all => format!("All {all} of your moves were good ones."),
            (0, _) => "There was a better move each time.".into(),
            (1, all) => format!("1 of your {all} moves was a good one."),
            (good, all) => format!("{good} of your {} were good ones.", count(all, "move")),
        }
    }

    /// What the coach says of one decision, with its cost if it was a mistake.
    pub(crate) fn comment(&self, made: &Decision) -> String {
        let (lesson, [_, best]) = (&made.lesson, &made.quoted);
        match made.grade {
            Grade::Best => format!("The best move. {lesson}"),
            Grade::Sound => format!("A good move. {lesson}"),
            Grade::Mistake | Grade::Blunder => {
                let about = if made.exact { "" } else { "about " };
                let cost = self.scale.unit.amount(self.scale.cost(made.expected));
                let bad = if made.grade == Grade::Blunder {
                    "bad "
                } else {
                    ""
                };
                format!("A {bad}mistake. {best} was better, by {about}{cost}. {lesson}")
            }
        }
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

    /// What went well, in up to three sentences. `moment` says where a move was made.
    pub(crate) fn praise(&self, moment: fn(&Decision) -> &str) -> Vec<String> {
        let mut sentences = Vec::from_iter(
            self.win
                .as_ref()
                .map(|win| format!("{}.", win.trim_end_matches(['.', '!']))),
        );
        if 2 * self.sound() >= self.decisions.len() {
            sentences.push(self.good_moves_in_words());
        }
        for (grade, what) in [
            (Grade::Best, "the very best move"),
            (Grade::Sound, "a good move"),
        ] {
            let graded = self.decisions.iter().filter(|made| made.grade == grade);
            let graded: Vec<&Decision> = graded.collect();
            // The first moves are routine, and the last are often forced.
            if let Some(made) = graded.get(graded.len() / 2) {
                sentences.push(format!(
                    "{}, you found {what}: {}.",
                    moment(made),
                    made.chosen
                ));
                break;
            }
        }
        sentences
    }

    /// The one thing to learn: where the costliest mistake was made, and why it was one.
    pub(crate) fn main_lesson(&self, moment: fn(&Decision) -> &str) -> Option<[String; 2]> {
        let made = &self.decisions[self.turning_point()?];
        let [chosen, best] = &made.quoted;
        let setting = format!(
            "{}, you chose {chosen}, but {best} was better.",
            moment(made)
        );
        Some([setting, made.lesson.clone()])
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
        let verb = |figure: f64| if figure > 0.0 { "gave" } else { "cost" };
        Some(format!(
            "Luck {} you {}. Compared with perfect play, your choices {} you {}.",
            verb(luck),
            amount(luck),
            verb(skill),
            amount(skill)
        ))
    }
}

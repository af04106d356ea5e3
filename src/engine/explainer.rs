//! Explains why a move is good or bad, for hints, reviews and puzzles.

use std::fmt::Debug;

use super::{Advice, Coach, Contrast, JobControl, Stopped, View};

/// A part of a board that a reason speaks of. Numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Row(usize),
    ScoreBox(usize),
    /// One letter's place in a word.
    Cell(usize),
    Tile(usize),
    Stat(usize),
    /// A colour that one peg of a code cannot be.
    RuledOut {
        place: usize,
        colour: u8,
    },
}

impl Spot {
    /// Whether it stays on the board while later steps are told.
    pub(crate) fn is_pencil_mark(self) -> bool {
        matches!(self, Self::RuledOut { .. })
    }
}

/// One short sentence of a reason, and what lights up with it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub text: String,
    pub spots: Vec<Spot>,
}

/// A game that can give reasons for and against a move, in sentences.
pub(crate) trait Explainer: Coach + Contrast {
    /// One fact about a position, or about a move in it.
    type Reason: Debug;

    /// The facts about the position that are worth noticing before choosing a move.
    fn position_reasons(
        view: &View<Self>,
        control: &JobControl,
    ) -> Result<Vec<Self::Reason>, Stopped>;

    /// The facts about what a legal move does.
    fn explain(
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<Vec<Self::Reason>, Stopped>;

    /// A reason as a sentence. The move is called `subject`, so a hint need not name it.
    fn word(&self, reason: &Self::Reason, subject: &str) -> String;

    fn spots(&self, reason: &Self::Reason) -> Vec<Spot>;

    fn steps(&self, reasons: &[Self::Reason], subject: &str) -> Vec<Step> {
        let subjects = std::iter::once(subject).chain(std::iter::repeat("It"));
        reasons
            .iter()
            .zip(subjects)
            .map(|(reason, subject)| Step {
                text: self.word(reason, subject),
                spots: self.spots(reason),
            })
            .collect()
    }

    /// Sentences that name a move and say what it does.
    fn explanation(
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<String, Stopped> {
        let steps = view.steps(&Self::explain(view, mv, control)?, &view.quoted(mv));
        Ok(Step::joined(steps).text)
    }

    /// Hints in order of strength: what to notice, the reasoning, and then the move itself.
    fn hints(view: &View<Self>, control: &JobControl) -> Result<Vec<Advice<Self::Move>>, Stopped> {
        let advice = Self::advise(view, control)?;
        let Some(best) = &advice.best else {
            return Ok(vec![advice]);
        };
        let nudge = view.steps(&Self::position_reasons(view, control)?, "");
        let reasoning = view.steps(&Self::explain(view, best, control)?, "The best move");
        let steps = [nudge, reasoning]
            .into_iter()
            .filter(|steps| !steps.is_empty())
            .map(Step::joined);
        Ok(steps
            .map(|step| Advice {
                spots: step.spots,
                ..Advice::no_move(step.text)
            })
            .chain([advice])
            .collect())
    }
}

impl Step {
    pub(crate) fn of_text(text: String) -> Self {
        Self {
            text,
            spots: Vec::new(),
        }
    }

    pub(crate) fn joined(steps: Vec<Self>) -> Self {
        let texts: Vec<&str> = steps.iter().map(|step| step.text.as_str()).collect();
        Self {
            text: texts.join(" "),
            spots: steps.iter().flat_map(|step| step.spots.clone()).collect(),
        }
    }
}

//! Explains why a move is good or bad, for hints, reviews and puzzles.

use std::fmt::Debug;

use super::{Advice, Coach, JobControl, Stopped, View, Wording};

/// A game that can give reasons for and against a move, in sentences.
pub(crate) trait Explainer: Coach + Wording {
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

    fn sentences(&self, reasons: &[Self::Reason], subject: &str) -> String {
        let subjects = std::iter::once(subject).chain(std::iter::repeat("It"));
        let sentences: Vec<String> = reasons
            .iter()
            .zip(subjects)
            .map(|(reason, subject)| self.word(reason, subject))
            .collect();
        sentences.join(" ")
    }

    /// Sentences that name a move and say what it does.
    fn explanation(
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<String, Stopped> {
        Ok(view.sentences(&Self::explain(view, mv, control)?, &view.quoted(mv)))
    }

    /// A move's name, fit to stand in a sentence.
    fn quoted(&self, mv: &Self::Move) -> String {
        match self.describe(mv) {
            name if name.contains(' ') => format!("\"{name}\""),
            name => name,
        }
    }

    /// Hints in order of strength: what to notice, the reasoning, and then the move itself.
    fn hints(view: &View<Self>, control: &JobControl) -> Result<Vec<Advice<Self::Move>>, Stopped> {
        let advice = Self::advise(view, control)?;
        let Some(best) = &advice.best else {
            return Ok(vec![advice]);
        };
        let nudge = view.sentences(&Self::position_reasons(view, control)?, "");
        let reasoning = view.sentences(&Self::explain(view, best, control)?, "The best move");
        let steps = [nudge, reasoning]
            .into_iter()
            .filter(|step| !step.is_empty());
        Ok(steps.map(Advice::no_move).chain([advice]).collect())
    }
}

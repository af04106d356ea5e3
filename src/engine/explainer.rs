//! Why a move is good or bad. Hints, reviews and puzzles all take their sentences from here.

use std::fmt::Debug;

use super::{Advice, Coach, JobControl, Stopped, View, Wording};

pub(crate) trait Explainer: Coach + Wording {
    /// One fact about a position, or about a move in it.
    type Reason: Debug;

    /// What is worth noticing before any move is thought of.
    fn notice(view: &View<Self>, control: &JobControl) -> Result<Vec<Self::Reason>, Stopped>;

    /// What any legal move does.
    fn explain(
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<Vec<Self::Reason>, Stopped>;

    /// A reason as a sentence. One about a move calls it `subject`, and so need not give it away.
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

    /// What a move does, under its own name.
    fn because(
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

    /// A nudge, the reasoning, and last the move.
    fn hints(view: &View<Self>, control: &JobControl) -> Result<Vec<Advice<Self::Move>>, Stopped> {
        let advice = Self::advise(view, control)?;
        let Some(best) = &advice.best else { return Ok(vec![advice]) };
        let nudge = view.sentences(&Self::notice(view, control)?, "");
        let reasoning = view.sentences(&Self::explain(view, best, control)?, "The best move");
        let steps = [nudge, reasoning].into_iter().filter(|step| !step.is_empty());
        Ok(steps.map(Advice::no_move).chain([advice]).collect())
    }
}

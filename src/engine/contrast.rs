//! Says why one move is worse than another, for puzzles and reviews.

use std::fmt::Debug;

use super::{JobControl, Stopped, View, Wording};

/// A game that can name what is wrong with a move, beside a better one.
pub(crate) trait Contrast: Wording {
    /// The one fact that best shows why a move is the worse of two.
    type Drawback: Debug;

    /// `None` where no single fact tells them apart.
    fn drawback(
        view: &View<Self>,
        worse: &Self::Move,
        better: &Self::Move,
        control: &JobControl,
    ) -> Result<Option<Self::Drawback>, Stopped>;

    /// A drawback in words that need no others before them. The moves are given by name.
    fn word_drawback(&self, drawback: &Self::Drawback, worse: &str, better: &str) -> String;

    fn why_worse(
        &self,
        drawback: Option<&Self::Drawback>,
        worse: &Self::Move,
        better: &Self::Move,
    ) -> String {
        let (worse, better) = (self.quoted(worse), self.quoted(better));
        match drawback {
            Some(drawback) => self.word_drawback(drawback, &worse, &better),
            None => format!("{better} does more for the rest of the game than {worse}."),
        }
    }
}

//! Why one guess is worse than another.

use super::reasons::Reason;
use super::solver::split;
use super::{Code, Mark, Mastermind, Move};
use crate::engine::{Contrast, Explainer, JobControl, Stopped, View};
use crate::text::{self, commas};

/// The most codes that a sentence lists.
const MOST_LISTED: usize = 4;

/// What is wrong with a guess, beside a better one. Each pair has the worse guess's figure first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Drawback {
    /// A row shows that it is not the code, and the better guess may be.
    RuledOut(Reason),
    /// Both tell every code apart, and only the better guess may be the code.
    CannotWin,
    /// These codes would all give it one mark, and the better guess leaves fewer together.
    Confuses(Mark, Vec<Code>),
    /// The most codes that can be left after each guess.
    LeavesMore([usize; 2]),
    /// How many different marks each guess can get.
    FewerAnswers([usize; 2]),
}

impl Contrast for Mastermind {
    type Drawback = Drawback;

    fn drawback(
        view: &View<Self>,
        worse: &Move,
        better: &Move,
        _: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        let (&Move::Guess(worse), &Move::Guess(better)) = (worse, better) else {
            return Ok(None);
        };
        let secrets = view.board.fitting(&view.round.rows);
        let splits = [worse, better].map(|guess| split(&secrets, guess));
        let [own, other] = splits.each_ref().map(|groups| {
            let largest = groups.iter().max_by_key(|(_, codes)| codes.len());
            largest.cloned().unwrap_or_default()
        });
        let largest = [own.1.len(), other.1.len()];
        let answers = splits.map(|groups| groups.len());
        let ruled_out = view
            .contradiction(worse)
            .filter(|_| secrets.contains(&better));
        Ok(
            if ruled_out.is_some() && largest == [1, 1] && secrets.len() > 2 {
                Some(Drawback::CannotWin)
            } else if let Some(reason) = ruled_out {
                Some(Drawback::RuledOut(reason))
            } else if largest[0] > largest[1] && largest[0] > MOST_LISTED {
                Some(Drawback::LeavesMore(largest))
            } else if largest[0] > largest[1] {
                Some(Drawback::Confuses(own.0, own.1))
            } else {
                (answers[0] < answers[1]).then_some(Drawback::FewerAnswers(answers))
            },
        )
    }

    fn word_drawback(&self, drawback: &Drawback, worse: &str, better: &str) -> String {
        match drawback {
            Drawback::RuledOut(reason) => self.word(reason, worse),
            Drawback::CannotWin => format!(
                "{worse} tells the codes apart too, but only {better} could also be the code, and win at once."
            ),
            Drawback::Confuses(mark, codes) => format!(
                "{worse} cannot tell {} apart, since each would give it {mark}.",
                text::list(codes.iter().map(Code::to_string))
            ),
            Drawback::LeavesMore(largest) => {
                let [own, other] = largest.map(commas);
                format!(
                    "After {worse} there could be {own} codes left to try, but after {better} at most {other}."
                )
            }
            Drawback::FewerAnswers([own, other]) => format!(
                "{worse} sorts the codes that fit into {own} groups by their marks, but {better} sorts them into {other}."
            ),
        }
    }
}

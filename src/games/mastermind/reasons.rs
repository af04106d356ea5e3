//! The reasons behind Mastermind's hints: what the rows prove, and what a guess would find out.

use super::deduction::{Deduction, first_steps};
use super::solver::split;
use super::{Code, Mark, Mastermind, Move, Row};
use crate::engine::{Explainer, JobControl, Spot, Stopped, View};
use crate::text::{self, commas};

/// A fact about a position or a guess that the coach can put into words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The number of codes that fit the rows.
    Left(usize),
    Deduced(Deduction),
    /// The codes that fitted before the last row.
    Suspects(Vec<Code>),
    /// If the guess earns this mark, these codes are left.
    Leaves(Mark, Vec<Code>),
    /// The number of the last row's pegs that are in the code, in any place.
    Shares(u8),
    OnlyCode,
    Fits,
    /// If the guess were the code, this row would have had these marks.
    Contradicts {
        row: usize,
        would_be: Mark,
    },
    /// The best guess, although it cannot be the code.
    Probe,
    /// The guess sorts the codes that fit, apart from itself, by their marks.
    Splits {
        groups: usize,
        largest: usize,
    },
}

impl Mastermind {
    pub(super) fn contradiction(&self, guess: Code) -> Option<Reason> {
        self.round.rows.iter().enumerate().find_map(|(row, made)| {
            let would_be = guess.mark(&made.guess);
            (would_be != made.mark).then_some(Reason::Contradicts { row, would_be })
        })
    }
}

impl Explainer for Mastermind {
    type Reason = Reason;

    fn position_reasons(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let secrets = view.board.fitting(&view.round.rows);
        let mut reasons = vec![Reason::Left(secrets.len())];
        // Only a start, so that the nudge leaves something to work out.
        let steps = first_steps(view.board, &view.round.rows).take(2);
        reasons.extend(steps.map(Reason::Deduced));
        // Where nothing is proved yet, the last row is the place to start.
        if let ([Reason::Left(2..)], Some(last)) = (&reasons[..], view.round.rows.last()) {
            reasons.push(Reason::Shares(last.mark.black + last.mark.white));
        }
        Ok(reasons)
    }

    fn explain(view: &View<Self>, mv: &Move, control: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let &Move::Guess(guess) = mv else {
            return Ok(Vec::new());
        };
        let secrets = view.board.fitting(&view.round.rows);
        let mut reasons = vec![match view.contradiction(guess) {
            None if secrets.len() == 1 => Reason::OnlyCode,
            None => Reason::Fits,
            Some(_) if view.best(&secrets, control)? == guess => Reason::Probe,
            Some(contradiction) => contradiction,
        }];
        if secrets.len() > 1 {
            let groups = split(&secrets, guess);
            let largest = groups
                .iter()
                .map(|(_, group)| group.len())
                .max()
                .unwrap_or(0);
            reasons.push(Reason::Splits {
                groups: groups.len(),
                largest,
            });
        }
        Ok(reasons)
    }

    fn spots(&self, reason: &Reason) -> Vec<Spot> {
        match reason {
            Reason::Deduced(step) => {
                let ruled_out = step.ruled_out.iter();
                let marks = ruled_out.map(|&(place, colour)| Spot::RuledOut { place, colour });
                step.rows()
                    .into_iter()
                    .map(Spot::Row)
                    .chain(marks)
                    .collect()
            }
            &Reason::Contradicts { row, .. } => vec![Spot::Row(row)],
            Reason::Shares(_) | Reason::Suspects(_) => vec![Spot::Row(self.round.rows.len() - 1)],
            _ => Vec::new(),
        }
    }

    fn word(&self, reason: &Reason, subject: &str) -> String {
        match *reason {
            Reason::Left(1) => "Only one code fits.".into(),
            Reason::Left(codes) if self.round.rows.is_empty() => {
                format!(
                    "Any of {} codes may be it, so ask about several colours at once.",
                    commas(codes)
                )
            }
            Reason::Left(codes) => format!("{} codes still fit.", commas(codes)),
            Reason::Deduced(ref step) => step.in_words(&self.round.rows),
            Reason::Suspects(ref codes) => format!(
                "It was one of {}. Only one of those gives the last row its marks.",
                text::list(codes.iter().map(Code::to_string))
            ),
            Reason::Leaves(mark, ref codes) => format!(
                "With {mark}, that leaves {}.",
                text::list(codes.iter().map(Code::to_string))
            ),
            Reason::Shares(pegs) => format!(
                "The code shares {} with the last row: keep that many, and try new colours for the rest.",
                text::count(pegs.into(), "peg")
            ),
            Reason::OnlyCode => format!("{subject} is the only code left that fits."),
            Reason::Fits => format!("{subject} could be the code."),
            Reason::Contradicts { row, would_be } => {
                let Row { guess, mark } = self.round.rows[row];
                format!(
                    "{subject} cannot be the code: row {} ({guess}) got {mark}, but would have got {would_be}.",
                    row + 1
                )
            }
            Reason::Probe => {
                format!("{subject} is a probe: it cannot be the code, but it tells you more.")
            }
            Reason::Splits { largest: 1, .. } => {
                format!("{subject} tells all the rest apart by their marks.")
            }
            Reason::Splits { groups: 1, largest } => {
                format!("{subject} cannot tell the {} left apart.", commas(largest))
            }
            Reason::Splits { groups, largest } => {
                format!(
                    "{subject} sorts the rest into {groups} groups by their marks, with {} in the largest.",
                    commas(largest)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{ChanceKey, Game, Params, Seat, Seed};

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn every_reason_is_true_of_its_position(seed in 0..9999_usize, rows in 1..5_usize) {
            let seed = Seed::new("reasons").nth(seed);
            let mut rng = seed.rng(ChanceKey::new("test", &[]));
            let mut game = Mastermind::start(&super::super::Params::default().setup(&seed).unwrap(), Mastermind::RULES).unwrap();
            let board = game.board;
            game.apply(&Move::Secret(board.deal(&mut rng))).unwrap();
            for _ in 0..rows {
                _ = game.apply(&Move::Guess(board.deal(&mut rng)));
            }
            let view = game.view(Seat(0));
            let rows = &view.round.rows;
            let fit_first = |count: usize| -> Vec<Code> {
                let agrees = |code: &Code| rows[..count].iter().all(|row| code.mark(&row.guess) == row.mark);
                board.fitting(&[]).into_iter().filter(agrees).collect()
            };
            let fit = fit_first(rows.len());
            let control = JobControl::default();
            let best = view.best(&fit, &control).unwrap();
            for guess in [best, fit[0], board.deal(&mut rng)] {
                let mut reasons = Mastermind::position_reasons(&view, &control).unwrap();
                reasons.extend(Mastermind::explain(&view, &Move::Guess(guess), &control).unwrap());
                for reason in reasons {
                    let holds = match reason.clone() {
                        Reason::Left(codes) => codes == fit.len(),
                        Reason::Deduced(step) => step.ruled_out.iter().all(|&(place, colour)| fit.iter().all(|code| code.pegs()[place] != colour)),
                        Reason::Leaves(..) | Reason::Suspects(_) => false,
                        Reason::Shares(pegs) => fit.iter().map(|code| code.mark(&rows[rows.len() - 1].guess)).all(|mark| mark.black + mark.white == pegs),
                        Reason::OnlyCode => fit == [guess],
                        Reason::Fits => fit.contains(&guess),
                        Reason::Contradicts { row, would_be } => would_be == rows[row].guess.mark(&guess) && would_be != rows[row].mark,
                        Reason::Probe => guess == best && !fit.contains(&guess),
                        Reason::Splits { groups, largest } => {
                            let others = || fit.iter().filter(|&&code| code != guess);
                            let sizes = board.marks().map(|mark| others().filter(|code| code.mark(&guess) == mark).count());
                            let sizes: Vec<usize> = sizes.filter(|&size| size > 0).collect();
                            sizes.len() == groups && sizes.iter().max() == Some(&largest)
                        }
                    };
                    prop_assert!(holds, "{reason:?} of {guess} after {rows:?}");
                }
            }
        }
    }
}

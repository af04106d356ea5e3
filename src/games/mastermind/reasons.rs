//! The reasons behind Mastermind's hints: what the rows prove, and what a guess would find out.

use super::solver::split;
use super::{Code, Mark, Mastermind, Move, digit};
use crate::engine::{Explainer, JobControl, Stopped, View};
use crate::text::{self, commas};

/// A fact about a position or a guess that the coach can put into words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The number of codes that fit the rows.
    Left(usize),
    /// No code that fits has any of these colours.
    Out(Vec<u8>),
    /// Every code that fits has this colour. `row`, counted from 0, is the first to prove it.
    In {
        colour: u8,
        row: usize,
    },
    Placed {
        colour: u8,
        place: usize,
    },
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
    /// The first row after which every code that fits has a colour.
    fn proved_in(&self, colour: u8) -> Option<usize> {
        let rows = &self.round.rows;
        let is_proof = |&row: &usize| {
            self.board
                .fitting(&rows[..=row])
                .iter()
                .all(|code| code.pegs().contains(&colour))
        };
        (0..rows.len()).find(is_proof)
    }

    fn contradiction(&self, guess: Code) -> Option<Reason> {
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
        let first = secrets.first().ok_or(Stopped)?;
        let holders = |colour: u8| {
            secrets
                .iter()
                .filter(|code| code.pegs().contains(&colour))
                .count()
        };
        let colours = 0..view.board.colours as u8;
        let out: Vec<u8> = colours
            .clone()
            .filter(|&colour| holders(colour) == 0)
            .collect();
        // One fact of each kind, so that the nudge leaves something to work out.
        let placed = first
            .pegs()
            .iter()
            .copied()
            .enumerate()
            .find(|&(place, colour)| secrets.iter().all(|code| code.pegs()[place] == colour));
        let present = colours
            .filter(|&colour| placed.is_none_or(|(_, other)| other != colour))
            .find(|&colour| holders(colour) == secrets.len());
        let mut reasons = vec![Reason::Left(secrets.len())];
        if !out.is_empty() {
            reasons.push(Reason::Out(out));
        }
        reasons.extend(present.and_then(|colour| {
            Some(Reason::In {
                colour,
                row: view.proved_in(colour)?,
            })
        }));
        reasons.extend(placed.map(|(place, colour)| Reason::Placed { colour, place }));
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
            Reason::Out(ref colours) => {
                let names = text::list(colours.iter().map(|&colour| digit(colour).to_string()));
                format!(
                    "{names} {} out.",
                    if colours.len() == 1 { "is" } else { "are" }
                )
            }
            Reason::In { colour, row } if !self.round.rows[row].guess.pegs().contains(&colour) => {
                format!(
                    "By row {}, there has to be a {} somewhere.",
                    row + 1,
                    digit(colour)
                )
            }
            Reason::In { colour, row } => {
                format!("Row {} puts a {} somewhere.", row + 1, digit(colour))
            }
            Reason::Placed { colour, place } => {
                format!("Peg {} is a {}.", place + 1, digit(colour))
            }
            Reason::Shares(pegs) => format!(
                "The code shares {} with the last row: keep that many, and try new colours for the rest.",
                text::count(pegs.into(), "peg")
            ),
            Reason::OnlyCode => format!("{subject} is the only code that fits every row."),
            Reason::Fits => format!("{subject} could be the code."),
            Reason::Contradicts { row, would_be } => {
                format!(
                    "{subject} cannot be the code: row {} would have had {would_be}.",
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
                        Reason::Out(out) => fit.iter().all(|code| out.iter().all(|colour| !code.pegs().contains(colour))),
                        Reason::In { colour, row } => {
                            let all_have = |count| fit_first(count).iter().all(|code| code.pegs().contains(&colour));
                            all_have(row + 1) && !all_have(row)
                        }
                        Reason::Placed { colour, place } => fit.iter().all(|code| code.pegs()[place] == colour),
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

//! Plays the solver against every secret of a board, and says which boards can be solved exactly.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::solver::split;
use super::symmetry::Symmetry;
use super::{BoardSpec, Code, Solver};
use crate::engine::{JobControl, Stopped};

impl BoardSpec {
    /// For 3, 4, 5 and 6 pegs: the most colours for which a proof ends within a minute or so.
    const PROVABLE: [usize; 4] = [10, 8, 5, 4];

    /// The largest boards that [`BoardSpec::is_provable`] allows, in words.
    pub(crate) fn proof_limit() -> String {
        let sizes = (3..)
            .zip(Self::PROVABLE)
            .map(|(pegs, colours)| format!("{pegs} pegs of {colours} colours"));
        format!(
            "{}, or any board of up to 720 codes",
            sizes.collect::<Vec<_>>().join(", ")
        )
    }

    pub(crate) fn is_provable(self) -> bool {
        self.colours <= Self::PROVABLE[self.pegs - 3] || self.size() <= 720
    }

    /// Whether the exact search is quick enough for a hint.
    pub(crate) fn is_small(self) -> bool {
        self.size() <= 360 || (self.pegs == 4 && self.colours <= 6)
    }
}

impl Solver {
    /// For each secret in rising order, the guesses that find it.
    pub(crate) fn play_all(&self, control: &JobControl) -> Result<Vec<Vec<Code>>, Stopped> {
        let mut lines = self.play(
            &self.board.fitting(&[]),
            &self.symmetry(&[]),
            &[],
            &AtomicUsize::new(0),
            control,
        )?;
        lines.sort_unstable_by_key(|line| line.last().copied());
        Ok(lines)
    }

    fn play(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        before: &[Code],
        found: &AtomicUsize,
        control: &JobControl,
    ) -> Result<Vec<Vec<Code>>, Stopped> {
        let guess = self.choose(secrets, symmetry, control)?;
        let line = [before, &[guess]].concat();
        let after = symmetry.after(guess);
        let parts = split(secrets, guess)
            .into_par_iter()
            .map(|(_, part)| self.play(&part, &after, &line, found, control));
        let mut lines: Vec<Vec<Code>> = parts
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
            .collect();
        if secrets.contains(&guess) {
            control.report(found.fetch_add(1, Relaxed), self.board.size())?;
            lines.push(line);
        }
        Ok(lines)
    }
}

/// The least cost of a set of secrets, by trying every guess, with no bounds and no symmetry.
#[cfg(any(test, feature = "bench"))]
pub(crate) fn baseline(
    guesses: &[Code],
    secrets: &[Code],
    known: &mut std::collections::HashMap<Vec<Code>, usize>,
) -> usize {
    if let Some(&cost) = known.get(secrets) {
        return cost;
    }
    if secrets.len() < 3 {
        return 2 * secrets.len() - 1;
    }
    let splits = guesses
        .iter()
        .map(|&guess| split(secrets, guess))
        .filter(|parts| parts[0].1.len() < secrets.len());
    let costs = splits.map(|parts| {
        parts
            .iter()
            .map(|(_, part)| baseline(guesses, part, known))
            .sum::<usize>()
    });
    let cost = secrets.len() + costs.min().unwrap_or(0);
    known.insert(secrets.to_vec(), cost);
    cost
}

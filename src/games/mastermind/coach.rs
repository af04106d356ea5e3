//! Bots, hints and verdicts for Mastermind.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{Code, Mastermind, Move, Phase, Row, Solver};
use crate::engine::{
    Advice, Coach, Expectation, JobControl, Level, Scale, SeededRng, Stopped, Unit, Verdict, View,
    lock, pick,
};
use crate::text::count;

const SCALE: Scale = Scale {
    unit: Unit::Guesses,
    blunder: 0.5,
};
/// Answers are cached up to this many rows. Later positions are quick to solve and seldom recur.
const CACHED_ROWS: usize = 3;

/// A solver, with the best guesses that it has found for early positions.
pub(crate) struct CachedSolver {
    solver: Solver,
    answers: Mutex<FxHashMap<Vec<Row>, Code>>,
}

impl Mastermind {
    fn cached_solver(&self) -> Arc<CachedSolver> {
        self.cached_solver.get_or(|| CachedSolver {
            solver: Solver::new(self.board, self.board.is_small()),
            answers: Mutex::default(),
        })
    }

    fn is_last_guess(&self) -> bool {
        self.round.rows.len() + 1 == self.board.guesses
    }

    pub(super) fn best(&self, secrets: &[Code], control: &JobControl) -> Result<Code, Stopped> {
        if self.is_last_guess() {
            return secrets.first().copied().ok_or(Stopped);
        }
        let cached_solver = self.cached_solver();
        let answers = || lock(&cached_solver.answers);
        if let Some(&known) = answers().get(&self.round.rows) {
            return Ok(known);
        }
        let guess = cached_solver.solver.choose(
            secrets,
            &cached_solver.solver.symmetry(&self.round.rows),
            control,
        )?;
        if self.round.rows.len() <= CACHED_ROWS {
            answers().insert(self.round.rows.clone(), guess);
        }
        Ok(guess)
    }

    /// The guesses to expect from here, this one included.
    pub(super) fn rate(
        &self,
        secrets: &[Code],
        guess: Code,
        control: &JobControl,
    ) -> Result<f64, Stopped> {
        let solver = &self.cached_solver().solver;
        let guesses = if self.is_last_guess() {
            2.0 - f64::from(secrets.contains(&guess)) / secrets.len() as f64
        } else {
            solver.rate(secrets, &solver.symmetry(&self.round.rows), guess, control)
        };
        control.check().map(|()| guesses)
    }
}

impl Coach for Mastermind {
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Move, Stopped> {
        let mut any_fitting = || pick(&view.board.fitting(&view.round.rows), rng).ok_or(Stopped);
        Ok(match (view.phase, level) {
            // Marking by any code that fits is the same as having drawn one at the start.
            (Phase::Marking(guess), _) => Move::Mark(any_fitting()?.mark(&guess)),
            (Phase::Guessing, Level::Casual) => Move::Guess(any_fitting()?),
            (Phase::Guessing, Level::Expert) => {
                Move::Guess(view.best(&view.board.fitting(&view.round.rows), control)?)
            }
            (Phase::Guessing, Level::Rival(rival)) => {
                Move::Guess(view.rival_guess(rival, rng, control)?)
            }
            (Phase::Guessing, Level::Random) => {
                let mut codes = std::iter::repeat_with(|| view.board.deal(rng));
                Move::Guess(
                    codes
                        .find(|&code| view.round.rows.iter().all(|row| row.guess != code))
                        .ok_or(Stopped)?,
                )
            }
            (Phase::Setting, _) => Move::Secret(view.board.deal(rng)),
            (Phase::Correcting | Phase::Over, _) => return Err(Stopped),
        })
    }

    fn scale(&self) -> Scale {
        SCALE
    }

    fn advise(view: &View<Self>, control: &JobControl) -> Result<Advice<Move>, Stopped> {
        match view.phase {
            Phase::Guessing => {}
            Phase::Setting => {
                return Ok(Advice::no_move(
                    "Any code will do. The hardest to guess is one with no pattern.",
                ));
            }
            _ => {
                return Ok(Advice::no_move(
                    "Black: right colour, right place. White: right colour, wrong place. Each peg counts once.",
                ));
            }
        }
        let secrets = view.board.fitting(&view.round.rows);
        let guess = view.best(&secrets, control)?;
        let reason = match secrets.len() {
            1 => format!("Try {guess}: it is the only code that fits."),
            left if view.is_last_guess() => {
                format!(
                    "Try {guess}: it is one of {} that fit.",
                    count(left, "code")
                )
            }
            left => format!(
                "Try {guess}: {} fit. On average you would need {:.2} more guesses.",
                count(left, "code"),
                view.rate(&secrets, guess, control)?
            ),
        };
        Ok(Advice {
            spots: Vec::new(),
            best: Some(Move::Guess(guess)),
            reason,
            exact: view.board.is_small() || view.is_last_guess() || secrets.len() == 1,
        })
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        control: &JobControl,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        let &Move::Guess(guess) = mv else {
            return Ok(None);
        };
        let secrets = view.board.fitting(&view.round.rows);
        let best = view.best(&secrets, control)?;
        let so_far = view.round.rows.len() as f64;
        let expected = Expectation {
            best: so_far + view.rate(&secrets, best, control)?,
            chosen: so_far + view.rate(&secrets, guess, control)?,
        };
        Ok(Some(Verdict {
            best: Move::Guess(best),
            expected,
            exact: view.board.is_small(),
        }))
    }
}

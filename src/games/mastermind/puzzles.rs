//! Mastermind's puzzles. A move's value is the number of guesses still needed, on average.

use serde_json::{Value, json};

use super::deduction::{Because, solution};
use super::reasons::Reason;
use super::solver::split;
use super::{Code, Mastermind, Move, Row};
use crate::engine::{
    Explainer, JobControl, Line, MoveValues, PuzzleSource, SeededRng, Stopped, Theme, Unit, View,
};

const DEDUCE: Theme = Theme {
    id: "deduce",
    name: "Deduce the code",
    idea: "Start with the row that has the fewest marks, since it rules colours out. Then test your idea against every row: would it have earned those very marks?",
    unit: Unit::Guesses,
    margin: 1.0,
    is_easy: true,
    line: None,
};
const SPLIT: Theme = Theme {
    id: "split",
    name: "Split the suspects",
    idea: "Several codes fit, but they are not equal as guesses. Pick the one that would earn different marks from each of the others.",
    unit: Unit::Guesses,
    margin: 0.1,
    is_easy: false,
    line: None,
};
pub(super) const PROBE: Theme = Theme {
    id: "probe",
    name: "Probe",
    idea: "When the suspects are much alike, trying them one by one is slow. A guess that cannot win may tell them all apart at once.",
    unit: Unit::Guesses,
    margin: 0.1,
    is_easy: false,
    line: None,
};

const ASK_THEN_ANSWER: Theme = Theme {
    id: "ask-then-answer",
    name: "Ask, then answer",
    idea: "Two moves. First make the guess that tells the suspects apart. Then read its marks, and name the code.",
    line: Some(Line {
        first: &SPLIT,
        then: &DEDUCE,
        most_moves: 2,
    }),
    ..SPLIT
};

/// The most fitting codes that a player is asked to hold in mind.
const MOST_CANDIDATES: usize = 8;
const MOST_ROWS: usize = 6;
/// The most steps in the working of a deduction, and the most of them that start by supposing.
const MOST_STEPS: usize = 11;
const MOST_TRIALS: usize = 2;

impl Mastermind {
    /// Whether the last row was a guess at one of a few suspects, which tells them all apart.
    fn follows_split(&self, suspects: &[Code]) -> bool {
        self.round.rows.last().is_some_and(|last| {
            (4..=MOST_CANDIDATES).contains(&suspects.len())
                && suspects.contains(&last.guess)
                && split(suspects, last.guess).len() + 1 == suspects.len()
        })
    }
}

impl PuzzleSource for Mastermind {
    const THEMES: &'static [Theme] = &[DEDUCE, SPLIT, PROBE, ASK_THEN_ANSWER];

    fn search_move(theme: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Move> {
        let rows = &view.round.rows;
        let guess = view.board.deal(rng);
        let has_room = rows.len() < MOST_ROWS && rows.iter().all(|row| row.guess != guess);
        (has_room && (*theme == DEDUCE || view.board.fitting(rows).len() > 3))
            .then_some(Move::Guess(guess))
    }

    fn value_moves(
        theme: &Theme,
        view: &View<Self>,
        control: &JobControl,
    ) -> Result<Option<MoveValues<Move>>, Stopped> {
        let rows = &view.round.rows;
        let secrets = view.board.fitting(rows);
        let wanted = if *theme == DEDUCE {
            1..=1
        } else {
            4..=MOST_CANDIDATES
        };
        if !wanted.contains(&secrets.len()) {
            return Ok(None);
        }
        let rated = |guesses: Vec<Code>| -> Result<Vec<(Move, f64)>, Stopped> {
            let untried = guesses
                .into_iter()
                .filter(|&guess| rows.iter().all(|row| row.guess != guess));
            untried
                .map(|guess| Ok((Move::Guess(guess), view.rate(&secrets, guess, control)?)))
                .collect()
        };
        if *theme == SPLIT {
            // Most positions fail here, before every code on the board is rated.
            let candidates = rated(secrets.clone())?;
            let least = candidates
                .iter()
                .map(|candidate| candidate.1)
                .fold(f64::MAX, f64::min);
            if least >= 2.0
                || candidates
                    .iter()
                    .filter(|candidate| candidate.1 < least + theme.margin)
                    .count()
                    > 1
            {
                return Ok(None);
            }
        }
        let blacks: u8 = rows.iter().map(|row| row.mark.black).max().unwrap_or(0);
        let intricacy = if *theme == DEDUCE {
            1.0 - f64::from(blacks) / 3.0
        } else {
            (secrets.len() - 4) as f64 / 5.0 + 0.2 * f64::from(*theme == PROBE)
        };
        Ok(Some(MoveValues {
            figures: rated(view.board.fitting(&[]))?,
            intricacy,
        }))
    }

    fn suits(&self, theme: &Theme, answer: &Move) -> bool {
        if *theme == DEDUCE {
            return solution(self.board, &self.round.rows).is_some_and(|steps| {
                let trials = steps
                    .iter()
                    .filter(|step| matches!(step.because, Because::Trial { .. }));
                steps.len() <= MOST_STEPS && trials.count() <= MOST_TRIALS
            });
        }
        let fits = self
            .board
            .fitting(&self.round.rows)
            .into_iter()
            .any(|code| *answer == Move::Guess(code));
        fits != (*theme == PROBE)
    }

    fn pointers(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let rows = &view.round.rows;
        // Where several codes fit, the task lists them, and there is nothing to deduce.
        let (Some((_, earlier)), [_]) = (rows.split_last(), &view.board.fitting(rows)[..]) else {
            return Ok(Vec::new());
        };
        let suspects = view.board.fitting(earlier);
        if !view.follows_split(&suspects)
            && let Some(steps) = solution(view.board, rows)
        {
            return Ok(steps.into_iter().map(Reason::Deduced).collect());
        }
        Ok(vec![Reason::Suspects(suspects)])
    }

    fn explain_in_theme(
        _: &Theme,
        view: &View<Self>,
        mv: &Move,
        control: &JobControl,
    ) -> Result<Vec<Reason>, Stopped> {
        let mut reasons = Self::explain(view, mv, control)?;
        if let (&Move::Guess(guess), Some(_)) = (
            mv,
            reasons.pop_if(|last| matches!(last, Reason::Splits { .. })),
        ) {
            let groups = split(&view.board.fitting(&view.round.rows), guess);
            reasons.extend(
                groups
                    .into_iter()
                    .map(|(mark, codes)| Reason::Leaves(mark, codes)),
            );
        }
        Ok(reasons)
    }

    fn task(&self, theme: &Theme) -> String {
        if *theme == DEDUCE {
            return "Exactly one code fits these rows. Which? You have one try.".into();
        }
        let candidates = crate::text::list(
            self.board
                .fitting(&self.round.rows)
                .iter()
                .map(Code::to_string),
        );
        format!(
            "The codes that fit are {candidates}. Which guess finishes soonest? It need not be one of them."
        )
    }

    fn position_json(&self, _: &Theme) -> Value {
        let row = |row: &Row| json!({"guess": row.guess, "black": row.mark.black, "white": row.mark.white});
        let rows: Vec<Value> = self.round.rows.iter().map(row).collect();
        json!({"pegs": self.board.pegs, "colours": self.board.colours, "rows": rows})
    }

    fn answer_json(&self, mv: &Move) -> Value {
        if let Move::Guess(guess) = mv {
            json!(guess)
        } else {
            Value::Null
        }
    }
}

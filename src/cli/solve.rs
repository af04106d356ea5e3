//! `recess solve`: runs a game's solver, and prints the result.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::Failure;
use super::args::{Format, Solve, SolveOutput};
use super::output::{answer, histogram, say_all, warn_all, with_progress};
use crate::content;
use crate::games::dice;
use crate::games::genz::{self, Stats, Student, Tuning};
use crate::games::hangman::{self, Lexicon, Word};
use crate::games::mastermind::{BoardSpec, Solver};
use crate::text::commas;

pub(crate) fn run(game: Solve) -> Result<(), Failure> {
    match game {
        Solve::Genz { day, stats, format } => solve_genz(usize::from(day) - 1, &stats, format),
        Solve::Mastermind {
            pegs,
            colours,
            no_repeats,
            optimal,
            thorough,
            output,
        } => solve_mastermind(
            BoardSpec {
                pegs,
                colours,
                repeats: !no_repeats,
                ..BoardSpec::CLASSIC
            },
            optimal,
            thorough,
            output,
        ),
        Solve::Hangman {
            words: known,
            secrets,
            output,
        } => solve_hangman(known.as_deref(), secrets.as_deref(), output),
        Solve::Dice(format) => {
            let score = with_progress(dice::ValueTable::solve)?.to_come(dice::CardState::default());
            answer(format, json!({"expected_score": score}), || {
                vec![format!("Best solitaire play averages {score:.4}.")]
            })
        }
    }
}

fn solve_genz(day: usize, stats: &[i16], format: Format) -> Result<(), Failure> {
    let tuning = Tuning::classic();
    const MOST: i16 = Tuning::LARGEST;
    let stats = match *stats {
        [] => tuning.start,
        [
            energy @ 0..=MOST,
            money,
            grades @ 0..=MOST,
            happiness @ 0..=MOST,
        ] if (-MOST..=MOST).contains(&money) => Stats {
            energy,
            money,
            grades,
            happiness,
        },
        _ => {
            return Err(Failure::Usage(format!(
                "--stats takes four numbers up to {MOST}, such as 50,100,50,50. Only Money may be negative."
            )));
        }
    };
    let week = genz::week(&tuning, &Default::default());
    let student = Student {
        stats,
        ..Student::default()
    };
    let solution = with_progress(|control| genz::Solution::new(&week, day, student, control))?;
    let (plan, prospect) = solution.best(day, student);
    let ids: Vec<&str> = plan.activities().map(genz::Activity::id).collect();
    answer(
        format,
        json!({"expected_score": prospect.top_score, "thrive_chance": prospect.thrive.min(1.0), "plan": ids}),
        || {
            vec![
                format!(
                    "The coach's plan for {}: {}.",
                    genz::WEEKDAYS[day],
                    plan.name()
                ),
                format!(
                    "Highest chance of thriving: {:.6}%",
                    prospect.thrive * 100.0
                ),
                format!("Highest expected score: {:.6}", prospect.top_score),
            ]
        },
    )
}

fn solve_mastermind(
    board: BoardSpec,
    optimal: bool,
    thorough: bool,
    output: SolveOutput,
) -> Result<(), Failure> {
    board.validate().map_err(|bad| Failure::Usage(bad.0))?;
    if optimal && !board.is_provable() {
        return Err(Failure::Usage(format!(
            "That search is too large to finish. The limit for --optimal is {}.",
            BoardSpec::proof_limit()
        )));
    }
    let proved = optimal || board.is_small();
    let solver = if thorough && !proved {
        Solver::thorough(board)
    } else {
        Solver::new(board, proved)
    };
    let lines = with_progress(|control| solver.play_all(control))?;
    if output.transcript {
        return say_all(lines.iter().map(|line| {
            line.iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        }));
    }
    let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
    for line in lines.iter() {
        *lengths.entry(line.len()).or_default() += 1;
    }
    let total: usize = lines.iter().map(Vec::len).sum();
    answer(
        output.format,
        json!({"secrets": lines.len(), "total_guesses": total, "max_guesses": lengths.keys().last(), "optimal": proved}),
        || {
            let mean = total as f64 / lines.len() as f64;
            let proof = if proved { ", proved optimal" } else { "" };
            [
                vec![format!(
                    "{} secrets take {} guesses, or {mean:.4} each{proof}.",
                    commas(lines.len()),
                    commas(total)
                )],
                histogram("Guesses", lengths),
            ]
            .concat()
        },
    )
}

fn solve_hangman(
    known: Option<&Path>,
    secrets: Option<&Path>,
    output: SolveOutput,
) -> Result<(), Failure> {
    let read = |path: &Path| -> Result<Vec<Word>, Failure> {
        let loaded = content::words(&content::Source::read(path)?, &Default::default()).loaded?;
        warn_all(&loaded.notices);
        Ok(loaded.value.into_iter().map(|listed| listed.word).collect())
    };
    let own = known.map(read).transpose()?;
    let listed = secrets.map(read).transpose()?;
    let known = own.as_deref().unwrap_or_else(|| hangman::dictionary());
    let secrets = listed.as_deref().unwrap_or(known);
    let lexicon = Lexicon::new(known.iter().map(Word::as_str), &hangman::Spelling::Folded);
    let attempts =
        with_progress(|control| lexicon.play_all(secrets, hangman::EXPERT_WIDTH, control))?;
    if output.transcript {
        return say_all(
            secrets
                .iter()
                .zip(&attempts)
                .map(|(secret, attempt)| format!("{} {}", secret.as_str(), attempt.tried)),
        );
    }
    let all = secrets.len();
    let wins = attempts.iter().filter(|attempt| attempt.won).count();
    answer(output.format, json!({"secrets": all, "wins": wins}), || {
        vec![format!(
            "Won {} of {} secrets ({:.2}%), and lost {}.",
            commas(wins),
            commas(all),
            wins as f64 * 100.0 / all as f64,
            commas(all - wins)
        )]
    })
}

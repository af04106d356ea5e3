//! `recess puzzle`: chooses the puzzles to play, or prints some as JSON.

use serde_json::{Value, json};

use super::Failure;
use super::args::Puzzles;
use super::output::say;
use crate::catalogue::{GameId, Playable, nth_puzzle, puzzle, with_game};
use crate::engine::{JobControl, Seed, Stopped, Theme, seat_name};
use crate::session::{PuzzleChoice, PuzzleCourse};
use crate::store::{Store, fresh_seed};

/// The game and the theme that were named. A theme alone names its game.
fn named(args: &Puzzles) -> Result<Option<(GameId, Option<&'static Theme>)>, Failure> {
    let Some(id) = &args.theme else {
        return Ok(args.game.map(|game| (game, None)));
    };
    let games = GameId::ALL
        .into_iter()
        .filter(|&game| args.game.is_none_or(|only| only == game));
    let themes: Vec<(GameId, &Theme)> = games
        .flat_map(|game| game.themes().iter().map(move |theme| (game, theme)))
        .collect();
    let Some(&(game, theme)) = themes.iter().find(|(_, theme)| theme.id == id) else {
        let ids: Vec<&str> = themes.iter().map(|(_, theme)| theme.id).collect();
        return Err(Failure::Usage(format!(
            "There is no theme \"{id}\". Choose from: {}.",
            ids.join(", ")
        )));
    };
    Ok(Some((game, Some(theme))))
}

/// The puzzles that the arguments ask for. `None` leaves the choice to the player.
pub(super) fn choice(args: &Puzzles, store: &Store) -> Result<Option<PuzzleChoice>, Failure> {
    let (game, theme) = match named(args)? {
        Some(named) => named,
        None if args.seed.is_some() => {
            return Err(Failure::Usage(
                "Name the game that the seed is for, as in: recess puzzle dice --seed otter".into(),
            ));
        }
        None => return Ok(None),
    };
    let course = match args {
        Puzzles { streak: true, .. } => PuzzleCourse::Streak,
        Puzzles { mistakes: true, .. } => PuzzleCourse::Mistakes,
        _ => PuzzleCourse::Rated {
            theme,
            seed: args.seed.as_deref().map(Seed::new),
        },
    };
    Ok(Some(PuzzleChoice {
        game,
        player: store.players.present(),
        course,
    }))
}

/// Prints puzzles as JSON. With no game named, the games rotate.
pub(super) fn print(args: &Puzzles) -> Result<(), Failure> {
    let named = named(args)?;
    let series = args.seed.as_deref().map_or_else(fresh_seed, Seed::new);
    let games = GameId::ALL.len();
    let make = |index: usize| match named {
        Some((game, theme)) => with_game!(game, G => describe::<G>(theme, &series, index)),
        None => {
            with_game!(GameId::ALL[index % games], G => describe::<G>(None, &series, index / games))
        }
    };
    let puzzles = (0..args.count.unwrap_or(1) as usize).map(make);
    say(Value::Array(puzzles.collect::<Result<_, Stopped>>()?))
}

fn describe<G: Playable>(
    theme: Option<&'static Theme>,
    series: &Seed,
    index: usize,
) -> Result<Value, Stopped> {
    let control = JobControl::default();
    let (theme, seed) = nth_puzzle::<G>(theme, series, index);
    let puzzle = puzzle::<G>(theme, &seed, &seat_name("", 0), &control)?;
    let steps: Vec<String> = puzzle
        .steps(&control)?
        .into_iter()
        .map(|step| step.text)
        .collect();
    let later = std::iter::successors(puzzle.next.as_deref(), |next| next.next.as_deref());
    let later = later.map(|next| json!({"task": next.task(), "position": next.view().position_json(theme), "answer": next.view().answer_json(&next.answer)}));
    Ok(json!({
        "game": G::ID,
        "theme": theme.id,
        "rating": puzzle.rating,
        "task": puzzle.task(),
        "position": puzzle.view().position_json(theme),
        "answer": puzzle.view().answer_json(&puzzle.answer),
        "reason": steps.join(" "),
        "steps": steps,
        "runner_up": puzzle.runner_up().map(|mv| puzzle.view().answer_json(mv)),
        "then": later.collect::<Vec<Value>>(),
    }))
}

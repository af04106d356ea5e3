//! The coach's review as lines of text.

use std::sync::Arc;

use super::{Console, PlainExit, puzzles};
use crate::catalogue::Playable;
use crate::engine::{Decision, Grade, Playthrough, Prompt, Review};
use crate::session::{PuzzleChoice, PuzzleCourse};
use crate::store::Store;

pub(super) fn review<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: &Playthrough<G>,
) -> Result<(), PlainExit> {
    let copy = game.clone();
    let reviews = console
        .workers
        .wait_for(move |control| Review::all(&copy, control))?;
    let mut mistakes: Vec<(&Review, &Decision)> = Vec::new();
    for review in &reviews {
        console.say(format!(
            "\n{}: accuracy {}.",
            review.name,
            review.accuracy_in_words()
        ))?;
        console.say(review.main_lesson(|made| &made.spoken))?;
        for (place, made) in review.decisions.iter().enumerate() {
            let verdict = match made.grade {
                Grade::Best => "Best.".into(),
                Grade::Sound => format!("Sound, and about level with {}.", made.best),
                Grade::Mistake | Grade::Blunder => {
                    mistakes.push((review, made));
                    let turning = if review.turning_point() == Some(place) {
                        ", the turning point"
                    } else {
                        ""
                    };
                    let estimate = if made.exact { "" } else { " (estimate)" };
                    format!(
                        "Mistake {}{turning}, which cost {}{estimate}. {}",
                        mistakes.len(),
                        review.cost(made),
                        made.lesson
                    )
                }
            };
            console.say(format!("{}. {verdict}", made.spoken))?;
        }
        console.say_all(review.luck_in_words())?;
    }
    while !mistakes.is_empty() {
        let entry = console.ask("Type a mistake's number to try it again, or press Enter")?;
        match Prompt::choice(&entry, mistakes.len()).map(|place| mistakes[place]) {
            _ if entry.is_empty() => break,
            Ok((review, made)) => {
                let course = PuzzleCourse::Retry {
                    game: Arc::new(G::any(game.clone())),
                    moves: made.index,
                };
                puzzles::train(
                    console,
                    store,
                    PuzzleChoice {
                        game: G::GAME,
                        player: store.players.named_or_present(&review.name),
                        course,
                    },
                )?;
            }
            Err(why) => console.say(why)?,
        }
    }
    Ok(())
}

//! The coach's review as lines of text.

use std::sync::Arc;

use super::console::until_back;
use super::{Console, PlainExit, puzzles};
use crate::catalogue::Playable;
use crate::engine::{Decision, Grade, Playthrough, Prompt, Review};
use crate::menus::review::{NO_CHOICES, NO_MISTAKE};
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
    for review in &reviews {
        console.say(format!("\nThe coach's review for {}.", review.name))?;
        console.say_all(review.praise(|made| &made.spoken_moment))?;
        match review.main_lesson(|made| &made.spoken_moment) {
            Some(lesson) => console.say(format!("To learn: {}", lesson.join(" ")))?,
            None => console.say(NO_MISTAKE)?,
        }
        answer_questions(console, store, game, review)?;
    }
    console.say_all(reviews.is_empty().then_some(NO_CHOICES))
}

/// Reads out every move, or sets a mistake again, for as long as the player asks.
fn answer_questions<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: &Playthrough<G>,
    review: &Review,
) -> Result<(), PlainExit> {
    let all = review.decisions.iter();
    let mistakes: Vec<&Decision> = all.filter(|made| made.is_mistake()).collect();
    let question = if mistakes.is_empty() {
        "Type all to hear every move, or press Enter to go on"
    } else {
        "Type try to try that again, all to hear every move, or press Enter to go on"
    };
    loop {
        let entry = console.ask(question)?.to_lowercase();
        let made = match (entry.as_str(), review.turning_point()) {
            ("", _) => return Ok(()),
            ("all", _) => {
                tell_every_move(console, review)?;
                continue;
            }
            ("try", Some(place)) => &review.decisions[place],
            _ => match Prompt::choice(&entry, mistakes.len()) {
                Ok(place) => mistakes[place],
                Err(_) => {
                    console.say("That is not one of the choices.")?;
                    continue;
                }
            },
        };
        let choice = PuzzleChoice {
            game: G::GAME,
            player: store.players.named_or_present(&review.name),
            course: PuzzleCourse::Retry {
                game: Arc::new(G::any(game.clone())),
                moves: made.index,
            },
        };
        until_back(puzzles::train(console, store, choice))?;
    }
}

fn tell_every_move(console: &mut Console, review: &Review) -> Result<(), PlainExit> {
    let mut mistakes: usize = 0;
    for made in &review.decisions {
        let verdict = match made.grade {
            Grade::Best => "The best move.".into(),
            Grade::Sound => "A good move.".into(),
            Grade::Mistake | Grade::Blunder => {
                mistakes += 1;
                format!("Mistake {mistakes}. {}", review.comment(made))
            }
        };
        console.say(format!(
            "{}: {}. {verdict}",
            made.spoken_moment, made.chosen
        ))?;
    }
    console.say(review.good_moves_in_words())?;
    console.say_all(review.luck_in_words())?;
    console.say_all((mistakes > 0).then_some("Type a mistake's number to try it again."))
}

//! The one driver for every game. Each game supplies its wording.

use super::input::{ask, ask_secretly, list};
use crate::catalogue::Playable;
use crate::cli::Failure;
use crate::cli::output::{say, say_all};
use crate::engine::{Advice, IllegalMove, Playthrough, Reply, Review, Seat, Watch};
use crate::store::{SavedGame, Store};
use crate::text::percent;

const COMMANDS: &str =
    "At any prompt: /hint, /undo, /redo, /resign, /help, or /quit to save and leave.";

pub(crate) fn play<G: Playable>(store: &Store, mut saved: SavedGame<G>) -> Result<(), Failure> {
    let guide = G::GAME.guide();
    say(format!(
        "\n{}, seed {}.\n{COMMANDS}",
        saved.game().state().title(),
        saved.game().header.seed
    ))?;
    // Kept apart from the full screen's tips, which teach other things.
    let tips = format!("{} in plain text", guide.name);
    if store.first_sight(&tips) {
        say_all(guide.rules.first())?;
    }
    let mut told = saved.game().steps().len().saturating_sub(4);
    let mut warned = None;
    loop {
        let game = saved.game();
        say_all(
            game.log(told.min(game.steps().len())..game.steps().len()).map(|remark| remark.text),
        )?;
        told = game.steps().len();
        if saved.trouble != warned {
            warned.clone_from(&saved.trouble);
            say_all(&warned)?;
        }
        match game.to_act() {
            None => return finish(&saved),
            Some((seat, Some(level))) => {
                let mv = G::choose(
                    level,
                    &game.state().view(seat),
                    &mut game.bot_dealer(),
                    &Watch::default(),
                )?;
                saved.play(mv).map_err(|illegal| Failure::Data(illegal.0))?;
            }
            Some((seat, None)) => turn(&mut saved, seat)?,
        }
    }
}

/// Asks until the game has moved.
fn turn<G: Playable>(saved: &mut SavedGame<G>, seat: Seat) -> Result<(), Failure> {
    let prompt = saved.game().state().prompt();
    say_all([String::new()].iter().chain(&prompt.status))?;
    list(&prompt.choices)?;
    loop {
        let entry =
            if prompt.secret { ask_secretly(&prompt.question) } else { ask(&prompt.question) }?;
        let moved: Result<(), IllegalMove> = match entry.as_str() {
            "/undo" => saved.undo(),
            "/redo" => saved.redo(),
            "/resign" => {
                saved.resign();
                Ok(())
            }
            "/help" | "help" | "?" if entry.starts_with('/') || !prompt.choices.is_empty() => {
                say_all(G::GAME.guide().rules.iter().map(String::as_str).chain([COMMANDS]))?;
                continue;
            }
            "/hint" => {
                let advice = G::advise(&saved.game().state().view(seat), &Watch::default())
                    .unwrap_or_else(|stopped| Advice::no_move(&stopped.to_string()));
                if advice.best.is_some() {
                    saved.assist();
                }
                say(advice.text())?;
                continue;
            }
            _ => match saved.game().state().interpret(&entry) {
                Ok(Reply::Say(lines)) => {
                    say_all(lines)?;
                    continue;
                }
                Ok(Reply::Move(mv)) => saved.play(mv),
                Err(why) => Err(why),
            },
        };
        match moved {
            Ok(()) => return Ok(()),
            Err(why) => say(why)?,
        }
    }
}

fn finish<G: Playable>(saved: &SavedGame<G>) -> Result<(), Failure> {
    let game = saved.game();
    say_all([String::new(), game.headline()].into_iter().chain(game.state().report()))?;
    say_all(
        saved.keepsake.iter().map(|path| format!("The final stats are in {}", path.display())),
    )?;
    say_all(game.share().into_iter().flat_map(|lines| [vec![String::new()], lines].concat()))?;
    match ask("Type review for the coach's review, or press Enter") {
        Ok(entry) if entry.eq_ignore_ascii_case("review") => review(game),
        Ok(_) | Err(Failure::Left) => Ok(()),
        Err(failure) => Err(failure),
    }
}

fn review<G: Playable>(game: &Playthrough<G>) -> Result<(), Failure> {
    for review in Review::all(game, &Watch::default())? {
        say(format!("\n{}: accuracy {}.", review.name, percent(review.accuracy())))?;
        for (place, made) in review.decisions.iter().enumerate() {
            let notes = format!(
                "{}{}",
                if made.exact { "" } else { " (estimate)" },
                if review.worst() == Some(place) { " The worst mistake." } else { "" }
            );
            say(if made.is_best() {
                format!("{}. Best.", made.played)
            } else {
                format!("{}. Better was {}; it cost {}.{notes}", made.played, made.best, made.cost)
            })?;
        }
        say_all(
            review
                .luck_and_skill()
                .last()
                .map(|(luck, skill)| format!("Luck {luck:+.1} points, skill {skill:+.1}.")),
        )?;
    }
    Ok(())
}

/// A recorded game, from its first move to its last.
pub(crate) fn recount<G: Playable>(game: &Playthrough<G>) -> Result<(), Failure> {
    say(format!("{}, seed {}.", game.state().title(), game.header.seed))?;
    say_all(game.log(0..game.steps().len()).map(|remark| remark.text).chain([game.headline()]))
}

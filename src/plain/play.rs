//! A game at the player's own keyboard as lines of text, from its opening line to its review.

use crate::catalogue::Playable;
use crate::engine::{Playthrough, Prompt, ShareCard, Square, Viewer, seat_name};
use crate::session::{Aftermath, Client, LocalClient, Phase, Session, Snapshot};
use crate::store::{SavedGame, Store, Tips};

use super::game_loop::{self, Surroundings, ToldGame, Waited, echo_for, without_headline};
use super::review::review;
use super::{Console, PlainExit};

const COMMANDS: &str = "At any prompt: /list, /nudge, /hint, /undo, /redo, /resign, /help, or /quit to save and leave.";

/// The surroundings of a game whose people all share one keyboard.
struct OwnKeyboard;

impl<G: Playable> Surroundings<G> for OwnKeyboard {
    const COMMANDS: &'static str = COMMANDS;

    /// The console's workers finish each job before they return, so there is never news to wait for.
    fn wait(
        &mut self,
        console: &mut Console,
        game: Option<&Snapshot<G>>,
        prompt: Option<&Prompt>,
    ) -> Result<Waited, PlainExit> {
        match (prompt, game.map(|game| game.phase)) {
            (Some(prompt), _) => console
                .ask_with(&prompt.question, echo_for(prompt))
                .map(Waited::Entry),
            (None, Some(Phase::Stuck(_))) => {
                Err(PlainExit::Failed("The computer can find no move.".into()))
            }
            (None, _) => Ok(Waited::Done),
        }
    }
}

/// Plays a game, and then the same again for each person who takes the keyboard.
pub(crate) fn play<G: Playable>(
    console: &mut Console,
    store: &Store,
    saved: SavedGame<G>,
) -> Result<(), PlainExit> {
    let mut next = Some(saved);
    while let Some(saved) = next {
        let seed = saved
            .game
            .header
            .open_seed()
            .map(|seed| format!(", seed {seed}"));
        console.say(format!(
            "\n{}{}.\n{COMMANDS}",
            saved.game.state().title(),
            seed.unwrap_or_default()
        ))?;
        if store.tips.take_unseen(G::GAME.guide(), Tips::Plain) {
            console.say_all(G::GAME.guide().rules_for(saved.game.state().mode()).first())?;
        }
        let client = LocalClient::new(Session::of_saved(saved, &console.workers));
        let mut game = Some(ToldGame::new(client));
        game_loop::run(console, &mut OwnKeyboard, &mut game)?;
        next = match game {
            Some(game) => finish(console, store, game.client.as_ref())?,
            None => None,
        };
    }
    Ok(())
}

pub(super) fn share<G: Playable>(
    console: &mut Console,
    game: &Playthrough<G>,
) -> Result<(), PlainExit> {
    if ShareCard::suits(game) {
        console.say("")?;
        let game = game.clone();
        let card = console
            .workers
            .wait_for(move |control| ShareCard::new(&game, control))?;
        console.say_all(card.lines(Square::ascii))?;
    }
    Ok(())
}

fn tell_aftermath<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: &Playthrough<G>,
) -> Result<(), PlainExit> {
    let (game, store) = (game.clone(), store.clone());
    let aftermath = console
        .workers
        .wait_for(move |control| Aftermath::new(&game, &store, control))?;
    if let Some(result) = &aftermath.rival {
        console.say(format!(
            "{} {}. {} says: {}",
            result.verdict(),
            result.results.join(". "),
            result.rival.name(),
            result.remark
        ))?;
    }
    console.say_all(&aftermath.save_error)?;
    console.say(aftermath.playground_line())
}

/// Tells the result. Returns the next person's game, if one takes the keyboard.
fn finish<G: Playable>(
    console: &mut Console,
    store: &Store,
    client: &dyn Client<G>,
) -> Result<Option<SavedGame<G>>, PlainExit> {
    let Some(game) = &client.finished() else {
        return Ok(None);
    };
    console.say_all(
        [String::new(), game.headline()]
            .into_iter()
            .chain(game.state().report()),
    )?;
    console.say_all(
        client
            .results_path()
            .map(|path| format!("The final stats are in {}", path.display())),
    )?;
    tell_aftermath(console, store, game)?;
    if game.header.daily.is_some() {
        share(console, game)?;
    }
    let can_hand_on = G::hand_on(game.setup(), "").is_some();
    let question = if can_hand_on {
        "Type next and a name to hand the keyboard on, or review, or press Enter"
    } else if ShareCard::suits(game) && game.header.daily.is_none() {
        "Type review for the coach's review, or share, or press Enter"
    } else {
        "Type review for the coach's review, or press Enter"
    };
    match console.ask(question) {
        Ok(entry) if entry.eq_ignore_ascii_case("review") => {
            review(console, store, game).map(|()| None)
        }
        Ok(entry) if entry.eq_ignore_ascii_case("share") => share(console, game).map(|()| None),
        Ok(entry) if can_hand_on && entry.to_lowercase().starts_with("next ") => {
            let name = entry.split_once(' ').map_or("", |(_, name)| name);
            store
                .games
                .hand_on(game, &seat_name(name, 0))
                .map(Some)
                .map_err(|bad| PlainExit::Failed(bad.0))
        }
        Ok(_) | Err(PlainExit::Left) => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// A recorded game, from its first move to its last.
pub(crate) fn tell_replay<G: Playable>(
    console: &mut Console,
    game: &Playthrough<G>,
) -> Result<(), PlainExit> {
    console.say(format!(
        "{}, seed {}.",
        game.state().title(),
        game.header.seed
    ))?;
    console.say_all(without_headline(
        game.seen_by(Viewer::Spectator).log_after(0),
        &game.headline(),
    ))?;
    console.say(game.headline())
}

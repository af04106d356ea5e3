//! A game at the player's own keyboard as lines of text.

use super::ending::{self, Next};
use super::game_loop::{self, Surroundings, ToldGame, Waited, commands, echo_for};
use super::{Console, PlainExit};
use crate::catalogue::{AnyGame, Options, Playable, each_game};
use crate::engine::{Playthrough, Prompt};
use crate::menus::ending::again;
use crate::session::{Aftermath, LocalClient, Phase, Session, Snapshot, Start, Viewing};
use crate::store::{SavedGame, SavedGameOf, Store, Tips};

const COMMANDS: &str = "At any prompt: /list, /log, /nudge, /hint, /undo, /redo, /resign, /help, or /back or /quit to save and leave.";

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

pub(super) fn start(
    console: &mut Console,
    store: &Store,
    mut start: Start,
) -> Result<(), PlainExit> {
    let saved = start.open(store)?;
    play_on(console, store, start, saved)
}

/// Plays a game that has been opened, and any more that are asked for at its end.
pub(super) fn play_on(
    console: &mut Console,
    store: &Store,
    mut start: Start,
    mut saved: AnyGame<SavedGameOf>,
) -> Result<(), PlainExit> {
    loop {
        let options = match start {
            Start::New(options) => Some(options),
            _ => None,
        };
        let Some(next) = each_game!(saved, saved => play(console, store, saved, options))? else {
            return Ok(());
        };
        start = next;
        saved = start.open(store)?;
    }
}

/// Returns the game to play next, if there is one.
fn play<G: Playable>(
    console: &mut Console,
    store: &Store,
    saved: SavedGame<G>,
    options: Option<Box<Options>>,
) -> Result<Option<Start>, PlainExit> {
    if saved.game.is_over() {
        ending::tell_result(console, &saved.game)?;
        return finish(console, store, &saved.game, Viewing::Later, options);
    }
    console.say(format!(
        "\n{}\n{}",
        ending::heading(&saved.game),
        commands::<G>(COMMANDS)
    ))?;
    if store.tips.take_unseen(G::GAME.guide(), Tips::Plain) {
        console.say_all(G::GAME.guide().rules_for(saved.game.state().mode()).first())?;
    }
    let mut told = Some(ToldGame::new(LocalClient::new(Session::of_saved(
        saved,
        &console.workers,
    ))));
    game_loop::run(console, &mut OwnKeyboard, &mut told)?;
    let Some((game, path)) =
        told.and_then(|told| Some((told.client.finished()?, told.client.results_path())))
    else {
        return Ok(None);
    };
    ending::tell_result(console, &game)?;
    console.say_all(path.map(|path| format!("The final stats are in {}", path.display())))?;
    finish(console, store, &game, Viewing::First, options)
}

fn finish<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: &Playthrough<G>,
    viewing: Viewing,
    options: Option<Box<Options>>,
) -> Result<Option<Start>, PlainExit> {
    let aftermath = tell_aftermath(console, store, game, viewing)?;
    console.say_all(game.state().next_step().map(|step| step.pitch))?;
    let mut offers = Vec::from_iter(game.header.daily.is_none().then_some(Next::Again));
    offers.extend(G::hand_on(game.setup(), "").map(|_| Next::HandOn));
    Ok(
        match ending::ask_what_next(console, store, game, &offers)? {
            None => None,
            Some((Next::HandOn, name)) => Some(Start::HandOn {
                game: Box::new(G::any(game.clone())),
                name,
            }),
            Some((Next::Again, _)) => {
                let options = options.unwrap_or_else(|| {
                    let mut options = store.options(G::GAME);
                    // A game's own mode is one that it has.
                    _ = options.set_mode(game.state().mode());
                    Box::new(options)
                });
                Some(again(options, game.state(), aftermath.new_rival, store))
            }
        },
    )
}

fn tell_aftermath<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: &Playthrough<G>,
    viewing: Viewing,
) -> Result<Aftermath, PlainExit> {
    let (game, store) = (game.clone(), store.clone());
    let aftermath = console
        .workers
        .wait_for(move |control| Aftermath::new(&game, viewing, &store, control))?;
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
    console.say_all(aftermath.playground_news())?;
    if aftermath.new_thing.is_none() {
        console.say_all(aftermath.home.playground.next_in_words())?;
    }
    Ok(aftermath)
}

//! Saved games in plain text: going on with one, hearing it again, or deleting it.

use strum::VariantArray;

use super::console::until_back;
use super::{Console, PlainExit, ending, play, review};
use crate::catalogue::{GameId, Playable, each_game};
use crate::engine::{Playthrough, Prompt, Viewer};
use crate::menus::Item;
use crate::menus::past_games::{self, GameTask, PEEKING};
use crate::session::Start;
use crate::store::{Store, Summary};

/// How many games are listed at a time.
const PAGE: usize = 10;

#[derive(Clone, Copy)]
enum Choice<'a> {
    Game(&'a Summary),
    Earlier,
}

fn standing(summary: &Summary) -> &str {
    match summary.game {
        // Its headline may be a row of blanks.
        GameId::Hangman if !summary.finished => "Still guessing",
        _ => &summary.headline,
    }
}

pub(super) fn browse(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let mut history = store.games.history();
    past_games::hide_spoilers(&mut history, store);
    console.warn_all(&history.problems);
    if history.games.is_empty() {
        return console.say("No games here yet. Go and play one!");
    }
    let mut pages = history.games.chunks(PAGE).peekable();
    while let Some(games) = pages.next() {
        let items = games.iter().map(|game| {
            let state = if game.finished { "" } else { ", in progress" };
            let label = format!(
                "{}, {}{state}",
                game.header.date.strftime("%A %-d %B"),
                game.title
            );
            Item::new(Choice::Game(game), label).detail(standing(game))
        });
        let earlier = pages
            .peek()
            .map(|_| Item::new(Choice::Earlier, "Earlier games"));
        if let Choice::Game(game) = console.pick_or_back(&Vec::from_iter(items.chain(earlier)))? {
            return until_back(do_task(console, store, game));
        }
    }
    Ok(())
}

fn do_task(console: &mut Console, store: &Store, summary: &Summary) -> Result<(), PlainExit> {
    console.say(past_games::facts(summary))?;
    let items: Vec<Item<GameTask>> = GameTask::VARIANTS
        .iter()
        .map(|&task| Item::new(task, task.word(summary)))
        .collect();
    let task = console.pick_or_back(&items)?;
    if let Some(question) = task.question(summary, store)
        && !console.confirm(&question)?
    {
        return Ok(());
    }
    let read = || {
        store
            .games
            .read(&summary.path)
            .and_then(|file| file.replay_any())
    };
    match task {
        GameTask::Open => play::start(console, store, Start::Record(summary.path.clone())),
        GameTask::Delete => console.report(past_games::delete(store, summary)),
        GameTask::Replay => match read() {
            Ok(game) => each_game!(game, game => replay(console, store, game)),
            Err(problem) => console.say(problem),
        },
        GameTask::Review => match read() {
            Ok(game) => each_game!(game, game => {
                store.games.note_assisted(&game);
                review::review(console, store, &game)
            }),
            Err(problem) => console.say(problem),
        },
    }
}

/// Tells a game with its moves numbered, and offers to take over from one of them.
fn replay<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: Playthrough<G>,
) -> Result<(), PlainExit> {
    let decisions: Vec<usize> = game.decisions().collect();
    game.state().prepare_words();
    let timeline = game.seen_by(Viewer::Spectator);
    console.say(ending::heading(&game))?;
    for (moves, step) in timeline.steps.iter().enumerate() {
        let number = decisions
            .binary_search(&moves)
            .ok()
            .map(|place| format!("Move {}.", place + 1));
        let parts: Vec<String> = number
            .into_iter()
            .chain(step.lines_for(Viewer::Spectator))
            .collect();
        console.say_all((!parts.is_empty()).then(|| parts.join(" ")))?;
    }
    console.say(ending::outcome(&game))?;
    while !decisions.is_empty() {
        let entry = console
            .ask("Type a move's number to take over from there, as a new game, or press Enter")?;
        match Prompt::choice(&entry, decisions.len()) {
            _ if entry.is_empty() => break,
            Err(why) => console.say(why)?,
            Ok(_) if !game.is_over() && !game.header.assisted && !console.confirm(PEEKING)? => {}
            Ok(place) => {
                return play::start(
                    console,
                    store,
                    Start::Branch {
                        game: Box::new(G::any(game)),
                        moves: decisions[place],
                    },
                );
            }
        }
    }
    Ok(())
}

pub(super) fn resume_one(
    console: &mut Console,
    store: &Store,
    only: Option<GameId>,
) -> Result<(), PlainExit> {
    let mut saved = store.games.unfinished();
    saved
        .games
        .retain(|summary| only.is_none_or(|only| only == summary.game));
    console.warn_all(&saved.problems);
    let line = |summary: &Summary| {
        let started = summary.header.date.strftime("%Y-%m-%d %H:%M");
        let owners = saved
            .other_owners(summary)
            .map(|names| format!(" by {names}"))
            .unwrap_or_default();
        format!(
            "{}, started {started}{owners}: {}",
            summary.title,
            standing(summary)
        )
    };
    let lines: Vec<String> = saved.games.iter().map(|summary| line(summary)).collect();
    let place = match lines.len() {
        0 => return console.say("No game is in progress."),
        1 => {
            let owners = saved.other_owners(&saved.games[0]);
            console.say_all(owners.map(|names| format!("This game was started by {names}.")))?;
            0
        }
        _ => console.choose(&lines, "Continue which")?,
    };
    play::start(
        console,
        store,
        Start::Record(saved.games[place].path.clone()),
    )
}

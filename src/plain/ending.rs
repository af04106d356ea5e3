//! A finished game in plain text: its result, and then its review, replay or share card when asked.

use super::console::until_back;
use super::game_loop::{read_out, without_headline};
use super::review::review;
use super::{Console, PlainExit};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, ShareCard, Square, Viewer, seat_name};
use crate::menus::ending::small_print;
use crate::store::Store;
use crate::text;

/// Another game that may follow this one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Again,
    /// The same words, for the next person at the keyboard.
    HandOn,
}

/// The game's title, with its seed unless that is still a secret.
pub(super) fn heading<G: Playable>(game: &Playthrough<G>) -> String {
    let title = game.state().title();
    if game.is_over() || game.header.open_seed().is_some() {
        format!("{title}, seed {}.", game.header.seed)
    } else {
        format!("{title}.")
    }
}

pub(super) fn tell_result<G: Playable>(
    console: &mut Console,
    game: &Playthrough<G>,
) -> Result<(), PlainExit> {
    console.say_all(
        [String::new(), game.headline()]
            .into_iter()
            .chain(game.state().report()),
    )
}

/// Answers until the player leaves, or takes one of the offers. A hand-on comes with its name.
pub(super) fn ask_what_next<G: Playable>(
    console: &mut Console,
    store: &Store,
    game: &Playthrough<G>,
    offers: &[Next],
) -> Result<Option<(Next, String)>, PlainExit> {
    let can_share = ShareCard::suits(game);
    let mut words: Vec<&str> = offers
        .iter()
        .map(|next| match next {
            Next::Again => "again",
            Next::HandOn => "next and a name",
        })
        .collect();
    words.extend(["review", "replay", "report"]);
    words.extend(can_share.then_some("share"));
    let question = format!(
        "Type {}, or press Enter to go on",
        text::alternatives(words)
    );
    loop {
        let entry = console.ask(&question)?;
        let (word, rest) = entry.split_once(' ').unwrap_or((&entry, ""));
        match word.trim_start_matches('/').to_lowercase().as_str() {
            "" => return Ok(None),
            "again" if offers.contains(&Next::Again) => {
                return Ok(Some((Next::Again, String::new())));
            }
            "next" if offers.contains(&Next::HandOn) && !rest.is_empty() => {
                return Ok(Some((Next::HandOn, seat_name(rest, 0))));
            }
            "review" => until_back(review(console, store, game))?,
            "replay" => tell_replay(console, game)?,
            "report" => {
                tell_result(console, game)?;
                console.say_all(small_print(&game.header))?;
            }
            "share" if can_share => share(console, game)?,
            _ => {
                if !read_out(console, game.state(), &entry)? {
                    console.say("The game is over.")?;
                }
            }
        }
    }
}

fn share<G: Playable>(console: &mut Console, game: &Playthrough<G>) -> Result<(), PlainExit> {
    let game = game.clone();
    let card = console
        .workers
        .wait_for(move |control| ShareCard::new(&game, control))?;
    console.say_all(card.lines(Square::ascii))
}

/// A recorded game, from its first move to its last.
pub(super) fn tell_replay<G: Playable>(
    console: &mut Console,
    game: &Playthrough<G>,
) -> Result<(), PlainExit> {
    console.say(heading(game))?;
    let log = game
        .seen_by(Viewer::Spectator)
        .log_after(0, Viewer::Spectator);
    console.say_all(without_headline(log, &game.headline()))?;
    console.say(outcome(game))
}

/// How a replayed game ended, if it has.
pub(super) fn outcome<G: Playable>(game: &Playthrough<G>) -> String {
    if game.is_over() {
        game.headline()
    } else {
        "The game is not over yet.".into()
    }
}

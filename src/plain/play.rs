//! Playing any game as lines of text: a client of its session. Each game supplies its wording.

use crate::catalogue::Playable;
use crate::engine::{Playthrough, Reply, Seat, ShareCard, Square, View, Viewer, seat_name};
use crate::session::{Phase, Request, Session, Snapshot};
use crate::store::{SavedGame, Store, Tips};

use super::review::review;
use super::{Console, Echo, PlainExit};

const COMMANDS: &str =
    "At any prompt: /nudge, /hint, /undo, /redo, /resign, /help, or /quit to save and leave.";
/// How many moves of a resumed game are told again.
pub(super) const RECAP: usize = 4;

/// Plays a game, and then the same again for each person who takes the keyboard.
pub(crate) fn play<G: Playable>(
    console: &mut Console,
    store: &Store,
    saved: SavedGame<G>,
) -> Result<(), PlainExit> {
    let mut next = Some(saved);
    while let Some(saved) = next {
        console.say(format!(
            "\n{}, seed {}.\n{COMMANDS}",
            saved.game().state().title(),
            saved.game().header.seed
        ))?;
        if store.take_unseen(G::GAME.guide(), Tips::Plain) {
            console.say_all(G::GAME.guide().rules.first())?;
        }
        let mut session = Session::new(saved, &console.workers);
        play_out(console, &mut session)?;
        next = finish(console, store, &session)?;
    }
    Ok(())
}

fn play_out<G: Playable>(console: &mut Console, session: &mut Session<G>) -> Result<(), PlainExit> {
    let mut told = session.snapshot(Viewer::Keyboard).timeline.steps.len().saturating_sub(RECAP);
    let mut warned = None;
    loop {
        session.poll();
        let snapshot = session.snapshot(Viewer::Keyboard);
        console.say_all(without_headline(
            snapshot.timeline.log_after(told),
            &snapshot.now().headline(),
        ))?;
        told = snapshot.timeline.steps.len();
        if snapshot.save_error != warned {
            warned.clone_from(&snapshot.save_error);
            console.say_all(&warned)?;
        }
        match snapshot.phase {
            Phase::Over => return Ok(()),
            Phase::Thinking(_) => {}
            Phase::Stuck(_) => {
                return Err(PlainExit::Failed("The computer can find no move.".into()));
            }
            Phase::Choosing(seat) => turn(console, session, &snapshot, seat)?,
        }
    }
}

/// Asks until the game has moved.
fn turn<G: Playable>(
    console: &mut Console,
    session: &mut Session<G>,
    snapshot: &Snapshot<G>,
    seat: Seat,
) -> Result<(), PlainExit> {
    let prompt = snapshot.now().prompt();
    console.show_prompt(&prompt)?;
    let echo = if prompt.secret { Echo::Hidden } else { Echo::Shown };
    let mut must_warn = snapshot.is_ranked_daily;
    loop {
        let entry = console.ask_with(&prompt.question, echo)?;
        match request(snapshot.now(), &entry, COMMANDS) {
            Ok(Request::Hint) if std::mem::take(&mut must_warn) => console.say(format!(
                "A hint takes today's game off the leaderboard. Type {entry} again to have one."
            ))?,
            Ok(Request::Hint) => hint(console, session, seat, entry == "/hint")?,
            Ok(request) => match session.submit(seat, snapshot.revision, request) {
                Ok(()) => return Ok(()),
                Err(refusal) => console.say(refusal)?,
            },
            Err(lines) => console.say_all(lines)?,
        }
    }
}

/// The command or the move that an entry names, or else what to say to it.
pub(super) fn request<G: Playable>(
    view: &View<G>,
    entry: &str,
    commands: &str,
) -> Result<Request<G>, Vec<String>> {
    match entry {
        "/hint" | "/nudge" => Ok(Request::Hint),
        "/undo" => Ok(Request::Undo),
        "/redo" => Ok(Request::Redo),
        "/resign" => Ok(Request::Resign),
        _ => interpret(view, entry, commands).map(Request::Move),
    }
}

/// The move that an entry names, or else what to say to it.
pub(super) fn interpret<G: Playable>(
    view: &View<G>,
    entry: &str,
    commands: &str,
) -> Result<G::Move, Vec<String>> {
    if entry == "/help" || ["help", "?"].contains(&entry) && !view.prompt().choices.is_empty() {
        return Err([&G::GAME.guide().rules[..], &[commands.into()]].concat());
    }
    match view.interpret(entry) {
        Ok(Reply::Move(mv)) => Ok(mv),
        Ok(Reply::Say(lines)) => Err(lines),
        Err(why) => Err(vec![why.0]),
    }
}

/// Tells the next hint, or all that are left.
fn hint<G: Playable>(
    console: &mut Console,
    session: &mut Session<G>,
    seat: Seat,
    all: bool,
) -> Result<(), PlainExit> {
    let revision = session.snapshot(Viewer::Keyboard).revision;
    while session.submit(seat, revision, Request::Hint).is_ok() {
        session.poll();
        let snapshot = session.snapshot(Viewer::Keyboard);
        console.say_all(snapshot.hint.map(|advice| advice.text()))?;
        if !(all && snapshot.has_more_hints) {
            break;
        }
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
        let card = console.workers.wait_for(move |control| ShareCard::new(&game, control))?;
        console.say_all(card.lines(Square::ascii))?;
    }
    Ok(())
}

/// Tells the result. Returns the next person's game, if one takes the keyboard.
fn finish<G: Playable>(
    console: &mut Console,
    store: &Store,
    session: &Session<G>,
) -> Result<Option<SavedGame<G>>, PlainExit> {
    let Some(game) = session.finished() else { return Ok(None) };
    console.say_all([String::new(), game.headline()].into_iter().chain(game.state().report()))?;
    console.say_all(
        session.results_path().map(|path| format!("The final stats are in {}", path.display())),
    )?;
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
            SavedGame::hand_on(store, game, &seat_name(name, 0))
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
    console.say(format!("{}, seed {}.", game.state().title(), game.header.seed))?;
    console.say_all(without_headline(
        game.seen_by(Viewer::Spectator).log_after(0),
        &game.headline(),
    ))?;
    console.say(game.headline())
}

/// A game's last line is often its headline, which is said next.
pub(super) fn without_headline(mut lines: Vec<String>, headline: &str) -> Vec<String> {
    lines.pop_if(|last| last.trim_end_matches('.') == headline.trim_end_matches('.'));
    lines
}

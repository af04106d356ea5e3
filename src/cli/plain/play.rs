//! Playing any game as lines of text: a client of its session. Each game supplies its wording.

use super::input::{ask, ask_secretly, list};
use crate::catalogue::Playable;
use crate::cli::Failure;
use crate::cli::output::{say, say_all};
use crate::engine::{Playthrough, Reply, Review, Seat, Viewer, Watch, seat_name};
use crate::session::{Phase, Request, Session, Snapshot, Workers};
use crate::store::{SavedGame, Store, Tips};
use crate::text::percent;

const COMMANDS: &str =
    "At any prompt: /hint, /undo, /redo, /resign, /help, or /quit to save and leave.";
/// How many moves of a resumed game are told again.
const RECAP: usize = 4;

/// Plays a game, and then the same again for each person who takes the keyboard.
pub(crate) fn play<G: Playable>(store: &Store, saved: SavedGame<G>) -> Result<(), Failure> {
    let mut next = Some(saved);
    while let Some(saved) = next {
        say(format!(
            "\n{}, seed {}.\n{COMMANDS}",
            saved.game().state().title(),
            saved.game().header.seed
        ))?;
        if store.first_sight(G::GAME.guide(), Tips::Plain) {
            say_all(G::GAME.guide().rules.first())?;
        }
        let mut session = Session::new(saved, &Workers::inline());
        play_out(&mut session)?;
        next = finish(store, &session)?;
    }
    Ok(())
}

fn play_out<G: Playable>(session: &mut Session<G>) -> Result<(), Failure> {
    let mut told = session.snapshot(Viewer::Keyboard).chronicle.steps.len().saturating_sub(RECAP);
    let mut warned = None;
    loop {
        session.poll();
        let snapshot = session.snapshot(Viewer::Keyboard);
        say_all(without_headline(snapshot.chronicle.told_after(told), &snapshot.now().headline()))?;
        told = snapshot.chronicle.steps.len();
        if snapshot.trouble != warned {
            warned.clone_from(&snapshot.trouble);
            say_all(&warned)?;
        }
        match snapshot.phase {
            Phase::Over => return Ok(()),
            Phase::Thinking(_) => {}
            Phase::Stuck(_) => return Err(Failure::Data("The computer can find no move.".into())),
            Phase::Choosing(seat) => turn(session, &snapshot, seat)?,
        }
    }
}

/// Asks until the game has moved.
fn turn<G: Playable>(
    session: &mut Session<G>,
    snapshot: &Snapshot<G>,
    seat: Seat,
) -> Result<(), Failure> {
    let prompt = snapshot.now().prompt();
    say_all([String::new()].iter().chain(&prompt.status))?;
    list(&prompt.choices)?;
    let asks_for_help = |entry: &str| {
        entry == "/help" || ["help", "?"].contains(&entry) && !prompt.choices.is_empty()
    };
    loop {
        let entry =
            if prompt.secret { ask_secretly(&prompt.question) } else { ask(&prompt.question) }?;
        let request = match entry.as_str() {
            "/hint" => Ok(Request::Hint),
            "/undo" => Ok(Request::Undo),
            "/redo" => Ok(Request::Redo),
            "/resign" => Ok(Request::Resign),
            entry if asks_for_help(entry) => {
                Err([&G::GAME.guide().rules[..], &[COMMANDS.into()]].concat())
            }
            entry => match snapshot.now().interpret(entry) {
                Ok(Reply::Move(mv)) => Ok(Request::Move(mv)),
                Ok(Reply::Say(lines)) => Err(lines),
                Err(why) => Err(vec![why.0]),
            },
        };
        let is_hint = matches!(request, Ok(Request::Hint));
        match request.map(|request| session.submit(seat, snapshot.revision, request)) {
            Ok(Ok(())) if is_hint => {
                session.poll();
                say_all(session.snapshot(Viewer::Keyboard).hint.map(|advice| advice.text()))?;
            }
            Ok(Ok(())) => return Ok(()),
            Ok(Err(refusal)) => say(refusal)?,
            Err(lines) => say_all(lines)?,
        }
    }
}

/// Tells the result. Returns the next person's game, if one takes the keyboard.
fn finish<G: Playable>(
    store: &Store,
    session: &Session<G>,
) -> Result<Option<SavedGame<G>>, Failure> {
    let Some(game) = session.finished() else { return Ok(None) };
    say_all([String::new(), game.headline()].into_iter().chain(game.state().report()))?;
    say_all(session.keepsake().map(|path| format!("The final stats are in {}", path.display())))?;
    say_all(game.share().into_iter().flat_map(|lines| [vec![String::new()], lines].concat()))?;
    let can_hand_on = G::hand_on(game.setup(), "").is_some();
    let question = if can_hand_on {
        "Type next and a name to hand the keyboard on, or review, or press Enter"
    } else {
        "Type review for the coach's review, or press Enter"
    };
    match ask(question) {
        Ok(entry) if entry.eq_ignore_ascii_case("review") => review(game).map(|()| None),
        Ok(entry) if can_hand_on && entry.to_lowercase().starts_with("next ") => {
            let name = entry.split_once(' ').map_or("", |(_, name)| name);
            SavedGame::hand_on(store, game, &seat_name(name, 0))
                .map(Some)
                .map_err(|bad| Failure::Data(bad.0))
        }
        Ok(_) | Err(Failure::Left) => Ok(None),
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
    say_all(without_headline(game.seen_by(Viewer::Spectator).told_after(0), &game.headline()))?;
    say(game.headline())
}

/// A game's last line is often its headline, which is said next.
fn without_headline(mut lines: Vec<String>, headline: &str) -> Vec<String> {
    lines.pop_if(|last| last.trim_end_matches('.') == headline.trim_end_matches('.'));
    lines
}

//! Routes to screens. A screen that needs a file or a solver is built on a worker.

use super::route::{Finale, Route, Source};
use super::screen::{Context, Screen, Together};
use super::screens::{
    DailyList, Ending, HistoryList, Lobby, Nicknames, Play, ProgressScreen, PuzzleMenu,
    PuzzleScreen, Question, Reader, Records, Replay, ReviewScreen, RoomMenu, RoomScreen, RoomSetup,
    Select, SettingsScreen, Setup, SpellingSheets, Tables, Title,
};
use super::stages::Staged;
use crate::catalogue::{AnyPlaythrough, Options, each_game, with_game};
use crate::content::FileError;
use crate::session::hall::{self, Visit};
use crate::session::{Client, Job, Session, Start, Training, Workers};
use crate::store::{RecordFile, SavedGame, Store, Tips};

const NO_SERVE: &str = "This Recess was built without serve.";

/// A screen, or why it cannot be opened.
pub(super) type Built = Result<Box<dyn Screen + Send>, String>;

pub(super) enum Arrival {
    Now(Box<dyn Screen>),
    Later(Job<Built>),
    Refused(String),
}

fn now(screen: impl Screen + 'static) -> Arrival {
    Arrival::Now(Box::new(screen))
}

fn later(
    context: &Context,
    build: impl FnOnce(&Store, &Workers) -> Built + Send + 'static,
) -> Arrival {
    let store = context.store.clone();
    let workers = context.workers.clone();
    Arrival::Later(context.workers.errands().start(move |_| build(&store, &workers)))
}

pub(super) fn follow(route: Route, context: &mut Context) -> Arrival {
    match route {
        Route::Title => now(Title::new(context)),
        Route::Select => now(Select::default()),
        Route::Setup(options) => now(Setup::new(options, context)),
        Route::Daily(game) => now(DailyList::new(game, context)),
        Route::PuzzleMenu => now(PuzzleMenu::new(context)),
        Route::Puzzles(lineup) => later(context, |store, workers| {
            with_game!(lineup.game, G => {
                Ok(Box::new(PuzzleScreen::new(Training::<G>::new(lineup, store, workers))))
            })
        }),
        Route::Progress => now(ProgressScreen::new(context)),

        Route::Lobby => among_others(context, |visit| now(Lobby::new(visit))),
        Route::RoomSetup => among_others(context, |visit| now(RoomSetup::new(visit))),
        Route::Room(presence) => now(RoomScreen::new(presence)),
        Route::RoomMenu(presence) => now(RoomMenu::new(presence)),
        Route::Board(presence) => later(
            context,
            |_, _| with_game!(presence.view().game, G => play_through(Client::<G>::in_room(presence), None, false)),
        ),
        Route::RoomEnding(presence) => later(context, |_, _| {
            with_game!(presence.view().game, G => {
                let game = Client::<G>::in_room(presence).finished();
                let finale = Finale { is_in_room: true, ..Finale::default() };
                Ok(Box::new(Ending::new(game.ok_or("Another game has begun.")?, finale)))
            })
        }),
        Route::Continue if context.library.in_progress.len() > 1 => {
            now(HistoryList::unfinished(None))
        }
        Route::Continue => later(context, continue_the_one),
        Route::Unfinished(game) => now(HistoryList::unfinished(Some(game))),
        Route::History => now(HistoryList::all()),
        Route::Records => now(Records::default()),
        Route::Spelling => now(SpellingSheets::default()),
        Route::Settings => now(SettingsScreen::new(context)),
        Route::Nicknames => now(Nicknames::new(context)),
        Route::Tip { menu, blank } => now(Tables::new(menu, blank, context)),
        Route::Play(start) => later(context, |store, workers| play(start, store, workers)),
        Route::Ending { game, finale } => later(
            context,
            |_, _| each_game!(*game, game => Ok(Box::new(Ending::new(game, finale)))),
        ),
        Route::Replay { game, moves } => later(
            context,
            move |_, _| each_game!(read(game)?, game => Ok(Box::new(Replay::new(game, moves)))),
        ),
        Route::Review(game) => later(context, |store, workers| {
            each_game!(read(game)?, game => {
                store.note_assisted(&game);
                Ok(Box::new(ReviewScreen::new(game, workers)))
            })
        }),
        Route::Question { about, text } => now(Question::new(about, text)),
        Route::Help { guide, commands } => now(Reader::help(guide, &commands, &context.config)),
        Route::Log(text) => now(Reader::log(text)),
        Route::Reading { title, text } => now(Reader::titled(title, text)),
    }
}

/// Nothing listens until a screen needs the server.
fn among_others(context: &mut Context, open: fn(Visit) -> Arrival) -> Arrival {
    if let Together::CanHost(host) = context.together {
        match host(&context.store, &context.config, context.workers.wake.clone()) {
            Ok((visit, _server)) => context.together = Together::Hosting { visit, _server },
            Err(why) => return Arrival::Refused(why),
        }
    }
    context.visit().cloned().map_or(Arrival::Refused(NO_SERVE.into()), open)
}

fn read(source: Source) -> Result<AnyPlaythrough, String> {
    match source {
        Source::Game(game) => Ok(*game),
        Source::Record(path) => RecordFile::read(&path)
            .and_then(|file| file.replay_any())
            .map_err(|error: FileError| error.to_string()),
    }
}

fn continue_the_one(store: &Store, workers: &Workers) -> Built {
    let unfinished = store.unfinished();
    match &unfinished.games[..] {
        [only] if unfinished.problems.is_empty() => {
            play(Start::Record(only.path.clone()), store, workers)
        }
        _ => Ok(Box::new(HistoryList::unfinished(None))),
    }
}

fn play(mut start: Start, store: &Store, workers: &Workers) -> Built {
    let saved = start.open(store).map_err(|why| why.to_string())?;
    let options = if let Start::New(options) = start { Some(options) } else { None };
    each_game!(saved, saved => seat(saved, options, store, workers))
}

fn seat<G: Staged>(
    saved: SavedGame<G>,
    options: Option<Box<Options>>,
    store: &Store,
    workers: &Workers,
) -> Built {
    if saved.game().is_over() {
        return Ok(Box::new(Ending::new(saved.game().clone(), Finale::default())));
    }
    let is_first_game = store.first_sight(G::GAME.guide(), Tips::FullScreen);
    play_through(Client::own(Session::new(saved, workers)), options, is_first_game)
}

fn play_through<G: Staged>(
    mut client: Client<G>,
    options: Option<Box<Options>>,
    with_tips: bool,
) -> Built {
    let snapshot = client.look().ok_or("That game has ended.")?;
    snapshot.now().prepare_words();
    Ok(Box::new(Play::new(client, snapshot, options, with_tips)))
}

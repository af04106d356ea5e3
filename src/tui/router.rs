//! Builds the screen for a route. A screen that needs a file or a solver is built on a worker.

use super::games::HasUi;
use super::look::Ink;
use super::page_screen::PageScreen;
use super::route::{EndingInfo, Route, Source};
use super::screen::{Context, Screen};
use super::screens::{
    AlbumScreen, DESK_INK, DailyList, EndingScreen, Help, HistoryList, HostSetup, LessonScreen,
    ListEditor, Lobby, MarksScreen, MenuScreen, NicknameScreen, OwnWords, PlayScreen, PlayedAt,
    PlayerScreen, PlaygroundScreen, ProgressScreen, ProjectorScreen, PuzzleMenu, PuzzleScreen,
    Question, Reader, RecordsScreen, ReplayScreen, ReviewScreen, RoomMenu, RoomScreen, RoomSetup,
    RosterEditor, SetList, SettingsScreen, SetupScreen, SpellingScreen, TipScreen, TitleScreen,
    TodayScreen, account_screen, class_screen,
};
use crate::catalogue::{AnyPlaythrough, Options, each_game, with_game};
use crate::content::FileError;
use crate::engine::Viewer;
use crate::menus::desk::{
    ClassPage, DeskPage, GuestsPage, LessonPage, ListsPage, MarksPage, PupilsPage, SetListForm,
    TypedNamesPage,
};
use crate::menus::{AccountPage, Destination, Multiplayer, PeoplePage, PlayersPage, RemoteVisit};
use crate::rooms::classes::Teacher;
use crate::rooms::{RoomClient, RoomConnection, Visitor};
use crate::session::{Client, Home, Job, LocalClient, Session, Start, Training, Viewing, Workers};
use crate::store::{SavedGame, Store, Tips};

const NO_SERVE: &str = "This Recess was built without serve.";

/// A screen, or why it cannot be opened.
pub(super) type BuiltScreen = Result<Box<dyn Screen + Send>, String>;

/// What following a route gives: a screen, a job that is building one, or a refusal.
pub(super) enum RouteOutcome {
    Now(Box<dyn Screen>),
    Later(Job<BuiltScreen>),
    /// The screen of a server that another process is running.
    Remote(Box<dyn RemoteVisit>),
    Refused(String),
}

fn now(screen: impl Screen + 'static) -> RouteOutcome {
    RouteOutcome::Now(Box::new(screen))
}

fn now_unless_denied(screen: Result<impl Screen + 'static, impl ToString>) -> RouteOutcome {
    screen.map_or_else(|why| RouteOutcome::Refused(why.to_string()), now)
}

fn later(
    context: &Context,
    build: impl FnOnce(&Store, &Workers) -> BuiltScreen + Send + 'static,
) -> RouteOutcome {
    let store = context.store.clone();
    let workers = context.workers.clone();
    RouteOutcome::Later(
        context
            .workers
            .for_files()
            .start(move |_| build(&store, &workers)),
    )
}

pub(super) fn follow(route: Route, context: &mut Context) -> RouteOutcome {
    match route {
        Route::Title => now(TitleScreen::new(context)),
        Route::Menu(menu) => now(MenuScreen::new(menu, context)),
        Route::Today => now(TodayScreen::default()),
        Route::Album => now(AlbumScreen::default()),
        Route::Playground => now(PlaygroundScreen::default()),
        Route::NewPlayer => now(PlayerScreen::adding(context)),
        Route::EditPlayer => now(PlayerScreen::editing(context)),
        Route::Players => later(context, |store, _| {
            let others = Home::read(store, &store.players.present()).others;
            Ok(Box::new(PageScreen::new(
                PlayersPage::new(store, others),
                Ink::Yellow,
            )))
        }),
        Route::Account => {
            now_unless_denied(AccountPage::new(context.visitor()).map(account_screen))
        }
        Route::Setup(options) => now(SetupScreen::new(options, context)),
        Route::Daily(game) => now(DailyList::new(game, context)),
        Route::PuzzleMenu => now(PuzzleMenu::new(context)),
        Route::Puzzles(choice) => later(context, |store, workers| {
            with_game!(choice.game, G => {
                Ok(Box::new(PuzzleScreen::new(Training::<G>::new(choice, store, workers))))
            })
        }),
        Route::Progress => now(ProgressScreen::new(context)),

        Route::Lobby => with_server(context, Destination::Rooms, |visitor, _| {
            now(Lobby::new(visitor))
        }),
        Route::RoomSetup => with_server(context, Destination::Rooms, |visitor, _| {
            now(RoomSetup::new(visitor))
        }),
        Route::Desk => with_server(context, Destination::Desk, |visitor, context| {
            now_unless_denied(
                ClassPage::new(visitor, &context.store, &context.workers.wake).map(class_screen),
            )
        }),
        Route::DeskPage(teacher, page) => {
            with_server(context, Destination::Desk, |visitor, context| {
                desk_page(page, visitor, *teacher, context)
            })
        }
        Route::Lesson(visit) => now(LessonScreen::new(visit, context)),
        Route::OwnWords => match context.visitor().and_then(Visitor::pupil) {
            Some(pupil) => now_unless_denied(OwnWords::new(pupil, context)),
            None => RouteOutcome::Refused("You are in no class.".into()),
        },
        Route::ClassGame(game) => {
            let place = PlayedAt::class(game.picture, context);
            now_unless_denied(PlayScreen::new(game, place, false))
        }
        Route::People(connection) => now(PageScreen::new(PeoplePage(connection), Ink::Cyan)),
        Route::Room(connection) => now(RoomScreen::new(connection)),
        Route::RoomMenu(connection) => now(RoomMenu::new(connection)),
        Route::RoomGame(connection) => later(
            context,
            |_, _| with_game!(connection.view().game, G => play_in_room::<G>(connection)),
        ),
        Route::RoomEnding(connection) => later(context, |_, _| {
            with_game!(connection.view().game, G => {
                let mut client = RoomClient::new(connection);
                let viewer = Client::<G>::look(&mut client).map_or(Viewer::Spectator, |last| last.viewer);
                let game = Client::<G>::finished(&client);
                let info = EndingInfo { viewer, ..EndingInfo::default() };
                Ok(Box::new(EndingScreen::new(game.ok_or("Another game has begun.")?, info)))
            })
        }),
        Route::Continue if context.history_loader.in_progress.len() > 1 => {
            now(HistoryList::unfinished())
        }
        Route::Continue => later(context, continue_only_game),

        Route::History => now(HistoryList::all()),
        Route::Records => now(RecordsScreen::default()),
        Route::Spelling => now(SpellingScreen::default()),
        Route::Settings(page) => now(SettingsScreen::new(page, context)),
        Route::Nicknames => now(NicknameScreen::new(context)),
        Route::Tip(blank, menu) => now(TipScreen::new(blank, menu, context)),
        Route::Play(start) => later(context, |store, workers| play(start, store, workers)),
        Route::Ending { game, info } => later(
            context,
            |_, _| each_game!(*game, game => Ok(Box::new(EndingScreen::new(game, info)))),
        ),
        Route::Replay { game, moves } => later(
            context,
            move |store, _| each_game!(read(game, store)?, game => Ok(Box::new(ReplayScreen::new(game, moves)))),
        ),
        Route::Review(game) => later(context, |store, workers| {
            each_game!(read(game, store)?, game => { store.games.note_assisted(&game);
                Ok(Box::new(ReviewScreen::new(game, workers)))
            })
        }),
        Route::Question { about, text } => now(Question::new(about, text)),
        Route::Help { rules, commands } => now(Help::new(rules, &commands, context)),
        Route::Log(text) => now(Reader::log(text)),
        Route::Reading { title, text } => now(Reader::titled(title, text)),
    }
}

/// Opens a screen that needs a server. With none in this process, it joins one that is running on
/// the same folder, or else asks where to listen.
fn with_server(
    context: &mut Context,
    destination: Destination,
    open: impl FnOnce(Visitor, &Context) -> RouteOutcome,
) -> RouteOutcome {
    if let Multiplayer::CanHost(host) = context.multiplayer {
        return match host.join_running(&context.store, destination, context.workers.wake.clone()) {
            Ok(Some(remote)) => RouteOutcome::Remote(remote),
            Ok(None) => now(HostSetup::new(host, destination, context)),
            Err(why) => RouteOutcome::Refused(why),
        };
    }
    context
        .visitor()
        .cloned()
        .map_or(RouteOutcome::Refused(NO_SERVE.into()), |visitor| {
            open(visitor, context)
        })
}

fn desk_page(
    page: DeskPage,
    visitor: Visitor,
    teacher: Teacher,
    context: &Context,
) -> RouteOutcome {
    let (store, wake) = (&context.store, &context.workers.wake);
    match page {
        DeskPage::StartLesson => {
            now_unless_denied(SetListForm::lesson(visitor, teacher).map(SetList::new))
        }
        DeskPage::SetHomework => {
            now_unless_denied(SetListForm::homework(visitor, teacher).map(SetList::new))
        }
        DeskPage::Lesson(lesson) => now(ProjectorScreen::new(LessonPage::new(
            visitor, teacher, lesson, wake,
        ))),
        DeskPage::Marks(column) => now(MarksScreen::new(
            MarksPage::new(teacher, store, wake),
            column,
        )),
        DeskPage::Pupils => now(PageScreen::new(
            PupilsPage::new(visitor, teacher, store),
            DESK_INK,
        )),
        DeskPage::AddPupils => now(RosterEditor::new(teacher)),
        DeskPage::TypedNames => now(PageScreen::new(
            TypedNamesPage::new(teacher, wake),
            DESK_INK,
        )),
        DeskPage::Lists => now(PageScreen::new(ListsPage::new(visitor, teacher), DESK_INK)),
        DeskPage::EditList(list) => now(ListEditor::new(visitor, list)),
        DeskPage::Guests => now(PageScreen::new(GuestsPage::new(visitor, store), DESK_INK)),
    }
}

fn read(source: Source, store: &Store) -> Result<AnyPlaythrough, String> {
    match source {
        Source::Game(game) => Ok(*game),
        Source::Record(path) => store
            .games
            .read(&path)
            .and_then(|file| file.replay_any())
            .map_err(|error: FileError| error.to_string()),
    }
}

fn continue_only_game(store: &Store, workers: &Workers) -> BuiltScreen {
    let unfinished = store.games.unfinished();
    match &unfinished.games[..] {
        [only] if unfinished.problems.is_empty() && unfinished.other_owners(only).is_none() => {
            play(Start::Record(only.path.clone()), store, workers)
        }
        _ => Ok(Box::new(HistoryList::unfinished())),
    }
}

fn play(mut start: Start, store: &Store, workers: &Workers) -> BuiltScreen {
    let mut saved = start.open(store).map_err(|why| why.to_string())?;
    // A game that was only looked at is not one to continue. A daily may have been begun before.
    each_game!(&mut saved, saved => {
        let game = &saved.game;
        let is_new = match start {
            Start::Record(_) => false,
            Start::Daily { .. } => game.last_by_person().is_none() && !game.header.assisted,
            _ => true,
        };
        if is_new {
            saved.file.remove_unless_played(game);
        }
    });
    let options = if let Start::New(options) = start {
        Some(options)
    } else {
        None
    };
    each_game!(saved, saved => play_saved(saved, options, store, workers))
}

fn play_saved<G: HasUi>(
    saved: SavedGame<G>,
    options: Option<Box<Options>>,
    store: &Store,
    workers: &Workers,
) -> BuiltScreen {
    if saved.game.is_over() {
        return Ok(Box::new(EndingScreen::new(
            saved.game.clone(),
            EndingInfo {
                viewing: Viewing::Later,
                ..EndingInfo::default()
            },
        )));
    }
    let is_first_game = store.tips.take_unseen(G::GAME.guide(), Tips::FullScreen);
    let client = LocalClient::new(Session::of_saved(saved, workers));
    let place = PlayedAt::Keyboard { options };
    Ok(Box::new(PlayScreen::new(
        Box::new(client),
        place,
        is_first_game,
    )?))
}

fn play_in_room<G: HasUi>(connection: RoomConnection) -> BuiltScreen {
    let client = RoomClient::new(connection.clone());
    let place = PlayedAt::Room {
        view: Box::new(connection.view()),
        connection,
    };
    Ok(Box::new(PlayScreen::<G>::new(
        Box::new(client),
        place,
        false,
    )?))
}

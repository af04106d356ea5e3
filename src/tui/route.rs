//! Where a screen can lead. A route is data, and only the router builds screens.

use std::path::PathBuf;

use super::command::{Action, Command};

use crate::catalogue::{AnyPlaythrough, GameId, Options};
use crate::engine::{Remark, Viewer};
use crate::games::tip::Table;
use crate::menus::desk::DeskPage;
use crate::menus::{Destination, HomeEntry, HomeMenu, SettingsPart};
use crate::opening::{MenuInDoubt, Opening};
use crate::rooms::RoomConnection;
use crate::rooms::classes::{ClassGame, LessonVisit, Teacher};
use crate::session::{PuzzleChoice, Start, Viewing};
use crate::store::{Config, Store};

/// A screen to open, with the data that it needs.
pub(super) enum Route {
    Title,
    Menu(HomeMenu),
    Today,
    Playground,
    Album,
    NewPlayer,
    /// The list of those who play here.
    Players,
    /// The present player's name and face.
    EditPlayer,
    /// A guest's code, and handing their device on.
    Account,
    Setup(Box<Options>),
    Daily(Option<GameId>),
    PuzzleMenu,
    Puzzles(PuzzleChoice),
    Progress,
    /// The list of rooms. A player who has no server is asked where to start one.
    Lobby,
    RoomSetup,
    /// The teacher's desk, which is for the host.
    Desk,
    DeskPage(Box<Teacher>, DeskPage),
    /// A lesson, on a pupil's device.
    Lesson(LessonVisit),
    /// A pupil's homework and marks.
    OwnWords,
    ClassGame(Box<ClassGame>),
    People(RoomConnection),
    Room(RoomConnection),
    /// The game that is on in a room.
    RoomGame(RoomConnection),
    RoomEnding(RoomConnection),
    RoomMenu(RoomConnection),
    /// The one unfinished game, or else a list of them.
    Continue,

    History,
    Records,
    /// The table of players by words.
    Spelling,
    Settings(&'static [SettingsPart]),
    Nicknames,
    Tip(Table, Option<MenuInDoubt>),
    Play(Start),
    Ending {
        game: Box<AnyPlaythrough>,
        info: EndingInfo,
    },
    /// Opens on the first decision at or after move number `moves`.
    Replay {
        game: Source,
        moves: usize,
    },
    Review(Source),
    /// A yes sends the action to [`super::screen::Screen::agreed`].
    Question {
        about: Action,
        text: String,
    },
    Help {
        rules: &'static [String],
        commands: Vec<Command>,
    },
    Log(Vec<Remark>),
    Reading {
        title: &'static str,
        text: Vec<Remark>,
    },
}

/// A game to replay or review, on disk or in memory.
pub(super) enum Source {
    Record(PathBuf),
    Game(Box<AnyPlaythrough>),
}

/// What the ending screen needs besides the game.
#[derive(Default)]
pub(super) struct EndingInfo {
    /// What "play again" starts from.
    pub options: Option<Box<Options>>,
    /// Where the final report was written, or why nothing was.
    pub results_note: Option<String>,
    /// Who is looking. For all but `Keyboard`, the game was played in a room, which is open below.
    pub viewer: Viewer,
    pub viewing: Viewing,
}

impl EndingInfo {
    pub(super) fn is_in_room(&self) -> bool {
        self.viewer != Viewer::Keyboard
    }
}

impl Route {
    pub(super) fn class_game(game: ClassGame) -> Self {
        Self::ClassGame(Box::new(game))
    }

    pub(super) fn of_entry(entry: HomeEntry, store: &Store, config: &Config) -> Self {
        let setup = |options: Options| Self::Setup(Box::new(options));
        match entry {
            HomeEntry::Menu(menu) => Self::Menu(menu),
            HomeEntry::Continue => Self::Continue,
            HomeEntry::Today => Self::Today,
            HomeEntry::Settings => Self::Settings(&[SettingsPart::General, SettingsPart::Keys]),
            HomeEntry::Game(game) => setup(store.options(game)),
            HomeEntry::GameForTwo(game) => {
                let options = store.options(game);
                setup(options.clone().for_two_people().unwrap_or(options))
            }
            HomeEntry::Puzzles => Self::PuzzleMenu,
            HomeEntry::Rooms => Self::Lobby,
            HomeEntry::Desk => Self::Desk,
            HomeEntry::OwnWords => Self::OwnWords,
            HomeEntry::Playground => Self::Playground,
            HomeEntry::PastGames => Self::History,
            HomeEntry::Records => Self::Records,
            HomeEntry::Progress => Self::Progress,
            HomeEntry::Album => Self::Album,
            HomeEntry::Spelling => Self::Spelling,
            HomeEntry::Name => Self::EditPlayer,
            HomeEntry::ChangePlayer => Self::Players,
            HomeEntry::Account => Self::Account,
            HomeEntry::Tip => Self::Tip(config.blank_table(), None),
            HomeEntry::Nicknames => Self::Nicknames,
            HomeEntry::Tax => Self::Settings(&[SettingsPart::Tax]),
        }
    }
}

impl From<Destination> for Route {
    fn from(destination: Destination) -> Self {
        match destination {
            Destination::Rooms => Self::Lobby,
            Destination::Desk => Self::Desk,
        }
    }
}

impl From<Opening> for Route {
    fn from(opening: Opening) -> Self {
        match opening {
            Opening::Title => Self::Title,
            Opening::Setup(options) => Self::Setup(options),
            Opening::Daily(None) => Self::Today,
            Opening::Daily(game) => Self::Daily(game),
            Opening::Puzzles(choice) => choice.map_or(Self::PuzzleMenu, Self::Puzzles),
            Opening::Room(connection) => Self::Room(connection),
            Opening::Lesson(visit) => Self::Lesson(visit),
            Opening::Nickname => Self::Nicknames,
            Opening::Tip(blank) => Self::Tip(blank, None),
            Opening::MenuInDoubt(blank, menu) => Self::Tip(blank, Some(menu)),
            Opening::Replay(game) => Self::Replay {
                game: Source::Game(game),
                moves: 0,
            },
        }
    }
}

//! Where a screen can lead. A route is data, and only the router builds screens.

use std::path::PathBuf;

use super::command::{Action, Command};
use super::hosting::Destination;
use crate::catalogue::{AnyPlaythrough, GameId, Options};
use crate::engine::Remark;
use crate::games::tip::Table;
use crate::opening::{MenuInDoubt, Opening};
use crate::rooms::classes::{AssignmentId, ClassGame, LessonVisit, Teacher};
use crate::rooms::{RoomConnection, SavedList};
use crate::session::{PuzzleChoice, Start};

/// A screen to open, with the data that it needs.
pub(super) enum Route {
    Title,
    Menu(Menu),
    Today,
    Playground,
    Album,
    NewPlayer,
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
    Settings(SettingsPage),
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

/// A page of the teacher's desk, besides its first.
pub(super) enum DeskPage {
    StartLesson,
    SetHomework,
    /// A lesson's screen for the whole class.
    Projector(AssignmentId),
    /// With the column to begin on, if that is not the latest.
    Marks(Option<AssignmentId>),
    Pupils,
    AddPupils,
    TypedNames,
    Lists,
    /// With `None`, a new list.
    EditList(Option<SavedList>),
    Guests,
}

/// One of the menus under the title.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Menu {
    Play,
    Together,
    OneKeyboard,
    Me,
    Tools,
}

/// Which settings a screen shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SettingsPage {
    General,
    Tax,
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
    /// Whether it was played in a room, which is then open below.
    pub is_in_room: bool,
}

impl Route {
    pub(super) fn desk_page(teacher: &Teacher, page: DeskPage) -> Self {
        Self::DeskPage(Box::new(teacher.clone()), page)
    }

    pub(super) fn class_game(game: ClassGame) -> Self {
        Self::ClassGame(Box::new(game))
    }

    /// Asked before a review of an unfinished game, or a branch from one.
    pub(super) fn question_about_peeking(about: Action) -> Self {
        let text = "This game is not over. If you go on, it counts as assisted and stays off the leaderboards. Go on?";
        Self::Question {
            about,
            text: text.into(),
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

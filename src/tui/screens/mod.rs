//! The screens. None imports another: each returns a route. Those that show a game are generic,
//! and draw it through its `GameUi`.

mod account;
mod album;
mod class;
mod daily;
mod desk;
mod ending;
mod help;
mod history;
mod menu;
mod nickname;
mod play;
mod player;
mod playground;
mod progress;
mod puzzle;
mod puzzle_menu;
mod question;
mod reader;
mod records;
mod replay;
mod review;
mod rooms;
mod today;

mod settings;
mod setup;
mod spelling;
mod tip;
mod title;

pub(super) use self::account::account_screen;
pub(super) use self::album::AlbumScreen;
pub(super) use self::class::{LessonScreen, OwnWords};
pub(super) use self::daily::DailyList;
pub(super) use self::desk::{
    DESK_INK, ListEditor, MarksScreen, ProjectorScreen, RosterEditor, SetList, class_screen,
};
pub(super) use self::ending::EndingScreen;
pub(super) use self::help::Help;
pub(super) use self::history::HistoryList;
pub(super) use self::menu::MenuScreen;
pub(super) use self::nickname::NicknameScreen;
pub(super) use self::play::{PlayScreen, PlayedAt};
pub(super) use self::player::PlayerScreen;
pub(super) use self::playground::PlaygroundScreen;
pub(super) use self::progress::ProgressScreen;
pub(super) use self::puzzle::PuzzleScreen;
pub(super) use self::puzzle_menu::PuzzleMenu;
pub(super) use self::question::Question;
pub(super) use self::reader::Reader;
pub(super) use self::records::RecordsScreen;
pub(super) use self::replay::ReplayScreen;
pub(super) use self::review::ReviewScreen;
pub(super) use self::rooms::{HostSetup, Lobby, RoomMenu, RoomScreen, RoomSetup};
pub(super) use self::settings::SettingsScreen;
pub(super) use self::setup::SetupScreen;
pub(super) use self::spelling::SpellingScreen;
pub(super) use self::tip::TipScreen;
pub(super) use self::title::TitleScreen;
pub(super) use self::today::TodayScreen;

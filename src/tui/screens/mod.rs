//! The screens. None imports another: each returns a route. Those that show a game are generic, and draw through its stage.

mod daily;
mod ending;
mod history;
mod nickname;
mod question;
mod spelling;

mod play;
mod reader;
mod records;
mod replay;
mod review;
mod select;
mod settings;
mod setup;
mod tip;
mod title;

pub(super) use self::daily::DailyList;
pub(super) use self::ending::Ending;
pub(super) use self::history::HistoryList;
pub(super) use self::nickname::Nicknames;
pub(super) use self::play::Play;
pub(super) use self::question::Question;
pub(super) use self::reader::Reader;
pub(super) use self::records::Records;
pub(super) use self::replay::Replay;
pub(super) use self::review::ReviewScreen;
pub(super) use self::select::Select;
pub(super) use self::settings::SettingsScreen;
pub(super) use self::setup::Setup;
pub(super) use self::spelling::SpellingSheets;
pub(super) use self::tip::Tables;
pub(super) use self::title::Title;

//! The screens. Those that show a game are generic, and draw through its stage.

mod daily;
mod dialog;
mod ending;
mod history;
mod nickname;
mod orders;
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

pub(crate) use self::reader::Reader;
use super::Opening;
use super::screen::{Context, Transition};

pub(crate) fn open(opening: Opening, context: &mut Context) -> Transition {
    match opening {
        Opening::Title => Transition::push(title::Title::new(context)),
        Opening::Setup(options) => Transition::push(setup::Setup::new(*options, context)),
        Opening::Daily(game) => Transition::push(daily::DailyList::new(game, context)),
        Opening::Nickname => Transition::push(nickname::Nicknames::new(context)),
        Opening::Tip { menu, blank } => Transition::push(tip::Tables::new(menu, blank, context)),
        Opening::Replay(file) => history::open_file(&file, history::Purpose::Replay, context)
            .unwrap_or_else(|error| context.refuse(error)),
    }
}

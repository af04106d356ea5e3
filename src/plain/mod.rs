//! Plain-text play: lines out, lines in, and no escape codes.

mod bills;
mod choosing;
mod classes;
mod console;
mod context;
mod desk;
mod dishes;
mod ending;
mod file_check;
mod forms;
mod game_loop;
mod home;
mod hosting;
mod line_editor;
mod lobby;
mod me;
mod nicknames;
mod pages;
mod past_games;
mod play;
mod puzzles;
mod review;
mod room_commands;
mod rooms;
mod settings;
mod setup;
#[cfg(test)]
mod tests;
mod today;

pub(crate) use self::console::{Console, Echo, LineIo, PlainExit, ReadOutcome, WaitFor};
pub(crate) use self::context::Context;
pub(crate) use self::hosting::go_to;

use self::console::until_back;
use crate::catalogue::each_game;
use crate::opening::Opening;

pub(crate) fn run(
    console: &mut Console,
    context: &mut Context,
    opening: Opening,
) -> Result<(), PlainExit> {
    let store = &context.store.clone();
    store.sweep();
    until_back(match opening {
        Opening::Title => home::run(console, context),
        Opening::Room(connection) => rooms::stay_in(console, store, &connection),
        Opening::Lesson(visit) => classes::lesson(console, &visit),
        Opening::Setup(options) => setup::set_up(console, store, *options),
        Opening::Daily(None) => today::round(console, store),
        Opening::Daily(Some(game)) => today::play_daily(console, store, game, store.clock.today()),
        Opening::Puzzles(Some(choice)) => puzzles::train(console, store, choice),
        Opening::Puzzles(None) => puzzles::menu(console, store),
        Opening::Nickname => nicknames::run(console),
        Opening::Tip(blank) => bills::run(console, context, blank, None),
        Opening::MenuInDoubt(blank, menu) => bills::run(console, context, blank, Some(menu)),
        Opening::Replay(game) => each_game!(*game, game => ending::tell_replay(console, &game)),
    })
}

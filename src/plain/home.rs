//! The main menu in plain text, and the menus under it.

use super::choosing::ABOUT_MENUS;
use super::console::until_back;
use super::{
    Console, Context, PlainExit, bills, classes, hosting, me, nicknames, pages, past_games,
    puzzles, settings, setup, today,
};
use crate::menus::{
    AccountPage, Destination, HomeEntry, HomeMenu, Item, PlayersPage, SettingsPart,
};
use crate::rooms::Visitor;
use crate::rooms::classes::OwnWork;
use crate::session::Home;

pub(super) fn run(console: &mut Console, context: &mut Context) -> Result<(), PlainExit> {
    console.say(ABOUT_MENUS)?;
    loop {
        match until_back(main_menu(console, context)) {
            Err(PlainExit::Left) if context.server.is_some() && !agrees_to_stop(console)? => {}
            outcome => outcome?,
        }
    }
}

fn agrees_to_stop(console: &mut Console) -> Result<bool, PlainExit> {
    let question = "Leaving stops your server, with any lesson or room that is on. Everything is saved. Leave?";
    match console.confirm(question) {
        Err(PlainExit::Back) => Ok(false),
        answer => answer,
    }
}

fn main_menu(console: &mut Console, context: &mut Context) -> Result<(), PlainExit> {
    let store = &context.store;
    let home = Home::read(store, &store.players.present());
    let tasks = home.today.tasks;
    let done = tasks.iter().filter(|(_, state)| state.is_done()).count();
    let streak = home
        .today
        .streak_in_words()
        .map(|streak| format!(", {streak}"))
        .unwrap_or_default();
    console.say_all([
        format!("\n{}. {}", home.greeting(), home.waiting()),
        match home.today.next() {
            Some(_) => format!("Today: {done} of {} done{streak}.", tasks.len()),
            None => format!(
                "Today: all done, for {} points{streak}.",
                home.today.score()
            ),
        },
    ])?;
    // A question here would take a script's first line for a name.
    if store.players.present().is_nameless() {
        console.say("To give your name, choose Me.")?;
    }
    console.say_all(home.playground.next_in_words())?;
    console.say_all(context.server.as_ref().map(|_| "You are hosting."))?;
    // A failure to read it is told when My words is opened.
    let pupil = context.multiplayer.visitor().and_then(Visitor::pupil);
    let work = pupil.and_then(|pupil| pupil.work().ok());
    if work.is_some_and(|work| work.iter().any(OwnWork::is_to_do)) {
        console.say("Your teacher has set you a list. Choose Together, and then My words.")?;
    }
    let entries = HomeMenu::Main
        .read(store, &context.multiplayer)
        .items
        .into_iter();
    let mut items: Vec<Item<Option<HomeEntry>>> = entries
        .map(|item| Item::new(Some(item.choice), item.label).about(item.about))
        .collect();
    items.push(Item::new(None, "Quit"));
    let mut picked = console.pick(&items, "Choose")?;
    while picked.is_none() {
        picked = console.pick_unlisted(&items, "Main menu. Choose, or /list")?;
    }
    picked
        .flatten()
        .map_or(Err(PlainExit::Left), |entry| open(console, context, entry))
}

fn open(console: &mut Console, context: &mut Context, entry: HomeEntry) -> Result<(), PlainExit> {
    let store = &context.store.clone();
    let visitor = context.multiplayer.visitor();
    match entry {
        HomeEntry::Menu(menu) => {
            let menu = menu.read(store, &context.multiplayer);
            console.say(format!("\n{}", menu.title))?;
            let entry = console.pick_or_back(&menu.items)?;
            open(console, context, entry)
        }
        HomeEntry::Continue => past_games::resume_one(console, store, None),
        HomeEntry::Today => today::round(console, store),
        HomeEntry::Settings => settings::edit(console, context, &[SettingsPart::General]),
        HomeEntry::Game(game) => setup::set_up(console, store, store.options(game)),
        HomeEntry::GameForTwo(game) => {
            let options = store.options(game);
            setup::set_up(
                console,
                store,
                options.clone().for_two_people().unwrap_or(options),
            )
        }
        HomeEntry::Puzzles => puzzles::menu(console, store),
        HomeEntry::Rooms => hosting::go_to(console, context, Destination::Rooms),
        HomeEntry::Desk => hosting::go_to(console, context, Destination::Desk),
        HomeEntry::OwnWords => match visitor.and_then(Visitor::pupil) {
            Some(pupil) => classes::own_words(console, &pupil),
            None => console.say("You are in no class."),
        },
        HomeEntry::Playground => me::playground(console, store),
        HomeEntry::PastGames => past_games::browse(console, store),
        HomeEntry::Records => me::records(console, store),
        HomeEntry::Progress => puzzles::progress(console, store),
        HomeEntry::Album => me::album(console, store),
        HomeEntry::Spelling => me::spelling(console, store),
        HomeEntry::Name => me::rename(console, store),
        HomeEntry::ChangePlayer => {
            let others = Home::read(store, &store.players.present()).others;
            pages::visit(console, store, PlayersPage::new(store, others))
        }
        HomeEntry::Account => match AccountPage::new(visitor) {
            Ok(page) => pages::visit(console, store, page),
            Err(why) => console.say(why),
        },
        HomeEntry::Tip => bills::run(console, context, context.config.blank_table(), None),
        HomeEntry::Nicknames => nicknames::run(console),
        HomeEntry::Tax => settings::edit(console, context, &[SettingsPart::Tax]),
    }
}

//! The main menu in plain text, which has the same entries as the title screen.

use strum::{IntoStaticStr, VariantArray};

use super::setup::{resume_one, set_up};
use super::{Console, PlainExit, classes, me, puzzles, rooms, today, tools};
use crate::catalogue::GameId;
use crate::rooms::Visitor;
use crate::rooms::classes::OwnWork;
use crate::session::Home;
use crate::store::{Config, Store};

const HOW_TO_HOST: &str =
    "Run recess serve, and then join it with the line that it prints, adding -T after ssh.";

/// An entry of the main menu. Scripts choose by number, so each keeps its place.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
enum MenuItem {
    Continue,
    Play,
    Today,
    Together,
    Me,
    Tools,
    Settings,
    Quit,
}

pub(super) fn menu(
    console: &mut Console,
    store: &Store,
    config: &mut Config,
    visitor: Option<&Visitor>,
) -> Result<(), PlainExit> {
    let mut home = Home::read(store, &store.players.present());
    if home.should_ask_name(store) {
        me::rename(console, store)?;
        home = Home::read(store, &store.players.present());
    }
    let done = home
        .today
        .tasks
        .iter()
        .filter(|(_, state)| state.is_done())
        .count();
    let streak = home
        .today
        .streak_in_words()
        .map(|streak| format!(", {streak}"))
        .unwrap_or_default();
    console.say_all([
        format!("\n{}. {}", home.greeting(), home.waiting()),
        format!(
            "Today: {done} of {} done{streak}. {}",
            home.today.tasks.len(),
            home.playground.next_in_words()
        ),
    ])?;
    // A failure to read it is told when My words is opened.
    let work = visitor
        .and_then(Visitor::pupil)
        .and_then(|pupil| pupil.work().ok());
    if work.is_some_and(|work| work.iter().any(OwnWork::is_to_do)) {
        console.say("Your teacher has set you a list. Choose Together, and then My words.")?;
    }
    let names: Vec<&str> = MenuItem::VARIANTS.iter().map(|&item| item.into()).collect();
    match MenuItem::VARIANTS[console.choose(&names, "Choose")?] {
        MenuItem::Continue => resume_one(console, store, None),
        MenuItem::Play => play(console, store),
        MenuItem::Today => today::round(console, store),
        MenuItem::Together => together(console, store, visitor),
        MenuItem::Me => me::menu(console, store, &home, visitor),
        MenuItem::Tools => tools::menu(console, store, config),
        MenuItem::Settings => console.say(format!(
            "The settings are for the full screen, and are in {}.",
            store.settings.path().display()
        )),
        MenuItem::Quit => Err(PlainExit::Left),
    }
}

fn play(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let names: Vec<&str> = GameId::ALL
        .map(GameId::name)
        .into_iter()
        .chain(["Puzzles"])
        .collect();
    match GameId::ALL.get(console.choose(&names, "Play")?) {
        Some(&game) => set_up(console, store, store.options(game)),
        None => puzzles::menu(console, store),
    }
}

fn together(
    console: &mut Console,
    store: &Store,
    visitor: Option<&Visitor>,
) -> Result<(), PlainExit> {
    let pupil = visitor.and_then(Visitor::pupil);
    let mut places = vec!["On this device", "Over a network"];
    places.extend(pupil.as_ref().map(|_| "My words"));
    match (console.choose(&places, "Where")?, visitor, &pupil) {
        (1, Some(visitor), _) => return rooms::lobby(console, visitor),
        (1, None, _) => return console.say(HOW_TO_HOST),
        (2, _, Some(pupil)) => return classes::own_words(console, pupil),
        _ => {}
    }
    let mut games: Vec<_> = GameId::ALL
        .into_iter()
        .filter_map(|game| store.options(game).for_two_people())
        .collect();
    let names: Vec<&str> = games.iter().map(|options| options.game().name()).collect();
    let place = console.choose(&names, "Play")?;
    set_up(console, store, games.swap_remove(place))
}

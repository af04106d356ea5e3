//! The main menu, and the menus under it.

use strum::VariantArray;

use super::hosting::Multiplayer;
use super::page::{Item, Menu};
use crate::catalogue::{GameId, Guide};
use crate::store::{Owner, Store};

/// The main menu, or one under it.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub(crate) enum HomeMenu {
    Main,
    Play,
    Together,
    OneDevice,
    Me,
    Tools,
}

/// Where an item of a [`HomeMenu`] leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HomeEntry {
    Menu(HomeMenu),
    Continue,
    Today,
    Settings,
    Game(GameId),
    GameForTwo(GameId),
    Puzzles,
    Rooms,
    Desk,
    OwnWords,
    Playground,
    PastGames,
    Records,
    Progress,
    Album,
    Spelling,
    Name,
    ChangePlayer,
    Account,
    Tip,
    Nicknames,
    Tax,
}

impl HomeEntry {
    /// The guide of the game or the tool that it opens.
    pub(crate) fn guide(self) -> Option<&'static Guide> {
        match self {
            Self::Game(game) | Self::GameForTwo(game) => Some(game.guide()),
            Self::Tip => Some(Guide::tip()),
            Self::Nicknames => Some(Guide::nickname()),
            _ => None,
        }
    }
}

fn item(entry: HomeEntry, label: &str, about: &str) -> Item<HomeEntry> {
    Item::new(entry, label).about(about)
}

fn from_guide(entry: HomeEntry) -> Option<Item<HomeEntry>> {
    entry
        .guide()
        .map(|guide| item(entry, &guide.name, &guide.pitch))
}

impl HomeMenu {
    pub(crate) fn read(self, store: &Store, multiplayer: &Multiplayer) -> Menu<HomeEntry> {
        match self {
            Self::Main => Menu::new("", main_items()),
            Self::Play => {
                let games = GameId::ALL
                    .into_iter()
                    .map(HomeEntry::Game)
                    .filter_map(from_guide);
                let puzzles = item(
                    HomeEntry::Puzzles,
                    "Puzzles",
                    "Find the one best move, in any of the five games. They get harder as you get better.",
                );
                Menu::new("Choose a game", games.chain([puzzles]))
            }
            Self::Together => Menu::new("Together", together_items(multiplayer)),
            Self::OneDevice => {
                let games = GameId::ALL
                    .into_iter()
                    .filter(|&game| store.options(game).for_two_people().is_some());
                Menu::new(
                    "On this device",
                    games.map(HomeEntry::GameForTwo).filter_map(from_guide),
                )
            }
            Self::Me => Menu::new(
                format!("Me · {}", store.players.present().name),
                own_items(store, multiplayer),
            ),
            Self::Tools => {
                let tools = [HomeEntry::Tip, HomeEntry::Nicknames]
                    .into_iter()
                    .filter_map(from_guide);
                let tax = item(
                    HomeEntry::Tax,
                    "Tax and currency",
                    "What a new table of the Tip Calculator starts with.",
                );
                Menu::new("Tools", tools.chain([tax]))
            }
        }
    }
}

/// Scripts choose these by number, so each keeps its place.
fn main_items() -> [Item<HomeEntry>; 7] {
    [
        item(
            HomeEntry::Continue,
            "Continue",
            "Go on with a game that you left.",
        ),
        item(
            HomeEntry::Menu(HomeMenu::Play),
            "Play",
            "Five games, and puzzles.",
        ),
        item(
            HomeEntry::Today,
            "Today",
            "Three short things, the same for everyone.",
        ),
        item(
            HomeEntry::Menu(HomeMenu::Together),
            "Together",
            "Play with friends, or with a class.",
        ),
        item(
            HomeEntry::Menu(HomeMenu::Me),
            "Me",
            "Your games, your records and your name.",
        ),
        item(
            HomeEntry::Menu(HomeMenu::Tools),
            "Tools",
            "The Tip Calculator, and nicknames.",
        ),
        item(
            HomeEntry::Settings,
            "Settings",
            "How the full screen looks, and its keys.",
        ),
    ]
}

fn together_items(multiplayer: &Multiplayer) -> Vec<Item<HomeEntry>> {
    let mut items = vec![item(
        HomeEntry::Menu(HomeMenu::OneDevice),
        "On this device",
        "Take turns with someone who is beside you.",
    )];
    if matches!(multiplayer, Multiplayer::Never) {
        return items;
    }
    items.push(item(
        HomeEntry::Rooms,
        "Over a network",
        "Play or race with friends who are on their own computers.",
    ));
    match multiplayer
        .visitor()
        .filter(|visitor| !visitor.guest.id.is_host())
    {
        None => items.push(item(
            HomeEntry::Desk,
            "Teach a class",
            "Give a spelling lesson or homework, and keep the marks.",
        )),
        Some(guest) if guest.pupil().is_some() => items.push(item(
            HomeEntry::OwnWords,
            "My words",
            "Your homework, your marks, and the words that you missed.",
        )),
        Some(_) => {}
    }
    items
}

fn own_items(store: &Store, multiplayer: &Multiplayer) -> Vec<Item<HomeEntry>> {
    let you_are = format!("You are {}.", store.players.present().name);
    let mut items = vec![
        item(
            HomeEntry::Playground,
            "Playground",
            "What you have earned, and what comes next.",
        ),
        item(
            HomeEntry::PastGames,
            "Past games",
            "Every game, the latest first, to see again or go over with the coach.",
        ),
        item(
            HomeEntry::Records,
            "Records",
            "Your wins and best scores, and the leaderboards.",
        ),
        item(
            HomeEntry::Progress,
            "Progress",
            "Your puzzle rating, and what to practise next.",
        ),
        item(
            HomeEntry::Album,
            "Album",
            "The endings and scenes that you have found in Gen-Z Life.",
        ),
        item(
            HomeEntry::Spelling,
            "Spelling",
            "How each word of a spelling list went.",
        ),
    ];
    match store.owner() {
        Owner::Guest => items.push(item(HomeEntry::Name, "My face", &you_are)),
        Owner::LocalPlayer => items.extend([
            item(HomeEntry::Name, "Name and face", &you_are),
            item(
                HomeEntry::ChangePlayer,
                "Change player",
                "Everyone who plays here has their own games and records.",
            ),
        ]),
    }
    if multiplayer
        .visitor()
        .is_some_and(|visitor| visitor.account.is_some())
    {
        items.push(item(
            HomeEntry::Account,
            "Code and sign out",
            "Your code makes you yourself on any device. Or let someone else play on this one.",
        ));
    }
    items
}

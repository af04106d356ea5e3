//! Every entry of the home menus, and of Today.

use std::sync::Arc;

use strum::VariantArray;

use crate::gallery::driver::Driver;
use crate::gallery::school::School;
use crate::menus::today::{self, TodayChoice};
use crate::menus::{HomeEntry, HomeMenu, Item, Menu, Multiplayer};
use crate::opening::Opening;
use crate::plain::tests::{after, assert_says, hear, visit};
use crate::rooms::Visitor;
use crate::session::{Home, Task};

/// A text that shows, on the full screen and in plain text, that an entry has been opened.
fn landmarks(entry: HomeEntry) -> [&'static str; 2] {
    match entry {
        HomeEntry::Menu(HomeMenu::Main) => unreachable!(),
        HomeEntry::Menu(HomeMenu::Play) => ["Puzzles"; 2],
        HomeEntry::Menu(HomeMenu::Together) => ["Over a network"; 2],
        HomeEntry::Menu(HomeMenu::OneDevice) => ["Five Dice"; 2],
        HomeEntry::Menu(HomeMenu::Me) => ["Past games"; 2],
        HomeEntry::Menu(HomeMenu::Tools) => ["Nicknames"; 2],
        HomeEntry::Continue => ["No Z."; 2],
        HomeEntry::Today => ["Three short things"; 2],
        HomeEntry::Settings => ["Animation"; 2],
        HomeEntry::Game(_) | HomeEntry::GameForTwo(_) => ["new game", "Seed: fresh"],
        HomeEntry::Puzzles => ["Rated puzzles", "Puzzles in which game"],
        HomeEntry::Rooms => ["Open a room"; 2],
        HomeEntry::Desk => ["Start a lesson"; 2],
        HomeEntry::OwnWords => ["homework"; 2],
        HomeEntry::Playground => ["look around", "only grass"],
        HomeEntry::PastGames => ["In progress", "in progress"],
        HomeEntry::Records => ["Wins", "0 wins"],
        HomeEntry::Progress => ["rating", "Progress in which game"],
        HomeEntry::Album => ["turn the page", "found"],
        HomeEntry::Spelling => ["List mode"; 2],
        HomeEntry::Name => ["face", "What is your name"],
        HomeEntry::ChangePlayer => ["A new player"; 2],
        HomeEntry::Account => ["Sign out"; 2],
        HomeEntry::Tip => ["Who is at the table", "A new table"],
        HomeEntry::Nicknames => ["First name"; 2],
        HomeEntry::Tax => ["Tax name"; 2],
    }
}

/// The items that lead to each entry under a menu, each with its number.
fn ways(
    menu: HomeMenu,
    read: &dyn Fn(HomeMenu) -> Menu<HomeEntry>,
) -> Vec<Vec<(usize, Item<HomeEntry>)>> {
    let mut all = Vec::new();
    for step in (1..).zip(read(menu).items) {
        all.push(vec![step.clone()]);
        if let HomeEntry::Menu(under) = step.1.choice {
            all.extend(
                ways(under, read)
                    .into_iter()
                    .map(|way| [vec![step.clone()], way].concat()),
            );
        }
    }
    all
}

#[test]
fn every_home_entry_opens_in_both_front_ends() {
    let school = School::new(&["Amy"]);
    let pupil = school.host.teacher().unwrap().roster().unwrap().remove(0);
    let pupil = Visitor::new(&school.data.rooms, pupil, Arc::new(|| ()));
    let mut walked: Vec<HomeEntry> = Vec::new();
    for visitor in [&school.host, &pupil, &school.data.visitor("Gus")] {
        let multiplayer = || Multiplayer::Visiting(visitor.clone());
        let home = Driver::title();
        for way in ways(HomeMenu::Main, &|menu| {
            menu.read(&home.store, &multiplayer())
        }) {
            let entry = way.last().unwrap().1.choice;
            if walked.contains(&entry) {
                continue;
            }
            walked.push(entry);
            let mut screen = Driver::title();
            hear(&screen, "play|hangman|seed|otter||z");
            screen.restart();
            screen.app = screen.app.with(multiplayer());
            let numbers: Vec<String> = way.iter().map(|(number, _)| number.to_string()).collect();
            let heard = visit(
                &screen.store,
                multiplayer(),
                Opening::Title,
                &(numbers.join("|") + "|/back"),
            );
            for (place, (number, item)) in way.iter().enumerate() {
                assert_says(&heard, &[&format!("{number}. {}", item.label)]);
                if place == 0 {
                    screen.choose(&item.label)
                } else {
                    screen.press(&number.to_string())
                };
            }
            let [shown, said] = landmarks(entry);
            screen.wait(1).expect(shown);
            assert_says(after(&heard, numbers.last().unwrap()), &[said, "8. Quit"]);
        }
    }
    assert!(walked.contains(&HomeEntry::Account) && walked.contains(&HomeEntry::OwnWords));
    for &menu in &HomeMenu::VARIANTS[1..] {
        assert!(walked.contains(&HomeEntry::Menu(menu)), "{menu:?}");
    }
}

#[test]
fn every_choice_of_today_opens_in_both_front_ends() {
    let store = Driver::title().store;
    let round = Home::read(&store, &store.players.present()).today;
    for (number, item) in (1..).zip(today::items(&round)) {
        let to_task = "Right ".repeat(number - 1) + "Enter";
        let (keys, [shown, said]) = match item.choice {
            TodayChoice::Task(Task::Daily(game)) => (to_task, [game.name(); 2]),
            TodayChoice::Task(Task::Puzzle(_)) => (to_task, ["uzzle"; 2]),
            TodayChoice::Share => ("c".into(), ["Copied", "2030-05-01"]),
            TodayChoice::Dailies => ("d".into(), ["The first try counts"; 2]),
        };
        let mut screen = Driver::title();
        screen.choose("Today").wait(1).press(&keys).expect(shown);
        let is_still_there = screen.shows(today::lead(&round));
        assert_eq!(is_still_there, item.choice == TodayChoice::Share);
        let heard = hear(&Driver::title(), &format!("today|{number}"));
        assert_says(after(&heard, &number.to_string()), &[said]);
    }
}

//! Tables and races.

use super::{GAME_OVER, LONG_NAME, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::{BLIND_GUESSES, Driver, STILL};
use crate::gallery::school::{ROSTER, School};
use crate::gallery::server::{Server, code, could_host};
use crate::rooms::{RoomConnection, RoomKind, RoomOptions, Visitor};

fn waiting(kind: RoomKind) -> Driver {
    Server::new(STILL).open(STILL, GameId::Dice, kind)
}

fn open_large_race(host: &Visitor) -> Option<RoomConnection> {
    let mut options = RoomOptions::new(GameId::Dice, RoomKind::Race, host.host_files());
    options.people = ROSTER.len() + 1;
    host.open_as(options, code()).ok()
}

/// A guest in someone else's race, which has room for more.
fn invited() -> Driver {
    let server = Server::new(STILL);
    let ana = server.data.visitor("Ana");
    let _seat = open_large_race(&ana);
    server.screen(STILL, "Ben", |ben| ben.join(&code()).ok())
}

fn guest() -> Driver {
    Server::new(STILL).screen(STILL, LONG_NAME, |_| None)
}

fn lobby() -> Driver {
    let server = Server::new(STILL);
    let _ana = server.open(STILL, GameId::Lion, RoomKind::Table);
    server
        .screen(STILL, LONG_NAME, |_| None)
        .then(|guest| guest.choose("Together").press("Enter"))
}

/// The screen of whoever opened a race, once so many others have joined it.
fn crowd(others: usize) -> Driver {
    let server = Server::new(STILL);
    let ana = server.screen(STILL, "Ana", open_large_race);
    let join = |name: &&str| server.screen(STILL, name, |guest| guest.join(&code()).ok());
    let _crowd: Vec<Driver> = ROSTER.iter().rev().take(others).map(join).collect();
    ana.then(|ana| ana.wait(10))
}

/// The screens of two racers who have finished, and of an onlooker.
fn finished_race(game: GameId, [first, second]: [&str; 2]) -> [Driver; 3] {
    let server = Server::new(STILL);
    let [mut ana, mut ben, mut cy] = server.full_room(STILL, game, RoomKind::Race);
    ana.until(GAME_OVER, first).press("Enter");
    ben.wait(1).until(GAME_OVER, second).press("Enter");
    for screen in [&mut ana, &mut ben, &mut cy] {
        screen.wait(10);
    }
    [ana, ben, cy]
}

fn seat(screens: [Driver; 3], place: usize) -> Driver {
    let mut screens = Vec::from(screens);
    screens[place].wait(10);
    screens.swap_remove(place)
}

fn playing(kind: RoomKind, place: usize) -> Driver {
    seat(
        Server::new(STILL).full_room(STILL, GameId::Dice, kind),
        place,
    )
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene("menu-together", &["Teach a class", "beside you"], || {
            could_host().then(|host| host.choose("Together"))
        }),
        scene("hosting", &["Where will your friends join from?"], || {
            could_host().then(|host| host.go("Together", "Over a network"))
        }),
        scene(
            "lobby-host",
            &["Send this to your friends", "Open a room"],
            || School::new(&[]).desk.after("Esc Up Enter"),
        ),
        scene("lobby", &["otter-42", "Lion King"], lobby),
        scene("account", &["Your code", "Get a new code"], || {
            guest().then(|guest| guest.go("Me", "Code and sign out"))
        }),
        scene("room-setup", &["Open a room", "Lion King"], || {
            lobby().after("Up Enter")
        }),
        scene("room-waiting", &["otter-42", "a free seat"], || {
            waiting(RoomKind::Table)
        }),
        scene("room-invited", &["You are in!", "Ana", "Ben"], invited),
        scene("room-crowd", &["otter-42", "30 players"], || crowd(29)),
        scene("room-people", &["Rename", "Remove from the room"], || {
            crowd(3).then(|ana| ana.press("n Enter"))
        }),
        scene("room-menu", &["The room"], || {
            playing(RoomKind::Table, 0).after("^y")
        }),
        scene("room-table", &["Chance"], || playing(RoomKind::Table, 1)),
        scene("race-standings", &["The race is on", "Ben"], || {
            playing(RoomKind::Race, 2)
        }),
        scene("race-podium", &["Ana", "Ben"], || {
            seat(finished_race(GameId::Dice, ["Enter", "Space Up Enter"]), 1)
        }),
        scene("race-no-winner", &["No winner", "did not break it"], || {
            // A race's code is random, and about one in a hundred is among the blind guesses.
            let races =
                (0..4).map(|_| seat(finished_race(GameId::Mastermind, [BLIND_GUESSES; 2]), 1));
            let mut unbroken =
                races.filter_map(|mut racer| racer.shows("did not break it").then_some(racer));
            unbroken.next().expect("some code is not guessed")
        }),
    ]
}

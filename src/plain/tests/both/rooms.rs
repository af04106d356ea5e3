//! Every command of a room.

use std::sync::Arc;

use strum::VariantArray;

use crate::catalogue::GameId;
use crate::gallery::driver::{Driver, STILL};
use crate::gallery::server::{Links, Server, code};
use crate::menus::{Multiplayer, RoomCommand};
use crate::opening::Opening;
use crate::plain::tests::{after, assert_says, visit};
use crate::rooms::{RoomAction, RoomConnection, RoomKind, RoomOptions, Visitor};

/// A command's key and what it shows, and then its line and what that says.
fn ways(command: RoomCommand) -> [(&'static str, &'static str); 2] {
    match command {
        RoomCommand::Export => [("e", "Saved as"), ("/results", "Saved as")],
        RoomCommand::People => [("n", "People"), ("/people", "1. Ana")],
        RoomCommand::Actions => [("^y", "Close the room"), ("/room", "/start")],
        RoomCommand::SeeGame => [("g", "review"), ("/game", "review")],
        RoomCommand::Link => [("c", "Copied"), ("/link", "/r/otter-42")],
    }
}

/// Ana's connection to a race in which a command is on offer.
fn race(server: &Server, ana: &Visitor, command: RoomCommand) -> RoomConnection {
    let options = RoomOptions::new(GameId::Hangman, RoomKind::Race, ana.host_files());
    let own = ana.open_as(options, code()).unwrap();
    if matches!(command, RoomCommand::Export | RoomCommand::SeeGame) {
        let _ben = server.data.visitor("Ben").join(&code()).unwrap();
        own.perform(RoomAction::EndRace).unwrap();
    }
    assert!(RoomCommand::on_offer(&own, &own.view()).contains(&command));
    own
}

#[test]
fn every_command_of_a_room_works_in_both_front_ends() {
    for &command in RoomCommand::VARIANTS {
        let [(key, shown), (line, said)] = ways(command);

        let server = Server::new(STILL);
        let mut screen = server.screen(STILL, "Ana", |ana| Some(race(&server, ana, command)));
        assert!(
            !screen.wait(1).shows(shown),
            "{command:?}\n{}",
            screen.screen()
        );
        screen.press(key).expect(shown);

        let server = Server::new(STILL);
        let mut ana = server.data.visitor("Ana");
        ana.links = Some(Arc::new(Links));
        let own = race(&server, &ana, command);
        let home = Driver::title();
        let heard = visit(
            &home.store,
            Multiplayer::Visiting(ana),
            Opening::Room(own),
            line,
        );
        assert_says(after(&heard, line), &[said]);
    }
}

//! A seat is its person's, whether or not they are there.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::*;
use crate::engine::Game;

impl Server {
    fn dice_table<const N: usize>(&self, names: [&str; N]) -> [RoomConnection; N] {
        self.full(self.options(GameId::Dice, RoomKind::Table), names)
    }

    /// Wins and games at Five Dice.
    fn record(&self, name: &str) -> (usize, usize) {
        let record = self
            .history(name)
            .record(GameId::Dice, self.visitor(name).guest.id);
        (record.wins, record.games)
    }
}

fn seated(connection: &RoomConnection) -> Vec<String> {
    let game = look::<Dice>(connection);
    game.now()
        .players()
        .iter()
        .map(|player| player.name.clone())
        .collect()
}

#[test]
fn a_rematch_waits_through_a_restart_for_a_friend_who_has_yet_to_see_the_result() {
    let server = Server::new();
    let [ana, ben] = server.dice_table(["Ana", "Ben"]);
    drop(ben);
    ask::<Dice>(&ana, Request::Resign).unwrap();
    ana.perform(RoomAction::Rematch).unwrap();
    assert_eq!(
        ana.view().status,
        "Ana resigned. Ana would like a rematch. It waits for Ben."
    );
    drop(ana);
    let server = server.run_on(1..=31);
    assert_eq!(server.visitor("Ben").rooms()[0].status, "see the result");
    let ben = server.visitor("Ben").join(&code()).unwrap();
    assert_eq!(ben.view().state, RoomState::Over);
    ben.perform(RoomAction::Rematch).unwrap();
    assert_eq!(seated(&ben), ["Ben", "Ana"]);
}

#[test]
fn a_friend_who_wants_no_rematch_is_not_replaced_by_the_computer() {
    let server = Server::new();
    let [ana, ben] = server.dice_table(["Ana", "Ben"]);
    ask::<Dice>(&ana, Request::Resign).unwrap();
    ana.perform(RoomAction::Rematch).unwrap();
    ben.perform(RoomAction::GiveUpSeat).unwrap();
    assert_eq!(ana.view().status, "Ana resigned. No rematch for Ben.");
    assert!(ana.perform(RoomAction::Rematch).is_err());
}

#[test]
fn friends_race_again_only_when_each_has_seen_the_result() {
    let server = Server::new();
    let [ana, ben] = server.full(server.options(GameId::Dice, RoomKind::Race), ["Ana", "Ben"]);
    ask::<Dice>(&ben, Request::Resign).unwrap();
    drop(ben);
    ask::<Dice>(&ana, Request::Resign).unwrap();
    ana.perform(RoomAction::Rematch).unwrap();
    let ben = server.visitor("Ben").join(&code()).unwrap();
    assert_eq!(ben.view().state, RoomState::Over);
    drop(ben);
    assert_eq!(ana.view().status, "0 of 2 finished.");
}

#[test]
fn what_a_stand_in_wins_is_not_the_friends_win() {
    let server = Server::new();
    let [ana, ben] = server.dice_table(["Ana", "Ben"]);
    drop(ben);
    ana.perform(RoomAction::StandIn).unwrap();
    // She takes the least that each roll offers.
    while ana.view().state == RoomState::Playing {
        ask(&ana, roll()).unwrap();
        let game = look::<Dice>(&ana).now().clone();
        let score = |mv: &dice::Move| {
            let mut after = (*game).clone();
            after
                .apply(mv)
                .ok()
                .map(|_| after.standings()[0].score as u32)
        };
        let moves = dice::Slot::ALL.iter().map(|&slot| dice::Move::Score(slot));
        let least = moves
            .filter(|mv| score(mv).is_some())
            .min_by_key(score)
            .unwrap();
        ask::<Dice>(&ana, Request::Move(least)).unwrap();
    }
    assert_eq!(ana.view().status, "The computer wins, in Ben's seat");
    assert_eq!(ana.view().standings.places[0].name, "Computer for Ben");
    assert_eq!(server.record("Ben"), (0, 1));
}

#[test]
fn a_game_is_its_players_under_any_name_and_no_name_is_held_among_friends() {
    let server = Server::new();
    let [ana, dot, dick] = server.dice_table(["Ana", "Dot", "Dick"]);
    for taken in ["dick", "Pip", "Host", " ", "Player 2"] {
        assert!(
            rule(&ana, "Dot", Ruling::Rename(taken.into())).is_err(),
            "{taken}"
        );
    }
    rule(&ana, "Dot", Ruling::Rename("Zed".into())).unwrap();
    assert_eq!(seated(&dot), ["Ana", "Zed", "Dick"]);
    dice_turn(&ana, dice::Slot::Chance);
    ask::<Dice>(&dot, Request::Resign).unwrap();
    ask::<Dice>(&dick, Request::Resign).unwrap();
    assert_eq!(server.visitor("Dot").guest.name, "Dot");
    assert_eq!(
        [server.record("Dot"), server.record("Dick")],
        [(0, 1), (0, 1)]
    );
}

#[test]
fn a_removal_can_be_undone_at_a_table_and_in_a_race() {
    for kind in [RoomKind::Table, RoomKind::Race] {
        let server = Server::new();
        let [ana, ben] = server.full(server.options(GameId::Dice, kind), ["Ana", "Ben"]);
        if kind == RoomKind::Race {
            ask(&ben, roll()).unwrap();
        }
        let moves = look::<Dice>(&ben).timeline.steps.len();
        rule(&ana, "Ben", Ruling::Remove).unwrap();
        assert_eq!(
            ben.view().status,
            "You have been removed from room otter-42."
        );
        assert!(!ben.has_live_game() && ana.view().standings.places.len() == 1);
        drop((ana, ben));
        let server = server.restart();
        assert!(server.visitor("Ben").join(&code()).is_err());
        rule(
            &server.visitor("Ana").join(&code()).unwrap(),
            "Ben",
            Ruling::Allow,
        )
        .unwrap();
        let ben = look::<Dice>(&server.visitor("Ben").join(&code()).unwrap());
        assert!(matches!(ben.viewer, Viewer::Seat(_)) && ben.timeline.steps.len() == moves);
    }
}

#[test]
fn a_name_that_the_host_gave_goes_into_the_next_room_of_the_same_visit() {
    let server = Server::new();
    let ben = server.visitor("Ben");
    server
        .host()
        .desk()
        .rename_guest(ben.guest.id, "Benji")
        .unwrap();
    let room = ben
        .open(server.options(GameId::Dice, RoomKind::Table))
        .unwrap();
    assert_eq!(room.name(), "Benji");
}

#[test]
fn the_hosts_game_goes_to_the_player_who_sat_down_to_it() {
    let server = Server::new();
    let home = Store::at(server.home.path());
    let host_as = |name: &str| {
        home.players.add(name, &History::default()).unwrap();
        server.data.database.host_named(name).unwrap()
    };
    let mum = Visitor::new(&server.data.rooms, host_as("Mum"), Arc::new(|| ()));
    let mut options = server.options(GameId::Dice, RoomKind::Table);
    options.people = 2;
    let _table = mum.open_as(options, code()).unwrap();
    let ben = server.visitor("Ben").join(&code()).unwrap();
    host_as("Dad");
    ask::<Dice>(&ben, Request::Resign).unwrap();
    server.data.upkeep();
    let games = |name: &str| {
        let player = home.players.named_or_present(name);
        home.games.history().record(GameId::Dice, player.id).games
    };
    assert_eq!([games("Mum"), games("Dad")], [1, 0]);
}

#[test]
fn lifting_a_ban_gives_a_guest_their_seat_back() {
    let server = Server::new();
    let table = server.hosts_table(2);
    let ana = server.visitor("Ana");
    drop(ana.join(&code()).unwrap());
    rule(&table, "Ana", Ruling::Ban).unwrap();
    server.host().lift_ban(ana.guest.id).unwrap();
    assert_eq!(seated(&ana.join(&code()).unwrap()), ["Teacher", "Ana"]);
}

#[test]
fn a_lock_admits_only_those_who_were_in_and_a_removal_lasts() {
    let server = Server::new();
    let mut options = server.options(GameId::Dice, RoomKind::Race);
    (options.people, options.opener_plays) = (9, false);
    let host = server.host().open_as(options, code()).unwrap();
    let [ana, ben, cy] =
        ["Ana", "Ben", "Cy"].map(|name| server.visitor(name).join(&code()).unwrap());
    host.perform(RoomAction::Start).unwrap();
    let cys_visit = server.visitor("Cy");
    rule(&host, "Ben", Ruling::Remove).unwrap();
    rule(&host, "Cy", Ruling::Ban).unwrap();
    assert_eq!(
        [&ben, &cy].map(|gone| gone.view().state),
        [RoomState::Closed; 2]
    );
    assert!(server.visitor("Ben").join(&code()).is_err());
    let elsewhere = server.options(GameId::Dice, RoomKind::Table);
    assert!(
        server.visitor("Ben").open(elsewhere.clone()).is_ok() && cys_visit.open(elsewhere).is_err()
    );
    host.perform(RoomAction::Lock).unwrap();
    drop((host, ana, ben, cy, cys_visit));

    let server = server.restart();
    assert!(
        server.visitor("Di").join(&code()).is_err() && server.visitor("Di").watch(&code()).is_err()
    );
    ask(&server.visitor("Ana").join(&code()).unwrap(), roll()).unwrap();
}

#[test]
fn a_racer_is_woken_by_the_leaders_moves_and_an_onlooker_by_all() {
    let server = Server::with_words(Some("cat\n"));
    let options = server.options(GameId::Hangman, RoomKind::Race);
    let [ana, ben, _cy] = server.full(options, ["Ana", "Ben", "Cy"]);
    let woken: Arc<Mutex<BTreeSet<&str>>> = Arc::default();
    let waking = |name: &'static str| {
        let woken = Arc::clone(&woken);
        let mut visitor = server.visitor(name);
        visitor.wake = Arc::new(move || _ = lock(&woken).insert(name));
        visitor
    };
    let _windows = [
        waking("Ben").join(&code()).unwrap(),
        waking("Cy").join(&code()).unwrap(),
        waking("Dee").watch(&code()).unwrap(),
    ];
    let woken_by = |racer: &RoomConnection, letter: &str| {
        lock(&woken).clear();
        enter::<Hangman>(racer, letter);
        Vec::from_iter(lock(&woken).clone())
    };
    assert_eq!(woken_by(&ana, "q"), ["Ben", "Cy", "Dee"]);
    assert_eq!(woken_by(&ana, "z"), ["Ben", "Cy", "Dee"]);
    assert_eq!(woken_by(&ben, "q"), ["Ben", "Dee"]);
}

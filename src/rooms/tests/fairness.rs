//! Everyone in a room plays the same game, and is told the truth about it.

use super::*;
use crate::session::Start;

#[test]
fn a_latecomer_gets_the_races_words_even_if_the_hosts_have_changed() {
    let server = Server::with_words(Some("cat\nact\n"));
    let ana = server
        .visitor("Ana")
        .open_as(server.options(GameId::Hangman, RoomKind::Race), code())
        .unwrap();
    ana.perform(RoomAction::Start).unwrap();
    guess(&ana, "cat");
    drop(ana);
    let server = Server::start(server.stop(), Some("dog\ngod\n"), 0);
    let [ana, ben] = ["Ana", "Ben"].map(|name| server.visitor(name).join(&code()).unwrap());
    guess(&ben, "catcat");
    guess(&ana, "cat");
    assert!(
        server
            .visitor("Ana")
            .results(&code())
            .unwrap()
            .contains("Ben,1,2 found,0,0")
    );
    ana.perform(RoomAction::Rematch).unwrap();
    guess(&ben, "catcat");
    assert_eq!(look::<Hangman>(&ben).phase, Phase::Over);
}

#[test]
fn a_racer_who_loses_learns_the_answer_only_when_the_race_is_over() {
    let server = Server::with_words(Some("cat\n"));
    let [ana, ben] = server.spelling_race();
    guess(&ana, "qwxyzj");
    let told = || {
        format!(
            "{:?}",
            look::<Hangman>(&ana)
                .timeline
                .log_after(0, Viewer::Spectator)
        )
        .to_lowercase()
    };
    assert!(
        told().contains("ran out of lives") && !told().contains("cat"),
        "{}",
        told()
    );
    ask::<Hangman>(&ben, Request::Resign).unwrap();
    ask::<Hangman>(&ana, Request::Resign).unwrap();
    assert!(told().contains("cat"), "{}", told());
}

#[test]
fn a_racer_who_fails_neither_wins_nor_sees_the_code_early() {
    let server = Server::new();
    let mut options = server.options(GameId::Mastermind, RoomKind::Race);
    // These guesses then find the code only once in 26,000 races.
    choose(&mut options, &server, "Pegs", "6");
    choose(&mut options, &server, "Colours", "8");
    let [ana, ben] = server.full(options, ["Ana", "Ben"]);
    for guess in (1..=8).flat_map(|last| [format!("11111{last}"), format!("22222{last}")]) {
        if look::<Mastermind>(&ana).phase != Phase::Over {
            enter::<Mastermind>(&ana, &guess);
        }
    }
    let told = || crate::engine::Wording::headline(&**look::<Mastermind>(&ana).now());
    let early = told();
    ask::<Mastermind>(&ben, Request::Resign).unwrap();
    let has_code = |line: &str| line.chars().filter(char::is_ascii_digit).count() >= 6;
    assert!(!has_code(&early) && has_code(&told()), "{early} {}", told());
    assert_eq!(ana.view().status, "Nobody won the race.");
}

#[test]
fn an_undo_does_not_wait_for_someone_whom_the_computer_has_replaced() {
    let server = Server::new();
    let [ana, ben, cy] = server.full(
        server.options(GameId::Dice, RoomKind::Table),
        ["Ana", "Ben", "Cy"],
    );
    dice_turn(&ana, dice::Slot::Chance);
    ask::<Dice>(&ana, Request::Undo).unwrap();
    ben.perform(RoomAction::Agree).unwrap();
    drop(cy);
    ana.perform(RoomAction::StandIn).unwrap();
    assert_eq!(
        look::<Dice>(&ana).phase,
        Phase::Choosing(Seat(1)),
        "Ben has to agree to that too"
    );
    ben.perform(RoomAction::StandIn).unwrap();
    assert_eq!(look::<Dice>(&ana).phase, Phase::Choosing(Seat(0)));
}

#[test]
fn a_call_for_a_rematch_does_not_stay_up_in_the_new_game() {
    let server = Server::new();
    let [ana, ben] = server.full(
        server.options(GameId::Dice, RoomKind::Table),
        ["Ana", "Ben"],
    );
    ask::<Dice>(&ana, Request::Resign).unwrap();
    ana.perform(RoomAction::Rematch).unwrap();
    ben.perform(RoomAction::Rematch).unwrap();
    assert_eq!(ben.take_news(), ["A new game has begun."]);
}

#[test]
fn a_guests_own_game_shows_no_seed_until_it_ends_unless_they_chose_it() {
    let server = Server::new();
    let ana = server.visitor("Ana");
    let store = server.data.store_of(&ana.guest);
    for seed in ["", "otter"] {
        let mut options = Options::new(GameId::Mastermind, &["Ana".into()]);
        options.seed = seed.into();
        Start::New(Box::new(options)).open(&store).unwrap();
    }
    let games = store.games.history().games;
    let mut seeds: Vec<_> = games
        .iter()
        .map(|game| game.header.open_seed().map(ToString::to_string))
        .collect();
    seeds.sort();
    assert_eq!(seeds, [None, Some("otter".into())]);
}

#[test]
fn a_name_that_looks_like_anothers_gets_a_number() {
    let server = Server::new();
    let wishes = [
        "Ben",
        "Be\u{200d}n",
        "B\u{ad}en",
        "Com\u{ad}puter",
        "\u{3164}",
    ];
    let visitors = wishes.map(|wish| server.visitor(wish));
    let names = visitors.map(|visitor| visitor.guest.name);
    assert_eq!(names, ["Ben", "Ben 2", "Ben 3", "Computer 2", "Guest"]);
}

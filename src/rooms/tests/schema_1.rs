//! Servers of schema 1, where a guest was the hash of a key and a room was one TOML text.

use super::classes::try_letters;
use super::signing_in::by_code;
use super::*;
use crate::rooms::classes::{CsvRows, Task, marks_csv};
use crate::serve::{Gate, Visit};

/// From the day on which the tests' clock starts to that of the fixtures.
const THEIR_DAY: i32 = -1217;

fn upgraded(fixture: &str) -> Server {
    upgraded_after(fixture, "")
}

/// With a change to the old database first.
fn upgraded_after(fixture: &str, change: &str) -> Server {
    let home = tempfile::tempdir().unwrap();
    copy_fixture(fixture, home.path());
    let dump = home.path().join("serve/recess.sql");
    database(home.path())
        .execute_batch(&(std::fs::read_to_string(&dump).unwrap() + change))
        .unwrap();
    std::fs::remove_file(dump).unwrap();
    let server = Server::start(home, None, THEIR_DAY).run_on(THEIR_DAY..=THEIR_DAY);
    let broken = database(server.home.path())
        .prepare("PRAGMA foreign_key_check")
        .unwrap()
        .exists([]);
    assert_eq!(broken, Ok(false));
    assert_eq!(server.log().lines().count(), 1, "{}", server.log());
    server
}

fn store(visit: &Visit) -> Store {
    visit.store(Arc::new(|| ()))
}

fn visitor(server: &Server, code: &str) -> Visitor {
    by_code(server, code).visitor(Arc::new(|| ()))
}

fn join(visitor: &Visitor, code: &str) -> RoomConnection {
    visitor.join(&RoomCode::typed(code)).unwrap()
}

#[test]
fn its_guests_keep_all_that_they_had_and_get_the_games_that_a_name_had_cost_them() {
    let server = upgraded("server-0.4.0");
    let record = |code: &str| {
        let visit = by_code(&server, code);
        let history = store(&visit).games.history();
        assert_eq!(history.problems, []);
        let records = GameId::ALL.map(|game| history.record(game, visit.guest.id));
        let sum = |part: fn(&crate::store::PlayerRecord) -> usize| {
            records.iter().map(part).sum::<usize>()
        };
        format!(
            "{} {}/{}",
            visit.guest.name,
            sum(|record| record.wins),
            sum(|record| record.games)
        )
    };
    assert_eq!(
        [
            "rbw-hqm-ncp",
            "mk3-g28-23j",
            "vzb-vgm-b5w",
            "3gm-r53-mk5",
            "968-rgc-zjm",
            "v6q-r8g-dd3",
            "bdh-qgt-bxh"
        ]
        .map(record),
        [
            "Ana 4/5", "Bob 1/4", "Kit 1/1", "Dot 0/1", "Dick 0/1", "Eve 0/0", "Liv 1/1"
        ]
    );
    let second_key =
        DeviceKey("key-eea57f369f8bb9c107d2bcbbc916325f414272f8085c9e62e1a5c6f9286c0450".into());
    let ana = server
        .data
        .store_of(&server.data.visitor_on(second_key, "someone").guest);
    let player = ana.players.present();
    assert_eq!((&*player.name, player.chosen_face), ("Ana", Some(5)));
    assert_eq!(
        (ana.games.in_progress(), ana.tables.all().0.len()),
        (vec![GameId::Hangman], 1)
    );
    assert!(
        ana.puzzles
            .practice(GameId::Mastermind, &player)
            .has_met(&<Mastermind as crate::engine::PuzzleSource>::THEMES[0])
    );
    let boards = ana
        .history_with_shared_boards()
        .leaderboards(GameId::Mastermind);
    let ranked: Vec<&str> = boards
        .iter()
        .flat_map(|board| &board.places)
        .map(|(name, ..)| name.as_str())
        .collect();
    assert!(
        ranked.contains(&"Kit") && !ranked.contains(&"Mal"),
        "{ranked:?}"
    );

    let gate = Gate::new(&server.data, Some(&crate::engine::Seed::new("open sesame")));
    let has_phrase = |code: &str| {
        signing_in::visit(signing_in::page(&gate, code), &signing_in::named(code)).has_phrase()
    };
    assert_eq!(
        ["rbw-hqm-ncp", "bdh-qgt-bxh"].map(has_phrase),
        [true, false]
    );
}

#[test]
fn its_rooms_go_on_with_their_stand_ins_removals_and_results() {
    let server = upgraded("server-0.4.0");
    let [ana, bob, eve] =
        ["rbw-hqm-ncp", "mk3-g28-23j", "v6q-r8g-dd3"].map(|code| visitor(&server, code));
    assert_eq!(server.host().rooms().len(), 4);
    let table = join(&ana, "lantern-14");
    dice_turn(&table, dice::Slot::FiveOfAKind);
    assert_eq!(
        look::<Dice>(&table).phase,
        Phase::Choosing(Seat(0)),
        "the computer plays for Bob"
    );
    assert!(eve.join(&RoomCode::typed("swan-13")).is_err());
    assert_eq!(
        look::<Mastermind>(&join(&bob, "swan-13"))
            .now()
            .round
            .rows
            .len(),
        1
    );
    assert_eq!(
        ana.results(&RoomCode::typed("magpie-13")).unwrap(),
        "player,place,result\nAna,1,59 in all\nZed,2,32 in all\n"
    );
    for seat in [join(&ana, "lemon-55"), join(&bob, "lemon-55")] {
        seat.perform(RoomAction::Rematch).unwrap();
    }
    assert_eq!(join(&ana, "lemon-55").view().round, 3);

    server.host().delete_guest(bob.guest.id).unwrap();
    assert_eq!(files_with(server.home.path(), "Bob"), [""; 0]);
    let hosts = Store::at(server.home.path());
    assert_eq!(
        hosts
            .games
            .history()
            .record(GameId::Mastermind, hosts.players.present().id)
            .wins,
        1
    );
}

#[test]
fn its_class_keeps_its_marks_and_its_homework_and_a_deleted_pupil_leaves_every_file() {
    let server = upgraded("server-schema-1");
    let marks = || {
        let csv = marks_csv(&[server.teacher().marks().unwrap()], CsvRows::Weeks).unwrap();
        let rows = csv
            .lines()
            .skip(1)
            .map(|line| line.replace("My class,", ""));
        rows.collect::<Vec<String>>()
    };
    assert_eq!(
        marks(),
        [
            "Amy,2026-12-14,3,3,,3",
            "Amy,2026-12-21,3,3,,3",
            "Amy,2026-12-28,3,3,,3",
            "Bob,2026-12-14,2,3,mango,3",
            "Bob,2026-12-21,1,1,,3",
            "Bob,2026-12-28,0,0,,3",
            "Zoë,2026-12-14,1,3,quilt; mango,3",
            "Zoë,2026-12-21,0,0,,3",
            "Zoë,2026-12-28,2,3,mango,3"
        ]
    );
    let amy = visitor(&server, "s4j-wp4-x2t");
    assert_eq!(
        server.marks()[1],
        "Bob 2/3 finished 1/3 unfinished 0/3 not-started 0/3 not-started"
    );
    let homework = server
        .teacher()
        .assignments()
        .unwrap()
        .into_iter()
        .find(|set| !set.is_lesson());
    let homework = homework.unwrap();
    assert_eq!(
        (&*homework.while_open(), &*homework.list_name),
        ("Homework by 7 Jan", "17 December")
    );
    let mut bobs = server.do_task("Bob", Task::Play(homework.id)).unwrap();
    try_letters(&mut bobs, "cdfhjk").unwrap();
    assert!(server.marks()[1].contains("0/3 unfinished 0/3 not-started"));
    let zoes = server.do_task("Zoë", Task::Play(homework.id)).unwrap();
    assert_eq!(zoes.snapshot().phase, Phase::Over);
    let class = server.teacher().marks().unwrap();
    let to_learn = |name: &str| Vec::from_iter(class.words_to_learn(server.pupil(name)));
    assert_eq!(
        (to_learn("Bob"), to_learn("Zoë")),
        (vec!["quilt"], vec!["mango"])
    );
    let results = || server.host().results(&RoomCode::typed("daisy-72")).unwrap();
    let file = || {
        std::fs::read_to_string(
            server
                .home
                .path()
                .join("serve/results/2026-12-17-daisy-72-1.csv"),
        )
        .unwrap()
    };
    assert!(
        results().contains("\nAmy,1,3 found,0,0,0,3,3\nBob,2,") && file().ends_with(&results())
    );

    server.host().delete_guest(amy.guest.id).unwrap();
    assert_eq!(files_with(server.home.path(), "Amy"), [""; 0]);
    assert!(results().contains("played\nBob,2,") && file().ends_with(&results()));
    assert_eq!(marks().len(), 6);
}

#[test]
fn a_pupil_with_two_seats_in_its_homework_is_marked_once() {
    let zoes_seat_becomes_amys = "UPDATE rooms SET record = replace(record,
        (SELECT id FROM guests WHERE name = 'Zoë'), (SELECT id FROM guests WHERE name = 'Amy'));";
    let server = upgraded_after("server-schema-1", zoes_seat_becomes_amys);
    assert_eq!(
        server.marks()[0],
        "Amy 3/3 finished 3/3 finished 3/3 finished 0/3 not-started"
    );
}

#[test]
fn a_deleted_opener_does_not_come_back_and_their_room_goes_on() {
    let deletion = "DELETE FROM games WHERE guest = (SELECT id FROM guests WHERE name = 'Ana');
        DELETE FROM guests WHERE name = 'Ana';";
    let server = upgraded_after("server-0.4.0", deletion);
    let is_back = database(server.home.path())
        .prepare("SELECT 1 FROM people WHERE name = 'Ana'")
        .unwrap()
        .exists([]);
    assert_eq!(is_back, Ok(false));
    let bob = visitor(&server, "mk3-g28-23j");
    assert!(join(&bob, "lantern-14").view().is_opener);
}

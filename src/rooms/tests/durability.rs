//! Nothing that was played is lost, whatever fails and however long a room stands.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::rooms::classes::{Due, Task};

const WORDS: Option<&str> = Some("cat\nact\n");

impl Server {
    fn fail_writes(&self, fails: impl FnMut() -> bool + Send + 'static) {
        *lock(&self.data.database.fails) = Box::new(fails);
    }

    pub(super) fn spelling_race(&self) -> [RoomConnection; 2] {
        self.full(
            self.options(GameId::Hangman, RoomKind::Race),
            ["Ana", "Ben"],
        )
    }

    fn result_files(&self) -> Vec<String> {
        let files = self
            .home
            .path()
            .join("serve/results")
            .read_dir()
            .into_iter()
            .flatten();
        files
            .map(|file| {
                std::fs::read_to_string(file.unwrap().path())
                    .unwrap()
                    .strip_prefix('\u{feff}')
                    .unwrap()
                    .into()
            })
            .collect()
    }
}

/// Plays a whole race while some writes fail, and returns how many writes there were.
fn race_loses_nothing(mut fails: impl FnMut(usize) -> bool + Send + 'static) -> usize {
    let server = Server::with_words(WORDS);
    let (count, writes) = std::sync::mpsc::channel();
    let mut write = 0;
    // Someone who has never been stored cannot come in while nothing can be.
    let guests = ["Ana", "Ben"].map(|name| server.visitor(name));
    server.fail_writes(move || {
        write += 1;
        count.send(()).unwrap();
        fails(write)
    });
    let [ana, ben] = server.spelling_race();
    guess(&ana, "catzcat");
    guess(&ben, "xcatycat");
    drop((ana, ben, guests));
    server.fail_writes(|| false);
    server.data.upkeep();
    assert!(server.data.is_all_stored());

    let server = server.restart();
    let csv = server.visitor("Ana").results(&code()).unwrap();
    assert!(
        csv.ends_with("\nAna,1,2 found,0,1,2,2\nBen,1,2 found,1,1,2,2\n"),
        "{csv}"
    );
    assert_eq!(server.result_files(), [csv]);
    for name in ["Ana", "Ben"] {
        let finished: Vec<bool> = server
            .history(name)
            .games
            .iter()
            .map(|game| game.finished)
            .collect();
        assert_eq!(finished, [true], "{name}");
    }
    writes.try_iter().count()
}

#[test]
fn whichever_writes_of_a_race_fail_nothing_is_lost_or_filed_twice() {
    let writes = race_loses_nothing(|_| false);
    assert!(writes > 15, "each move is a write");
    for failing in 1..=writes {
        race_loses_nothing(move |write| write == failing);
        race_loses_nothing(move |write| write >= failing);
    }
    for seed in 0..8 {
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
        race_loses_nothing(move |_| rng.random_bool(0.5));
    }
}

#[test]
fn a_failed_save_is_told_to_the_room_and_the_host_until_it_is_made_good() {
    let server = Server::new();
    let ana = server
        .visitor("Ana")
        .open_as(server.options(GameId::Dice, RoomKind::Table), code())
        .unwrap();
    let visitor = server.visitor("Ben");
    server.fail_writes(|| true);
    let ben = visitor.join(&code()).unwrap();
    drop(visitor);
    assert!(ana.take_news().concat().contains("cannot save"));
    assert!(look::<Dice>(&ben).save_error.is_some() && !server.data.is_all_stored());
    assert!(server.log().contains("disk is full"));
    server.fail_writes(|| false);
    dice_turn(&ana, dice::Slot::Chance);
    assert!(ana.take_news().concat().contains("saved again"));
    assert!(look::<Dice>(&ben).save_error.is_none());
    drop((ana, ben));
    let ben = server.restart().visitor("Ben").join(&code()).unwrap();
    assert_eq!(look::<Dice>(&ben).phase, Phase::Choosing(Seat(1)));
}

#[test]
fn an_idle_race_is_filed_on_time_whatever_the_restarts_and_its_results_stay() {
    let mut server = Server::with_words(WORDS);
    let [ana, ben] = server.spelling_race();
    guess(&ana, "catcat");
    guess(&ben, "zcat");
    drop((ana, ben));
    server = server.run_on(1..=6);
    assert_eq!(server.visitor("Ana").rooms().len(), 1);
    server = server.run_on(7..=7);
    assert!(server.visitor("Ana").rooms().is_empty());
    assert!(server.log().contains(
        "Closed room otter-42 (Hangman race · List), since nothing has happened in it for 7 days."
    ));
    let csv = server.visitor("Ana").results(&code()).unwrap();
    assert!(
        csv.contains("Ana,1,2 found,0,0,2,2\nBen,,Did not finish,1,,1,1"),
        "{csv}"
    );
    assert_eq!(server.result_files(), [csv]);
    assert!(server.visitor("Ben").results(&code()).is_err());
    assert_eq!(
        ["Ana", "Ben"].map(|name| server.history(name).games.len()),
        [1, 1]
    );
}

#[test]
fn a_guest_who_has_the_most_games_is_refused_before_they_play() {
    let server = Server::with_words(WORDS);
    let [ana, ben] = server.spelling_race();
    guess(&ana, "catcat");
    let fill = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 2000)
        INSERT INTO games SELECT NULL, i, NULL, 1, NULL, '' FROM n;
        INSERT INTO seats SELECT games.id, people.id, 0, 1, 1, NULL FROM games, people WHERE record = '' AND people.name = 'Ben'";
    database(server.home.path()).execute_batch(fill).unwrap();
    guess(&ben, "catcat");
    assert_eq!(
        server.history("Ben").games.len(),
        1,
        "a game that was begun is kept"
    );
    let other = server
        .visitor("Ana")
        .open(server.options(GameId::Dice, RoomKind::Table))
        .unwrap();
    let refusal = server
        .visitor("Ben")
        .join(&other.view().code)
        .err()
        .unwrap();
    assert!(refusal.0.contains("at most 2000 games"), "{refusal:?}");
}

#[test]
fn one_damaged_game_leaves_the_rest_of_a_race_alone() {
    let server = Server::with_words(WORDS);
    let [ana, ben] = server.spelling_race();
    guess(&ana, "catca");
    guess(&ben, "ca");
    drop((ana, ben));
    let home = server.stop();
    let damage = "UPDATE games SET record = 'rubbish' WHERE record LIKE '%\"Ben\"%'";
    assert_eq!(database(home.path()).execute(damage, []), Ok(1));
    let server = Server::start(home, None, 0);
    guess(&server.visitor("Ana").join(&code()).unwrap(), "t");
    guess(&server.visitor("Ben").join(&code()).unwrap(), "catcat");
    assert_eq!(server.result_files().len(), 1);
    assert!(
        server
            .log()
            .contains("cannot be read, and is left as it is")
    );
    let kept = "SELECT count(*) FROM games WHERE record = 'rubbish'";
    assert_eq!(
        database(server.home.path()).query_row(kept, [], |row| row.get(0)),
        Ok(1)
    );
}

#[test]
fn a_visitor_who_plays_nothing_leaves_nothing() {
    let server = Server::new();
    let ana = server.visitor("Ana");
    assert!(ana.rooms().is_empty() && server.history("Ana").games.is_empty());
    drop(ana);
    let guests =
        database(server.home.path()).query_row("SELECT count(*) FROM people", [], |row| row.get(0));
    assert_eq!(guests, Ok(0));
    assert_eq!(
        server
            .data
            .visitor_on(DeviceKey::of_hash(b"another"), "Ana")
            .guest
            .name,
        "Ana"
    );
}

#[test]
fn no_reading_of_the_clock_closes_a_room() {
    let in_1970 = -22_000;
    let server = Server::start(tempfile::tempdir().unwrap(), None, in_1970);
    let [ana, ben] = server.full(
        server.options(GameId::Dice, RoomKind::Table),
        ["Ana", "Ben"],
    );
    dice_turn(&ana, dice::Slot::Chance);
    drop((ana, ben));
    server.teacher().add_pupils(&["Cy"]).unwrap();
    let homework = server.set(Due::By(jiff::civil::date(2030, 5, 3)));
    let server = [0, 30_000, in_1970, 0]
        .into_iter()
        .fold(server, |server, day| server.run_on(day..=day));
    assert_eq!(
        look::<Dice>(&server.visitor("Ben").join(&code()).unwrap()).phase,
        Phase::Choosing(Seat(1))
    );
    assert!(server.do_task("Cy", Task::Play(homework)).is_ok());
}

#[test]
fn the_database_is_whole_without_its_log_once_play_has_paused() {
    let server = Server::new();
    let _seated = server.full(
        server.options(GameId::Dice, RoomKind::Table),
        ["Ana", "Ben"],
    );
    server.data.upkeep();
    server.data.upkeep();
    let copy = tempfile::tempdir().unwrap();
    std::fs::create_dir(copy.path().join("serve")).unwrap();
    std::fs::copy(
        server.home.path().join("serve/recess.db"),
        copy.path().join("serve/recess.db"),
    )
    .unwrap();
    assert_eq!(Server::start(copy, None, 0).visitor("Ben").rooms().len(), 1);
}

#[test]
fn a_deletion_that_was_cut_short_can_be_done_again() {
    let server = Server::with_words(WORDS);
    drop(server.spelling_race());
    let ben = server.visitor("Ben").guest.id;
    let home = server.stop();
    database(home.path())
        .execute("DELETE FROM members WHERE person = ?", [ben])
        .unwrap();
    let server = Server::start(home, None, 0);
    let ana = server.visitor("Ana").join(&code()).unwrap();
    server.host().delete_guest(ben).unwrap();
    guess(&ana, "catcat");
    assert_eq!(ana.view().state, RoomState::Over);
    assert!(server.data.is_all_stored());
}

#[test]
fn a_damaged_game_of_the_hosts_holds_up_no_other_part_of_a_deletion() {
    let server = Server::new();
    let table = server.hosts_table(2);
    let zebedee = server.visitor("Zebedee");
    ask::<Dice>(&zebedee.join(&code()).unwrap(), Request::Resign).unwrap();
    drop(table);
    server.data.upkeep();
    let copy = Store::at(server.home.path()).games.history().games[0]
        .path
        .clone();
    let sound = std::fs::read(&copy).unwrap();
    std::fs::write(&copy, "damaged").unwrap();
    assert!(server.host().delete_guest(zebedee.guest.id).is_err());
    assert_eq!(files_with(server.home.path(), "Zebedee"), [""; 0]);
    std::fs::write(&copy, sound).unwrap();
    server.data.upkeep();
    assert_eq!(files_with(server.home.path(), "Zebedee"), [""; 0]);
}

//! A server's folder of format 1, which has a folder of files for each guest and each room.

use std::fs;

use super::*;
use crate::serve::LogEcho;
use crate::session::Workers;

const ANA: &str = "key-8286cfdd31593cbde6b91fff31e5fd59e11c1acb13c06a8593f3700b6ccec0f4";
const BEN: &str = "key-f56b6fe83c106fad724e2c9848b38dda1c2b66a9a2026be9cdbb0c0c56be3546";
const TEACHER: &str = "key-b1204eba73b3b8dce8c015fa650de913b18badcafd361e07d4b573af7a82e15a";

fn old_home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    copy_fixture("server-format-1", &home.path().join("serve"));
    home
}

fn returning(server: &Server, id: &str) -> Visitor {
    server.data.visitor_on(DeviceKey(id.into()), "someone")
}

fn open(home: &TempDir) -> std::io::Result<ServerData> {
    ServerData::open(
        &Store::at(home.path()),
        HostFiles::default(),
        Workers::inline(),
        LogEcho::Nowhere,
    )
}

#[test]
fn its_guests_keep_their_names_games_tables_and_puzzles() {
    let server = Server::start(old_home(), None, 0).restart();
    let cy = super::signing_in::by_code(&server, "me+48f681f38fdc6221289373523f2bb913");
    assert_eq!(cy.guest.name, "Cy");
    for (id, name, games) in [
        (ANA, "Ana", 2),
        (BEN, "Ben", 2),
        (TEACHER, "Teacher", 0),
        ("code-48f681f38fdc6221289373523f2bb913", "Cy", 2),
    ] {
        let guest = returning(&server, id).guest;
        let history = server.data.store_of(&guest).games.history();
        assert_eq!(
            (&*guest.name, history.games.len(), history.problems.len()),
            (name, games, 0)
        );
    }
    let ana = server.data.store_of(&returning(&server, ANA).guest);
    assert_eq!(ana.tables.all().0.len(), 1);
    assert!(
        ana.puzzles
            .practice(GameId::Mastermind, &ana.players.present())
            .has_met(&<Mastermind as crate::engine::PuzzleSource>::THEMES[0])
    );
    assert!(
        !ana.history_with_shared_boards()
            .leaderboards(GameId::Dice)
            .is_empty()
    );
    assert!(
        server
            .home
            .path()
            .join("serve/guests")
            .join(ANA)
            .join("guest.toml")
            .exists()
    );
}

#[test]
fn its_tables_and_races_go_on() {
    let server = Server::start(old_home(), None, 0).restart();
    let [ana, ben, teacher] = [ANA, BEN, TEACHER].map(|id| returning(&server, id));
    let join = |who: &Visitor, code: &str| who.join(&RoomCode::typed(code)).unwrap();
    assert_eq!(join(&ana, "turtle-25").view().state, RoomState::Over);
    let table = [join(&ana, "magpie-18"), join(&ben, "magpie-18")];
    assert!(table.iter().any(|seat| ask(seat, roll()).is_ok()));

    let results = |code: &str| teacher.results(&RoomCode::typed(code)).unwrap();
    assert!(results("frog-88").contains("Ana,1,2 found,0,1"));
    guess(&join(&server.visitor("Di"), "meadow-21"), "catcat");
    teacher
        .watch(&RoomCode::typed("meadow-21"))
        .unwrap()
        .perform(RoomAction::EndRace)
        .unwrap();
    assert!(results("meadow-21").contains("Di,1,2 found,0,0"));
    assert_eq!(
        server.data.store_of(&ana.guest).games.history().games.len(),
        3
    );
}

#[test]
fn a_damaged_or_newer_guest_file_is_reported_and_left_as_it_is() {
    for text in ["name = ", "format = 99\nname = 'Ana'"] {
        let home = old_home();
        let path = home
            .path()
            .join("serve/guests")
            .join(ANA)
            .join("guest.toml");
        fs::write(&path, text).unwrap();
        let server = Server::start(home, None, 0);
        let ana = returning(&server, ANA).guest;
        assert_eq!(
            (
                &*ana.name,
                server.data.store_of(&ana).games.history().games.len()
            ),
            ("Ana", 2)
        );
        assert!(server.log().contains("guest.toml"));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn it_is_taken_in_whole_or_not_at_all() {
    let home = old_home();
    let unreadable = home
        .path()
        .join("serve/rooms/turtle-25/finished/dice-0.toml");
    fs::create_dir(&unreadable).unwrap();
    assert!(open(&home).is_err());
    assert!(!home.path().join("serve/recess.db").exists());
    fs::remove_dir(unreadable).unwrap();
    assert_eq!(
        returning(&Server::start(home, None, 0), ANA).rooms().len(),
        4
    );
}

#[test]
fn a_database_from_a_newer_version_is_refused() {
    let home = Server::new().stop();
    database(home.path())
        .pragma_update(None, "user_version", 99)
        .unwrap();
    assert!(
        open(&home)
            .err()
            .unwrap()
            .to_string()
            .contains("newer version")
    );
}

#[test]
fn an_empty_database_is_refused_and_left_as_it_is() {
    let home = Server::new().stop();
    fs::write(home.path().join("serve/recess.db"), "").unwrap();
    assert!(open(&home).err().unwrap().to_string().contains("is empty"));
    assert_eq!(fs::read(home.path().join("serve/recess.db")).unwrap(), b"");
}

#[test]
fn a_room_whose_folder_was_copied_keeps_its_own_game() {
    let home = old_home();
    copy_fixture(
        "server-format-1/rooms/magpie-18",
        &home.path().join("serve/rooms/magpie-19"),
    );
    let server = Server::start(home, None, 0).restart();
    for code in ["magpie-18", "magpie-19"] {
        let table = returning(&server, ANA)
            .join(&RoomCode::typed(code))
            .unwrap();
        assert_eq!(table.lock().room.games.len(), 1);
    }
}

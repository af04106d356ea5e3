//! A player is an id, whatever they are called.

use super::*;

fn begin(store: &Store, names: &[&str]) -> Result<SavedGame<Dice>, crate::engine::BadSetup> {
    let mut params = dice::Params::default();
    let seating = crate::engine::Params::seating(&mut params);
    (seating.count, seating.controls) = (names.len(), Default::default());
    for (seat, name) in names.iter().enumerate() {
        seating.names[seat] = (*name).into();
    }
    store.games.begin(&params, "")
}

fn rename(store: &Store, name: &str) -> Result<(), String> {
    store.players.rename(name, &store.games.history())
}

fn add(store: &Store, name: &str) -> Result<(), String> {
    store.players.add(name, &store.games.history())
}

/// Each player's name, games and puzzle rating at Mastermind, and face.
fn standing(store: &Store) -> Vec<String> {
    let history = store.games.history();
    let line = |person: Person| {
        let record = history.record(GameId::Mastermind, person.id);
        let rating = store.puzzles.practice(GameId::Mastermind, &person).rating();
        format!(
            "{} {}/{} {rating} {:?}",
            person.name, record.wins, record.games, person.chosen_face
        )
    };
    history.players().into_iter().map(line).collect()
}

fn records(home: &Path) -> Vec<Vec<u8>> {
    let mut paths = ["finished", "playing", "puzzles"]
        .map(|folder| disk::entries(&home.join(folder)).unwrap())
        .concat();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn a_home_of_0_4_0_opens_whole_and_renaming_moves_nothing() {
    let (home, store) = home();
    copy_fixture("home-0.4.0", home.path());
    let others = [
        "Zoë 2/2 971 Some(7)",
        "Ben 1/1 1000 None",
        "ben 1/1 1000 None",
        "Cy 1/1 1000 None",
    ];
    assert_eq!(
        standing(&store),
        [&["Ann 2/3 926 Some(3)"][..], &others].concat()
    );
    assert_eq!(store.tables.all().0.len(), 1);

    let before = records(home.path());
    for taken in ["zoë", "CY", "Player 2"] {
        assert!(rename(&store, taken).is_err(), "{taken}");
    }
    rename(&store, "Pip").unwrap();
    rename(&store, "Zed").unwrap();
    assert_eq!(records(home.path()), before);

    let store = Store::at(home.path()).frozen_at(date(2026, 12, 31).at(12, 0, 0, 0));
    assert_eq!(
        standing(&store),
        [&["Zed 2/3 926 Some(3)"][..], &others].concat()
    );
    assert_eq!(
        store.games.history().leaderboards(GameId::Mastermind)[0]
            .places
            .iter()
            .filter(|(name, ..)| name == "Ann")
            .count(),
        0
    );
    assert_eq!(
        resume::<hangman::Hangman>(&store)
            .game
            .state()
            .name(Seat(0)),
        "Zed"
    );

    add(&store, "Ann").unwrap();
    assert_eq!(standing(&store)[0], "Ann 0/0 1000 None");
    let mut deleted_try = Start::Daily {
        game: GameId::Mastermind,
        player: player("Zoë"),
        day: store.clock.today(),
    };
    let Ok(AnyGame::Mastermind(again)) = deleted_try.open(&store) else {
        panic!("the daily does not open")
    };
    assert_eq!(again.game.header.unranked(), Some("assisted"));
}

#[test]
fn a_name_typed_in_a_games_options_is_a_player_who_gets_the_game() {
    let (_home, store) = home();
    finish(begin(&store, &[""]).unwrap());
    finish(begin(&store, &["Ann"]).unwrap());
    finish(begin(&store, &["Ben", "ann"]).unwrap());
    assert_eq!(store.players.present().name, "Ann");
    finish(begin(&store, &["BEN", ""]).unwrap());
    assert!(begin(&store, &["Ben", "ben"]).is_err());
    let history = store.games.history();
    let games = |person: &Person| {
        (
            person.name.clone(),
            history.record(GameId::Dice, person.id).games,
        )
    };
    assert_eq!(
        history.players().iter().map(games).collect::<Vec<_>>(),
        [("Ben".into(), 2), ("Ann".into(), 3)]
    );
}

#[test]
fn two_copies_that_each_add_a_player_keep_both_and_their_own_player() {
    let (home, first) = home();
    add(&first, "Ann").unwrap();
    let second = Store::at(home.path());
    second.players.present();
    add(&first, "Ben").unwrap();
    add(&second, "Cy").unwrap();
    assert!(add(&second, "ben").unwrap_err().contains("Ben plays here"));
    first.players.choose_face(4).unwrap();
    assert_eq!(
        [&first, &second].map(|store| store.players.present().name),
        ["Ben", "Cy"]
    );
    let mut all = Store::at(home.path()).players.seat_names();
    all.sort();
    assert_eq!(all, ["Ann", "Ben", "Cy"]);
}

#[test]
fn names_in_the_settings_apply_when_they_change_and_undo_no_renaming() {
    let (home, store) = home();
    fs::write(store.settings.path(), "names = ['Ann', 'Bo']").unwrap();
    rename(&store, "Zed").unwrap();
    assert_eq!(Store::at(home.path()).players.seat_names(), ["Zed", "Bo"]);
    fs::write(
        store.settings.path(),
        "names = ['Cy', 'Ann']\nfaces = { Bo = 2 }",
    )
    .unwrap();
    let players = Store::at(home.path()).players;
    assert_eq!(players.seat_names(), ["Cy", "Zed", "Bo"]);
    assert_eq!(players.all()[2].face(), 1);
}

#[test]
fn a_damaged_list_of_players_is_reported_and_left_as_it_is() {
    let (home, store) = home();
    fs::write(home.path().join("players.toml"), "players = [").unwrap();
    assert!(store.players.warning().unwrap().contains("players.toml"));
    assert!(add(&store, "Ann").unwrap_err().contains("Not saved"));
    assert_eq!(
        fs::read_to_string(home.path().join("players.toml")).unwrap(),
        "players = ["
    );
}

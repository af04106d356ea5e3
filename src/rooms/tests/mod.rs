//! Rooms with no network.

mod classes;
mod durability;
mod fairness;
mod format_1;
mod friends;
mod schema_1;
mod school;
mod sequences;
mod signing_in;

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::catalogue::{GameId, HostFile, HostFiles, Options, Playable};
use crate::engine::{Change, Entry, Level, PersonId, Reply, Seat, Viewer, lock};
use crate::games::dice::{self, Dice};
use crate::games::hangman::Hangman;
use crate::games::mastermind::{self, Mastermind};
use crate::serve::{DeviceKey, ServerData};
use crate::session::{Client, Phase, Refusal, Request, Snapshot};
use crate::store::tests::copy_fixture;
use crate::store::{History, Store};

struct Server {
    data: Arc<ServerData>,
    files: HostFiles,
    home: TempDir,
}

impl Server {
    fn new() -> Self {
        Self::with_words(None)
    }

    fn with_words(words: Option<&str>) -> Self {
        Self::start(tempfile::tempdir().unwrap(), words, 0)
    }

    /// With the host's word list, if any, on a clock that has stopped so many days after the first.
    fn start(home: TempDir, words: Option<&str>, day: i32) -> Self {
        let mut files = HostFiles::default();
        if let Some(words) = words {
            let path = home.path().join("words.txt");
            std::fs::write(&path, words).unwrap();
            let mut options = Options::new(GameId::Hangman, &[]);
            options.use_file(&path).unwrap();
            files.0.extend(HostFile::of(&options));
        }
        let now = jiff::civil::date(2030, 5, 1)
            .at(9, 0, 0, 0)
            .saturating_add(jiff::ToSpan::days(day));
        let data = ServerData::offline(&Store::at(home.path()).frozen_at(now), files.clone());
        Self { data, files, home }
    }

    fn stop(self) -> TempDir {
        self.home
    }

    fn restart(self) -> Self {
        Self::start(self.stop(), None, 0)
    }

    fn visitor(&self, name: &str) -> Visitor {
        self.data.visitor(name)
    }

    fn host(&self) -> Visitor {
        let host = self.data.database.host_named("Teacher").unwrap();
        Visitor::new(&self.data.rooms, host, Arc::new(|| ()))
    }

    /// The host's table of Five Dice.
    fn hosts_table(&self, people: usize) -> RoomConnection {
        let mut options = self.options(GameId::Dice, RoomKind::Table);
        options.people = people;
        self.host().open_as(options, code()).unwrap()
    }

    /// Runs once on each of some days.
    fn run_on(mut self, days: std::ops::RangeInclusive<i32>) -> Self {
        for day in days {
            self = Self::start(self.stop(), None, day);
        }
        self
    }

    fn history(&self, name: &str) -> History {
        self.data
            .store_of(&self.visitor(name).guest)
            .games
            .history()
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("serve/log.txt")).unwrap_or_default()
    }

    fn options(&self, game: GameId, kind: RoomKind) -> RoomOptions {
        RoomOptions::new(game, kind, &self.files)
    }

    /// A room with as many seats as names, which the first opens.
    fn full<const N: usize>(
        &self,
        mut options: RoomOptions,
        names: [&str; N],
    ) -> [RoomConnection; N] {
        options.people = N;
        let first = self.visitor(names[0]).open_as(options, code()).unwrap();
        let all = names.map(|name| self.visitor(name).join(&code()).unwrap());
        drop(first);
        all
    }
}

fn code() -> RoomCode {
    RoomCode::typed("otter-42")
}

fn look<G: Playable>(connection: &RoomConnection) -> Snapshot<G> {
    RoomClient::new(connection.clone()).look().unwrap()
}

fn ask<G: Playable>(connection: &RoomConnection, request: Request<G>) -> Result<(), Refusal> {
    RoomClient::new(connection.clone()).submit(&look(connection), request)
}

/// Makes a move as it is typed in plain text.
fn enter<G: Playable>(connection: &RoomConnection, line: &str) {
    let Ok(Reply::Move(mv)) = look::<G>(connection).now().interpret(line) else {
        panic!("{line} is no move")
    };
    ask::<G>(connection, Request::Move(mv)).unwrap();
}

fn guess(connection: &RoomConnection, letters: &str) {
    for letter in letters.chars() {
        enter::<Hangman>(connection, &letter.to_string());
    }
}

/// A server's database, for a test to look into or to damage.
fn database(home: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(home.join("serve/recess.db")).unwrap()
}

/// Does something to the member who is shown under a name.
fn rule(opener: &RoomConnection, name: &str, ruling: Ruling) -> Result<(), Denied> {
    let open = opener.lock();
    let member = open
        .room
        .record
        .members
        .iter()
        .find(|member| member.name() == name)
        .unwrap()
        .guest
        .id;
    drop(open);
    opener.rule(member, ruling)
}

fn files_with(path: &Path, name: &str) -> Vec<String> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| files_with(&entry.unwrap().path(), name))
            .collect(),
        Err(_) => {
            let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).to_lowercase();
            Vec::from_iter(
                text.contains(&name.to_lowercase())
                    .then(|| path.display().to_string()),
            )
        }
    }
}

fn roll() -> Request<Dice> {
    Request::Move(dice::Move::Roll([false; 5]))
}

fn dice_turn(connection: &RoomConnection, slot: dice::Slot) {
    ask(connection, roll()).unwrap();
    ask::<Dice>(connection, Request::Move(dice::Move::Score(slot))).unwrap();
}

fn choose(options: &mut RoomOptions, server: &Server, label: &str, choice: &str) {
    let rows = options.rows(&server.files);
    let row = rows.iter().position(|row| row.label == label).unwrap();
    let Entry::Choice { choices, .. } = &rows[row].entry else {
        panic!("{label} is a text")
    };
    options.change(
        row,
        Change::Choice(choices.iter().position(|other| other == choice).unwrap()),
        &server.files,
    );
}

#[test]
fn each_game_says_which_modes_suit_a_table_and_a_race() {
    let server = Server::new();
    let suited = |game: GameId, kind: RoomKind| {
        let modes = game.guide().modes.iter().map(|mode| mode.id.as_str());
        let suits = |mode: &&str| {
            let mut options = server.options(game, kind);
            options.mode = (*mode).into();
            options.check(&server.files).is_ok()
        };
        modes.filter(suits).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        GameId::ALL.map(|game| [suited(game, RoomKind::Table), suited(game, RoomKind::Race)]),
        [
            ["", "classic finals semester"],
            ["classic legends family", ""],
            ["versus", "solo evil list"],
            ["versus", "solo"],
            ["classic", "classic"]
        ]
    );
}

#[test]
fn every_row_that_a_game_adds_to_a_rooms_form_can_be_stored() {
    let server = Server::new();
    for game in GameId::ALL {
        for mode in &game.guide().modes {
            let mut options = server.options(game, RoomKind::Table);
            options.mode = mode.id.clone();
            for row in options.game_options(&server.files).unwrap().rows() {
                assert!(row.chosen_id().is_some(), "{} in {}", row.label, mode.name);
            }
        }
    }
}

#[test]
fn choices_are_stored_by_id_and_outlast_a_restart() {
    let server = Server::new();
    let mut options = server.options(GameId::Mastermind, RoomKind::Race);
    choose(&mut options, &server, "Pegs", "5");
    choose(&mut options, &server, "Repeats", "Not allowed");
    let stored = toml::to_string(&options).unwrap();
    assert!(
        stored.contains("repeats = \"false\"") && !stored.contains("Not allowed"),
        "{stored}"
    );
    drop(server.visitor("Ana").open_as(options, code()).unwrap());
    let server = server.restart();
    let board = look::<Mastermind>(&server.visitor("Ben").join(&code()).unwrap())
        .now()
        .board;
    assert_eq!((board.pegs, board.repeats), (5, false));
}

#[test]
fn choices_that_were_stored_by_label_still_apply() {
    let server = Server::new();
    for (game, mode, choices) in [
        (
            "hangman",
            "solo",
            &[("Words", "Birds & Bugs"), ("Difficulty", "Hard")][..],
        ),
        (
            "hangman",
            "evil",
            &[("Words", "Common words"), ("Length", "7 letters")],
        ),
        (
            "hangman",
            "versus",
            &[
                ("Turns each", "3"),
                ("Length", "Any"),
                ("Accents", "Letters of their own"),
            ],
        ),
        (
            "mastermind",
            "solo",
            &[
                ("Preset", "Your own"),
                ("Pegs", "5"),
                ("Colours", "7"),
                ("Repeats", "Not allowed"),
                ("Guesses", "9"),
            ],
        ),
        ("lion", "family", &[("Pack", "Deep-Sea Voyage")]),
    ] {
        let labelled: String = choices
            .iter()
            .map(|(row, choice)| format!("{row:?} = {choice:?}\n"))
            .collect();
        let stored = format!(
            "game = '{game}'\nkind = 'race'\nmode = '{mode}'\npeople = 2\ncomputers = 0\nskill = 'casual'\n\
             opener_plays = true\nhints = false\n[choices]\n{labelled}"
        );
        let options: RoomOptions = toml::from_str(&stored).unwrap();
        let rows = options.game_options(&server.files).unwrap().rows();
        let shown: Vec<(&str, &str)> = rows
            .iter()
            .map(|row| (row.label.as_str(), row.value()))
            .collect();
        assert_eq!(shown, choices);
    }
}

#[test]
fn a_table_starts_when_it_is_full_and_an_onlooker_cannot_move() {
    let server = Server::new();
    let ana = server
        .visitor("Ana")
        .open_as(server.options(GameId::Dice, RoomKind::Table), code())
        .unwrap();
    assert_eq!(
        (ana.view().state, ana.view().free_seats),
        (RoomState::Lobby, 1)
    );
    let ben = server.visitor("Ben").join(&code()).unwrap();
    assert_eq!(ana.view().state, RoomState::Playing);
    assert!(server.visitor("Cy").join(&code()).is_err());
    let cy = server.visitor("Cy").watch(&code()).unwrap();
    assert_eq!(look::<Dice>(&cy).viewer, Viewer::Spectator);
    assert_eq!(
        [&cy, &ben, &ana].map(|who| ask(who, roll()).is_ok()),
        [false, false, true]
    );
}

#[test]
fn an_undo_needs_everyone_and_lapses_with_the_next_move() {
    let server = Server::new();
    let [ana, ben, cy] = server.full(
        server.options(GameId::Dice, RoomKind::Table),
        ["Ana", "Ben", "Cy"],
    );
    dice_turn(&ana, dice::Slot::Chance);
    assert!(ask::<Dice>(&ben, Request::Undo).is_err());
    ask::<Dice>(&ana, Request::Undo).unwrap();
    ben.perform(RoomAction::Agree).unwrap();
    assert_eq!(look::<Dice>(&ana).phase, Phase::Choosing(Seat(1)));
    cy.perform(RoomAction::Agree).unwrap();
    assert_eq!(look::<Dice>(&ana).phase, Phase::Choosing(Seat(0)));

    ask::<Dice>(&ana, Request::Undo).unwrap();
    ask(&ana, roll()).unwrap();
    assert!(ben.perform(RoomAction::Agree).is_err());
}

#[test]
fn the_computer_plays_on_for_a_resigner_while_two_people_are_left() {
    let server = Server::new();
    let [ana, ben, cy] = server.full(
        server.options(GameId::Dice, RoomKind::Table),
        ["Ana", "Ben", "Cy"],
    );
    ask::<Dice>(&ana, Request::Resign).unwrap();
    assert_eq!(look::<Dice>(&ben).phase, Phase::Choosing(Seat(1)));
    assert!(ask(&ana, roll()).is_err());
    ask::<Dice>(&ben, Request::Resign).unwrap();
    assert_eq!(cy.view().status, "Ben resigned");
}

#[test]
fn a_table_of_one_gets_the_computer() {
    let server = Server::new();
    let [ana] = server.full(server.options(GameId::Dice, RoomKind::Table), ["Ana"]);
    let players = crate::engine::Game::players(&**look::<Dice>(&ana).now()).to_vec();
    assert_eq!(
        players
            .iter()
            .map(|player| player.computer)
            .collect::<Vec<_>>(),
        [None, Some(Level::Rival(crate::engine::Rival::Marmalade))]
    );
}

#[test]
fn a_race_holds_back_its_seed_and_its_records_until_all_have_finished() {
    let server = Server::new();
    let [ana, ben] = server.full(
        server.options(GameId::Mastermind, RoomKind::Race),
        ["Ana", "Ben"],
    );
    let record = || Client::<Mastermind>::finished(&RoomClient::new(ana.clone()));
    let guess = mastermind::Move::Guess("1122".to_owned().try_into().unwrap());
    ask::<Mastermind>(&ana, Request::Move(guess)).unwrap();
    assert!(ask::<Mastermind>(&ana, Request::Undo).is_err());
    _ = ask::<Mastermind>(&ana, Request::Resign);
    assert!(look::<Mastermind>(&ana).seed.is_none() && record().is_none());
    assert!(!server.visitor("Cy").watch(&code()).unwrap().has_game(1));
    ask::<Mastermind>(&ben, Request::Resign).unwrap();
    assert!(look::<Mastermind>(&ana).seed.is_some() && record().is_some());
}

#[test]
fn a_latecomer_to_a_race_meets_the_same_luck_after_a_restart() {
    let server = Server::new();
    let ana = server
        .visitor("Ana")
        .open_as(server.options(GameId::Dice, RoomKind::Race), code())
        .unwrap();
    ana.perform(RoomAction::Start).unwrap();
    ask(&ana, roll()).unwrap();
    let faces = look::<Dice>(&ana).now().faces;
    drop(ana);
    let server = server.restart();
    let ben = server.visitor("Ben").join(&code()).unwrap();
    ask(&ben, roll()).unwrap();
    assert_eq!(look::<Dice>(&ben).now().faces, faces);
    assert_eq!(
        look::<Dice>(&server.visitor("Ana").join(&code()).unwrap())
            .now()
            .rolls,
        1
    );
}

mod players;
mod settings;

use std::fs::{self, File};

use jiff::civil::date;
use tempfile::TempDir;

use super::*;
use crate::catalogue::{AnyGame, Playable};
use crate::content::FileProblem;
use crate::engine::{Coach, Game, JobControl, Level, Seat};
use crate::games::dice::{self, Dice};
use crate::games::{hangman, lion};
use crate::session::Start;

const ROLL: dice::Move = dice::Move::Roll([false; 5]);

/// A copy of a folder of fixtures.
pub(crate) fn copy_fixture(name: &str, to: &Path) {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target)
            } else {
                _ = fs::copy(entry.path(), target).unwrap()
            }
        }
    }
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(name),
        to,
    );
}

fn home() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

/// The first player to have a name.
pub(crate) fn player(name: &str) -> Person {
    Person::new(crate::engine::PersonId::of_first_named(name), name)
}

fn dice(store: &Store) -> SavedGame<Dice> {
    store.games.begin(&dice::Params::default(), "").unwrap()
}

fn daily(store: &Store, name: &str) -> SavedGame<Dice> {
    match (Start::Daily {
        game: GameId::Dice,
        player: player(name),
        day: store.clock.today(),
    })
    .open(store)
    {
        Ok(AnyGame::Dice(saved)) => saved,
        _ => panic!("the daily does not open"),
    }
}

impl SavedGame<Dice> {
    fn play(&mut self, mv: dice::Move) -> Result<(), crate::engine::IllegalMove> {
        self.game.play(mv)?;
        self.save_error = self.file.save_change(&mut self.game).err();
        Ok(())
    }

    fn resign(&mut self) {
        self.game.resign(Seat(0));
        self.file.save_change(&mut self.game).unwrap();
    }

    /// Why it is unranked, after one more move.
    fn unranked(mut self) -> Option<&'static str> {
        self.play(ROLL).unwrap();
        self.game.header.unranked()
    }
}

fn finish(mut saved: SavedGame<Dice>) -> f64 {
    while let Some((seat, _)) = saved.game.to_act() {
        let mv = Dice::choose(
            Level::Random,
            &saved.game.state().view(seat),
            &mut saved.game.bot_rng(),
            &JobControl::default(),
        );
        saved.play(mv.unwrap()).unwrap();
    }
    saved.game.standings()[0].score
}

fn resume<G: Playable>(store: &Store) -> SavedGame<G> {
    store
        .games
        .resume(&RecordFile::read(&store.games.unfinished().games[0].path).unwrap())
        .unwrap()
}

#[test]
fn a_game_is_saved_after_every_action_and_a_new_one_leaves_it_alone() {
    let (_home, store) = home();
    let mut saved = dice(&store);
    saved.play(ROLL).unwrap();
    let state = saved.game.state().clone();
    drop(saved);
    assert_eq!(resume::<Dice>(&store).game.state(), &state);
    finish(dice(&store));
    assert_eq!(
        (store.games.in_progress(), store.games.history().games.len()),
        (vec![GameId::Dice], 2)
    );
}

#[test]
fn ids_made_in_one_second_sort_in_the_order_of_making() {
    let (_home, store) = home();
    let store = store.frozen_at(jiff::civil::date(2030, 5, 1).at(9, 30, 0, 0));
    let ids: Vec<_> = (0..1000).map(|_| store.clock.new_id()).collect();
    assert!(ids.is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn a_second_window_takes_the_game_over_and_nothing_is_copied() {
    let (home, store) = home();
    let mut first = dice(&store);
    first.play(ROLL).unwrap();
    let second = resume::<Dice>(&Store::at(home.path()));
    assert!(first.file.is_taken_over() && !second.file.is_taken_over());
    finish(second);
    first.play(ROLL).unwrap();
    assert!(first.file.is_taken_over());
    let games = store.games.history().games;
    assert!(games.len() == 1 && games[0].ranked_in().is_some());
}

#[test]
fn a_game_that_is_deleted_in_another_window_does_not_come_back() {
    let (_home, store) = home();
    let mut first = dice(&store);
    store
        .games
        .delete(&store.games.unfinished().games[0])
        .unwrap();
    first.play(ROLL).unwrap();
    assert!(first.file.is_taken_over() && store.games.history().games.is_empty());
}

#[test]
fn a_restored_backup_does_not_overwrite_the_finished_game() {
    let (_home, store) = home();
    let saved = dice(&store);
    let path = store.games.unfinished().games[0].path.clone();
    let backup = fs::read(&path).unwrap();
    finish(saved);
    fs::write(path, backup).unwrap();
    finish(resume(&store));
    assert_eq!(
        store
            .games
            .history()
            .games
            .iter()
            .filter(|summary| summary.finished)
            .count(),
        2
    );
}

#[test]
fn damaged_files_are_reported_and_left_untouched() {
    let (_home, store) = home();
    finish(dice(&store));
    let path = store.games.history().games[0].path.clone();
    let whole = fs::read_to_string(&path).unwrap();
    let cut = (0..whole.len() - 1)
        .step_by(37)
        .map(|length| (whole[..length].to_owned(), ""));
    let others = [
        (String::new(), "is empty"),
        ("\u{1}\u{2}=[[".into(), ""),
        (
            whole.replace("format = 1", "format = 2\nnew = true"),
            "newer version",
        ),
        (whole.replace("rules = 1", "rules = 2"), "newer version"),
        (whole.replace("[setup", "[set-up"), "has no [setup]"),
        (
            whole.replace("moves = [", "turns = ["),
            "has no list of moves",
        ),
        (
            whole.replace("moves = [", "moves = [\n  \"juggle\","),
            "unknown variant `juggle`",
        ),
    ];
    for (text, cause) in cut.chain(others) {
        let damaged = path.with_file_name("dice-damaged.toml");
        fs::write(&damaged, &text).unwrap();
        let history = store.games.history();
        assert_eq!(
            (history.games.len(), history.problems.len()),
            (1, 1),
            "{text}"
        );
        assert!(
            history.problems[0].path == damaged && history.problems[0].to_string().contains(cause)
        );
        assert_eq!(fs::read_to_string(&damaged).unwrap(), text);
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_line() {
    let (_home, store) = home();
    dice(&store).play(ROLL).unwrap();
    let path = store.games.unfinished().games[0].path.clone();
    let text = fs::read_to_string(&path).unwrap().replace(
        "\n]\n",
        "\n  { score = \"ones\" },\n  { score = \"twos\" },\n]\n",
    );
    fs::write(&path, &text).unwrap();
    let line = text.lines().position(|line| line.contains("twos")).unwrap() + 1;
    assert_eq!(
        Summary::read(&path).unwrap_err().problem,
        FileProblem::at(line, "move 4 is not allowed. Roll the dice first.")
    );
}

#[test]
fn with_nowhere_to_write_the_game_goes_on_and_says_so() {
    let blocker = tempfile::NamedTempFile::new().unwrap();
    let mut saved = dice(&Store::at(&blocker.path().join("home")));
    saved.play(ROLL).unwrap();
    assert!(
        saved.save_error.as_ref().unwrap().starts_with("Not saving")
            && saved.game.state().rolls == 1
    );
}

#[test]
fn a_game_resumes_after_its_pack_or_word_list_is_deleted() {
    let (_home, store) = home();
    let content = tempfile::tempdir().unwrap();
    fs::write(
        content.path().join("chars.txt"),
        "Tufty|4|700|300|1000|20000\nBramble|9|100|900|400|18000",
    )
    .unwrap();
    fs::write(content.path().join("words.txt"), "zyzzx").unwrap();
    let mut lions = store.options(GameId::Lion);
    let mut words = store.options(GameId::Hangman);
    lions.use_file(content.path()).unwrap();
    words.use_file(&content.path().join("words.txt")).unwrap();
    drop(content);
    Start::New(Box::new(lions)).open(&store).unwrap();
    assert_eq!(
        resume::<lion::Lion>(&store)
            .game
            .state()
            .course
            .characters()[0]
            .name,
        "Tufty"
    );
    Start::New(Box::new(words)).open(&store).unwrap();
    let saved = resume::<hangman::Hangman>(&store);
    assert!(saved.game.state().rounds[0].written() == "ZYZZX" && saved.game.header.custom);
}

#[test]
fn only_unassisted_games_with_a_fresh_seed_are_ranked() {
    let (_home, store) = home();
    let fair = finish(dice(&store));
    let hinted = dice(&store);
    store.games.note_assisted(&hinted.game);
    finish(resume(&store));
    finish(
        store
            .games
            .begin(&dice::Params::default(), "known")
            .unwrap(),
    );
    dice(&store).resign();
    let history = store.games.history();
    assert_eq!(
        history.leaderboards(GameId::Dice)[0]
            .places
            .iter()
            .map(|place| place.1)
            .collect::<Vec<_>>(),
        [fair]
    );
    let record = history.record(GameId::Dice, player("Player 1").id);
    assert_eq!((record.games, record.best), (4, Some(fair)));
}

#[test]
fn looking_ahead_from_an_unfinished_game_counts_as_assistance() {
    let (_home, store) = home();
    let mut saved = dice(&store);
    store.games.note_assisted(&saved.game);
    saved.play(ROLL).unwrap();
    assert!(matches!(&store.games.unfinished().games[..], [only] if only.header.assisted));
}

#[test]
fn the_cache_never_changes_the_answer() {
    let (home, store) = home();
    finish(dice(&store));
    let first = store.games.history().games;
    assert_eq!(store.games.history().games, first);
    assert_eq!(Store::at(home.path()).games.history().games, first);
    for cache in disk::entries(&home.path().join("cache")).unwrap() {
        fs::write(cache, "garbled").unwrap();
    }
    let store = Store::at(home.path());
    assert_eq!(store.games.history().games, first);
    fs::write(
        &first[0].path,
        fs::read_to_string(&first[0].path)
            .unwrap()
            .replace("Player 1", "Ann"),
    )
    .unwrap();
    assert_eq!(store.games.history().games[0].players[0].name, "Ann");
    store.games.delete(&first[0]).unwrap();
    assert!(store.games.history().games.is_empty());
}

#[test]
fn a_daily_counts_the_first_try_and_keeps_a_streak() {
    let (_home, store) = home();
    for day in [1, 3, 4] {
        let store = store.clone().frozen_at(date(2030, 5, day).at(23, 0, 0, 0));
        let first = daily(&store, "Ann");
        assert_eq!(
            first.game.header.seed.to_string(),
            format!("daily-2030-05-0{day}")
        );
        finish(first);
        let again = daily(&store, "Ann");
        assert!(again.game.is_over() && again.game.header.unranked().is_none());
    }
    let streak = |day| {
        crate::session::Home::read(
            &store.clone().frozen_at(date(2030, 5, day).at(9, 0, 0, 0)),
            &player("Ann"),
        )
        .today
        .streak
    };
    assert_eq!([4, 5, 6].map(streak), [2, 2, 0]);
}

#[test]
fn two_windows_share_one_table_and_neither_acts_on_an_outdated_one() {
    let (_home, store) = home();
    let add = |saved: &mut SavedTable, entry: &str| {
        saved.try_change(|table| table.add(entry, &[])).unwrap()
    };
    add(
        &mut SavedTable::new(&store.tables, Config::default().blank_table()),
        "Ann=1",
    );
    let mut first = store.tables.all().0.remove(0);
    let mut second = store.tables.all().0.remove(0);
    add(&mut first, "Bo=2");
    assert!(second.close().is_err(), "it had not seen Bo");
    second.try_change(|table| table.remove_guest(0)).unwrap();
    assert!(
        first
            .change(|table| table.toggle_paid(0))
            .unwrap_err()
            .contains("Another window")
    );
    add(&mut first, "Cy=3");
    assert!(second.catch_up().is_err() && second.catch_up().is_ok());
    let stored = store.tables.all().0;
    let guests: Vec<&str> = stored
        .iter()
        .flat_map(|saved| &saved.table().guests)
        .map(|guest| guest.name.as_str())
        .collect();
    assert_eq!(guests, ["Bo", "Cy"]);
    second.close().unwrap();
    assert!(
        first
            .change(|table| table.toggle_paid(0))
            .unwrap_err()
            .contains("closed")
    );
    assert!(store.tables.all().0.is_empty());
}

#[test]
fn luck_seen_through_a_chosen_seed_unranks_the_game_that_has_it() {
    let (_home, store) = home();
    let store = store.frozen_at(date(2030, 5, 1).at(9, 0, 0, 0));
    let fresh = dice(&store);
    store
        .games
        .begin(
            &dice::Params::default(),
            &fresh.game.header.seed.to_string(),
        )
        .unwrap();
    assert_eq!(fresh.unranked(), Some("chosen seed"));

    finish(
        store
            .games
            .begin(&dice::Params::default(), "Daily 2030-05-01")
            .unwrap(),
    );
    store
        .games
        .delete(
            store
                .games
                .history()
                .games
                .iter()
                .find(|game| game.finished)
                .unwrap(),
        )
        .unwrap();
    assert_eq!(daily(&store, "Ann").unranked(), Some("chosen seed"));
}

#[test]
fn deleting_a_daily_gives_no_second_first_try() {
    let (_home, store) = home();
    finish(daily(&store, "Ann"));
    assert!(store.games.delete(&store.games.history().games[0]).is_err());
    assert!(daily(&store, "Ann").game.is_over());
    assert_eq!(daily(&store, "Bo").unranked(), None);
}

#[test]
fn a_restored_backup_is_no_fair_second_try() {
    let (_home, store) = home();
    let saved = dice(&store);
    let path = store.games.unfinished().games[0].path.clone();
    let backup = fs::read(&path).unwrap();
    finish(saved);
    fs::write(path, backup).unwrap();
    assert_eq!(resume::<Dice>(&store).unranked(), Some("assisted"));
}

/// Puts a file where a folder is, so that writing there fails, until the result is called.
fn block(folder: PathBuf) -> impl FnOnce() {
    let aside = folder.with_extension("aside");
    fs::rename(&folder, &aside).unwrap();
    fs::write(&folder, "").unwrap();
    move || {
        fs::remove_file(&folder).unwrap();
        fs::rename(aside, folder).unwrap();
    }
}

#[test]
fn a_failed_save_is_tried_again_on_leaving_and_after() {
    for mended_first in [true, false] {
        let (home, store) = home();
        let mut saved = dice(&store);
        let mend = block(home.path().join("playing"));
        saved.play(ROLL).unwrap();
        if mended_first {
            mend();
            drop(saved);
        } else {
            drop(saved);
            assert!(store.failed_saves.retry().unwrap().contains("not saved"));
            mend();
            let older = store
                .games
                .read(&store.games.unfinished().games[0].path)
                .unwrap();
            assert!(store.games.resume::<dice::Dice>(&older).is_err());
            assert_eq!(store.failed_saves.retry(), None);
        }
        assert_eq!(store.games.unfinished().games[0].moves, 2);
    }
}

#[test]
fn a_table_that_failed_to_save_is_tried_again_on_leaving() {
    let (home, store) = home();
    let mut saved = SavedTable::new(&store.tables, Config::default().blank_table());
    saved.try_change(|table| table.add("Ann=1", &[])).unwrap();
    let mend = block(home.path().join("tables"));
    saved.try_change(|table| table.add("Bo=2", &[])).unwrap();
    assert_eq!(store.tables.all().1.len(), 1);
    mend();
    drop(saved);
    assert_eq!(store.tables.all().0[0].table().guests.len(), 2);
}

#[test]
fn an_unreadable_folder_or_a_stray_byte_is_reported() {
    let (home, store) = home();
    finish(dice(&store));
    let path = store.games.history().games[0].path.clone();
    let mut bytes = fs::read(&path).unwrap();
    let name = bytes.windows(6).position(|six| six == b"Player").unwrap();
    bytes[name] = 0xff;
    let line = 1 + bytes[..name].iter().filter(|&&byte| byte == b'\n').count();
    fs::write(&path, bytes).unwrap();
    assert!(
        store.games.history().problems[0]
            .to_string()
            .contains(&format!("line {line}: is damaged"))
    );
    let _mend = block(home.path().join("finished"));
    assert!(
        store.games.history().problems[0]
            .to_string()
            .contains("finished: cannot be read")
    );
}

#[test]
fn temporary_files_of_killed_copies_are_swept_and_others_stay() {
    let (home, store) = home();
    dice(&store);
    let names = [
        "playing/.recess-tmpAAAAAA",
        "playing/.tmpBBBBBB",
        ".recess-tmpCCCCCC",
        ".tmpDDDDDD",
        "playing/.recess-tmpInUse",
    ];
    let files = names.map(|name| File::create(home.path().join(name)).unwrap());
    files[4].lock().unwrap();
    store.sweep();
    assert_eq!(
        names.map(|name| home.path().join(name).exists()),
        [false, true, false, true, true]
    );
}

#[test]
fn tips_seen_in_the_first_release_stay_seen() {
    let (home, store) = home();
    fs::write(
        home.path().join("seen.toml"),
        "format = 1\ntips = ['Five Dice']",
    )
    .unwrap();
    assert!(
        !store
            .tips
            .take_unseen(GameId::Dice.guide(), Tips::FullScreen)
    );
    assert!(store.tips.take_unseen(GameId::Dice.guide(), Tips::Plain));
}

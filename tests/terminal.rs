//! The binary on a real pseudo-terminal.
#![cfg(unix)]

#[path = "support/pty.rs"]
mod pty;

use std::path::Path;
use std::time::Duration;

use pty::Pty;
use rand::{RngExt, SeedableRng};
use signal_hook::consts::{SIGINT, SIGKILL, SIGTERM};
use tempfile::TempDir;

const RECESS: &str = env!("CARGO_BIN_EXE_recess");
const HINT: &str = "\x07";

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("config.toml"), "animation = 'none'").unwrap();
    home
}

fn open(home: &Path, args: &[&str]) -> Pty {
    let mut terminal = Pty::spawn(pty::command(RECESS, home, args));
    terminal.wait_for("F1 help");
    terminal
}

fn play(home: &Path, game: &str) -> Pty {
    let mut terminal = open(home, &["play", game, "--seed", "otter"]);
    terminal.wait_for("new game").send("\r").wait_for("Ctrl-G");
    terminal
}

fn history(home: &Path) -> Vec<serde_json::Value> {
    let output = std::process::Command::new(RECESS)
        .args(["history", "--json"])
        .env("RECESS_HOME", home)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn every_game_plays_to_its_end() {
    let table: [(&str, &[&str]); 5] = [
        ("genz", &["\r"]),
        ("lion", &["\r", "x"]),
        ("hangman", &[HINT, HINT, HINT, "\r"]),
        ("mastermind", &["1122\r", "4616\r"]),
        ("dice", &["\r"]),
    ];
    for (game, keys) in table {
        let home = home();
        let mut terminal = play(home.path(), game);
        terminal
            .press_until("see the result", keys)
            .send("\r")
            .wait_for("play again")
            .send("\x03");
        assert_eq!(terminal.exit_code(), 0);
        assert!(
            history(home.path())
                .iter()
                .any(|record| record["game"] == game && record["finished"] == true)
        );
        assert_eq!(home.path().join("results").exists(), game == "lion");
    }
}

#[test]
fn the_terminal_is_restored_on_every_way_out() {
    type Way = fn(&mut Pty) -> &mut Pty;
    let ways: [(Way, u32); 5] = [
        (|terminal| terminal.send("\x1b"), 0),
        (|terminal| terminal.send("\x03"), 0),
        (|terminal| terminal.send("\x1b[200~unfinished\x03"), 0),
        (|terminal| terminal.signal(SIGINT), 130),
        (|terminal| terminal.signal(SIGTERM), 143),
    ];
    for (leave, code) in ways {
        let home = home();
        let mut terminal = open(home.path(), &[]);
        assert!(terminal.parser.screen().alternate_screen());
        assert_eq!(leave(&mut terminal).exit_code(), code);
        terminal.assert_restored();
    }
}

#[test]
fn one_ctrl_z_stops_a_wrapper_script_too_and_resuming_redraws() {
    let home = home();
    let script = format!("set -m; sh -c '{RECESS}; true'; echo the job stopped; read line; fg");
    let mut terminal = Pty::spawn(pty::command("sh", home.path(), &["-c", &script]));
    terminal
        .wait_for("F1 help")
        .send("\x1a")
        .wait_for("the job stopped");
    assert!(!terminal.parser.screen().alternate_screen());
    // The first line may still go to Recess, in the moment before it has stopped.
    assert_eq!(
        terminal
            .press_until("F1 help", &["\n"])
            .send("\x03")
            .exit_code(),
        0
    );
    terminal.assert_restored();
}

#[test]
fn without_job_control_ctrl_z_freezes_nothing() {
    let home = home();
    let mut terminal = open(home.path(), &[]);
    assert_eq!(
        terminal
            .send("\x1a\r")
            .wait_for("Choose a game")
            .send("\x03")
            .exit_code(),
        0
    );
}

#[test]
fn a_closed_terminal_ends_the_program_even_without_a_hang_up() {
    let home = home();
    let script = format!("trap '' HUP; {RECESS}; true");
    let mut terminal = Pty::spawn(pty::command("sh", home.path(), &["-c", &script]));
    terminal.wait_for("F1 help");
    terminal.hang_up();
}

#[test]
fn a_terminal_with_sixteen_colours_and_no_size_gets_what_it_can_show() {
    let home = home();
    let script = format!("stty rows 0 cols 0; TERM=linux {RECESS}");
    let mut terminal = Pty::spawn(pty::command("sh", home.path(), &["-c", &script]));
    terminal.wait_for("F1 help");
    let sent = String::from_utf8_lossy(&terminal.received).into_owned();
    assert!(sent.is_ascii() && sent.contains("\x1b[40m") && !sent.contains("8;5;"));
    assert_eq!(terminal.send("\x03").exit_code(), 0);
}

#[test]
fn after_a_hang_up_the_process_is_gone_and_the_game_resumes() {
    let home = home();
    let mut terminal = play(home.path(), "hangman");
    terminal.send("ez").wait_for("No Z");
    terminal.hang_up();
    assert_eq!(
        open(home.path(), &[])
            .send("\r")
            .wait_for("No Z")
            .send("\x03")
            .exit_code(),
        0
    );
}

#[test]
fn a_resize_and_a_long_burst_of_keys_lose_nothing() {
    let home = home();
    let mut terminal = play(home.path(), "hangman");
    terminal
        .resize(30, 8)
        .wait_for("60x20")
        .resize(100, 30)
        .wait_for("Category");
    assert_eq!(
        terminal
            .send(&"e".repeat(3000))
            .send("z")
            .wait_for("No Z")
            .send("\x03")
            .exit_code(),
        0
    );
}

#[test]
fn a_second_copy_that_resumes_a_game_takes_it_over() {
    let home = home();
    let mut first = play(home.path(), "hangman");
    first.send("e").wait_for("E is in");
    let mut second = open(home.path(), &[]);
    second
        .send("\r")
        .wait_for("E is in")
        .send("zq")
        .wait_for("No Q");
    first.send("x").wait_for("opened in another window");
    let moves: Vec<_> = history(home.path())
        .iter()
        .map(|record| record["moves"].as_u64().unwrap())
        .collect();
    assert_eq!(moves, [3]);
    assert_eq!(
        [first, second].map(|mut terminal| terminal.send("\x03").exit_code()),
        [0, 0]
    );
}

#[test]
fn two_hundred_kills_lose_no_move_that_was_shown() {
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(200);
    let mut whole_frames = 0;
    for _ in 0..200 {
        let home = home();
        let mut terminal = play(home.path(), "dice");
        for _ in 0..rng.random_range(1..40) {
            terminal
                .send("\r")
                .read(Duration::from_micros(rng.random_range(0..900)));
        }
        terminal.signal(SIGKILL).exit_code();
        let screen = terminal.screen();
        let round: u64 = screen
            .split("Round ")
            .nth(1)
            .and_then(|rest| rest.split(' ').next()?.parse().ok())
            .unwrap_or(1);
        let rolls = screen
            .lines()
            .find(|line| line.contains("Roll "))
            .map_or(0, |line| line.matches('○').count() as u64);
        // A round is three rolls, each with chance's move, and then a box. A frame cut off
        // half-way may pair a new round with the rolls of an earlier one.
        let shown = 7 * (round - 1)
            + if terminal.frame_is_whole {
                2 * rolls
            } else {
                0
            };
        whole_frames += usize::from(terminal.frame_is_whole);
        let records = history(home.path());
        assert!(
            records.len() == 1 && records[0]["moves"].as_u64().unwrap() >= shown,
            "{records:?} after:\n{screen}"
        );
    }
    assert!(whole_frames > 0, "the end of a frame was never recognised");
}

#[test]
fn a_dumb_terminal_gets_plain_text_with_secrets_hidden() {
    let home = home();
    let mut command = pty::command(
        RECESS,
        home.path(),
        &["play", "hangman", "--mode", "versus"],
    );
    command.env("TERM", "dumb");
    let mut terminal = Pty::spawn(command);
    terminal
        .wait_for("Press Enter")
        .send("\r")
        .wait_for("type a word")
        .send("quokka\r")
        .wait_for("guess a letter");
    assert!(!terminal.screen().contains("quokka") && !terminal.parser.screen().alternate_screen());
    assert_eq!(terminal.send("\x04").exit_code(), 0);
    terminal.assert_restored();
}

#[test]
fn a_limit_on_file_size_stops_the_saving_and_not_the_game() {
    let home = home();
    let script = format!("ulimit -f 4; exec {RECESS} play lion");
    let mut terminal = Pty::spawn(pty::command("sh", home.path(), &["-c", &script]));
    terminal
        .wait_for("F1 help")
        .send("\r")
        .wait_for("NOT SAVING")
        .send("\r")
        .send("\x03");
    assert_eq!(terminal.wait_for("are not saved").exit_code(), 0);
    terminal.assert_restored();
}

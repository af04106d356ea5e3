//! `recess serve`, as its guests meet it.
#![cfg(feature = "serve")]

mod login;
#[cfg(unix)]
mod openssh;
#[cfg(unix)]
#[allow(dead_code)]
#[path = "../support/pty.rs"]
mod pty;
mod rooms;
#[path = "../support/ssh.rs"]
mod ssh;

use std::path::{Path, PathBuf};

use ssh::{Guest, Host};
use tempfile::TempDir;

fn open_server() -> (TempDir, Host) {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &["--open"]);
    (home, host)
}

/// Ana and Ben in a full room, in plain text, and its code.
fn pair(host: &Host, room: &str) -> (Guest, Guest, String) {
    let mut ana = host.plain("ana", &format!("new {room}"));
    let code = ana.word_after("Room ");
    let ben = host.plain("ben", &format!("join {code}"));
    (ana, ben, code)
}

/// One roll, into the round's own box.
fn dice_turn(guest: &mut Guest, round: usize) {
    guest.wait_for("Press Enter to roll").send("\n");
    guest.wait_for("Choose a box").send(&format!("{round}\n"));
}

fn files(folder: &Path) -> Vec<PathBuf> {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect()
}

/// The record of a room's game in progress.
fn record(home: &Path, code: &str) -> toml::Table {
    let mut paths = files(&home.join("serve/rooms").join(code).join("playing"));
    paths.retain(|path| path.extension().is_some_and(|end| end == "toml"));
    std::fs::read_to_string(&paths[0]).unwrap().parse().unwrap()
}

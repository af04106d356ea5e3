//! `recess serve`, as its guests meet it.
#![cfg(feature = "serve")]

#[path = "../support/browser.rs"]
mod browser;
mod desk;
#[path = "../support/host.rs"]
mod host;
mod login;
#[cfg(unix)]
mod openssh;
mod people;
#[path = "../support/program.rs"]
mod program;
#[cfg(unix)]
#[allow(dead_code)]
#[path = "../support/pty.rs"]
mod pty;
mod rooms;
#[path = "../support/ssh.rs"]
mod ssh;
mod stored;
mod web;

use std::path::{Path, PathBuf};

use browser::Browser;
use host::Host;
use ssh::Guest;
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
    guest.wait_for("or hold").send(&format!("score {round}\n"));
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
    let text: String = query(
        home,
        &format!("SELECT record FROM games JOIN rooms USING (round) WHERE code = '{code}'"),
    );
    text.parse().unwrap()
}

/// The first value that a query of a server's database gives.
fn query<T: rusqlite::types::FromSql>(home: &Path, sql: &str) -> T {
    let database = rusqlite::Connection::open(home.join("serve/recess.db")).unwrap();
    database.query_row(sql, [], |row| row.get(0)).unwrap()
}

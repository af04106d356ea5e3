//! The host's data: copies, backups and upgrades.

use std::process::{Output, Stdio};
use std::time::Duration;

use super::*;

fn run(home: &Path, args: &[&str]) -> Output {
    program::recess()
        .args(args)
        .env("RECESS_HOME", home)
        .current_dir(home)
        .output()
        .unwrap()
}

fn home_of_schema_1() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("serve")).unwrap();
    let database = rusqlite::Connection::open(home.path().join("serve/recess.db")).unwrap();
    database
        .execute_batch(include_str!("../fixtures/server-schema-1/serve/recess.sql"))
        .unwrap();
    database.execute_batch("PRAGMA journal_mode = WAL").unwrap();
    home
}

#[test]
fn an_upgrade_that_is_killed_at_any_point_is_finished_by_the_next() {
    let marks =
        |home: &TempDir| String::from_utf8(run(home.path(), &["class", "marks"]).stdout).unwrap();
    let whole = marks(&home_of_schema_1());
    assert_eq!(whole.lines().count(), 10, "{whole}");
    for millis in (0..60).step_by(3) {
        let home = home_of_schema_1();
        let mut server = program::recess();
        server
            .args(["serve", "--listen", "127.0.0.1:0", "--web", "off"])
            .env("RECESS_HOME", home.path());
        let mut server = server
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(millis));
        server.kill().unwrap();
        server.wait().unwrap();
        assert_eq!(marks(&home), whole, "killed after {millis} ms");
        let count =
            |table: &str| query::<u32>(home.path(), &format!("SELECT count(*) FROM {table}"));
        assert_eq!(
            ["people", "rooms", "seats WHERE is_in_history"].map(count),
            [8, 4, 9]
        );
    }
}

#[test]
#[cfg(unix)]
fn a_stopped_servers_database_is_whole_by_itself() {
    let (home, mut host) = open_server();
    let _seated = pair(&host, "dice").1.wait_for("Waiting for Ana").all();
    let id = rustix::process::Pid::from_child(&host.child);
    rustix::process::kill_process(id, rustix::process::Signal::TERM).unwrap();
    host.child.wait().unwrap();
    let copy = tempfile::tempdir().unwrap();
    std::fs::create_dir(copy.path().join("serve")).unwrap();
    std::fs::copy(
        home.path().join("serve/recess.db"),
        copy.path().join("serve/recess.db"),
    )
    .unwrap();
    assert_eq!(query::<u32>(copy.path(), "SELECT count(*) FROM members"), 2);
}

#[test]
fn a_folder_with_no_server_or_an_empty_database_gives_no_marks_and_no_backup() {
    let home = tempfile::tempdir().unwrap();
    for cause in ["RECESS_HOME", "is empty"] {
        for args in [&["class", "marks"][..], &["serve", "--backup", "copy.db"]] {
            let output = run(home.path(), args);
            assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
            assert!(
                String::from_utf8_lossy(&output.stderr).contains(cause),
                "{output:?}"
            );
        }
        assert!(!home.path().join("copy.db").exists());
        std::fs::create_dir_all(home.path().join("serve")).unwrap();
        std::fs::write(home.path().join("serve/recess.db"), "").unwrap();
    }
}

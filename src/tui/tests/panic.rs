//! No input makes the program panic, so this test runs itself on a terminal with a fault put in.

#[path = "../../../tests/support/pty.rs"]
#[allow(dead_code)]
mod pty;

use super::*;
use crate::store::Store;

#[test]
#[ignore = "started by the test below"]
fn with_a_worker_that_panics() {
    let Some(home) =
        std::env::var_os("RECESS_HOME").filter(|_| std::env::var_os("RECESS_FAULT").is_some())
    else {
        return;
    };
    let store = Store::at(home.as_ref());
    crate::tui::terminal::run_app(|threads| {
        let faulty = threads.failing();
        App::new(
            store.clone(),
            store.settings.load(),
            Opening::Title,
            Abilities::ALL,
            faulty,
        )
    })
    .unwrap();
}

#[test]
fn a_panic_restores_the_terminal_and_is_reported() {
    let home = tempfile::tempdir().unwrap();
    let mut command = pty::command(
        std::env::current_exe().unwrap(),
        home.path(),
        &["with_a_worker_that_panics", "--ignored", "--nocapture"],
    );
    command.env("RECESS_FAULT", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut terminal = pty::Pty::spawn(command);
    terminal.wait_for("the fault");
    assert_eq!(terminal.exit_code(), 101);
    let screen = terminal.screen();
    assert!(!screen.contains("F1 help"), "{screen}");
    terminal.assert_restored();
}

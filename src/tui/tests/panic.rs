//! No input makes the program panic, so this test runs itself on a terminal with a fault put in.

#[path = "../../../tests/support/pty.rs"]
#[allow(dead_code)]
mod pty;

use super::*;

#[test]
#[ignore = "started by the test below"]
fn with_a_worker_that_panics() {
    let Some(home) =
        std::env::var_os("RECESS_HOME").filter(|_| std::env::var_os("RECESS_FAULT").is_some())
    else {
        return;
    };
    // As slow as a backtrace can be, so that the loop has time for another frame.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        std::thread::sleep(Duration::from_millis(500));
    }));
    let app = App::new(
        Store::at(home.as_ref()),
        Opening::Title,
        Depth::Full,
        Workers::threads(|| panic!("the fault")),
    );
    crate::tui::terminal::run_app(app).unwrap();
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
    let mut terminal = pty::Pty::spawn(command);
    // A new size asks for a whole frame, which must not be drawn over the report.
    terminal.wait_for("Daily challenge").send("j\r").wait_for("the fault").resize(90, 30);
    assert_eq!(terminal.exit_code(), 101);
    let screen = terminal.screen();
    assert!(screen.contains("the fault") && !screen.contains("F1 help"), "{screen}");
    terminal.assert_restored();
}

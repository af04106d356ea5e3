//! Recess is five games and two small tools for the terminal.
//!
//! The library is the program's inside. Its one public item is [`run`], and
//! `docs/architecture.md` describes the rest.

mod assets;
mod catalogue;
mod cli;
mod content;
mod engine;
mod games;
mod store;
mod text;
mod tui;

/// Runs Recess with the process's arguments, and returns its exit code.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

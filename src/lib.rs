//! Recess is five games and two small tools for the terminal.
//!
//! The library is the program's inside. Its one stable item is [`run`], and
//! `docs/architecture.md` describes the rest.

// Rooms know no network, so they are type-checked either way. Without a server, nothing opens one.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

mod assets;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod catalogue;
mod cli;
mod content;
mod engine;
#[doc(hidden)]
pub mod gallery;
mod games;
mod menus;
mod opening;
mod plain;
mod rooms;
#[cfg(feature = "serve")]
mod serve;
mod session;
mod store;
mod text;
mod tui;

/// Runs Recess with the process's arguments, and returns its exit code.
pub fn run() -> std::process::ExitCode {
    cli::run()
}

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

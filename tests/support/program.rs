//! The program under test.

use std::ffi::OsString;
use std::process::Command;

/// `RECESS_PROGRAM` names another build to test, such as the one for Windows.
pub fn recess() -> Command {
    let built: OsString = env!("CARGO_BIN_EXE_recess").into();
    Command::new(std::env::var_os("RECESS_PROGRAM").unwrap_or(built))
}

//! The screens, driven by keys and read as text.

mod behaviour;
mod bills;
#[cfg(feature = "serve")]
mod classes;
mod coaching;
mod endings;
#[cfg(feature = "serve")]
mod fuzz;
mod home;
mod layout;
mod lion;
mod look;
mod page;
#[cfg(unix)]
mod panic;
mod pictures;
mod races;
#[cfg(feature = "serve")]
mod rivals;
mod rooms;
mod snapshots;
mod today;

use std::time::Duration;

use super::app::{App, Input};
use super::look::Abilities;
use crate::catalogue::GameId;
use crate::gallery::driver::{Driver, STILL};
use crate::opening::Opening;
use crate::session::{HeldJobs, Workers};
use crate::store::Key;
use crate::store::tests::player as named;

impl Driver {
    #[track_caller]
    fn expect_no(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "unwanted {text}:\n{}", self.screen());
        self
    }
}

//! What can be chosen before a game. Each game has its own type for that.

use std::fmt::Debug;
use std::sync::Arc;

use strum::VariantArray;

use super::{BadSetup, Form, Game, Seating, Seed, TextKind, Theme};

/// The choices that are made before a game, and the setup that they lead to.
pub(crate) trait Params: Clone + Default + Debug + Send + Sync + 'static {
    type Game: Game;
    /// The game's modes. Each converts to its id, and the first is the default.
    type Mode: Copy + PartialEq + VariantArray + Into<&'static str>;

    /// The most seats that any mode has.
    const MOST_PLAYERS: usize;

    /// Whether people on separate screens can take turns in one game of this mode.
    fn suits_table(mode: Self::Mode) -> bool;
    /// Whether people can each play their own game of this mode, with the same luck.
    fn suits_race(mode: Self::Mode) -> bool;

    /// The mode that a race starts with when the host has supplied the game's file.
    fn mode_for_host_file() -> Option<Self::Mode> {
        None
    }

    fn mode(&mut self) -> &mut Self::Mode;
    fn seating(&mut self) -> &mut Seating;
    /// How many seats the game has.
    fn seats(&self) -> usize;
    /// Lists what the player may set, apart from the mode and the seed.
    fn form(&mut self, form: &mut Form);
    fn setup(&self, seed: &Seed) -> Result<<Self::Game as Game>::Setup, BadSetup>;

    /// Opens up what the player's earlier games have unlocked. `seen` names every tag of a kind in
    /// them, the latest first.
    fn unlock_from_history(&mut self, _seen: &dyn Fn(&str) -> Vec<String>) {}

    /// The parameters of the daily challenge.
    fn daily() -> Self {
        Self::default()
    }

    /// The parameters of the games that a theme's puzzles are taken from.
    fn puzzle(_: &Theme) -> Self {
        Self::default()
    }

    /// Whether the game has content or a board that keeps it off the leaderboards.
    fn is_custom(&self) -> bool {
        false
    }

    /// The setup for another seed, sharing what it can with the first.
    fn reseed(
        &self,
        first: &<Self::Game as Game>::Setup,
        _: &Seed,
    ) -> Result<<Self::Game as Game>::Setup, BadSetup> {
        Ok(first.clone())
    }

    /// Steers a game whose seed nobody chose away from what has been seen.
    fn avoid_repeats(_: &mut <Self::Game as Game>::Setup, _seen: &dyn Fn(&str) -> Vec<String>) {}

    /// A seed from `seeds`. `seen` names every tag of a kind in the games played so far.
    fn fresh_seed(
        &self,
        _seen: &dyn Fn(&str) -> Vec<String>,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Seed {
        seeds()
    }
}

/// A player's own pack or word list. The catalogue reads it, since the rules do no I/O.
#[derive(Debug)]
pub(crate) struct OwnFile<T> {
    pub path: String,
    /// The contents, kept so that a pipe or a long list is read only once.
    pub read: Option<Arc<T>>,
    /// A guest of a server may use the file that its host supplies, and name no other.
    pub forbids_paths: bool,
}

impl<T> OwnFile<T> {
    pub(crate) fn form(&mut self, form: &mut Form, label: &str, if_empty: &str) {
        if self.forbids_paths {
            return;
        }
        let before = self.path.clone();
        form.text(label, &mut self.path, if_empty, TextKind::Path);
        if self.path != before {
            self.read = None;
        }
    }
}

impl<T> Default for OwnFile<T> {
    fn default() -> Self {
        Self {
            path: String::new(),
            read: None,
            forbids_paths: false,
        }
    }
}

impl<T> Clone for OwnFile<T> {
    fn clone(&self) -> Self {
        Self {
            path: self.path.clone(),
            read: self.read.clone(),
            forbids_paths: self.forbids_paths,
        }
    }
}

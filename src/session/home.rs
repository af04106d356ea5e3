//! What is waiting for a player, as the title and plain text's main menu tell it.

use std::sync::Arc;

use super::playground::Playground;
use super::today::{DayLog, Today};
use crate::catalogue::GameId;
use crate::engine::{MOST_SEATS, Rival, seat_name};
use crate::store::{Config, History, Owner, Store, Summary};

/// One player's standing across all the games.
#[derive(Clone)]
pub(crate) struct Home {
    pub player: String,
    pub has_played: bool,
    /// Their latest unfinished game.
    pub unfinished: Option<Arc<Summary>>,
    pub today: Today,
    pub playground: Playground,
    pub rival: Rival,
    /// Everyone who has finished a game under a name of their own.
    known_names: Vec<String>,
}

impl Home {
    /// Reads the player's puzzle tries, and so may be slow.
    pub(crate) fn new(store: &Store, history: &History, player: &str) -> Self {
        let practices = GameId::ALL.map(|game| store.puzzles.practice(game, player));
        let days = DayLog::new(
            history,
            player,
            practices
                .iter()
                .flat_map(|practice| practice.dailies())
                .collect(),
        );
        let solved: usize = practices.iter().map(|practice| practice.solved()).sum();
        let own = || {
            history
                .games
                .iter()
                .filter(|summary| summary.person(player).is_some())
        };
        let mut known_names = history.players();
        known_names.retain(|name| (0..MOST_SEATS).all(|seat| *name != seat_name("", seat)));
        Self {
            player: player.into(),
            has_played: own().any(|summary| summary.finished),
            unfinished: own().find(|summary| !summary.finished).cloned(),
            today: days.round(store.clock.today()),
            playground: Playground::new(history, player, solved, &days),
            rival: history.next_rival(player),
            known_names,
        }
    }

    pub(crate) fn read(store: &Store, player: &str) -> Self {
        Self::new(store, &store.games.history(), player)
    }

    /// The other people who play here: those whom only the records know, and then the settings' own.
    pub(crate) fn others(&self, store: &Store, config: &Config) -> Vec<String> {
        if store.owner() == Owner::Guest {
            return Vec::new();
        }
        let named = config.players();
        let unlisted = self.known_names.iter().filter(|name| !named.contains(name));
        unlisted.chain(&named[1..]).cloned().collect()
    }

    /// Makes someone else the player. Games played with no name stay within reach.
    pub(crate) fn hand_over(&self, config: &mut Config, name: &str) {
        if self.has_played {
            config.change_player(&self.player);
        }
        config.change_player(name);
    }

    pub(crate) fn greeting(&self, config: &Config) -> String {
        match (
            config.is_nameless(),
            self.has_played || self.unfinished.is_some(),
        ) {
            (true, false) => "Welcome to Recess".into(),
            (true, true) => "Welcome back".into(),
            (false, false) => format!("Hello, {}", self.player),
            (false, true) => format!("Welcome back, {}", self.player),
        }
    }

    /// The game that they left, or else who they play next.
    pub(crate) fn waiting(&self) -> String {
        match &self.unfinished {
            Some(game) => format!("Your game of {} is waiting.", game.game.name()),
            None => format!("{} would like a game.", self.rival.name()),
        }
    }

    /// Whether to ask for a name now. It is asked for once, after the first game.
    pub(crate) fn should_ask_name(&self, store: &Store, config: &Config) -> bool {
        self.has_played
            && config.is_nameless()
            && store.owner() == Owner::LocalPlayer
            && store.tips.take_name_question()
    }
}

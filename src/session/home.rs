//! What is waiting for a player, as the title and plain text's main menu tell it.

use std::sync::Arc;

use super::playground::Playground;
use super::today::{DayLog, Today};
use crate::catalogue::GameId;
use crate::engine::Rival;
use crate::store::{History, Owner, Person, Store, Summary};

/// One player's standing across all the games.
#[derive(Clone)]
pub(crate) struct Home {
    pub player: Person,
    pub has_played: bool,
    /// Their latest unfinished game.
    pub unfinished: Option<Arc<Summary>>,
    pub today: Today,
    pub playground: Playground,
    pub rival: Rival,
    /// The other people who play here, in the order in which they take the keyboard.
    pub others: Vec<Person>,
}

impl Home {
    /// Reads the player's puzzle tries, and so may be slow.
    pub(crate) fn new(store: &Store, history: &History, player: &Person) -> Self {
        let practices = GameId::ALL.map(|game| store.puzzles.practice(game, player));
        let days = DayLog::new(
            history,
            player.id,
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
                .filter(|summary| summary.person(player.id).is_some())
        };
        // The history may have been read before the keyboard last changed hands.
        let listed = store.players.all();
        let mut others = history.players();
        others.retain(|other| {
            !other.is_nameless() && listed.iter().all(|known| known.id != other.id)
        });
        // Those whom only the records know come first, or the keyboard would never reach them.
        others.extend(listed);
        others.retain(|other| other.id != player.id);
        Self {
            player: player.clone(),
            has_played: own().any(|summary| summary.finished),
            unfinished: own().find(|summary| !summary.finished).cloned(),
            today: days.round(store.clock.today()),
            playground: Playground::new(history, player.id, solved, &days),
            rival: history.next_rival(player.id),
            others,
        }
    }

    pub(crate) fn read(store: &Store, player: &Person) -> Self {
        Self::new(store, &store.games.history(), player)
    }

    pub(crate) fn greeting(&self) -> String {
        match (
            self.player.is_nameless(),
            self.has_played || self.unfinished.is_some(),
        ) {
            (true, false) => "Welcome to Recess".into(),
            (true, true) => "Welcome back".into(),
            (false, false) => format!("Hello, {}", self.player.name),
            (false, true) => format!("Welcome back, {}", self.player.name),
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
    pub(crate) fn should_ask_name(&self, store: &Store) -> bool {
        self.has_played
            && store.players.present().is_nameless()
            && store.owner() == Owner::LocalPlayer
            && store.tips.take_name_question()
    }
}

//! What is waiting for a player, as the title and plain text's main menu tell it.

use std::sync::Arc;

use super::playground::Playground;
use super::today::{DayLog, Today};
use crate::catalogue::GameId;
use crate::engine::{PersonId, Rival};
use crate::store::{History, Owner, Person, PuzzleResult, Store, Summary};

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

/// Goes through a player's games and puzzles, the oldest first.
fn go_through(
    history: &History,
    mut tries: Vec<PuzzleResult>,
    player: PersonId,
) -> (DayLog, Playground) {
    let (mut days, mut playground) = (DayLog::default(), Playground::default());
    tries.sort_by(|a, b| a.id.cmp(&b.id));
    let mut tries = tries.into_iter().peekable();
    let mut games = history.games.iter().rev().peekable();
    loop {
        let is_before_game =
            |tried: &PuzzleResult| games.peek().is_none_or(|game| tried.id < game.header.id);
        if let Some(tried) = tries.next_if(is_before_game) {
            if let Some(day) = tried.daily {
                days.add_puzzle(day, tried.is_solved);
            }
            playground.add_puzzle(&tried, &days);
        } else if let Some(game) = games.next() {
            days.add_game(game, player);
            playground.add_game(game, player, &days);
        } else {
            return (days, playground);
        }
    }
}

impl Home {
    /// Reads the player's puzzle tries, and so may be slow.
    pub(crate) fn new(store: &Store, history: &History, player: &Person) -> Self {
        let practices = GameId::ALL.map(|game| store.puzzles.practice(game, player));
        let tries = practices.iter().flat_map(|practice| practice.results());
        let (days, playground) = go_through(history, tries.collect(), player.id);
        let own = || history.games_of(player.id);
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
            playground,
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

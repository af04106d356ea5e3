//! What a finished game comes to for its player: the rival's result, and anything newly earned.

use std::cmp::Ordering;

use super::Home;
use super::playground::Thing;
use crate::catalogue::Playable;
use crate::engine::{
    JobControl, Level, Playthrough, Rival, Seat, Stopped, played_by, seated_rival,
};
use crate::store::{History, Person, Store};
use crate::text;

/// How a player and a rival did in one game.
pub(crate) struct RivalResult {
    pub rival: Rival,
    /// The player's result against the rival's.
    pub outcome: Ordering,
    /// Each one's result in a few words, the player's first.
    pub results: [String; 2],
    /// What the rival says.
    pub remark: &'static str,
}

/// Whether an ending is of a game that has just been played.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Viewing {
    #[default]
    First,
    /// The game has been opened again, so nothing that it earned is new.
    Later,
}

/// What an ending tells beside the game's own result.
pub(crate) struct Aftermath {
    pub rival: Option<RivalResult>,
    /// The rival whom this game has introduced.
    pub new_rival: Option<Rival>,
    pub new_thing: Option<&'static Thing>,
    pub home: Home,
    /// False for a game that was handed on, whose prizes are in another playground.
    is_present_players: bool,
    /// Why the rival's result could not be kept.
    pub save_error: Option<String>,
}

/// Whom an ending speaks to: the present player if they played, or else the first who did.
fn whose<G: Playable>(game: &Playthrough<G>, history: &History, store: &Store) -> (Seat, Person) {
    let header = history
        .stored(game)
        .map_or(&game.header, |summary| &summary.header);
    let present = store.players.present();
    let mut players = [present.clone()].into_iter().chain(history.players());
    let first_person = game
        .state()
        .players()
        .iter()
        .position(|player| player.is_person());
    players
        .find_map(|player| Some((header.seat_of(player.id)?, player)))
        .filter(|&(seat, _)| game.state().is_person(seat))
        .unwrap_or((Seat(first_person.unwrap_or(0)), present))
}

impl Aftermath {
    /// A game for one is played again by its rival, so this may be slow.
    pub(crate) fn new<G: Playable>(
        game: &Playthrough<G>,
        viewing: Viewing,
        store: &Store,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let state = game.state();
        let mut history = store.games.history();
        let (seat, player) = whose(game, &history, store);
        let own_score = game.standings()[seat.0].score;
        let mut save_error = None;
        let scored = match (seated_rival(state.players()), game.header.rival) {
            _ if game.header.resigned.is_some() || state.contest().is_none() => None,
            (Some((rival, theirs)), _) => {
                let score = game.standings()[theirs.0].score;
                Some((rival, score, [own_score, score].map(text::score)))
            }
            (None, Some(rival)) => {
                let theirs = played_by(Level::Rival(rival), game, control)?;
                let score = theirs.standings()[0].score;
                if game.header.rival_score.is_none() {
                    let kept = store.games.keep_rival_score::<G>(&game.header, score);
                    save_error = kept
                        .err()
                        .map(|error| format!("{}'s result is not saved: {error}.", rival.name()));
                }
                Some((
                    rival,
                    score,
                    [state, theirs.state()].map(|state| state.share().result),
                ))
            }
            (None, None) => None,
        };

        // The rival's score is in the record now.
        if game.header.rival.is_some() {
            history = store.games.history();
        }
        let home = Home::new(store, &history, &player);
        history
            .games
            .retain(|summary| summary.header.id != game.header.id);
        let before = Home::new(store, &history, &player);
        let new_rival = (home.rival != before.rival).then_some(home.rival);
        let rival = scored.map(|(rival, score, [own, theirs])| {
            let outcome = G::RANKING
                .merit(own_score)
                .total_cmp(&G::RANKING.merit(score));
            let words = rival.words();
            let lines = match outcome {
                Ordering::Greater if history.best_beaten(player.id) < Some(rival) => {
                    std::slice::from_ref(&words.introduces)
                }
                Ordering::Greater => &words.lost[..],
                Ordering::Equal => &words.tied,
                Ordering::Less => &words.won,
            };
            RivalResult {
                rival,
                outcome,
                results: [format!("You: {own}"), format!("{}: {theirs}", rival.name())],
                remark: &lines[game.steps().len() % lines.len()],
            }
        });
        Ok(Self {
            rival,
            new_rival,
            new_thing: home
                .playground
                .new_since(&before.playground)
                .filter(|_| viewing == Viewing::First),
            is_present_players: player.id == store.players.present().id,
            home,
            save_error,
        })
    }

    /// What the game has added to the playground. Empty if it has added nothing.
    pub(crate) fn playground_news(&self) -> Vec<String> {
        let whose: String = if self.is_present_players {
            "your".into()
        } else {
            format!("{}'s", self.home.player.name)
        };
        let welcome = |thing: &Thing| self.home.playground.welcome(thing, &whose);
        self.new_thing.map(welcome).unwrap_or_default()
    }
}

impl RivalResult {
    pub(crate) fn verdict(&self) -> String {
        let name = self.rival.name();
        match self.outcome {
            Ordering::Greater => format!("You beat {name}!"),
            Ordering::Equal => format!("A tie with {name}."),
            Ordering::Less => format!("{name} wins this one."),
        }
    }
}

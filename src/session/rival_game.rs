//! A rival's own game, which keeps step with the game of the player beside them.

use super::{Job, Workers};
use crate::catalogue::Playable;
use crate::engine::{JobControl, Level, Playthrough, Rival, Stopped, Tally, play_as};

/// How a rival is doing, after as many turns as the player has had.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RivalStanding {
    pub rival: Rival,
    pub turns: usize,
    pub tally: Tally,
}

/// The rival's game so far.
#[derive(Clone)]
struct Played<G: Playable> {
    game: Playthrough<G>,
    /// At the start, and after each turn. An undo goes back to an earlier one.
    tallies: Vec<Tally>,
}

impl<G: Playable> Played<G> {
    fn has_reached(&self, turns: usize) -> bool {
        self.game.is_over() || self.tallies.len() > turns
    }

    fn up_to(mut self, turns: usize, rival: Rival, control: &JobControl) -> Result<Self, Stopped> {
        let mut before = self.game.state().clone();
        while !self.has_reached(turns) {
            play_as(Level::Rival(rival), &mut self.game, control)?;
            let now = self.game.state();
            if now.turns_taken() > before.turns_taken() {
                self.tallies.push(now.tally(&before).ok_or(Stopped)?);
                before = now.clone();
            }
        }
        Ok(self)
    }
}

/// The game that a rival plays on the same luck. The ending plays it again, to the same result.
pub(super) struct RivalGame<G: Playable> {
    rival: Rival,
    played: Played<G>,
    playing: Option<Job<Result<Played<G>, Stopped>>>,
    /// The rival has found no move, as they may in an edited record.
    is_stuck: bool,
}

impl<G: Playable> RivalGame<G> {
    /// `None` unless the game is for one, and has a score to compare.
    pub(super) fn beside(own: &Playthrough<G>) -> Option<Self> {
        let rival = own.header.rival?;
        own.state().contest()?;
        let game = own.branch(0, own.header.id.clone());
        let tallies = vec![game.state().tally(game.state())?];
        Some(Self {
            rival,
            played: Played { game, tallies },
            playing: None,
            is_stuck: false,
        })
    }

    /// Has the rival catch up with the player, or finish once the player has. Until they have, this
    /// gives their last turn.
    pub(super) fn keep_step(&mut self, own: &Playthrough<G>, workers: &Workers) -> RivalStanding {
        let is_played_out = own.is_over() && own.header.resigned.is_none();
        let wanted = if is_played_out {
            usize::MAX
        } else {
            own.state().turns_taken()
        };
        self.collect();
        if self.playing.is_none() && !self.is_stuck && !self.played.has_reached(wanted) {
            let (played, rival) = (self.played.clone(), self.rival);
            self.playing = Some(workers.start(move |control| played.up_to(wanted, rival, control)));
            self.collect();
        }
        let turns = wanted.min(self.played.tallies.len() - 1);
        RivalStanding {
            rival: self.rival,
            turns,
            tally: self.played.tallies[turns].clone(),
        }
    }

    /// A solver's panic has been reported, and must not end the player's own game.
    fn collect(&mut self) {
        match Job::finish_or_panic(&mut self.playing) {
            Some(Ok(Ok(played))) => self.played = played,
            Some(_) => self.is_stuck = true,
            None => {}
        }
    }
}

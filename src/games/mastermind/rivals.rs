//! How each rival breaks a code, and what the player beside them is shown.

use super::{Code, Mastermind, Phase, Row};
use crate::engine::{JobControl, Rival, SeededRng, SideBySide, SoFar, Stopped, Tally, Tone, pick};
use crate::text::count;

impl Mastermind {
    /// A weak rival checks a guess against only the last few rows.
    pub(super) fn rival_guess(
        &self,
        rival: Rival,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Code, Stopped> {
        let rows = &self.round.rows;
        let remembered: usize = match rival {
            Rival::Pip => 1,
            Rival::Biscuit => 2,
            Rival::Marmalade => 3,
            Rival::Juniper => rows.len(),
            Rival::Sprocket if rng.chance(40) => rows.len(),
            Rival::Sprocket | Rival::Hoot => {
                let best = self.best(&self.board.fitting(rows), control)?;
                return Ok(if rows.is_empty() {
                    self.disguised(best, rng)
                } else {
                    best
                });
            }
        };
        let mut codes = self
            .board
            .fitting(&rows[rows.len().saturating_sub(remembered)..]);
        codes.retain(|&code| rows.iter().all(|row| row.guess != code));
        pick(&codes, rng).ok_or(Stopped)
    }

    /// An opening that is as good, in other colours and another order. The coach's own is well
    /// known, so its marks would be a free row for the player beside.
    fn disguised(&self, opening: Code, rng: &mut SeededRng) -> Code {
        let mut colours: Vec<u8> = (0..self.board.colours as u8).collect();
        let mut pegs = opening.pegs().to_vec();
        rng.shuffle(&mut colours);
        rng.shuffle(&mut pegs);
        Code::new(pegs.into_iter().map(|peg| colours[usize::from(peg)]))
    }

    /// Whether a row came closer to the code than any before it.
    pub(super) fn is_closest_yet(&self, row: usize) -> bool {
        let closeness = |row: &Row| row.mark.total() + usize::from(row.mark.black);
        let (earlier, rest) = self.round.rows.split_at(row);
        closeness(&rest[0]) > earlier.iter().map(closeness).max().unwrap_or(0)
    }
}

impl SideBySide for Mastermind {
    fn turns_taken(&self) -> usize {
        self.round.rows.len()
    }

    fn tally(&self, _: &Self) -> Option<Tally> {
        let guesses = self.turns_taken();
        let (news, so_far) = match self.round.rows.last() {
            None => (None, "no guess yet".into()),
            Some(_) if self.is_broken(&self.round) => (
                Some(Tone::Good.say("Cracked it!")),
                format!("done in {}", count(guesses, "guess")),
            ),
            Some(_) if self.phase == Phase::Over => {
                (Some(Tone::Bad.say("Out!")), "no guesses left".into())
            }
            Some(last) => {
                let tone = if self.is_closest_yet(guesses - 1) {
                    Tone::Good
                } else {
                    Tone::Plain
                };
                (
                    Some(tone.say(format!("Own guess {guesses}"))),
                    last.mark.to_string(),
                )
            }
        };
        Some(Tally {
            news,
            so_far: SoFar::Words(so_far),
        })
    }
}

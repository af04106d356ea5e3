//! One game from its setup to the present move, with undo and redo.

use std::sync::Arc;

use super::{
    Achievement, BadSetup, ChanceKey, Game, Header, IllegalMove, Level, RecordId, Seat, SeededRng,
    SeenMove, Standing, Timeline, Turn, View, Viewer, Wording, seat_name,
};

/// One move, with its events and the state after it.
#[derive(Clone)]
pub(crate) struct Step<G: Game> {
    /// `None` for chance.
    pub by: Option<Seat>,
    pub mv: G::Move,
    pub events: Vec<G::Event>,
    pub after: G,
}

/// A game in progress or finished: its header, its setup and every move made.
#[derive(Clone)]
pub(crate) struct Playthrough<G: Game> {
    pub header: Header,
    setup: Arc<G::Setup>,
    opening: G,
    steps: Vec<Step<G>>,
    undone: Vec<Vec<Step<G>>>,
}

/// Why a recorded game cannot be replayed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("the setup is not playable. {0}")]
    Setup(#[from] BadSetup),
    #[error("move {} is not allowed. {reason}", index + 1)]
    Move { index: usize, reason: IllegalMove },
}

impl<G: Game> Playthrough<G> {
    /// A new game, played up to the first decision.
    pub(crate) fn begin(header: Header, setup: G::Setup) -> Result<Self, BadSetup> {
        let mut game = Self::unplayed(header, setup)?;
        game.play_chance_moves();
        Ok(game)
    }

    /// Rebuilds a recorded game and checks every move. Chance's moves come from the record too.
    pub(crate) fn replay(
        header: Header,
        setup: G::Setup,
        moves: impl IntoIterator<Item = G::Move>,
    ) -> Result<Self, ReplayError> {
        let mut game = Self::unplayed(header, setup)?;
        for (index, mv) in moves.into_iter().enumerate() {
            game.push(mv)
                .map_err(|reason| ReplayError::Move { index, reason })?;
        }
        Ok(game)
    }

    fn unplayed(header: Header, setup: G::Setup) -> Result<Self, BadSetup> {
        let opening = G::start(&setup, header.rules)?;
        Ok(Self {
            header,
            setup: Arc::new(setup),
            opening,
            steps: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// The same game, with another name for one seat.
    pub(crate) fn renamed(&self, seat: Seat, name: &str) -> Result<Self, BadSetup> {
        let mut setup = self.setup().clone();
        let player = G::setup_players(&mut setup).get_mut(seat.0);
        player
            .ok_or_else(|| BadSetup("The game has no such seat.".into()))?
            .name = name.into();
        Self::replay(
            self.header.clone(),
            setup,
            self.steps().iter().map(|step| step.mv.clone()),
        )
        .map_err(|error| BadSetup(error.to_string()))
    }

    /// The same game, with one seat called only by its number.
    pub(crate) fn without_name(&self, seat: Seat) -> Result<Self, BadSetup> {
        self.renamed(seat, &seat_name("", seat.0))
    }

    pub(crate) fn setup(&self) -> &G::Setup {
        &self.setup
    }

    pub(crate) fn steps(&self) -> &[Step<G>] {
        &self.steps
    }

    pub(crate) fn state(&self) -> &G {
        self.state_after(self.steps.len())
    }

    pub(crate) fn state_after(&self, moves: usize) -> &G {
        self.steps[..moves]
            .last()
            .map_or(&self.opening, |step| &step.after)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.header.resigned.is_some() || self.state().turn() == Turn::Over
    }

    /// The seat that has to decide, and its level if it is the computer's.
    pub(crate) fn to_act(&self) -> Option<(Seat, Option<Level>)> {
        match self.state().turn() {
            Turn::Seat(seat) if !self.is_over() => {
                Some((seat, self.state().players().get(seat.0)?.computer))
            }
            _ => None,
        }
    }

    /// The random numbers for the computer's next move.
    pub(crate) fn bot_rng(&self) -> SeededRng {
        self.header
            .seed
            .rng(ChanceKey::new("bot", &[self.steps.len()]))
    }

    /// Makes a seat's move, and then chance's moves up to the next decision.
    pub(crate) fn play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        IllegalMove::unless(self.to_act().is_some(), "The game is over.")?;
        self.push(mv)?;
        self.undone.clear();
        self.play_chance_moves();
        Ok(())
    }

    /// Lets chance move until it is someone's turn.
    pub(crate) fn play_chance_moves(&mut self) {
        while let Turn::Chance(key) = self.state().turn() {
            let mv = self.state().draw(&mut self.header.seed.rng(key));
            self.push(mv)
                .expect("a game accepts the moves that it draws");
        }
    }

    fn push(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        let mut after = self.state().clone();
        let by = match after.turn() {
            Turn::Seat(seat) => Some(seat),
            Turn::Chance(_) | Turn::Over => None,
        };
        let counts_as_assistance = after.counts_as_assistance(&mv);
        let events = after.apply(&mv)?;
        self.header.assisted |= counts_as_assistance;
        self.steps.push(Step {
            by,
            mv,
            events,
            after,
        });
        Ok(())
    }

    pub(crate) fn seen_by(&self, viewer: Viewer) -> Timeline<G> {
        let seen = |step: &Step<G>| SeenMove {
            by: step.by,
            events: step.events.clone(),
            after: View::of(&step.after, viewer),
        };
        Timeline {
            opening: View::of(&self.opening, viewer),
            steps: self.steps.iter().map(seen).collect(),
        }
    }

    /// The index of the last move that a person made.
    pub(crate) fn last_by_person(&self) -> Option<usize> {
        self.steps
            .iter()
            .rposition(|step| step.by.is_some_and(|by| self.opening.is_person(by)))
    }

    /// How many moves came before each one that a player chose.
    pub(crate) fn decisions(&self) -> impl Iterator<Item = usize> {
        (0..self.steps().len()).filter(|&moves| self.steps()[moves].by.is_some())
    }

    /// Takes back the last move that a person made, and all that followed from it.
    pub(crate) fn undo(&mut self) -> Result<(), IllegalMove> {
        let last = self
            .last_by_person()
            .ok_or_else(|| IllegalMove("There is nothing to undo.".into()))?;
        self.undone.push(self.steps.split_off(last));
        self.header.assisted = true;
        Ok(())
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn redo(&mut self) -> Result<(), IllegalMove> {
        let steps = self.undone.pop();
        self.steps
            .extend(steps.ok_or_else(|| IllegalMove("There is nothing to redo.".into()))?);
        Ok(())
    }

    /// Ends the game, as a loss for this seat.
    pub(crate) fn resign(&mut self, seat: Seat) {
        self.header.resigned = Some(seat);
    }

    /// A new game that shares this one's first moves. Its player knows the luck to come, so it
    /// counts as assisted.
    pub(crate) fn branch(&self, moves: usize, id: RecordId) -> Self {
        let mut branch = self.clone();
        branch.steps.truncate(moves);
        branch.undone.clear();
        branch.header.branched_from = Some(std::mem::replace(&mut branch.header.id, id));
        branch.header.assisted = true;
        branch.header.daily = None;
        branch.header.rival = None;
        branch.header.rival_score = None;
        branch.header.resigned = None;
        branch.header.stood_in.clear();
        branch.play_chance_moves();
        branch
    }

    /// The game's standings, except that after a resignation the best of the others win.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let mut standings = self.state().standings();
        if let Some(Seat(quitter)) = self.header.resigned {
            let merit = |standing: &Standing| G::RANKING.merit(standing.score);
            let others = standings
                .iter()
                .enumerate()
                .filter(|&(seat, _)| seat != quitter);
            let best = others
                .map(|(_, standing)| merit(standing))
                .fold(f64::MIN, f64::max);
            for (seat, standing) in standings.iter_mut().enumerate() {
                standing.won = seat != quitter && merit(standing) == best;
            }
        }
        standings
    }
}

impl<G: Wording> Playthrough<G> {
    pub(crate) fn headline(&self) -> String {
        let standings = self.standings();
        let winners = || {
            (0..standings.len())
                .map(Seat)
                .filter(|seat| standings[seat.0].won)
        };
        let is_stand_ins_win = winners().all(|seat| self.header.stood_in.contains(&seat));
        match (self.header.resigned, winners().next()) {
            (Some(seat), _) => format!("{} resigned", self.state().name(seat)),
            (None, Some(seat)) if is_stand_ins_win => {
                format!("The computer wins, in {}'s seat", self.state().name(seat))
            }
            (None, _) => self.state().headline(),
        }
    }

    /// The achievements that a seat earned. An unranked game earns none.
    pub(crate) fn achievements(&self, seat: Seat) -> Vec<&'static Achievement<G>> {
        let counts =
            self.is_over() && self.opening.is_person(seat) && self.header.unranked().is_none();
        G::ACHIEVEMENTS
            .iter()
            .filter(|achievement| counts && (achievement.earned)(self.state(), seat))
            .collect()
    }
}

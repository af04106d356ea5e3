//! Bots, hints and verdicts. All of them work from a view, so none can see a secret.

use super::{Game, JobControl, Level, Scale, SeededRng, Spot, Stopped, View};

/// A game that the computer can play, advise on and judge.
pub(crate) trait Coach: Game {
    /// The computer's move, for the seat whose view and turn it is.
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Self::Move, Stopped>;

    /// What the coach's figures measure in this game.
    fn scale(&self) -> Scale;

    /// The best move, with its figure.
    fn advise(view: &View<Self>, control: &JobControl) -> Result<Advice<Self::Move>, Stopped>;

    /// How any legal move compares with the best one. `None` where there was nothing to decide.
    fn judge(
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<Option<Verdict<Self::Move>>, Stopped>;

    /// Whether a move turned out so well that the player may have known more than the coach did.
    fn is_vindicated(_events: &[Self::Event]) -> bool {
        false
    }

    /// What best play expects before the first move, where that is known exactly.
    fn par(_opening: &View<Self>, _: &JobControl) -> Result<Option<f64>, Stopped> {
        Ok(None)
    }

    /// The named bot with a fixed strategy. Simulations check that none beats careful play.
    fn routine(_name: &str) -> Option<Routine<Self>> {
        None
    }
}

/// A bot with a fixed strategy, as a function from a view to a move.
pub(crate) type Routine<G> =
    Box<dyn Fn(&View<G>, &mut SeededRng) -> <G as Game>::Move + Send + Sync>;

/// The move that the coach recommends, and why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice<M> {
    /// What it speaks of on the board.
    pub spots: Vec<Spot>,
    /// `None` where the choice is the player's alone, such as a secret to set.
    pub best: Option<M>,
    pub reason: String,
    pub exact: bool,
}

impl<M> Advice<M> {
    pub(crate) fn no_move(reason: impl Into<String>) -> Self {
        Self {
            spots: Vec::new(),
            best: None,
            reason: reason.into(),
            exact: true,
        }
    }

    /// The reason, marked where its figures are estimates.
    pub(crate) fn text(&self) -> String {
        format!(
            "{}{}",
            self.reason,
            if self.exact { "" } else { " (Estimate.)" }
        )
    }
}

/// The coach's comparison of a move with the best one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict<M> {
    pub best: M,
    pub expected: Expectation,
    pub exact: bool,
}

/// What to expect after the best move and after the one made, on the game's [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expectation {
    pub best: f64,
    pub chosen: f64,
}

//! Bots, hints and verdicts. All of them work from a view, so none can see a secret.

use super::{Dealer, Game, Level, Stopped, View, Watch};

pub(crate) trait Coach: Game {
    /// The computer's move, for the seat whose view and turn it is.
    fn choose(
        level: Level,
        view: &View<Self>,
        dealer: &mut Dealer,
        watch: &Watch,
    ) -> Result<Self::Move, Stopped>;

    /// The best move, and why.
    fn advise(view: &View<Self>, watch: &Watch) -> Result<Advice<Self::Move>, Stopped>;

    /// How a move compares with the best one. `None` where there was nothing to decide.
    fn judge(
        view: &View<Self>,
        mv: &Self::Move,
        watch: &Watch,
    ) -> Result<Option<Verdict<Self::Move>>, Stopped>;

    /// The score to expect at the start, in a game where luck comes before the first decision.
    fn par(_opening: &View<Self>, _: &Watch) -> Result<Option<f64>, Stopped> {
        Ok(None)
    }

    /// A bot with a fixed habit, for checking that no habit beats thinking.
    fn routine(_name: &str) -> Option<Routine<Self>> {
        None
    }
}

pub(crate) type Routine<G> = Box<dyn Fn(&View<G>, &mut Dealer) -> <G as Game>::Move + Send + Sync>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Advice<M> {
    /// `None` where the choice is the player's alone, such as a secret to set.
    pub best: Option<M>,
    pub reason: String,
    pub exact: bool,
}

impl<M> Advice<M> {
    pub(crate) fn no_move(reason: &str) -> Self {
        Self { best: None, reason: reason.into(), exact: true }
    }

    /// The reason, marked where its figures are estimates.
    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.reason, if self.exact { "" } else { " (Estimate.)" })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict<M> {
    pub best: M,
    /// What the move gave away, such as "3.3 points".
    pub cost: String,
    /// The same on a scale shared by all games: 0 for a best move, 1 for a clear mistake.
    pub severity: f64,
    pub exact: bool,
    pub outlook: Option<Outlook>,
}

/// The final score to expect after the best move and after the one made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outlook {
    pub best: f64,
    pub chosen: f64,
}

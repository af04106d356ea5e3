//! Why one choice is worse than another.

use super::reasons::Reason;
use super::{Lion, Move, Tile};
use crate::engine::{Contrast, Explainer, JobControl, Stopped, View};

/// What is wrong with a choice, beside a better one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Drawback {
    /// It adds less to the total on average. A puzzle gives its sum.
    WinsLess(Option<Reason>),
    /// It converts, where traits fetch less now than at the goal.
    SellsCheap,
    /// It converts, where the trail could still grow. A saved move reaches this find, if any does.
    SellsEarly(Option<usize>),
    /// It does not convert, where the trail has raised the price. The same.
    RisksPrice(Option<usize>),
    /// It pays for an advisor's power.
    WastesPower,
    /// Where each move lands, the worse first, and what is wrong with that.
    Lands([usize; 2], Landing),
    /// It gains less this turn.
    GainsLessNow,
    /// It gains more this turn.
    GainsLessLater,
}

/// What is wrong with a tile, beside another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Landing {
    Setback,
    /// It is the goal, and the other tile is on the way there.
    Finishes,
    /// It is short of the goal, and the other tile is the goal.
    Lingers,
    EndsTrail,
    /// It is no find, and the other tile is one.
    FindsNothing,
    /// Neither is a find, so they differ in what the saved moves reach from there.
    ReachesLess,
}

impl Lion {
    fn landing_drawback(&self, moves: [&Move; 2]) -> Option<Drawback> {
        let [Some(own), Some(other)] = moves.map(|mv| self.race.target(&self.course, mv)) else {
            return None;
        };
        let runner = self.race.runner();
        let tile = |place: usize| self.course.tile(runner.lane(), place);
        let is_fresh = |place: usize| !self.course.rules().is_used_up(runner, place);
        let is_find = |place: usize| tile(place).is_find() && is_fresh(place);
        let is_setback = |place: usize| tile(place).is_setback() && is_fresh(place);
        let is_safe = self.race.is_unseen() || runner.has_guide;
        let landing = match (is_find(own), is_find(other)) {
            _ if own == other => return None,
            _ if is_setback(own) && !is_setback(other) && !is_safe => Landing::Setback,
            _ if tile(own) == Tile::Goal => Landing::Finishes,
            _ if tile(other) == Tile::Goal => Landing::Lingers,
            (false, true) if runner.trail > 0 && !self.race.is_unseen() => Landing::EndsTrail,
            (false, true) => Landing::FindsNothing,
            (false, false) if self.shows_trails() && tile(own) == tile(other) => {
                Landing::ReachesLess
            }
            _ => return None,
        };
        Some(Drawback::Lands([own, other], landing))
    }

    fn sale_drawback(&self, worse: &Move, better: &Move) -> Option<Drawback> {
        let tuning = &self.course.tuning;
        let runner = self.race.runner();
        let premium = tuning.rate_for(runner) - tuning.rate();
        let mut in_reach = runner
            .held
            .into_iter()
            .map(|tiles| self.race.ahead(tiles.into()));
        let find = in_reach.find(|&place| {
            self.course.tile(runner.lane(), place).is_find() && place > runner.furthest
        });
        match (worse, better) {
            (Move::Convert, _) if premium < 0 => Some(Drawback::SellsCheap),
            (Move::Convert, _) if self.shows_trails() => Some(Drawback::SellsEarly(find)),
            (_, Move::Convert) if self.shows_trails() && premium > 0 => {
                Some(Drawback::RisksPrice(find))
            }
            _ => None,
        }
    }

    fn sum_drawback(&self, moves: [&Move; 2]) -> Option<Drawback> {
        let [own, other] = moves.map(|mv| self.sum(mv)?.mean_gain());
        (own? < other?).then_some(Drawback::WinsLess(None))
    }

    /// When the choice falls behind: this turn, or after it.
    fn timing_drawback(&self, moves: [&Move; 2]) -> Option<Drawback> {
        let this_turn = self.ranked(&self.race, false);
        let [own, other] = moves.map(|mv| {
            let rated = this_turn.iter().find(|(option, _)| option == mv);
            rated.map(|&(_, lead)| lead)
        });
        match self.rounded(own? - other?) {
            gain if gain < 0.0 => Some(Drawback::GainsLessNow),
            gain if gain > 0.0 => Some(Drawback::GainsLessLater),
            _ => None,
        }
    }
}

impl Contrast for Lion {
    type Drawback = Drawback;

    fn drawback(
        view: &View<Self>,
        worse: &Move,
        better: &Move,
        _: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        if *worse == Move::Power {
            return Ok(Some(Drawback::WastesPower));
        }
        let moves = [worse, better];
        Ok(view
            .sale_drawback(worse, better)
            .or_else(|| view.landing_drawback(moves))
            .or_else(|| view.sum_drawback(moves))
            .or_else(|| view.timing_drawback(moves)))
    }

    fn word_drawback(&self, drawback: &Drawback, worse: &str, better: &str) -> String {
        match *drawback {
            Drawback::WinsLess(Some(ref sum)) => {
                format!("{} That is worse than {better}.", self.word(sum, worse))
            }
            Drawback::WinsLess(None) => {
                format!(
                    "Once each prize is weighed by its chance, {worse} is worth less than {better}."
                )
            }
            Drawback::SellsCheap => {
                format!("{worse} sells your traits for less than they would fetch at the end.")
            }
            Drawback::SellsEarly(Some(place)) => format!(
                "{worse} uses your one sale now, but a saved move reaches {}, which makes your trail longer and the price higher.",
                self.landing_name(place)
            ),
            Drawback::SellsEarly(None) => format!(
                "{worse} uses your one sale now, when a longer trail could still raise the price."
            ),
            Drawback::RisksPrice(None) => format!(
                "{worse} risks the good price that {better} gets now: no saved move reaches a good tile, and any other ends your trail."
            ),
            Drawback::RisksPrice(Some(_)) => format!(
                "{worse} risks the good price that {better} gets now, since it is lost when your trail or the race ends."
            ),
            Drawback::WastesPower => {
                format!(
                    "Calling on {worse} has a price, and here it brings too little to be worth it."
                )
            }
            Drawback::Lands(places, landing) => {
                let [own, other] = places.map(|place| self.landing_name(place));
                match landing {
                    Landing::Setback => format!(
                        "{worse} lands on {own}, which sets you back, but {better} lands on {other}."
                    ),
                    Landing::Finishes => format!(
                        "{worse} ends your race at once, but {better} stops on {other}, and can win more on the way."
                    ),
                    Landing::Lingers => format!(
                        "{worse} stops on {own}, which is not worth the delay, but {better} gets you home."
                    ),
                    Landing::EndsTrail => format!(
                        "{worse} ends your trail on {own}, but {better} keeps it going on {other}."
                    ),
                    Landing::FindsNothing => format!(
                        "{worse} lands on {own}, but {better} lands on {other}, which is a good tile."
                    ),
                    Landing::ReachesLess => format!(
                        "{worse} and {better} both land on {own}, but {better} leaves you better moves for next time."
                    ),
                }
            }
            Drawback::GainsLessNow => {
                format!(
                    "{worse} gains less this turn than {better}, and does not make it up later."
                )
            }
            Drawback::GainsLessLater => {
                format!("{worse} gains more this turn, but {better} gains more by the end.")
            }
        }
    }
}

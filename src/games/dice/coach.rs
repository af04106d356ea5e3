//! Bots, hints and verdicts for Five Dice. All play for their own highest mean score.

use std::sync::{Arc, LazyLock};

use super::card::counts;
use super::sets::{ALL_SETS, DICE_SETS, PARTIAL_SETS};
use super::solver::best_box;
use super::{CardState, DICE, Dice, Held, Move, ROLLS, ValueTable};
use crate::engine::{
    Advice, Coach, Expectation, JobControl, Level, Memo, Scale, SeededRng, Stopped, Unit, Verdict,
    View, pick,
};

const SCALE: Scale = Scale {
    unit: Unit::Points,
    blunder: 6.0,
};

pub(super) fn table(control: &JobControl) -> Result<Arc<ValueTable>, Stopped> {
    static TABLE: LazyLock<Memo<ValueTable>> = LazyLock::new(Memo::default);
    TABLE.get_or_try(|| control.cached("dice", || ValueTable::solve(control)))
}

impl Dice {
    fn options(&self) -> Vec<Move> {
        let holds = if self.rolls == 0 {
            1
        } else if self.rolls < ROLLS {
            (1 << DICE) - 1
        } else {
            0
        };
        let rolls = (0..holds)
            .map(|bits: usize| Move::Roll(std::array::from_fn(|die| bits >> die & 1 == 1)));
        self.card()
            .sheet
            .open()
            .filter(|&slot| self.preview(slot).is_some())
            .map(Move::Score)
            .chain(rolls)
            .collect()
    }

    pub(super) fn kept(&self, held: Held) -> impl Iterator<Item = u8> {
        self.faces
            .into_iter()
            .zip(held)
            .filter_map(|(face, held)| held.then_some(face))
    }

    /// Every move with the final score that it expects, the best first.
    pub(super) fn ranked(&self, to_come: impl Fn(CardState) -> f64) -> Vec<(Move, f64)> {
        let state = self.card().sheet;
        let mut holds = [0.0; ALL_SETS];
        if self.rolls < ROLLS {
            for (value, &dice) in holds.iter_mut().zip(&DICE_SETS.sets).skip(PARTIAL_SETS) {
                *value = best_box(state, dice, &to_come).map_or(0.0, |(_, value)| value);
            }
            DICE_SETS.holds(&mut holds, ROLLS - self.rolls);
        }
        let value = |mv: Move| match mv {
            Move::Roll(held) => holds[DICE_SETS.index(counts(self.kept(held)))],
            Move::Score(slot) => self.preview(slot).map_or(0.0, |fill| {
                f64::from(fill.total()) + to_come(state.after(slot, fill.points))
            }),
            Move::Rolled(_) => 0.0,
        };
        let mut ranked: Vec<(Move, f64)> = self
            .options()
            .into_iter()
            .map(|mv| (mv, f64::from(self.card().total()) + value(mv)))
            .collect();
        // Rounding must not rank a pointless roll above a box that is level with it.
        ranked.sort_by_key(|&(_, value)| -(value * 1e9).round() as i64);
        ranked
    }

    /// [`Self::ranked`], with the points to come taken from the solver's table.
    pub(super) fn ranked_by_solver(
        &self,
        control: &JobControl,
    ) -> Result<Vec<(Move, f64)>, Stopped> {
        table(control).map(|table| self.ranked(|state| table.to_come(state)))
    }
}

impl Coach for Dice {
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Move, Stopped> {
        let first = |ranked: Vec<(Move, f64)>| ranked.first().map(|&(mv, _)| mv);
        let choice = match level {
            _ if view.rolls == 0 => Some(Move::Roll(Held::default())),
            Level::Random => pick(&view.options(), rng),
            Level::Casual => first(view.ranked(|_| 0.0)),
            Level::Rival(rival) => view.rival_move(rival, rng, control)?,
            Level::Expert => first(view.ranked_by_solver(control)?),
        };
        choice.ok_or(Stopped)
    }

    fn scale(&self) -> Scale {
        SCALE
    }

    fn advise(view: &View<Self>, control: &JobControl) -> Result<Advice<Move>, Stopped> {
        let ranked = view.ranked_by_solver(control)?;
        let &(best, value) = ranked.first().ok_or(Stopped)?;
        let name = view.name_of(best);
        let next = ranked
            .iter()
            .map(|&(mv, value)| (view.name_of(mv), value))
            .find(|(other, _)| *other != name);
        let against = next
            .map(|(other, value)| format!(", against {value:.1} for \"{other}\""))
            .unwrap_or_default();
        Ok(Advice {
            spots: Vec::new(),
            best: Some(best),
            reason: format!("{name}. You would finish on {value:.1} on average{against}."),
            exact: true,
        })
    }

    fn par(view: &View<Self>, control: &JobControl) -> Result<Option<f64>, Stopped> {
        Ok(Some(table(control)?.to_come(view.card().sheet)))
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        control: &JobControl,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        if view.rolls == 0 {
            return Ok(None);
        }
        let ranked = view.ranked_by_solver(control)?;
        // Where every move comes to the same, as when one box is left, nothing was decided.
        if ranked
            .iter()
            .all(|&(_, value)| (value - ranked[0].1).abs() < 1e-9)
        {
            return Ok(None);
        }
        let found = ranked
            .first()
            .zip(ranked.iter().find(|(option, _)| option == mv));
        Ok(found.map(|(&(best, value), &(_, chosen))| Verdict {
            best,
            expected: Expectation {
                best: value,
                chosen,
            },
            exact: true,
        }))
    }
}

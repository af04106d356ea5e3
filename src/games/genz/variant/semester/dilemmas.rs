//! Which dilemma a morning brings.

use super::progress::Answered;
use super::{Answer, Dilemma, Semester};
use crate::engine::{SeededRng, pick};
use crate::games::genz::{DAYS, GenZ};

/// How many times likelier a dilemma is when it fits the student's stats.
const FITTING_WEIGHT: usize = 3;

impl Semester {
    /// The answers that have been given, the oldest first.
    pub(super) fn answers(&self, game: &GenZ) -> impl Iterator<Item = (Answered, &Answer)> {
        let answer = |&given: &Answered| {
            (
                given,
                &self.content.dilemmas[given.dilemma].answers[given.answer],
            )
        };
        game.progress.answered.iter().map(answer)
    }

    /// Whether a dilemma follows up an earlier answer, and has waited long enough.
    fn is_due(&self, game: &GenZ, dilemma: &Dilemma) -> bool {
        let has_waited =
            |given: Answered| given.day + usize::from(self.content.wait) <= game.days_lived.len();
        dilemma.after.is_some()
            && self
                .answers(game)
                .any(|(given, answer)| answer.sets == dilemma.after && has_waited(given))
    }

    /// The dilemmas that may come this morning.
    pub(super) fn open_dilemmas(&self, game: &GenZ) -> Vec<usize> {
        let content = &self.content;
        let days_left = content.weeks.len() * DAYS - game.days_lived.len();
        let may_come = |&place: &usize| {
            let dilemma = &content.dilemmas[place];
            let can_come_back = days_left > content.wait.into()
                || dilemma.answers.iter().all(|answer| answer.sets.is_none());
            let is_open = dilemma.after.is_none()
                && can_come_back
                && (dilemma.weeks.is_empty()
                    || dilemma.weeks.contains(&(self.week_number(game) + 1)))
                && dilemma
                    .when
                    .is_none_or(|when| when.holds(game.student.stats));
            (is_open || self.is_due(game, dilemma))
                && game
                    .progress
                    .answered
                    .iter()
                    .all(|given| given.dilemma != place)
        };
        (0..content.dilemmas.len()).filter(may_come).collect()
    }

    /// A follow-up comes first. One that fits the student's stats is likelier than the rest.
    pub(super) fn deal_dilemma(&self, game: &GenZ, rng: &mut SeededRng) -> Option<usize> {
        let dilemmas = &self.content.dilemmas;
        let open = self.open_dilemmas(game);
        let due = open
            .iter()
            .copied()
            .find(|&place| dilemmas[place].after.is_some());
        if due.is_some() || !rng.chance(self.content.dilemma_chance) {
            return due;
        }
        let weighted = |place: usize| {
            let weight = if dilemmas[place].when.is_some() {
                FITTING_WEIGHT
            } else {
                1
            };
            std::iter::repeat_n(place, weight)
        };
        pick(
            &open.into_iter().flat_map(weighted).collect::<Vec<_>>(),
            rng,
        )
    }
}

//! Which dilemma a morning brings.

use super::content::{Cue, Need};
use super::progress::Answered;
use super::{Answer, Dilemma, Semester};
use crate::engine::{SeededRng, pick};
use crate::games::genz::{GenZ, Kind};

/// How many times likelier a dilemma is when it fits the student's stats.
const FITTING_WEIGHT: usize = 3;

impl GenZ {
    pub(super) fn times_studied(&self) -> usize {
        self.attended()
            .filter(|done| done.kind() == Some(Kind::Study))
            .count()
    }
}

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

    fn is_cued(&self, game: &GenZ, cue: &Cue) -> bool {
        let is_own =
            matches!(cue, Cue::Ambition(id) if game.ambition().is_some_and(|own| own.id == *id));
        is_own || self.is_on_date(game, cue) || self.is_persons_turn(game, cue)
    }

    pub(crate) fn may_answer(&self, game: &GenZ, answer: &Answer) -> bool {
        answer.needs.as_ref().is_none_or(|need| match need {
            Need::Friend(person) => game.progress.bond(person).is_friend(),
            Need::Studied(least) => game.times_studied() >= *least,
            Need::Energy(least) => game.student.stats.energy >= *least,
        })
    }

    /// Notes what an answer does to the bonds and the ambition.
    pub(super) fn follow_answer(&self, game: &mut GenZ, dilemma: &Dilemma, answer: &Answer) {
        let day = game.days_lived.len();
        let progress = &mut game.progress;
        match &dilemma.cue {
            Some(Cue::Hearts { person, .. }) => progress.bond_mut(person, day).hearts += 1,
            Some(Cue::Neglect(person)) => progress.bond_mut(person, day).last_seen = day,
            Some(Cue::Milestone { met, .. }) => progress.milestones.push(*met),
            _ => {}
        }
        if let Some(path) = answer.path {
            progress.bond_mut(dilemma.who.into(), day).path = Some(path);
        }
        for (person, &visits) in &answer.bond {
            progress.visit(person, visits, day);
        }
        progress.steps = progress.steps.saturating_add(answer.progress.unwrap_or(0));
    }

    /// Whether a person's scene follows this one. Finals and the last milestone take every one of
    /// the last mornings, and would otherwise leave a story unfinished.
    pub(super) fn has_second_scene(&self, game: &GenZ, first: &Dilemma) -> bool {
        let is_dated = matches!(first.cue, Some(Cue::Day(_) | Cue::Milestone { .. }));
        game.has_hands()
            && is_dated
            && self.is_last_week(game)
            && !self.open_dilemmas(game).is_empty()
    }

    /// The dilemmas that may come this morning.
    pub(super) fn open_dilemmas(&self, game: &GenZ) -> Vec<usize> {
        let content = &self.content;
        let days_left = game.length() - game.days_lived.len();
        let has_had_one = game
            .progress
            .answered
            .last()
            .is_some_and(|given| given.day == game.days_lived.len());
        let may_come = |&place: &usize| {
            let dilemma = &content.dilemmas[place];
            let can_come_back = days_left > content.wait.into()
                || dilemma.answers.iter().all(|answer| answer.sets.is_none());
            let is_open = dilemma.after.is_none()
                && can_come_back
                && dilemma
                    .path
                    .is_none_or(|path| game.progress.bond(dilemma.who.into()).path == Some(path))
                && dilemma.days.is_none_or(|[first, last]| {
                    (first..=last).contains(&(game.days_lived.len() + 1))
                })
                && dilemma
                    .cue
                    .as_ref()
                    .is_none_or(|cue| self.is_cued(game, cue))
                && (dilemma.weeks.is_empty()
                    || dilemma.weeks.contains(&(self.week_number(game) + 1)))
                && dilemma
                    .when
                    .is_none_or(|when| when.holds(game.student.stats));
            (is_open || self.is_due(game, dilemma))
                && (!has_had_one || matches!(dilemma.cue, Some(Cue::Hearts { .. })))
                && game
                    .progress
                    .answered
                    .iter()
                    .all(|given| given.dilemma != place)
        };
        (0..content.dilemmas.len()).filter(may_come).collect()
    }

    /// Whether a scene says that an answer will come back, whose follow-up is already spoken for.
    fn repeats_a_promise(&self, game: &GenZ, scene: &Dilemma) -> bool {
        let mut promises = scene.answers.iter().filter(|answer| answer.sets.is_some());
        promises.any(|promise| {
            self.answers(game)
                .any(|(_, given)| given.sets == promise.sets)
        })
    }

    /// Of the scenes in which somebody is met, keeps those of whoever the player has seen least.
    fn keep_least_known_strangers(&self, open: &mut Vec<usize>) {
        let acquaintance = |&place: &usize| {
            let scene = &self.content.dilemmas[place];
            let is_meeting = matches!(scene.cue, Some(Cue::Hearts { count: 1, .. }));
            let person = self.content.speaker(scene).filter(|_| is_meeting)?;
            Some(self.scenes_seen_of(person))
        };
        let least = open.iter().filter_map(acquaintance).min();
        open.retain(|place| acquaintance(place).is_none_or(|seen| Some(seen) == least));
    }

    /// A scene with a date comes first, then a person's, and then a follow-up. Of the rest, one that
    /// has not been seen comes before one that has, and one that fits the student is likelier.
    pub(super) fn deal_dilemma(&self, game: &GenZ, rng: &mut SeededRng) -> Option<usize> {
        let dilemmas = &self.content.dilemmas;
        let mut open = self.open_dilemmas(game);
        open.retain(|&place| !self.repeats_a_promise(game, &dilemmas[place]));
        self.keep_least_known_strangers(&mut open);
        let keep_unseen = |places: &mut Vec<usize>| {
            let is_new = |place: &usize| !self.content.seen.contains(&dilemmas[*place].id);
            if places.iter().any(is_new) {
                places.retain(is_new);
            }
        };
        for is_urgent in [Self::is_on_date, Self::is_persons_turn] {
            let mut urgent = open.clone();
            urgent.retain(|&place| {
                dilemmas[place]
                    .cue
                    .as_ref()
                    .is_some_and(|cue| is_urgent(self, game, cue))
            });
            keep_unseen(&mut urgent);
            if !urgent.is_empty() {
                return pick(&urgent, rng);
            }
        }
        let due = open
            .iter()
            .copied()
            .find(|&place| dilemmas[place].after.is_some());
        if due.is_some() || !rng.chance(self.content.dilemma_chance) {
            return due;
        }
        keep_unseen(&mut open);
        let weighted = |place: usize| {
            let weight = if dilemmas[place].when.is_some() || dilemmas[place].cue.is_some() {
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

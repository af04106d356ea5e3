//! Semester: four weeks, with a student to play as, dilemmas, and a perk each weekend.

mod content;
mod search;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::Arc;

pub(crate) use self::content::{Answer, Combo, Dilemma, NewCard, OFFERED, Perk, Persona, Semester};
pub(super) use self::search::Search;
use super::{
    Activity, Calendar, DAYS, Ending, Event, GenZ, LastOutcome, Move, Phase, Tuning, Week, week,
};
use crate::engine::{IllegalMove, SeededRng, pick};

/// The day of the last week on which the exam falls.
pub(super) const EXAM_DAY: usize = 5;
/// The percent chance that an offer includes a perk that would complete a combo.
const COMBO_CHANCE: u8 = 60;

/// What a student has been through so far. Numbers are places in the [`Semester`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SemesterProgress {
    pub persona: Option<usize>,
    pub perks: Vec<usize>,
    pub(super) offered: Vec<usize>,
    pub(super) answered: Vec<Answered>,
    /// The Survival Score of each Sunday.
    pub marks: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Answered {
    dilemma: usize,
    answer: usize,
    /// Counted from the first Monday.
    day: usize,
}

impl Semester {
    pub(crate) fn combos(&self, perks: &[usize]) -> impl Iterator<Item = (usize, &Combo)> {
        let holds = move |id: &String| perks.iter().any(|&perk| self.perks[perk].id == *id);
        self.combos.iter().enumerate().filter(move |(_, combo)| combo.needs.iter().all(holds))
    }

    /// The weighted mean of the Sundays. `rest` stands for those still to come.
    pub(super) fn result(&self, marks: &[f64], rest: f64) -> f64 {
        let marks = marks.iter().copied().chain(std::iter::repeat(rest));
        let total: f64 =
            self.weeks.iter().zip(marks).map(|(week, mark)| f64::from(week.weight) * mark).sum();
        total / self.weeks.iter().map(|week| f64::from(week.weight)).sum::<f64>()
    }
}

impl SemesterProgress {
    /// A week for this student, with their twist, perks and combos worked in.
    pub(super) fn week(&self, tuning: &Tuning, semester: &Semester, calendar: &Calendar) -> Week {
        let mut own = Tuning { semester: None, ..tuning.clone() };
        let perks = || self.perks.iter().map(|&perk| &semester.perks[perk]);
        for card in perks().filter_map(|perk| perk.card.as_ref()) {
            own.activities.insert(card.replaces, card.terms.clone());
        }
        let modifiers = (self.persona.iter().map(|&persona| &semester.students[persona].modifier))
            .chain(perks().map(|perk| &perk.modifier))
            .chain(semester.combos(&self.perks).map(|(_, combo)| &combo.modifier));
        for modifier in modifiers {
            own.apply(modifier);
        }
        week(&own, calendar).map(|day| super::Day { last: false, ..day })
    }
}

impl GenZ {
    pub(crate) fn semester(&self) -> Option<&Semester> {
        self.tuning.semester.as_deref()
    }

    /// Counted from 0.
    pub(crate) fn week_number(&self) -> usize {
        self.semester().map_or(0, |semester| self.term.marks.len().min(semester.weeks.len() - 1))
    }

    pub(crate) fn is_last_week(&self) -> bool {
        self.semester().is_none_or(|semester| self.week_number() + 1 == semester.weeks.len())
    }

    pub(crate) fn persona(&self) -> Option<&Persona> {
        self.semester()?.students.get(self.term.persona?)
    }

    pub(crate) fn perks(&self) -> impl Iterator<Item = &Perk> {
        self.term.perks.iter().filter_map(|&perk| self.semester()?.perks.get(perk))
    }

    /// The card that has taken an activity's place, and its name.
    pub(super) fn new_card(&self, activity: Activity) -> Option<(&str, &NewCard)> {
        self.perks().find_map(|perk| {
            Some((perk.name.as_str(), perk.card.as_ref().filter(|card| card.replaces == activity)?))
        })
    }

    pub(crate) fn dilemma(&self) -> Option<&Dilemma> {
        let Phase::Answering(place) = self.phase else { return None };
        self.semester()?.dilemmas.get(place)
    }

    /// What may be chosen, when the choice is not a day's plan.
    pub(crate) fn options(&self) -> Vec<Move> {
        match (self.phase, self.semester()) {
            (Phase::ChoosingStudent, Some(semester)) => {
                (0..semester.students.len()).map(Move::Become).collect()
            }
            (Phase::Answering(place), Some(semester)) => {
                (0..semester.dilemmas[place].answers.len()).map(Move::Answer).collect()
            }
            (Phase::ChoosingPerk(offer), _) => offer.map(Move::Take).into(),
            _ => Vec::new(),
        }
    }

    fn answers(&self) -> impl Iterator<Item = (Answered, &Answer)> {
        let answer = |&given: &Answered| {
            Some((given, &self.semester()?.dilemmas[given.dilemma].answers[given.answer]))
        };
        self.term.answered.iter().filter_map(answer)
    }

    /// Whether an earlier answer has come back today.
    fn is_due(&self, semester: &Semester, dilemma: &Dilemma) -> bool {
        let has_waited =
            |given: Answered| given.day + usize::from(semester.wait) <= self.days_lived.len();
        dilemma.after.is_some()
            && self
                .answers()
                .any(|(given, answer)| answer.sets == dilemma.after && has_waited(given))
    }

    /// The dilemmas that may come this morning.
    fn dilemmas(&self, semester: &Semester) -> Vec<usize> {
        let days_left = semester.weeks.len() * DAYS - self.days_lived.len();
        let may_come = |&place: &usize| {
            let dilemma = &semester.dilemmas[place];
            let can_come_back = days_left > semester.wait.into()
                || dilemma.answers.iter().all(|answer| answer.sets.is_none());
            let is_open = dilemma.after.is_none()
                && can_come_back
                && (dilemma.weeks.is_empty() || dilemma.weeks.contains(&(self.week_number() + 1)))
                && dilemma.when.is_none_or(|when| when.holds(self.student.stats));
            (is_open || self.is_due(semester, dilemma))
                && self.term.answered.iter().all(|given| given.dilemma != place)
        };
        (0..semester.dilemmas.len()).filter(may_come).collect()
    }

    /// A follow-up comes first. One that fits the student's state is likelier than the rest.
    pub(super) fn deal_dilemma(&self, semester: &Semester, rng: &mut SeededRng) -> Option<usize> {
        let open = self.dilemmas(semester);
        let due = open.iter().copied().find(|&place| semester.dilemmas[place].after.is_some());
        if due.is_some() || !rng.chance(semester.dilemma_chance) {
            return due;
        }
        let tickets = |place: usize| {
            std::iter::repeat_n(place, if semester.dilemmas[place].when.is_some() { 3 } else { 1 })
        };
        pick(&open.into_iter().flat_map(tickets).collect::<Vec<_>>(), rng)
    }

    fn can_take(&self, perk: &Perk) -> bool {
        self.perks().all(|held| held.id != perk.id)
            && perk.card.as_ref().is_none_or(|card| self.new_card(card.replaces).is_none())
    }

    /// The combo that taking a perk would complete.
    pub(crate) fn combo_with(&self, perk: usize) -> Option<usize> {
        let semester = self.semester()?;
        let perks = [&self.term.perks[..], &[perk]].concat();
        let new = semester
            .combos(&perks)
            .find(|(_, combo)| combo.needs.contains(&semester.perks[perk].id));
        new.map(|(place, _)| place)
    }

    pub(super) fn deal_offer(
        &self,
        semester: &Semester,
        rng: &mut SeededRng,
    ) -> Option<[usize; OFFERED]> {
        let mut deck: Vec<usize> = (0..semester.perks.len()).collect();
        rng.shuffle(&mut deck);
        deck.retain(|&perk| self.can_take(&semester.perks[perk]));
        let partner = deck.iter().position(|&perk| self.combo_with(perk).is_some());
        if let Some(place) = partner.filter(|_| deck.len() >= OFFERED && rng.chance(COMBO_CHANCE)) {
            deck.swap(place, rng.below(OFFERED));
        }
        deck.first_chunk().copied()
    }

    /// The moves that only a semester has.
    pub(super) fn apply_in_term(
        &mut self,
        semester: &Semester,
        mv: &Move,
    ) -> Result<Vec<Event>, IllegalMove> {
        let mut events = Vec::new();
        self.phase = match (self.phase, mv) {
            (Phase::DealingDilemma, Move::NoDilemma) => Phase::Planning,
            (Phase::DealingDilemma, &Move::Dilemma(place))
                if self.dilemmas(semester).contains(&place) =>
            {
                Phase::Answering(place)
            }
            (Phase::DealingPerks, Move::NoOffer) => Phase::DealingCalendar,
            (Phase::DealingPerks, &Move::Offer(offer))
                if offer.iter().all(|&perk| {
                    semester.perks.get(perk).is_some_and(|perk| self.can_take(perk))
                }) =>
            {
                self.term.offered.extend(offer);
                Phase::ChoosingPerk(offer)
            }
            _ if !self.options().contains(mv) => return Err(IllegalMove::out_of_turn()),
            (_, &Move::Become(persona)) => {
                self.term.persona = Some(persona);
                self.student.stats = semester.students[persona].start;
                self.week = Arc::new(self.term.week(&self.tuning, semester, &Calendar::default()));
                events.push(Event::Became);
                Phase::DealingPerks
            }
            (Phase::Answering(dilemma), &Move::Answer(answer)) => {
                let before = self.student.stats;
                self.student = self
                    .today()
                    .answer(self.student, semester.dilemmas[dilemma].answers[answer].change);
                self.last_outcome = Some(LastOutcome::Answered);
                self.term.answered.push(Answered { dilemma, answer, day: self.days_lived.len() });
                events.push(Event::Answered {
                    dilemma,
                    answer,
                    change: self.student.stats - before,
                });
                Phase::Planning
            }
            (_, &Move::Take(perk)) => {
                events.push(Event::Took(perk));
                events.extend(self.combo_with(perk).map(Event::Discovered));
                self.last_outcome = self.combo_with(perk).map(|_| LastOutcome::Discovered);
                self.term.perks.push(perk);
                Phase::DealingCalendar
            }
            _ => return Err(IllegalMove::out_of_turn()),
        };
        Ok(events)
    }

    /// Marks the week. Returns the ending if it was the last.
    pub(super) fn close_week(&mut self, events: &mut Vec<Event>) -> Option<Ending> {
        let was_last = self.is_last_week();
        let mark = self.student.stats.score(self.today().ceiling);
        events.push(Event::Marked { week: self.week_number(), mark });
        self.term.marks.push(mark);
        was_last.then(|| Ending::for_score(self.score()))
    }
}

//! What a student has chosen and scored so far in a semester.

use std::collections::BTreeMap;

use super::{Bond, Finals, Semester};
use crate::games::genz::tuning::Tuning;
use crate::games::genz::variant::Variant;
use crate::games::genz::{Calendar, Day, Week, week};

/// A student's choices and scores so far. Numbers are places in the semester's content.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SemesterProgress {
    pub persona: Option<usize>,
    pub perks: Vec<usize>,
    pub(super) offered: Vec<usize>,
    pub(super) answered: Vec<Answered>,
    /// The Survival Score of each Sunday.
    pub marks: Vec<f64>,
    pub ambition: Option<usize>,
    pub(super) steps: i16,
    /// Whether each milestone so far was met.
    pub milestones: Vec<bool>,
    /// By the person's id.
    pub(super) bonds: BTreeMap<String, Bond>,
    pub exam_marks: u16,
}

/// An answer that was given to a dilemma.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Answered {
    pub dilemma: usize,
    pub answer: usize,
    /// Counted from the first Monday.
    pub day: usize,
}

impl SemesterProgress {
    /// A week for this student, with their perks, their ambition and their friends worked in.
    pub(super) fn week(&self, tuning: &Tuning, semester: &Semester, calendar: &Calendar) -> Week {
        let content = &semester.content;
        let perks = || self.perks.iter().map(|&perk| &content.perks[perk]);
        let mut activities = tuning.activities.clone();
        for card in perks().filter_map(|perk| perk.card.as_ref()) {
            activities.insert(card.replaces, card.rules.clone());
        }
        let modifiers = (self
            .persona
            .iter()
            .map(|&persona| &content.students[persona].modifier))
        .chain(perks().map(|perk| &perk.modifier))
        .chain(
            self.ambition
                .map(|ambition| &content.ambitions[ambition].modifier),
        )
        .chain(
            content
                .people
                .iter()
                .filter(|person| self.bond(&person.id).is_friend())
                .map(|person| &person.help),
        )
        .chain(
            content
                .combos(&self.perks)
                .map(|(_, combo)| &combo.modifier),
        );
        let mut days: Finals = semester.days.clone();
        for modifier in modifiers {
            for (activity, rules) in &mut activities {
                rules.effect =
                    rules.effect + modifier.boost.get(activity).copied().unwrap_or_default();
                rules.risk = modifier.risk.get(activity).copied().unwrap_or(rules.risk);
            }
            days.upkeep = days.upkeep + modifier.night;
        }
        let own = Tuning {
            activities,
            variant: Variant::Finals(days),
            crash: content.crash.unwrap_or(tuning.crash),
            ..*tuning
        };
        let mut week = week(&own, calendar).map(|day| Day { last: false, ..day });
        for (date, day) in (1..).zip(&mut week) {
            for person in content
                .people
                .iter()
                .filter(|person| person.days.contains(&date))
            {
                let odds = &mut day.odds[person.activity as usize];
                (odds.smooth, odds.mishap) =
                    (odds.smooth + person.company, odds.mishap + person.company);
            }
        }
        week
    }
}

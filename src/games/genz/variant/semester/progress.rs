//! What a student has chosen and scored so far in a semester.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bond, Semester, SemesterContent};
use crate::games::genz::tuning::{ActivityRules, Modifier, Tuning};
use crate::games::genz::{Activity, Calendar, DAYS, Day, Week};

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

    /// The cards of each day so far, and of tomorrow.
    pub hands: Vec<Vec<usize>>,
    /// The occasions that have been on a calendar.
    pub(super) occasions: BTreeSet<usize>,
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
    /// What the student, their perks, their ambition and their friends change in every day.
    fn modifiers<'a>(&self, content: &'a SemesterContent) -> Vec<&'a Modifier> {
        let student = self.persona.map(|own| &content.students[own].modifier);
        let perks = self.perks.iter().map(|&perk| &content.perks[perk].modifier);
        let ambition = self.ambition.map(|own| &content.ambitions[own].modifier);
        let friends = content
            .people
            .iter()
            .filter(|person| self.bond(&person.id).is_friend());
        let combos = content
            .combos(&self.perks)
            .map(|(_, combo)| &combo.modifier);
        (student.into_iter().chain(perks).chain(ambition))
            .chain(friends.map(|person| &person.help))
            .chain(combos)
            .collect()
    }

    /// What an activity does on a date, before any modifier.
    fn card_rules(
        &self,
        tuning: &Tuning,
        content: &SemesterContent,
        date: usize,
        activity: Activity,
    ) -> ActivityRules {
        if let (Activity::Skip, Some(deck)) = (activity, &content.deck) {
            return ActivityRules {
                effect: deck.skip,
                ..ActivityRules::default()
            };
        }
        let dealt = self
            .dealt_card(content, date, activity)
            .map(|(_, card)| &card.rules);
        let replaced = || Some(&self.replacement(content, activity)?.1.rules);
        dealt
            .or_else(replaced)
            .unwrap_or(&tuning.activities[&activity])
            .clone()
    }

    /// A week for this student, counted from 0, with all that they have worked in.
    pub(super) fn week(
        &self,
        tuning: &Tuning,
        semester: &Semester,
        number: usize,
        calendar: &Calendar,
    ) -> Week {
        let content = &semester.content;
        let modifiers = self.modifiers(content);
        let upkeep = modifiers.iter().fold(
            semester.days.upkeep + content.weeks[number].night,
            |sum, modifier| sum + modifier.night,
        );
        std::array::from_fn(|weekday| {
            let rules_of = |activity: Activity| {
                let mut rules = self.card_rules(tuning, content, number * DAYS + weekday, activity);
                for modifier in &modifiers {
                    modifier.apply(activity, &mut rules);
                }
                rules
            };
            let occasion = calendar[weekday].and_then(|place| semester.days.occasions.get(place));
            let mut day = Day {
                upkeep,
                crash: content.crash.unwrap_or(tuning.crash),
                ..Day::new(tuning, occasion, rules_of)
            };
            let haunts = content
                .people
                .iter()
                .filter_map(|person| person.haunt.as_ref());
            for haunt in haunts.filter(|haunt| haunt.is_on(weekday)) {
                let odds = &mut day.odds[haunt.activity as usize];
                (odds.smooth, odds.mishap) =
                    (odds.smooth + haunt.company, odds.mishap + haunt.company);
            }
            day
        })
    }
}

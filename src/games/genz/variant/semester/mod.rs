//! Semester: four weeks, with a student to play as, dilemmas, and a perk each weekend.

mod album;
mod ambitions;
mod content;
mod dilemmas;
mod people;
mod perks;
mod progress;
mod search;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::Arc;

pub(crate) use self::album::{AlbumPage, album};
pub(crate) use self::ambitions::Ambition;
pub(crate) use self::content::{Answer, Dilemma, NewCard, OFFERED, Perk, Persona, SemesterContent};
pub(crate) use self::people::{Bond, HEARTS, Person};
use self::progress::Answered;
pub(crate) use self::progress::SemesterProgress;
use super::{Finals, Variant, VariantRules};
use crate::engine::{IllegalMove, SeededRng, Tag};
use crate::games::genz::{
    AMBITION, Activity, Calendar, DAYS, EPILOGUE, Ending, Event, FAVOURITE, GenZ, LastOutcome,
    Mode, Move, OFFER, Occasion, PERK, Phase, SCENE, STUDENT, Stats, YEAR,
};

/// The day of the last week on which the exam falls, counted from 0.
const EXAM_DAY: usize = 5;

/// The Semester variant, with the rules of its days and its content.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Semester {
    /// Its days follow the rules of Finals Week. The last of the occasions is the exam.
    pub days: Finals,
    pub content: Arc<SemesterContent>,
}

impl Semester {
    /// `year` is counted from 0.
    pub(crate) fn built_in(year: usize) -> Self {
        let mut content = SemesterContent::built_in();
        content.year = year.min(content.years.len() - 1);
        let mut days = Finals::built_in();
        days.upkeep = content.years[content.year];
        days.occasions.push(content.exam.clone());
        Self {
            days,
            content: Arc::new(content),
        }
    }

    /// Counted from 0.
    pub(crate) fn week_number(&self, game: &GenZ) -> usize {
        game.progress.marks.len().min(self.content.weeks.len() - 1)
    }

    /// The week to name, counted from 0. The weekend still belongs to the week that has ended.
    pub(crate) fn week_on_show(&self, game: &GenZ) -> usize {
        if game.day + 1 == DAYS {
            game.days_lived.len().saturating_sub(1) / DAYS
        } else {
            self.week_number(game)
        }
    }

    fn is_last_week(&self, game: &GenZ) -> bool {
        self.week_number(game) + 1 == self.content.weeks.len()
    }

    pub(crate) fn is_last_year(&self) -> bool {
        self.content.year + 1 == self.content.years.len()
    }
}

impl GenZ {
    /// For the screens and the achievement that only a semester has.
    pub(crate) fn semester(&self) -> Option<&Semester> {
        match &self.tuning.variant {
            Variant::Semester(semester) => Some(semester),
            Variant::Classic | Variant::Finals(_) => None,
        }
    }

    /// The student who is being played, once one has been chosen.
    pub(crate) fn persona(&self) -> Option<&Persona> {
        self.semester()?
            .content
            .students
            .get(self.progress.persona?)
    }

    /// The dilemma that is waiting for an answer.
    pub(crate) fn dilemma(&self) -> Option<&Dilemma> {
        let Phase::Answering(place) = self.phase else {
            return None;
        };
        self.semester()?.content.dilemmas.get(place)
    }
}

impl VariantRules for Semester {
    fn mode(&self) -> Mode {
        Mode::Semester
    }

    fn is_sound(&self) -> bool {
        self.days.is_sound() && !self.days.occasions.is_empty() && self.content.is_sound()
    }

    fn ceiling(&self) -> i16 {
        self.days.ceiling
    }

    fn upkeep(&self) -> Option<Stats> {
        Some(self.days.upkeep)
    }

    fn occasions(&self) -> &[Occasion] {
        &self.days.occasions
    }

    fn first_phase(&self) -> Phase {
        Phase::ChoosingStudent
    }

    fn morning_phase(&self) -> Phase {
        Phase::DealingDilemma
    }

    fn deal_calendar(&self, game: &GenZ, rng: &mut SeededRng) -> Vec<(usize, usize)> {
        let exam = self.days.occasions.len() - 1;
        let fixed = if self.is_last_week(game) {
            vec![(EXAM_DAY, exam)]
        } else {
            Vec::new()
        };
        let count = self.content.weeks[self.week_number(game)].occasions;
        self.days
            .fill_calendar(fixed, (0..exam).collect(), count, rng)
    }

    fn begin_week(&self, game: &mut GenZ) {
        game.week = Arc::new(game.progress.week(&game.tuning, self, &game.calendar));
    }

    fn end_week(&self, game: &mut GenZ, events: &mut Vec<Event>) -> Option<Ending> {
        let was_last = self.is_last_week(game);
        let mark = game.student.stats.score(game.today().ceiling);
        events.push(Event::Marked {
            week: self.week_number(game),
            mark,
        });
        game.progress.marks.push(mark);
        was_last.then(|| Ending::for_score(game.score()))
    }

    fn score(&self, game: &GenZ, now: f64) -> f64 {
        self.content.result(&game.progress.marks, now)
    }

    fn options(&self, game: &GenZ) -> Vec<Move> {
        match game.phase {
            Phase::ChoosingStudent => (0..self.content.students.len()).map(Move::Become).collect(),
            Phase::ChoosingAmbition => (0..self.content.ambitions.len())
                .map(Move::Pursue)
                .collect(),
            Phase::Answering(place) => (0..self.content.dilemmas[place].answers.len())
                .filter(|&answer| {
                    self.may_answer(game, &self.content.dilemmas[place].answers[answer])
                })
                .map(Move::Answer)
                .collect(),
            Phase::ChoosingPerk(offer) => offer.map(Move::Take).into(),
            _ => Vec::new(),
        }
    }

    fn draw(&self, game: &GenZ, rng: &mut SeededRng) -> Option<Move> {
        Some(match game.phase {
            Phase::ChoosingStudent => Move::Become(rng.below(self.content.students.len())),
            Phase::ChoosingAmbition => Move::Pursue(rng.below(self.content.ambitions.len())),
            Phase::DealingPerks => self
                .deal_offer(game, rng)
                .map_or(Move::NoOffer, Move::Offer),
            Phase::DealingDilemma => self
                .deal_dilemma(game, rng)
                .map_or(Move::NoDilemma, Move::Dilemma),
            _ => return None,
        })
    }

    fn apply(&self, game: &mut GenZ, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        let content = &self.content;
        let may_offer = |&perk: &usize| {
            content
                .perks
                .get(perk)
                .is_some_and(|perk| self.can_take(game, perk))
        };
        let mut events = Vec::new();
        game.phase = match (game.phase, mv) {
            (Phase::DealingDilemma, Move::NoDilemma) => Phase::Planning,
            (Phase::DealingDilemma, &Move::Dilemma(place))
                if self.open_dilemmas(game).contains(&place) =>
            {
                Phase::Answering(place)
            }
            (Phase::DealingPerks, Move::NoOffer) => Phase::DealingCalendar,
            (Phase::DealingPerks, &Move::Offer(offer)) if offer.iter().all(may_offer) => {
                game.progress.offered.extend(offer);
                Phase::ChoosingPerk(offer)
            }
            _ if !self.options(game).contains(mv) => return Err(IllegalMove::out_of_turn()),
            (Phase::ChoosingStudent, &Move::Become(persona)) => {
                game.progress.persona = Some(persona);
                game.student.stats = content.students[persona].start;
                game.week = Arc::new(game.progress.week(&game.tuning, self, &Calendar::default()));
                events.push(Event::Became);
                if content.ambitions.is_empty() {
                    Phase::DealingPerks
                } else {
                    Phase::ChoosingAmbition
                }
            }
            (Phase::ChoosingAmbition, &Move::Pursue(ambition)) => {
                game.progress.ambition = Some(ambition);
                events.push(Event::SetOut);
                Phase::DealingPerks
            }
            (Phase::Answering(dilemma), &Move::Answer(answer)) => {
                let before = game.student.stats;
                let change = content.dilemmas[dilemma].answers[answer].change;
                game.student = game.today().answer(game.student, change);
                game.last_outcome = Some(LastOutcome::Answered);
                self.follow_answer(
                    game,
                    &content.dilemmas[dilemma],
                    &content.dilemmas[dilemma].answers[answer],
                );
                // A new friend helps at once.
                self.begin_week(game);
                game.progress.answered.push(Answered {
                    dilemma,
                    answer,
                    day: game.days_lived.len(),
                });
                events.push(Event::Answered {
                    dilemma,
                    answer,
                    change: game.student.stats - before,
                });
                Phase::Planning
            }
            (Phase::ChoosingPerk(_), &Move::Take(perk)) => {
                events.push(Event::Took(perk));
                game.last_outcome = None;
                if let Some(combo) = self.combo_with(game, perk) {
                    events.push(Event::Discovered(combo));
                    game.last_outcome = Some(LastOutcome::Discovered);
                }
                game.progress.perks.push(perk);
                Phase::DealingCalendar
            }
            _ => return Err(IllegalMove::out_of_turn()),
        };
        Ok(events)
    }

    fn after_activity(&self, game: &mut GenZ, activity: Activity) {
        let steps = game
            .ambition()
            .map_or(0, |ambition| ambition.steps_for(activity));
        game.progress.steps = game.progress.steps.saturating_add(steps);
        if let Some(person) = self.company(game, activity) {
            game.progress.visit(&person.id, 1, game.days_lived.len());
        }
    }

    fn new_card(&self, game: &GenZ, activity: Activity) -> Option<(&str, &NewCard)> {
        game.progress.perks.iter().find_map(|&place| {
            let perk = &self.content.perks[place];
            let card = perk
                .card
                .as_ref()
                .filter(|card| card.replaces == activity)?;
            Some((perk.name.as_str(), card))
        })
    }

    fn tags(&self, game: &GenZ) -> Vec<Tag> {
        let offered = game
            .progress
            .offered
            .iter()
            .map(|&perk| &self.content.perks[perk]);
        let mut tags = Vec::from_iter(
            game.persona()
                .map(|persona| Tag::new(STUDENT, &persona.name)),
        );
        tags.extend(offered.map(|perk| Tag::new(OFFER, &perk.id)));
        tags.extend(self.perks(game).map(|perk| Tag::new(PERK, &perk.id)));
        tags.extend(
            game.progress
                .answered
                .iter()
                .map(|given| Tag::new(SCENE, &self.content.dilemmas[given.dilemma].id)),
        );
        tags.extend(
            game.ambition()
                .map(|ambition| Tag::new(AMBITION, &ambition.id)),
        );
        let favourite = Activity::ALL
            .into_iter()
            .max_by_key(|&activity| game.attended().filter(|&done| done == activity).count());
        tags.extend(game.ambition().zip(favourite).map(|(ambition, activity)| {
            Tag::new(FAVOURITE, format!("{}/{}", ambition.id, activity.id()))
        }));
        if let (Some(ambition), Some(ending), Some(_)) = (
            game.ambition(),
            game.ambition_ending(),
            game.ambition_words(),
        ) {
            let people = self
                .farewells(game)
                .into_iter()
                .map(|(person, bond, _)| (&person.id, bond.ending()));
            tags.extend(
                people
                    .chain([(&ambition.id, ending)])
                    .map(|(id, ending)| Tag::new(EPILOGUE, format!("{id}/{ending}"))),
            );
        }
        if game.thrived() {
            tags.push(Tag::new(YEAR, self.content.year + 1));
        }
        tags
    }
}

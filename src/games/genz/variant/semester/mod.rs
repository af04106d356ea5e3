//! Semester: four weeks, with a student to play as, a hand of cards each day, friends and dilemmas.

mod album;
mod ambitions;
mod content;
mod deck;
mod dilemmas;
mod epilogue;
mod offers;
mod past;
mod people;
mod perks;
mod progress;
mod search;
mod tags;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::Arc;

pub(crate) use self::album::{AlbumPage, album};
pub(crate) use self::ambitions::{Achieved, Ambition};
pub(crate) use self::content::{
    Answer, Dilemma, Mood, NewCard, OFFERED, Perk, Persona, SemesterContent,
};
use self::deck::Source;
pub(crate) use self::epilogue::Farewell;
pub(crate) use self::past::Past;
pub(crate) use self::people::{Bond, HEARTS, Person};
use self::progress::Answered;
pub(crate) use self::progress::SemesterProgress;
use super::{Finals, Variant, VariantRules};
use crate::assets;
use crate::engine::{IllegalMove, SeededRng, Tag, pick};
use crate::games::genz::story::card_lines;
use crate::games::genz::{
    Activity, CardFace, DAYS, Ending, Event, GenZ, LastOutcome, Mode, Move, Occasion, Phase, Stat,
    Stats,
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
    pub(crate) fn built_in(year: usize, past: Option<Past>) -> Self {
        let mut content = SemesterContent::built_in();
        content.year = year.min(content.years.len() - 1);
        content.past = past;
        let mut days: Finals =
            toml::from_str(assets::GENZ_SEMESTER_CALENDAR).expect("the built-in calendar is valid");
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

    fn is_last_week(&self, game: &GenZ) -> bool {
        self.week_number(game) + 1 == self.content.weeks.len()
    }

    /// What follows a morning's dilemma, or a hand: the next hand that is due, or else the planner.
    fn go_on_to_planning(&self, game: &mut GenZ) -> Phase {
        if game
            .progress
            .needs_hand(&self.content, game.days_lived.len())
        {
            return Phase::DealingHand;
        }
        // The hands, a new friend and a low stat all change the days.
        self.begin_week(game);
        let stats = game.student.stats;
        let upkeep = &mut Arc::make_mut(&mut game.week)[game.day].upkeep;
        for stat in Stat::ALL {
            if self.is_low(stats, stat) && upkeep[stat] < 0 {
                upkeep[stat] /= 2;
            }
        }
        Phase::Planning
    }

    fn is_low(&self, stats: Stats, stat: Stat) -> bool {
        self.content
            .relief_under
            .is_some_and(|level| stats[stat] < level)
    }

    /// Whether tonight takes less from some stat because it is low.
    pub(crate) fn is_night_eased(&self, game: &GenZ) -> bool {
        let mut costs = game.today().upkeep.changes();
        costs.any(|(stat, by)| by < 0 && self.is_low(game.student.stats, stat))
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
        let unused = (0..exam).filter(|occasion| !game.progress.occasions.contains(occasion));
        self.days.fill_calendar(fixed, unused.collect(), count, rng)
    }

    fn begin_week(&self, game: &mut GenZ) {
        game.week = Arc::new(game.progress.week(
            &game.tuning,
            self,
            self.week_number(game),
            &game.calendar,
        ));
    }

    fn end_week(&self, game: &mut GenZ, events: &mut Vec<Event>) -> Option<Ending> {
        let was_last = self.is_last_week(game);
        let mark = game.student.stats.score(game.today().ceiling);
        events.push(Event::Marked);
        game.progress.marks.push(mark);
        game.progress
            .occasions
            .extend(game.calendar.into_iter().flatten());
        was_last.then(|| Ending::for_score(game.score()))
    }

    fn score(&self, game: &GenZ, now: f64) -> f64 {
        self.content.result(&game.progress.marks, now) + game.ambition_points()
    }

    fn options(&self, game: &GenZ) -> Vec<Move> {
        match game.phase {
            Phase::ChoosingStudent => match self.returning_student() {
                Some(student) => vec![Move::Become(student)],
                None => (0..self.content.students.len()).map(Move::Become).collect(),
            },
            Phase::ChoosingAmbition => self
                .open_ambitions()
                .into_iter()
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
            Phase::ChoosingStudent | Phase::ChoosingAmbition => pick(&self.options(game), rng)?,
            Phase::DealingHand => Move::Deal(game.progress.deal_hand(&self.content, rng)),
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
            (Phase::DealingDilemma, Move::NoDilemma) => self.go_on_to_planning(game),
            (Phase::DealingHand, Move::Deal(hand)) if game.progress.may_be_dealt(content, hand) => {
                game.progress.hands.push(hand.clone());
                self.go_on_to_planning(game)
            }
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
                let old_friend = self
                    .old_friend()
                    .map(|friend| (friend.id.clone(), friend.bond));
                game.progress.bonds.extend(old_friend);
                self.begin_week(game);
                events.push(Event::Became);
                if self.open_ambitions().is_empty() {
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
                if self.has_second_scene(game, &content.dilemmas[dilemma]) {
                    Phase::DealingDilemma
                } else {
                    self.go_on_to_planning(game)
                }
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
        let Some(card) = self.card(game, game.date(), activity) else {
            return;
        };
        game.progress.steps = game.progress.steps.saturating_add(card.steps);
        if let Some(person) = card.company {
            game.progress.visit(&person.id, 1, game.days_lived.len());
        }
    }

    fn hand(&self, game: &GenZ, date: usize) -> Option<Vec<Activity>> {
        game.progress.hand(&self.content, date)
    }

    fn card<'a>(&'a self, game: &GenZ, date: usize, activity: Activity) -> Option<CardFace<'a>> {
        if let Some((_, card)) = game.progress.dealt_card(&self.content, date, activity) {
            let is_before_last_milestone = date + 1 < game.length();
            return Some(CardFace {
                activity,
                id: &card.id,
                name: &card.name,
                mishap: &card.mishap,
                company: match &card.from {
                    Source::Person(id) => self.content.person(id),
                    _ => None,
                },
                steps: (matches!(card.from, Source::Ambition(_)) && is_before_last_milestone)
                    .into(),
                lines: card_lines(&card.id, activity),
            });
        }
        let mut face = CardFace {
            company: self.person_at(date % DAYS, activity),
            steps: game
                .ambition()
                .map_or(0, |ambition| ambition.steps_for(activity)),
            ..CardFace::usual(activity)
        };
        if let Some((perk, card)) = game.progress.replacement(&self.content, activity) {
            (face.name, face.mishap, face.lines) = (&perk.name, &card.mishap, &card.lines);
        }
        Some(face)
    }

    fn tags(&self, game: &GenZ) -> Vec<Tag> {
        tags::of(self, game)
    }
}

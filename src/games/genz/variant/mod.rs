//! The three ways to play. Each is a type in a file or a folder of its own.
//!
//! The rest of the game never asks which variant it is. It calls [`VariantRules`],
//! [`VariantWording`] and [`VariantCoach`], whose default methods are one plain week.

mod classic;
mod finals;
pub(super) mod semester;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::classic::Classic;
pub(super) use self::finals::Finals;
pub(super) use self::semester::Semester;
use self::semester::SemesterContent;
use super::solver::Prospect;
use super::{
    Activity, CardFace, DAYS, Ending, Event, GenZ, Mode, Move, Occasion, Phase, Stats, WEEKDAYS,
};
use crate::engine::{
    Advice, IllegalMove, JobControl, NextStep, Remark, Scale, SeededRng, Stopped, Tag,
};

/// Which variant a game is, with the numbers that only that variant has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredVariant", into = "StoredVariant")]
pub(crate) enum Variant {
    Classic,
    Finals(Finals),
    Semester(Semester),
}

impl Variant {
    pub(super) fn rules(&self) -> &dyn VariantRules {
        match self {
            Self::Classic => &Classic,
            Self::Finals(finals) => finals,
            Self::Semester(semester) => semester,
        }
    }

    pub(super) fn wording(&self) -> &dyn VariantWording {
        match self {
            Self::Classic => &Classic,
            Self::Finals(finals) => finals,
            Self::Semester(semester) => semester,
        }
    }

    pub(super) fn coach(&self) -> &dyn VariantCoach {
        match self {
            Self::Classic => &Classic,
            Self::Finals(finals) => finals,
            Self::Semester(semester) => semester,
        }
    }
}

/// A variant as a record holds it. A semester has both tables, and Classic has neither.
#[derive(Serialize, Deserialize)]
struct StoredVariant {
    finals: Option<Finals>,
    semester: Option<Arc<SemesterContent>>,
}

impl TryFrom<StoredVariant> for Variant {
    type Error = &'static str;

    fn try_from(stored: StoredVariant) -> Result<Self, Self::Error> {
        match (stored.finals, stored.semester) {
            (None, None) => Ok(Self::Classic),
            (Some(finals), None) => Ok(Self::Finals(finals)),
            (Some(days), Some(content)) => Ok(Self::Semester(Semester { days, content })),
            (None, Some(_)) => Err("a semester needs [setup.tuning.finals] too"),
        }
    }
}

impl From<Variant> for StoredVariant {
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Classic => Self {
                finals: None,
                semester: None,
            },
            Variant::Finals(finals) => Self {
                finals: Some(finals),
                semester: None,
            },
            Variant::Semester(Semester { days, content }) => Self {
                finals: Some(days),
                semester: Some(content),
            },
        }
    }
}

/// What a variant changes in the rules.
pub(super) trait VariantRules {
    fn mode(&self) -> Mode;

    /// Whether its own numbers can be played with. A record may have been edited.
    fn is_sound(&self) -> bool {
        true
    }

    /// The most that a stat other than Money can be, and the most that any counts for.
    fn ceiling(&self) -> i16 {
        i16::MAX
    }

    /// What every night changes, if nights change anything.
    fn upkeep(&self) -> Option<Stats> {
        None
    }

    /// All that may be put on the calendar.
    fn occasions(&self) -> &[Occasion] {
        &[]
    }

    fn first_phase(&self) -> Phase {
        Phase::DealingCalendar
    }

    /// The phase that each day begins in.
    fn morning_phase(&self) -> Phase {
        Phase::Planning
    }

    /// The week's calendar, as pairs of a day and an occasion.
    fn deal_calendar(&self, _: &GenZ, _: &mut SeededRng) -> Vec<(usize, usize)> {
        Vec::new()
    }

    /// Works out the days of the week whose calendar has just been dealt.
    fn begin_week(&self, game: &mut GenZ) {
        game.lay_out_single_week();
    }

    /// Called on a Sunday night that has not ended the game. It may end it.
    fn end_week(&self, _: &mut GenZ, _: &mut Vec<Event>) -> Option<Ending> {
        None
    }

    /// The game's score, where the stats as they are would score `now`.
    fn score(&self, _: &GenZ, now: f64) -> f64 {
        now
    }

    /// What may be chosen, when the choice is not a day's plan.
    fn options(&self, _: &GenZ) -> Vec<Move> {
        Vec::new()
    }

    /// Chance's move, in a phase that only this variant has.
    fn draw(&self, _: &GenZ, _: &mut SeededRng) -> Option<Move> {
        None
    }

    /// Makes a move that only this variant has.
    fn apply(&self, _: &mut GenZ, _: &Move) -> Result<Vec<Event>, IllegalMove> {
        Err(IllegalMove::out_of_turn())
    }

    /// Called once the student has been at an activity.
    fn after_activity(&self, _: &mut GenZ, _: Activity) {}

    /// The activities that were dealt for a date, a skip last. `None` if all may be done.
    fn hand(&self, _: &GenZ, _date: usize) -> Option<Vec<Activity>> {
        None
    }

    /// The card that stands for an activity on a date, if it is not the usual one.
    fn card<'a>(&'a self, _: &GenZ, _date: usize, _: Activity) -> Option<CardFace<'a>> {
        None
    }

    /// Tags besides the activities and the ending.
    fn tags(&self, _: &GenZ) -> Vec<Tag> {
        Vec::new()
    }
}

/// What a variant tells the player.
pub(super) trait VariantWording {
    fn title(&self) -> String;

    fn contest_id(&self) -> String;

    /// What to suggest once the game is over.
    fn next_step(&self, game: &GenZ) -> Option<NextStep>;

    /// A date, counted from the first Monday, in full, such as "Monday".
    fn date(&self, date: usize) -> String {
        WEEKDAYS[date % DAYS].into()
    }

    /// The same in brief, such as "Mon".
    fn short_date(&self, date: usize) -> String {
        WEEKDAYS[date % DAYS][..3].into()
    }

    /// What a game that has ended is headed.
    fn ending_title(&self, _: &GenZ, ending: Ending) -> String {
        ending.name().into()
    }

    /// The score that the player is after, as a sentence.
    fn aim(&self, _: &GenZ) -> String {
        format!("You thrive at {}.", Ending::THRIVING_SCORE)
    }

    /// What there is to say of a game that ran its course, after its score.
    fn verdict(&self, game: &GenZ) -> Vec<String> {
        game.week_verdict()
    }

    /// The log's line for an event that only this variant has.
    fn narrate(&self, _: &GenZ, _: &Event) -> Option<Remark> {
        None
    }

    /// Lines for the final report, after the ending's paragraph.
    fn epilogue(&self, _: &GenZ) -> Vec<String> {
        Vec::new()
    }
}

/// How the coach weighs a variant's choices. By default it solves the week exactly.
pub(super) trait VariantCoach {
    fn scale(&self) -> Scale;

    fn is_exact(&self) -> bool {
        true
    }

    /// The part of a solved prospect that the scale measures.
    fn figure(&self, prospect: Prospect) -> f64 {
        prospect.score
    }

    /// Every move with its figure on the scale. The coach's own choice is first.
    fn ranked(&self, game: &GenZ, control: &JobControl) -> Result<Vec<(Move, f64)>, Stopped> {
        let plans = game.solved_plans(control)?.into_iter();
        Ok(plans
            .map(|(plan, prospect)| (Move::Plan(plan), self.figure(prospect)))
            .collect())
    }

    fn best_move(&self, game: &GenZ, control: &JobControl) -> Result<Move, Stopped> {
        Ok(Move::Plan(
            game.solution(control)?.best(game.day, game.student).0,
        ))
    }

    fn advise(&self, game: &GenZ, control: &JobControl) -> Result<Advice<Move>, Stopped> {
        game.solved_advice(control)
    }
}

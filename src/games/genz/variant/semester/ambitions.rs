//! What a student sets out to do in a semester, and how far they get.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Semester;
use super::content::Cue;
use crate::games::genz::tuning::Modifier;
use crate::games::genz::{Activity, DAYS, GenZ};

/// A goal for the whole semester.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ambition {
    pub id: String,
    pub name: String,
    pub about: String,
    /// The steps that each activity takes towards it, in a semester that has no deck.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub steps: BTreeMap<Activity, i16>,
    /// One falls due each Sunday morning.
    pub milestones: Vec<Milestone>,
    /// By [`Achieved`].
    pub endings: [String; 3],
    /// What each ending is headed.
    pub titles: Option<[String; 3]>,
    #[serde(flatten)]
    pub modifier: Modifier,
}

/// How much of an ambition came true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Achieved {
    Little,
    Some,
    All,
}

/// A part of an ambition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Milestone {
    pub name: String,
    /// The steps that it takes, counted from the start of the semester.
    pub steps: i16,
}

impl Ambition {
    pub(crate) fn steps_for(&self, activity: Activity) -> i16 {
        self.steps.get(&activity).copied().unwrap_or(0)
    }
}

impl GenZ {
    pub(crate) fn ambition(&self) -> Option<&Ambition> {
        self.semester()?
            .content
            .ambitions
            .get(self.progress.ambition?)
    }

    /// The next milestone, and the steps that it still needs.
    pub(super) fn next_milestone(&self) -> Option<(&Milestone, i16)> {
        let next = self
            .ambition()?
            .milestones
            .get(self.progress.milestones.len())?;
        Some((next, next.steps.saturating_sub(self.progress.steps).max(0)))
    }

    /// The steps taken since the last milestone that was met, and those that the next still needs.
    pub(crate) fn milestone_steps(&self) -> Option<[usize; 2]> {
        let (next, left) = self.next_milestone()?;
        let judged = self
            .ambition()?
            .milestones
            .iter()
            .zip(&self.progress.milestones);
        let last_met = judged
            .filter(|&(_, &met)| met)
            .map(|(milestone, _)| milestone.steps)
            .max();
        let stretch = next.steps.saturating_sub(last_met.unwrap_or(0));
        Some([stretch.saturating_sub(left).max(0), left].map(|steps| steps.unsigned_abs().into()))
    }

    /// What the ambition asks for next.
    pub(crate) fn milestone_line(&self) -> Option<String> {
        let (next, left) = self.next_milestone()?;
        if left == 0 {
            return Some(format!("Ready to {}", next.name));
        }
        // A milestone falls due on Sunday morning, so Saturday is the last day to work on it.
        let when = match DAYS - self.day {
            1 => "by next Saturday",
            2 => "today",
            _ => "by Saturday",
        };
        let steps = crate::text::count(left.unsigned_abs().into(), "step");
        Some(format!("{steps} {when} to {}", next.name))
    }

    pub(super) fn milestones_met(&self) -> usize {
        self.progress.milestones.iter().filter(|&&met| met).count()
    }

    /// What the milestones so far add to the score.
    pub(crate) fn ambition_points(&self) -> f64 {
        let each = self
            .semester()
            .map_or(0, |semester| semester.content.milestone_points);
        f64::from(each) * self.milestones_met() as f64
    }

    /// How the ambition turned out. A semester that was cut short has nothing to tell.
    pub(crate) fn achieved(&self) -> Option<Achieved> {
        self.ending().filter(|ending| !ending.is_early())?;
        let met = self.milestones_met();
        // The endings of a semester without a deck say that no milestone was missed.
        let has_come_true = if self.has_hands() {
            self.progress.milestones.last() == Some(&true)
        } else {
            met == self.ambition()?.milestones.len()
        };
        Some(match met {
            _ if has_come_true => Achieved::All,
            2.. => Achieved::Some,
            _ => Achieved::Little,
        })
    }

    /// The ambition's ending.
    pub(crate) fn ambition_words(&self) -> Option<&str> {
        Some(&self.ambition()?.endings[self.achieved()? as usize])
    }
}

impl Semester {
    /// The places of the ambitions that the student did not have in an earlier year.
    pub(super) fn open_ambitions(&self) -> Vec<usize> {
        let content = &self.content;
        let is_spent = |ambition: &Ambition| {
            content
                .past
                .as_ref()
                .is_some_and(|past| past.has_pursued(&ambition.id))
        };
        (0..content.ambitions.len())
            .filter(|&place| !is_spent(&content.ambitions[place]))
            .collect()
    }

    /// Whether a scene belongs to this very morning.
    pub(super) fn is_on_date(&self, game: &GenZ, cue: &Cue) -> bool {
        let day = game.days_lived.len() + 1;
        match cue {
            Cue::Day(date) => *date == day,
            Cue::Milestone {
                ambition,
                number,
                met,
            } => {
                game.ambition().is_some_and(|own| own.id == *ambition)
                    && number.checked_mul(DAYS) == Some(day)
                    && game
                        .next_milestone()
                        .is_some_and(|(_, left)| (left == 0) == *met)
            }
            _ => false,
        }
    }
}

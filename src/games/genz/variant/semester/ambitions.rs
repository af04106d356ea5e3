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
    /// The steps that each activity takes towards it.
    pub steps: BTreeMap<Activity, i16>,
    /// One falls due each Sunday morning.
    pub milestones: Vec<Milestone>,
    /// For up to one milestone met, for more, and for all.
    pub endings: [String; 3],
    #[serde(flatten)]
    pub modifier: Modifier,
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
    pub(crate) fn next_milestone(&self) -> Option<(&Milestone, i16)> {
        let next = self
            .ambition()?
            .milestones
            .get(self.progress.milestones.len())?;
        Some((next, next.steps.saturating_sub(self.progress.steps).max(0)))
    }

    /// What the ambition asks for next.
    pub(crate) fn milestone_line(&self) -> Option<String> {
        Some(match self.next_milestone()? {
            (next, 0) => format!("Ready to {}", next.name),
            (next, left) => format!(
                "{} before Sunday to {}",
                crate::text::count(left.unsigned_abs().into(), "step"),
                next.name
            ),
        })
    }

    pub(crate) fn milestones_met(&self) -> usize {
        self.progress.milestones.iter().filter(|&&met| met).count()
    }

    /// Which of the ambition's endings has been earned.
    pub(super) fn ambition_ending(&self) -> Option<usize> {
        let met = self.milestones_met();
        Some(
            usize::from(met > 1) + usize::from(met > 1 && met == self.ambition()?.milestones.len()),
        )
    }

    /// How the ambition turned out. A semester that was cut short has nothing to tell.
    pub(crate) fn ambition_words(&self) -> Option<&str> {
        self.ending().filter(|ending| !ending.is_early())?;
        Some(&self.ambition()?.endings[self.ambition_ending()?])
    }
}

impl Semester {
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

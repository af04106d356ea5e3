//! What a student who has thrived takes into the next year.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ambitions::Achieved;
use super::people::StoryPath;
use super::{Ambition, Bond, HEARTS, Semester, SemesterContent};
use crate::engine::{SeededRng, pick};
use crate::games::genz::GenZ;

/// A student's years so far. It names things by id, since the next year may have other content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Past {
    /// How many years are behind them.
    pub years: usize,
    /// The student's name.
    pub(super) student: String,
    /// The oldest first.
    pub(super) ambitions: Vec<PastAmbition>,
    /// How things were left with everyone whom they have met.
    met: BTreeMap<String, Bond>,
    pub(super) friend: Option<OldFriend>,
}

/// An ambition of an earlier year.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PastAmbition {
    pub id: String,
    pub achieved: Achieved,
}

/// A friend of an earlier year, who is still about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OldFriend {
    pub id: String,
    pub bond: Bond,
}

impl Past {
    /// A past for a bot, which has none: each year fulfilled an ambition and finished a friend's story.
    pub(crate) fn dealt(years: usize, rng: &mut SeededRng) -> Option<Self> {
        let mut content = SemesterContent::built_in();
        rng.shuffle(&mut content.ambitions);
        rng.shuffle(&mut content.people);
        let fulfilled = |ambition: Ambition| PastAmbition {
            id: ambition.id,
            achieved: Achieved::All,
        };
        let friend = OldFriend {
            id: content.people.first()?.id.clone(),
            bond: Bond {
                hearts: HEARTS,
                path: Some(StoryPath::A),
                ..Bond::default()
            },
        };
        Some(Self {
            years,
            student: pick(&content.students, rng)?.name,
            ambitions: content
                .ambitions
                .into_iter()
                .take(years)
                .map(fulfilled)
                .collect(),
            met: [(friend.id.clone(), friend.bond)].into(),
            friend: Some(friend),
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        self.friend
            .as_ref()
            .is_none_or(|friend| friend.bond.hearts <= HEARTS)
    }

    pub(super) fn has_met(&self, person: &str) -> bool {
        self.met.contains_key(person)
    }

    pub(super) fn has_pursued(&self, ambition: &str) -> bool {
        self.ambitions.iter().any(|past| past.id == ambition)
    }

    pub(super) fn did_well_at(&self, ambition: &str) -> bool {
        self.ambitions
            .iter()
            .any(|past| past.id == ambition && past.achieved != Achieved::Little)
    }
}

impl Semester {
    /// The place of the student who is coming back, if one is.
    pub(crate) fn returning_student(&self) -> Option<usize> {
        let past = self.content.past.as_ref()?;
        self.content
            .students
            .iter()
            .position(|student| student.name == past.student)
    }

    pub(crate) fn old_friend(&self) -> Option<&OldFriend> {
        self.content.past.as_ref()?.friend.as_ref()
    }

    /// What this year adds to the years before it.
    pub(super) fn past_after(&self, game: &GenZ) -> Option<Past> {
        let before = self.content.past.as_ref();
        let mut ambitions = before
            .map(|past| past.ambitions.clone())
            .unwrap_or_default();
        ambitions.extend(
            game.ambition()
                .zip(game.achieved())
                .map(|(ambition, achieved)| PastAmbition {
                    id: ambition.id.clone(),
                    achieved,
                }),
        );
        let mut met = before.map(|past| past.met.clone()).unwrap_or_default();
        for (id, &bond) in game
            .progress
            .bonds
            .iter()
            .filter(|(_, bond)| bond.hearts > 0)
        {
            // A story that had no fork took the first path.
            let path = bond.path.or(Some(StoryPath::A));
            met.insert(
                id.clone(),
                Bond {
                    path,
                    last_seen: 0,
                    ..bond
                },
            );
        }
        // A story that was left unfinished can go on, so it comes first.
        let is_new = |id: &str| before.is_none_or(|past| !past.has_met(id));
        let friend = met
            .iter()
            .filter(|(_, bond)| bond.is_friend())
            .max_by_key(|(id, bond)| (bond.hearts < HEARTS, bond.hearts, is_new(id), bond.visits))
            .map(|(id, &bond)| OldFriend {
                id: id.clone(),
                bond,
            });
        Some(Past {
            years: self.content.year + 1,
            student: game.persona()?.name.clone(),
            ambitions,
            met,
            friend,
        })
    }
}

//! The people of a semester: when they are about, and how a bond with one grows.

use serde::{Deserialize, Serialize};

use super::content::Cue;
use super::{Semester, SemesterProgress};
use crate::games::genz::tuning::Modifier;
use crate::games::genz::{Activity, GenZ, Stats};

/// How many scenes tell one person's story.
pub(crate) const HEARTS: usize = 4;
/// From this many hearts on, a person is a friend, and helps.
pub(super) const FRIEND_HEARTS: usize = 2;
/// The visits after which each of those scenes comes.
const VISITS: [i16; HEARTS] = [1, 3, 5, 8];
/// After this many days without a visit, a person feels it.
const NEGLECT_DAYS: usize = 8;

/// Someone to spend time with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub id: String,
    pub name: String,
    pub wants: String,
    pub activity: Activity,
    /// The days of the week, counted from 1, on which they are at that activity.
    pub days: Vec<usize>,
    /// What their company adds to it.
    pub company: Stats,
    /// What they do for a friend.
    pub help: Modifier,
    pub helps: String,
    pub asides: Vec<String>,
    /// For someone hardly met, a friend, and someone whose whole story was seen.
    pub endings: [String; 3],
}

/// How things stand with one person.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bond {
    pub(super) visits: i16,
    /// How many scenes of their story have been played.
    pub hearts: usize,
    /// Counted from the first Monday.
    pub(super) last_seen: usize,
}

impl Bond {
    pub(crate) fn is_friend(self) -> bool {
        self.hearts >= FRIEND_HEARTS
    }

    /// Which of the person's endings it earns.
    pub(super) fn ending(self) -> usize {
        usize::from(self.is_friend()) + usize::from(self.hearts == HEARTS)
    }
}

impl SemesterProgress {
    pub(crate) fn bond(&self, person: &str) -> Bond {
        self.bonds.get(person).copied().unwrap_or_default()
    }

    pub(super) fn visit(&mut self, person: &str, visits: i16, day: usize) {
        let bond = self.bonds.entry(person.into()).or_default();
        bond.visits = bond.visits.saturating_add(visits).max(0);
        if visits > 0 {
            bond.last_seen = day;
        }
    }
}

impl Semester {
    /// Who is at an activity today.
    pub(crate) fn company(&self, game: &GenZ, activity: Activity) -> Option<&Person> {
        self.company_on(game.day, activity)
    }

    /// Who is at an activity on a day of the week, counted from 0.
    pub(crate) fn company_on(&self, day: usize, activity: Activity) -> Option<&Person> {
        self.content
            .people
            .iter()
            .find(|person| person.activity == activity && person.days.contains(&(day + 1)))
    }

    /// Whether this morning may bring a person's scene.
    pub(super) fn is_persons_turn(&self, game: &GenZ, cue: &Cue) -> bool {
        match cue {
            Cue::Hearts { person, count } => {
                let bond = game.progress.bond(person);
                bond.hearts + 1 == *count
                    && VISITS
                        .get(bond.hearts)
                        .is_some_and(|&needed| bond.visits >= needed)
            }
            Cue::Neglect(person) => {
                let bond = game.progress.bond(person);
                bond.hearts > 0 && game.days_lived.len() >= bond.last_seen + NEGLECT_DAYS
            }
            _ => false,
        }
    }

    /// Each person with their bond and their last line.
    pub(crate) fn farewells(&self, game: &GenZ) -> Vec<(&Person, Bond, &str)> {
        self.content
            .people
            .iter()
            .map(|person| {
                let bond = game.progress.bond(&person.id);
                (person, bond, person.endings[bond.ending()].as_str())
            })
            .collect()
    }
}

//! The people of a semester: when they are met, and how a bond with one grows.

use serde::{Deserialize, Serialize};

use super::content::Cue;
use super::{Semester, SemesterProgress};
use crate::games::genz::tuning::Modifier;
use crate::games::genz::{Activity, GenZ, Stats};

/// How many scenes tell one person's story.
pub(crate) const HEARTS: usize = 4;
/// From this many hearts on, a person is a friend, and helps.
pub(super) const FRIEND_HEARTS: usize = 2;
/// After this many days without a visit, a person feels it.
const NEGLECT_DAYS: usize = 8;

/// Someone to spend time with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub id: String,
    pub name: String,
    pub wants: String,
    #[serde(flatten)]
    pub haunt: Option<Haunt>,
    /// What they do for a friend.
    pub help: Modifier,
    pub helps: String,
    pub asides: Vec<String>,
    /// By [`Bond::ending`].
    pub endings: Vec<String>,
    /// The ending of a later year, for a friend whose story was already whole.
    pub later: Option<String>,
}

/// Where a person is found, in a semester that has no deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Haunt {
    pub activity: Activity,
    /// The days of the week, counted from 1.
    pub days: Vec<usize>,
    /// What their company adds to the activity.
    pub company: Stats,
}

/// How soon the scenes of a person's story come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Friendship {
    /// The days, counted from 1, on which somebody new is met. With none, people are met at their haunts.
    meeting_days: Vec<usize>,
    /// The visits after which each scene comes.
    visits: [i16; HEARTS],
}

impl Default for Friendship {
    fn default() -> Self {
        Self {
            meeting_days: Vec::new(),
            visits: [1, 3, 5, 8],
        }
    }
}

/// Which way a person's story has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StoryPath {
    A,
    B,
    /// The student let them go.
    Apart,
}

/// How things stand with one person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bond {
    pub(super) visits: i16,
    /// How many scenes of their story have been played.
    pub hearts: usize,
    pub(super) path: Option<StoryPath>,
    /// Counted from the first Monday.
    #[serde(skip)]
    pub(super) last_seen: usize,
}

impl Haunt {
    /// `weekday` is counted from 0.
    pub(super) fn is_on(&self, weekday: usize) -> bool {
        self.days.contains(&(weekday + 1))
    }
}

impl Bond {
    pub(crate) fn has_parted(self) -> bool {
        self.path == Some(StoryPath::Apart)
    }

    pub(crate) fn is_in_touch(self) -> bool {
        self.hearts > 0 && !self.has_parted()
    }

    pub(crate) fn is_friend(self) -> bool {
        self.hearts >= FRIEND_HEARTS && !self.has_parted()
    }

    /// Whether a story that forks has been told to one of its ends.
    fn has_ended(self) -> bool {
        self.has_parted() || self.path.is_some() && self.hearts == HEARTS
    }

    /// The place of the ending that it earns among the person's.
    pub(super) fn ending(self) -> usize {
        match (self.path, self.hearts) {
            (Some(StoryPath::Apart), _) => 4,
            (Some(StoryPath::B), HEARTS) => 3,
            (_, HEARTS) => 2,
            (_, FRIEND_HEARTS..) => 1,
            _ => 0,
        }
    }
}

impl SemesterProgress {
    pub(crate) fn bond(&self, person: &str) -> Bond {
        self.bonds.get(person).copied().unwrap_or_default()
    }

    /// A bond to change. One that is new begins on `day`.
    pub(super) fn bond_mut(&mut self, person: &str, day: usize) -> &mut Bond {
        let new = Bond {
            last_seen: day,
            ..Bond::default()
        };
        self.bonds.entry(person.into()).or_insert(new)
    }

    pub(super) fn visit(&mut self, person: &str, visits: i16, day: usize) {
        let bond = self.bond_mut(person, day);
        bond.visits = bond.visits.saturating_add(visits).max(0);
        if visits > 0 {
            bond.last_seen = day;
        }
    }
}

impl Semester {
    /// Whose haunt an activity is on a day of the week, counted from 0.
    pub(super) fn person_at(&self, weekday: usize, activity: Activity) -> Option<&Person> {
        let is_there = |haunt: &Haunt| haunt.activity == activity && haunt.is_on(weekday);
        self.content
            .people
            .iter()
            .find(|person| person.haunt.as_ref().is_some_and(is_there))
    }

    /// Whether it is time to meet somebody, and this person is still a stranger.
    fn may_meet(&self, game: &GenZ, person: &str) -> bool {
        let days = &self.content.friendship.meeting_days;
        let known = game
            .progress
            .bonds
            .values()
            .filter(|bond| bond.hearts > 0)
            .count();
        let is_time = days
            .get(known)
            .is_some_and(|&day| day <= game.days_lived.len() + 1);
        let was_met = self
            .content
            .past
            .as_ref()
            .is_some_and(|past| past.has_met(person));
        days.is_empty() || is_time && !was_met
    }

    /// Whether this morning may bring a person's scene.
    pub(super) fn is_persons_turn(&self, game: &GenZ, cue: &Cue) -> bool {
        match cue {
            Cue::Hearts { person, count } => {
                let bond = game.progress.bond(person);
                let needed = self.content.friendship.visits.get(bond.hearts);
                bond.hearts + 1 == *count
                    && needed.is_some_and(|&needed| bond.visits >= needed)
                    && (bond.hearts > 0 || self.may_meet(game, person))
            }
            Cue::Neglect(person) => {
                let bond = game.progress.bond(person);
                bond.hearts > 0
                    && !bond.has_ended()
                    && game.days_lived.len() >= bond.last_seen + NEGLECT_DAYS
            }
            _ => false,
        }
    }

    /// Everyone whom the student is in touch with.
    pub(crate) fn acquaintances(&self, game: &GenZ) -> impl Iterator<Item = (&Person, Bond)> {
        let people = self.content.people.iter();
        people
            .map(|person| (person, game.progress.bond(&person.id)))
            .filter(|(_, bond)| bond.is_in_touch())
    }

    /// How many of a person's scenes the player had seen before this semester.
    pub(super) fn scenes_seen_of(&self, person: &Person) -> usize {
        let scenes = self.content.dilemmas.iter();
        scenes
            .filter(|scene| scene.is_of(person) && self.content.seen.contains(&scene.id))
            .count()
    }

    /// Whether the player had seen any of one path of a person's story.
    pub(super) fn has_seen_path(&self, person: &Person, path: StoryPath) -> bool {
        self.content.dilemmas.iter().any(|scene| {
            scene.is_of(person) && scene.path == Some(path) && self.content.seen.contains(&scene.id)
        })
    }
}

//! What the end of a semester tells of its people, and which choices it recalls.

use super::{Bond, Dilemma, HEARTS, Person, Semester};
use crate::games::genz::GenZ;

/// How many choices the final report recalls.
const RECALLED: usize = 3;

/// How things were left with one person.
pub(crate) struct Farewell<'a> {
    pub person: &'a Person,
    pub bond: Bond,
    pub words: &'a str,
    /// The last thing that the student did in their story.
    pub memory: Option<&'a str>,
}

impl Farewell<'_> {
    /// Whether there was a friendship, kept or lost.
    pub(crate) fn mattered(&self) -> bool {
        self.bond.is_friend() || self.bond.has_parted()
    }
}

impl Semester {
    /// What is remembered of the answers to some scenes, the oldest first.
    fn memories(&self, game: &GenZ, is_wanted: impl Fn(&Dilemma) -> bool) -> Vec<&str> {
        self.answers(game)
            .filter(|(given, _)| is_wanted(&self.content.dilemmas[given.dilemma]))
            .filter_map(|(_, answer)| answer.remembered.as_deref())
            .collect()
    }

    /// One for each person whom the student knows, the closest first.
    pub(crate) fn farewells<'a>(&'a self, game: &GenZ) -> Vec<Farewell<'a>> {
        let farewell = |person: &'a Person| {
            let bond = game.progress.bond(&person.id);
            let was_whole = self
                .old_friend()
                .is_some_and(|old| old.id == person.id && old.bond.hearts == HEARTS);
            let words = if was_whole {
                person.later.as_ref()
            } else {
                person.endings.get(bond.ending())
            };
            Some(Farewell {
                person,
                bond,
                words: words.filter(|_| bond.hearts > 0)?,
                memory: self.memories(game, |scene| scene.is_of(person)).pop(),
            })
        };
        let mut farewells: Vec<Farewell> =
            self.content.people.iter().filter_map(farewell).collect();
        farewells.sort_by_key(|farewell| std::cmp::Reverse(farewell.bond.hearts));
        farewells
    }

    /// The ambition's ending, each person's, and the last few choices of everyday life.
    pub(super) fn epilogue_lines(&self, game: &GenZ) -> Vec<String> {
        let ambition = game.ambition_words().map(|words| {
            let (met, all) = (game.milestones_met(), game.progress.milestones.len());
            format!("{words} Milestones met: {met} of {all}.")
        });
        let people = self
            .farewells(game)
            .into_iter()
            .map(|farewell| farewell.words);
        let everyday = self.memories(game, |scene| {
            scene.cue.is_none() && self.content.speaker(scene).is_none()
        });
        let latest = everyday[everyday.len().saturating_sub(RECALLED)..]
            .iter()
            .copied();
        ambition
            .into_iter()
            .chain(people.chain(latest).map(String::from))
            .collect()
    }
}

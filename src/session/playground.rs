//! The things that a player earns for their playground. All derive from their records.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::today::DayLog;
use crate::assets;
use crate::catalogue::{GameId, with_game};
use crate::engine::{PersonId, Rival, Wording};
use crate::store::History;

/// What earns a thing.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Goal {
    Finish(usize),
    Win(usize),
    /// Different games finished.
    Kinds(usize),
    /// Games finished with another person.
    Together(usize),
    Puzzles(usize),
    /// Whole rounds of Today.
    Rounds(usize),
    /// Days running.
    Days(usize),
    Rival(Rival),
    /// An achievement's id.
    Feat(String),
}

/// One thing in the playground.
#[derive(Deserialize)]
pub(crate) struct Thing {
    pub id: String,
    /// As it stands in a sentence, such as "the swing".
    pub name: String,
    goal: Goal,
}

impl Thing {
    pub(crate) fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            things: Vec<Thing>,
        }
        static FILE: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(assets::PLAYGROUND).expect("a test reads the playground")
        });
        &FILE.things
    }

    /// How it is earned, as an instruction with no full stop.
    pub(crate) fn goal(&self) -> String {
        match &self.goal {
            Goal::Finish(1) => "Finish a game".into(),
            Goal::Finish(games) => format!("Finish {games} games"),
            Goal::Win(1) => "Win a game".into(),
            Goal::Win(games) => format!("Win {games} games"),
            Goal::Kinds(games) => format!("Finish {games} different games"),
            Goal::Together(_) => "Play with someone else".into(),
            Goal::Puzzles(1) => "Solve a puzzle".into(),
            Goal::Puzzles(puzzles) => format!("Solve {puzzles} puzzles"),
            Goal::Rounds(_) => "Do all three of Today".into(),
            Goal::Days(days) => format!("Play Today {days} days running"),
            Goal::Rival(rival) => format!("Beat {}", rival.name()),
            Goal::Feat(id) => {
                let in_game = |game: GameId| {
                    let goal = with_game!(game, G => G::ACHIEVEMENTS.iter().find(|feat| feat.id == id)?.goal);
                    Some(format!("{}: {goal}", game.name()))
                };
                GameId::ALL
                    .into_iter()
                    .find_map(in_game)
                    .unwrap_or_default()
            }
        }
    }
}

/// What one player has done towards the playground.
#[derive(Clone, Default)]
pub(crate) struct Playground {
    finished: usize,
    wins: usize,
    kinds: BTreeSet<GameId>,
    together: usize,
    puzzles: usize,
    rounds: usize,
    days: usize,
    beaten: Option<Rival>,
    feats: HashSet<String>,
}

impl Playground {
    pub(super) fn new(history: &History, player: PersonId, puzzles: usize, days: &DayLog) -> Self {
        let mut playground = Self {
            puzzles,
            rounds: days.whole_rounds(),
            days: days.longest_streak(),
            beaten: history.best_beaten(player),
            ..Self::default()
        };
        for summary in history
            .games
            .iter()
            .filter(|summary| summary.finished && summary.header.resigned.is_none())
        {
            let Some(person) = summary.person(player) else {
                continue;
            };
            playground.finished += 1;
            playground.wins += usize::from(person.won || person.beaten.is_some());
            playground.kinds.insert(summary.game);
            playground.together += usize::from(summary.people().count() > 1);
            playground.feats.extend(person.achievements.iter().cloned());
        }
        playground
    }

    pub(crate) fn has(&self, thing: &Thing) -> bool {
        match &thing.goal {
            Goal::Finish(games) => self.finished >= *games,
            Goal::Win(games) => self.wins >= *games,
            Goal::Kinds(games) => self.kinds.len() >= *games,
            Goal::Together(games) => self.together >= *games,
            Goal::Puzzles(puzzles) => self.puzzles >= *puzzles,
            Goal::Rounds(rounds) => self.rounds >= *rounds,
            Goal::Days(days) => self.days >= *days,
            Goal::Rival(rival) => self.beaten >= Some(*rival),
            Goal::Feat(id) => self.feats.contains(id),
        }
    }

    pub(crate) fn earned(&self) -> impl DoubleEndedIterator<Item = &'static Thing> {
        Thing::all().iter().filter(|thing| self.has(thing))
    }

    pub(crate) fn next(&self) -> Option<&'static Thing> {
        Thing::all().iter().find(|thing| !self.has(thing))
    }

    /// The sentence that names the next thing.
    pub(crate) fn next_in_words(&self) -> String {
        let Some(next) = self.next() else {
            return "Your playground has everything.".into();
        };
        match next.goal {
            Goal::Win(games) if games > 1 && games == self.wins + 1 => {
                format!("One more win brings {}.", next.name)
            }
            _ => format!("{} for {}.", next.goal(), next.name),
        }
    }
}

//! The things that a player earns for their playground. All derive from their records.
//!
//! Each game or puzzle brings one thing at most. If it meets several goals, the other things come
//! with the games that follow.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::sync::LazyLock;

use jiff::civil::Date;
use serde::Deserialize;

use super::today::DayLog;
use crate::assets;
use crate::catalogue::{GameId, with_game};
use crate::engine::{PersonId, Rival, Wording};
use crate::store::{PuzzleResult, Summary};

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
            Goal::Puzzles(1) => "Solve a puzzle at the first try".into(),
            Goal::Puzzles(puzzles) => format!("Solve {puzzles} puzzles at the first try"),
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

/// What one player has done towards their goals.
#[derive(Clone, Default)]
struct Deeds {
    finished: usize,
    wins: usize,
    kinds: BTreeSet<GameId>,
    together: usize,
    puzzles: usize,
    whole_rounds: BTreeSet<Date>,
    longest_streak: usize,
    beaten: Option<Rival>,
    feats: HashSet<String>,
}

impl Deeds {
    fn note_day(&mut self, day: Date, days: &DayLog) {
        self.longest_streak = self.longest_streak.max(days.streak_to(day));
        self.whole_rounds.extend(days.is_whole(day).then_some(day));
    }

    fn meet(&self, goal: &Goal) -> bool {
        match goal {
            Goal::Finish(games) => self.finished >= *games,
            Goal::Win(games) => self.wins >= *games,
            Goal::Kinds(games) => self.kinds.len() >= *games,
            Goal::Together(games) => self.together >= *games,
            Goal::Puzzles(puzzles) => self.puzzles >= *puzzles,
            Goal::Rounds(rounds) => self.whole_rounds.len() >= *rounds,
            Goal::Days(days) => self.longest_streak >= *days,
            Goal::Rival(rival) => self.beaten >= Some(*rival),
            Goal::Feat(id) => self.feats.contains(id),
        }
    }
}

/// Whether a player has a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ThingState {
    Arrived,
    /// Its goal is met, and it waits its turn.
    OnItsWay,
    ToEarn,
}

/// One player's playground.
#[derive(Clone)]
pub(crate) struct Playground {
    deeds: Deeds,
    /// Each list is in the order in which its things come.
    arrived: Vec<&'static Thing>,
    on_their_way: VecDeque<&'static Thing>,
    to_earn: Vec<&'static Thing>,
    /// Those that arrived after the game that earned them.
    came_late: Vec<&'static Thing>,
    /// What the latest game or solved puzzle brought.
    pub(super) newest: Option<&'static Thing>,
}

impl Default for Playground {
    fn default() -> Self {
        Self {
            deeds: Deeds::default(),
            arrived: Vec::new(),
            on_their_way: VecDeque::new(),
            to_earn: Thing::all().iter().collect(),
            came_late: Vec::new(),
            newest: None,
        }
    }
}

impl Playground {
    /// `days` has the game in it already.
    pub(super) fn add_game(&mut self, summary: &Summary, player: PersonId, days: &DayLog) {
        let Some(person) = summary.person(player).filter(|_| summary.finished) else {
            return;
        };
        let deeds = &mut self.deeds;
        if let Some(day) = summary.header.daily {
            deeds.note_day(day, days);
        }
        if summary.header.resigned.is_some() {
            return;
        }
        deeds.finished += 1;
        deeds.wins += usize::from(person.won || person.beaten.is_some());
        deeds.kinds.insert(summary.game);
        deeds.together += usize::from(summary.people().count() > 1);
        deeds.beaten = deeds.beaten.max(person.beaten);
        deeds.feats.extend(person.achievements.iter().cloned());
        self.bring_one();
    }

    pub(super) fn add_puzzle(&mut self, tried: &PuzzleResult, days: &DayLog) {
        if let Some(day) = tried.daily {
            self.deeds.note_day(day, days);
        }
        if tried.is_solved {
            self.deeds.puzzles += 1;
            self.bring_one();
        }
    }

    fn bring_one(&mut self) {
        self.came_late.extend(self.on_their_way.front());
        let met = self
            .to_earn
            .extract_if(.., |thing| self.deeds.meet(&thing.goal));
        self.on_their_way.extend(met);
        self.newest = self.on_their_way.pop_front();
        self.arrived.extend(self.newest);
    }

    pub(crate) fn state(&self, thing: &Thing) -> ThingState {
        if self.earned().any(|other| other.id == thing.id) {
            ThingState::Arrived
        } else if self.deeds.meet(&thing.goal) {
            ThingState::OnItsWay
        } else {
            ThingState::ToEarn
        }
    }

    pub(crate) fn has(&self, thing: &Thing) -> bool {
        self.state(thing) == ThingState::Arrived
    }

    pub(crate) fn earned(&self) -> impl DoubleEndedIterator<Item = &'static Thing> {
        self.arrived.iter().copied()
    }

    pub(crate) fn next(&self) -> Option<&'static Thing> {
        let met = self
            .to_earn
            .iter()
            .filter(|thing| self.deeds.meet(&thing.goal));
        let coming = self.on_their_way.iter().chain(met).chain(&self.to_earn);
        coming.copied().next()
    }

    /// The sentence that names the next thing. There is none until the first has come, and said
    /// what the playground is.
    pub(crate) fn next_in_words(&self) -> Option<String> {
        self.arrived.first()?;
        let Some(next) = self.next() else {
            return Some("Your playground has everything.".into());
        };
        Some(match self.state(next) {
            ThingState::ToEarn => format!("{}, to earn {}.", next.goal(), next.name),
            _ => format!("Your next game brings {}.", next.name),
        })
    }

    /// The thing that has come since an earlier state of this playground.
    pub(crate) fn new_since(&self, earlier: &Self) -> Option<&'static Thing> {
        self.earned().find(|thing| !earlier.has(thing))
    }

    /// What is said when a thing arrives. `whose` is "your", or a name with its apostrophe.
    pub(crate) fn welcome(&self, thing: &Thing, whose: &str) -> Vec<String> {
        let mut sentences = vec![format!("New in {whose} playground: {}.", thing.name)];
        sentences.push(if self.arrived.len() == 1 {
            format!(
                "The playground fills up as you play. It has {} things to earn, and you can visit it under Me.",
                Thing::all().len()
            )
        } else if self.came_late.iter().any(|late| late.id == thing.id) {
            format!("Things arrive one at a time. You met its goal in an earlier game: {}.", thing.goal())
        } else {
            format!("You met its goal: {}.", thing.goal())
        });
        sentences
    }
}

//! The part of the random sequences that happens in a class, beside a model of its marks.

use std::collections::BTreeMap;

use jiff::ToSpan;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::classes::{FIND, MISS, try_letters};
use super::*;
use crate::rooms::classes::{AssignmentId, Author, ClassGame, Due, Outcome, Task};
use crate::session::Workers;

const WORDS: usize = 3;
const TABLETS: [&str; 3] = ["red", "green", "blue"];

/// Whose some guesses are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Pupil(PersonId),
    Typed(String),
}

/// One child's go at one list, as the model knows it.
#[derive(Default)]
struct Go {
    found: Vec<bool>,
    /// The letters that were tried at the word that has yet to end.
    tried: String,
    tablet: Option<&'static str>,
    /// The only window that may play it.
    window: Option<usize>,
}

/// A list that has been set. A lesson has no last day.
struct Set {
    last_day: Option<i32>,
    is_closed: bool,
    goes: BTreeMap<Who, Go>,
}

#[derive(Default)]
pub(super) struct School {
    pub day: i32,
    /// In the order in which they were set, since their ids are random.
    set: Vec<(AssignmentId, Set)>,
    /// In the order in which they were added.
    roster: Vec<PersonId>,
    /// Every window that has been opened since the last restart, outdated or not.
    pub windows: Vec<(usize, ClassGame)>,
    windows_opened: usize,
}

impl Set {
    fn is_open(&self, day: i32) -> bool {
        !self.is_closed && self.last_day.is_none_or(|last| day <= last)
    }

    /// A go with no guess is forgotten.
    fn release(&mut self, who: &Who) {
        let go = self.goes.get_mut(who).unwrap();
        (go.tablet, go.window) = (None, None);
        if go.found.is_empty() && go.tried.is_empty() {
            self.goes.remove(who);
        }
    }
}

impl School {
    pub(super) fn enrol(&mut self, pupil: PersonId) {
        self.roster.push(pupil);
    }

    pub(super) fn forget(&mut self, pupil: PersonId) {
        self.roster.retain(|&other| other != pupil);
        for (_, set) in &mut self.set {
            set.goes.remove(&Who::Pupil(pupil));
        }
    }

    /// Does one thing, and returns its name and whether it was allowed.
    pub(super) fn step(&mut self, server: &Server, rng: &mut ChaCha8Rng) -> (&'static str, bool) {
        let latest = self.set.len().saturating_sub(2)..self.set.len();
        match (rng.random_range(0..100), latest.choose(rng)) {
            (0..2, _) | (_, None) => self.set_list(server, rng),
            (2..4, Some(place)) => self.close(server, place),
            (4..10, Some(place)) => self.match_a_name(server, place, rng),
            (10..30, Some(place)) if self.set[place].1.last_day.is_some() => {
                self.open_homework(server, place, rng)
            }
            (10..35, Some(place)) if self.set[place].1.last_day.is_none() => {
                self.pass_a_tablet(server, place, rng)
            }
            _ => self.guess(rng),
        }
    }

    fn set_list(&mut self, server: &Server, rng: &mut ChaCha8Rng) -> (&'static str, bool) {
        let days: Option<i32> = rng.random_bool(0.5).then(|| rng.random_range(0..4));
        let due = days.map_or(Due::Now, |days| {
            Due::By(server.teacher().today().saturating_add(days.days()))
        });
        let set = Set {
            last_day: days.map(|days| self.day + days),
            is_closed: false,
            goes: BTreeMap::new(),
        };
        self.set.push((server.set(due), set));
        ("set a list", true)
    }

    fn close(&mut self, server: &Server, place: usize) -> (&'static str, bool) {
        let (id, set) = &mut self.set[place];
        server.teacher().close(*id).unwrap();
        set.is_closed = true;
        let is_unplayed = set
            .goes
            .values()
            .all(|go| go.found.is_empty() && go.tried.is_empty());
        if set.last_day.is_none() && is_unplayed {
            self.set.remove(place);
        }
        ("close a list", true)
    }

    fn open_window(&mut self, place: usize, who: Who, game: ClassGame) -> &mut Go {
        self.windows_opened += 1;
        self.windows.push((self.windows_opened, game));
        let go = self.set[place].1.goes.entry(who).or_default();
        go.window = Some(self.windows_opened);
        go
    }

    fn open_homework(
        &mut self,
        server: &Server,
        place: usize,
        rng: &mut ChaCha8Rng,
    ) -> (&'static str, bool) {
        let (id, set) = &self.set[place];
        let Some(&pupil) = self.roster.choose(rng) else {
            return ("open homework", false);
        };
        let name = server.host().desk().admitted(pupil).unwrap().unwrap().name;
        let opened = server.do_task(&name, Task::Play(*id));
        assert_eq!(opened.is_ok(), set.is_open(self.day));
        match opened {
            Ok(game) => _ = self.open_window(place, Who::Pupil(pupil), game),
            Err(_) => return ("come too late", true),
        }
        ("open homework", true)
    }

    /// A child takes a tablet from whoever has it, and taps or types a name.
    fn pass_a_tablet(
        &mut self,
        server: &Server,
        place: usize,
        rng: &mut ChaCha8Rng,
    ) -> (&'static str, bool) {
        let (id, set) = &mut self.set[place];
        let device = *TABLETS.choose(rng).unwrap();
        let tablet = server.tablet(*id, device);
        let holder = set.goes.iter().find(|(_, go)| go.tablet == Some(device));
        if let Some(holder) = holder.map(|(who, _)| who.clone()) {
            tablet.hand_on().unwrap();
            set.release(&holder);
        }
        let who = match self.roster.choose(rng).filter(|_| rng.random_ratio(3, 4)) {
            Some(&pupil) => Who::Pupil(pupil),
            None => Who::Typed(format!("Typed {}", rng.random_range(1..3))),
        };
        let taken = match &who {
            Who::Pupil(pupil) => tablet.tap_name(*pupil),
            Who::Typed(name) => tablet.type_name(name),
        };
        let is_free = set
            .goes
            .get(&who)
            .is_none_or(|go| go.tablet.is_none() && go.found.len() < WORDS);
        assert_eq!(taken.is_ok(), is_free && !set.is_closed, "{taken:?}");
        if taken.is_ok() {
            self.open_window(place, who, tablet.play(&Workers::inline()).unwrap())
                .tablet = Some(device);
        }
        ("take a name", taken.is_ok())
    }

    fn match_a_name(
        &mut self,
        server: &Server,
        place: usize,
        rng: &mut ChaCha8Rng,
    ) -> (&'static str, bool) {
        let typed = self.set[place]
            .1
            .goes
            .keys()
            .find(|who| matches!(who, Who::Typed(_)))
            .cloned();
        let (Some(Who::Typed(name)), Some(&id)) = (typed, self.roster.choose(rng)) else {
            return ("match a name", false);
        };
        let (typed, pupil) = (Who::Typed(name.clone()), Who::Pupil(id));
        let would_lose_marks = self.set.iter().any(|(_, set)| {
            set.goes.contains_key(&typed)
                && set.goes.get(&pupil).is_some_and(|go| !go.found.is_empty())
        });
        assert_eq!(
            server.teacher().match_name(&name, id).is_err(),
            would_lose_marks
        );
        for (_, set) in self.set.iter_mut().filter(|_| !would_lose_marks) {
            if let Some(go) = set.goes.remove(&typed) {
                set.goes.insert(pupil.clone(), go);
            }
        }
        ("match a name", !would_lose_marks)
    }

    /// Tries some letters in one of the latest windows. An outdated one must take none.
    fn guess(&mut self, rng: &mut ChaCha8Rng) -> (&'static str, bool) {
        let Some((window, game)) = self.windows.iter_mut().rev().take(5).choose(rng) else {
            return ("guess", false);
        };
        let open = self.set.iter_mut().filter(|(_, set)| set.is_open(self.day));
        let mut goes = open.flat_map(|(_, set)| set.goes.values_mut());
        let Some(go) = goes.find(|go| go.window == Some(*window) && go.found.len() < WORDS) else {
            assert!(try_letters(game, "b").is_err());
            return ("guess in vain", true);
        };
        let letters: &str = [FIND, MISS].choose(rng).unwrap();
        let untried = letters.chars().filter(|&letter| !go.tried.contains(letter));
        let untried: String = untried.take(rng.random_range(1..=8)).collect();
        try_letters(game, &untried).unwrap();
        go.tried += &untried;
        if letters.chars().all(|letter| go.tried.contains(letter)) {
            go.found.push(letters == FIND);
            go.tried.clear();
        }
        ("guess", true)
    }

    /// Each mark is what that child did, once.
    pub(super) fn check_marks(&self, server: &Server) {
        let marks = server.teacher().marks().unwrap();
        let mut stored: Vec<(AssignmentId, Who, Vec<bool>)> = Vec::new();
        for attempt in marks.results.iter().flat_map(|results| &results.attempts) {
            let who = match &attempt.author {
                Author::Pupil(pupil) => Who::Pupil(pupil.id),
                Author::Typed(name) => Who::Typed(name.clone()),
            };
            let found = attempt
                .marks
                .iter()
                .map(|mark| mark.outcome == Outcome::Found);
            stored.push((attempt.assignment, who, found.collect()));
        }
        let mut expected: Vec<(AssignmentId, Who, Vec<bool>)> = Vec::new();
        for (id, set) in &self.set {
            expected.extend(
                set.goes
                    .iter()
                    .map(|(who, go)| (*id, who.clone(), go.found.clone())),
            );
        }
        stored.sort();
        expected.sort();
        assert_eq!(stored, expected);
    }
}

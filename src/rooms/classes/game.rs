//! A pupil playing a list: for a mark, or to practise the words that they missed.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use super::assignment::{Assignment, ClassId};
use super::attempt::{Attempt, AttemptId, Mark, Outcome};
use super::changes::Watch;
use super::shared::{Classes, LiveClass, Window};
use crate::engine::{
    Game, Header, Player, Playthrough, RulesVersion, Seat, Seed, Viewer, WordAttempt, lock,
};
use crate::games::hangman::{Case, Hangman, ListEntry, ModeSetup, Move, Phase, Setup};
use crate::rooms::Denied;
use crate::session::{Client, GameSaver, Progress, Refusal, Request, Session, Snapshot, Workers};
use crate::store::HangmanArt;

const PUPIL: Seat = Seat(0);
/// Each game's words are already in their order, so its seed decides nothing.
const SEED: &str = "class";

/// A game of a class's words. It has no hints and no undo, and each word is played once.
pub(crate) struct ClassGame {
    classes: Arc<Classes>,
    session: Session<Hangman>,
    /// The session's count of changes at the last snapshot.
    seen: Option<u64>,
    purpose: Purpose,
    /// Whether a missed word stays hidden, since classmates are still playing it.
    hides_answers: bool,
    pub picture: HangmanArt,
}

/// What a game's guesses count for.
enum Purpose {
    Marks(Box<OpenAttempt>),
    /// With the class and the attempt in which each word was missed.
    Practice(Vec<(ClassId, AttemptId)>),
}

/// An attempt that is open in one window.
struct OpenAttempt {
    id: AttemptId,
    device: Option<String>,
    live: Arc<LiveClass>,
    window: Arc<Window>,
    rulings: Watch,
    /// The assignment and the author's name. `None` once the attempt is deleted, or has left this device.
    standing: RefCell<Option<(Assignment, String)>>,
}

impl OpenAttempt {
    /// The author's name, for as long as they may play on.
    fn playable(&self, classes: &Classes) -> Option<String> {
        // A failure to read has been logged, and the game can be opened again.
        let read = || {
            let attempt = classes.storage.attempt(self.id).ok()??;
            let assignment = classes.storage.assignment(attempt.assignment).ok()??;
            (attempt.device == self.device).then(|| (assignment, attempt.author.name().into()))
        };
        if self.rulings.has_changed() {
            self.standing.replace(read());
        }
        let standing = self.standing.borrow();
        let (assignment, name) = standing.as_ref()?;
        assignment
            .is_open(classes.clock.today())
            .then(|| name.clone())
    }
}

/// Guesses are stored before the session has them.
struct AlreadySaved;

impl GameSaver<Hangman> for AlreadySaved {
    fn save(&mut self, _: &mut Playthrough<Hangman>) -> Result<(), String> {
        Ok(())
    }
}

/// A list after some guesses. It ends with its last word, and offers no second pass.
fn replay(
    classes: &Classes,
    name: &str,
    words: Arc<[ListEntry]>,
    rules: RulesVersion,
    guesses: &str,
) -> Result<Playthrough<Hangman>, Denied> {
    let player = Player {
        name: name.into(),
        computer: None,
    };
    let setup = Setup {
        case: Case::of(words.iter().map(|entry| &entry.word)),
        knows_no_more: true,
        ..Setup::new(vec![player], ModeSetup::List { words })
    };
    let header = Header {
        rules,
        ..Header::new::<Hangman>(classes.clock.new_id(), Seed::new(SEED), classes.clock.now())
    };
    let damaged = |why: &dyn std::fmt::Display| Denied(format!("That game is damaged: {why}"));
    let mut game = Playthrough::<Hangman>::replay(header, setup, guesses.chars().map(Move::Guess))
        .map_err(|why| damaged(&why))?;
    if game.state().phase == Phase::OfferingRetry {
        game.play(Move::Again(false)).map_err(|why| damaged(&why))?;
    }
    Ok(game)
}

impl ClassGame {
    /// Goes on with an attempt. If another window has it open, this one takes it over.
    pub(super) fn for_marks(
        classes: &Arc<Classes>,
        assignment: &Assignment,
        id: AttemptId,
        workers: &Workers,
    ) -> Result<Self, Denied> {
        let live = classes.live(assignment.class);
        let mut windows = lock(&live.windows);
        let attempt: Attempt = classes
            .storage
            .attempt(id)?
            .ok_or_else(|| Denied("Your teacher has cleared that game.".into()))?;
        let words = Arc::clone(&assignment.words);
        let name = attempt.author.name();
        let game = replay(classes, name, words, assignment.rules, &attempt.guesses)?;
        let window = Arc::new(Window {
            is_taken_over: false.into(),
            wake: Arc::clone(&workers.wake),
        });
        windows.retain(|_, window| window.strong_count() > 0);
        let earlier = windows.insert(id, Arc::downgrade(&window));
        if let Some(earlier) = earlier.as_ref().and_then(Weak::upgrade) {
            earlier.is_taken_over.store(true, Relaxed);
            (earlier.wake)();
        }
        let open = OpenAttempt {
            id,
            device: attempt.device,
            live: Arc::clone(&live),
            window,
            rulings: Watch::new(&live.rulings, &workers.wake),
            standing: RefCell::default(),
        };
        Ok(Self {
            classes: Arc::clone(classes),
            session: Session::new(game, AlreadySaved, workers),
            seen: None,
            purpose: Purpose::Marks(Box::new(open)),
            hides_answers: assignment.is_lesson(),
            picture: assignment.picture,
        })
    }

    /// A game of the words that are still to be learnt from some attempts, given the latest first.
    pub(super) fn for_practice(
        classes: &Arc<Classes>,
        attempts: &[(&Assignment, &Attempt)],
        workers: &Workers,
    ) -> Result<Self, Denied> {
        let mut words: Vec<ListEntry> = Vec::new();
        let mut sources: Vec<(ClassId, AttemptId)> = Vec::new();
        for (assignment, attempt) in attempts {
            for entry in assignment.words.iter() {
                let word = entry.as_written();
                let is_new = words.iter().all(|other| other.as_written() != word);
                if is_new && attempt.to_learn().any(|missed| missed == word) {
                    words.push(entry.clone());
                    sources.push((assignment.class, attempt.id));
                }
            }
        }
        let Some((latest, attempt)) = attempts.first().filter(|_| !words.is_empty()) else {
            return Err(Denied("You have no words left to learn.".into()));
        };
        let name = attempt.author.name();
        let game = replay(classes, name, words.into(), Hangman::RULES, "")?;
        Ok(Self {
            classes: Arc::clone(classes),
            session: Session::new(game, AlreadySaved, workers),
            seen: None,
            purpose: Purpose::Practice(sources),
            hides_answers: latest.digits().is_some(),
            picture: latest.picture,
        })
    }

    fn for_pupil(&self, mut snapshot: Snapshot<Hangman>) -> Snapshot<Hangman> {
        (snapshot.can_hint, snapshot.can_undo, snapshot.seed) = (false, false, None);
        if self.hides_answers {
            snapshot.timeline.conceal_answers();
        }
        snapshot
    }

    #[cfg(test)]
    pub(crate) fn snapshot(&self) -> Snapshot<Hangman> {
        self.for_pupil(self.session.snapshot(Viewer::Seat(PUPIL)))
    }

    /// Stores what a guess does, if it is allowed. One that cannot be stored is not made.
    fn store(&self, letter: char) -> Result<(), Refusal> {
        let before: &Hangman = self.session.game().state();
        let place = before.rounds.len() - 1;
        let mut after = before.clone();
        after.apply(&Move::Guess(letter))?;
        let has_ended = after.rounds[place].masked.is_over();
        let ended: Option<WordAttempt> = has_ended.then(|| after.attempts(PUPIL).remove(place));
        let storage = &self.classes.storage;
        let stored = match (&self.purpose, ended) {
            (Purpose::Marks(open), ended) => {
                let _only_change = lock(&open.live.windows);
                if self.is_taken_over() {
                    return Err(Refusal::TakenOver);
                }
                open.playable(&self.classes).ok_or(Refusal::Over)?;
                let mark = ended.map(|WordAttempt { word, found, .. }| Mark {
                    word,
                    outcome: if found {
                        Outcome::Found
                    } else {
                        Outcome::Missed
                    },
                });
                let stored = storage.add_guess(open.id, letter, mark.as_ref());
                if mark.is_some() || self.session.game().steps().is_empty() {
                    open.live.progress.announce();
                }
                stored
            }
            (Purpose::Practice(sources), Some(ended)) if ended.found => {
                let (class, attempt) = sources[place];
                let stored = storage.note_learnt(attempt, &ended.word);
                self.classes.live(class).progress.announce();
                stored
            }
            (Purpose::Practice(_), _) => Ok(()),
        };
        // The storage logs why, and tells the host.
        let unsaved = "The server could not save that guess, so it does not count. Try it again.";
        Ok(stored.map_err(|_| Denied(unsaved.into()))?)
    }
}

impl Client<Hangman> for ClassGame {
    fn look(&mut self) -> Option<Snapshot<Hangman>> {
        if let Purpose::Marks(open) = &self.purpose
            && let Some(name) = open.playable(&self.classes)
            && name != self.session.game().state().name(PUPIL)
        {
            // These moves have been replayed once already, and a name changes none of them.
            _ = self.session.rename(PUPIL, &name);
        }
        let snapshot = self
            .session
            .snapshot_if_changed(Viewer::Seat(PUPIL), &mut self.seen)?;
        Some(self.for_pupil(snapshot))
    }

    fn submit(
        &mut self,
        seen: &Snapshot<Hangman>,
        request: Request<Hangman>,
    ) -> Result<(), Refusal> {
        let Request::Move(Move::Guess(letter)) = request else {
            return Err(Denied("In class you can only guess letters.".into()).into());
        };
        if seen.revision != self.session.revision() {
            return Err(Refusal::Stale);
        }
        self.store(letter)?;
        self.session.submit(PUPIL, seen.revision, request)?;
        if self.session.game().state().phase == Phase::OfferingRetry {
            let finish = Request::Move(Move::Again(false));
            self.session
                .submit(PUPIL, self.session.revision(), finish)?;
        }
        Ok(())
    }

    fn progress(&self) -> Option<Progress> {
        None
    }

    /// The record has every word, and is for no history.
    fn finished(&self) -> Option<Playthrough<Hangman>> {
        None
    }

    fn is_taken_over(&self) -> bool {
        matches!(&self.purpose, Purpose::Marks(open) if open.window.is_taken_over.load(Relaxed))
    }

    fn is_gone(&self) -> bool {
        matches!(&self.purpose, Purpose::Marks(open) if open.playable(&self.classes).is_none())
    }
}

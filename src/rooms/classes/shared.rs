//! What the teacher and the pupils of a server's classes share.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, Weak};

use super::assignment::{AssignmentId, ClassId, Digits};
use super::attempt::AttemptId;
use super::changes::Changes;
use super::marks::Results;
use super::storage::ClassStorage;
use crate::engine::lock;
use crate::rooms::Denied;
use crate::session::Wake;
use crate::store::Clock;

/// Every class of a server.
pub(crate) struct Classes {
    pub(super) storage: Arc<dyn ClassStorage>,
    pub(super) clock: Clock,
    live: Mutex<HashMap<ClassId, Arc<LiveClass>>>,
}

/// What is known of one class only while the server runs.
#[derive(Default)]
pub(super) struct LiveClass {
    /// The window in which each attempt is open. It is locked for every change to the class, so
    /// that what was checked still holds when the change is stored.
    pub windows: Mutex<Windows>,
    /// The changes that can end someone's game or alter their name. A classmate's guess is none.
    pub rulings: Arc<Changes>,
    /// Those, and each name that is taken and each word that ends.
    pub progress: Arc<Changes>,
}

pub(super) type Windows = HashMap<AttemptId, Weak<Window>>;

/// One window's hold on an attempt.
pub(super) struct Window {
    pub is_taken_over: AtomicBool,
    pub wake: Wake,
}

impl LiveClass {
    fn announce_ruling(&self) {
        self.rulings.announce();
        self.progress.announce();
    }
}

impl Classes {
    pub(crate) fn new(storage: Arc<dyn ClassStorage>, clock: Clock) -> Self {
        Self {
            storage,
            clock,
            live: Mutex::default(),
        }
    }

    pub(super) fn live(&self, class: ClassId) -> Arc<LiveClass> {
        Arc::clone(lock(&self.live).entry(class).or_default())
    }

    /// Makes a change that everyone in a class may need to hear of.
    pub(super) fn rule<T>(
        &self,
        class: ClassId,
        change: impl FnOnce(&dyn ClassStorage) -> Result<T, Denied>,
    ) -> Result<T, Denied> {
        let live = self.live(class);
        let _only_change = lock(&live.windows);
        let outcome = change(self.storage.as_ref());
        live.announce_ruling();
        outcome
    }

    /// For when someone who may be a pupil has been renamed, banned or deleted.
    pub(crate) fn people_changed(&self) {
        for live in lock(&self.live).values() {
            live.announce_ruling();
        }
    }

    /// `None` if it has been deleted.
    pub(super) fn results(&self, id: AssignmentId) -> io::Result<Option<Results>> {
        let Some(assignment) = self.storage.assignment(id)? else {
            return Ok(None);
        };
        let attempts = self.storage.attempts_at(id)?;
        Ok(Some(Results {
            assignment,
            attempts,
        }))
    }

    pub(crate) fn has_open_lesson(&self) -> io::Result<bool> {
        Ok(!self.storage.open_lessons()?.is_empty())
    }

    pub(crate) fn lesson_with(&self, digits: Digits) -> io::Result<Option<AssignmentId>> {
        let lessons = self.storage.open_lessons()?;
        let found = lessons.into_iter().find(|&(own, ..)| own == digits);
        Ok(found.map(|(.., lesson)| lesson))
    }

    pub(crate) fn class_with_link(&self, link: &str) -> io::Result<Option<ClassId>> {
        let classes = self.storage.classes()?;
        let found = classes.into_iter().find(|class| class.link == link);
        Ok(found.map(|class| class.id))
    }

    /// The lesson to which a class's link leads: the latest that is on.
    pub(crate) fn lesson_of(&self, class: ClassId) -> io::Result<Option<(Digits, AssignmentId)>> {
        let lessons = self.storage.open_lessons()?;
        let found = lessons.into_iter().rfind(|&(_, own, _)| own == class);
        Ok(found.map(|(digits, _, lesson)| (digits, lesson)))
    }
}

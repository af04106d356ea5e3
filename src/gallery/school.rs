//! A teacher's desk and pupils' devices, on a server with no network.

use std::sync::Arc;

use super::driver::{Driver, STILL};
use super::server::{Links, Server};
use crate::catalogue::HostFiles;
use crate::menus::Multiplayer;
use crate::opening::Opening;
use crate::rooms::classes::{AssignmentId, Due, LessonVisit};
use crate::rooms::{SavedList, Visitor};
use crate::serve::ServerData;
use crate::store::HangmanArt;

/// They have the same letters, and are in no text of Recess's own.
pub(crate) const WORDS: [&str; 2] = ["bruce", "cuber"];
pub(crate) const MISS: &str = "qwxyzj";
pub(crate) const PHRASE: &str = "open-sesame";
pub(crate) const ROSTER: [&str; 30] = [
    "Ana",
    "Ben",
    "Cleo",
    "Dev",
    "Eli",
    "Fay",
    "Gus",
    "Hana",
    "Ivo",
    "Jo",
    "Kit",
    "Lena",
    "Max",
    "Noor",
    "Omar",
    "Pia",
    "Quinn",
    "Rosa",
    "Sami",
    "Tess",
    "Uma",
    "Vik",
    "Wren",
    "Xiomara",
    "Yusuf",
    "Zoë",
    "Alexandra M",
    "Alexandra P",
    "Émile",
    "Muhammad Ibrahim",
];

/// A server with one list, and its host's screen.
pub(crate) struct School {
    pub data: Arc<ServerData>,
    pub host: Visitor,
    pub desk: Driver,
}

pub(crate) fn list() -> SavedList {
    list_of(&WORDS)
}

fn list_of(words: &[&str]) -> SavedList {
    SavedList {
        name: "Week 1".into(),
        file: HostFiles::of_words(words.iter().map(|&word| (word, None)))
            .0
            .remove(0),
        is_shared: false,
    }
}

impl School {
    pub(crate) fn new(roster: &[&str]) -> Self {
        let Server {
            data,
            host: mut desk,
        } = Server::new(STILL);
        let host = data.database.host_named("Miss").unwrap();
        let mut host = Visitor::new(&data.rooms, host, Arc::new(|| ()));
        host.notes = vec![format!("Pass phrase: {PHRASE}")];
        host.links = Some(Arc::new(Links));
        host.desk().save_list(&list()).unwrap();
        host.teacher().unwrap().add_pupils(roster).unwrap();
        desk.app = desk.app.with(Multiplayer::Visiting(host.clone()));
        desk.go("Together", "Teach a class");
        Self { data, host, desk }
    }

    pub(crate) fn set(&self, due: Due) -> AssignmentId {
        self.set_words(&WORDS, due)
    }

    pub(crate) fn set_words(&self, words: &[&str], due: Due) -> AssignmentId {
        self.host
            .teacher()
            .unwrap()
            .set(&list_of(words), HangmanArt::Balloons, due)
            .unwrap()
    }

    pub(crate) fn tablet(&self, device: &str) -> Driver {
        let lesson = self
            .host
            .teacher()
            .unwrap()
            .assignments()
            .unwrap()
            .pop()
            .unwrap()
            .id;
        let visit = LessonVisit::new(&self.data.rooms.classes, lesson, device.into()).unwrap();
        Driver::open(STILL, |_| Opening::Lesson(visit))
    }

    /// In the game, on a tablet of their own.
    pub(crate) fn attend(&self, name: &str) -> Driver {
        let mut tablet = self.tablet(name);
        if tablet.shows("Another name") {
            tablet.click("Another name");
        }
        tablet.press(name).press("Enter Enter").expect("Word 1 of");
        tablet
    }

    pub(crate) fn at_home(&self, name: &str) -> Driver {
        let roster = self.host.teacher().unwrap().roster().unwrap();
        let pupil = roster.into_iter().find(|pupil| pupil.name == name).unwrap();
        let mut home = Driver::title();
        let visitor = Visitor::new(&self.data.rooms, pupil, Arc::new(|| ()));
        home.app = home.app.with(Multiplayer::Visiting(visitor));
        home.press("y");
        home
    }
}

//! Working out who is at a device. A page and an SSH client are asked the same questions.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::database::{Database, Device, DeviceKey, DeviceUse, Profile};
use super::gate::Gate;
use crate::engine::PersonId;
use crate::rooms::RoomCode;
use crate::rooms::classes::{AssignmentId, Classes, Digits};
use crate::rooms::names;
use crate::rooms::return_code::{code_in, split_user_name};

const WRONG_LINK: &str = "That link does not work here.";

/// All that a visitor has answered so far. An empty text is no answer.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Answers {
    /// Someone whom the device knows.
    pub person: Option<PersonId>,
    /// Someone whom the device is to forget.
    pub forget: Option<PersonId>,
    pub is_someone_else: bool,
    /// The secret of the class whose link they came by.
    pub class_link: String,
    /// It may be a code or a lesson's digits instead, and so may the phrase.
    pub name: String,
    pub phrase: String,
    pub code: String,
    /// Whether they will take a name like a taken one.
    pub has_no_code: bool,
}

/// Someone whom a device knows.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Known {
    pub id: PersonId,
    pub name: String,
}

/// What a visitor has yet to be asked.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind")]
pub(crate) enum Question {
    #[serde(rename = "ask-phrase")]
    Phrase,
    /// Whether to carry on as one of these.
    #[serde(rename = "ask-who")]
    Who { people: Vec<Known> },
    #[serde(rename = "ask-name")]
    Name,
    /// Whether they have the code of the guest who has their name.
    #[serde(rename = "ask-code")]
    Code { name: String },
    /// For the code on a card, at a class's link while no lesson is on.
    #[serde(rename = "ask-card")]
    Card,
}

/// What comes of a visitor's answers.
#[derive(Debug, PartialEq)]
pub(crate) enum Step {
    /// With what was wrong with the last answer, or an empty text.
    Ask(Question, String),
    In(PersonId),
    /// They are in this lesson and nowhere else, and have yet to say who they are.
    InLesson(Digits, AssignmentId),
    /// Nobody new comes in on a device that a banned guest has used.
    Banned,
}

/// What one connection has proved so far.
#[derive(Clone)]
pub(crate) struct SignIn {
    pub(super) gate: Arc<Gate>,
    pub(super) address: IpAddr,
    /// `None` for an SSH client with no key.
    pub(super) device: Option<DeviceKey>,
    /// The likeness of an SSH user name. A page has none.
    pub(super) login: Option<String>,
    pub(super) has_typed_phrase: bool,
    /// The room whose link they came by.
    pub(super) invited_to: Option<RoomCode>,
    /// What to say if they came by a link that is no good.
    link_problem: &'static str,
}

impl SignIn {
    pub(crate) fn new(gate: &Arc<Gate>, address: IpAddr, device: Option<DeviceKey>) -> Self {
        Self {
            gate: Arc::clone(gate),
            address,
            device,
            login: None,
            has_typed_phrase: false,
            invited_to: None,
            link_problem: "",
        }
    }

    pub(super) fn database(&self) -> &Database {
        &self.gate.data.database
    }

    pub(super) fn classes(&self) -> &Arc<Classes> {
        &self.gate.data.rooms.classes
    }

    pub(super) fn remembered(&self) -> io::Result<Device> {
        self.device
            .as_ref()
            .map_or(Ok(Device::default()), |key| self.database().device(key))
    }

    /// Whether it is right.
    pub(super) fn give_phrase(&mut self, typed: &str) -> bool {
        self.has_typed_phrase = self.has_typed_phrase || self.gate.is_phrase(self.address, typed);
        self.has_typed_phrase
    }

    pub(crate) fn give_link(&mut self, room: RoomCode, is_right: bool) {
        self.invited_to = self.gate.guess(self.address, || is_right.then_some(room));
        self.link_problem = match self.invited_to {
            Some(_) => "That room has closed.",
            None => self.gate.why_not(self.address, WRONG_LINK),
        };
    }

    /// Whose a code is, or else what to tell the visitor.
    pub(super) fn give_code(&self, code: &str) -> io::Result<Result<PersonId, String>> {
        let owner = self.gate.guess(self.address, || {
            self.database().owner_of_code(code).transpose()
        });
        let wrong = format!("No guest has the code {code}. Check it, and try again.");
        Ok(owner
            .transpose()?
            .ok_or_else(|| self.gate.why_not(self.address, &wrong).into()))
    }

    /// The lesson that has some digits, or else what to tell the visitor.
    pub(super) fn give_digits(&self, digits: Digits) -> io::Result<Result<AssignmentId, String>> {
        let lesson = self.gate.guess(self.address, || {
            self.classes().lesson_with(digits).transpose()
        });
        let wrong = format!(
            "No lesson is on with the digits {}. Check the board.",
            digits.spaced()
        );
        Ok(lesson
            .transpose()?
            .ok_or_else(|| self.gate.why_not(self.address, &wrong).into()))
    }

    pub(super) fn has_phrase(&self, device: &Device) -> bool {
        self.has_typed_phrase || self.gate.accepts(device.phrase.as_ref())
    }

    /// A new pass phrase shuts every device out, until it gives that, a link or a code.
    pub(super) fn may_carry_on(
        &self,
        device: &Device,
        (profile, used): &(Profile, DeviceUse),
    ) -> bool {
        self.has_phrase(device)
            || self.invited_to.is_some()
            || self.gate.accepts(profile.phrase.as_ref())
            || self.gate.accepts(used.phrase.as_ref())
    }

    /// Lets the visitor in, or says what to ask them next. It waits for the database.
    pub(crate) fn step(&mut self, answers: &Answers) -> io::Result<Step> {
        if let (Some(person), Some(key)) = (answers.forget, &self.device) {
            self.database().forget_on(key, person)?;
        }
        let typed = [&answers.name, &answers.phrase, &answers.code];
        let mut note = String::new();
        if let Some(digits) = typed.into_iter().find_map(|text| Digits::typed(text)) {
            match self.give_digits(digits)? {
                Ok(lesson) => return Ok(Step::InLesson(digits, lesson)),
                Err(why) => note = why,
            }
        }
        let [name, phrase, typed_code] = typed.map(|text| {
            if Digits::typed(text).is_some() {
                ""
            } else {
                text.trim()
            }
        });
        let mut code = code_in(name);
        let name: &str = if code.is_some() { "" } else { name };
        // A code is tried first, or a right one would count as a wrong phrase.
        match code_in(phrase)
            .map(|code| self.give_code(code))
            .transpose()?
        {
            Some(Ok(person)) => return Ok(Step::In(person)),
            _ if phrase.is_empty() || self.give_phrase(phrase) => {}
            Some(Err(why)) => note = why,
            None => {
                let wrong = "That is not the pass phrase, or a code.";
                note = self.gate.why_not(self.address, wrong).into();
            }
        }
        if !typed_code.is_empty() {
            code = code_in(typed_code).or(Some(typed_code));
        }
        match code.map(|code| self.give_code(code)).transpose()? {
            Some(Ok(person)) => return Ok(Step::In(person)),
            Some(Err(why)) => note = why,
            None => {}
        }
        let mut class = None;
        if !answers.class_link.is_empty() {
            let find = || {
                self.classes()
                    .class_with_link(&answers.class_link)
                    .transpose()
            };
            class = self.gate.guess(self.address, find).transpose()?;
            match class
                .map(|class| self.classes().lesson_of(class))
                .transpose()?
            {
                Some(Some((digits, lesson))) => return Ok(Step::InLesson(digits, lesson)),
                Some(None) => {}
                None => note = self.gate.why_not(self.address, WRONG_LINK).into(),
            }
        }
        let device = self.remembered()?;
        let is_meant = |profile: &Profile| match answers.person {
            Some(person) => profile.guest.id == person,
            None => {
                !name.is_empty()
                    && names::likeness(&profile.guest.name) == names::likeness(&names::tidy(name))
            }
        };
        let welcome = device
            .people
            .iter()
            .filter(|known| self.may_carry_on(&device, known));
        if let Some((profile, _)) = welcome.clone().find(|(profile, _)| is_meant(profile)) {
            return Ok(Step::In(profile.guest.id));
        }
        let people: Vec<Known> = welcome
            .filter(|(profile, _)| !profile.is_banned)
            .map(|(profile, _)| Known {
                id: profile.guest.id,
                name: profile.guest.name.clone(),
            })
            .collect();
        if !people.is_empty() && name.is_empty() && !answers.is_someone_else {
            return Ok(Step::Ask(Question::Who { people }, note));
        }
        if class.is_some() {
            return Ok(Step::Ask(Question::Card, note));
        }
        self.step_for_newcomer(&device, name, answers.has_no_code, note)
    }

    fn step_for_newcomer(
        &self,
        device: &Device,
        name: &str,
        has_no_code: bool,
        note: String,
    ) -> io::Result<Step> {
        let is_invited = self
            .invited_to
            .as_ref()
            .is_some_and(|room| self.gate.data.rooms.is_open(room));
        if !self.has_phrase(device) && !is_invited {
            return Ok(Step::Ask(
                Question::Phrase,
                if note.is_empty() {
                    self.link_problem.into()
                } else {
                    note
                },
            ));
        }
        if device.people.iter().any(|(profile, _)| profile.is_banned) {
            return Ok(Step::Banned);
        }
        if name.is_empty() {
            return Ok(Step::Ask(Question::Name, note));
        }
        if let Some(name) = self.database().taken_name(name)?.filter(|_| !has_no_code) {
            return Ok(Step::Ask(Question::Code { name }, note));
        }
        let person = self.database().add_person(name)?;
        if let Some(phrase) = self
            .gate
            .phrase
            .as_ref()
            .filter(|_| self.has_phrase(device))
        {
            self.database().remember_phrase(person, None, phrase)?;
        }
        Ok(Step::In(person))
    }

    /// What an SSH user name answers. A client that cannot be asked gets the likeliest answers.
    pub(super) fn answers_of_user(&self, user: &str, can_be_asked: bool) -> io::Result<Answers> {
        let people = self.remembered()?.people;
        let own = |is_own: &dyn Fn(&Profile, &DeviceUse) -> bool| {
            people
                .iter()
                .find(|(profile, used)| is_own(profile, used))
                .map(|(profile, _)| profile.guest.id)
        };
        let person = own(&|profile, _| Some(names::likeness(&profile.guest.name)) == self.login)
            .or_else(|| own(&|_, used| used.login == self.login))
            .or_else(|| {
                own(&|profile, _| Some(names::stem_and_number(&profile.guest.name).0) == self.login)
            })
            .or_else(|| own(&|_, _| !can_be_asked));
        let name: String = if people.is_empty() {
            names::tidy(split_user_name(user).0)
        } else {
            String::new()
        };
        Ok(Answers {
            person,
            name,
            has_no_code: !can_be_asked,
            ..Answers::default()
        })
    }
}

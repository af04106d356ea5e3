//! What a page and the server say to each other.
//!
//! Text messages are JSON. Binary ones are frames, or else plain text for a screen reader.

use serde::{Deserialize, Serialize};

use crate::engine::PersonId;
use crate::serve::sign_in::{Answers, Question};
use crate::tui::BrowserInput;

/// What a browser says first, and again with each answer that it was asked for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Hello {
    #[serde(flatten)]
    pub answers: Answers,
    /// The visit to carry on with, if that is still waiting.
    pub visit: String,
    pub room: String,
    pub token: String,
    pub watch: bool,
    pub plain: bool,
    pub touch: bool,
    pub columns: u32,
    pub rows: u32,
}

/// What a browser says once it is in.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Incoming {
    Input(BrowserInput),
    Resize([u32; 2]),
    Line(String),
    /// Asks for a [`Outgoing::Pong`], by which the page knows that the network is still there.
    Ping,
}

/// What the server sends.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(in crate::serve) enum Outgoing {
    /// With whom to come back as, after a reload or a lost network.
    Welcome {
        person: PersonId,
    },
    /// With the digits to come back by.
    Lesson {
        digits: String,
    },
    /// For plain text: the room to come back to, and whether to a seat.
    Room {
        room: Option<(String, bool)>,
        link: Option<String>,
    },
    /// For plain text: it is this guest's turn.
    Turn,
    /// For plain text: whether the next line is to be hidden as it is typed.
    Secret {
        is_secret: bool,
    },
    /// A visit has begun or is carried on. With the inputs that it has had, so that the page can
    /// send again those that were lost.
    Visit {
        id: String,
        inputs: u64,
    },
    Pong {
        inputs: u64,
    },
    /// Why the visit is ending.
    Goodbye {
        line: String,
        then: Afterwards,
    },
    #[serde(skip)]
    Bytes(Vec<u8>),
    #[serde(untagged)]
    Ask {
        #[serde(flatten)]
        question: Question,
        note: String,
        /// Whether to ask for a lesson's digits first.
        is_lesson_on: bool,
    },
}

/// What a page does once its visit has ended.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(in crate::serve) enum Afterwards {
    ComeBack,
    /// For its user to start again.
    Wait,
    AskWho,
}

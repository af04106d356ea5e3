//! One browser's socket: logging in, and then input one way and screens the other.
//!
//! Text messages are JSON. Binary ones are frames, or else plain text for a screen reader.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{Message as SocketMessage, WebSocket, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::{Peer, access};
use crate::engine::PersonId;
use crate::rooms::RoomCode;
use crate::serve::connection::{Connection, GuestOutput, Outlet};
use crate::serve::database::DeviceKey;
use crate::serve::dismissal::Dismissal;
use crate::serve::guest::{self, Arrival, GuestRequest};
use crate::serve::limits::{self, PACKET, TokenBucket};
use crate::serve::sign_in::{Answers, Question, SignIn, Step};
use crate::tui::{BrowserInput, Message};

/// In bytes. The longest thing that is sent is a pasted word list.
const LARGEST_MESSAGE: usize = 32 << 10;
const NO_COOKIE: &str =
    "Recess needs its one cookie to know you. Allow it, and load the page again.";

/// What a browser says first, and again with each answer that it was asked for.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Hello {
    #[serde(flatten)]
    answers: Answers,
    room: String,
    token: String,
    watch: bool,
    plain: bool,
    columns: u32,
    rows: u32,
}

/// What a browser says once it is in.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Incoming {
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
    },
    Pong,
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

pub(super) async fn upgrade(
    State(peer): State<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let key = access::key(&headers);
    let address = peer.counted_address(&headers);
    let upgrade = upgrade
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        .read_buffer_size(4 << 10);
    upgrade.on_upgrade(move |socket| async move {
        let ended =
            Connection::wait_for_end(Arc::downgrade(&peer.connection), peer.deadline.clone());
        let mut browser = Browser {
            socket,
            allowance: TokenBucket::of_input(),
            peer,
        };
        // An error means that the browser has gone.
        tokio::select! { _ = browser.visit(key, address) => {}, () = ended => {} }
        browser.peer.connection.send(Message::Quit);
    })
}

/// A browser that has opened its socket.
struct Browser {
    socket: WebSocket,
    allowance: TokenBucket,
    peer: Peer,
}

impl Browser {
    async fn send(&mut self, outgoing: Outgoing) -> io::Result<()> {
        let message: SocketMessage = match outgoing {
            Outgoing::Bytes(bytes) => bytes.into(),
            other => serde_json::to_string(&other)?.into(),
        };
        tokio::time::timeout(limits::WRITE, self.socket.send(message))
            .await?
            .map_err(io::Error::other)
    }

    /// The next message, whatever its kind. One that is over the allowance is an error.
    async fn receive(&mut self) -> io::Result<Vec<u8>> {
        let message = self
            .socket
            .recv()
            .await
            .ok_or(io::ErrorKind::UnexpectedEof)?
            .map_err(io::Error::other)?;
        let bytes = message.into_data();
        if self.allowance.spend(bytes.len() + PACKET) {
            Ok(bytes.into())
        } else {
            Err(io::ErrorKind::QuotaExceeded.into())
        }
    }

    async fn refuse(&mut self, line: &str) -> io::Result<()> {
        self.send(Outgoing::Goodbye {
            line: line.into(),
            then: Afterwards::Wait,
        })
        .await
    }

    async fn visit(&mut self, key: Option<DeviceKey>, address: IpAddr) -> io::Result<()> {
        if key.is_none() {
            return self.refuse(NO_COOKIE).await;
        }
        let state = Arc::clone(&self.peer.state);
        let mut sign_in = SignIn::new(&state.gate, address, key);
        let mut tried_token = String::new();
        loop {
            let hello: Hello = serde_json::from_slice(&self.receive().await?)?;
            if !hello.token.is_empty() && hello.token != tried_token {
                let room = RoomCode::typed(&hello.room);
                let token = state.links.as_ref().and_then(|links| links.token(&room));
                sign_in.give_link(room, token.as_ref() == Some(&hello.token));
                tried_token.clone_from(&hello.token);
            }
            let answers = hello.answers.clone();
            let (step, is_lesson_on);
            // It waits for the database, which the thread that carries the connections must not.
            (step, is_lesson_on, sign_in) = tokio::task::spawn_blocking(move || {
                // A failure has been logged, and digits are still taken.
                let is_lesson_on = sign_in.classes().has_open_lesson().unwrap_or(false);
                (sign_in.step(&answers), is_lesson_on, sign_in)
            })
            .await?;
            match step {
                Ok(Step::In(person)) => {
                    self.send(Outgoing::Welcome { person }).await?;
                    return self.play(Arrival::Known(sign_in, person), &hello).await;
                }
                Ok(Step::InLesson(digits, lesson)) => {
                    let digits = digits.to_string();
                    self.send(Outgoing::Lesson { digits }).await?;
                    return self.play(Arrival::InLesson(sign_in, lesson), &hello).await;
                }
                Ok(Step::Ask(question, note)) => {
                    self.send(Outgoing::Ask {
                        question,
                        note,
                        is_lesson_on,
                    })
                    .await?
                }
                Ok(Step::Banned) => return self.refuse(&Dismissal::Banned.to_string()).await,
                Err(error) => {
                    return self
                        .refuse(&format!("The server cannot let you in: {error}."))
                        .await;
                }
            }
        }
    }

    async fn play(&mut self, arrival: Arrival, hello: &Hello) -> io::Result<()> {
        let (state, connection) = (
            Arc::clone(&self.peer.state),
            Arc::clone(&self.peer.connection),
        );
        connection.log_in();
        let (sender, messages) = std::sync::mpsc::channel();
        // It holds one frame, so a slow browser's frames are skipped and never queued.
        let (outlet, mut outgoing) = mpsc::channel(1);
        connection.attach(sender.clone());
        connection.note_activity();
        let room: String = hello
            .room
            .chars()
            .filter(|&c| c.is_alphanumeric() || c == '-')
            .collect();
        let request = GuestRequest {
            arrival,
            command: match (room.as_str(), hello.watch) {
                ("", _) => String::new(),
                (_, true) => format!("watch {room}"),
                (_, false) => format!("join {room}"),
            },
            window: (!hello.plain).then(|| limits::window(hello.columns, hello.rows)),
            variables: HashMap::from([
                ("COLORTERM".into(), "truecolor".into()),
                ("TERM".into(), "xterm".into()),
            ]),
            sender,
            messages,
        };
        let output = GuestOutput {
            outlet: Outlet::Browser(outlet),
            runtime: state.runtime.clone(),
            is_broken: false,
        };
        let shared = (Arc::clone(&state), Arc::clone(&connection));
        std::thread::Builder::new()
            .spawn(move || guest::run(&shared.0, &shared.1, request, output))?;
        loop {
            tokio::select! {
                next = outgoing.recv() => match next {
                    Some(next) => self.send(next).await?,
                    None => return Ok(()),
                },
                bytes = self.receive() => {
                    let message = match serde_json::from_slice(&bytes?) {
                        Ok(Incoming::Input(input)) => Message::Input(input.into()),
                        Ok(Incoming::Resize([columns, rows])) if self.allowance.spend(4 * PACKET) => Message::Resize(limits::window(columns, rows)),
                        Ok(Incoming::Line(line)) => Message::Bytes((line + "\n").into()),
                        Ok(Incoming::Ping) => {
                            self.send(Outgoing::Pong).await?;
                            continue;
                        }
                        Ok(Incoming::Resize(_)) | Err(_) => continue,
                    };
                    if connection.dismissal().is_none() {
                        connection.send(message);
                        connection.note_activity();
                    }
                }
            }
        }
    }
}

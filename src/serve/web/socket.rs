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
use crate::engine::lock;
use crate::rooms::{GuestId, RoomCode};
use crate::serve::connection::{Connection, GuestOutput, Outlet};
use crate::serve::guest::{self, GuestRequest};
use crate::serve::limits::{self, PACKET, TokenBucket};
use crate::serve::login::{Credentials, Identity, TOO_MANY_GUESSES};
use crate::tui::{BrowserInput, Message};

/// In bytes. The longest thing that is sent is a pasted word list.
const LARGEST_MESSAGE: usize = 32 << 10;
const NO_COOKIE: &str =
    "Recess needs its one cookie to know you. Allow it, and load the page again.";

/// What a browser says first, and again with each answer that it was asked for.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Hello {
    name: String,
    phrase: String,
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
    AskName {
        note: String,
    },
    AskPhrase {
        note: String,
    },
    Welcome,
    Pong,
    /// Why the visit is ending, and whether the page should keep trying to come back.
    Goodbye {
        line: String,
        retry: bool,
    },
    #[serde(skip)]
    Bytes(Vec<u8>),
}

pub(super) async fn upgrade(
    State(peer): State<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let key = access::key(&headers);
    let guesser = limits::network(access::guesser(
        peer.address,
        &headers,
        peer.state.public_url.as_ref(),
    ));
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
        tokio::select! { _ = browser.visit(key, guesser) => {}, () = ended => {} }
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

    async fn visit(&mut self, key: Option<GuestId>, guesser: IpAddr) -> io::Result<()> {
        let Some(key) = key else {
            return self
                .send(Outgoing::Goodbye {
                    line: NO_COOKIE.into(),
                    retry: false,
                })
                .await;
        };
        let mut credentials = Credentials::new(&self.peer.state, guesser);
        credentials.give_key(key).await?;
        loop {
            let hello: Hello = serde_json::from_slice(&self.receive().await?)?;
            match self.log_in(&mut credentials, &hello, guesser).await? {
                Ok(identity) => return self.play(identity, &hello).await,
                Err(question) => self.send(question).await?,
            }
        }
    }

    /// The guest, or else what has yet to be asked.
    async fn log_in(
        &mut self,
        credentials: &mut Credentials,
        hello: &Hello,
        guesser: IpAddr,
    ) -> io::Result<Result<Identity, Outgoing>> {
        let state = &self.peer.state;
        credentials.give_user_name(hello.name.trim()).await?;
        let mut identity = match credentials.identity() {
            Ok(identity) => identity,
            Err(note) => return Ok(Err(Outgoing::AskName { note })),
        };
        if credentials.needs_phrase()
            && (hello.phrase.is_empty() || !credentials.give_phrase(&hello.phrase))
        {
            let room = RoomCode::typed(&hello.room);
            let token = state.links.as_ref().and_then(|links| links.token(&room));
            let has_token = !hello.token.is_empty()
                && credentials.guess(|| token.as_ref() == Some(&hello.token));
            if !has_token {
                let note: &str = match (hello.phrase.is_empty(), hello.token.is_empty()) {
                    _ if lock(&state.wrong_phrases).are_used_up(guesser) => TOO_MANY_GUESSES,
                    (false, _) => "That is not the pass phrase.",
                    (true, false) => "That link does not work here.",
                    (true, true) => "",
                };
                return Ok(Err(Outgoing::AskPhrase { note: note.into() }));
            }
            identity.only_room = Some(room);
        }
        if hello.name.trim().is_empty() && !credentials.is_stored_guest().await? {
            return Ok(Err(Outgoing::AskName {
                note: String::new(),
            }));
        }
        Ok(Ok(identity))
    }

    async fn play(&mut self, identity: Identity, hello: &Hello) -> io::Result<()> {
        let (state, connection) = (
            Arc::clone(&self.peer.state),
            Arc::clone(&self.peer.connection),
        );
        connection.log_in();
        self.send(Outgoing::Welcome).await?;
        let (sender, messages) = std::sync::mpsc::channel();
        // It holds one frame, so a slow browser's frames are skipped and never queued.
        let (outlet, mut outgoing) = mpsc::channel(1);
        connection.attach(sender.clone());
        connection.end_in(state.limits.idle);
        let room: String = hello
            .room
            .chars()
            .filter(|&c| c.is_alphanumeric() || c == '-')
            .collect();
        let request = GuestRequest {
            identity: Ok(identity),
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
                        connection.end_in(state.limits.idle);
                    }
                }
            }
        }
    }
}

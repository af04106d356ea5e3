//! A page that has opened its socket: it says who is there, and begins a visit or carries on with one.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::http::HeaderMap;
use axum::response::Response;
use tokio::sync::mpsc;

use super::messages::{Hello, Outgoing};
use super::relay::{Owner, Relay, Who};
use super::socket::Socket;
use super::{Peer, access};
use crate::menus::FrontEnd;
use crate::rooms::RoomCode;
use crate::serve::connection::{Connection, GuestOutput, Outlet};
use crate::serve::database::DeviceKey;
use crate::serve::dismissal::Dismissal;
use crate::serve::guest::{self, Arrival, GuestRequest};
use crate::serve::limits;
use crate::serve::sign_in::{SignIn, Step};
use crate::tui::Message;

/// In bytes. The longest thing that is sent is a pasted word list.
const LARGEST_MESSAGE: usize = 32 << 10;
const NO_COOKIE: &str =
    "Recess needs its one cookie to know you. Allow it, and load the page again.";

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
        // An error means that the browser has gone.
        tokio::select! { _ = arrive(&peer, Socket::new(socket), key, address) => {}, () = ended => {} }
        peer.connection.send(Message::Quit);
    })
}

async fn arrive(
    peer: &Peer,
    mut socket: Socket,
    key: Option<DeviceKey>,
    address: IpAddr,
) -> io::Result<()> {
    let Some(key) = key else {
        return socket.refuse(NO_COOKIE).await;
    };
    let state = &peer.state;
    let mut sign_in = SignIn::new(&state.gate, address, Some(key.clone()));
    let mut tried_token = String::new();
    let (hello, arrival, who) = loop {
        let hello: Hello = serde_json::from_slice(&socket.receive().await?)?;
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
                socket.send(Outgoing::Welcome { person }).await?;
                break (hello, Arrival::Known(sign_in, person), Who::Person(person));
            }
            Ok(Step::InLesson(digits, lesson)) => {
                let digits = digits.to_string();
                socket.send(Outgoing::Lesson { digits }).await?;
                break (
                    hello,
                    Arrival::InLesson(sign_in, lesson),
                    Who::Lesson(lesson),
                );
            }
            Ok(Step::Ask(question, note)) => {
                socket
                    .send(Outgoing::Ask {
                        question,
                        note,
                        is_lesson_on,
                    })
                    .await?
            }
            Ok(Step::Banned) => return socket.refuse(&Dismissal::Banned.to_string()).await,
            Err(error) => {
                return socket
                    .refuse(&format!("The server cannot let you in: {error}."))
                    .await;
            }
        }
    };
    let owner = Owner(key, who);
    let Some(mut socket) = state.page_visits.carry_on(&owner, &hello, socket) else {
        return Ok(());
    };
    let outgoing = start_guest(peer, arrival, &hello)?;
    let mut relay = Relay::new(peer, outgoing);
    if hello.plain {
        // Plain text begins afresh, since a page that comes back may have lost what was said.
        relay.carry(&mut socket).await
    } else {
        relay.run(socket, owner).await
    }
}

/// Starts the guest's thread, and returns what comes from it.
fn start_guest(
    peer: &Peer,
    arrival: Arrival,
    hello: &Hello,
) -> io::Result<mpsc::Receiver<Outgoing>> {
    let (state, connection) = (Arc::clone(&peer.state), Arc::clone(&peer.connection));
    connection.log_in();
    let (sender, messages) = std::sync::mpsc::channel();
    // It holds one frame, so a slow browser's frames are skipped and never queued.
    let (outlet, outgoing) = mpsc::channel(1);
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
        front_end: if hello.touch {
            FrontEnd::TouchPage
        } else {
            FrontEnd::Page
        },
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
    std::thread::Builder::new().spawn(move || guest::run(&state, &connection, request, output))?;
    Ok(outgoing)
}

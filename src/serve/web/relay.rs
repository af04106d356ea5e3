//! Carries input one way and screens the other, for a visit that may outlast its socket.

use std::collections::HashMap;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

use ratatui::layout::Size;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::Peer;
use super::messages::{Hello, Incoming, Outgoing};
use super::socket::Socket;
use crate::engine::{PersonId, lock};
use crate::rooms::classes::AssignmentId;
use crate::rooms::{RoomCode, WebLinks};
use crate::serve::database::DeviceKey;
use crate::serve::limits::{self, PACKET};
use crate::tui::Message;

/// How often a guest's screens are told how long their page has been gone.
const ABSENCE_CHECK: Duration = Duration::from_secs(5);
const MOVED: &str = "This has moved to another tab.";

/// A page that has come back to its visit.
struct Return {
    socket: Socket,
    window: Size,
}

/// Who is at a device, once they have signed in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Who {
    Person(PersonId),
    Lesson(AssignmentId),
}

/// Whose a visit is. Nobody else can carry on with it.
#[derive(PartialEq)]
pub(super) struct Owner(pub DeviceKey, pub Who);

/// The visits that a page could come back to, by their ids.
#[derive(Default)]
pub(in crate::serve) struct PageVisits(Mutex<HashMap<String, (Owner, mpsc::Sender<Return>)>>);

impl PageVisits {
    fn add(&self, id: &str, owner: Owner) -> mpsc::Receiver<Return> {
        let (sender, returns) = mpsc::channel(1);
        let mut visits = lock(&self.0);
        visits.retain(|_, (_, sender)| !sender.is_closed());
        visits.insert(id.into(), (owner, sender));
        returns
    }

    /// Hands a socket to the visit that it names. It is given back if its owner has no such visit.
    pub(super) fn carry_on(&self, owner: &Owner, hello: &Hello, socket: Socket) -> Option<Socket> {
        let visits = lock(&self.0);
        let Some((_, sender)) = visits.get(&hello.visit).filter(|(own, _)| own == owner) else {
            return Some(socket);
        };
        let window = limits::window(hello.columns, hello.rows);
        let refused = sender.try_send(Return { socket, window }).err();
        refused.map(|error| error.into_inner().socket)
    }
}

/// The link between one guest's thread and whichever socket their page has now.
pub(super) struct Relay<'a> {
    peer: &'a Peer,
    id: String,
    outgoing: mpsc::Receiver<Outgoing>,
    inputs: u64,
}

impl<'a> Relay<'a> {
    pub(super) fn new(peer: &'a Peer, outgoing: mpsc::Receiver<Outgoing>) -> Self {
        let id = format!("{:032x}", rand::random::<u128>());
        Self {
            peer,
            id,
            outgoing,
            inputs: 0,
        }
    }

    /// Runs until the guest's thread ends, through reloads and lost networks.
    pub(super) async fn run(&mut self, mut socket: Socket, owner: Owner) -> io::Result<()> {
        let mut returns = self.peer.state.page_visits.add(&self.id, owner);
        loop {
            let back = tokio::select! {
                ended = self.carry(&mut socket) => match ended {
                    Err(error) if error.kind() != io::ErrorKind::QuotaExceeded => {
                        drop(socket);
                        self.wait_for_return(&mut returns).await
                    }
                    ended => return ended,
                },
                back = returns.recv() => {
                    // The old socket is most likely dead, and must hold nothing up.
                    tokio::spawn(async move { socket.refuse(MOVED).await });
                    back
                }
            };
            let Some(back) = back else { return Ok(()) };
            socket = back.socket;
            let connection = &self.peer.connection;
            connection.log_in();
            connection.send(Message::Resize(back.window));
            connection.send(Message::Resumed);
        }
    }

    /// `None` if the guest's screens give up first.
    async fn wait_for_return(&mut self, returns: &mut mpsc::Receiver<Return>) -> Option<Return> {
        let connection = &self.peer.connection;
        connection.make_way();
        let left = Instant::now();
        let mut checks = tokio::time::interval(ABSENCE_CHECK);
        loop {
            tokio::select! {
                back = returns.recv() => return back,
                _ = checks.tick() => connection.send(Message::Absent(left.elapsed())),
                // Nobody is there to see it.
                next = self.outgoing.recv() => drop(next?),
            }
        }
    }

    /// Runs until the guest's thread ends. An error means that the socket has ended first.
    pub(super) async fn carry(&mut self, socket: &mut Socket) -> io::Result<()> {
        let (id, inputs) = (self.id.clone(), self.inputs);
        socket.send(Outgoing::Visit { id, inputs }).await?;
        loop {
            tokio::select! {
                next = self.outgoing.recv() => match next {
                    Some(next) => socket.send(self.with_link(next)).await?,
                    None => return Ok(()),
                },
                bytes = socket.receive() => self.take_in(&bytes?, socket).await?,
            }
        }
    }

    fn with_link(&self, mut outgoing: Outgoing) -> Outgoing {
        if let Outgoing::Room {
            room: Some((code, _)),
            link,
        } = &mut outgoing
        {
            let links = self.peer.state.links.as_ref();
            *link = links.map(|links| links.to_room(&RoomCode(code.clone())));
        }
        outgoing
    }

    async fn take_in(&mut self, bytes: &[u8], socket: &mut Socket) -> io::Result<()> {
        let message = match serde_json::from_slice(bytes) {
            Ok(Incoming::Input(input)) => {
                self.inputs += 1;
                Message::Input(input.into())
            }
            Ok(Incoming::Line(line)) => {
                self.inputs += 1;
                Message::Bytes((line + "\n").into())
            }
            Ok(Incoming::Resize([columns, rows])) if socket.allowance.spend(4 * PACKET) => {
                Message::Resize(limits::window(columns, rows))
            }
            Ok(Incoming::Ping) => {
                return socket
                    .send(Outgoing::Pong {
                        inputs: self.inputs,
                    })
                    .await;
            }
            Ok(Incoming::Resize(_)) | Err(_) => return Ok(()),
        };
        let connection = &self.peer.connection;
        if connection.dismissal().is_none() {
            connection.send(message);
            connection.note_activity();
        }
        Ok(())
    }
}

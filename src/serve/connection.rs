//! One connection: when it must end, and the way to and from its guest's thread.

use std::io::{self, Write};
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::{Instant, timeout, timeout_at};

use super::dismissal::Dismissal;
use super::limits::{Limits, WRITE};
use super::web::{Afterwards, Outgoing};
use crate::engine::lock;
use crate::rooms::RoomCode;
use crate::tui::Message;

/// SSH's number for that stream.
const STANDARD_ERROR: u32 = 1;
/// How long a connection outlasts its guest, for the last lines to arrive.
const LINGER: Duration = Duration::from_secs(10);

/// One connection's address, its deadline, and the way to its guest's thread.
pub(super) struct Connection {
    /// `None` for a proxy's, until its request has named the visitor's.
    pub address: Mutex<Option<IpAddr>>,
    idle: Duration,
    /// Whether the guest is waiting for someone else in a room.
    is_waiting: AtomicBool,
    deadline: watch::Sender<Instant>,
    is_logged_in: AtomicBool,
    /// While a guest's thread is running.
    inbox: Mutex<Option<Sender<Message>>>,
    /// Why the server sent the guest away.
    dismissal: Mutex<Option<Dismissal>>,
}

impl Connection {
    pub(super) fn new(
        address: Option<IpAddr>,
        limits: &Limits,
    ) -> (Arc<Self>, watch::Receiver<Instant>) {
        let (deadline, watched) = watch::channel(Instant::now() + limits.login);
        let connection = Self {
            address: Mutex::new(address),
            idle: limits.idle,
            is_waiting: false.into(),
            deadline,
            is_logged_in: false.into(),
            inbox: Mutex::default(),
            dismissal: Mutex::default(),
        };
        (Arc::new(connection), watched)
    }

    /// Returns when the connection has ended, or has to.
    pub(super) async fn wait_for_end(
        connection: Weak<Self>,
        mut deadline: watch::Receiver<Instant>,
    ) {
        loop {
            let at = *deadline.borrow_and_update();
            match timeout_at(at, deadline.changed()).await {
                Ok(Ok(())) => {}
                Ok(Err(_)) => return,
                Err(_) => match connection
                    .upgrade()
                    .filter(|connection| connection.has_guest() && connection.dismissal().is_none())
                {
                    Some(connection) if connection.is_waiting.load(Relaxed) => {
                        connection.note_activity()
                    }
                    Some(connection) => connection.dismiss(Dismissal::Idle),
                    None => return,
                },
            }
        }
    }

    pub(super) fn end_in(&self, time: Duration) {
        self.deadline.send_replace(Instant::now() + time);
    }

    /// Starts the guest's idle time afresh.
    pub(super) fn note_activity(&self) {
        self.end_in(self.idle);
    }

    /// Waiting for a friend is not being idle, so the idle time starts when the wait ends.
    pub(super) fn note_waiting(&self, is_waiting: bool) {
        if self.is_waiting.swap(is_waiting, Relaxed) && !is_waiting && self.dismissal().is_none() {
            self.note_activity();
        }
    }

    pub(super) fn log_in(&self) {
        self.is_logged_in.store(true, Relaxed);
    }

    /// Has the connection be the first to go at a limit, until it logs in again.
    pub(super) fn make_way(&self) {
        self.is_logged_in.store(false, Relaxed);
    }

    pub(super) fn is_logged_in(&self) -> bool {
        self.is_logged_in.load(Relaxed)
    }

    pub(super) fn has_guest(&self) -> bool {
        lock(&self.inbox).is_some()
    }

    pub(super) fn attach(&self, inbox: Sender<Message>) {
        *lock(&self.inbox) = Some(inbox);
    }

    pub(super) fn detach(&self) {
        *lock(&self.inbox) = None;
        self.end_in(LINGER);
    }

    pub(super) fn send(&self, message: Message) {
        if let Some(inbox) = &*lock(&self.inbox) {
            _ = inbox.send(message);
        }
    }

    pub(super) fn dismissal(&self) -> Option<Dismissal> {
        *lock(&self.dismissal)
    }

    /// Ends the guest's visit, with a line that says why.
    pub(super) fn dismiss(&self, why: Dismissal) {
        if lock(&self.dismissal).replace(why).is_none() {
            self.send(Message::Quit);
            self.end_in(LINGER);
        }
    }
}

/// The way to a guest.
pub(super) enum Outlet {
    Ssh(ChannelWriteHalf<Msg>),
    Browser(tokio::sync::mpsc::Sender<Outgoing>),
}

/// A guest's screen. A write waits until it is taken, so frames are skipped and never queued.
pub(super) struct GuestOutput {
    pub outlet: Outlet,
    pub runtime: Handle,
    pub is_broken: bool,
}

impl GuestOutput {
    pub(super) fn is_browser(&self) -> bool {
        matches!(self.outlet, Outlet::Browser(_))
    }

    fn wait_for<E>(&self, sent: impl Future<Output = Result<(), E>>) -> bool {
        !self.is_broken
            && matches!(
                self.runtime.block_on(async { timeout(WRITE, sent).await }),
                Ok(Ok(()))
            )
    }

    pub(super) fn write_lines(&mut self, text: &str, has_terminal: bool) -> io::Result<()> {
        self.write_all(&with_line_ends(text, has_terminal))
    }

    /// Tells a page what plain text has no words for. An SSH guest is told nothing.
    pub(super) fn tell_page(&self, notice: Outgoing) {
        if let Outlet::Browser(outlet) = &self.outlet {
            self.wait_for(outlet.send(notice));
        }
    }

    /// Tells a page of plain text which room to come back to, and whether to a seat.
    pub(super) fn note_room(&self, room: Option<(RoomCode, bool)>) {
        let room = room.map(|(code, is_seated)| (code.0, is_seated));
        self.tell_page(Outgoing::Room { room, link: None });
    }

    /// Ends the visit, with a line that says why if it ended badly. Over SSH that goes to standard
    /// error, so that a redirected file never gets it.
    pub(super) fn close(
        &self,
        status: u32,
        line: Option<&str>,
        has_terminal: bool,
        then: Afterwards,
    ) {
        match &self.outlet {
            Outlet::Browser(outlet) => {
                let line = line.unwrap_or_default();
                self.wait_for(outlet.send(Outgoing::Goodbye {
                    line: line.into(),
                    then,
                }))
            }
            Outlet::Ssh(channel) => self.wait_for(async {
                if let Some(line) = line {
                    channel
                        .extended_data_bytes(
                            STANDARD_ERROR,
                            with_line_ends(&format!("{line}\n"), has_terminal),
                        )
                        .await?;
                }
                channel.exit_status(status).await?;
                channel.eof().await?;
                channel.close().await
            }),
        };
    }
}

impl Write for GuestOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_broken = !match &self.outlet {
            Outlet::Ssh(channel) => self.wait_for(channel.data_bytes(bytes.to_vec())),
            Outlet::Browser(outlet) => self.wait_for(outlet.send(Outgoing::Bytes(bytes.to_vec()))),
        };
        if self.is_broken {
            Err(io::ErrorKind::BrokenPipe.into())
        } else {
            Ok(bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A terminal in raw mode needs a carriage return with each new line.
fn with_line_ends(text: &str, has_terminal: bool) -> Vec<u8> {
    if has_terminal {
        text.replace('\n', "\r\n").into()
    } else {
        text.into()
    }
}

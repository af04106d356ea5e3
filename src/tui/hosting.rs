//! What the full screen needs in order to host, or to show a server that is running already.

use std::any::Any;
use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use ratatui::layout::Size;

use super::event_loop::{Message, Stop, Window};
use super::painter::{ENTER, LEAVE};
use crate::rooms::Visitor;
use crate::session::Wake;
use crate::store::{Config, Store};

/// What the host wants a server for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Rooms,
    Desk,
}

/// Starts servers, and finds those that are running.
pub(crate) trait Host: Sync {
    /// Logs in to the server that another process is running on this store's folder, if there is one.
    fn join_running(
        &self,
        store: &Store,
        destination: Destination,
        wake: Wake,
    ) -> Result<Option<Box<dyn RemoteScreen>>, String>;

    /// Where a server could listen, the likeliest first. There is at least one.
    fn offers(&self, config: &Config) -> Vec<ListenOffer>;

    /// Starts a server and signs its host in. Dropping the second value stops it.
    fn start(
        &self,
        store: &Store,
        config: &Config,
        listen: &str,
        wake: Wake,
    ) -> Result<(Visitor, Box<dyn Any>), String>;
}

/// An address and port that a server could listen on.
pub(crate) struct ListenOffer {
    pub listen: String,
    /// Who could reach it.
    pub about: String,
}

/// A full screen that another process draws. It wakes the event loop when it has output.
pub(crate) trait RemoteScreen {
    fn open(&mut self, size: Size) -> io::Result<()>;

    /// Passes on what the terminal sent.
    fn send(&mut self, bytes: Vec<u8>);

    fn resize(&mut self, size: Size);

    /// What has come for the terminal since the last call. `None` once the screen has ended.
    fn take_output(&mut self) -> Option<Vec<u8>>;
}

/// Lends the terminal to a remote screen until that ends. Returns why the app must stop, if it must.
pub(super) fn relay(
    remote: &mut dyn RemoteScreen,
    out: &mut impl Write,
    window: &mut Window,
    messages: &Receiver<Message>,
) -> io::Result<Option<Stop>> {
    // The remote screen takes the terminal over and gives it back by itself.
    out.write_all(LEAVE.as_bytes())?;
    let mut stop = None;
    while let Some(bytes) = remote.take_output() {
        out.write_all(&bytes)?;
        out.flush()?;
        // The last output may have come with the last wake.
        if !bytes.is_empty() {
            continue;
        }
        match messages.recv().unwrap_or(Message::Quit) {
            Message::Bytes(bytes) => remote.send(bytes),
            #[cfg(windows)]
            Message::Input(input) => remote.send(super::keyboard::encode(&input)),
            #[cfg(not(windows))]
            Message::Input(_) => {}
            Message::Resize(size) => {
                window.size = size;
                remote.resize(size);
            }
            Message::Wake | Message::EndOfInput | Message::Resumed | Message::Absent(_) => {}
            Message::Quit => {
                stop = Some(Stop::Ended);
                break;
            }
        }
    }
    write!(out, "{LEAVE}{ENTER}")?;
    Ok(stop)
}

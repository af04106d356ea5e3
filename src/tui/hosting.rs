//! Shows the screens of a server that another process is running.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use super::event_loop::{Message, Stop, Window};
use super::painter::{ENTER, LEAVE};
use crate::menus::RemoteVisit;

/// Lends the terminal to a remote screen until that ends. Returns why the app must stop, if it must.
pub(super) fn relay(
    remote: &mut dyn RemoteVisit,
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

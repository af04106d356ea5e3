//! Reads a Unix terminal: input arrives as bytes, and resizing, resuming and quitting as signals.

use std::io::{self, Read};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use rustix::process::{self, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;

use super::{Message, Signal, size};
use crate::engine::lock;

pub(super) fn prepare() -> io::Result<()> {
    Ok(())
}

/// The painter's escape code is enough.
pub(super) fn capture_mouse(_: bool) -> io::Result<()> {
    Ok(())
}

/// Starts catching signals, and returns the loop that forwards them as messages. The loop needs its
/// own thread, because after a hang-up the input thread may never return.
pub(super) fn catch_signals(
    sender: Sender<Message>,
    ended_by: Arc<Mutex<Signal>>,
) -> io::Result<impl FnOnce() + Send> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGCONT])?;
    Ok(move || {
        for signal in signals.forever() {
            _ = sender.send(match signal {
                SIGWINCH => Message::Resize(size()),
                SIGCONT => Message::Resumed,
                _ => {
                    *lock(&ended_by) = Some(signal);
                    Message::Quit
                }
            });
        }
    })
}

/// Returns when the terminal has closed.
pub(super) fn read_input(sender: &Sender<Message>) {
    let mut bytes = [0; 4096];
    loop {
        match io::stdin().read(&mut bytes) {
            Ok(length @ 1..) => _ = sender.send(Message::Bytes(bytes[..length].to_vec())),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return,
        }
    }
}

/// Suspends the whole process group, including any wrapper script, as Ctrl-Z normally does. If no
/// shell could resume it, the kernel drops the signal and play goes on.
pub(super) fn suspend() -> io::Result<()> {
    Ok(kill_current_process_group(process::Signal::TSTP)?)
}

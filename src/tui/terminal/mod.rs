//! The real terminal: taking it over, reading it, and giving it back on every way out.

#[cfg(any(windows, test))]
mod console_input;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use crossterm::terminal;

use super::app::App;
use super::event_loop::{self, Message, Stop, Window};
use super::look::Abilities;
use super::painter::{ENTER, LEAVE};
use super::size::Scale;
use crate::engine::lock;
use crate::menus::Multiplayer;
use crate::opening::Opening;
use crate::session::Workers;
use crate::store::{Settings, Store};

/// The number of the signal that ended the program, if one did.
pub(crate) type Signal = Option<i32>;

/// Holds the terminal in raw mode on the alternate screen, and restores it when dropped.
struct TerminalGuard;

impl TerminalGuard {
    fn take() -> io::Result<Self> {
        let guard = Self;
        terminal::enable_raw_mode()?;
        system::prepare()?;
        write!(io::stdout(), "{ENTER}")?;
        Ok(guard)
    }
}

impl Drop for TerminalGuard {
    /// Errors are ignored, because the terminal may be gone.
    fn drop(&mut self) {
        _ = write!(io::stdout(), "{LEAVE}").and_then(|()| io::stdout().flush());
        _ = system::capture_mouse(false);
        _ = terminal::disable_raw_mode();
    }
}

pub(crate) fn run(
    store: Store,
    settings: Settings,
    opening: Opening,
    multiplayer: Multiplayer,
) -> io::Result<Signal> {
    let abilities = Abilities::from_variables(|name| std::env::var(name).unwrap_or_default());
    run_app(|workers| {
        let workers = workers.caching_in(&store);
        App::new(store, settings, opening, abilities, workers).with(multiplayer)
    })
}

pub(super) fn run_app(make: impl FnOnce(Workers) -> App) -> io::Result<Signal> {
    let (sender, messages) = channel();
    let wake = sender.clone();
    let workers = Workers::threads(Arc::new(move || _ = wake.send(Message::Wake)));
    holding_panic_reports(|| drive(make(workers), sender, &messages))
}

/// Runs `work`, and prints any panic report afterwards. Printed at once, a report would vanish
/// with the alternate screen.
fn holding_panic_reports<T>(work: impl FnOnce() -> T) -> T {
    let reports: Arc<Mutex<String>> = Arc::default();
    let held = Arc::clone(&reports);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let trace = Backtrace::capture();
        let trace = if trace.status() == BacktraceStatus::Captured {
            trace.to_string()
        } else {
            String::new()
        };
        lock(&held).push_str(&format!("recess {panic}\n{trace}"));
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual);
    _ = write!(io::stderr(), "{}", lock(&reports));
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

fn drive(
    mut app: App,
    sender: Sender<Message>,
    messages: &Receiver<Message>,
) -> io::Result<Signal> {
    let signal: Arc<Mutex<Signal>> = Arc::default();
    let relay_signals = system::catch_signals(sender.clone(), Arc::clone(&signal))?;
    let mut guard = TerminalGuard::take()?;
    std::thread::spawn(relay_signals);
    std::thread::spawn(move || {
        system::read_input(&sender);
        _ = sender.send(Message::Quit);
    });
    loop {
        let window = Window {
            size: size(),
            can_pause: cfg!(unix),
            capture_mouse: system::capture_mouse,
        };
        let stop = event_loop::run(&mut app, io::stdout(), window, messages)?;
        drop(guard);
        match stop {
            Stop::Ended => break,
            Stop::Paused => system::suspend()?,
            Stop::Resumed => {}
        }
        guard = TerminalGuard::take()?;
    }
    _ = write!(io::stdout(), "{}", app.exit_text());
    Ok(*lock(&signal))
}

/// The terminal's size, or a default where it reports none, as on a serial line.
fn size() -> ratatui::layout::Size {
    let reported = terminal::window_size()
        .map(|size| (size.columns, size.rows))
        .or_else(|_| terminal::size());
    reported
        .ok()
        .filter(|&(columns, rows)| columns > 0 && rows > 0)
        .map_or(Scale::Regular.least(), Into::into)
}

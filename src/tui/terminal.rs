//! The real terminal: taking it over, reading it, and giving it back on every way out.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::{cursor, execute, style, terminal};

use super::app::{App, Input};
use super::event_loop::{self, Message, Stop};
use super::look::Depth;
use super::size::Size;
use crate::engine::lock;
use crate::session::Opening;
use crate::session::Workers;
use crate::store::{Key, Settings, Store};

/// Gives the terminal back when dropped.
struct Guard;

impl Guard {
    fn take() -> io::Result<Self> {
        let guard = Self;
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        // The old Windows console has no bracketed paste, and plays well without it.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(guard)
    }
}

impl Drop for Guard {
    /// Errors are ignored, because the terminal may be gone.
    fn drop(&mut self) {
        _ = execute!(io::stdout(), event::DisableMouseCapture);
        _ = execute!(io::stdout(), event::DisableBracketedPaste);
        _ = execute!(io::stdout(), style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}

pub(crate) fn run(store: Store, settings: Settings, opening: Opening) -> io::Result<()> {
    run_app(|workers| App::new(store, settings, opening, Depth::from_environment(), workers))
}

pub(super) fn run_app(make: impl FnOnce(Workers) -> App) -> io::Result<()> {
    let (sender, messages) = channel();
    let wake = sender.clone();
    let workers = Workers::threads(Arc::new(move || _ = wake.send(Message::Wake)));
    holding_panic_reports(|| drive(make(workers), sender, &messages))
}

/// A report printed at once would vanish with the alternate screen, so it waits for the unwinding.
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

fn drive(mut app: App, sender: Sender<Message>, messages: &Receiver<Message>) -> io::Result<()> {
    #[cfg(unix)]
    watch_signals(sender.clone())?;
    // Left to itself, crossterm obeys NO_COLOR by dropping reverse video too.
    style::force_color_output(true);
    let mut guard = Guard::take()?;
    std::thread::spawn(move || read_input(&sender));
    loop {
        // A serial line reports no size.
        let size = Some(terminal::size()?)
            .filter(|&(columns, rows)| columns > 0 && rows > 0)
            .unwrap_or(Size::Regular.least());
        if event_loop::run(&mut app, io::stdout(), size.into(), messages)? == Stop::Ended {
            drop(guard);
            _ = write!(io::stdout(), "{}", app.parting());
            return Ok(());
        }
        drop(guard);
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        guard = Guard::take()?;
    }
}

/// Signals have a thread of their own: after a hang-up, the input thread may never return.
#[cfg(unix)]
fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            _ = sender.send(if signal == SIGTSTP { Message::Pause } else { Message::Quit });
        }
    });
    Ok(())
}

fn read_input(sender: &Sender<Message>) {
    while let Ok(event) = event::read() {
        let message = match event {
            Event::Key(event) => match key(event) {
                #[cfg(unix)]
                Some(Key::Ctrl('z')) => Message::Pause,
                Some(key) => Message::Input(Input::Key(key)),
                None => continue,
            },
            Event::Paste(text) => Message::Input(Input::Paste(text)),
            Event::Mouse(mouse) => Message::Input(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Input::Click((mouse.column, mouse.row).into())
                }
                MouseEventKind::ScrollUp => Input::Wheel(Key::Up),
                MouseEventKind::ScrollDown => Input::Wheel(Key::Down),
                _ => continue,
            }),
            Event::Resize(columns, rows) => Message::Resize((columns, rows).into()),
            Event::FocusGained | Event::FocusLost => continue,
        };
        _ = sender.send(message);
    }
    _ = sender.send(Message::Quit);
}

pub(super) fn key(event: KeyEvent) -> Option<Key> {
    // AltGr characters arrive with both Ctrl and Alt.
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL)
        && !event.modifiers.contains(KeyModifiers::ALT);
    Some(match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        KeyCode::Char('h') if ctrl => Key::Backspace,
        KeyCode::Char('j' | 'm') if ctrl => Key::Enter,
        KeyCode::Char(c) if ctrl => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

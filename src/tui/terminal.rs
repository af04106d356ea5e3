//! The real terminal: taking it over, reading it, and giving it back on every way out.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::{cursor, execute, style, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::Opening;
use super::app::{App, Input};
use super::job::Workers;
use super::look::Depth;
use crate::store::{Key, Store};

const FRAME: Duration = Duration::from_millis(33);

enum Message {
    Input(Input),
    /// A worker has finished, or the window has a new size.
    Wake,
    #[cfg(unix)]
    Suspend,
    Quit,
}

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back when dropped.
struct Guard;

impl Guard {
    fn take() -> io::Result<Self> {
        let guard = Self;
        TAKEN.store(true, SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        // The old Windows console has no bracketed paste, and plays well without it.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored, because the terminal may be gone.
fn restore() {
    if TAKEN.swap(false, SeqCst) {
        _ = execute!(io::stdout(), event::DisableMouseCapture);
        _ = execute!(io::stdout(), event::DisableBracketedPaste);
        _ = execute!(io::stdout(), style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}

pub(crate) fn run(store: Store, opening: Opening) -> io::Result<()> {
    let (sender, messages) = channel();
    let wake = sender.clone();
    let workers = Workers::threads(move || _ = wake.send(Message::Wake));
    drive(App::new(store, opening, Depth::from_environment(), workers), sender, &messages)
}

#[cfg(test)]
pub(super) fn run_app(app: App) -> io::Result<()> {
    let (sender, messages) = channel();
    drive(app, sender, &messages)
}

fn drive(app: App, sender: Sender<Message>, messages: &Receiver<Message>) -> io::Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // After a worker's panic the loop still runs. Holding the output to the end keeps it from
        // drawing over the report.
        let _output = io::stdout().lock();
        restore();
        report(panic);
        std::process::exit(101);
    }));
    #[cfg(unix)]
    watch_signals(sender.clone())?;
    // Left to itself, crossterm obeys NO_COLOR by dropping reverse video too.
    style::force_color_output(true);
    let guard = Guard::take()?;
    std::thread::spawn(move || read_input(&sender));
    event_loop(app, guard, messages)
}

#[cfg_attr(not(unix), allow(unused_mut, unused_variables))]
fn event_loop(mut app: App, mut guard: Guard, messages: &Receiver<Message>) -> io::Result<()> {
    // Dropping a `Terminal` prints, which aborts the process if the window has closed.
    let mut terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(
        BufWriter::with_capacity(1 << 16, io::stdout()),
    ))?);
    let started = Instant::now();
    let mut mouse = false;
    while app.is_running() {
        if mouse != app.wants_mouse() {
            mouse = !mouse;
            if mouse {
                execute!(io::stdout(), event::EnableMouseCapture)
            } else {
                execute!(io::stdout(), event::DisableMouseCapture)
            }?;
        }
        terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        terminal.backend_mut().flush()?;
        let first = if app.is_moving() {
            messages.recv_timeout(FRAME)
        } else {
            messages.recv().map_err(RecvTimeoutError::from)
        };
        app.tick(started.elapsed());
        // A burst is handled whole before the next frame.
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(input) => app.handle(input),
                Message::Wake => app.tick(started.elapsed()),
                Message::Quit => return Ok(()),
                #[cfg(unix)]
                Message::Suspend => {
                    drop(guard);
                    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                    guard = Guard::take()?;
                    mouse = false;
                    // `clear` would ask the terminal where its cursor is, and wait for an answer.
                    let area = terminal.size()?.into();
                    terminal.resize(area)?;
                }
            }
        }
    }
    Ok(())
}

/// Signals have a thread of their own: after a hang-up, the input thread may never return.
#[cfg(unix)]
fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            sender.send(if signal == SIGTSTP { Message::Suspend } else { Message::Quit })
        })
    });
    Ok(())
}

fn read_input(sender: &Sender<Message>) {
    while let Ok(event) = event::read() {
        let message = match event {
            Event::Key(event) => match key(event) {
                #[cfg(unix)]
                Some(Key::Ctrl('z')) => Message::Suspend,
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
            Event::Resize(..) => Message::Wake,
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

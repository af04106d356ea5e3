//! The event loop, which takes messages from any source and writes frames to any writer.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::app::{App, Input};
use super::browser::BrowserPainter;
use super::hosting::relay;
use super::keyboard::InputDecoder;
use super::painter::Painter;
use crate::store::Key;

const FRAME: Duration = Duration::from_millis(33);
/// All of a server's animations together draw one frame in this time, so that keys stay responsive.
const SHARED_FRAME: Duration = Duration::from_millis(4);
const SLOWEST_FRAME: Duration = Duration::from_millis(600);
/// An animation sends no more than this, so that it keeps its pace over a slow link.
const BYTES_A_SECOND: u32 = 150_000;

/// A guard that counts an event loop as animating. It holds the count at its creation.
struct Animating(u32);

static ANIMATING: AtomicU32 = AtomicU32::new(0);

impl Animating {
    fn new() -> Self {
        Self(ANIMATING.fetch_add(1, Relaxed) + 1)
    }

    fn frame(&self) -> Duration {
        (SHARED_FRAME * self.0).clamp(FRAME, SLOWEST_FRAME)
    }
}

impl Drop for Animating {
    fn drop(&mut self) {
        ANIMATING.fetch_sub(1, Relaxed);
    }
}

/// An event that wakes the loop.
pub(crate) enum Message {
    /// What a terminal sent.
    Bytes(Vec<u8>),
    /// What a browser or the Windows console reported, which is not bytes.
    Input(Input),
    /// A guest will send no more, and may still be watching.
    EndOfInput,
    Resize(Size),
    /// A worker has finished, or a session has changed.
    Wake,
    /// The process was stopped, and someone else may have had the terminal. Or a page has come back.
    Resumed,
    /// A page has been gone for this long.
    Absent(Duration),
    Quit,
}

/// Why the event loop returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The player pressed Ctrl-Z. The app keeps its state.
    Paused,
    Resumed,
    Ended,
}

/// The size of the player's terminal, and whether it can pause the program.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub size: Size,
    /// Whether Ctrl-Z pauses.
    pub can_pause: bool,
    /// Called when the setting changes, for a console that needs more than an escape code.
    pub capture_mouse: fn(bool) -> io::Result<()>,
}

impl Window {
    /// A guest's terminal or page.
    pub(crate) fn remote(size: Size) -> Self {
        Self {
            size,
            can_pause: false,
            capture_mouse: |_| Ok(()),
        }
    }
}

/// Brings one terminal or page up to date, by sending only what has changed.
trait FramePainter: Default {
    fn frame(&mut self, app: &mut App, size: Size) -> io::Result<Vec<u8>>;
}

impl FramePainter for Painter {
    fn frame(&mut self, app: &mut App, size: Size) -> io::Result<Vec<u8>> {
        Ok(self.paint(app, size))
    }
}

impl FramePainter for BrowserPainter {
    fn frame(&mut self, app: &mut App, size: Size) -> io::Result<Vec<u8>> {
        Ok(self.paint(app, size)?)
    }
}

/// Runs on a terminal, until the app ends or is paused.
pub(crate) fn run(
    app: &mut App,
    out: impl Write,
    mut window: Window,
    messages: &Receiver<Message>,
) -> io::Result<Stop> {
    run_with::<Painter>(app, out, &mut window, messages)
}

/// Runs for a page, until the app ends. Each write is one whole frame.
pub(crate) fn run_in_browser(
    app: &mut App,
    mut out: impl Write,
    size: Size,
    messages: &Receiver<Message>,
) -> io::Result<()> {
    let mut window = Window::remote(size);
    // A page that has come back is painted afresh.
    while run_with::<BrowserPainter>(app, &mut out, &mut window, messages)? == Stop::Resumed {}
    Ok(())
}

/// It wakes only for a message, or while something moves.
fn run_with<P: FramePainter>(
    app: &mut App,
    mut out: impl Write,
    window: &mut Window,
    messages: &Receiver<Message>,
) -> io::Result<Stop> {
    let mut painter = P::default();
    let mut keyboard = InputDecoder::default();
    let before = app.now();
    let started = Instant::now();
    let now = || before + started.elapsed();
    let mut has_mouse = false;
    while app.is_running() {
        if has_mouse != app.wants_mouse() {
            has_mouse = !has_mouse;
            (window.capture_mouse)(has_mouse)?;
        }
        if let Some(mut remote) = app.open_remote(window.size) {
            if let Some(stop) = relay(remote.as_mut(), &mut out, window, messages)? {
                return Ok(stop);
            }
            painter = P::default();
        }
        let bytes = painter.frame(app, window.size)?;
        out.write_all(&bytes)?;
        out.flush()?;

        let sending = Duration::from_secs(1) * bytes.len() as u32 / BYTES_A_SECOND;
        let animating = app.is_moving().then(Animating::new);
        let waits = [
            animating
                .as_ref()
                .map(|animating| animating.frame().max(sending)),
            app.next_change(),
            keyboard
                .deadline()
                .map(|deadline| deadline.saturating_sub(now())),
        ];
        let first = match messages
            .recv_timeout(waits.into_iter().flatten().min().unwrap_or(Duration::MAX))
        {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Wake,
            Err(RecvTimeoutError::Disconnected) => Message::Quit,
        };
        // A burst is handled whole before the next frame.
        let mut inputs: Vec<Input> = Vec::new();
        let mut stop = None;
        for message in [first].into_iter().chain(messages.try_iter()) {
            match message {
                Message::Bytes(bytes) => inputs.extend(keyboard.read(&bytes, now())),
                Message::Input(input) => inputs.push(input),
                Message::Resize(size) => window.size = size,
                Message::Absent(time) if time >= app.wait_for_page() => stop = Some(Stop::Ended),
                Message::Wake | Message::EndOfInput | Message::Absent(_) => {}
                Message::Resumed => stop = stop.or(Some(Stop::Resumed)),
                Message::Quit => stop = Some(Stop::Ended),
            }
        }
        inputs.extend(keyboard.expire(now()));
        app.tick(now());
        for input in inputs {
            if window.can_pause && input == Input::Key(Key::Ctrl('z')) {
                stop = stop.or(Some(Stop::Paused));
            } else {
                app.handle(input);
            }
        }
        if let Some(stop) = stop {
            return Ok(stop);
        }
    }
    Ok(Stop::Ended)
}

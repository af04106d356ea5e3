//! One guest's visit, on a thread of its own.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use clap::Parser;
use ratatui::layout::Size;

use super::command::{GuestArgs, GuestCommand};
use super::connection::{Connection, GuestOutput};
use super::lines::SshLines;
use super::state::ServerState;
use crate::opening::Opening;
use crate::plain::{self, Console, PlainExit};
use crate::rooms::{Denied, Visitor};
use crate::session::Wake;
use crate::store::{GuestId, RoomCode};
use crate::text::printable;
use crate::tui::{self, Abilities, App, ENTER, LEAVE, Message, Multiplayer, Window};

/// Who a guest is, what they asked for, and what terminal they have.
pub(super) struct GuestRequest {
    pub id: GuestId,
    /// The name that they would like.
    pub name: String,
    pub command: String,
    /// `None` without a terminal.
    pub window: Option<Size>,
    pub variables: HashMap<String, String>,
    pub sender: Sender<Message>,
    pub messages: Receiver<Message>,
}

/// A visit that did not go well: its exit status, and what to say.
struct GuestError(u32, String);

impl From<Denied> for GuestError {
    fn from(denied: Denied) -> Self {
        Self(1, denied.0)
    }
}

impl From<std::io::Error> for GuestError {
    fn from(error: std::io::Error) -> Self {
        Self(1, format!("The server cannot go on with you: {error}."))
    }
}

/// A panic ends this visit and no other.
pub(super) fn run(
    state: &ServerState,
    connection: &Connection,
    request: GuestRequest,
    mut output: GuestOutput,
) {
    let has_terminal = request.window.is_some();
    let outcome = catch_unwind(AssertUnwindSafe(|| play(state, &request, &mut output)));
    let outcome = outcome.unwrap_or_else(|_| {
        Err(GuestError(
            101,
            "Recess has hit a bug. Every game is saved.".into(),
        ))
    });
    let error = connection
        .dismissal()
        .map(|line| GuestError(1, line.into()))
        .or(outcome.err());
    if let Some(GuestError(_, line)) = &error {
        _ = output.write_lines(&printable(format!("{}\n", line.trim_end())), has_terminal);
    }
    // Before the close, on which a client may open another session.
    connection.detach();
    output.close(error.map_or(0, |GuestError(status, _)| status));
}

fn play(
    state: &ServerState,
    request: &GuestRequest,
    output: &mut GuestOutput,
) -> Result<(), GuestError> {
    let mut say = |text: &str| output.write_lines(&printable(text), request.window.is_some());
    let line = GuestArgs::try_parse_from(request.command.split_whitespace())
        .map_err(|error| GuestError(error.exit_code().unsigned_abs(), error.to_string()))?;
    let guest =
        state
            .server_dir
            .guests
            .admit(request.id.clone(), &request.name, state.phrase.as_ref())?;
    let store = state.server_dir.home(&guest.id);
    let mut settings = store.settings.load();
    settings
        .config
        .names
        .resize(settings.config.names.len().max(1), String::new());
    settings.config.names[0].clone_from(&guest.name);
    settings.warning = None;
    let sender = request.sender.clone();
    let wake: Wake = Arc::new(move || _ = sender.send(Message::Wake));
    let way_back = guest.id.code().map(|code| {
        format!(
            "You have no SSH key. To come back as {}, give this as your user name: me+{code}",
            guest.name
        )
    });
    let visitor = Visitor::new(
        &state.rooms,
        guest,
        Arc::clone(&wake),
        Vec::from_iter(way_back),
    );
    let connection = match line.command {
        None => None,
        Some(GuestCommand::Results { code }) => {
            return Ok(say(&visitor.results(&RoomCode::typed(&code))?)?);
        }
        Some(GuestCommand::New(room)) => Some(visitor.open(room.options(&state.server_dir))?),
        Some(GuestCommand::Join { code }) => Some(visitor.join(&RoomCode::typed(&code))?),
        Some(GuestCommand::Watch { code }) => Some(visitor.watch(&RoomCode::typed(&code))?),
    };
    let room = connection
        .iter()
        .map(|connection| format!("Room {}", connection.view().code));
    say(&room
        .chain(visitor.notes.clone())
        .map(|line| line + "\n")
        .collect::<String>())?;
    let opening = connection.map_or(Opening::Title, Opening::Room);
    let workers = state.workers.waking(wake);
    let variable = |name: &str| request.variables.get(name).cloned().unwrap_or_default();
    let wants_full_screen = !line.plain && variable("TERM") != "dumb";
    let outcome = match request.window {
        Some(size) if wants_full_screen => {
            let app = App::new(
                store.clone(),
                settings,
                opening,
                Abilities::from_variables(variable),
                workers,
            );
            full_screen(
                app.with(Multiplayer::Visiting(visitor)),
                size,
                &request.messages,
                output,
            )
        }
        _ => {
            let mut lines = SshLines::new(output, &request.messages, request.window.is_some());
            match plain::run(
                &mut Console::new(&mut lines, &workers),
                &store,
                &settings.config,
                opening,
                Some(&visitor),
            ) {
                Ok(()) | Err(PlainExit::Left) => Ok(()),
                Err(exit) => Err(GuestError(1, store.without_paths(&exit.to_string()))),
            }
        }
    };
    store.failed_saves.retry();
    outcome
}

/// Gives the guest's terminal back on every way out.
struct FullScreenGuard<'a>(&'a mut GuestOutput);

impl Drop for FullScreenGuard<'_> {
    fn drop(&mut self) {
        _ = self.0.write_all(LEAVE.as_bytes());
    }
}

fn full_screen(
    mut app: App,
    size: Size,
    messages: &Receiver<Message>,
    output: &mut GuestOutput,
) -> Result<(), GuestError> {
    let guard = FullScreenGuard(output);
    guard.0.write_all(ENTER.as_bytes())?;
    tui::run_loop(
        &mut app,
        &mut *guard.0,
        Window {
            size,
            can_pause: false,
        },
        messages,
    )?;
    drop(guard);
    Ok(output.write_lines(&app.exit_text(), true)?)
}

//! One guest's visit, on a thread of its own.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use ratatui::layout::Size;

use super::command::{GuestArgs, GuestCommand};
use super::connection::{Connection, GuestOutput};
use super::database::Profile;
use super::lines::SshLines;
use super::login::Identity;
use super::state::ServerState;
use crate::opening::Opening;
use crate::plain::{self, Console, PlainExit};
use crate::rooms::{Denied, Desk, RoomCode, RoomLinks, Visitor};
use crate::session::Wake;
use crate::text::printable;
use crate::tui::{self, Abilities, App, ENTER, LEAVE, Message, Multiplayer, Window};

/// The status of a Rust program that has panicked.
const PANICKED: u32 = 101;

/// Who a guest is, what they asked for, and what terminal they have.
pub(super) struct GuestRequest {
    /// An error is the line to tell a visitor whose code was wrong.
    pub identity: Result<Identity, String>,
    pub command: String,
    /// `None` without a terminal.
    pub window: Option<Size>,
    pub variables: HashMap<String, String>,
    pub sender: Sender<Message>,
    pub messages: Receiver<Message>,
}

/// Why a visit ended badly: its exit status, and what to say.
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

/// Runs a visit to its end. A panic ends this visit and no other.
pub(super) fn run(
    state: &ServerState,
    connection: &Connection,
    request: GuestRequest,
    mut output: GuestOutput,
) {
    let outcome = catch_unwind(AssertUnwindSafe(|| visit(state, &request, &mut output)));
    let with_saving = |line: &str| {
        let saving = if state.data.is_all_stored() {
            "Every game is saved."
        } else {
            "The server could not save the latest moves."
        };
        format!("{line} {saving}")
    };
    let error = match (connection.dismissal(), outcome) {
        (_, Err(panic)) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            state.data.database.log.write(&format!(
                "A guest's visit hit a bug: {}.",
                cause.unwrap_or("no cause was given")
            ));
            Some(GuestError(PANICKED, with_saving("Recess has hit a bug.")))
        }
        (Some(line), Ok(_)) => Some(GuestError(1, with_saving(line))),
        (None, Ok(outcome)) => outcome.err(),
    };
    let line = error
        .as_ref()
        .map(|GuestError(_, line)| printable(line.trim_end()));
    // Before the close, on which a client may open another session.
    connection.detach();
    output.close(
        error.map_or(0, |GuestError(status, _)| status),
        line.as_deref(),
        request.window.is_some(),
    );
}

/// A guest who has been let in. Dropping it counts them out.
struct Admitted<'a> {
    state: &'a ServerState,
    profile: Profile,
}

impl Drop for Admitted<'_> {
    fn drop(&mut self) {
        self.state.data.leave(&self.profile.guest.id);
    }
}

fn visit(
    state: &ServerState,
    request: &GuestRequest,
    output: &mut GuestOutput,
) -> Result<(), GuestError> {
    let is_browser = output.is_browser();
    // A page that shows screens has nowhere to put a line.
    let is_silent = is_browser && request.window.is_some();
    let mut say = |text: &str| {
        output.write_lines(
            &printable(if is_silent { "" } else { text }),
            request.window.is_some(),
        )
    };
    let args = match GuestArgs::of_line(&request.command) {
        Ok(args) => args,
        Err(help) if !help.use_stderr() => return Ok(say(&help.to_string())?),
        Err(error) => {
            return Err(GuestError(
                error.exit_code().unsigned_abs(),
                error.to_string(),
            ));
        }
    };
    let identity = request
        .identity
        .as_ref()
        .map_err(|line| GuestError(1, line.clone()))?;
    let database = &state.data.database;
    if database.is_banned(&identity.guest)? {
        return Err(GuestError(
            1,
            "The host has removed you from this server.".into(),
        ));
    }
    // A link is no pass phrase, and must not be remembered as one.
    let phrase = state
        .phrase
        .as_ref()
        .filter(|_| identity.only_room.is_none());
    let admitted = Admitted {
        state,
        profile: database.admit(&identity.guest, &identity.name, phrase)?,
    };
    // A failure has been logged, and means only that the phrase or the code is asked for again.
    _ = database.remember_login(&admitted.profile, identity.key.as_ref(), phrase);
    let sender = request.sender.clone();
    let wake: Wake = Arc::new(move || _ = sender.send(Message::Wake));
    let visitor = visitor(state, &admitted.profile, identity, Arc::clone(&wake));
    let is_for_own_room = |only: &RoomCode| matches!(&args.command, Some(GuestCommand::Join { code } | GuestCommand::Watch { code }) if RoomCode::typed(code) == *only);
    if !identity.only_room.as_ref().is_none_or(is_for_own_room) {
        return Err(GuestError(1, "That link does not work here.".into()));
    }
    let opening = match args.command {
        None => Opening::Title,
        Some(GuestCommand::Results { code }) => {
            return Ok(say(&visitor.results(&RoomCode::typed(&code))?)?);
        }
        Some(GuestCommand::Code) => {
            return Ok(say(&(visitor.return_line.unwrap_or_default() + "\n"))?);
        }
        Some(GuestCommand::Daily { game }) => Opening::Daily(game),
        Some(GuestCommand::New(room)) => Opening::Room(visitor.open(room.options(&visitor))?),
        Some(GuestCommand::Join { code }) => {
            let code = RoomCode::typed(&code);
            // Whoever follows a link to a full room can only look on.
            Opening::Room(visitor.join(&code).or_else(|why| {
                if is_browser {
                    visitor.watch(&code)
                } else {
                    Err(why)
                }
            })?)
        }
        Some(GuestCommand::Watch { code }) => {
            Opening::Room(visitor.watch(&RoomCode::typed(&code))?)
        }
    };
    if let Opening::Room(connection) = &opening {
        let view = connection.view();
        say(&format!("Room {}\n", view.code))?;
        if let Some(links) = visitor.links.as_ref().filter(|_| view.free_seats > 0) {
            say(&format!("Its link is {}\n", links.to_room(&view.code)))?;
        }
    }
    if !visitor.guest.id.is_host() {
        say(&visitor
            .notes
            .iter()
            .map(|line| format!("{line}\n"))
            .collect::<String>())?;
    }

    play(state, request, output, visitor, opening, args.plain)
}

fn visitor(state: &ServerState, profile: &Profile, identity: &Identity, wake: Wake) -> Visitor {
    let mut visitor = Visitor::new(&state.data.rooms, profile.guest.clone(), wake, Vec::new());
    visitor.links = state.links.clone().map(|links| links as Arc<dyn RoomLinks>);
    if profile.guest.id.is_host() {
        visitor.notes.clone_from(&state.invitation);
        return visitor;
    }
    let line = format!(
        "To come back as {} from any computer, give this as your user name: me+{}",
        profile.guest.name, profile.code
    );
    if identity.is_keyless {
        visitor.notes.push(format!(
            "You have no SSH key. To come back as {}, give this as your user name: me+{}",
            profile.guest.name, profile.code
        ));
    }
    visitor.return_line = Some(line);
    visitor
}

/// Runs the full screen, or plain text for a guest who has no terminal or has asked for that.
fn play(
    state: &ServerState,
    request: &GuestRequest,
    output: &mut GuestOutput,
    visitor: Visitor,
    opening: Opening,
    is_plain: bool,
) -> Result<(), GuestError> {
    let guest = visitor.guest.clone();
    let store = state.data.store_of(&guest);
    let mut settings = store.settings.load();
    settings
        .config
        .names
        .resize(settings.config.names.len().max(1), String::new());
    settings.config.names[0].clone_from(&guest.name);
    settings.warning = None;
    let sender = request.sender.clone();
    let workers = state
        .workers
        .owned_by(&guest.id.0)
        .waking(Arc::new(move || _ = sender.send(Message::Wake)));
    let variable = |name: &str| request.variables.get(name).cloned().unwrap_or_default();
    match request.window {
        Some(size) if !is_plain && variable("TERM") != "dumb" => {
            let app = App::new(
                store,
                settings,
                opening,
                Abilities::from_variables(variable),
                workers,
            );
            let mut app = app.with(Multiplayer::Visiting(visitor));
            // The host comes from a title screen of their own.
            if guest.id.is_host() {
                app.open_lobby();
            }
            if output.is_browser() {
                return Ok(tui::run_in_browser(
                    &mut app,
                    output,
                    size,
                    &request.messages,
                )?);
            }
            full_screen(app, size, &request.messages, output)
        }
        _ => {
            let mut lines = SshLines::new(output, &request.messages, request.window.is_some());
            let mut console = Console::new(&mut lines, &workers);
            match plain::run(
                &mut console,
                &store,
                &settings.config,
                opening,
                Some(&visitor),
            ) {
                Ok(()) | Err(PlainExit::Left) => Ok(()),
                Err(exit) => Err(GuestError(1, exit.to_string())),
            }
        }
    }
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
    tui::run_loop(&mut app, &mut *guard.0, Window::remote(size), messages)?;
    drop(guard);
    Ok(output.write_lines(&app.exit_text(), true)?)
}

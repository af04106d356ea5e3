//! One guest's visit, on a thread of its own.

use std::collections::HashMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use clap::Parser;
use ratatui::layout::Size;

use super::House;
use super::command::{Errand, Line};
use super::lines::Lines;
use super::link::{Link, Outlet};
use crate::plain::{self, Console, Halt};
use crate::session::hall::{Denied, Visit};
use crate::session::{Opening, Wake};
use crate::store::{GuestId, RoomCode};
use crate::text::printable;
use crate::tui::{self, Abilities, App, ENTER, LEAVE, Message, Together, Window};

pub(super) struct Arrival {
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
struct Upset(u32, String);

impl From<Denied> for Upset {
    fn from(denied: Denied) -> Self {
        Self(1, denied.0)
    }
}

impl From<std::io::Error> for Upset {
    fn from(error: std::io::Error) -> Self {
        Self(1, format!("The server cannot go on with you: {error}."))
    }
}

/// A terminal in raw mode needs to be told to go back to the left.
pub(super) fn write_lines(
    outlet: &mut Outlet,
    text: &str,
    has_terminal: bool,
) -> std::io::Result<()> {
    let text = if has_terminal { text.replace('\n', "\r\n") } else { text.into() };
    outlet.write_all(text.as_bytes())
}

/// A panic ends this visit and no other.
pub(super) fn attend(house: &House, link: &Link, arrival: Arrival, mut outlet: Outlet) {
    let has_terminal = arrival.window.is_some();
    let outcome = catch_unwind(AssertUnwindSafe(|| visit(house, &arrival, &mut outlet)));
    let outcome = outcome
        .unwrap_or_else(|_| Err(Upset(101, "Recess has hit a bug. Every game is saved.".into())));
    let upset = link.farewell().map(|line| Upset(1, line.into())).or(outcome.err());
    if let Some(Upset(_, line)) = &upset {
        _ = write_lines(&mut outlet, &printable(format!("{}\n", line.trim_end())), has_terminal);
    }
    // Before the close, on which a client may open another session.
    link.detach();
    outlet.close(upset.map_or(0, |Upset(status, _)| status));
}

fn visit(house: &House, arrival: &Arrival, outlet: &mut Outlet) -> Result<(), Upset> {
    let mut say = |text: &str| write_lines(outlet, &printable(text), arrival.window.is_some());
    let line = Line::try_parse_from(arrival.command.split_whitespace())
        .map_err(|error| Upset(error.exit_code().unsigned_abs(), error.to_string()))?;
    let guest =
        house.premises.register.admit(arrival.id.clone(), &arrival.name, house.phrase.as_ref())?;
    let store = house.premises.home(&guest.id);
    let mut settings = store.settings();
    settings.config.names.resize(settings.config.names.len().max(1), String::new());
    settings.config.names[0].clone_from(&guest.name);
    settings.warning = None;
    let sender = arrival.sender.clone();
    let wake: Wake = Arc::new(move || _ = sender.send(Message::Wake));
    let way_back = guest.id.code().map(|code| {
        format!(
            "You have no SSH key. To come back as {}, give this as your user name: me+{code}",
            guest.name
        )
    });
    let visit = Visit::new(&house.hall, guest, Arc::clone(&wake), Vec::from_iter(way_back));
    let presence = match line.errand {
        None => None,
        Some(Errand::Results { code }) => {
            return Ok(say(&visit.results(&RoomCode::typed(&code))?)?);
        }
        Some(Errand::New(room)) => Some(visit.open(room.plan(&house.premises))?),
        Some(Errand::Join { code }) => Some(visit.join(&RoomCode::typed(&code))?),
        Some(Errand::Watch { code }) => Some(visit.watch(&RoomCode::typed(&code))?),
    };
    let room = presence.iter().map(|presence| format!("Room {}", presence.view().code));
    say(&room.chain(visit.notes.clone()).map(|line| line + "\n").collect::<String>())?;
    let opening = presence.map_or(Opening::Title, Opening::Room);
    let workers = house.workers.waking(wake);
    let variable = |name: &str| arrival.variables.get(name).cloned().unwrap_or_default();
    let outcome = match arrival.window.filter(|_| !line.plain && variable("TERM") != "dumb") {
        Some(size) => {
            let app = App::new(
                store.clone(),
                settings,
                opening,
                Abilities::from_variables(variable),
                workers,
            );
            full_screen(app.with(Together::Visiting(visit)), size, &arrival.messages, outlet)
        }
        None => {
            let mut lines = Lines::new(outlet, &arrival.messages, arrival.window.is_some());
            match plain::run(
                &mut Console::new(&mut lines, &workers),
                &store,
                &settings.config,
                opening,
                Some(&visit),
            ) {
                Ok(()) | Err(Halt::Left) => Ok(()),
                Err(halt) => Err(Upset(1, store.without_paths(&halt.to_string()))),
            }
        }
    };
    store.catch_up();
    outcome
}

/// Gives the guest's terminal back on every way out.
struct Taken<'a>(&'a mut Outlet);

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        _ = self.0.write_all(LEAVE.as_bytes());
    }
}

fn full_screen(
    mut app: App,
    size: Size,
    messages: &Receiver<Message>,
    outlet: &mut Outlet,
) -> Result<(), Upset> {
    let taken = Taken(outlet);
    taken.0.write_all(ENTER.as_bytes())?;
    tui::run_loop(&mut app, &mut *taken.0, Window { size, can_pause: false }, messages)?;
    drop(taken);
    Ok(write_lines(outlet, &app.parting(), true)?)
}

//! Running a guest's screens, or their plain text.

use std::io::Write;
use std::sync::mpsc::Receiver;

use ratatui::layout::Size;

use super::{GuestError, GuestThread};
use crate::engine::PersonId;
use crate::menus::{Destination, Multiplayer};
use crate::opening::Opening;
use crate::plain::{self, Console, PlainExit};
use crate::rooms::{RoomConnection, Visitor};
use crate::serve::connection::GuestOutput;
use crate::serve::lines::SshLines;
use crate::store::Store;
use crate::tui::{self, Abilities, App, ENTER, LEAVE, Message, Window};

impl GuestThread<'_> {
    /// Runs the full screen, or plain text for a guest who has no terminal or has asked for that.
    /// A device in a lesson has no visitor.
    pub(super) fn play(
        &mut self,
        visitor: Option<Visitor>,
        store: Store,
        start: Start,
        is_plain: bool,
    ) -> Result<(), GuestError> {
        let request = self.request;
        let mut settings = store.settings.load();
        let guest = visitor
            .as_ref()
            .map_or(PersonId::NOBODY, |visitor| visitor.guest.id);
        let workers = self
            .state
            .workers
            .owned_by(&guest.to_string())
            .waking(self.wake());
        let variable = |name: &str| request.variables.get(name).cloned().unwrap_or_default();
        let has_title = matches!(start.opening, Opening::Title);
        let Some(size) = request
            .window
            .filter(|_| !is_plain && variable("TERM") != "dumb")
        else {
            if start.warning.is_some() {
                self.output.note_room(None);
            }
            let mut lines = SshLines::new(self.output, &request.messages, request.window.is_some());
            let mut console = Console::new(&mut lines, &workers);
            console.say_all(start.warning)?;
            let multiplayer = visitor.map_or(Multiplayer::Never, Multiplayer::Visiting);
            let mut context = plain::Context::new(store, settings.config, multiplayer);
            let outcome = if has_title && guest.is_host() {
                plain::go_to(&mut console, &mut context, start.destination)
            } else {
                let mut openings = start
                    .room_first
                    .map(Opening::Room)
                    .into_iter()
                    .chain([start.opening]);
                openings.try_for_each(|opening| plain::run(&mut console, &mut context, opening))
            };
            return match outcome {
                Err(PlainExit::Left) => Ok(()),
                outcome => Ok(outcome?),
            };
        };
        settings.warning = start.warning;

        let is_pupil = visitor.as_ref().and_then(Visitor::pupil).is_some();
        let app = App::new(
            store,
            settings,
            start.opening,
            Abilities::from_variables(variable),
            workers,
        );
        let mut app = app.with(visitor.map_or(Multiplayer::Never, Multiplayer::Visiting));
        app.show_on(request.front_end);
        match start.room_first {
            Some(room) => app.open_room(room),
            // The host comes from a title screen of their own.
            None if has_title && guest.is_host() => app.open_for_host(start.destination),
            None if has_title && is_pupil => app.open_own_words(),
            None => {}
        }
        if self.output.is_browser() {
            return Ok(tui::run_in_browser(
                &mut app,
                &mut *self.output,
                size,
                &request.messages,
            )?);
        }
        full_screen(app, size, &request.messages, self.output)
    }
}

/// What a guest is shown first.
pub(super) struct Start {
    pub opening: Opening,
    /// What the host is shown in place of the title.
    pub destination: Destination,
    /// A room to be in until they leave it for the opening.
    pub room_first: Option<RoomConnection>,
    /// Why they are not in the room that they asked for.
    pub warning: Option<String>,
}

impl Start {
    pub(super) fn at(opening: Opening) -> Self {
        Self {
            opening,
            destination: Destination::Rooms,
            room_first: None,
            warning: None,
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

//! Asks for a player's name and face.

use ratatui::layout::{Flex, Layout, Rect};

use crate::engine::seat_name;
use crate::store::{History, Owner, Person};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{draw_centred, face};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::TextField;

const FIELD_COLUMNS: u16 = 22;

/// The screen on which a player is named and given a face.
pub(crate) struct PlayerScreen {
    /// Who is being changed. `None` for a new player.
    before: Option<Person>,
    name: TextField,
    face: usize,
    /// It knows the names of those who are on no list. `None` until it is read.
    history: Option<History>,
}

impl PlayerScreen {
    pub(crate) fn adding(context: &Context) -> Self {
        let named = context
            .store
            .players
            .all()
            .into_iter()
            .filter(|person| !person.is_nameless());
        Self {
            before: None,
            name: TextField::default(),
            face: named.count() % Person::FACES,
            history: None,
        }
    }

    pub(crate) fn editing(context: &Context) -> Self {
        let player = context.store.players.present();
        let mut screen = Self::adding(context);
        if !player.is_nameless() {
            screen.name = TextField::offering(&player.name);
            screen.face = player.face();
        }
        Self {
            before: Some(player),
            ..screen
        }
    }

    fn is_first_naming(&self) -> bool {
        self.before.as_ref().is_some_and(Person::is_nameless)
    }

    fn finish(&mut self, context: &mut Context) -> Transition {
        if self.name.text().trim().is_empty() {
            return if self.is_first_naming() {
                Transition::Close
            } else {
                context.refuse("Type a name.")
            };
        }
        let name = seat_name(self.name.text(), 0);
        let players = context.store.players.clone();
        let history = self
            .history
            .get_or_insert_with(|| context.store.games.history());
        let present = players.present();
        let named = match (&self.before, context.store.owner()) {
            (_, Owner::Guest) => Ok(()),
            (Some(_), Owner::LocalPlayer) => players.rename(&name, history),
            (None, Owner::LocalPlayer) => players.add(&name, history),
        };
        // A name that could not be saved is in use all the same, and one that was refused is not.
        if let Err(why) = &named
            && players.present() == present
        {
            return context.refuse(why);
        }
        if let Err(why) = named.and(players.choose_face(self.face)) {
            context.refuse(why);
        }
        Transition::Close
    }
}

impl Screen for PlayerScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            exit: if self.is_first_naming() {
                "not now"
            } else {
                "back"
            },
            accent: Ink::Yellow,
            ..Chrome::titled(if self.before.is_some() {
                "Me"
            } else {
                "New player"
            })
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        let mut commands = vec![Action::Confirm.to("done"), Keys::LEFT_RIGHT.to("face")];
        // A guest's name is the server's to give.
        if context.store.owner() == Owner::LocalPlayer {
            commands.push(Keys::Text.to("your name"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Confirm => return self.finish(context),
            Action::Left => self.face = (self.face + Person::FACES - 1) % Person::FACES,
            Action::Right => self.face = (self.face + 1) % Person::FACES,
            Action::Look(face) => self.face = face,
            Action::Edit(request) => self.name.edit(request),
            _ => {}
        }
        Transition::Stay
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, _: &mut Context) {
        self.history = Some(history);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        // An odd number are on show, with the chosen one in the middle.
        let (faces_shown, face_columns, face_rows): (usize, u16, u16) = match canvas.size.scale() {
            Scale::Narrow => (3, 12, 7),
            Scale::Compact => (5, 12, 7),
            Scale::Regular => (5, 14, 7),
            Scale::Large | Scale::Huge => (5, 24, 12),
        };
        let area = area.middle(faces_shown as u16 * face_columns, area.height);
        let layout = Layout::vertical([1, 1, face_rows, 1])
            .spacing(1)
            .flex(Flex::Center);
        let [question, field, faces, number] = area.layout(&layout);
        let asked = if self.before.is_some() {
            "What is your name?"
        } else {
            "Who is the new player?"
        };
        canvas.centre(question, Ink::Text.bold(asked));
        self.name
            .draw(canvas, field.middle(FIELD_COLUMNS, 1), false);
        for (place, column) in faces.split(faces_shown).into_iter().enumerate() {
            let shown = (self.face + Person::FACES + place - faces_shown / 2) % Person::FACES;
            if shown == self.face {
                canvas.panel(column, "", Ink::Accent);
            }
            draw_centred(canvas, column.pad(1, 1), face(shown));
            canvas.target(column, Action::Look(shown));
        }
        canvas.centre(
            number,
            Ink::Dim.span(format!("‹ face {} of {} ›", self.face + 1, Person::FACES)),
        );
    }
}

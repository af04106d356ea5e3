//! Asks for a player's name and face.

use std::io;

use ratatui::layout::{Layout, Rect};

use crate::engine::seat_name;
use crate::session::Job;
use crate::store::{Config, Owner};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{draw_centred, face};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Size;
use crate::tui::widgets::TextField;

const FIELD_COLUMNS: u16 = 22;
/// The faces on show: the chosen one, and two on each side.
const FACES_SHOWN: usize = 5;

/// The screen on which a player is named and given a face.
pub(crate) struct PlayerScreen {
    /// Who is being changed. `None` for a new player.
    before: Option<String>,
    name: TextField,
    face: usize,
    /// Gives the games of the old name to the new one.
    renaming: Option<Job<io::Result<()>>>,
}

impl PlayerScreen {
    pub(crate) fn adding(context: &Context) -> Self {
        Self {
            before: None,
            name: TextField::default(),
            face: context.config.names.len() % Config::FACES,
            renaming: None,
        }
    }

    pub(crate) fn editing(context: &Context) -> Self {
        let config = &context.config;
        let mut screen = Self {
            before: Some(config.player()),
            ..Self::adding(context)
        };
        if !config.is_nameless() {
            screen.name = TextField::offering(&config.player());
            screen.face = config.face(&config.player());
        }
        screen
    }

    fn finish(&mut self, context: &mut Context) -> Transition {
        if self.name.text().trim().is_empty() {
            return if context.config.is_nameless() && self.before.is_some() {
                Transition::Close
            } else {
                context.refuse("Type a name.")
            };
        }
        let name = seat_name(self.name.text(), 0);
        let old_name = self.before.clone().filter(|before| *before != name);
        if old_name.is_some() && context.config.names.contains(&name) {
            return context.refuse(format!("{name} plays here already. Choose another name."));
        }
        let home = context.home().cloned();
        let saved = context.configure(|config| {
            match (&self.before, home) {
                (Some(before), _) => config.rename_player(before, &name),
                (None, Some(home)) => home.hand_over(config, &name),
                (None, None) => config.change_player(&name),
            }
            config.faces.insert(name.clone(), self.face as i64 + 1);
        });
        if let Err(why) = saved {
            context.refuse(why);
        }
        let Some(old_name) = old_name else {
            return Transition::Close;
        };
        let store = context.store.clone();
        self.renaming = Some(
            context
                .workers
                .start(move |_| store.rename_player(&old_name, &name)),
        );
        Transition::Stay
    }
}

impl Screen for PlayerScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let is_first_time = self.before.is_some() && context.config.is_nameless();
        Chrome {
            note: waiting(
                self.renaming.as_ref().map(Job::progress),
                "Moving your games to the new name",
            ),
            exit: if is_first_time { "not now" } else { "back" },
            accent: Ink::Yellow,
            ..Chrome::titled(if self.before.is_some() {
                "Me"
            } else {
                "New player"
            })
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        if self.renaming.is_some() {
            return Vec::new();
        }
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
            Action::Left => self.face = (self.face + Config::FACES - 1) % Config::FACES,
            Action::Right => self.face = (self.face + 1) % Config::FACES,
            Action::Look(face) => self.face = face,
            Action::Edit(request) => self.name.edit(request),
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let Some(renamed) = Job::finish(&mut self.renaming) else {
            return Transition::Stay;
        };
        if let Err(error) = renamed {
            context.refuse(format!("Some games keep the old name: {error}."));
        }
        Transition::Close
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.renaming.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (face_rows, columns): (u16, u16) = if canvas.size >= Size::Large {
            (12, 118)
        } else {
            (7, 70)
        };
        let rows = [1, 1, face_rows, 1];
        let area = area.middle(columns, rows.iter().sum::<u16>() + 5);
        let [question, field, faces, number] = area.layout(&Layout::vertical(rows).spacing(1));
        let asked = if self.before.is_some() {
            "What is your name?"
        } else {
            "Who is the new player?"
        };
        canvas.centre(question, Ink::Text.bold(asked));
        self.name
            .draw(canvas, field.middle(FIELD_COLUMNS, 1), false);
        for (place, column) in faces.split(FACES_SHOWN).into_iter().enumerate() {
            let shown = (self.face + Config::FACES + place - FACES_SHOWN / 2) % Config::FACES;
            if shown == self.face {
                canvas.panel(column, "", Ink::Accent);
            }
            draw_centred(canvas, column.pad(1, 1), face(shown));
            canvas.target(column, Action::Look(shown));
        }
        canvas.centre(
            number,
            Ink::Dim.span(format!("‹ face {} of {} ›", self.face + 1, Config::FACES)),
        );
    }
}

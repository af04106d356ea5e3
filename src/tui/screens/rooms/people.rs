//! The opener's list of the people in their room, and what can be done about each.

use ratatui::layout::Rect;

use crate::engine::LONGEST_NAME;
use crate::rooms::{RoomConnection, RoomKind, RoomPerson, RoomState, Ruling};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, Dialog, TextForm};

const COLUMNS: u16 = 32;

/// The screen on which people are renamed, removed and let back.
pub(crate) struct PeopleScreen {
    connection: RoomConnection,
    people: Vec<RoomPerson>,
    cursor: Cursor,
    /// The person who has been chosen, and the cursor among what can be done.
    chosen: Option<(RoomPerson, Cursor)>,
    renaming: Option<Dialog>,
}

impl PeopleScreen {
    pub(crate) fn new(connection: RoomConnection) -> Self {
        Self {
            connection,
            people: Vec::new(),
            cursor: Cursor(0),
            chosen: None,
            renaming: None,
        }
    }

    fn rulings(&self, person: &RoomPerson) -> Vec<(Ruling, String)> {
        let rulings = [
            (!person.is_removed).then(|| (Ruling::Rename(String::new()), "Rename".into())),
            person
                .is_removed
                .then(|| (Ruling::Allow, "Let them back".into())),
            (!person.is_removed).then(|| (Ruling::Remove, "Remove from the room".into())),
            self.connection
                .is_host()
                .then(|| (Ruling::Ban, "Remove from the server".into())),
        ];
        rulings.into_iter().flatten().collect()
    }

    fn rule(&mut self, ruling: Ruling, context: &mut Context) -> Transition {
        if let Some((person, _)) = &self.chosen
            && let Err(why) = self.connection.rule(person.id, ruling)
        {
            return context.refuse(why);
        }
        (self.chosen, self.renaming) = (None, None);
        Transition::Stay
    }

    fn removal_question(&self, ruling: &Ruling, name: &str) -> String {
        let (place, way_back) = match ruling {
            Ruling::Ban => ("the server", "from here, or from the desk"),
            _ => ("the room", "from here"),
        };
        let room = self.connection.view();
        let seat = match (room.kind, room.state) {
            (RoomKind::Table, RoomState::Playing) => {
                " The computer then plays their seat, and its moves stand."
            }
            _ => "",
        };
        format!("Remove {name} from {place}?{seat} You can let them back {way_back}.")
    }

    fn highlighted(&self) -> Option<(Ruling, String)> {
        let (person, cursor) = self.chosen.as_ref()?;
        self.rulings(person).into_iter().nth(cursor.0)
    }
}

impl Screen for PeopleScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::titled("People")
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        self.renaming.as_ref().map_or_else(
            || vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")],
            Dialog::commands,
        )
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let rows = self
            .chosen
            .as_ref()
            .map_or(0, |(person, _)| self.rulings(person).len());
        match (&mut self.renaming, &mut self.chosen) {
            _ if action == Action::Back => (self.chosen, self.renaming) = (None, None),
            (Some(dialog), _) => {
                if let Some(mut texts) = dialog.act(action) {
                    return self.rule(Ruling::Rename(texts.remove(0)), context);
                }
            }
            (None, Some((person, cursor))) => {
                let name = person.name.clone();
                match cursor.act(action, rows).and_then(|_| self.highlighted()) {
                    Some((Ruling::Rename(_), _)) => {
                        self.renaming = Some(Dialog::new(
                            "Rename",
                            if self.connection.is_host() {
                                "It becomes their name on this server."
                            } else {
                                "It is what they are called in this room."
                            },
                            TextForm::default().with("New name", "", ""),
                        ))
                    }
                    Some((ruling @ (Ruling::Remove | Ruling::Ban), _)) => {
                        return Transition::Open(Route::Question {
                            about: action,
                            text: self.removal_question(&ruling, &name),
                        });
                    }
                    Some((ruling, _)) => return self.rule(ruling, context),
                    None => {}
                }
            }
            (None, None) => {
                self.chosen = self
                    .cursor
                    .act(action, self.people.len())
                    .map(|place| (self.people[place].clone(), Cursor(0)))
            }
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        self.highlighted()
            .map_or(Transition::Stay, |(ruling, _)| self.rule(ruling, context))
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        self.people = self.connection.view().people;
        self.people.sort_by_key(|person| person.is_removed);
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.chosen.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.cursor.draw_centred(
            canvas,
            area.pad(1, 0),
            COLUMNS,
            self.people.len(),
            |place| {
                let person = &self.people[place];
                vec![
                    Ink::Text.span(pad(&person.name, LONGEST_NAME)),
                    Ink::Yellow.span(if person.is_removed { " removed" } else { "" }),
                ]
            },
        );
        if let Some(dialog) = &self.renaming {
            dialog.draw(canvas, area);
        } else if let Some((person, cursor)) = &self.chosen {
            let rulings = self.rulings(person);
            let rows = rulings.len() * usize::from(canvas.size.tap_rows());
            let inside = canvas.popup(area, &person.name, COLUMNS, |_| rows);
            cursor.draw(canvas, inside, rulings.len(), |place| {
                vec![Ink::Text.span(rulings[place].1.clone())]
            });
        }
    }
}

//! Gathers what a page shows around the screen.

use ratatui::layout::Rect;

use super::App;
use crate::tui::browser::{Buttons, PageColours, Surroundings};
use crate::tui::canvas::Controls;
use crate::tui::command::{Action, Keys};
use crate::tui::look::{Ink, Look};

impl App {
    /// All that goes with the last frame's cells.
    pub(in crate::tui) fn surroundings(&self) -> Surroundings {
        let context = &self.context;
        let commands = self.offered_commands(self.page.is_some());
        let offers = |keys: Keys| commands.iter().any(|command| command.keys == keys);
        let none = Controls::default();
        let controls = self.controls.as_ref().unwrap_or(&none);
        let as_numbers = |areas: &[Rect]| {
            areas
                .iter()
                .map(|area| [area.x, area.y, area.width, area.height])
                .collect()
        };
        let room = self.connection().map(|connection| connection.whereabouts());
        let links = context.visitor().and_then(|visitor| visitor.links.as_ref());
        let typing = offers(Keys::Text);
        Surroundings {
            situation: context.situation,
            is_moving: self.is_moving(),
            buttons: Buttons::of(
                &commands,
                &controls.buttons,
                context.front_end,
                &context.config,
            ),
            can_go_back: offers(Keys::One(Action::Back)),
            colours: self.page_colours(),
            typing,
            cursor: self
                .focus
                .is_typing
                .then_some([self.focus.at.x, self.focus.at.y]),
            fields: as_numbers(&controls.text_fields),
            keys: as_numbers(&controls.two_row_keys),
            message: context
                .message
                .as_ref()
                .filter(|_| typing)
                .map(|message| message.text.clone()),
            room_link: links
                .zip(room.as_ref())
                .map(|(links, (code, _))| links.to_room(code)),
            room: room.map(|(code, is_seated)| (code.to_string(), is_seated)),
            turn: self
                .connection()
                .is_some_and(|connection| connection.is_own_turn()),
        }
    }

    fn page_colours(&self) -> PageColours {
        let look = Look::of_page(self.context.config.theme);
        let accent = if look.has_colour() {
            self.accent
        } else {
            Ink::White
        };
        let (text, page) = look.shades(Ink::Text, false, Ink::Page);
        let (_, panel) = look.shades(Ink::Text, false, Ink::Panel);
        let (on_accent, accent) = look.shades(Ink::Text, false, accent);
        PageColours {
            page: page.0,
            panel: panel.0,
            text: text.0,
            accent: accent.0,
            on_accent: on_accent.0,
        }
    }
}

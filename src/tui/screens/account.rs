//! A guest's code, and handing their device to someone else.

use std::sync::Arc;

use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use strum::VariantArray;

use crate::engine::Tone;
use crate::rooms::{Account, Denied, Leaving, Visitor, WebLinks};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, qr_code};

const TEXT_COLUMNS: u16 = 40;

/// The text and, where it fits, the link as a QR code.
const MOST_COLUMNS: u16 = 78;
const MOST_ROWS: u16 = 22;
const CODE_ROWS: u16 = 3;

/// A row of the screen.
#[derive(Clone, Copy, VariantArray)]
enum Choice {
    SomeoneElse,
    SignOut,
    NewCode,
}

impl Choice {
    /// Its label, and a line about it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::SomeoneElse => ("Let someone else play", "This device will still know you."),
            Self::SignOut => ("Sign out", "This device will forget you. Your games stay."),
            Self::NewCode => ("Get a new code", "Do this if someone else has seen yours."),
        }
    }
}

/// The screen that shows a guest their code.
pub(crate) struct AccountScreen {
    account: Arc<dyn Account>,
    name: String,
    links: Option<Arc<dyn WebLinks>>,
    /// Empty if it cannot be read.
    code: String,
    cursor: Cursor,
}

impl AccountScreen {
    /// `None` for the host.
    pub(crate) fn new(visitor: &Visitor) -> Option<Self> {
        Some(Self {
            account: visitor.account.clone()?,
            name: visitor.guest.name.clone(),
            links: visitor.links.clone(),
            code: String::new(),
            cursor: Cursor(0),
        })
    }

    fn show(&mut self, code: Result<String, Denied>, context: &mut Context) {
        match code {
            Ok(code) => self.code = code,
            Err(why) => _ = context.refuse(why),
        }
    }

    fn leave(&self, how: Leaving, context: &mut Context) -> Transition {
        self.account
            .leave(how)
            .map_or_else(|why| context.refuse(why), |()| Transition::Quit)
    }

    fn link(&self) -> Option<String> {
        Some(self.links.as_ref()?.to_person(&self.code))
    }
}

impl Screen for AccountScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            accent: Ink::Yellow,
            note: Some(Tone::Plain.say(Choice::VARIANTS[self.cursor.0].words().1)),
            ..Chrome::titled(format!("Code · {}", self.name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")];
        commands.extend(self.links.as_ref().map(|_| Action::COPY.to("copy my link")));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if let (Action::COPY, Some(link)) = (action, self.link()) {
            return context.copy(
                link,
                "Copied, if this terminal allows it. Whoever opens that link is you.",
            );
        }
        let text: String = match self
            .cursor
            .browse(action, Choice::VARIANTS.len())
            .map(|place| Choice::VARIANTS[place])
        {
            None => return Transition::Stay,
            Some(Choice::SomeoneElse) => return self.leave(Leaving::ForSomeoneElse, context),
            Some(Choice::SignOut) => format!(
                "Sign out? To come back as {} you will need your code, {}",
                self.name, self.code
            ),
            Some(Choice::NewCode) => {
                "Get a new code? The old one stops working. Devices that know you still will."
                    .into()
            }
        };
        Transition::Open(Route::Question {
            about: action,
            text,
        })
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        if let Choice::SignOut = Choice::VARIANTS[self.cursor.0] {
            return self.leave(Leaving::SigningOut, context);
        }
        self.show(self.account.replace_code(), context);
        Transition::Stay
    }

    fn appear(&mut self, context: &mut Context) {
        self.show(self.account.code(), context);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut area = area.pad(1, 0).middle(MOST_COLUMNS, MOST_ROWS);
        if let Some(link) = self.link() {
            qr_code(canvas, &mut area, &link, TEXT_COLUMNS);
        }
        let area = area.middle(TEXT_COLUMNS, area.height);
        let about = "On another device, type it in place of your name. It brings all your games, so keep it to yourself.";
        let mut lines = wrapped(Ink::Text.span(about), area.width);
        if !canvas.size.front_end.is_page() {
            let ssh = format!("Over SSH, be the user me+{}", self.code);
            lines.push(Line::default());
            lines.extend(wrapped(Ink::Dim.span(ssh), area.width));
        }
        let rows = [
            CODE_ROWS,
            lines.len() as u16,
            Choice::VARIANTS.len() as u16 * canvas.size.tap_rows(),
        ];
        let [code, mut words, choices] =
            area.layout(&Layout::vertical(rows).spacing(1).flex(Flex::Center));
        let inside = canvas.panel(code, "Your code", Ink::Accent);
        canvas.centre(inside, Ink::Accent.bold(self.code.clone()));
        canvas.lines(&mut words, lines);
        self.cursor
            .draw(canvas, choices, Choice::VARIANTS.len(), |place| {
                vec![Ink::Text.span(Choice::VARIANTS[place].words().0)]
            });
    }
}

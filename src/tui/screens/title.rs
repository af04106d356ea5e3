//! The title screen.

use std::time::Duration;

use ratatui::layout::Rect;
use strum::VariantArray;

use crate::assets::Picture;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{Bitmap, Placement, art, cover};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Multiplayer, Screen, Transition};

use crate::engine::Tone;
use crate::rooms::{Listing, RoomState, Visitor};
use crate::tui::widgets::Cursor;

/// The number of letters in the logo.
const LETTERS: usize = 6;
/// How high a letter hops, in pixels.
const HOP: usize = 2;
const LOGO_ROWS: u16 = 7;

/// An item of the main menu.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
enum Choice {
    Continue,
    Play,
    Multiplayer,
    Daily,
    Puzzles,
    Progress,
    History,
    Records,
    Settings,
    Quit,
}

impl Choice {
    fn name(self) -> String {
        match self {
            Self::Multiplayer => "Play together".into(),
            Self::Daily => "Daily challenge".into(),
            choice => format!("{choice:?}"),
        }
    }
}

/// The first screen, with the logo and the main menu.
pub(crate) struct TitleScreen {
    choices: Vec<Choice>,
    cursor: Cursor,
    /// How long the logo's letters hop for.
    hopping: Duration,
    /// The server's rooms that are not over. Empty without a server.
    rooms: Vec<Listing>,
}

impl TitleScreen {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            choices: Vec::new(),
            cursor: Cursor(0),
            hopping: context.paced(1000),
            rooms: Vec::new(),
        }
    }

    /// The menu has two columns.
    fn rows(&self) -> usize {
        self.choices.len().div_ceil(2)
    }

    /// The logo with a wave passing through it, a letter at a time.
    fn draw_logo(&self, canvas: &mut Canvas, area: Rect, scale: usize, context: &Context) {
        let Some(logo) = cover(Picture::Logo)
            .sprite
            .and_then(|logo| logo.fitting(usize::MAX, usize::MAX, 0))
        else {
            return;
        };
        let wave = context.progress(Duration::ZERO, self.hopping) * (LETTERS + 3) as f32;
        let letters = area
            .middle((logo.width * scale) as u16, area.height)
            .split(LETTERS);
        for (letter, place) in letters.into_iter().enumerate() {
            let lift = (HOP as f32 + 1.0 - (wave - letter as f32 - 2.0).abs() * 1.5)
                .clamp(0.0, HOP as f32) as usize;
            let mut bitmap = Bitmap::over(place, canvas.look);
            let left = -(letter as i32) * bitmap.width();
            bitmap.stamp(
                logo,
                left,
                ((HOP - lift) * scale) as i32,
                Placement {
                    scale,
                    ..Placement::default()
                },
            );
            bitmap.draw(canvas);
        }
    }
}

impl Screen for TitleScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let room =
            |room: &Listing| format!("{} ({}, {})", room.code, room.game.name(), room.status);
        let rooms: Vec<String> = self.rooms.iter().take(2).map(room).collect();
        let more = if self.rooms.len() > rooms.len() {
            ", and more"
        } else {
            ""
        };
        let note = (!rooms.is_empty())
            .then(|| Tone::Plain.say(format!("Rooms: {}{more}", rooms.join(", "))));
        let corner = context
            .visitor()
            .map_or(String::new(), |visitor| visitor.guest.name.clone());
        Chrome {
            exit: "quit",
            accent: Ink::Yellow,
            corner,
            note,
            ..Chrome::titled("")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![Action::Confirm.to("choose"), Keys::ARROWS.to("move")]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Left => self.cursor.0 %= self.rows(),
            Action::Right => self.cursor.0 = self.cursor.0 % self.rows() + self.rows(),
            _ => {}
        }
        let Some(place) = self.cursor.act(action, self.choices.len()) else {
            return Transition::Stay;
        };
        Transition::Open(match self.choices[place] {
            Choice::Continue => Route::Continue,
            Choice::Play => Route::Select,
            Choice::Multiplayer => Route::Lobby,
            Choice::Daily => Route::Daily(None),
            Choice::Puzzles => Route::PuzzleMenu,
            Choice::Progress => Route::Progress,
            Choice::History => Route::History,
            Choice::Records => Route::Records,
            Choice::Settings => Route::Settings,
            Choice::Quit => return Transition::Close,
        })
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        let scale = canvas.size.pick([1, 1, 2, 2]);
        art(
            canvas,
            area.take_bottom(canvas.size.pick([0, 5, 5, 15])),
            Picture::Playground,
        );
        let logo = LOGO_ROWS * scale;
        let rows = self.rows();
        let mut area = area.middle(area.width, logo + 2 * scale + rows as u16);
        self.draw_logo(canvas, area.take_top(logo), scale.into(), context);
        canvas.centre(
            area.take_top(2 * scale).row(scale - 1),
            Ink::Dim.span("Five games, two tools, and a coach who knows the best move"),
        );
        let columns = area.middle(40, area.height).split(2);
        for (place, choice) in self.choices.iter().enumerate() {
            let row = columns[place / rows].row((place % rows) as u16);
            let name = format!("{:16}", choice.name());
            canvas.line(
                row,
                if place == self.cursor.0 {
                    Ink::Accent.solid(format!("► {name} "))
                } else {
                    Ink::Text.span(format!("  {name}"))
                },
            );
            canvas.target(row, Action::Pick(place));
        }
    }

    fn is_moving(&self, context: &Context) -> bool {
        context.now < self.hopping
    }

    fn skip(&mut self, _: &mut Context) -> bool {
        self.hopping = Duration::ZERO;
        false
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let chosen = self.choices.get(self.cursor.0).copied();
        self.choices = Choice::VARIANTS.to_vec();
        self.choices.retain(|choice| match choice {
            Choice::Continue => !context.history_loader.in_progress.is_empty(),
            Choice::Multiplayer => !matches!(context.multiplayer, Multiplayer::Never),
            _ => true,
        });
        self.rooms = context.visitor().map_or(Vec::new(), Visitor::rooms);
        self.rooms.retain(|room| room.state != RoomState::Over);
        self.cursor = Cursor(
            self.choices
                .iter()
                .position(|&choice| Some(choice) == chosen)
                .unwrap_or(0),
        );
        Transition::Stay
    }
}

//! The title screen.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::assets::Picture;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::{Cursor, art, art_size, pixels};

/// The logo's letters, and how far they hop, in pixels.
const LETTERS: usize = 6;
const HOP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Continue,
    Play,
    Daily,
    History,
    Records,
    Settings,
    Quit,
}

pub(crate) struct Title {
    choices: Vec<Choice>,
    cursor: Cursor,
    /// How long the logo's letters hop for.
    hopping: Duration,
}

impl Title {
    pub(crate) fn new(context: &Context) -> Self {
        Self { choices: Vec::new(), cursor: Cursor(0), hopping: context.paced(1000) }
    }

    /// The logo with a wave passing through it.
    fn logo(&self, context: &Context) -> String {
        let rows: Vec<&str> = Picture::Logo.pixels().lines().collect();
        let width = rows[0].len() / LETTERS;
        let wave = context.progress(Duration::ZERO, self.hopping) * (LETTERS + 3) as f32;
        let blank = ".".repeat(width);
        let piece = |y: usize, letter: usize| {
            let lift = (HOP as f32 + 1.0 - (wave - letter as f32 - 2.0).abs() * 1.5)
                .clamp(0.0, HOP as f32) as usize;
            (y + lift)
                .checked_sub(HOP)
                .and_then(|y| rows.get(y))
                .map_or(blank.as_str(), |row| &row[letter * width..][..width])
        };
        (0..rows.len() + HOP)
            .map(|y| (0..LETTERS).map(|letter| piece(y, letter)).collect::<String>() + "\n")
            .collect()
    }
}

impl Screen for Title {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome { exit: "quit", accent: Ink::Yellow, ..Chrome::titled("") }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let Some(place) = self.cursor.act(action, self.choices.len()) else {
            return Transition::Stay;
        };
        Transition::Open(match self.choices[place] {
            Choice::Continue => Route::Continue,
            Choice::Play => Route::Select,
            Choice::Daily => Route::Daily(None),
            Choice::History => Route::History,
            Choice::Records => Route::Records,
            Choice::Settings => Route::Settings,
            Choice::Quit => return Transition::Close,
        })
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        let scale = canvas.size.pick([1, 1, 1, 2]);
        let (_, ground) = art_size(Picture::Playground);
        if canvas.size > Size::Compact {
            art(canvas, area.take_bottom(ground * scale), Picture::Playground);
        }
        let logo = (art_size(Picture::Logo).1 + 1) * scale;
        let mut area = area.middle(area.width, logo + 2 * scale + 7);
        pixels(canvas, area.take_top(logo), &self.logo(context));
        canvas.centre(
            area.take_top(2 * scale).row(scale - 1),
            Ink::Dim.span("Five games, two tools, and a coach who knows the best move"),
        );
        let name = |place: usize| match self.choices[place] {
            Choice::Daily => "Daily challenge".into(),
            choice => format!("{choice:?}"),
        };
        self.cursor.draw(canvas, area.middle(19, area.height), self.choices.len(), |place| {
            vec![Ink::Text.span(format!("{:16}", name(place)))]
        });
    }

    fn is_moving(&self, context: &Context) -> bool {
        context.now < self.hopping
    }

    fn skip(&mut self, _: &mut Context) -> bool {
        self.hopping = Duration::ZERO;
        false
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        use Choice::*;
        let chosen = self.choices.get(self.cursor.0).copied();
        self.choices = [Continue, Play, Daily, History, Records, Settings, Quit]
            [usize::from(context.library.in_progress.is_empty())..]
            .into();
        self.cursor =
            Cursor(self.choices.iter().position(|&choice| Some(choice) == chosen).unwrap_or(0));
        Transition::Stay
    }
}

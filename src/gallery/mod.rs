//! Every screen as a scene, for the tests and for `examples/gallery`. Not a stable interface.

pub(crate) mod driver;
mod scenes;
#[cfg(feature = "serve")]
pub(crate) mod school;
#[cfg(feature = "serve")]
pub(crate) mod server;
#[cfg(test)]
mod tests;

use std::fmt;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::driver::Driver;
use crate::menus::FrontEnd;
use crate::tui::{Abilities, ColourDepth, Flaw, Inspection};

/// A window in which scenes are shown.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub columns: u16,
    pub rows: u16,
    pub has_colour: bool,
    /// Whether it is the page of a phone or a tablet, and not a terminal.
    pub is_touch: bool,
}

impl Window {
    pub const USUAL: Self = Self::new(80, 24);
    const PHONE_ON_ITS_SIDE: Self = Self::touch(60, 19);
    pub const ALL: [Self; 8] = [
        Self::new(40, 28),
        Self::new(60, 20),
        Self::USUAL,
        Self::new(120, 36),
        Self::new(200, 50),
        Self {
            has_colour: false,
            ..Self::USUAL
        },
        Self::touch(40, 29),
        Self::PHONE_ON_ITS_SIDE,
    ];

    const fn new(columns: u16, rows: u16) -> Self {
        Self {
            columns,
            rows,
            has_colour: true,
            is_touch: false,
        }
    }

    const fn touch(columns: u16, rows: u16) -> Self {
        Self {
            is_touch: true,
            ..Self::new(columns, rows)
        }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_touch {
            write!(out, "touch-{}x{}", self.columns, self.rows)
        } else if self.has_colour {
            write!(out, "{}x{}", self.columns, self.rows)
        } else {
            write!(out, "no-colour")
        }
    }
}

/// One state of one screen.
pub struct Scene {
    pub name: &'static str,
    /// Words that must be on screen in every terminal.
    shows: &'static [&'static str],
    reach: fn() -> Driver,
}

/// A scene in one window.
pub struct Frame {
    pub cells: Buffer,
    /// What is wrong with it, in words.
    pub flaws: Vec<String>,
}

impl Scene {
    pub fn all() -> Vec<Self> {
        scenes::all()
    }

    /// Plays as far as the scene, and draws it in each window.
    pub fn frames(&self, windows: &[Window]) -> Vec<Frame> {
        let mut driver = (self.reach)();
        let frame = |&window: &Window| {
            let (cells, inspection) = driver.inspect(window);
            let words = inspection.words();
            // A page has the commands' words on its buttons.
            let missing = self
                .shows
                .iter()
                .filter(|&shown| !window.is_touch && !words.contains(shown));
            let mut flaws = flaws_in_words(&inspection);
            flaws.extend(missing.map(|shown| format!("Missing({shown:?})")));
            Frame { cells, flaws }
        };
        windows.iter().map(frame).collect()
    }
}

impl Driver {
    fn inspect(&mut self, window: Window) -> (Buffer, Inspection) {
        let depth = if window.has_colour {
            ColourDepth::Full
        } else {
            ColourDepth::None
        };
        let mut cells = Buffer::empty(Rect::new(0, 0, window.columns, window.rows));
        self.app.show_on(if window.is_touch {
            FrontEnd::TouchPage
        } else {
            FrontEnd::Terminal
        });
        let inspection = self.app.inspect(
            Abilities {
                depth,
                ..Abilities::ALL
            },
            &mut cells,
        );
        self.app.show_on(FrontEnd::Terminal);
        (cells, inspection)
    }
}

fn flaws_in_words(inspection: &Inspection) -> Vec<String> {
    let is_allowed =
        |flaw: &Flaw| matches!(flaw, Flaw::Shortened(text) if ends_in_players_text(text));
    let flaws = inspection.flaws.iter().filter(|flaw| !is_allowed(flaw));
    flaws.map(|flaw| format!("{flaw:?}")).collect()
}

/// Whether a text ends with the start of one of the long texts that the scenes' players have typed.
fn ends_in_players_text(text: &str) -> bool {
    let mut starts = scenes::LONG_TEXTS
        .iter()
        .flat_map(|long| long.char_indices().skip(3).map(|(end, _)| &long[..end]));
    starts.any(|start| text.ends_with(start))
}

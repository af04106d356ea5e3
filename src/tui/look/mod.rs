//! Adapts colours and characters to the theme and the terminal. Screens draw with [`Ink`]s and
//! Unicode, and one last pass over the frame converts them.

mod ascii;
mod palette;

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use self::palette::Palette;
pub(crate) use self::palette::Rgb;
#[cfg(test)]
pub(crate) use self::palette::contrast;
use crate::assets::Picture;
use crate::engine::Tone;
use crate::store::{Colours, Config, ThemeName};
use crate::text::is_unsafe;

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColourDepth {
    Full,
    Indexed,
    Sixteen,
    None,
}

/// The colours and characters that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub depth: ColourDepth,
    pub has_unicode: bool,
}

impl Abilities {
    pub(crate) const ALL: Self = Self {
        depth: ColourDepth::Full,
        has_unicode: true,
    };

    /// Guesses from environment variables alone, because a query stalls if nothing answers it.
    pub(crate) fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .map(&variable)
            .into_iter()
            .find(|locale| !locale.is_empty());
        // UTF-8 is assumed if there is no locale, as with most guests, or it names no encoding.
        let is_legacy = locale.is_some_and(|locale| {
            let encoding = locale
                .split_once('.')
                .map(|(_, encoding)| encoding.to_lowercase());
            ["C", "POSIX"].contains(&locale.as_str())
                || encoding.is_some_and(|encoding| !encoding.starts_with("utf"))
        });
        let has_unicode = !(is_legacy || is_dec(&term) || term.starts_with("linux"));
        Self {
            depth: ColourDepth::from_variables(variable),
            has_unicode,
        }
    }
}

/// Whether `TERM` names a DEC terminal such as `vt100`. Names such as `vte` do not count.
fn is_dec(term: &str) -> bool {
    term.strip_prefix("vt")
        .is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()))
}

impl ColourDepth {
    pub(super) fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let is_direct = ["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"]
            .iter()
            .any(|name| term.contains(name));
        if !variable("NO_COLOR").is_empty() || is_dec(&term) {
            Self::None
        } else if ["truecolor", "24bit"].contains(&variable("COLORTERM").as_str())
            || is_direct
            || !variable("WT_SESSION").is_empty()
        {
            Self::Full
        } else if term.contains("256") || term.is_empty() && cfg!(windows) {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }
}

macro_rules! inks {
    ($($ink:ident),+) => {
        /// A colour named by its role or its hue. The theme decides the exact shade.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Ink { $($ink),+ }

        impl Ink {
            pub(crate) const ALL: &[Self] = &[$(Self::$ink),+];
        }
    };
}

inks!(
    Page, Panel, Border, Dim, Text, Accent, Good, Bad, Red, Orange, Yellow, Green, Cyan, Blue,
    Purple, Pink, Brown, Tan, White, Grey, Black, Forest, Navy
);

/// Added to an ink's number where it paints a shape rather than text.
const SHAPE_OFFSET: u8 = 64;

impl Ink {
    pub(crate) fn of_tone(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::Text,
            Tone::Good => Self::Good,
            Tone::Bad => Self::Bad,
            Tone::Heading => Self::Accent,
        }
    }

    /// The accent colour of the game or the tool that has this picture.
    pub(crate) fn of_picture(picture: Picture) -> Self {
        match picture {
            Picture::Genz => Self::Pink,
            Picture::Lion => Self::Orange,
            Picture::Hangman | Picture::Tip => Self::Green,
            Picture::Mastermind => Self::Purple,
            Picture::Dice | Picture::Nickname => Self::Yellow,
            _ => Self::Cyan,
        }
    }

    pub(in crate::tui) fn colour(self) -> Color {
        Color::Indexed(self as u8)
    }

    /// The ink that a cell's colour stands for, unless it is a picture's or was never set.
    pub(super) fn of_colour(colour: Color) -> Option<Self> {
        match colour {
            Color::Indexed(number) => Some(Self::ALL[usize::from(number % SHAPE_OFFSET)]),
            _ => None,
        }
    }

    pub(super) fn shape(self) -> Color {
        Color::Indexed(self as u8 + SHAPE_OFFSET)
    }

    pub(crate) fn span<'a>(self, text: impl Into<Cow<'a, str>>) -> Span<'a> {
        Span::styled(text, Style::new().fg(self.colour()))
    }

    pub(crate) fn bold<'a>(self, text: impl Into<Cow<'a, str>>) -> Span<'a> {
        self.span(text).patch_style(Modifier::BOLD)
    }

    /// Block characters in this colour.
    pub(crate) fn blocks<'a>(self, text: impl Into<Cow<'a, str>>) -> Span<'a> {
        Span::styled(text, Style::new().fg(self.shape()))
    }

    /// Text on this colour. Without colour it is plain text.
    pub(crate) fn chip<'a>(self, text: impl Into<Cow<'a, str>>) -> Span<'a> {
        Span::styled(text, Style::new().fg(Self::Text.colour()).bg(self.colour()))
    }

    /// Bold text on this colour. Without colour it is reversed.
    pub(crate) fn solid<'a>(self, text: impl Into<Cow<'a, str>>) -> Span<'a> {
        self.chip(text)
            .patch_style(Modifier::BOLD | Modifier::REVERSED)
    }
}

/// The theme, colour depth and character set with which frames are drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    theme: ThemeName,
    depth: ColourDepth,
    ascii: bool,
}

impl Look {
    /// The settings overrule the terminal.
    pub(crate) fn new(config: &Config, abilities: Abilities) -> Self {
        let depth = match config.colours {
            _ if config.theme == ThemeName::Colourless => ColourDepth::None,
            Colours::Auto => abilities.depth,
            Colours::Full => ColourDepth::Full,
            Colours::Indexed => ColourDepth::Indexed,
            Colours::Sixteen => ColourDepth::Sixteen,
        };
        Self {
            theme: config.theme,
            depth,
            ascii: config.ascii || !(abilities.has_unicode || config.unicode),
        }
    }

    /// A page has every colour and character, whatever a guest has set for their terminal.
    pub(super) fn of_page(theme: ThemeName) -> Self {
        let depth = if theme == ThemeName::Colourless {
            ColourDepth::None
        } else {
            ColourDepth::Full
        };
        Self {
            theme,
            depth,
            ascii: false,
        }
    }

    pub(crate) fn has_colour(self) -> bool {
        self.depth != ColourDepth::None
    }

    /// Whether there are colours enough for skies and distant scenery.
    pub(crate) fn has_shades(self) -> bool {
        matches!(self.depth, ColourDepth::Full | ColourDepth::Indexed)
    }

    /// Whether large pixel letters can be drawn. They need Unicode's half blocks.
    pub(crate) fn has_large_type(self) -> bool {
        !self.ascii
    }

    pub(crate) fn is_ascii(self) -> bool {
        self.ascii
    }

    fn palette(self) -> Palette {
        Palette {
            theme: self.theme,
            depth: self.depth,
        }
    }

    /// An ink as the colour of a picture's pixels.
    pub(super) fn fill(self, ink: Ink) -> Rgb {
        if self.has_colour() {
            self.palette().fill(ink)
        } else {
            Rgb::WHITE
        }
    }

    /// An ink as the colour of large type on the page.
    pub(super) fn text(self, ink: Ink) -> Rgb {
        if self.has_colour() {
            self.palette().text(ink)
        } else {
            Rgb::WHITE
        }
    }

    /// The foreground and the background of a cell drawn with these inks.
    pub(super) fn shades(self, ink: Ink, shape: bool, ground: Ink) -> (Rgb, Rgb) {
        let palette = self.palette();
        let back = palette.fill(ground);
        let front = match ground {
            _ if shape => palette.fill(ink),
            Ink::Page | Ink::Panel => palette.text(ink),
            _ => palette.text_on(back),
        };
        (front, back)
    }

    /// Converts a drawn frame's inks and symbols to those that the terminal is sent.
    pub(super) fn apply(self, buffer: &mut Buffer, accent: Ink) {
        let mut known: rustc_hash::FxHashMap<[Color; 2], [Color; 2]> = Default::default();
        let mut last: Option<([Color; 2], [Color; 2])> = None;
        for cell in &mut buffer.content {
            if !cell.symbol().is_ascii() {
                if cell.symbol().chars().any(is_unsafe) {
                    cell.set_char('?');
                }
                if self.ascii
                    && let Some(plain) = cell.symbol().chars().next().and_then(ascii::replacement)
                {
                    cell.set_char(plain);
                }
            }
            if !self.has_colour() {
                cell.fg = Color::Reset;
                cell.bg = Color::Reset;
                continue;
            }
            cell.modifier.remove(Modifier::REVERSED);
            let inks: [Color; 2] = [cell.fg, cell.bg];
            let colours: [Color; 2] = match last {
                // Most cells have the same inks as the previous cell.
                Some((before, colours)) if before == inks => colours,
                _ => *known.entry(inks).or_insert_with(|| {
                    self.resolve(cell.fg, cell.bg, accent)
                        .map(|shade| shade.colour(self.depth))
                }),
            };
            last = Some((inks, colours));
            // Both are always set, since the terminal's default for one might hide the other.
            [cell.fg, cell.bg] = colours;
        }
    }

    /// The final foreground and background of a cell. Each starts as an ink or as a picture's RGB.
    fn resolve(self, front: Color, back: Color, accent: Ink) -> [Rgb; 2] {
        let ink = |colour: Color, unset: Ink| match Ink::of_colour(colour) {
            Some(Ink::Accent) => accent,
            Some(ink) => ink,
            None => unset,
        };
        let as_rgb = |colour: Color| match colour {
            Color::Rgb(red, green, blue) => Some(Rgb(u32::from_be_bytes([0, red, green, blue]))),
            _ => None,
        };
        let is_shape = matches!(front, Color::Indexed(SHAPE_OFFSET..));
        let (text, ground) = self.shades(ink(front, Ink::Text), is_shape, ink(back, Ink::Page));
        let text: Rgb = match (as_rgb(front), as_rgb(back)) {
            (Some(text), _) => text,
            (None, Some(ground)) if !is_shape => self.palette().text_on(ground),
            (None, _) => text,
        };
        [text, as_rgb(back).unwrap_or(ground)]
    }
}

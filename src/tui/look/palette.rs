//! The shade of each ink in each theme, at each depth of colour.

use ratatui::style::Color;

use super::{ColourDepth, Ink};
use crate::store::ThemeName;

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub u32);

/// The sixteen colours as xterm shows them. Other terminals differ a little.
const SIXTEEN: [(Color, u32); 16] = [
    (Color::Black, 0x000000),
    (Color::Red, 0xcd0000),
    (Color::Green, 0x00cd00),
    (Color::Yellow, 0xcdcd00),
    (Color::Blue, 0x0000ee),
    (Color::Magenta, 0xcd00cd),
    (Color::Cyan, 0x00cdcd),
    (Color::Gray, 0xe5e5e5),
    (Color::DarkGray, 0x7f7f7f),
    (Color::LightRed, 0xff0000),
    (Color::LightGreen, 0x00ff00),
    (Color::LightYellow, 0xffff00),
    (Color::LightBlue, 0x5c5cff),
    (Color::LightMagenta, 0xff00ff),
    (Color::LightCyan, 0x00ffff),
    (Color::White, 0xffffff),
];

/// An ink's shades as a fill, as text on a dark page and as text on a light page. The first array
/// holds RGB values, and the second holds indices into [`SIXTEEN`].
fn shades(ink: Ink) -> ([u32; 3], [usize; 3]) {
    match ink {
        Ink::Page | Ink::Panel | Ink::Text | Ink::Accent => {
            ([0xf4f1ea, 0xeceef4, 0x20222e], [15, 15, 0])
        }
        Ink::Border => ([0x4a5068, 0x596080, 0xb0aca4], [8, 8, 8]),
        Ink::Dim | Ink::Grey => ([0x8a90a4, 0xa4abc2, 0x555a6b], [8, 7, 0]),
        Ink::Red | Ink::Bad => ([0xe5484d, 0xff8a8a, 0xb01824], [1, 9, 1]),
        Ink::Orange => ([0xf58a2e, 0xffa552, 0x8f4000], [3, 3, 1]),
        Ink::Yellow => ([0xffd23f, 0xffd23f, 0x6b5400], [11, 11, 0]),
        Ink::Green | Ink::Good => ([0x46b868, 0x6fdc8c, 0x0c6428], [10, 10, 4]),
        Ink::Cyan => ([0x3cc8d8, 0x5fdbe8, 0x00606c], [6, 14, 4]),
        Ink::Blue => ([0x3e7bea, 0x8ab4ff, 0x1c50b8], [12, 6, 4]),
        Ink::Purple => ([0x9a6cf0, 0xc3a3ff, 0x5f20b8], [5, 13, 5]),
        Ink::Pink => ([0xf27ab8, 0xff9ccf, 0xa01a64], [13, 13, 5]),
        Ink::Brown => ([0x96592c, 0xdba578, 0x7a4218], [3, 3, 1]),
        Ink::Tan => ([0xf0c08a, 0xf0c08a, 0x7a4e14], [7, 7, 0]),
        Ink::White => ([0xf4f1ea, 0xffffff, 0x20222e], [15, 15, 0]),
        Ink::Black => ([0x20222e, 0xa4abc2, 0x20222e], [0, 7, 0]),
        Ink::Forest => ([0x24704a, 0x6fdc8c, 0x0c6428], [2, 2, 4]),
        Ink::Navy => ([0x27408b, 0x8ab4ff, 0x27408b], [4, 6, 4]),
    }
}

/// The shades of the inks in one theme at one colour depth.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub theme: ThemeName,
    pub depth: ColourDepth,
}

impl Palette {
    /// The colour-blind theme shows good and bad as blue and orange, rather than green and red.
    fn swapped(self, ink: Ink) -> Ink {
        match (self.theme, ink) {
            (ThemeName::ColourBlind, Ink::Good) => Ink::Blue,
            (ThemeName::ColourBlind, Ink::Bad) => Ink::Orange,
            _ => ink,
        }
    }

    fn shown(self, shade: u32, among_sixteen: usize) -> Rgb {
        match self.depth {
            ColourDepth::Sixteen => Rgb(SIXTEEN[among_sixteen].1),
            ColourDepth::Indexed => Rgb(shade).nearest_indexed().1,
            ColourDepth::Full | ColourDepth::None => Rgb(shade),
        }
    }

    pub(super) fn fill(self, ink: Ink) -> Rgb {
        let (shade, among_sixteen) = match (self.theme, self.swapped(ink)) {
            (ThemeName::Light, Ink::Page) => (0xfaf7f0, 15),
            (ThemeName::Light, Ink::Panel) => (0xebe6da, 15),
            (ThemeName::Light, Ink::Border) => (0xc8c3b8, 7),
            (ThemeName::Light, Ink::White) => (0xdedad0, 7),
            (_, Ink::Page) => (0x14161f, 0),
            (_, Ink::Panel) => (0x262a3c, 0),
            // From Okabe and Ito's palette for colour-blind readers.
            (ThemeName::ColourBlind, Ink::Red) => (0xd55e00, 1),
            (ThemeName::ColourBlind, Ink::Orange) => (0xe69f00, 3),
            (ThemeName::ColourBlind, Ink::Yellow) => (0xf0e442, 11),
            (ThemeName::ColourBlind, Ink::Green) => (0x009e73, 6),
            (ThemeName::ColourBlind, Ink::Cyan) => (0x56b4e9, 14),
            (ThemeName::ColourBlind, Ink::Blue) => (0x0072b2, 12),
            (ThemeName::ColourBlind, Ink::Pink) => (0xcc79a7, 13),
            (ThemeName::ColourBlind, Ink::Forest) => (0x3c4a58, 8),
            (_, ink) => (shades(ink).0[0], shades(ink).1[0]),
        };
        self.shown(shade, among_sixteen)
    }

    pub(super) fn text(self, ink: Ink) -> Rgb {
        let (shades, among_sixteen) = shades(self.swapped(ink));
        let page = 1 + usize::from(self.theme == ThemeName::Light);
        self.shown(shades[page], among_sixteen[page])
    }

    /// Black or white, whichever reads better.
    pub(super) fn text_on(self, ground: Rgb) -> Rgb {
        let [black, white] = [Rgb::BLACK, Rgb::WHITE];
        if contrast(black, ground) > contrast(white, ground) {
            black
        } else {
            white
        }
    }
}

impl Rgb {
    pub(crate) const BLACK: Self = Self(0x000000);
    pub(crate) const WHITE: Self = Self(0xffffff);

    /// Blends towards another colour by `part`, from 0 to 1.
    pub(crate) fn mix(self, other: Self, part: f32) -> Self {
        let [from, to] = [self, other].map(Self::channels);
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            (f32::from(from[channel]) * (1.0 - part) + f32::from(to[channel]) * part).round() as u8
        });
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    pub(crate) fn is_dark(self) -> bool {
        let [red, green, blue] = self.channels().map(u32::from);
        30 * red + 59 * green + 11 * blue < 9200
    }

    /// Matches by hue and brightness, which keeps a picture's colours apart better than distance.
    fn nearest_of_sixteen(self) -> Color {
        let [red, green, blue] = self.channels().map(i32::from);
        let high = red.max(green).max(blue);
        let low = red.min(green).min(blue);
        if high < 80 || 10 * (high - low) < 3 * high {
            return match high {
                ..80 => Color::Black,
                80..170 => Color::DarkGray,
                170..235 => Color::Gray,
                _ => Color::White,
            };
        }
        let is_lit = |channel: i32| usize::from(100 * (channel - low) > 37 * (high - low));
        // Orange and brown map to the dim yellow, not the bright one.
        let is_bright = high > 215
            && !(red == high
                && 10 * (green - low) / (high - low) < 6
                && green > blue
                && is_lit(green) == 1);
        SIXTEEN[is_lit(red) + 2 * is_lit(green) + 4 * is_lit(blue) + 8 * usize::from(is_bright)].0
    }

    fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The nearest of the 240 colours that every 256-colour terminal shows alike.
    fn nearest_indexed(self) -> (u8, Self) {
        let channels = self.channels();
        let steps = channels.map(|channel| {
            if channel < 48 {
                0
            } else {
                (channel.saturating_sub(35) / 40).max(1)
            }
        });
        let grey = ((channels
            .iter()
            .map(|&channel| u16::from(channel))
            .sum::<u16>()
            / 3)
        .saturating_sub(3)
            / 10)
            .min(23) as u8;
        let in_cube = (
            16 + 36 * steps[0] + 6 * steps[1] + steps[2],
            steps.map(|step| if step == 0 { 0 } else { 55 + 40 * step }),
        );
        let distance = |other: [u8; 3]| {
            channels
                .iter()
                .zip(other)
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        let (number, [red, green, blue]) =
            std::cmp::min_by_key(in_cube, (232 + grey, [8 + 10 * grey; 3]), |shade| {
                distance(shade.1)
            });
        (number, Self(u32::from_be_bytes([0, red, green, blue])))
    }

    pub(super) fn colour(self, depth: ColourDepth) -> Color {
        match depth {
            ColourDepth::Full => Color::from_u32(self.0),
            ColourDepth::Indexed => Color::Indexed(self.nearest_indexed().0),
            ColourDepth::Sixteen => SIXTEEN
                .iter()
                .find(|known| known.1 == self.0)
                .map_or_else(|| self.nearest_of_sixteen(), |known| known.0),
            ColourDepth::None => Color::Reset,
        }
    }
}

/// The WCAG contrast ratio, from 1 to 21.
pub(crate) fn contrast(a: Rgb, b: Rgb) -> f64 {
    let light = |colour: Rgb| {
        let linear = |value: f64| {
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4)
            }
        };
        let [red, green, blue] = colour
            .channels()
            .map(|channel| linear(f64::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    (light(a) / light(b)).max(light(b) / light(a))
}

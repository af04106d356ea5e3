//! Sprite sheets: pixel art as text, one character a pixel.

use std::collections::HashMap;

use super::FileProblem;

/// Each pixel's character and its colour. `1`, `2` and `3` are a player's colour, dark and light.
#[rustfmt::skip]
const PALETTE: [(u8, u32); 32] = [
    (b'r', 0xe5484d), (b'R', 0x9c2a35), (b'o', 0xf58a2e), (b'O', 0xb8571c),
    (b'y', 0xffd23f), (b'Y', 0xd9a021), (b'g', 0x46b868), (b'G', 0x9be06b),
    (b'd', 0x24704a), (b'D', 0x1f8a8a), (b'c', 0x3cc8d8), (b'C', 0xb5ecf5),
    (b'b', 0x3e7bea), (b'B', 0x8ab4ff), (b'u', 0x27408b), (b'U', 0x56688f),
    (b'p', 0x9a6cf0), (b'P', 0x5b3a9e), (b'm', 0xf27ab8), (b'M', 0xb03e7c),
    (b't', 0xf0c08a), (b'T', 0xc98d5a), (b'n', 0x96592c), (b'N', 0x5a3520),
    (b'w', 0xf4f1ea), (b'W', 0xffe9b8), (b's', 0x8a90a4), (b'S', 0xc5c9d6),
    (b'k', 0x20222e), (b'K', 0x454a5e), (b'e', 0x8d7b66), (b'E', 0x5e5142),
];
/// The most pixels that a drawing may have each way.
const LARGEST: usize = 200;

/// One pixel of a drawing: clear, a fixed colour, or a shade of the player's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pixel {
    Clear,
    Colour(u32),
    Tint,
    DarkTint,
    LightTint,
}

/// What each character stands for.
static PIXELS: [Option<Pixel>; 256] = {
    let mut pixels = [None; 256];
    pixels[b'.' as usize] = Some(Pixel::Clear);
    pixels[b'1' as usize] = Some(Pixel::Tint);
    pixels[b'2' as usize] = Some(Pixel::DarkTint);
    pixels[b'3' as usize] = Some(Pixel::LightTint);
    let mut index = 0;
    while index < PALETTE.len() {
        let (character, colour) = PALETTE[index];
        pixels[character as usize] = Some(Pixel::Colour(colour));
        index += 1;
    }
    pixels
};

/// One frame of a sprite at one size, as a rectangle of pixels.
#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub width: usize,
    /// The pixels' characters, row by row. They are not decoded, so a sheet is quick to read and
    /// small.
    pixels: Vec<u8>,
}

impl Drawing {
    pub(crate) fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// A column's pixels, from the top down.
    pub(crate) fn column(&self, column: usize) -> impl Iterator<Item = Pixel> {
        let pixel = |&character: &u8| PIXELS[usize::from(character)].unwrap_or(Pixel::Clear);
        self.pixels
            .iter()
            .skip(column)
            .step_by(self.width)
            .map(pixel)
    }
}

/// A picture drawn at one size or more. Drawings of the same size are frames of an animation.
#[derive(Debug, Default)]
pub(crate) struct Sprite {
    /// For a landscape: the colours of the sky at the top, the sky at the horizon, and the ground.
    pub backdrop: Option<[u32; 3]>,
    drawings: Vec<Drawing>,
}

impl Sprite {
    /// A frame of the largest size that fits. The frame number wraps around.
    pub(crate) fn fitting(&self, width: usize, height: usize, frame: usize) -> Option<&Drawing> {
        let size = |drawing: &Drawing| (drawing.height(), drawing.width);
        let best = self
            .drawings
            .iter()
            .map(size)
            .filter(|size| size.0 <= height && size.1 <= width)
            .max()?;
        self.drawings
            .iter()
            .filter(|drawing| size(drawing) == best)
            .cycle()
            .nth(frame)
    }
}

/// The sprites of one file, by name.
#[derive(Debug, Default)]
pub(crate) struct SpriteSheet(HashMap<String, Sprite>);

fn backdrop(colours: &str) -> Option<[u32; 3]> {
    let colour = |word: &str| {
        u32::from_str_radix(word.strip_prefix('#').filter(|hex| hex.len() == 6)?, 16).ok()
    };
    colours
        .split_whitespace()
        .map(colour)
        .collect::<Option<Vec<u32>>>()?
        .try_into()
        .ok()
}

impl SpriteSheet {
    pub(crate) fn parse(text: &str) -> Result<Self, FileProblem> {
        let mut sprites: Vec<(String, Sprite)> = Vec::new();
        let mut in_drawing = false;
        for (number, line) in (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.starts_with("//"))
        {
            let problem = |expected: &str| FileProblem::found(number, line, expected);
            if let Some(heading) = line
                .strip_prefix('[')
                .and_then(|rest| rest.strip_suffix(']'))
            {
                let (name, colours) = heading.split_once(' ').unwrap_or((heading, ""));
                let backdrop = backdrop(colours);
                if backdrop.is_none() && !colours.is_empty() {
                    return Err(problem(
                        "a name and three colours, such as [land-1 #27408b #f0c08a #24704a]",
                    ));
                }
                sprites.push((
                    name.into(),
                    Sprite {
                        backdrop,
                        drawings: Vec::new(),
                    },
                ));
                in_drawing = false;
            } else if line.is_empty() {
                in_drawing = false;
            } else {
                let (_, sprite) = sprites
                    .last_mut()
                    .ok_or_else(|| problem("a name in brackets first"))?;
                if !std::mem::replace(&mut in_drawing, true) {
                    sprite.drawings.push(Drawing {
                        width: line.len(),
                        pixels: Vec::new(),
                    });
                }
                let drawing = sprite
                    .drawings
                    .last_mut()
                    .filter(|drawing| drawing.width == line.len());
                let drawing = drawing.ok_or_else(|| problem("a row as long as the one above"))?;
                if line
                    .bytes()
                    .any(|character| PIXELS[usize::from(character)].is_none())
                {
                    return Err(problem("only the palette's letters, 1, 2, 3 and ."));
                }
                drawing.pixels.extend_from_slice(line.as_bytes());
                if drawing.width.max(drawing.height()) > LARGEST {
                    return Err(problem("a drawing of at most 200 pixels each way"));
                }
            }
        }
        Ok(Self(sprites.into_iter().collect()))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Sprite> {
        self.0.get(name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

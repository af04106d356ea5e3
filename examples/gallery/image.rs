//! Paints a frame's cells as pixels, and saves pixels as PNG.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use fontdue::{Font, FontSettings, Metrics};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

pub type Rgb = [u8; 3];

/// A terminal's own colours, for a frame that sets none.
const INK: Rgb = [215, 215, 215];
const PAPER: Rgb = [18, 18, 20];
/// The font's size and its baseline, in widths of a cell. A cell is twice as high as it is wide.
const FONT_SIZE: f32 = 1.66;
const BASELINE: f32 = 1.55;

pub struct Image {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Rgb>,
}

impl Image {
    pub fn new(width: usize, height: usize, colour: Rgb) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; width * height],
        }
    }

    /// Mixes a colour into a pixel, if the image has that pixel.
    fn blend(&mut self, x: usize, y: usize, colour: Rgb, cover: u8) {
        if x < self.width && y < self.height {
            let cover = u16::from(cover);
            for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(colour) {
                *old = ((u16::from(*old) * (255 - cover) + u16::from(new) * cover) / 255) as u8;
            }
        }
    }

    fn fill(&mut self, [left, top, right, bottom]: [usize; 4], colour: Rgb) {
        for y in top..bottom {
            for x in left..right {
                self.blend(x, y, colour, u8::MAX);
            }
        }
    }

    fn encoder(&self, path: &Path) -> io::Result<png::Encoder<'static, BufWriter<File>>> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder)
    }

    pub fn save(&self, path: &Path, compression: png::Compression) -> io::Result<()> {
        let mut encoder = self.encoder(path)?;
        encoder.set_compression(compression);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

/// Saves images that show one after another, for ever. A viewer that cannot animate shows the first.
pub fn save_film(images: &[Image], seconds_each: u16, path: &Path) -> io::Result<()> {
    let mut encoder = images[0].encoder(path)?;
    encoder.set_animated(images.len() as u32, 0)?;
    encoder.set_frame_delay(seconds_each, 1)?;
    let mut writer = encoder.write_header()?;
    for image in images {
        writer.write_image_data(image.pixels.as_flattened())?;
    }
    Ok(writer.finish()?)
}

/// The part of its cell that a block character fills, in eighths: left, top, right and bottom.
/// Blocks are drawn as shapes, so that pictures have no seams.
fn block(symbol: char) -> Option<[usize; 4]> {
    Some(match symbol {
        '▀' => [0, 0, 8, 4],
        '▌' => [0, 0, 4, 8],
        '▁'..='█' => [0, '█' as usize - symbol as usize, 8, 8],
        _ => return None,
    })
}

/// The colours of a cell's symbol and of its background.
fn colours(cell: &Cell) -> [Rgb; 2] {
    let rgb = |colour: Color, unset: Rgb| match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        _ => unset,
    };
    let [ink, paper] = [rgb(cell.fg, INK), rgb(cell.bg, PAPER)];
    if cell.modifier.contains(Modifier::REVERSED) {
        [paper, ink]
    } else {
        [ink, paper]
    }
}

/// Paints frames, and keeps the glyphs that it has drawn.
pub struct Painter {
    /// Regular and bold.
    fonts: [Font; 2],
    /// By symbol, boldness and the width of a cell.
    glyphs: HashMap<(char, bool, usize), (Metrics, Vec<u8>)>,
}

impl Painter {
    pub fn new() -> Self {
        let font = |bytes: &[u8]| {
            Font::from_bytes(bytes, FontSettings::default()).expect("DejaVu is a valid font")
        };
        Self {
            fonts: [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()].map(font),
            glyphs: HashMap::new(),
        }
    }

    pub fn picture(&mut self, cells: &Buffer, cell_width: usize) -> Image {
        let [columns, rows] = [cells.area.width, cells.area.height].map(usize::from);
        let mut image = Image::new(columns * cell_width, rows * 2 * cell_width, PAPER);
        self.paint(&mut image, [0, 0], cells, cell_width);
        image
    }

    /// Paints cells with their top left corner at a pixel.
    pub fn paint(
        &mut self,
        image: &mut Image,
        [left, top]: [usize; 2],
        cells: &Buffer,
        width: usize,
    ) {
        let height = 2 * width;
        for at in cells.area.positions() {
            let cell = &cells[at];
            let [x, y] = [
                left + usize::from(at.x) * width,
                top + usize::from(at.y) * height,
            ];
            let [ink, paper] = colours(cell);
            image.fill([x, y, x + width, y + height], paper);
            let symbol = cell.symbol().chars().next().unwrap_or(' ');
            if let Some([from_x, from_y, to_x, to_y]) = block(symbol) {
                let part = [
                    x + from_x * width / 8,
                    y + from_y * height / 8,
                    x + to_x * width / 8,
                    y + to_y * height / 8,
                ];
                image.fill(part, ink);
            } else {
                let is_bold = cell.modifier.contains(Modifier::BOLD);
                self.paint_glyph(image, [x, y], (symbol, is_bold, width), ink);
            }
        }
    }

    fn paint_glyph(
        &mut self,
        image: &mut Image,
        [x, y]: [usize; 2],
        glyph: (char, bool, usize),
        ink: Rgb,
    ) {
        let (symbol, is_bold, width) = glyph;
        let font = &self.fonts[usize::from(is_bold)];
        let (metrics, covers) = self
            .glyphs
            .entry(glyph)
            .or_insert_with(|| font.rasterize(symbol, FONT_SIZE * width as f32));
        let left = x.saturating_add_signed(metrics.xmin as isize);
        let baseline = y + (BASELINE * width as f32).round() as usize;
        let top =
            baseline.saturating_add_signed(-(metrics.height as isize + metrics.ymin as isize));
        for (place, &cover) in covers.iter().enumerate() {
            image.blend(
                left + place % metrics.width,
                top + place / metrics.width,
                ink,
                cover,
            );
        }
    }
}

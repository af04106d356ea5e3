//! Draws Hangman's word as letter tiles, as large as will fit.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::engine::Spot;
use crate::games::hangman::{Case, Cell, Round};
use crate::text::{base_letter, capital};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::motion::flip;
use crate::tui::kit::{Bitmap, Lettering, Sky};
use crate::tui::look::{Ink, Rgb};

const SKY: Sky = Sky(Rgb(0x14262a), Rgb(0x1f4a44));
const BLANK: Rgb = Rgb(0x56688f);
const FOUND: Rgb = Rgb(0xffe9b8);
const MISSED: Rgb = Rgb(0xff8a8a);
/// The rows of a tile whose letter is in ordinary type.
const SMALL_TILE_ROWS: u16 = 3;
const LETTER: Rgb = Rgb(0x20222e);

/// One size of letter tile, in cells, with the large type that fits on it, if any. The width
/// includes the gap to the next tile.
#[derive(Clone, Copy)]
struct TileSize {
    width: u16,
    rows: u16,
    lettering: Option<Lettering>,
}

impl TileSize {
    /// The columns between tiles of so many rows.
    fn gap(rows: u16) -> u16 {
        if rows > 6 { 2 } else { 1 }
    }

    /// Every size, the largest first. `widest` is the width in columns of the widest letter.
    fn all(widest: u16) -> impl Iterator<Item = Self> {
        let large = Lettering::ALL.into_iter().map(|size| {
            let margin = (size.height() / 7).max(1);
            let letter = size.width("W").max(size.width("M")).unwrap_or(0);
            let rows = (size.height() + 2 * margin + 1) as u16 / 2;
            Self {
                width: (letter + 2 * margin) as u16 + Self::gap(rows),
                rows,
                lettering: Some(size),
            }
        });
        large.chain(
            [
                (widest + 3, SMALL_TILE_ROWS),
                (widest + 3, 1),
                (widest + 1, 1),
            ]
            .map(|(width, rows)| Self {
                width,
                rows,
                lettering: None,
            }),
        )
    }
}

/// The range of tiles in each row, broken at spaces. `None` if a word is too long for a row and may
/// not be split.
fn rows(round: &Round, per_row: usize, may_split: bool) -> Option<Vec<std::ops::Range<usize>>> {
    let mut rows = Vec::new();
    let mut start = 0;
    while round.shown.len() - start > per_row {
        let space = (start + 1..=start + per_row)
            .rfind(|&place| round.shown[place].as_deref() == Some(" "));
        let end = space.or(may_split.then_some(start + per_row))?;
        rows.push(start..end);
        start = end + usize::from(space.is_some());
    }
    rows.push(start..round.shown.len());
    Some(rows)
}

/// What one tile shows.
struct TileFace<'a> {
    text: Option<&'a str>,
    colour: Rgb,
    /// The share of the tile's height in view, which is below 1 while it turns over.
    height: f32,
}

/// A round's word, to be drawn as tiles.
pub(super) struct WordView<'a> {
    pub round: &'a Round,
    /// The whole word, once the letters that were not found may be shown.
    pub solution: Option<Vec<String>>,
    /// The letter whose tiles are turning, and how far they have come.
    pub turning: Option<(char, f32)>,
}

impl WordView<'_> {
    fn face(&self, place: usize) -> TileFace<'_> {
        let turned = self
            .turning
            .filter(|&(letter, _)| self.round.masked.cells[place] == Cell::Letter(letter));
        let (height, is_up) = flip(turned.map_or(1.0, |(_, progress)| progress));
        match (&self.round.shown[place], &self.solution) {
            (Some(text), _) if is_up => TileFace {
                text: Some(text),
                colour: FOUND,
                height,
            },
            (None, Some(solution)) => TileFace {
                text: Some(&solution[place]),
                colour: MISSED,
                height,
            },
            _ => TileFace {
                text: None,
                colour: BLANK,
                height,
            },
        }
    }

    /// The columns of the alphabet's widest letter.
    fn widest(&self) -> u16 {
        let letters = self.round.masked.alphabet.iter();
        letters
            .map(|letter| letter.to_string().width())
            .fold(1, usize::max) as u16
    }

    /// The rows that the word takes on the smallest tiles, in an area of this width.
    pub(super) fn least_rows(&self, width: u16) -> u16 {
        let across = width.saturating_sub(2) / (self.widest() + 1);
        rows(self.round, usize::from(across).max(1), true).map_or(1, |rows| rows.len() as u16)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let puzzle = &self.round.masked;
        let widest = self.widest();
        let arrange = |tile_size: TileSize| {
            let is_smallest = tile_size.width == widest + 1;
            let rows = rows(
                self.round,
                usize::from(area.pad(1, 0).width / tile_size.width).max(1),
                is_smallest,
            )?;
            let height = rows.len() as u16 * (tile_size.rows + u16::from(!is_smallest))
                - u16::from(!is_smallest);
            // Large tiles on several rows would crowd the words around them.
            let margin = if rows.len() > 1 && tile_size.lettering.is_some() {
                2
            } else {
                0
            };
            (height + margin <= area.height || is_smallest).then_some((tile_size, rows, height))
        };
        let Some((tile_size, rows, height)) = TileSize::all(widest).find_map(arrange) else {
            return;
        };
        let mut backdrop = Bitmap::over(area, canvas.look);
        if area.height > height {
            backdrop.gradient(0..backdrop.height(), SKY.0, SKY.1);
        }
        backdrop.draw(canvas);
        // Large type has only Latin capitals, so it is used only if the whole alphabet suits it.
        let is_latin = puzzle
            .alphabet
            .iter()
            .all(|&letter| base_letter(letter).is_ascii());
        let suits_large_type =
            is_latin && self.round.case == Case::Capitals && canvas.look.has_large_type();
        let lettering = if suits_large_type {
            tile_size.lettering
        } else {
            None
        };
        let mut area = area.middle(area.width, height);
        let step = (height + 1) / rows.len() as u16;
        for places in rows {
            let row = area.take_top(step).take_top(tile_size.rows);
            let gap = TileSize::gap(tile_size.rows);
            let width: u16 = (tile_size.width * places.len() as u16).saturating_sub(gap);
            let cells: Vec<Rect> = row
                .middle(width, row.height)
                .columns_apart(places.len(), gap);
            for (cell, place) in cells.into_iter().zip(places) {
                self.draw_tile(canvas, cell, place, lettering);
                canvas.spot(Spot::Cell(place), cell);
            }
        }
    }

    fn draw_tile(
        &self,
        canvas: &mut Canvas,
        cell: Rect,
        place: usize,
        lettering: Option<Lettering>,
    ) {
        let TileFace {
            text,
            colour,
            height,
        } = self.face(place);
        let is_gap = self.round.masked.cells[place] == Cell::Gap;
        let mut bitmap = Bitmap::over(cell, canvas.look);
        let [width, full] = [bitmap.width(), bitmap.height()];
        // A small tile leaves half a row free above and below.
        let is_small = cell.height == SMALL_TILE_ROWS;
        let tall = ((full - 2 * i32::from(is_small)) as f32 * height).round() as i32;
        let has_tile = !is_gap && canvas.look.has_colour();
        if has_tile {
            bitmap.rectangle(0, (full - tall) / 2, width, tall, colour);
        }
        let shown = if height > 0.7 {
            text.or((!has_tile).then_some("_"))
        } else {
            None
        };
        let plain: Option<String> = shown.map(|text| {
            text.chars()
                .take(1)
                .map(|letter| capital(base_letter(letter)))
                .collect()
        });
        let large = lettering
            .zip(plain.as_deref())
            .filter(|(size, plain)| size.width(plain).is_some());
        if let Some((size, plain)) = large {
            size.write(
                &mut bitmap,
                [width / 2, (full + 1) / 2],
                plain,
                if has_tile { LETTER } else { FOUND },
            );
        }
        bitmap.draw(canvas);
        let middle = cell.row(cell.height.saturating_sub(1) / 2);
        match (shown, large) {
            // Large type has no accents, so the real letter is also shown at the foot of its tile.
            (Some(text), Some((_, plain))) if text != plain => {
                canvas.right(cell.row(cell.height - 1), Ink::Accent.solid(text))
            }
            (Some(text), None) => canvas.centre(middle, Ink::Text.bold(text)),
            (None, _) if text.is_none() && height == 1.0 => canvas.centre(
                cell.row(cell.height.saturating_sub(1 + u16::from(is_small))),
                Ink::Text.span("_".repeat((cell.width.max(3) - 2).into())),
            ),
            _ => {}
        }
    }
}

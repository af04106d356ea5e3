//! Draws the whole board: two lanes that wind through the lands, with each lion on its own tile.

use ratatui::layout::Rect;

use super::AnimationState;
use super::pack_art::{PackArt, tile_ink};
use crate::engine::{Seat, Spot};
use crate::games::lion::{Lion, Path, Tile};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::SEAT_INKS;
use crate::tui::kit::Bitmap;
use crate::tui::look::{Ink, Rgb};

/// How many times the lanes cross the screen.
const BANDS: u16 = 3;
const ROAD_INKS: [Ink; 2] = [Ink::Tan, Ink::Purple];
/// The pixels that a tile needs each way to hold a picture.
const PICTURE_PIXELS: i32 = 5;

/// Where each tile of the board lies.
struct Grid {
    area: Rect,
    tiles_across: u16,
    /// The columns at each side, in which the lanes turn.
    margin: u16,
    /// The columns and the rows from one tile to the next.
    pitch: [u16; 2],
}

impl Grid {
    fn new(area: Rect, goal: usize) -> Self {
        let tiles_across = (goal as u16 + 2).div_ceil(BANDS);
        let columns = (area.width.saturating_sub(6) / tiles_across).max(2);
        let margin = (area.width.saturating_sub(columns * tiles_across) / 2).min(6);
        let rows = (area.height / (2 * BANDS)).clamp(1, 5);
        Self {
            area: area.middle(columns * tiles_across + 2 * margin, 2 * BANDS * rows),
            tiles_across,
            margin,
            pitch: [columns, rows],
        }
    }

    /// A tile's cells, with the gap to its right. The lanes swap at each turn, so that they never cross.
    fn slot(&self, path: Path, place: usize) -> Rect {
        let (band, step) = (
            place as u16 / self.tiles_across,
            place as u16 % self.tiles_across,
        );
        let (column, row) = if band % 2 == 0 {
            (step, path as u16)
        } else {
            (self.tiles_across - 1 - step, 1 - path as u16)
        };
        let [width, height] = self.pitch;
        Rect::new(
            self.area.x + self.margin + column * width,
            self.area.y + (2 * band + row) * height,
            width,
            height,
        )
    }

    /// A tile's left, top, width and height, in the pixels of the board.
    fn pixels(&self, path: Path, place: usize) -> [i32; 4] {
        let slot = self.slot(path, place);
        [
            slot.x - self.area.x,
            2 * (slot.y - self.area.y),
            slot.width - 1,
            (2 * slot.height - 1).max(2),
        ]
        .map(i32::from)
    }

    /// The row of cells in which a tile's symbol is written.
    fn label(&self, path: Path, place: usize) -> Rect {
        let slot = self.slot(path, place);
        slot.row((slot.height - 1) / 2)
            .take_left(slot.width - 1)
            .intersection(self.area)
    }
}

/// The picture of the whole course.
pub(super) struct Board<'a> {
    pub game: &'a Lion,
    pub pack_art: PackArt<'a>,
    pub animation: &'a AnimationState,
    /// Tiles to point out, each with a short label, and whether it is the chosen one.
    pub marks: Vec<(Path, usize, String, bool)>,
}

impl Board<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let goal = self.game.course.goal();
        let grid = Grid::new(area, goal);
        let [.., width, height] = grid.pixels(Path::Cub, 0);
        let has_pictures = width.min(height) >= PICTURE_PIXELS
            && canvas.look.has_shades()
            && !canvas.look.is_ascii();
        let mut bitmap = Bitmap::over(grid.area, canvas.look);
        if canvas.look.has_shades() {
            self.paint_lands(&mut bitmap, &grid);
        }
        for path in Path::ALL.into_iter().filter(|_| canvas.look.has_colour()) {
            self.paint_road(
                &mut bitmap,
                &grid,
                path,
                canvas.shade(ROAD_INKS[path as usize]).mix(Rgb::BLACK, 0.3),
            );
        }
        let mut labels: Vec<(Path, usize)> = Vec::new();
        let [left, top, ..] = grid.pixels(Path::Cub, goal);
        let room = [bitmap.width() - left, bitmap.height() - top + 2];
        let floor = bitmap.height();
        self.pack_art
            .tile(Tile::Goal)
            .stand(&mut bitmap, left + room[0] / 2 + 1, floor, room);
        for (path, place) in Path::ALL
            .into_iter()
            .flat_map(|path| (0..=goal).map(move |place| (path, place)))
        {
            let is_bare = place == goal && self.lions_on(path, place).is_empty();
            if !is_bare && !self.paint_tile(canvas, &mut bitmap, &grid, (path, place), has_pictures)
            {
                labels.push((path, place));
            }
        }
        bitmap.draw(canvas);
        labels.retain(|&tile| {
            self.marks
                .iter()
                .all(|&(path, place, ..)| (path, place) != tile)
        });
        for (path, place) in labels {
            self.write_tile(canvas, grid.label(path, place), path, place);
        }
        for (path, place, text, is_chosen) in &self.marks {
            let ink = if *is_chosen { Ink::Accent } else { Ink::White };
            let label = grid.label(*path, *place);
            let text = if label.width > 1 {
                text
            } else {
                text.trim_start_matches('►')
            };
            canvas.plate(label, ink.solid(text.to_owned()));
        }
        for place in 0..=goal {
            canvas.spot(
                Spot::Tile(place),
                grid.label(self.game.race.runner().lane(), place),
            );
        }
        // A lane's name takes the lower edge of its first tiles, which no symbol or piece needs.
        for path in Path::ALL.into_iter().filter(|_| grid.pitch[1] > 1) {
            let slot = grid.slot(path, 1);
            let name = ROAD_INKS[path as usize].bold(format!(" {} ", self.game.theme().path(path)));
            let row = Rect {
                width: name.width() as u16,
                ..slot.row(slot.height - 1)
            }
            .intersection(grid.area);
            if self.game.seats().all(|seat| self.animation.tile(seat) == 0)
                || !canvas.look.has_colour()
            {
                canvas.clear(row);
                canvas.line(row, name);
            }
        }
    }

    fn lions_on(&self, path: Path, place: usize) -> Vec<Seat> {
        let is_there = |&seat: &Seat| {
            self.game.race.runners()[seat.0].path == Some(path)
                && self.animation.tile(seat) == place
        };
        self.game.seats().filter(is_there).collect()
    }

    fn paint_lands(&self, bitmap: &mut Bitmap, grid: &Grid) {
        let goal = self.game.course.goal();
        let [columns, rows] = grid.pitch.map(i32::from);
        // Each tile paints its land to the end of its band, and the next paints over what it needs.
        for place in 0..=goal {
            let (_, _, ground) = self.pack_art.land(self.game.course.stretch_at(place));
            let band = place as i32 / i32::from(grid.tiles_across);
            let [left, ..] = grid.pixels(Path::Cub, place);
            let (from, to) = match (place % usize::from(grid.tiles_across), band % 2) {
                (0, _) => (0, bitmap.width()),
                (_, 0) => (left, bitmap.width()),
                _ => (0, left + columns),
            };
            bitmap.rectangle(
                from,
                4 * rows * band,
                to - from,
                4 * rows,
                ground.mix(Rgb::BLACK, 0.45),
            );
        }
    }

    fn paint_road(&self, bitmap: &mut Bitmap, grid: &Grid, path: Path, colour: Rgb) {
        for place in 0..self.game.course.goal() {
            let [[x, y, width, height], [next_x, next_y, ..]] =
                [place, place + 1].map(|place| grid.pixels(path, place));
            let [y, next_y] = [y, next_y].map(|top| top + height / 2);
            if y == next_y {
                bitmap.rectangle(x.min(next_x), y, (x - next_x).abs(), 1, colour);
                continue;
            }
            let is_outer = next_y - y > 4 * i32::from(grid.pitch[1]);
            let reach = if is_outer {
                i32::from(grid.margin) - 1
            } else {
                i32::from(grid.margin) / 2 - 1
            }
            .max(0);
            let turn = if x > bitmap.width() / 2 {
                x + width + 1 + reach
            } else {
                x - 1 - reach
            };
            for row in [y, next_y] {
                bitmap.rectangle(x.min(turn), row, (x - turn).abs() + 1, 1, colour);
            }
            bitmap.rectangle(turn, y, 1, next_y - y, colour);
        }
    }

    /// Paints a tile, and says whether pictures have told all about it.
    fn paint_tile(
        &self,
        canvas: &Canvas,
        bitmap: &mut Bitmap,
        grid: &Grid,
        (path, place): (Path, usize),
        has_pictures: bool,
    ) -> bool {
        let [x, y, width, height] = grid.pixels(path, place);
        let tile = self.game.course.tile(path, place);
        let lions = self.lions_on(path, place);
        if canvas.look.has_colour() {
            bitmap.rectangle(
                x,
                y,
                width,
                height,
                canvas.shade(
                    lions
                        .first()
                        .map_or(tile_ink(tile), |seat| SEAT_INKS[seat.0]),
                ),
            );
        }
        let figure = match lions[..] {
            [] => self
                .pack_art
                .figure(&format!("icon-{}", <&str>::from(tile))),
            [seat] => self
                .pack_art
                .piece(self.game, seat)
                .tinted(canvas.shade(SEAT_INKS[seat.0])),
            _ => return false,
        };
        let room = if lions.is_empty() {
            [width, height]
        } else {
            [width + 1, height + 1]
        };
        let [_, tall] = figure.size(room[0], room[1]);
        if has_pictures {
            figure.stand(bitmap, x + room[0] / 2, y + (room[1] + tall) / 2, room);
        }
        has_pictures && (tall > 0 || lions.is_empty() && tile == Tile::Grassland)
    }

    fn write_tile(&self, canvas: &mut Canvas, row: Rect, path: Path, place: usize) {
        let tile = self.game.course.tile(path, place);
        let lions = self.lions_on(path, place);
        let numbers: Vec<String> = lions.iter().map(|seat| (seat.0 + 1).to_string()).collect();
        // The panels say which lions a crowded tile has.
        let numbers = Some(numbers.join("+"))
            .filter(|numbers| numbers.len() <= row.width.into())
            .unwrap_or_else(|| "&".into());
        match lions[..] {
            [] if tile == Tile::Grassland && canvas.look.has_colour() => {}
            [] if tile == Tile::Grassland => canvas.centre(row, Ink::Dim.span("∙")),
            [] => canvas.centre(row, tile_ink(tile).chip(tile.symbol().to_string())),
            [seat, ..] => {
                let is_acting =
                    lions.contains(&self.animation.seat) && numbers.len() < row.width.into();
                let label = SEAT_INKS[seat.0].solid(if is_acting {
                    format!("►{numbers}")
                } else {
                    numbers
                });
                canvas.plate(row, label);
            }
        }
    }
}

//! Paints a lane's band: its lands, the goal, the storm, and the lions as large as the sky allows.

use std::ops::Range;

use ratatui::layout::Rect;

use super::AnimationState;
use super::pack_art::PackArt;
use super::track::{Run, Track, spread};
use crate::engine::Seat;
use crate::games::lion::{Lion, Path, Tile};
use crate::tui::canvas::Canvas;
use crate::tui::games::SEAT_INKS;
use crate::tui::kit::{Bitmap, Figure, Placement, Sky};
use crate::tui::look::{Ink, Rgb};

/// The largest that a figure is drawn, in pixels each way.
const LARGEST_FIGURE: i32 = 16;
const FACE_PIXELS: i32 = 6;
/// Each lane's ground leans to its own colour, so that the two bands are told apart.
const GROUND_TINTS: [Rgb; 2] = [Rgb(0x14301c), Rgb(0x3a2010)];
const STORM_SKY: Rgb = Rgb(0x23263a);

/// All of one lane that is drawn in pixels.
pub(super) struct LanePicture<'a> {
    pub game: &'a Lion,
    pub pack_art: PackArt<'a>,
    pub animation: &'a AnimationState,
    pub path: Path,
}

impl LanePicture<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, band: Rect, track: &Track) {
        if canvas.look.has_shades() {
            let mut ground = Bitmap::over(band, canvas.look);
            let [width, height] = [ground.width(), ground.height()];
            ground.rectangle(0, 0, width, height, GROUND_TINTS[self.path as usize]);
            ground.draw(canvas);
        }
        for run in &track.runs {
            let mut sky = Bitmap::over(run.sky, canvas.look);
            if canvas.look.has_shades() {
                paint_grass(canvas, run);
                self.paint_lands(&mut sky, run);
            }
            self.paint_figures(canvas, &mut sky, run);
            sky.draw(canvas);
        }
    }

    /// The top and the horizon of the sky over a place. One land fades into the next.
    fn sky_at(&self, skies: &[Sky], place: f32) -> [Rgb; 2] {
        let lands = skies.len();
        let along = (place * lands as f32 / (self.game.course.goal() + 1) as f32 - 0.5).max(0.0);
        let [near, far] = [0, 1].map(|next| skies[(along as usize + next).min(lands - 1)]);
        [
            near.0.mix(far.0, along.fract()),
            near.1.mix(far.1, along.fract()),
        ]
    }

    fn paint_lands(&self, sky: &mut Bitmap, run: &Run) {
        let (height, left) = (sky.height(), i32::from(run.sky.x));
        let front = self.animation.storm.map(|storm| {
            run.left(storm + 1.0)
                .max(run.left(*run.places.start() as f32 + 1.0))
        });
        let lands = self.game.theme().scenery.len();
        let skies: Vec<Sky> = (0..lands.max(1))
            .map(|land| self.pack_art.land(land).1)
            .collect();
        for x in 0..sky.width() {
            let [top, horizon] = match front {
                Some(front) if left + x < front => [STORM_SKY.mix(Rgb::BLACK, 0.4), STORM_SKY],
                _ => self.sky_at(&skies, run.place_at(left + x)),
            };
            for y in (0..height).step_by(2) {
                sky.rectangle(x, y, 1, 2, top.mix(horizon, y as f32 / height as f32));
            }
        }
        for land in 0..lands {
            let mut places = run
                .places
                .clone()
                .filter(|&place| place >= 0 && self.game.course.stretch_at(place as usize) == land);
            let skyline = self
                .pack_art
                .land(land)
                .0
                .sprite
                .and_then(|sprite| sprite.fitting(usize::MAX, height as usize, 0));
            if let (Some(first), Some(last), Some(skyline)) =
                (places.next(), places.next_back(), skyline)
            {
                let columns = run.left(first as f32) - left..run.left(last as f32 + 1.0) - left;
                // Each lane looks out on its own part of the skyline.
                let x = columns.start
                    - (skyline.width as i32 - columns.len() as i32).max(0) * self.path as i32;
                let hazy = Placement {
                    haze: 0.72,
                    mirrored: self.path == Path::Pride,
                    ..Placement::default()
                };
                sky.stamp_within(columns, skyline, x, height - skyline.height() as i32, hazy);
            }
        }
    }

    fn paint_figures(&self, canvas: &Canvas, sky: &mut Bitmap, run: &Run) {
        let (width, floor) = (sky.width(), sky.height());
        let room = [LARGEST_FIGURE, floor.min(LARGEST_FIGURE)];
        let middle = |place: f32| run.middle(place) - i32::from(run.sky.x);
        let stand = |sky: &mut Bitmap, figure: Figure, middle: i32| {
            let half = figure.size(room[0], room[1])[0] / 2;
            figure.stand(sky, middle.min(width - half).max(half), floor, room);
        };
        let goal = self.game.course.goal();
        if run.places.contains(&(goal as i32)) {
            stand(
                sky,
                self.pack_art.tile(Tile::Goal),
                middle(goal as f32) + room[1] / 3,
            );
        }
        if let Some(storm) = self.animation.storm {
            let cloud = self.pack_art.figure("storm");
            stand(
                sky,
                cloud,
                middle(storm + 0.5) - cloud.size(room[0], room[1])[0] / 2,
            );
        }

        let mut lions = self.game.seats_on(self.path);
        lions.retain(|&seat| run.places.contains(&(self.animation.tile(seat) as i32)));
        lions.sort_by(|a, b| self.animation.places[a.0].total_cmp(&self.animation.places[b.0]));
        let figures: Vec<Figure> = lions
            .iter()
            .map(|&seat| self.figure(canvas, seat, room))
            .collect();
        let wide = figures
            .first()
            .map_or(0, |figure| figure.size(room[0], room[1])[0]);
        // Lions that are close stand one behind another, with each face in view.
        let apart = (wide / 2).max(FACE_PIXELS).min(wide);
        let mut spans: Vec<Range<i32>> = lions
            .iter()
            .map(|seat| middle(self.animation.places[seat.0]))
            .map(|x| x..x + apart)
            .collect();
        spread(&mut spans, wide / 2..width - wide / 2 + apart);
        for ((&seat, figure), span) in lions.iter().zip(figures).zip(spans).rev() {
            if let Some(setback) = self.animation.chaser(seat) {
                let chaser = self
                    .pack_art
                    .tile(setback)
                    .frame(self.animation.stride(seat));
                stand(sky, chaser, span.start + wide);
            }
            stand(sky, figure, span.start);
        }
    }

    /// The whole lion, or only its face under a low sky.
    fn figure(&self, canvas: &Canvas, seat: Seat, room: [i32; 2]) -> Figure<'_> {
        let walker = self.pack_art.walker(self.game, seat);
        let figure = if walker.size(room[0], room[1]) == [0, 0] {
            self.pack_art.piece(self.game, seat)
        } else {
            walker
                .frame(self.animation.stride(seat))
                .mirrored(self.animation.chaser(seat) == Some(Tile::Hyenas))
        };
        figure.tinted(canvas.shade(SEAT_INKS[seat.0]))
    }
}

/// Paints every tile as grass, in two shades by turns so that they can be counted.
fn paint_grass(canvas: &mut Canvas, run: &Run) {
    for place in run.places.clone().filter(|&place| place >= 0) {
        let shade = canvas
            .shade(Ink::Forest)
            .mix(Rgb::WHITE, if place % 2 == 0 { 0.0 } else { 0.14 });
        for cell in run.tile(place).positions() {
            canvas.pixels(cell, Some(shade), Some(shade));
        }
    }
}

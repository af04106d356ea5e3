//! Draws the whole board: two straight lanes, each in its own band, with a lion above each numbered tile.

use std::ops::RangeInclusive;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::lane_labels::{self, Tag};
use super::lane_picture::LanePicture;
use super::pack_art::{PackArt, tile_ink};
use super::track::{Run, Track};
use super::{AnimationState, spinner};
use crate::engine::{Game, Seat};
use crate::games::lion::{Lion, Path, Tile};
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::SEAT_INKS;
use crate::tui::look::Ink;

/// How many tiles' worth of room the storm has before the start.
const STORM_PLACES: i32 = 4;
/// The most columns of a pack's name for a lane or for the goal.
const LONGEST_NAME: usize = 20;
/// The most lions on a lane that are labelled by name.
const MOST_NAMED: usize = 2;

/// A tile that is pointed out, and the sign that it shows.
pub(super) struct Mark {
    pub path: Path,
    pub place: usize,
    pub sign: String,
    pub is_chosen: bool,
}

/// The picture of the whole course.
pub(super) struct Board<'a> {
    pub game: &'a Lion,
    pub pack_art: PackArt<'a>,
    pub animation: &'a AnimationState,
    pub marks: Vec<Mark>,
}

impl Board<'_> {
    fn places(&self) -> RangeInclusive<i32> {
        let first = if self.game.is_together() {
            -STORM_PLACES
        } else {
            0
        };
        first..=self.game.course.goal() as i32
    }

    /// The rows of both lanes with no sky.
    pub(super) fn least_rows(&self, width: u16) -> u16 {
        2 * Track::least_rows(&self.places(), width)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let rows = area.height / 2;
        area.take_top(area.height % 2);
        for path in Path::ALL {
            self.draw_lane(canvas, area.take_top(rows), path);
        }
    }

    fn draw_lane(&self, canvas: &mut Canvas, band: Rect, path: Path) {
        let track = Track::new(band, self.places());
        let theme = self.game.theme();
        let picture = LanePicture {
            game: self.game,
            pack_art: self.pack_art,
            animation: self.animation,
            path,
        };
        picture.draw(canvas, band, &track);
        let mut name = Some(Ink::White.bold(format!("{} →", clip(theme.path(path), LONGEST_NAME))));
        if let Some(name) = name.take_if(|_| !track.title.is_empty()) {
            canvas.line(track.title.pad(1, 0), name);
        }
        for run in &track.runs {
            let places = run
                .places
                .clone()
                .filter_map(|place| usize::try_from(place).ok());
            for place in places {
                self.draw_tile(canvas, run, path, place);
            }
            let goal = run
                .places
                .contains(self.places().end())
                .then(|| Ink::Accent.span(clip(&theme.goal, LONGEST_NAME)));
            lane_labels::draw(
                canvas,
                run.labels.pad(1, 0),
                &self.tags(run, path),
                name.take(),
                goal,
            );
            self.draw_spinner(canvas, run, path);
        }
    }

    fn lions_on(&self, path: Path, place: i32) -> Vec<Seat> {
        let mut lions = self.game.seats_on(path);
        lions.retain(|&seat| self.animation.tile(seat) as i32 == place);
        lions
    }

    fn draw_tile(&self, canvas: &mut Canvas, run: &Run, path: Path, place: usize) {
        let tile = self.game.course.tile(path, place);
        let mark = self
            .marks
            .iter()
            .filter(|mark| (mark.path, mark.place) == (path, place))
            .max_by_key(|mark| mark.is_chosen);
        let is_in_storm = self
            .animation
            .storm
            .is_some_and(|storm| place as f32 <= storm.round());
        let label: Span = match (mark, &self.lions_on(path, place as i32)[..]) {
            (Some(mark), _) if mark.is_chosen => Ink::Accent.solid(mark.sign.clone()),
            (Some(mark), _) => Ink::White.solid(mark.sign.clone()),
            (_, [seat]) => SEAT_INKS[seat.0].solid((seat.0 + 1).to_string()),
            // The label below says who shares it.
            (_, [_, _, ..]) => Ink::White.solid("▼"),
            _ if is_in_storm => Ink::Border.chip("/"),
            // The picture has painted it, in a shade that sets it off from the next.
            _ if tile == Tile::Grassland && canvas.look.has_shades() => return,
            _ => tile_label(tile),
        };
        canvas.plate(run.tile(place as i32), label);
    }

    /// What stands on a run, from left to right.
    fn tags(&self, run: &Run, path: Path) -> Vec<Tag> {
        let lions = run.places.clone().filter_map(|place| {
            let lions = self.lions_on(path, place);
            let listed = |label: &dyn Fn(Seat) -> String, between: &'static str| {
                let labels: Vec<Vec<Span>> = lions
                    .iter()
                    .map(|&seat| vec![SEAT_INKS[seat.0].solid(label(seat))])
                    .collect();
                labels.join(&Ink::White.span(between))
            };
            let short = match lions[..] {
                [] => return None,
                [_] => listed(&|_| "▲".into(), ""),
                _ => listed(&|seat| (seat.0 + 1).to_string(), " "),
            };
            // Many names would keep giving way to one another.
            let long = match self.game.seats_on(path).len() {
                ..=MOST_NAMED => listed(&|seat| self.game.name(seat).into(), " and "),
                _ => short.clone(),
            };
            Some(Tag {
                column: run.middle(place as f32),
                long,
                short,
            })
        });
        let storm = self.animation.storm.map(|storm| {
            let name = vec![Ink::Border.solid("Storm")];
            let front = storm.max(-STORM_PLACES as f32);
            Tag {
                column: (run.middle(front) - 2).max(run.labels.x.into()) + 1,
                long: name.clone(),
                short: name,
            }
        });
        storm.into_iter().chain(lions).collect()
    }

    /// The spinner turns in the sky beside the lion that it is for.
    fn draw_spinner(&self, canvas: &mut Canvas, run: &Run, path: Path) {
        let seat = self.animation.seat;
        let place = self.animation.tile(seat) as i32;
        if let Some((spin, part)) = self.animation.spin
            && part < 1.0
            && self.game.race.runners()[seat.0].path == Some(path)
            && run.places.contains(&place)
        {
            spinner::draw_beside(canvas, run.sky, run.tile(place).x, spin, part);
        }
    }
}

/// A tile's colour and symbol.
pub(super) fn tile_label(tile: Tile) -> Span<'static> {
    tile_ink(tile).chip(tile.sign().to_string())
}

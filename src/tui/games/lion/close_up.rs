//! Draws the lion whose turn it is, and the tiles within its reach, as a picture.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::AnimationState;
use super::pack_art::{PackArt, tile_ink};
use crate::engine::{Game, Seat, Spot};
use crate::games::lion::{EventKind, Lion, SPINNER, Tile};
use crate::text;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::SEAT_INKS;
use crate::tui::kit::motion::confetti;
use crate::tui::kit::{Bitmap, Figure, Placement};
use crate::tui::look::Ink;
use crate::tui::size::Scale;

/// How many tiles are shown: the lion's own, and all that a spin can reach.
const SLOTS: usize = SPINNER + 1;
/// The rows of the smallest sprites.
const SMALLEST: u16 = 5;

/// A tile that a choice leads to.
pub(super) struct TargetTile {
    pub tile: usize,
    pub key: usize,
    pub is_chosen: bool,
}

/// The picture of the acting lion and the tiles just ahead of it.
pub(super) struct CloseUp<'a> {
    pub game: &'a Lion,
    pub pack_art: PackArt<'a>,
    pub animation: &'a AnimationState,
    pub targets: Vec<TargetTile>,
}

impl CloseUp<'_> {
    /// The leftmost tile. The view stays put unless the lion would leave it.
    fn first_tile(&self) -> usize {
        let here = self.animation.tile(self.animation.seat);
        let chosen = self
            .targets
            .iter()
            .find(|target| target.is_chosen)
            .map_or(here, |target| target.tile);
        let first = self
            .animation
            .origin
            .min(here)
            .max(here.max(chosen).saturating_sub(SPINNER));
        first.min(self.game.course.goal() - SPINNER)
    }

    fn tile(&self, place: usize) -> Tile {
        self.game.course.tile(
            self.game.race.runners()[self.animation.seat.0].lane(),
            place,
        )
    }

    /// The other lions on this lane.
    fn rivals(&self) -> Vec<Seat> {
        let seat = self.animation.seat;
        let mut lions = self.game.seats_on(self.game.race.runners()[seat.0].lane());
        lions.retain(|&other| other != seat);
        lions
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        area = area.pad(1, 0);
        let numbers = area.take_bottom(u16::from(
            area.height >= SMALLEST + 3 || (2..=SMALLEST).contains(&area.height),
        ));
        let plates = area.take_bottom(1);
        if area.height >= SMALLEST {
            self.picture(canvas, area);
        }
        if area.height != SMALLEST {
            self.caption(canvas, area.pad(1, 0));
        }
        let below = numbers.columns_apart(SLOTS, 1);
        for ((place, plate), below) in (self.first_tile()..)
            .zip(plates.columns_apart(SLOTS, 1))
            .zip(below)
        {
            self.label(canvas, place, plate, below);
            canvas.spot(
                Spot::Tile(place),
                if below.is_empty() { plate } else { below },
            );
        }
    }

    fn caption(&self, canvas: &mut Canvas, mut area: Rect) {
        let seat = self.animation.seat;
        let here = self.animation.tile(seat);
        let theme = self.game.theme();
        let runner = &self.game.race.runners()[seat.0];
        if self.game.shows_trails() && canvas.size.width >= Scale::Regular {
            let trail = if runner.trail > 0 {
                format!(" · trail of {}", runner.trail)
            } else {
                String::new()
            };
            let hand = Ink::White.bold(format!(
                "  Saved {} and {}{trail}",
                runner.held[0], runner.held[1]
            ));
            canvas.right(area.take_right(hand.width() as u16), hand);
        }
        let distance = match self.game.course.goal() - here {
            0 => format!("at {}", theme.goal),
            left => format!("{} to {} →", text::count(left, "tile"), theme.goal),
        };
        let turn = SEAT_INKS[seat.0].solid(format!(" {}'s turn ", self.game.name(seat)));
        let mut place = Ink::White.span(format!(
            " The {} · {distance}",
            self.game.course.scenery_at(here)
        ));
        if turn.width() + place.width() > area.width.into() {
            place = Ink::White.span(format!(" {distance}"));
        }
        // The foot says whose turn it is too.
        if turn.width() + place.width() > area.width.into() {
            return canvas.line(area, place);
        }
        canvas.line(area, [turn, place]);
    }

    fn label(&self, canvas: &mut Canvas, place: usize, plate: Rect, below: Rect) {
        let seat = self.animation.seat;
        let tile = self.tile(place);
        let target = self
            .targets
            .iter()
            .filter(|target| target.tile == place)
            .map(|target| target.is_chosen)
            .max();
        // While there is a choice, the only numbers on show are its keys.
        let key = self
            .targets
            .iter()
            .find(|target| target.tile == place)
            .map(|target| target.key);
        let steps = key
            .or(place
                .checked_sub(self.animation.origin)
                .filter(|&steps| steps > 0 && self.targets.is_empty()))
            .map(|steps| steps.to_string())
            .unwrap_or_default();
        let lead = match target {
            _ if !below.is_empty() => "",
            Some(true) => "►",
            _ => &steps,
        };
        let name = self.game.theme().tile(tile);
        // Part of a name could be taken for another's.
        let symbol: String = if tile == Tile::Grassland {
            String::new()
        } else {
            tile.symbol().into()
        };
        let forms = [
            format!("{lead} {name}"),
            name.into(),
            format!("{lead} {symbol}"),
        ]
        .map(|form| form.trim().to_owned());
        let name = forms
            .into_iter()
            .find(|form| Span::raw(form).width() <= plate.width.into())
            .unwrap_or_default();
        canvas.plate(
            plate,
            if target == Some(true) && below.is_empty() {
                Ink::Accent.solid(name)
            } else {
                tile_ink(tile).chip(name)
            },
        );
        let named = |seat: Seat| {
            SEAT_INKS[seat.0].solid(format!(
                " {} ",
                Some(self.game.name(seat))
                    .filter(|name| Span::raw(*name).width() + 2 <= plate.width.into())
                    .unwrap_or("▲")
            ))
        };
        let rival = self
            .rivals()
            .into_iter()
            .find(|&other| self.animation.tile(other) == place);
        let label: Vec<Span> = match (target, rival) {
            _ if self.animation.tile(seat) == place => vec![named(seat)],
            (Some(true), _) => vec![Ink::Accent.solid(format!(
                "▲{steps:^0$}▲",
                if plate.width > 4 { 3 } else { 1 }
            ))],
            (Some(false), _) => vec![Ink::White.solid(format!(" {steps} "))],
            (None, Some(rival))
                if Span::raw(self.game.name(rival)).width() + 2 <= plate.width.into() =>
            {
                vec![
                    Ink::Dim.span(format!("{steps} ")),
                    SEAT_INKS[rival.0].bold(self.game.name(rival).to_owned()),
                ]
            }
            (None, _) => vec![Ink::Dim.span(steps)],
        };
        if !below.is_empty() {
            canvas.centre(below, label);
        }
    }

    fn picture(&self, canvas: &mut Canvas, area: Rect) {
        let seat = self.animation.seat;
        let mut bitmap = Bitmap::over(area, canvas.look);
        let [width, height] = [bitmap.width(), bitmap.height()];
        let (skyline, sky, ground) = self
            .pack_art
            .land(self.game.course.stretch_at(self.animation.tile(seat)));
        bitmap.gradient(0..height, sky.0, sky.1);
        let slots = area.columns_apart(SLOTS, 1);
        let pitch = i32::from(slots[0].width) + 1;
        let room = [
            pitch.max(10),
            if area.height > SMALLEST {
                height - 2
            } else {
                height
            },
        ];
        let walker = |seat: Seat| {
            self.pack_art
                .walker(self.game, seat)
                .tinted(canvas.shade(SEAT_INKS[seat.0]))
        };
        let tall = walker(seat).size(room[0], room[1])[1];
        let floor = height - if height >= tall + 4 { 1 } else { 0 };
        // The skyline shifts as the lion goes on, and shows above the tiles where there is room.
        if let Some(drawing) = skyline
            .sprite
            .and_then(|sprite| sprite.fitting(usize::MAX, (height * 3 / 4).max(8) as usize, 0))
        {
            let scale = if height >= 40 { 2 } else { 1 };
            let wide = drawing.width as i32 * scale;
            for x in (-(3 * self.first_tile() as i32 % wide)..width).step_by(wide as usize) {
                bitmap.stamp(
                    drawing,
                    x,
                    floor - drawing.height() as i32 * scale,
                    Placement {
                        haze: 0.55,
                        scale: scale as usize,
                        ..Placement::default()
                    },
                );
            }
        }
        bitmap.rectangle(0, floor, width, height - floor, ground);
        let middle = |place: f32| {
            i32::from(slots[0].x - area.x)
                + pitch / 2
                + ((place - self.first_tile() as f32) * pitch as f32) as i32
        };
        let stand = |bitmap: &mut Bitmap, figure: Figure, place: f32| {
            figure.stand(bitmap, middle(place), floor, room)
        };

        if let Some((_, part)) = self
            .animation
            .happening
            .filter(|(event, _)| event.kind == EventKind::Arrived)
        {
            self.pack_art
                .figure("arrival")
                .tinted(canvas.shade(SEAT_INKS[seat.0]))
                .stand(&mut bitmap, width / 2, height, [width, height]);
            walker(seat)
                .frame((part * 8.0) as usize)
                .stand(&mut bitmap, width / 4, floor, room);
            confetti(&mut bitmap, part);
            return bitmap.draw(canvas);
        }
        let here = self.animation.places[seat.0];
        let chased_by = self.animation.chaser(seat);
        let rivals = self.rivals();
        // Where pictures would stand on one another, only the chosen tile has one.
        let is_shown = |place: &usize| {
            !canvas.size.is_narrow()
                || self
                    .targets
                    .iter()
                    .any(|target| target.is_chosen && target.tile == *place)
        };
        for place in (self.first_tile()..self.first_tile() + SLOTS).filter(is_shown) {
            match rivals
                .iter()
                .find(|&&rival| self.animation.tile(rival) == place)
            {
                Some(&rival)
                    if self.tile(place) == Tile::Grassland
                        && self.animation.tile(seat) != place =>
                {
                    stand(&mut bitmap, walker(rival), place as f32)
                }
                // A lion at rest on a tile would be lost against its picture.
                _ if here == place as f32 => {}
                _ => stand(
                    &mut bitmap,
                    self.pack_art.tile(self.tile(place)),
                    place as f32,
                ),
            }
        }
        let stride = self.animation.stride(seat);
        if let Some(setback) = chased_by {
            stand(
                &mut bitmap,
                self.pack_art.tile(setback).frame(stride),
                here + if setback == Tile::Hyenas { 1.0 } else { -0.7 },
            );
        }
        // The graveyard drags a lion back tail first.
        stand(
            &mut bitmap,
            walker(seat)
                .frame(stride)
                .mirrored(chased_by == Some(Tile::Hyenas)),
            here,
        );
        bitmap.draw(canvas);
    }
}

//! Finds the sprites and colours with which a pack is drawn.

use crate::assets::Picture;
use crate::content::SpriteSheet;
use crate::engine::Seat;
use crate::games::lion::{Advisor, Lion, Tile};
use crate::tui::kit::{Art, Figure, Sky};
use crate::tui::look::{Ink, Rgb};

/// How many portraits and landscapes a sheet has. A pack that needs more repeats them.
const PORTRAITS: usize = 5;
const LANDS: usize = 4;

/// The sprites of a pack. Its own sheet is searched first, then its theme's, then the neutral one.
#[derive(Clone, Copy)]
pub(super) struct PackArt<'a> {
    own: Option<&'a SpriteSheet>,
    art: Art,
}

impl<'a> PackArt<'a> {
    pub(super) fn new(game: &Lion, own: Option<&'a SpriteSheet>) -> Self {
        let art = match game.theme().art {
            Picture::PrideRock => Art::Savannah,
            Picture::DeepSea => Art::Undersea,
            _ => Art::Neutral,
        };
        Self { own, art }
    }

    pub(super) fn figure(self, name: &str) -> Figure<'a> {
        let mut sheets = self
            .own
            .into_iter()
            .chain([self.art.sheet(), Art::Neutral.sheet()]);
        Figure::of(sheets.find_map(|sheet| sheet.get(name)))
    }

    pub(super) fn tile(self, tile: Tile) -> Figure<'a> {
        self.figure(tile.into())
    }

    /// The portrait of the character with this index in the pack.
    pub(super) fn lion(self, place: usize) -> Figure<'a> {
        self.figure(&format!("lion-{}", place % PORTRAITS + 1))
    }

    pub(super) fn portrait(self, game: &Lion, seat: Seat) -> Figure<'a> {
        game.race.runners()[seat.0]
            .character
            .map(|place| self.lion(place))
            .unwrap_or_default()
    }

    /// A sprite that each character has its own of. A pack's own sprites come before its theme's.
    fn characters_own(self, game: &Lion, seat: Seat, kind: &str) -> Figure<'a> {
        let number = game.race.runners()[seat.0].character.unwrap_or(0) % PORTRAITS + 1;
        let names = [format!("{kind}-{number}"), kind.into()];
        let mut sheets = self
            .own
            .into_iter()
            .chain([self.art.sheet(), Art::Neutral.sheet()]);
        Figure::of(sheets.find_map(|sheet| names.iter().find_map(|name| sheet.get(name))))
    }

    pub(super) fn walker(self, game: &Lion, seat: Seat) -> Figure<'a> {
        self.characters_own(game, seat, "walker")
    }

    pub(super) fn piece(self, game: &Lion, seat: Seat) -> Figure<'a> {
        self.characters_own(game, seat, "piece")
    }

    pub(super) fn encounter(self, game: &Lion, place: usize) -> Figure<'a> {
        let figure = self.figure(&game.course.encounter(place).picture);
        if figure.sprite.is_some() {
            figure
        } else {
            self.figure("luck-2")
        }
    }

    pub(super) fn advisor(self, advisor: Advisor) -> Figure<'a> {
        self.figure(&format!("advisor-{}", advisor as usize + 1))
    }

    /// The skyline, the sky and the ground colour for one stretch of the course.
    pub(super) fn land(self, stretch: usize) -> (Figure<'a>, Sky, Rgb) {
        let skyline = self.figure(&format!("land-{}", stretch % LANDS + 1));
        match skyline.sprite.and_then(|sprite| sprite.backdrop) {
            Some([top, horizon, ground]) => (skyline, Sky(Rgb(top), Rgb(horizon)), Rgb(ground)),
            None => (skyline, Sky::DAY, Sky::PLAIN.0),
        }
    }
}

pub(super) fn tile_ink(tile: Tile) -> Ink {
    match tile {
        Tile::Start => Ink::Grey,
        Tile::Goal => Ink::Orange,
        Tile::Grassland => Ink::Forest,
        Tile::Oasis => Ink::Blue,
        Tile::Counseling => Ink::Pink,
        Tile::Challenge => Ink::Purple,
        Tile::Hyenas => Ink::Brown,
        Tile::Graveyard => Ink::Red,
        Tile::PlayFight | Tile::Shortcut => Ink::White,
        Tile::Lesson | Tile::Hunt => Ink::Tan,
    }
}

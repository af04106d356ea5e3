//! The two lanes, with the tokens on them.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::Moment;
use crate::engine::{Game, Seat};
use crate::games::lion::{LANE, Lion, Path, Tile};
use crate::text;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;
use crate::tui::stages::{SEATS, Scene};

fn ink(tile: Tile) -> Ink {
    match tile {
        Tile::Start => Ink::Grey,
        Tile::Goal => Ink::Orange,
        Tile::Grassland => Ink::Forest,
        Tile::Oasis => Ink::Blue,
        Tile::Counseling => Ink::Pink,
        Tile::Challenge => Ink::Purple,
        Tile::Hyenas => Ink::Brown,
        Tile::Graveyard => Ink::Red,
        Tile::PlayFight | Tile::Shortcut => Ink::Cyan,
        Tile::Lesson | Tile::Hunt => Ink::Tan,
    }
}

/// Takes the rows that it needs off the top of the area.
pub(super) fn draw(canvas: &mut Canvas, area: &mut Rect, scene: &Scene<Lion>, moment: &Moment) {
    let game = scene.game;
    let theme = scene.game.theme();
    let per_row = if usize::from(area.width) >= 3 * LANE { LANE } else { LANE / 2 };
    let width = (area.width / per_row as u16).min(5);
    let strips = (LANE / per_row) as u16;
    let height = (area.height.saturating_sub(12) / (8 * strips)).clamp(1, 3);
    let tight = area.height < 20;
    let on = |path: Path, tile: usize| -> Vec<usize> {
        let runners = game.race.runners().iter().enumerate();
        runners
            .filter(|&(seat, runner)| runner.path == Some(path) && moment.tiles[seat] == tile)
            .map(|(seat, _)| seat)
            .collect()
    };
    let crowds = Path::ALL
        .into_iter()
        .flat_map(|path| (0..LANE).map(move |tile| (path, tile)))
        .map(|(path, tile)| (path, tile, on(path, tile)));
    let crowds = crowds.filter(|(.., seats)| seats.len() > 1).map(|(path, tile, seats)| {
        let names = seats.iter().map(|&seat| {
            if tight || seats.len() > 2 {
                (seat + 1).to_string()
            } else {
                text::clip(game.name(Seat(seat)), 9)
            }
        });
        format!("{}{tile}: {}", ["▲", "▼"][path as usize], names.collect::<Vec<_>>().join("+"))
    });
    let crowds = crowds.collect::<Vec<_>>().join("; ");
    let top = area.take_top(1 + u16::from(height > 1)).row(u16::from(height > 1)).pad(1, 0);
    let round =
        if game.race.round > 0 { format!("  Round {}", game.race.round) } else { String::new() };
    canvas.line(
        top,
        Ink::Dim.span(format!("▲ {}  ▼ {}", theme.path(Path::Cub), theme.path(Path::Pride))),
    );
    canvas.right(top, [Ink::Text.span(format!(" {crowds}")), Ink::Dim.span(round)]);

    for first in (0..LANE).step_by(per_row) {
        let mut strip = area.take_top(2 * height).middle(width * per_row as u16, 2 * height);
        for path in Path::ALL {
            for (place, cell) in (first..).zip(strip.take_top(height).split(per_row)) {
                // In Legends, the lane of the lion to act is dark wherever it has already been.
                let runner = game.race.runner();
                let covered = scene.active
                    && game.course.tuning.legends.is_some()
                    && runner.path == Some(path)
                    && (1..=runner.furthest).contains(&place);
                tile(canvas, cell, game.course.tile(path, place), covered, &on(path, place));
            }
        }
        if !tight && (first + per_row < LANE || height > 1) {
            let row = area.take_top(1).middle(width * per_row as u16, 1);
            let starts = (first..first + per_row).filter(|&place| {
                place == first || theme.scenery_at(place) != theme.scenery_at(place - 1)
            });
            for place in starts {
                let mut rest = row;
                rest.take_left((place - first) as u16 * width);
                canvas.line(rest, Ink::Dim.span(format!(" ↑ {}", theme.scenery_at(place))));
            }
        }
        // In a short window the legend is also what parts the two strips.
        if if tight { first == 0 } else { first + per_row == LANE } {
            legend(canvas, area, game, tight);
        }
    }
}

fn tile(canvas: &mut Canvas, cell: Rect, tile: Tile, covered: bool, seats: &[usize]) {
    let ink = if covered { Ink::Panel } else { ink(tile) };
    canvas.tint(cell, ink);
    let symbol = if tile == Tile::Grassland || covered { '∙' } else { tile.symbol() };
    canvas.centre(cell.row(u16::from(cell.height > 2)), ink.chip(symbol.to_string()));
    let (ink, token) = match *seats {
        [] => return,
        [seat] => (
            SEATS[seat],
            if cell.width > 2 { format!("[{}]", seat + 1) } else { format!("#{}", seat + 1) },
        ),
        _ => (Ink::White, format!("x{}", seats.len())),
    };
    canvas.line(
        cell.row(cell.height.saturating_sub(1)),
        ink.solid(format!("{token:^width$}", width = cell.width.into())),
    );
}

/// Each special tile's symbol and name. In a tight window, one row for the lane of whoever acts.
fn legend(canvas: &mut Canvas, area: &mut Rect, game: &Lion, tight: bool) {
    let lanes = Path::ALL.into_iter().filter(|&path| !tight || path == game.race.runner().lane());
    let dealt = |tile: &Tile| {
        *tile != Tile::Grassland
            && lanes.clone().any(|path| game.course.lanes[path as usize].0.contains(tile))
    };
    let kinds: Vec<Tile> =
        Tile::DEALT.into_iter().filter(dealt).chain((!tight).then_some(Tile::Goal)).collect();
    let entries = |longest: usize| -> Vec<[Span; 2]> {
        kinds
            .iter()
            .map(|&tile| {
                [
                    ink(tile).chip(tile.symbol().to_string()),
                    Ink::Dim.span(format!(" {} ", text::clip(game.theme().tile(tile), longest))),
                ]
            })
            .collect()
    };
    let width = |entries: &[[Span; 2]]| entries.iter().flatten().map(Span::width).sum::<usize>();
    let rows = 1 + usize::from(!tight && width(&entries(12)) > area.width.into());
    let per_row = kinds.len().div_ceil(rows).max(1);
    let fits = |longest: &usize| {
        entries(*longest).chunks(per_row).all(|row| width(row) <= area.width.into())
    };
    let entries = entries((3..=16).rev().find(fits).unwrap_or(3));
    for row in entries.chunks(per_row) {
        canvas.centre(area.take_top(1), row.concat());
    }
}

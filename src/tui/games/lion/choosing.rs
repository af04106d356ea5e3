//! Draws the gallery in which a player chooses a lion, a path or an advisor.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::cards::effects;
use super::pack_art::PackArt;
use super::panels::TRAIT_INKS;
use super::{Choice, LionUi};
use crate::games::lion::{Company, Lion, Move, Path, Tile, Trait};
use crate::text::{self, commas, pad};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::{GalleryItem, flow, gallery};
use crate::tui::look::Ink;
use crate::tui::size::Size;
use crate::tui::widgets::bar;

/// The fewest columns in which an advisor's terms go under its own portrait.
const MIN_TERMS_WIDTH: u16 = 16;

fn lines(text: &str, width: u16, ink: Ink) -> Vec<Line<'static>> {
    wrap(text, width)
        .into_iter()
        .map(|line| ink.span(line).into())
        .collect()
}

fn lion_lines(game: &Lion, place: usize, width: u16, size: Size) -> Vec<Line<'static>> {
    let lion = &game.course.characters()[place];
    let stats = game.course.tuning.stats_of(lion);
    let stat = |name: &str, value: String, ink: Ink| -> Line<'static> {
        let room = usize::from(width).saturating_sub(value.len() + 1);
        vec![
            ink.span(pad(&text::shorten(name, room), room)),
            Ink::Text.bold(format!(" {value}")),
        ]
        .into()
    };
    let mut all = vec![stat("Age", lion.age.to_string(), Ink::Dim)];
    for (which, ink) in Trait::ALL.into_iter().zip(TRAIT_INKS) {
        all.push(stat(
            game.theme().trait_name(which),
            stats.get(which).to_string(),
            ink,
        ));
        if size >= Size::Large {
            all.push(bar(width, stats.get(which), stats.get(which), 1000, ink).into());
        }
    }
    all.push(stat(
        game.theme().short_points(),
        commas(stats.points),
        Ink::Dim,
    ));
    if let Some((name, does)) = game.knack_in_words(place) {
        all.extend(lines(name, width, Ink::Yellow));
        all.extend(lines(&does, width, Ink::Text));
    }
    all
}

fn path_lines(game: &Lion, path: Path, width: u16) -> Vec<Line<'static>> {
    let mut all = flow(&effects(game, game.course.tuning.starts[path]), width);
    let tiles = &game.course.lanes[path as usize].0[..game.course.goal()];
    let setbacks = |half: &[Tile]| half.iter().filter(|tile| tile.is_setback()).count();
    let (early, late) = tiles.split_at(game.course.goal() / 2);
    let advisor = if path == Path::Cub {
        "Take an advisor now."
    } else {
        "No advisor yet."
    };
    all.extend(lines(
        &format!(
            "{advisor} {} early, and {} late.",
            text::count(setbacks(early), "setback"),
            setbacks(late)
        ),
        width,
        Ink::Text,
    ));
    all
}

fn item<'a>(
    game: &Lion,
    pack_art: PackArt<'a>,
    choice: &Choice,
    width: u16,
    size: Size,
) -> GalleryItem<'a> {
    let advisor = match choice.mv {
        Some(Move::Advisor(advisor)) => Some(advisor),
        _ => game.race.runner().advisor,
    };
    let (figure, lines) = match (&choice.mv, advisor) {
        (&Some(Move::Lion(place)), _) => {
            (pack_art.lion(place), lion_lines(game, place, width, size))
        }
        (&Some(Move::Company(company)), _) => (
            pack_art.figure(if company == Company::Race {
                "crown"
            } else {
                "together"
            }),
            lines(&choice.terms, width, Ink::Text),
        ),
        (&Some(Move::Path(path)), _) => (
            pack_art.figure(&format!("path-{}", path.id())),
            path_lines(game, path, width),
        ),
        (_, Some(advisor)) if width >= MIN_TERMS_WIDTH => (
            pack_art.advisor(advisor),
            lines(&choice.terms, width, Ink::Text),
        ),
        (_, Some(advisor)) if size == Size::Compact => (pack_art.advisor(advisor), Vec::new()),
        (_, Some(advisor)) => (
            pack_art.advisor(advisor),
            lines(game.theme().ability(advisor), width.max(12), Ink::Dim),
        ),
        (_, None) => (pack_art.figure("quiet"), Vec::new()),
    };
    GalleryItem {
        figures: vec![figure],
        name: choice.name.clone(),
        lines,
    }
}

impl LionUi {
    pub(super) fn draw_gallery(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        scene: &Scene<Lion>,
        pack_art: PackArt,
    ) {
        let game = scene.game;
        let size = canvas.size;
        let ink = SEAT_INKS[game.race.seat.0];
        let choices = self.choices(game);
        let heading = area.take_top(size.pick([1, 1, 2, 3])).pad(1, 0);
        let mut heading = heading.row(size.pick([0, 0, 0, 1]));
        let question = ink.bold(game.question());
        canvas.line(heading.take_left(question.width() as u16 + 2), question);
        if let Some(last) = scene
            .log
            .last()
            .filter(|last| wrap(&last.text, heading.width).len() == 1)
        {
            canvas.right(heading, Ink::of_tone(last.tone).span(last.text.clone()));
        }
        let is_advisors = choices
            .iter()
            .any(|choice| matches!(choice.mv, Some(Move::Advisor(_))));
        if is_advisors
            && area.width / (choices.len() as u16) < MIN_TERMS_WIDTH + size.pick([1, 1, 3, 5])
        {
            let rows = choices
                .iter()
                .map(|choice| wrap(&choice.terms, area.width - 2).len())
                .max()
                .unwrap_or(0);
            let mut foot = area.take_bottom(rows as u16).pad(1, 0);
            if scene.active
                && let Some(choice) = choices.get(self.cursor.0)
            {
                canvas.paragraph(&mut foot, &choice.terms, Ink::Text);
            }
        }
        let chosen = scene.active.then_some(self.cursor.0);
        gallery(
            canvas,
            area,
            choices.len(),
            size.pick([5, 5, 6, 6]),
            chosen,
            ink,
            |place, width| item(game, pack_art, &choices[place], width, size),
        );
    }
}

//! Draws the choice of a lion, a path or an advisor.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::cards::effects;
use super::pack_art::PackArt;
use super::standing::TRAIT_INKS;
use super::{Choice, LionUi};
use crate::games::lion::{Company, Lion, Move, Path, Phase, Scoring, Tile, Trait};
use crate::text::{self, commas, pad};
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::flow;
use crate::tui::look::Ink;
use crate::tui::widgets::{Offer, bar, chooser};

const VALUE_COLUMNS: usize = 7;
const MOST_BAR_COLUMNS: u16 = 20;
/// The value that fills a trait's bar.
const FULL_TRAIT: i64 = 1000;

/// Whether the decision is one of those that are shown as offers.
pub(super) fn is_choosing(game: &Lion) -> bool {
    game.race.round == 0 || game.race.phase == Phase::Counsel
}

/// A lion's figures, with a bar beside each trait where there is room, and then its knack.
fn lion_lines(game: &Lion, place: usize, width: u16) -> Vec<Line<'static>> {
    let lion = &game.course.characters()[place];
    let (stats, theme) = (game.course.tuning.stats_of(lion), game.theme());
    let traits = Trait::ALL.map(|which| theme.trait_name(which));
    let names = traits
        .iter()
        .chain([&theme.short_points()])
        .map(|name| name.width())
        .max()
        .unwrap_or(0);
    let bar_columns = width
        .saturating_sub((names + VALUE_COLUMNS + 1) as u16)
        .min(MOST_BAR_COLUMNS);
    let stat = |name: &str, value: String, ink: Ink| -> Line<'static> {
        vec![
            ink.span(pad(name, names)),
            Ink::Text.bold(format!("{value:>VALUE_COLUMNS$}")),
        ]
        .into()
    };
    let mut all = vec![stat("Age", lion.age.to_string(), Ink::Dim)];
    for ((which, name), ink) in Trait::ALL.into_iter().zip(traits).zip(TRAIT_INKS) {
        let value = stats.get(which);
        let mut line = stat(name, commas(value), ink);
        if bar_columns > 0 {
            line.push_span(" ");
            line.extend(bar(bar_columns, value, value, FULL_TRAIT, ink));
        }
        all.push(line);
    }
    all.push(stat(theme.short_points(), commas(stats.points), Ink::Dim));
    if let Some((name, does)) = game.knack_in_words(place) {
        all.extend(wrapped(Ink::Yellow.span(format!("{name}: {does}")), width));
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
    let early = text::count(setbacks(early), "bad tile");
    let terms = format!("{advisor} {early} early, and {} later.", setbacks(late));
    all.extend(wrapped(Ink::Text.span(terms), width));
    all
}

fn offer<'a>(game: &'a Lion, pack_art: PackArt<'a>, choice: Choice) -> Offer<'a> {
    let Choice {
        name, terms, mv, ..
    } = choice;
    let figure = match (&mv, game.race.runner().advisor) {
        (&Some(Move::Lion(place)), _) => pack_art.lion(place),
        (Some(Move::Company(Company::Race)), _) => pack_art.figure("crown"),
        (Some(Move::Company(Company::Together)), _) => pack_art.figure("together"),
        (Some(Move::Company(Company::HeadStart) | Move::HeadStart(_)), _) => {
            pack_art.figure("head-start")
        }
        (Some(Move::Path(path)), _) => pack_art.figure(&format!("path-{}", path.id())),
        (&Some(Move::Advisor(advisor)), _) | (_, Some(advisor)) => pack_art.advisor(advisor),
        (_, None) => pack_art.figure("quiet"),
    };
    let terms = move |width: u16| match mv.as_ref().filter(|_| game.scoring() == Scoring::Points) {
        Some(&Move::Lion(place)) => lion_lines(game, place, width),
        Some(&Move::Path(path)) => path_lines(game, path, width),
        _ => wrapped(Ink::Text.span(&terms), width),
    };
    Offer {
        figures: vec![figure],
        name,
        terms: Box::new(terms),
    }
}

impl LionUi {
    pub(super) fn draw_offers(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene<Lion>,
        pack_art: PackArt,
    ) {
        let game = scene.game;

        let choices = self.choices(game).into_iter();
        let offers: Vec<Offer> = choices
            .map(|choice| offer(game, pack_art, choice))
            .collect();
        let chosen = scene.active.then_some(self.offer.cursor.0);
        chooser(
            canvas,
            area,
            &game.question(),
            &offers,
            chosen,
            SEAT_INKS[game.race.seat.0],
        );
    }
}

//! A choice among a few things that each have a picture, a name and terms to read first.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Cursor, Tile, Tiles};
use crate::engine::{Remark, Tone};
use crate::tui::canvas::{Canvas, Cut, centred, wrap};
use crate::tui::command::Action;
use crate::tui::kit::{Figure, Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};

/// The narrowest card in which terms can be read.
const LEAST_CARD_COLUMNS: u16 = 20;
const MOST_CARD_COLUMNS: u16 = 46;
/// The columns of terms that are set beside a picture, at least.
const LEAST_TERMS_COLUMNS: u16 = 22;
/// The most names that a narrow window sets two to a row.
const MOST_IN_PAIRS: usize = 8;
/// The columns of the pointer before a name, and of the margins.
const NAME_MARGINS: u16 = 5;

/// One thing to choose.
pub(crate) struct Offer<'a> {
    pub figures: Vec<Figure<'a>>,
    pub name: String,
    /// Sets its terms to a width.
    pub terms: Box<dyn Fn(u16) -> Vec<Line<'static>> + 'a>,
}

/// The highlight among choices that cannot be taken back. A first tap only shows one.
#[derive(Clone, Copy, Default)]
pub(crate) struct DeliberateCursor {
    pub cursor: Cursor,
    is_tapped: bool,
}

impl DeliberateCursor {
    /// Moves for an action. Returns the choice, if the action took it.
    pub(crate) fn act(&mut self, action: Action, choices: usize) -> Option<usize> {
        let is_tap = matches!(action, Action::Pick(_));
        let was_tapped = std::mem::replace(&mut self.is_tapped, is_tap);
        self.cursor
            .browse(action.as_vertical(), choices)
            .filter(|_| was_tapped || !is_tap)
    }

    /// What to do next, after a first tap.
    pub(crate) fn note(self) -> Option<Remark> {
        self.is_tapped
            .then(|| Tone::Heading.say("Pick it again to choose it."))
    }
}

/// The offers of one question.
struct Chooser<'a, 'b> {
    offers: &'a [Offer<'b>],
    chosen: Option<usize>,
    ink: Ink,
    /// The most rows that a picture takes.
    picture_rows: u16,
}

/// Draws a question above its offers. They stand side by side with their terms where those fit.
/// Otherwise all are named, and the highlighted one is told in full.
pub(crate) fn chooser(
    canvas: &mut Canvas,
    area: Rect,
    question: &str,
    offers: &[Offer],
    chosen: Option<usize>,
    ink: Ink,
) {
    let (picture_rows, gap): (u16, u16) = match canvas.size.scale() {
        Scale::Narrow => (8, 1),
        Scale::Compact => (8, 0),
        Scale::Regular => (11, 1),
        Scale::Large => (14, 1),
        Scale::Huge => (20, 2),
    };
    let chooser = Chooser {
        offers,
        chosen,
        ink,
        picture_rows,
    };
    let columns = offers.len() as u16 * (MOST_CARD_COLUMNS + 1);
    let mut area = area
        .pad(canvas.size.margin(), 0)
        .middle(columns, area.height);
    let question = centred(ink.bold(question), area.width);
    let asked = question.len() as u16;
    area.take_top(if canvas.size.is_narrow() { 0 } else { gap });
    let mut below = area;
    below.take_top(asked + gap);
    let place = |canvas: &mut Canvas, rows: u16| {
        let layout = Layout::vertical([asked, rows.min(below.height)])
            .spacing(gap)
            .flex(Flex::Center);
        let [mut top, rest] = area.layout(&layout);
        canvas.lines(&mut top, question);
        rest
    };
    if let Some(rows) = chooser
        .card_rows(below)
        .filter(|_| !canvas.size.is_narrow())
    {
        let area = place(canvas, rows.iter().sum());
        chooser.draw_cards(canvas, area, rows);
    } else if let Some(rows) = chooser.strip_rows(below) {
        let area = place(canvas, rows.iter().sum());
        chooser.draw_strip(canvas, area, rows);
    } else {
        let area = place(canvas, below.height);
        chooser.draw_list(canvas, area);
    }
}

impl Chooser<'_, '_> {
    fn columns(&self, area: Rect) -> Vec<Rect> {
        area.columns_apart(self.offers.len(), 1)
    }

    /// From the first column to the last.
    fn span(&self, area: Rect) -> Rect {
        self.columns(area)
            .into_iter()
            .reduce(Rect::union)
            .unwrap_or(area)
    }

    /// A name that fits on one row only without the pointer goes without it.
    fn name(&self, place: usize, width: u16) -> Vec<String> {
        let name = format!("{} {}", place + 1, self.offers[place].name);
        if name.width() == usize::from(width) {
            return vec![name];
        }
        let pointer = if self.chosen == Some(place) {
            "►"
        } else {
            " "
        };
        wrap(&format!("{pointer}{name}"), width)
    }

    /// The rows of the pictures and of the names above so many rows of terms, if all are whole.
    fn head_rows(&self, area: Rect, terms: u16) -> Option<[u16; 3]> {
        let column = *self.columns(area).first()?;
        let names = (0..self.offers.len())
            .map(|place| self.name(place, column.width).len())
            .max()? as u16;
        let height = area
            .height
            .checked_sub(names + terms)?
            .min(self.picture_rows);
        let is_whole = |offer: &Offer| {
            offer
                .figures
                .iter()
                .take(1)
                .all(|figure| figure.fits(Rect { height, ..column }))
                && offer
                    .name
                    .split(' ')
                    .all(|word| word.width() <= column.width.into())
        };
        self.offers
            .iter()
            .all(is_whole)
            .then_some([height, names, terms])
    }

    /// The rows of the longest terms at a width.
    fn terms_rows(&self, width: u16) -> u16 {
        let rows = self.offers.iter().map(|offer| (offer.terms)(width).len());
        rows.max().unwrap_or(0) as u16
    }

    fn card_rows(&self, area: Rect) -> Option<[u16; 3]> {
        let width = self.columns(area).first()?.width.checked_sub(2)?;
        let fits = |offer: &Offer| {
            (offer.terms)(width)
                .iter()
                .all(|line| line.width() <= width.into())
        };
        if width + 2 < LEAST_CARD_COLUMNS || !self.offers.iter().all(fits) {
            return None;
        }
        let terms = self.terms_rows(width);
        self.head_rows(area, terms + 2)
            .or_else(|| self.head_rows(area, terms))
    }

    fn strip_rows(&self, area: Rect) -> Option<[u16; 3]> {
        let terms = 1 + self.terms_rows(self.span(area).pad(2, 0).width);
        self.head_rows(area, terms + 2)
            .or_else(|| self.head_rows(area, terms))
    }

    fn draw_head(&self, canvas: &mut Canvas, place: usize, picture: Rect, mut plate: Rect) {
        let (sky, ground) = if self.chosen == Some(place) {
            (Sky::of(canvas.shade(self.ink)), self.ink.solid(""))
        } else {
            (Sky::PLAIN, Ink::Border.chip(""))
        };
        figures_on_sky(canvas, picture, sky, &self.offers[place].figures);
        canvas.fill(plate, ground.style);
        if self.chosen == Some(place) {
            canvas.focus(plate.as_position(), false);
        }
        let name = self.name(place, plate.width).into_iter();
        canvas.lines(&mut plate, name.map(|line| Line::from(line).centered()));
    }

    fn draw_cards(&self, canvas: &mut Canvas, area: Rect, rows: [u16; 3]) {
        for (place, card) in self.columns(area).into_iter().enumerate() {
            let [picture, plate, words] = card.layout(&Layout::vertical(rows));
            canvas.target(card, Action::Pick(place));
            canvas.tint(card, Ink::Panel);
            self.draw_head(canvas, place, picture, plate);
            let words = words.pad(1, 0);
            let mut words = words.middle(words.width, self.terms_rows(words.width));
            let terms = (self.offers[place].terms)(words.width);
            canvas.lines(&mut words, terms);
        }
    }

    fn draw_strip(&self, canvas: &mut Canvas, area: Rect, rows: [u16; 3]) {
        let [pictures, plates, mut below] = area.layout(&Layout::vertical(rows));
        let heads = self.columns(pictures).into_iter().zip(self.columns(plates));
        for (place, (picture, plate)) in heads.enumerate() {
            canvas.target(picture.union(plate), Action::Pick(place));
            self.draw_head(canvas, place, picture, plate);
        }
        below.take_top(1);
        let below = self.span(below);
        canvas.tint(below, Ink::Panel);
        self.draw_terms(canvas, below.pad(2, 0));
    }

    /// The highlighted terms start where those of any other offer would.
    fn draw_terms(&self, canvas: &mut Canvas, area: Rect) {
        let Some(offer) = self.offers.get(self.chosen.unwrap_or(0)) else {
            return;
        };
        let rows = self.terms_rows(area.width);
        if rows > area.height {
            return canvas.pages(area, &offer.terms);
        }
        let all = self
            .offers
            .iter()
            .flat_map(|offer| (offer.terms)(area.width));
        let columns = all.map(|line| line.width()).max().unwrap_or(0) as u16;
        canvas.lines(&mut area.middle(columns, rows), (offer.terms)(area.width));
    }

    /// Draws every name, and takes their place off the area.
    fn draw_names(&self, canvas: &mut Canvas, area: &mut Rect) {
        let name = |place: usize| format!("{} {}", place + 1, self.offers[place].name);
        let count = self.offers.len();
        let widest = (0..count)
            .map(|place| name(place).width() as u16)
            .max()
            .unwrap_or(0);
        let list = if !canvas.size.is_narrow() {
            area.take_left((widest + NAME_MARGINS).min(area.width / 2))
        } else if 2 * (widest + NAME_MARGINS - 1) <= area.width && count <= MOST_IN_PAIRS {
            let tiles: Vec<Tile> = (0..count).map(name).map(Tile::new).collect();
            let mut rows = area.take_top(count.div_ceil(2) as u16 * Size::FINGER.height);
            let mut grid = Tiles::default();
            grid.cursor = self.chosen;
            return grid.draw(canvas, &mut rows, &tiles, area.width / 2 - 1);
        } else {
            area.take_top(
                (count as u16 * Size::FINGER.height).min(area.height / 2 + Size::FINGER.height),
            )
        };
        Cursor(self.chosen.unwrap_or(0)).draw_centred(canvas, list, list.width, count, |place| {
            vec![Ink::Text.span(name(place))]
        });
    }

    fn draw_list(&self, canvas: &mut Canvas, mut card: Rect) {
        self.draw_names(canvas, &mut card);
        let Some(offer) = self.offers.get(self.chosen.unwrap_or(0)) else {
            return;
        };
        canvas.tint(card, Ink::Panel);
        let rows = self.terms_rows(card.pad(1, 0).width);
        let above = Layout::vertical([
            Length(card.height.saturating_sub(rows).min(self.picture_rows)),
            Fill(1),
        ]);
        let beside = Layout::horizontal([Fill(1), Length(LEAST_TERMS_COLUMNS + 2)]);
        let fits = |[picture, words]: &[Rect; 2]| {
            self.terms_rows(words.pad(1, 0).width) <= words.height
                && offer
                    .figures
                    .first()
                    .is_some_and(|figure| figure.fits(*picture))
        };
        if let Some([picture, words]) = [above, beside]
            .into_iter()
            .map(|layout| card.layout(&layout))
            .find(fits)
        {
            figures_on_sky(
                canvas,
                picture,
                Sky::of(canvas.shade(self.ink)),
                &offer.figures,
            );
            card = words;
        }
        self.draw_terms(canvas, card.pad(1, 0));
    }
}

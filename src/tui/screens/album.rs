//! The album of Gen-Z Life: what has been found, and how much more there is.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::catalogue::GameId;
use crate::games::genz::{AlbumPage, album};
use crate::store::History;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{Art, Card, Sky};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const MOST_COLUMNS: u16 = 110;
const MOST_ROWS: u16 = 26;
const TITLE_COLUMNS: usize = 19;
const LIST_COLUMNS: u16 = 31;
const NARROW_LIST_ROWS: u16 = 8;

/// The screen with a page for each ambition and each person.
#[derive(Default)]
pub(crate) struct AlbumScreen {
    pages: Vec<AlbumPage>,
    cursor: Cursor,
}

impl Screen for AlbumScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let found: usize = self.pages.iter().map(|page| page.count()).sum();
        let total: usize = self.pages.iter().map(|page| page.total).sum();
        Chrome {
            corner: format!("{found} of {total}"),
            accent: Ink::Pink,
            ..Chrome::titled(format!("Album · {}", context.store.players.present().name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![Keys::UP_DOWN.to("turn the page")]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        self.cursor.act(action, self.pages.len());
        Transition::Stay
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        self.pages =
            album(&|kind| history.tags_of(context.store.players.present().id, GameId::Genz, kind));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(page) = self.pages.get(self.cursor.0) else {
            return;
        };
        let area = area
            .pad(canvas.size.margin(), 0)
            .middle(MOST_COLUMNS, MOST_ROWS);
        let layout = if canvas.size.is_narrow() {
            Layout::vertical([Length(NARROW_LIST_ROWS), Fill(1)])
        } else {
            Layout::horizontal([Length(LIST_COLUMNS), Fill(1)]).spacing(1)
        };
        let [list, place] = area.layout(&layout);
        self.cursor
            .draw_centred(canvas, list, list.width, self.pages.len(), |place| {
                let page = &self.pages[place];
                vec![
                    Ink::Text.span(pad(&page.title, TITLE_COLUMNS)),
                    Ink::Dim.span(format!("{:>3}/{}", page.count(), page.total)),
                ]
            });
        let card = Card {
            figures: vec![Art::Campus.figure(&page.picture)],
            sky: Sky::DAY,
            headline: Ink::Accent.bold(page.title.clone()),
            text: [&[page.rest_in_words()], &page.endings[..]]
                .concat()
                .join("\n"),
            effects: page
                .found
                .iter()
                .map(|title| Ink::Text.span(format!("● {title}")))
                .collect(),
        };
        card.draw_tall(canvas, place, place.height / 2);
    }
}

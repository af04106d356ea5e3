//! The album of Gen-Z Life: what has been found, and how much more there is.

use ratatui::layout::Rect;

use crate::catalogue::GameId;
use crate::games::genz::{AlbumPage, album};
use crate::store::History;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{Art, Sky, figures_on_sky, flow};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

/// The screen with a page for each ambition and each person.
#[derive(Default)]
pub(crate) struct AlbumScreen {
    pages: Vec<AlbumPage>,
    cursor: Cursor,
}

impl Screen for AlbumScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let found: usize = self.pages.iter().map(|page| page.found.len()).sum();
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
        let mut area = area.pad(1, 1).middle(110, 30);
        self.cursor
            .draw(canvas, area.take_left(30), self.pages.len(), |place| {
                let page = &self.pages[place];
                vec![
                    Ink::Text.span(pad(&page.title, 19)),
                    Ink::Dim.span(format!("{:>3}/{}", page.found.len(), page.total)),
                ]
            });
        area.take_left(1);
        canvas.tint(area, Ink::Panel);
        figures_on_sky(
            canvas,
            area.take_top(if area.height > 24 { 10 } else { 6 }),
            Sky::DAY,
            &[Art::Campus.figure(&page.picture)],
        );
        let mut words = area.pad(2, 1);
        let more: String = match page.total - page.found.len() {
            0 => "You have found them all.".into(),
            left => format!("{left} more to find, in Semester."),
        };
        canvas.line(words.take_bottom(1), Ink::Accent.span(more));
        let titles: Vec<_> = page
            .found
            .iter()
            .map(|title| Ink::Text.span(format!("● {title}")))
            .collect();
        for (row, line) in words.rows().zip(flow(&titles, words.width)) {
            canvas.line(row, line);
        }
    }
}

//! The menus under the title: a short list, beside a card about the highlighted entry.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::assets::Picture;
use crate::catalogue::Guide;
use crate::menus::{HomeEntry, HomeMenu, Menu};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{Art, Card, Figure, Sky, cover, face};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::Cursor;

const NAME_COLUMNS: usize = 17;
const ENTRY_ROWS: u16 = 2;
/// The rows of a card's words, with their padding.
const WORD_ROWS: u16 = 7;

fn picture(entry: HomeEntry, context: &Context) -> Figure<'static> {
    let thing = |id: &str| Art::Playground.figure(id);
    match entry {
        HomeEntry::Game(game) | HomeEntry::GameForTwo(game) => cover(game.guide().art),
        HomeEntry::Tip => cover(Guide::tip().art),
        HomeEntry::Nicknames => cover(Guide::nickname().art),
        HomeEntry::Puzzles | HomeEntry::Records => cover(Picture::Trophy),
        HomeEntry::Album => cover(Picture::Genz),
        HomeEntry::Name => face(context.store.players.present().face()),
        HomeEntry::Menu(_) | HomeEntry::ChangePlayer => thing("seesaw"),
        HomeEntry::Rooms => thing("roundabout"),
        HomeEntry::Desk | HomeEntry::OwnWords | HomeEntry::Spelling => thing("chalkboard"),
        HomeEntry::PastGames => thing("book-hut"),
        HomeEntry::Progress => thing("telescope"),
        HomeEntry::Account | HomeEntry::Tax => thing("treasure-chest"),
        HomeEntry::Playground | HomeEntry::Continue | HomeEntry::Today | HomeEntry::Settings => {
            thing("swing")
        }
    }
}

fn ink(entry: HomeEntry) -> Ink {
    entry
        .guide()
        .map_or(Ink::Cyan, |guide| Ink::of_picture(guide.art))
}

/// The screen of any of the menus under the title.
pub(crate) struct MenuScreen {
    id: HomeMenu,
    menu: Menu<HomeEntry>,
    cursor: Cursor,
}

impl MenuScreen {
    pub(crate) fn new(id: HomeMenu, context: &Context) -> Self {
        // Someone who is on a server has most likely come for its rooms.
        let first = usize::from(id == HomeMenu::Together && context.visitor().is_some());
        Self {
            id,
            menu: id.read(&context.store, &context.multiplayer),
            cursor: Cursor(first),
        }
    }
}

impl Screen for MenuScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let entry = self.menu.items[self.cursor.0].choice;
        Chrome {
            accent: ink(entry),
            rules: entry.guide().map_or(&[], |guide| &guide.rules),
            ..Chrome::titled(&self.menu.title)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Confirm.to("choose"),
            Keys::UP_DOWN.to_move(),
            Keys::Digits(self.menu.items.len()).to("jump"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match self.cursor.act(action, self.menu.items.len()) {
            Some(place) => Transition::Open(Route::of_entry(
                self.menu.items[place].choice,
                &context.store,
                &context.config,
            )),
            None => Transition::Stay,
        }
    }

    fn appear(&mut self, context: &mut Context) {
        self.menu = self.id.read(&context.store, &context.multiplayer);
        self.cursor.0 = self.cursor.0.min(self.menu.items.len() - 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (columns, rows): (u16, u16) = if canvas.size.scale() >= Scale::Large {
            (104, 28)
        } else {
            (74, 22)
        };
        let mut area = area.pad(1, 0);
        area.take_top(u16::from(canvas.size.height > Scale::Compact));
        let area = area.middle(columns, rows);
        let is_narrow = canvas.size.is_narrow();
        let list_columns = if is_narrow {
            area.width
        } else {
            NAME_COLUMNS as u16 + 5
        };
        let list_rows = ENTRY_ROWS * self.menu.items.len() as u16;
        let layout = if is_narrow {
            Layout::vertical([Length(list_rows), Fill(1)])
        } else {
            Layout::horizontal([Length(list_columns), Fill(1)]).spacing(canvas.size.margin() * 2)
        };
        let [list, card] = area.layout(&layout);
        let mut list = list.middle(list_columns, list_rows);
        for (place, entry) in self.menu.items.iter().enumerate() {
            let row = list.take_top(ENTRY_ROWS);
            let label = format!("{} {} ", place + 1, pad(&entry.label, NAME_COLUMNS));
            let label = if place == self.cursor.0 {
                ink(entry.choice).solid(format!("► {label}"))
            } else if is_narrow {
                Ink::Panel.chip(format!("  {label}"))
            } else {
                Ink::Text.span(format!("  {label}"))
            };
            if is_narrow {
                canvas.key(row, label);
            } else {
                canvas.line(row, label);
            }
            canvas.target(row, Action::Pick(place));
        }
        let entry = &self.menu.items[self.cursor.0];
        let about = Card {
            figures: vec![picture(entry.choice, context)],
            sky: Sky::of(canvas.shade(ink(entry.choice))),
            headline: ink(entry.choice).bold(
                entry.choice.guide().map_or(entry.label.clone(), |guide| {
                    format!("{} · {}", guide.name, guide.players)
                }),
            ),
            text: entry.about.clone(),
            effects: Vec::new(),
        };
        if !is_narrow {
            about.draw_tall(canvas, card, WORD_ROWS);
        } else if card.height < 2 * WORD_ROWS {
            about.draw_wide(canvas, card);
        } else {
            about.draw_tall(canvas, card, WORD_ROWS - 1);
        }
        canvas.target(card, Action::Confirm);
    }
}

//! The menus under the title: a short list, beside a card about the highlighted entry.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::assets::Picture;
use crate::catalogue::{GameId, Guide};
use crate::rooms::Visitor;
use crate::store::Owner;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{Art, Card, Figure, Sky, cover, face};
use crate::tui::look::Ink;
use crate::tui::route::{Menu, Route, SettingsPage};
use crate::tui::screen::{Chrome, Context, Multiplayer, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::Cursor;

const NAME_COLUMNS: usize = 17;
const ENTRY_ROWS: u16 = 2;
/// The rows of a card's words, with their padding.
const WORD_ROWS: u16 = 7;

/// One entry of a menu.
struct Entry {
    name: String,
    about: String,
    figure: Figure<'static>,
    ink: Ink,
    guide: Option<&'static Guide>,
    route: Box<dyn Fn(&Context) -> Route>,
}

impl Entry {
    fn new(
        name: &str,
        about: &str,
        figure: Figure<'static>,
        route: impl Fn(&Context) -> Route + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            figure,
            ink: Ink::Cyan,
            guide: None,
            route: Box::new(route),
        }
    }

    fn of(guide: &'static Guide, route: impl Fn(&Context) -> Route + 'static) -> Self {
        Self {
            ink: Ink::of_picture(guide.art),
            guide: Some(guide),
            ..Self::new(&guide.name, &guide.pitch, cover(guide.art), route)
        }
    }
}

fn thing(id: &str) -> Figure<'static> {
    Art::Playground.figure(id)
}

fn entries(menu: Menu, context: &Context) -> Vec<Entry> {
    match menu {
        Menu::Play => {
            let game = |game: GameId| {
                Entry::of(game.guide(), move |context| {
                    Route::Setup(Box::new(context.store.options(game)))
                })
            };
            let puzzles = Entry::new(
                "Puzzles",
                "Find the one best move, in any of the five games. They get harder as you get better.",
                cover(Picture::Trophy),
                |_| Route::PuzzleMenu,
            );
            GameId::ALL.map(game).into_iter().chain([puzzles]).collect()
        }
        Menu::Together => {
            let mut entries = vec![Entry::new(
                "On this device",
                "Take turns with someone who is beside you.",
                thing("seesaw"),
                |_| Route::Menu(Menu::OneKeyboard),
            )];
            if !matches!(context.multiplayer, Multiplayer::Never) {
                entries.push(Entry::new(
                    "Over a network",
                    "Play or race with friends who are on their own computers.",
                    thing("roundabout"),
                    |_| Route::Lobby,
                ));
                let visitor = context.visitor();
                if visitor.is_none_or(|visitor| visitor.guest.id.is_host()) {
                    entries.push(Entry::new(
                        "Teach a class",
                        "Give a spelling lesson or homework, and keep the marks.",
                        thing("chalkboard"),
                        |_| Route::Desk,
                    ));
                } else if visitor.and_then(Visitor::pupil).is_some() {
                    entries.push(Entry::new(
                        "My words",
                        "Your homework, your marks, and the words that you missed.",
                        thing("chalkboard"),
                        |_| Route::OwnWords,
                    ));
                }
            }
            entries
        }
        Menu::OneKeyboard => {
            let game = |game: GameId| {
                context.store.options(game).for_two_people()?;
                let route = move |context: &Context| {
                    let options = context.store.options(game);
                    Route::Setup(Box::new(
                        options.clone().for_two_people().unwrap_or(options),
                    ))
                };
                Some(Entry::of(game.guide(), route))
            };
            GameId::ALL.into_iter().filter_map(game).collect()
        }
        Menu::Me => {
            let player = context.store.players.present();
            let edit = if context.store.owner() == Owner::Guest {
                "My face"
            } else {
                "Name and face"
            };
            let mut entries = vec![
                Entry::new(
                    "Playground",
                    "What you have earned, and what comes next.",
                    thing("swing"),
                    |_| Route::Playground,
                ),
                Entry::new(
                    "Past games",
                    "Every game, the latest first, to see again or go over with the coach.",
                    thing("book-hut"),
                    |_| Route::History,
                ),
                Entry::new(
                    "Records",
                    "Your wins and best scores, and the leaderboards.",
                    cover(Picture::Trophy),
                    |_| Route::Records,
                ),
                Entry::new(
                    "Progress",
                    "Your puzzle rating, and what to practise next.",
                    thing("telescope"),
                    |_| Route::Progress,
                ),
                Entry::new(
                    "Album",
                    "The endings and scenes that you have found in Gen-Z Life.",
                    cover(Picture::Genz),
                    |_| Route::Album,
                ),
                Entry::new(
                    "Spelling",
                    "How each word of a spelling list went.",
                    thing("chalkboard"),
                    |_| Route::Spelling,
                ),
                Entry::new(
                    edit,
                    &format!("You are {}.", player.name),
                    face(player.face()),
                    |_| Route::EditPlayer,
                ),
            ];
            if context
                .visitor()
                .is_some_and(|visitor| visitor.account.is_some())
            {
                entries.push(Entry::new(
                    "Code and sign out",
                    "Your code makes you yourself on any device. Or let someone else play on this one.",
                    thing("treasure-chest"),
                    |_| Route::Account,
                ));
            }
            entries
        }
        Menu::Tools => vec![
            Entry::of(Guide::tip(), |context| {
                Route::Tip(context.config.blank_table(), None)
            }),
            Entry::of(Guide::nickname(), |_| Route::Nicknames),
            Entry::new(
                "Tax and currency",
                "What a new table of the Tip Calculator starts with.",
                thing("treasure-chest"),
                |_| Route::Settings(SettingsPage::Tax),
            ),
        ],
    }
}

/// The screen of any of the menus under the title.
pub(crate) struct MenuScreen {
    menu: Menu,
    entries: Vec<Entry>,
    cursor: Cursor,
}

impl MenuScreen {
    pub(crate) fn new(menu: Menu, context: &Context) -> Self {
        // Someone who is on a server has most likely come for its rooms.
        let first = usize::from(menu == Menu::Together && context.visitor().is_some());
        Self {
            menu,
            entries: entries(menu, context),
            cursor: Cursor(first),
        }
    }
}

impl Screen for MenuScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let entry = &self.entries[self.cursor.0];
        let title = match self.menu {
            Menu::Play => "Choose a game".into(),
            Menu::Together => "Together".into(),
            Menu::OneKeyboard => "On this device".into(),
            Menu::Me => format!("Me · {}", context.store.players.present().name),
            Menu::Tools => "Tools".into(),
        };
        Chrome {
            accent: entry.ink,
            rules: entry.guide.map_or(&[], |guide| &guide.rules),
            ..Chrome::titled(title)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Confirm.to("choose"),
            Keys::UP_DOWN.to("move"),
            Keys::Digits(self.entries.len()).to("jump"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match self.cursor.act(action, self.entries.len()) {
            Some(place) => Transition::Open((self.entries[place].route)(context)),
            None => Transition::Stay,
        }
    }

    fn appear(&mut self, context: &mut Context) {
        self.entries = entries(self.menu, context);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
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
        let list_rows = ENTRY_ROWS * self.entries.len() as u16;
        let layout = if is_narrow {
            Layout::vertical([Length(list_rows), Fill(1)])
        } else {
            Layout::horizontal([Length(list_columns), Fill(1)]).spacing(canvas.size.margin() * 2)
        };
        let [list, card] = area.layout(&layout);
        let mut list = list.middle(list_columns, list_rows);
        for (place, entry) in self.entries.iter().enumerate() {
            let row = list.take_top(ENTRY_ROWS);
            let label = format!("{} {} ", place + 1, pad(&entry.name, NAME_COLUMNS));
            let label = if place == self.cursor.0 {
                entry.ink.solid(format!("► {label}"))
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
        let entry = &self.entries[self.cursor.0];
        let about = Card {
            figures: vec![entry.figure],
            sky: Sky::of(canvas.shade(entry.ink)),
            headline: entry
                .ink
                .bold(entry.guide.map_or(entry.name.clone(), |guide| {
                    format!("{} · {}", guide.name, guide.players)
                })),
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

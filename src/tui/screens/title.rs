//! The title screen, which says what is waiting.

use std::cmp::Ordering;
use std::time::Duration;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;

use crate::assets::Picture;
use crate::catalogue::Guide;
use crate::engine::Tone;
use crate::menus::{HomeEntry, HomeMenu, Item};
use crate::rooms::{Listing, Visitor};
use crate::session::{Home, Job, Thing};
use crate::store::{Binding, History, Owner};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{
    Bitmap, FACE_COLUMNS, FACE_ROWS, Placement, THING_ROWS, cover, draw_centred, face, flow,
    playground_strip, portrait, thing_width,
};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::Cursor;

const OWN_WORDS: Action = Action::Bound(Binding::MyWords);
/// The number of letters in the logo.
const LETTERS: usize = 6;
/// How high a letter hops, in pixels.
const HOP: usize = 2;
const MENU_COLUMNS: u16 = 13;
const SMALL_LOGO_ROWS: u16 = 5;

struct Metrics {
    columns: u16,
    logo_rows: u16,
    logo_scale: u16,
    card_rows: u16,
    playground_rows: u16,
    gap_rows: u16,
    /// Between the menu and the card.
    gap_columns: u16,
}

impl Metrics {
    /// The most that the menu and the card take.
    const MIDDLE_COLUMNS: u16 = 76;

    fn of(size: Size) -> Self {
        let regular = Self {
            columns: 72,
            logo_rows: 7,
            logo_scale: 1,
            card_rows: 7,
            playground_rows: THING_ROWS,
            gap_rows: 1,
            gap_columns: 4,
        };
        let large = Self {
            columns: 110,
            playground_rows: 2 * THING_ROWS,
            gap_rows: 3,
            ..regular
        };
        match size.scale() {
            Scale::Narrow => Self {
                columns: 38,
                logo_rows: SMALL_LOGO_ROWS,
                card_rows: 16,
                playground_rows: 0,
                gap_columns: 1,
                ..regular
            },
            Scale::Compact => Self {
                columns: 58,
                card_rows: 8,
                playground_rows: 0,
                gap_columns: 1,
                ..regular
            },
            Scale::Regular => regular,
            Scale::Large => large,
            Scale::Huge => Self {
                columns: 180,
                logo_rows: 14,
                logo_scale: 2,
                ..large
            },
        }
    }

    /// The areas of the logo, the menu, the card and the playground.
    fn under_logo(&self, area: Rect) -> [Rect; 4] {
        let rows = [
            Length(self.logo_rows),
            Max(self.gap_rows),
            Length(self.card_rows),
            Max(self.gap_rows.min(self.playground_rows)),
            Length(self.playground_rows),
        ];
        let [logo, _, middle, _, playground] =
            area.layout(&Layout::vertical(rows).flex(Flex::Center));
        let [menu, card] = self.menu_and_rest(middle.middle(Self::MIDDLE_COLUMNS, middle.height));
        [logo, menu, card, playground]
    }

    /// The same, where the menu needs all the rows.
    fn beside_menu(&self, area: Rect) -> [Rect; 4] {
        let [menu, rest] = self.menu_and_rest(area);
        let rows = [Length(SMALL_LOGO_ROWS), Length(self.card_rows)];
        let [logo, card] = rest.layout(
            &Layout::vertical(rows)
                .spacing(self.gap_rows)
                .flex(Flex::Center),
        );
        [logo, menu, card, Rect::ZERO]
    }

    fn menu_and_rest(&self, area: Rect) -> [Rect; 2] {
        area.layout(&Layout::horizontal([Length(MENU_COLUMNS), Fill(1)]).spacing(self.gap_columns))
    }
}

/// The first screen, with the logo, the main menu and the player's playground.
pub(crate) struct TitleScreen {
    choices: Vec<Item<HomeEntry>>,
    cursor: Cursor,
    /// How long the logo's letters hop for.
    hopping: Duration,
    /// The server's rooms that are not over. Empty without a server.
    rooms: Vec<Listing>,
    history: History,
    reading: Option<Job<Home>>,
}

impl TitleScreen {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            choices: Vec::new(),
            cursor: Cursor(0),
            hopping: context.paced(1000),
            rooms: Vec::new(),
            history: History::default(),
            reading: None,
        }
    }

    /// The logo with a wave passing through it, a letter at a time.
    fn draw_logo(&self, canvas: &mut Canvas, area: Rect, scale: usize, context: &Context) {
        let Some(logo) = cover(Picture::Logo)
            .sprite
            .and_then(|logo| logo.fitting(usize::from(area.width) / scale, usize::MAX, 0))
        else {
            return;
        };
        let wave = context.progress(Duration::ZERO, self.hopping) * (LETTERS + 3) as f32;
        let letters = area
            .middle((logo.width * scale) as u16, area.height)
            .split(LETTERS);
        for (letter, place) in letters.into_iter().enumerate() {
            let lift = (HOP as f32 + 1.0 - (wave - letter as f32 - 2.0).abs() * 1.5)
                .clamp(0.0, HOP as f32) as usize;
            let mut bitmap = Bitmap::over(place, canvas.look);
            let left = -(letter as i32) * bitmap.width();
            bitmap.stamp(
                logo,
                left,
                ((HOP - lift) * scale) as i32,
                Placement {
                    scale,
                    ..Placement::default()
                },
            );
            bitmap.draw(canvas);
        }
    }
}

/// Draws what is waiting, beside the face of the rival who would like a game or else the player's.
fn draw_card(canvas: &mut Canvas, area: Rect, context: &Context) {
    canvas.tint(area, Ink::Panel);
    let Some(home) = context.home() else { return };
    let is_narrow = canvas.size.is_narrow();
    let margin: u16 = if canvas.size.scale() >= Scale::Regular {
        2
    } else {
        1
    };
    let inside = area.pad(margin, is_narrow.into());
    let layout = if is_narrow {
        Layout::vertical([Length(FACE_ROWS), Fill(1)]).spacing(1)
    } else {
        Layout::horizontal([Length(FACE_COLUMNS), Fill(1)]).spacing(margin + 1)
    };
    let [picture, words] = inside.layout(&layout);
    let figure = match home.unfinished {
        Some(_) => face(home.player.face()),
        None => portrait(home.rival, Ordering::Equal),
    };
    draw_centred(canvas, picture, figure);

    let dots = home
        .today
        .tasks
        .iter()
        .map(|(_, state)| if state.is_done() { " ●" } else { " ○" });
    let mut today = vec![Ink::Good.span(format!("Today{}", dots.collect::<String>()))];
    if home.today.next().is_none() {
        today.push(Ink::Text.span(home.today.score_in_words()));
    }
    today.extend(
        home.today
            .streak_in_words()
            .map(|streak| Ink::Yellow.span(streak)),
    );
    canvas.paragraphs(words, 1, |width| {
        let set = |text: Span| wrapped(text, width);
        let welcome = [
            set(Ink::Text.bold(home.greeting())),
            set(Ink::Dim.span(home.waiting())),
        ];
        let next = home.playground.next_in_words();
        let next = next
            .map(|next| set(Ink::Dim.span(next)))
            .unwrap_or_default();
        vec![welcome.concat(), [flow(&today, width), next].concat()]
    });
}

/// Draws as many of the things earned as fit, the latest of them, and then the next as a shadow.
fn draw_playground(canvas: &mut Canvas, area: Rect, home: &Home) {
    let next = home.playground.next().map(|thing| (thing, false));
    let mut columns: u16 = 0;
    let latest_first = next
        .into_iter()
        .chain(home.playground.earned().rev().map(|thing| (thing, true)));
    let mut things: Vec<(&Thing, bool)> = latest_first
        .take_while(|(thing, _)| {
            columns += thing_width(thing, area.height);
            columns <= area.width
        })
        .collect();
    things.reverse();
    playground_strip(canvas, area, &things);
}

impl Screen for TitleScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let room =
            |room: &Listing| format!("{} ({}, {})", room.code, room.game.name(), room.status);
        let rooms: Vec<String> = self.rooms.iter().take(2).map(room).collect();
        let more = if self.rooms.len() > rooms.len() {
            ", and more"
        } else {
            ""
        };
        let note = (!rooms.is_empty())
            .then(|| Tone::Plain.say(format!("Rooms: {}{more}", rooms.join(", "))));

        Chrome {
            exit: "quit",
            accent: Ink::Yellow,
            note,
            rules: &Guide::recess().rules,
            ..Chrome::titled("")
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        let mut commands = vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to_move()];
        if context.store.owner() == Owner::LocalPlayer {
            commands.extend([
                Action::Next.to("change player"),
                Action::ADD.to("add a player"),
            ]);
        }
        if context.visitor().and_then(Visitor::pupil).is_some() {
            commands.push(OWN_WORDS.to("my words"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == OWN_WORDS {
            return Transition::Open(Route::OwnWords);
        }
        if action == Action::Next && context.next_player() {
            self.reading = Some(context.read_home(self.history.clone()));
            return Transition::Stay;
        }
        if matches!(action, Action::Next | Action::ADD) {
            return Transition::Open(Route::NewPlayer);
        }
        let Some(place) = self.cursor.act(action, self.choices.len()) else {
            return Transition::Stay;
        };
        Transition::Open(Route::of_entry(
            self.choices[place].choice,
            &context.store,
            &context.config,
        ))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let metrics = Metrics::of(canvas.size);
        let area = area.middle(metrics.columns, area.height);
        let [logo, menu, card, playground] = if canvas.size.is_wide_for_fingers() {
            metrics.beside_menu(area)
        } else {
            metrics.under_logo(area)
        };
        self.draw_logo(canvas, logo, metrics.logo_scale.into(), context);
        self.cursor
            .draw_centred(canvas, menu, MENU_COLUMNS, self.choices.len(), |place| {
                vec![Ink::Text.span(pad(
                    &self.choices[place].label,
                    usize::from(MENU_COLUMNS) - 3,
                ))]
            });
        draw_card(canvas, card, context);
        if let Some(home) = context.home()
            && !playground.is_empty()
        {
            draw_playground(canvas, playground, home);
        }
    }

    fn is_moving(&self, context: &Context) -> bool {
        context.now < self.hopping
    }

    fn skip(&mut self, _: &mut Context) -> bool {
        self.hopping = Duration::ZERO;
        false
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        self.reading = Some(context.read_home(history.clone()));
        self.history = history;
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let chosen = self.choices.get(self.cursor.0).map(|item| item.choice);
        self.choices = HomeMenu::Main
            .read(&context.store, &context.multiplayer)
            .items;
        self.choices.retain(|item| {
            item.choice != HomeEntry::Continue || !context.history_loader.in_progress.is_empty()
        });
        self.rooms = context.visitor().map_or(Vec::new(), Visitor::rooms);
        self.rooms.retain(|room| room.is_current);
        self.cursor = Cursor(
            self.choices
                .iter()
                .position(|item| Some(item.choice) == chosen)
                .unwrap_or(0),
        );
        let Some(home) = Job::finish(&mut self.reading) else {
            return Transition::Stay;
        };
        let asks_name = home.should_ask_name(&context.store);
        context.home = Some(home);
        if asks_name {
            Transition::Open(Route::EditPlayer)
        } else {
            Transition::Stay
        }
    }
}

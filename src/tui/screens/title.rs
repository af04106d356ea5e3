//! The title screen, which says what is waiting.

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use strum::{IntoStaticStr, VariantArray};

use crate::assets::Picture;
use crate::engine::Tone;
use crate::rooms::{Listing, Visitor};
use crate::session::{Home, Job, Thing};
use crate::store::{Binding, History, Owner};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{
    Bitmap, Placement, THING_ROWS, cover, draw_centred, face, playground_strip, thing_width,
};
use crate::tui::look::Ink;
use crate::tui::route::{Menu, Route, SettingsPage};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::Cursor;

const OWN_WORDS: Action = Action::Bound(Binding::MyWords);
/// The number of letters in the logo.
const LETTERS: usize = 6;
/// How high a letter hops, in pixels.
const HOP: usize = 2;
const LOGO_ROWS: u16 = 7;
const MENU_COLUMNS: u16 = 14;
const CARD_ROWS: u16 = 7;
const FACE_COLUMNS: u16 = 13;

/// An item of the main menu.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
enum Choice {
    Continue,
    Play,
    Today,
    Together,
    Me,
    Tools,
    Settings,
}

/// The first screen, with the logo, the main menu and the player's playground.
pub(crate) struct TitleScreen {
    choices: Vec<Choice>,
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
            .and_then(|logo| logo.fitting(usize::MAX, usize::MAX, 0))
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

fn draw_card(canvas: &mut Canvas, area: Rect, context: &Context) {
    canvas.tint(area, Ink::Panel);
    let mut inside = area.pad(2, 1);
    if canvas.size > Size::Compact {
        let figure = face(context.store.players.present().face());
        draw_centred(
            canvas,
            inside.take_left(FACE_COLUMNS).take_left(FACE_COLUMNS - 3),
            figure,
        );
    }
    let Some(home) = context.home() else { return };
    canvas.line(inside.take_top(1), Ink::Text.bold(home.greeting()));
    canvas.line(
        inside.take_top(1),
        Ink::Dim.span(clip(&home.waiting(), inside.width.into())),
    );
    let next = wrap(&home.playground.next_in_words(), inside.width);
    canvas.lines(
        inside.take_bottom((next.len() as u16).min(2)),
        next,
        Ink::Dim,
    );
    let today = inside.take_bottom(1);
    let dots = home
        .today
        .tasks
        .iter()
        .map(|(_, state)| Ink::Good.span(if state.is_done() { " ●" } else { " ○" }));
    canvas.line(
        today,
        [Ink::Dim.span("Today")]
            .into_iter()
            .chain(dots)
            .collect::<Vec<Span>>(),
    );
    canvas.right(
        today,
        Ink::Yellow.span(home.today.streak_in_words().unwrap_or_default()),
    );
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
            ..Chrome::titled("")
        }
    }

    fn commands(&self, context: &Context) -> Vec<Command> {
        let mut commands = vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")];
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
        Transition::Open(match self.choices[place] {
            Choice::Continue => Route::Continue,
            Choice::Play => Route::Menu(Menu::Play),
            Choice::Today => Route::Today,
            Choice::Together => Route::Menu(Menu::Together),
            Choice::Me => Route::Menu(Menu::Me),
            Choice::Tools => Route::Menu(Menu::Tools),
            Choice::Settings => Route::Settings(SettingsPage::General),
        })
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (logo_scale, playground_rows, columns): (u16, u16, u16) = match canvas.size {
            Size::Compact => (1, 0, 58),
            Size::Regular => (1, THING_ROWS, 72),
            Size::Large => (1, 2 * THING_ROWS, 110),
            Size::Huge => (2, 2 * THING_ROWS, 180),
        };
        let rows = [LOGO_ROWS * logo_scale, CARD_ROWS, playground_rows];
        let gap: u16 = if canvas.size >= Size::Large { 3 } else { 1 };
        let area = area.middle(columns, rows.iter().sum::<u16>() + 2 * gap);
        let [logo, middle, playground] = area.layout(&Layout::vertical(rows).spacing(gap));
        self.draw_logo(canvas, logo, logo_scale.into(), context);
        let layout = Layout::horizontal([Constraint::Length(MENU_COLUMNS), Constraint::Fill(1)])
            .spacing(if canvas.size == Size::Compact { 2 } else { 4 });
        let [menu, card] = middle.middle(76, CARD_ROWS).layout(&layout);
        self.cursor.draw(canvas, menu, self.choices.len(), |place| {
            vec![Ink::Text.span(pad(
                self.choices[place].into(),
                usize::from(MENU_COLUMNS) - 3,
            ))]
        });
        draw_card(canvas, card, context);
        if let Some(home) = context.home()
            && playground_rows > 0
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
        let chosen = self.choices.get(self.cursor.0).copied();
        self.choices = Choice::VARIANTS.to_vec();
        self.choices.retain(|&choice| {
            choice != Choice::Continue || !context.history_loader.in_progress.is_empty()
        });
        self.rooms = context.visitor().map_or(Vec::new(), Visitor::rooms);
        self.rooms.retain(|room| room.is_current);
        self.cursor = Cursor(
            self.choices
                .iter()
                .position(|&choice| Some(choice) == chosen)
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

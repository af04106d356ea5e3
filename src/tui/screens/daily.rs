//! The daily challenges: today's, and a calendar of those before.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::catalogue::GameId;
use crate::menus::today;
use crate::session::Start;
use crate::store::{History, Person, Summary};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{art, flow};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{CALENDAR, Cursor, calendar};

const NAME_COLUMNS: usize = 11;
const LEGEND: [&str; 3] = ["★ done on the day", "○ late or resigned", "∙ begun"];

struct Metrics {
    columns: u16,
    picture_rows: u16,
    calendar: ratatui::layout::Size,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let (columns, picture_rows) = match size.scale() {
            Scale::Narrow | Scale::Compact => (58, CALENDAR.height),
            Scale::Regular => (76, 10),
            Scale::Large => (104, 18),
            Scale::Huge => (150, 28),
        };
        let calendar = if size.scale() >= Scale::Large {
            ratatui::layout::Size::new(42, 14)
        } else {
            CALENDAR
        };
        Self {
            columns,
            picture_rows,
            calendar,
        }
    }
}

/// The screen that lists a day's challenges, under a calendar.
pub(crate) struct DailyList {
    /// The first is playing.
    players: Vec<Person>,
    /// For each game, the player's first try. Empty until the history is read.
    standings: Vec<Option<Summary>>,
    history: History,
    /// What to say of how others did at the highlighted challenge.
    comparison: String,
    day: Date,
    /// The date when the history was last read.
    today: Date,
    cursor: Cursor,
    /// Open the highlighted challenge without waiting for a key.
    opens_at_once: bool,
}

impl DailyList {
    pub(crate) fn new(game: Option<GameId>, context: &Context) -> Self {
        let cursor = Cursor(game.map_or(0, |game| game as usize));
        Self {
            players: context.store.players.all(),
            day: context.store.clock.today(),
            today: context.store.clock.today(),
            standings: Vec::new(),
            history: History::default(),
            comparison: String::new(),
            cursor,
            opens_at_once: game.is_some(),
        }
    }

    fn refresh_standings(&mut self, context: &Context) {
        let standing = |game: GameId| {
            self.history
                .daily(game, self.players[0].id, self.day)
                .cloned()
        };
        self.standings = GameId::ALL.map(standing).into();
        let game = GameId::ALL[self.cursor.0];
        self.comparison = today::comparison(&context.store, &self.history, game, self.day);
    }
}

impl Screen for DailyList {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            title: "Daily challenges".into(),
            corner: self.day.strftime("%A %-d %B %Y").to_string(),
            ..Chrome::of(GameId::ALL[self.cursor.0].guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = vec![
            Action::Confirm.to("open"),
            Keys::UP_DOWN.to("game"),
            Keys::LEFT_RIGHT
                .to("day")
                .with_buttons(&["day before", "day after"]),
            Keys::PAGES
                .to("month")
                .with_buttons(&["month before", "month after"]),
        ];
        if self.players.len() > 1 {
            commands.push(Action::Next.to("next player"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Next => self.players.rotate_left(1),
            Action::Left => self.day = self.day.saturating_sub(1.day()),
            Action::Right => self.day = self.day.saturating_add(1.day()),
            Action::PageUp => self.day = self.day.saturating_sub(1.month()),
            Action::PageDown => self.day = self.day.saturating_add(1.month()),
            Action::Look(day) => {
                self.day = self.day.with().day(day as i8).build().unwrap_or(self.day)
            }
            _ => self.opens_at_once = self.cursor.browse(action, GameId::ALL.len()).is_some(),
        }
        self.day = self.day.min(context.store.clock.today());
        self.refresh_standings(context);
        Transition::Stay
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if !std::mem::take(&mut self.opens_at_once) {
            return Transition::Stay;
        }
        Transition::Open(Route::Play(Start::Daily {
            game: GameId::ALL[self.cursor.0],
            player: self.players[0].clone(),
            day: self.day,
        }))
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        self.history = history;
        let today = context.store.clock.today();
        if std::mem::replace(&mut self.today, today) == self.day {
            self.day = today;
        }
        self.refresh_standings(context);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let Person { id, name, .. } = &self.players[0];
        let game = GameId::ALL[self.cursor.0];
        let today = context.store.clock.today();
        let metrics = Metrics::of(canvas.size);
        let area = area.pad(1, 0).middle(metrics.columns, area.height);
        let rule = today::terms(self.day, &context.store);
        let legend = flow(&LEGEND.map(|key| Ink::Dim.span(key)), area.width);
        let mut words: Vec<Line> = legend.into_iter().map(Line::centered).collect();
        words.extend(centred(Ink::Accent.span(&self.comparison), area.width));
        words.extend(centred(Ink::Text.span(rule), area.width));
        let list_rows = GameId::ALL.len() as u16 * canvas.size.tap_rows();
        let rows = [
            Length(metrics.picture_rows),
            Length(words.len() as u16),
            Length(1),
            Max(list_rows),
        ];
        let [mut top, mut said, heading, list] =
            area.layout(&Layout::vertical(rows).flex(Flex::Center));
        if !canvas.size.is_narrow() {
            art(
                canvas,
                top.take_left(top.width - metrics.calendar.width),
                game.guide().art,
            );
        }
        let month = top.middle(metrics.calendar.width, metrics.calendar.height);
        calendar(canvas, month, self.day, |day| {
            match self.history.daily(game, *id, day) {
                None if day > today => (Ink::Border, ' '),
                None => (Ink::Dim, ' '),
                Some(first) if !first.finished => (Ink::Yellow, '∙'),
                Some(first) if first.header.is_late() || first.header.resigned.is_some() => {
                    (Ink::Cyan, '○')
                }
                Some(_) => (Ink::Good, '★'),
            }
        });
        canvas.lines(&mut said, words);
        canvas.rule(heading, name);
        let room = Cursor::text_columns(canvas, list.width).saturating_sub(NAME_COLUMNS + 1);
        self.cursor.draw(canvas, list, GameId::ALL.len(), |place| {
            let state = self.standings.get(place).map_or(Span::default(), |first| {
                let words = today::standing(first.as_ref());
                match first {
                    None => Ink::Good.span(words),
                    Some(first) if !first.finished => Ink::Yellow.span(words),
                    Some(_) => Ink::Text.span(if words.width() <= room {
                        words
                    } else {
                        "Played"
                    }),
                }
            });
            vec![
                Ink::Text.span(pad(GameId::ALL[place].name(), NAME_COLUMNS)),
                Span::raw(" "),
                state,
            ]
        });
    }
}

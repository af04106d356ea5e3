//! Today's round of three things.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use crate::menus::today::{self, TodayChoice};
use crate::session::{Home, Job, Start, Task, TaskState, Today};
use crate::store::{Binding, History};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{Sky, cover, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::Cursor;

const DAILIES: Action = Action::Bound(Binding::Dailies);
/// The rows under a card's picture: its name and its state, with padding.
const LABEL_ROWS: u16 = 4;
/// A picture that is beside its label, in a narrow window.
const PICTURE_COLUMNS: u16 = 16;
const PICTURE_ROWS: u16 = 6;

/// The screen of today's round.
#[derive(Default)]
pub(crate) struct TodayScreen {
    today: Option<Today>,
    cursor: Cursor,
    reading: Option<Job<Home>>,
}

impl TodayScreen {
    fn draw_task(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        place: usize,
        (task, state): (Task, TaskState),
    ) {
        let picture = task.game().guide().art;
        let ink = Ink::of_picture(picture);
        canvas.target(area, Action::Pick(place));
        canvas.tint(area, Ink::Panel);
        let beside = area.width.saturating_sub(PICTURE_COLUMNS);
        // One below another, the pictures take turns at each side so that they do not touch.
        let label = if canvas.size.is_narrow() && place == 1 {
            area.take_left(beside)
        } else if canvas.size.is_narrow() {
            area.take_right(beside)
        } else {
            area.take_bottom(LABEL_ROWS)
        }
        .pad(1, 0);
        let sky = if place == self.cursor.0 {
            Sky::of(canvas.shade(ink))
        } else {
            Sky::PLAIN
        };
        figures_on_sky(canvas, area, sky, &[cover(picture)]);
        let name = task.name();
        let name = if place == self.cursor.0 {
            ink.solid(format!("► {name}"))
        } else {
            Ink::Text.bold(name)
        };
        let words = state.in_words();
        let state = if state.is_done() {
            Ink::Good.span(format!("● {words}"))
        } else {
            Ink::Dim.span(format!("○ {words}"))
        };
        let lines = [name, state]
            .map(|text| centred(text, label.width))
            .concat();
        canvas.lines_in_middle(label, lines);
    }
}

impl Screen for TodayScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        Chrome {
            corner: context
                .store
                .clock
                .today()
                .strftime("%A %-d %B")
                .to_string(),
            accent: Ink::Yellow,
            ..Chrome::titled(format!("Today · {}", context.store.players.present().name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let is_done = self
            .today
            .as_ref()
            .is_some_and(|today| today.tasks[self.cursor.0].1.is_done());
        let mut commands = vec![
            Action::Confirm.to(if is_done { "see it" } else { "play" }),
            Keys::ARROWS.to_move(),
        ];
        let items = self.today.iter().flat_map(today::items);
        commands.extend(items.filter_map(|item| match item.choice {
            TodayChoice::Task(_) => None,
            TodayChoice::Dailies => Some(DAILIES.to("other dailies")),
            TodayChoice::Share => Some(Action::COPY.to("share")),
        }));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let day = context.store.clock.today();
        let tasks = Task::of_day(day);
        match (action, &self.today) {
            (DAILIES, _) => return Transition::Open(Route::Daily(None)),
            (Action::COPY, Some(today)) => {
                return context.copy_card(|symbol| today.share_lines(symbol));
            }
            _ => {}
        }
        let player = context.store.players.present();
        match self
            .cursor
            .act(action.as_vertical(), tasks.len())
            .map(|place| tasks[place])
        {
            Some(Task::Daily(game)) => {
                Transition::Open(Route::Play(Start::Daily { game, player, day }))
            }
            Some(Task::Puzzle(game)) => {
                Transition::Open(Route::Puzzles(today::puzzle(game, player, day)))
            }
            None => Transition::Stay,
        }
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        self.reading = Some(context.read_home(history));
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if let Some(Home { today, .. }) = Job::finish(&mut self.reading) {
            self.cursor = today.next().map_or(self.cursor, Cursor);
            self.today = Some(today);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(today) = &self.today else { return };
        let tasks = today.tasks.len();
        let (columns, card_rows, gap): (u16, u16, u16) = match canvas.size.scale() {
            Scale::Narrow => (38, tasks as u16 * PICTURE_ROWS, 0),
            Scale::Compact => (58, 7 + LABEL_ROWS, 1),
            Scale::Regular => (74, 10 + LABEL_ROWS, 2),
            Scale::Large | Scale::Huge => (104, 12 + LABEL_ROWS, 4),
        };
        let words = today::lead(today);
        let streak = today.streak_in_words().map_or(
            Ink::Dim.span("Any one of them starts a streak."),
            |streak| Ink::Yellow.bold(streak),
        );
        let area = area.middle(columns, area.height);
        let lead = centred(Ink::Text.bold(words), area.width);
        let rows = [
            Length(lead.len() as u16),
            Max(1),
            Length(card_rows),
            Max(1),
            Length(1),
        ];
        let [mut top, _, cards, _, foot] = area.layout(&Layout::vertical(rows).flex(Flex::Center));
        canvas.lines(&mut top, lead);
        let places = if canvas.size.is_narrow() {
            cards.layout_vec(&Layout::vertical(vec![Fill(1); tasks]))
        } else {
            cards.columns_apart(tasks, gap)
        };
        for (place, (card, task)) in places.into_iter().zip(today.tasks).enumerate() {
            self.draw_task(canvas, card, place, task);
        }
        canvas.centre(foot, streak);
    }
}

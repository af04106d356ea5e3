//! Today's round of three things, and its result.

mod result;
mod tasks;

use std::sync::LazyLock;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::engine::{JobControl, Stopped, Tone};
use crate::menus::today::{self, TodayChoice};
use crate::session::{Home, Job, RoundCard, Start, Task, Today};
use crate::store::{Binding, History};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::flow;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::widgets::Cursor;

const DAILIES: Action = Action::Bound(Binding::Dailies);
static RULES: LazyLock<[String; 3]> = LazyLock::new(|| {
    [
        "Today is three short things: a word, a puzzle and one more game. Everyone gets the same ones, and only the first try counts.",
        "Each game earns up to 6 points, and the puzzle 3. A hint or an undo halves a game's points.",
        "When all three are done, you see how the six rivals did, and can share your score without giving anything away.",
    ]
    .map(String::from)
});

/// The screen of today's round.
#[derive(Default)]
pub(crate) struct TodayScreen {
    today: Option<Today>,
    /// The same round, once its card has been made.
    card: Option<RoundCard>,
    cursor: Cursor,
    reading: Option<Job<Home>>,
    making_card: Option<Job<Result<RoundCard, Stopped>>>,
}

/// Yesterday's score and the streak.
fn foot(today: &Today, width: u16) -> Vec<Line<'static>> {
    let mut parts: Vec<Span> = Vec::from_iter(
        today
            .yesterday_in_words()
            .map(|words| Ink::Text.span(words)),
    );
    parts.push(today.streak_in_words().map_or(
        Ink::Dim.span("Any one of them starts a streak."),
        |streak| Ink::Yellow.bold(streak),
    ));
    flow(&parts, width)
        .into_iter()
        .map(Line::centered)
        .collect()
}

impl Screen for TodayScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let today = self.today.as_ref();
        let day = today.map_or_else(|| context.store.clock.today(), |today| today.day);
        let note = today.map(|today| {
            let (task, _) = today.tasks[self.cursor.0];
            match today.next() {
                Some(_) => task.scoring(),
                None => task.legend(),
            }
        });
        let progress = self.making_card.as_ref().map(Job::progress);
        Chrome {
            corner: day.strftime("%A %-d %B").to_string(),
            accent: Ink::Yellow,
            rules: &*RULES,
            note: waiting(progress, "The rivals are playing the same round")
                .or(note.map(|note| Tone::Plain.say(note))),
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
            TodayChoice::Share => self.card.as_ref().map(|_| Action::COPY.to("share")),
        }));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let day = context.store.clock.today();
        let tasks = Task::of_day(day);
        match (action, &self.card) {
            (DAILIES, _) => return Transition::Open(Route::Daily(None)),
            (Action::COPY, Some(card)) => {
                return context.copy_card(|symbol| card.share_lines(symbol));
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

    fn update(&mut self, context: &mut Context) -> Transition {
        if let Some(Home { today, player, .. }) = Job::finish(&mut self.reading) {
            self.cursor = today.next().map_or(self.cursor, Cursor);
            self.card.take_if(|card| card.today != today);
            self.today = Some(today.clone());
            if self.card.is_none() {
                let store = context.store.clone();
                let make =
                    move |control: &JobControl| RoundCard::new(today, player.id, &store, control);
                self.making_card = Some(context.workers.start(make));
            }
        }
        match Job::finish(&mut self.making_card) {
            Some(Ok(card)) => self.card = Some(card),
            Some(Err(stopped)) => return context.refuse(stopped),
            None => {}
        }
        Transition::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.making_card.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        match (&self.card, &self.today) {
            (Some(card), _) if card.today.next().is_none() => self.draw_result(canvas, area, card),
            (_, Some(today)) => self.draw_tasks(canvas, area, today),
            (_, None) => {}
        }
    }
}

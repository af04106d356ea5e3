//! Today's challenges.

use ratatui::layout::Rect;

use super::history::{Purpose, open};
use super::play::Play;
use crate::catalogue::{GameId, with_game};
use crate::store::{Daily, History, SavedGame};
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::job::Job;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, art};

pub(crate) struct DailyList {
    /// The names in the settings. The first is playing.
    names: Vec<String>,
    history: History,
    loading: Option<Job<History>>,
    cursor: Cursor,
    /// Open the highlighted challenge as soon as the history is known.
    eager: bool,
}

impl DailyList {
    pub(crate) fn new(game: Option<GameId>, context: &mut Context) -> Self {
        let others = context
            .config
            .names
            .iter()
            .skip(1)
            .filter(|name| !name.is_empty())
            .map(|name| text::clip(name, crate::catalogue::LONGEST_NAME));
        let names = [context.config.daily_name()].into_iter().chain(others).collect();
        let cursor = Cursor(game.map_or(0, |game| game as usize));
        let mut list = Self {
            names,
            history: History::default(),
            loading: None,
            cursor,
            eager: game.is_some(),
        };
        list.uncovered(context);
        list
    }
}

impl Screen for DailyList {
    fn chrome(&self, context: &Context) -> Chrome {
        Chrome {
            title: "Daily challenge".into(),
            corner: context.store.now().strftime("%A %-d %B %Y").to_string(),
            ..Chrome::of(GameId::ALL[self.cursor.0].guide())
        }
    }

    fn commands(&self) -> Vec<Command> {
        [Action::Confirm.to("open"), Keys::UP_DOWN.to("move")]
            .into_iter()
            .chain((self.names.len() > 1).then(|| Action::Next.to("next player")))
            .collect()
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        self.names.rotate_left(usize::from(action == Action::Next));
        self.eager = self.cursor.browse(action, GameId::ALL.len()).is_some();
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if let Some(history) = Job::finish(&mut self.loading) {
            self.history = history;
        }
        if self.loading.is_some() || !std::mem::take(&mut self.eager) {
            return Transition::Stay;
        }
        let game = GameId::ALL[self.cursor.0];
        match context.store.daily(&self.history, game, &context.config, &self.names[0]) {
            Daily::Tried(first) => open(&first.path, Purpose::Resume, context),
            Daily::Open(options, date) => {
                with_game!(game, G => match SavedGame::<G>::begin(&context.store, &options, Some(date)) {
                    Ok(saved) => Transition::push(Play::new(saved, Some(*options), context)),
                    Err(why) => context.refuse(why),
                })
            }
        }
    }

    fn uncovered(&mut self, context: &mut Context) {
        let store = context.store.clone();
        self.loading = Some(Job::start(context, move |_| store.history()));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let name = &self.names[0];
        let today = context.store.now().date();
        let large = area.height >= 34;
        let mut area = area.pad(1, 0).middle(76, if large { 30 } else { 20 });
        if area.height >= 20 {
            art(
                canvas,
                area.take_top(if large { 20 } else { 10 }),
                GameId::ALL[self.cursor.0].guide().art,
            );
        }
        let mut area = area.middle(area.width, 10);
        canvas.centre(
            area.take_top(1),
            Ink::Text.span("Everyone has the same luck today. The first try counts."),
        );
        canvas.rule(area.take_top(2).row(1), name);
        area.take_top(1);
        self.cursor.draw(canvas, area, GameId::ALL.len(), |place| {
            let game = GameId::ALL[place];
            let state = match self.history.daily(game, name, today) {
                None => Ink::Good.span("Ready to play"),
                Some(first) if first.finished => {
                    Ink::Text.span(text::clip(&first.headline, usize::from(area.width) - 27))
                }
                Some(_) => Ink::Yellow.span("In progress"),
            };
            vec![
                Ink::Text.span(pad(game.name(), 11)),
                Ink::Dim
                    .span(format!(" streak {:<4} ", self.history.daily_streak(game, name, today))),
                state,
            ]
        });
    }
}

//! Today's challenges.

use ratatui::layout::Rect;

use crate::catalogue::GameId;
use crate::engine::seat_name;
use crate::session::Start;
use crate::store::{History, Summary};
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::art;
use crate::tui::library::Scope;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::Cursor;

pub(crate) struct DailyList {
    /// The names in the settings. The first is playing.
    names: Vec<String>,
    /// For each game, how the player stands and their streak. Empty until the history is read.
    standings: Vec<(Option<Summary>, usize)>,
    history: History,
    cursor: Cursor,
    /// Open the highlighted challenge without waiting for a key.
    eager: bool,
}

impl DailyList {
    pub(crate) fn new(game: Option<GameId>, context: &Context) -> Self {
        let others = context.config.names.iter().skip(1).filter(|name| !name.is_empty());
        let mut names = vec![context.config.daily_name()];
        names.extend(others.map(|name| seat_name(name, 0)));
        let cursor = Cursor(game.map_or(0, |game| game as usize));
        Self {
            names,
            standings: Vec::new(),
            history: History::default(),
            cursor,
            eager: game.is_some(),
        }
    }

    fn count(&mut self, context: &Context) {
        let name = &self.names[0];
        let today = context.store.now().date();
        let standing = |game: GameId| {
            (
                self.history.daily(game, name, today).cloned(),
                self.history.daily_streak(game, name, today),
            )
        };
        self.standings = GameId::ALL.map(standing).into();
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

    fn commands(&self, _: &Context) -> Vec<Command> {
        [Action::Confirm.to("open"), Keys::UP_DOWN.to("move")]
            .into_iter()
            .chain((self.names.len() > 1).then(|| Action::Next.to("next player")))
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Next {
            self.names.rotate_left(1);
            self.count(context);
        }
        self.eager = self.cursor.browse(action, GameId::ALL.len()).is_some();
        Transition::Stay
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if !std::mem::take(&mut self.eager) {
            return Transition::Stay;
        }
        Transition::Open(Route::Play(Start::Daily {
            game: GameId::ALL[self.cursor.0],
            name: self.names[0].clone(),
        }))
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        self.history = history;
        self.count(context);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let name = &self.names[0];
        let large = canvas.size >= Size::Large;
        let mut area = area.pad(1, 0).middle(76, if large { 30 } else { 20 });
        if canvas.size > Size::Compact {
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
            let Some((first, streak)) = self.standings.get(place) else {
                return vec![Ink::Text.span(pad(game.name(), 11))];
            };
            let state = match first {
                None => Ink::Good.span("Ready to play"),
                Some(first) if first.finished => {
                    Ink::Text.span(text::clip(&first.headline, usize::from(area.width) - 27))
                }
                Some(_) => Ink::Yellow.span("In progress"),
            };
            vec![
                Ink::Text.span(pad(game.name(), 11)),
                Ink::Dim.span(format!(" streak {streak:<4} ")),
                state,
            ]
        });
    }
}

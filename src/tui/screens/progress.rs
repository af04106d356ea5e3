//! Charts a player's puzzle rating and accuracy, and suggests what to practise.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::catalogue::GameId;
use crate::engine::Stopped;
use crate::session::{Job, ProgressReport, PuzzleChoice};
use crate::store::{History, Person};
use crate::text::{count, pad, percent};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::headline;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Scale;
use crate::tui::widgets::{Column, Cursor, bar, graph, tabs};

const MOST_COLUMNS: u16 = 120;
const MOST_ROWS: u16 = 34;
/// The columns of a theme's name and of its record, on either side of its bar.
const NAME_COLUMNS: usize = 20;
const RECORD_COLUMNS: u16 = 17;

/// The screen that shows one player's progress in one game.
pub(crate) struct ProgressScreen {
    /// The first is on show.
    players: Vec<Person>,
    game: Cursor,
    /// Until a key is pressed, the screen shows the game that was played last.
    has_had_input: bool,
    report: Option<ProgressReport>,
    reading: Option<Job<Result<ProgressReport, Stopped>>>,
}

impl ProgressScreen {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            players: context.store.players.all(),
            game: Cursor(0),
            has_had_input: false,
            report: None,
            reading: None,
        }
    }

    fn game(&self) -> GameId {
        GameId::ALL[self.game.0]
    }
}

/// A panel with the latest value of a figure, over a graph of its history.
struct Trend<'a> {
    title: String,
    figures: &'a [f64],
    format: fn(f64) -> String,
    if_empty: &'static str,
}

impl Trend<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, &self.title, Ink::Border);
        let Some(&latest) = self.figures.last() else {
            return canvas.notice(inside, Ink::Dim.span(self.if_empty));
        };
        // Large type and columns are both blocks, and would run together without a gap.
        let (figure_rows, gap): (u16, u16) = match canvas.size.scale() {
            Scale::Narrow | Scale::Compact => (1, 0),
            Scale::Regular => (3, 1),
            Scale::Large | Scale::Huge => (5, 1),
        };
        let [figure, inside] =
            inside.layout(&Layout::vertical([Length(figure_rows), Fill(1)]).spacing(gap));
        headline(canvas, figure, &(self.format)(latest), Ink::Accent);
        if inside.height < 2 {
            return;
        }
        let column = |&value: &f64| Column {
            value,
            ideal: value,
            ink: Ink::Blue,
            mark: None,
        };
        let columns: Vec<Column> = self.figures.iter().map(column).collect();
        graph(canvas, inside, &columns, columns.len(), self.format);
    }
}

impl Screen for ProgressScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            title: format!("Progress · {}", self.players[0].name),
            note: waiting(
                self.reading.as_ref().map(Job::progress),
                "The coach is going through your games",
            ),
            ..Chrome::of(self.game().guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.report.is_some() {
            commands.push(Action::Confirm.to("practise"));
        }
        commands.push(Keys::LEFT_RIGHT.to("game"));
        if self.players.len() > 1 {
            commands.push(Action::Next.to("next player"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.has_had_input = true;
        match (action, &self.report) {
            (Action::Confirm, Some(report)) => {
                let choice = PuzzleChoice {
                    game: self.game(),
                    player: self.players[0].clone(),
                    course: report.advice().0,
                };
                return Transition::Open(Route::Puzzles(choice));
            }
            (Action::Next, _) => self.players.rotate_left(1),
            (Action::Look(game), _) => self.game = Cursor(game),
            _ => _ = self.game.act(action.as_vertical(), GameId::ALL.len()),
        }
        self.appear(context);
        Transition::Stay
    }

    fn appear(&mut self, context: &mut Context) {
        let store = context.store.clone();
        let game = self.game();
        let player = self.players[0].clone();
        self.report = None;
        self.reading = Some(
            context
                .workers
                .start(move |control| ProgressReport::new(&store, game, &player, control)),
        );
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        let latest = history.games_of(self.players[0].id).next();
        if let Some(latest) = latest
            && !self.has_had_input
        {
            self.game = Cursor(latest.game as usize);
            self.appear(context);
        }
        for player in history.players() {
            if self.players.iter().all(|known| known.id != player.id) {
                self.players.push(player);
            }
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match Job::finish(&mut self.reading) {
            Some(Ok(report)) => self.report = Some(report),
            Some(Err(stopped)) => return context.refuse(stopped),
            None => {}
        }
        Transition::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.reading.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let size = canvas.size;
        let mut area = area.pad(1, 0).middle(MOST_COLUMNS, MOST_ROWS);
        tabs(
            canvas,
            area.take_top(size.tap_rows()),
            &GameId::ALL.map(GameId::name),
            self.game.0,
        );
        let Some(report) = &self.report else { return };
        let advice = centred(
            Ink::Accent.bold(format!("Practise next: {}", report.advice().1)),
            area.width,
        );
        let themes = report.practice.themes_by_need();
        let rows = [
            Fill(1),
            Length(themes.len() as u16 + 2),
            Length(size.tap_rows().max(advice.len() as u16)),
        ];
        let [trends, table, mut foot] = area.layout(&Layout::vertical(rows));
        canvas.target(foot, Action::Confirm);
        canvas.lines(&mut foot, advice);

        let mut inside = canvas.panel(table, "Themes, the weakest first", Ink::Border);
        let bar_columns = inside
            .width
            .saturating_sub(NAME_COLUMNS as u16 + RECORD_COLUMNS);
        for record in themes {
            let (solved, tried) = (record.solved as i64, record.tried.max(1) as i64);
            let mut line = vec![Ink::Text.span(pad(record.theme.name, NAME_COLUMNS))];
            line.extend(bar(bar_columns, solved, solved, tried, Ink::Good));
            line.push(Ink::Dim.span(format!(" {}", record.in_words())));
            canvas.line(inside.take_top(1), line);
        }

        let ratings = report.practice.ratings();
        let layout = if size.is_narrow() {
            Layout::vertical([Fill(1); 2])
        } else {
            Layout::horizontal([Fill(1); 2])
        };
        let halves: [Rect; 2] = trends.layout(&layout);
        let rating = Trend {
            title: format!("Rating, {}", count(ratings.len() - 1, "puzzle")),
            figures: if ratings.len() > 1 { &ratings } else { &[] },
            format: |rating| format!("{rating:.0}"),
            if_empty: "Solve a puzzle, and your rating starts here.",
        };
        rating.draw(canvas, halves[0]);
        let accuracy = Trend {
            title: format!("Accuracy, {}", count(report.accuracies.len(), "game")),
            figures: &report.accuracies,
            format: percent,
            if_empty: "Finish a game, and the coach marks it here.",
        };
        accuracy.draw(canvas, halves[1]);
    }
}

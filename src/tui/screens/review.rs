//! The coach's review of a game.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use unicode_width::UnicodeWidthStr;

use crate::engine::{Decision, Grade, Playthrough, Review, Stopped, Timeline, Viewer};
use crate::session::{Job, PuzzleChoice, PuzzleCourse, Workers};
use crate::store::Binding;
use crate::tui::canvas::{Canvas, Cut, wrap, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::games::{GameUi, HasUi, Playback};
use crate::tui::kit::flow;
use crate::tui::look::Ink;
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{Column, Cursor, graph};

const MOST_GRAPH_ROWS: u16 = 14;
/// With its legend.
const LEAST_GRAPH_ROWS: u16 = 5;

struct Metrics {
    list_rows: u16,
    most_comment_rows: u16,
    /// The position is drawn as for a smaller window, where there is room for one.
    inset: Option<Scale>,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let (list_rows, most_comment_rows, inset) = match size.scale() {
            Scale::Narrow => (6, 6, None),
            Scale::Compact => (4, 4, None),
            Scale::Regular => (6, 5, None),
            Scale::Large => (20, 4, Some(Scale::Regular)),
            Scale::Huge => (32, 3, Some(Scale::Large)),
        };
        Self {
            list_rows,
            most_comment_rows,
            inset,
        }
    }
}

const TURNING_POINT: Action = Action::Bound(Binding::TurningPoint);
const RETRY: Action = Action::Bound(Binding::TryFromHere);

/// The screen that grades each decision of a game, with a graph and the coach's comments.
pub(crate) struct ReviewScreen<G: HasUi> {
    game: Playthrough<G>,
    timeline: Timeline<G>,
    ui: G::Ui,
    /// Paused at the position of the highlighted decision.
    playback: Playback,
    job: Option<Job<Result<Vec<Review>, Stopped>>>,
    /// One for each person. The first is on show.
    reviews: Vec<Review>,
    cursor: Cursor,
}

impl<G: HasUi> ReviewScreen<G> {
    pub(crate) fn new(game: Playthrough<G>, workers: &Workers) -> Self {
        let copy = game.clone();
        game.state().prepare_words();
        let timeline = game.seen_by(Viewer::Keyboard);
        Self {
            game,
            playback: Playback::at(&timeline, 0),
            timeline,
            ui: G::Ui::default(),
            job: Some(workers.start(move |control| Review::all(&copy, control))),
            reviews: Vec::new(),
            cursor: Cursor(0),
        }
    }

    fn decision(&self) -> Option<&Decision> {
        self.reviews.first()?.decisions.get(self.cursor.0)
    }

    fn go_to(&mut self, place: usize) {
        self.cursor = Cursor(place);
        self.playback = Playback::at(
            &self.timeline,
            self.decision().map_or(0, |decision| decision.index),
        );
    }

    fn go_to_turning_point(&mut self) {
        self.go_to(
            self.reviews
                .first()
                .and_then(Review::turning_point)
                .unwrap_or(0),
        );
    }

    fn draw_graph(&self, canvas: &mut Canvas, mut area: Rect, review: &Review) {
        let unit = review.scale.unit;
        let turning_point = review.turning_point();
        let caption = unit.caption();
        let mut parts = vec![Ink::Dim.span(caption)];
        if turning_point.is_some() {
            parts.extend(["▒ given away", "▼ turning point"].map(|key| Ink::Dim.span(key)));
        }
        let legend = flow(&parts, area.width);

        canvas.lines(&mut area, legend);
        let column = |(place, decision): (usize, &Decision)| {
            let is_chosen = place == self.cursor.0;
            let mark = if turning_point == Some(place) {
                Some(Ink::Bad.bold("▼"))
            } else {
                is_chosen.then(|| Ink::Text.bold("↓"))
            };
            let ideal = if decision.is_mistake() {
                decision.expected.best
            } else {
                decision.expected.chosen
            };
            Column {
                value: decision.expected.chosen,
                ideal,
                ink: if is_chosen { Ink::Text } else { Ink::Blue },
                mark,
            }
        };
        let columns: Vec<Column> = review.decisions.iter().enumerate().map(column).collect();
        graph(canvas, area, &columns, self.cursor.0, |figure| {
            unit.number(figure)
        });
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, review: &Review) {
        let cost = |decision: &Decision| {
            if decision.is_mistake() {
                review
                    .scale
                    .unit
                    .number(review.scale.cost(decision.expected))
            } else {
                String::new()
            }
        };
        let costs = review
            .decisions
            .iter()
            .map(|decision| cost(decision).len())
            .max()
            .unwrap_or(0);
        let played = Cursor::text_columns(canvas, area.width).saturating_sub(costs + 4);
        self.cursor
            .draw(canvas, area, review.decisions.len(), |place| {
                let decision = &review.decisions[place];
                let (mark, ink) = grade(decision);
                let mut spans = vec![ink.span(format!("{mark} {:played$}", decision.played))];
                // A long move needs the cost's columns, and its comment gives the cost too.
                if decision.played.width() <= played {
                    spans.push(ink.span(format!(" {:>costs$}", cost(decision))));
                }
                spans
            });
    }
}

/// A decision's mark and colour. The mark reads without colour, as in chess.
fn grade(decision: &Decision) -> (&'static str, Ink) {
    match decision.grade {
        Grade::Best => ("★ ", Ink::Good),
        Grade::Sound => ("ok", Ink::Text),
        Grade::Mistake => ("? ", Ink::Yellow),
        Grade::Blunder => ("??", Ink::Bad),
    }
}

/// What the coach says of one decision.
fn comment(review: &Review, decision: &Decision) -> String {
    let verdict = match decision.grade {
        Grade::Best => "The best move.".into(),
        Grade::Sound => format!("Sound: about level with {}.", decision.best),
        Grade::Mistake | Grade::Blunder => format!("It cost {}.", review.cost(decision)),
    };
    format!("{verdict} {}", decision.lesson)
}

impl<G: HasUi> Screen for ReviewScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let note = waiting(
            self.job.as_ref().map(Job::progress),
            "The coach is going through the game",
        );
        let estimated = self
            .reviews
            .iter()
            .flat_map(|review| &review.decisions)
            .any(|decision| !decision.exact);
        let corner = if estimated {
            "costs are estimates"
        } else {
            "costs are exact"
        };
        Chrome {
            title: format!("{} · review", self.game.state().title()),
            corner: corner.into(),
            note,
            ..Chrome::of_mode(G::GAME.guide(), self.game.state().mode())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let Some(review) = self.reviews.first() else {
            return Vec::new();
        };
        let mut commands = vec![Keys::UP_DOWN.to_move()];
        if self.decision().is_some_and(Decision::is_mistake) {
            commands.push(RETRY.to("try from here"));
        }
        commands.push(Action::Confirm.to("replay"));
        if review.turning_point().is_some() {
            commands.push(TURNING_POINT.to("turning point"));
        }
        if self.reviews.len() > 1 {
            commands.push(Action::Next.to("next player"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(review) = self.reviews.first() else {
            return Transition::Stay;
        };
        match (action, self.cursor.browse(action, review.decisions.len())) {
            (_, Some(place)) => {
                let game = Source::Game(Box::new(G::any(self.game.clone())));
                return Transition::Open(Route::Replay {
                    game,
                    moves: review.decisions[place].index,
                });
            }
            (RETRY, _) => {
                let course = PuzzleCourse::Retry {
                    game: Arc::new(G::any(self.game.clone())),
                    moves: review.decisions[self.cursor.0].index,
                };
                return Transition::Open(Route::Puzzles(PuzzleChoice {
                    game: G::GAME,
                    player: context.store.players.named_or_present(&review.name),
                    course,
                }));
            }
            (TURNING_POINT, _) => self.go_to_turning_point(),
            (Action::Next, _) => {
                self.reviews.rotate_left(1);
                self.go_to_turning_point();
            }
            _ => self.go_to(self.cursor.0),
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match Job::finish(&mut self.job) {
            Some(Ok(reviews)) => {
                self.reviews = reviews;
                self.go_to_turning_point();
            }
            Some(Err(stopped)) => return context.refuse(stopped),
            None => {}
        }
        Transition::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.job.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (Some(review), Some(decision)) = (self.reviews.first(), self.decision()) else {
            let text = if self.job.is_some() {
                ""
            } else {
                "Nobody in this game had a choice for the coach to weigh."
            };
            return canvas.notice(area, Ink::Dim.span(text));
        };
        let metrics = Metrics::of(canvas.size);
        let mut area = area.pad(canvas.size.margin(), 0);
        let accuracy = format!("{}: accuracy {}", review.name, review.accuracy_in_words());
        let texts = [
            Ink::Accent.bold(review.main_lesson(|made| &made.played)),
            Ink::Text.span(accuracy),
            Ink::Dim.span(review.luck_in_words().unwrap_or_default()),
        ];
        let summary = texts.map(|text| wrapped(text, area.width)).concat();
        canvas.lines(&mut area, summary);

        let comments = review
            .decisions
            .iter()
            .map(|decision| wrap(&comment(review, decision), area.width).len());
        let longest = comments.max().unwrap_or(0) as u16;
        let comment_rows = longest.min(metrics.most_comment_rows);
        let graph_rows = area
            .height
            .saturating_sub(metrics.list_rows + 1 + comment_rows)
            .min(MOST_GRAPH_ROWS);
        let (graph_rows, comment_rows) = if graph_rows < LEAST_GRAPH_ROWS {
            (0, longest.min(comment_rows + graph_rows))
        } else {
            (graph_rows, comment_rows)
        };
        let rows = [Length(graph_rows), Length(1), Fill(1), Length(comment_rows)];
        let [chart, rule, mut list, foot] = area.layout(&Layout::vertical(rows));
        if !chart.is_empty() {
            self.draw_graph(canvas, chart, review);
        }
        canvas.rule(rule, "");
        canvas.pages(foot, |width| {
            wrapped(Ink::Text.span(comment(review, decision)), width)
        });
        if let Some(scale) = metrics.inset {
            let position = list.take_right(scale.least().width.max(list.width * 2 / 3));
            let scene = self.playback.scene(&self.timeline, false, context);
            canvas.inset(Size::both(scale), |canvas| {
                self.ui.draw(canvas, position, &scene)
            });
        }
        self.draw_list(canvas, list, review);
    }
}

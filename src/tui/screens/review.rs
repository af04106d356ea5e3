//! The coach's review of a game.

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::engine::{Decision, Grade, Playthrough, Review, Stopped, Timeline, Viewer};
use crate::session::{Job, PuzzleChoice, PuzzleCourse, Workers};
use crate::store::Binding;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::games::{GameUi, HasUi, Playback};
use crate::tui::look::Ink;
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Size;
use crate::tui::widgets::{Column, Cursor, graph};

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
        let key = if turning_point.is_some() {
            " · ▒ given away · ▼ turning point"
        } else {
            ""
        };
        let caption = unit.caption();
        let fits = caption.len() + key.len() < area.width.into();
        canvas.rule(area.take_top(1), &(caption + if fits { key } else { "" }));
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
        let played = usize::from(area.width).saturating_sub(costs + 8);
        self.cursor
            .draw(canvas, area, review.decisions.len(), |place| {
                let decision = &review.decisions[place];
                let (mark, ink) = grade(decision);
                vec![
                    ink.span(format!("{mark} {}", pad(&decision.played, played))),
                    ink.span(format!("{:>costs$}", cost(decision))),
                ]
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
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let Some(review) = self.reviews.first() else {
            return Vec::new();
        };
        let mut commands = vec![Keys::UP_DOWN.to("move")];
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
            return canvas.centre(area.middle(area.width, 1), Ink::Dim.span(text));
        };
        let mut area = area.pad(1, 0);
        canvas.line(
            area.take_top(1),
            Ink::Accent.bold(crate::text::clip(&review.main_lesson(), area.width.into())),
        );
        let heading = area.take_top(1);
        canvas.line(
            heading,
            [
                Ink::Text.bold(&review.name),
                Ink::Dim.span("  accuracy "),
                Ink::Accent.bold(review.accuracy_in_words()),
            ],
        );
        if let Some(luck) = review.luck_in_words()
            && canvas.size > Size::Compact
        {
            let luck = Ink::Dim.span(luck);
            if canvas.size == Size::Regular {
                canvas.line(area.take_top(1), luck)
            } else {
                canvas.right(heading, luck)
            }
        }
        // The position is drawn as for a smaller window, without its heading and hint bar.
        let inset = canvas
            .size
            .pick([None, None, Some(Size::Regular), Some(Size::Large)]);
        let list_rows = inset.map_or(canvas.size.pick([4, 7, 0, 0]), |size| size.least().1 - 3);
        let longest = review
            .decisions
            .iter()
            .map(|decision| wrap(&comment(review, decision), area.width).len())
            .max();
        let mut words = area.take_bottom(longest.unwrap_or(0).min(6) as u16);
        canvas.paragraph(&mut words, &comment(review, decision), Ink::Text);
        let graph_rows = area.height.saturating_sub(list_rows + 1).min(14);
        self.draw_graph(canvas, area.take_top(graph_rows), review);
        canvas.rule(
            area.take_top(1),
            if inset.is_some() {
                &decision.played
            } else {
                ""
            },
        );
        if let Some(size) = inset {
            let position = area.take_right(size.least().0.max(area.width * 2 / 3));
            let scene = self.playback.scene(&self.timeline, false, context);
            canvas.inset(size, |canvas| self.ui.draw(canvas, position, &scene));
        }
        self.draw_list(canvas, area, review);
    }
}

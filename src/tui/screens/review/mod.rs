//! The coach's review of a game.

mod moves;
mod summary;

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::engine::{Decision, Playthrough, Review, Stopped, Timeline, Viewer};
use crate::menus::review::NO_CHOICES;
use crate::session::{Job, PuzzleChoice, PuzzleCourse, Workers};
use crate::store::Binding;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::games::{HasUi, Playback};
use crate::tui::look::Ink;
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::widgets::Cursor;

const TURNING_POINT: Action = Action::Bound(Binding::TurningPoint);
const RETRY: Action = Action::Bound(Binding::TryFromHere);

/// What a review is showing.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    /// What went well, and one thing to learn.
    Summary,
    Moves,
}

/// The screen that tells a player what the coach made of their game.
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
    page: Page,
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
            page: Page::Summary,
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

    /// Opens the highlighted decision as a puzzle.
    fn retry(&self, review: &Review, context: &Context) -> Transition {
        let course = PuzzleCourse::Retry {
            game: Arc::new(G::any(self.game.clone())),
            moves: review.decisions[self.cursor.0].index,
        };
        Transition::Open(Route::Puzzles(PuzzleChoice {
            game: G::GAME,
            player: context.store.players.named_or_present(&review.name),
            course,
        }))
    }
}

impl<G: HasUi> Screen for ReviewScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let note = waiting(
            self.job.as_ref().map(Job::progress),
            "The coach is going through the game",
        );
        Chrome {
            title: format!("{} · review", self.game.state().title()),
            corner: self
                .reviews
                .first()
                .map(|review| review.name.clone())
                .unwrap_or_default(),
            note,
            ..Chrome::of_mode(G::GAME.guide(), self.game.state().mode())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let Some(review) = self.reviews.first() else {
            return Vec::new();
        };
        let mut commands = vec![match self.page {
            Page::Summary => Action::Confirm.to("every move"),
            Page::Moves => Keys::UP_DOWN.to_move(),
        }];
        if self.decision().is_some_and(Decision::is_mistake) {
            commands.push(RETRY.to("try again"));
        }
        if self.page == Page::Moves {
            commands.push(Action::Confirm.to("replay"));
            commands.extend(
                review
                    .turning_point()
                    .map(|_| TURNING_POINT.to("biggest mistake")),
            );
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
        if (self.page, action) == (Page::Summary, Action::Confirm) {
            self.page = Page::Moves;
            return Transition::Stay;
        }
        match (action, self.cursor.browse(action, review.decisions.len())) {
            (_, Some(place)) => {
                let game = Source::Game(Box::new(G::any(self.game.clone())));
                return Transition::Open(Route::Replay {
                    game,
                    moves: review.decisions[place].index,
                });
            }
            (RETRY, _) => return self.retry(review, context),
            (Action::Back, _) => {
                self.page = Page::Summary;
                self.go_to_turning_point();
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

    fn keeps_esc(&self) -> bool {
        self.page == Page::Moves
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.job.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        match (self.reviews.first(), self.page) {
            (Some(review), Page::Summary) => {
                summary::draw(canvas, area, review, G::GAME.guide().art)
            }
            (Some(review), Page::Moves) => self.draw_moves(canvas, area, review, context),
            (None, _) if self.job.is_some() => {}
            (None, _) => canvas.notice(area, Ink::Dim.span(NO_CHOICES)),
        }
    }
}

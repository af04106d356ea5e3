//! The replay viewer, drawn by the game's own stage.

use ratatui::layout::Rect;

use crate::engine::{Chronicle, Playthrough, Turn, Viewer};
use crate::session::Start;
use crate::store::Binding;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::stages::{Projector, Stage, Staged};

const TAKE_OVER: Action = Action::Letter('t');
const JUMP: isize = 10;
/// Autoplay rests for this many milliseconds on each position.
const REST: u32 = 500;

pub(crate) struct Replay<G: Staged> {
    game: Playthrough<G>,
    chronicle: Chronicle<G>,
    /// The numbers of moves after which someone had to decide, and last the end.
    stops: Vec<usize>,
    projector: Projector,
    stage: G::Stage,
    /// When autoplay may go on, while it is running.
    playing: Option<std::time::Duration>,
}

impl<G: Staged> Replay<G> {
    /// Opens on the first decision at or after so many moves.
    pub(crate) fn new(game: Playthrough<G>, moves: usize) -> Self {
        let end = game.steps().len();
        let stops: Vec<usize> =
            (0..end).filter(|&moves| game.steps()[moves].by.is_some()).chain([end]).collect();
        game.state().prepare_words();
        let chronicle = game.seen_by(Viewer::Spectator);
        let projector = Projector::at(
            &chronicle,
            stops.iter().copied().find(|&stop| stop >= moves).unwrap_or(end),
        );
        Self { game, chronicle, stops, projector, stage: G::Stage::default(), playing: None }
    }

    fn stop(&self) -> usize {
        self.stops.partition_point(|&stop| stop < self.projector.shown())
    }

    fn go(&mut self, by: isize) {
        let stop = self.stop().saturating_add_signed(by).min(self.stops.len() - 1);
        self.projector = Projector::at(&self.chronicle, self.stops[stop]);
        self.playing = None;
    }
}

impl<G: Staged> Screen for Replay<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let corner = format!("replay · move {} of {}", self.stop(), self.stops.len() - 1);
        Chrome {
            title: self.projector.title(&self.chronicle),
            corner,
            accent: G::Stage::accent(self.game.state()),
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Keys::LEFT_RIGHT.to("step"),
            Action::ROLL.to(if self.playing.is_some() { "pause" } else { "autoplay" }),
            TAKE_OVER.to("take over"),
            Keys::UP_DOWN.to("jump 10"),
            Keys::ENDS.to("ends"),
            Action::REVIEW.to("review"),
            Action::Bound(Binding::Log).to("log"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if matches!(action, Action::REVIEW | TAKE_OVER)
            && !self.game.is_over()
            && !self.game.header.assisted
        {
            return Transition::Open(Route::question_about_peeking(action));
        }
        self.agreed(action, context)
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Left => self.go(-1),
            Action::Right => self.go(1),
            Action::Up => self.go(-JUMP),
            Action::Down => self.go(JUMP),
            Action::First => self.go(isize::MIN),
            Action::Last => self.go(isize::MAX),
            Action::ROLL if self.playing.is_some() => self.go(0),
            Action::ROLL => {
                self.go(if self.stop() + 1 == self.stops.len() { isize::MIN } else { 0 });
                self.playing = Some(context.now);
            }
            TAKE_OVER if self.game.state_after(self.projector.shown()).turn() == Turn::Over => {
                return context.refuse("The game is over here. Step back to take over.");
            }
            TAKE_OVER => {
                let game = Box::new(G::any(self.game.clone()));
                return Transition::Replace(Route::Play(Start::Branch {
                    game,
                    moves: self.projector.shown(),
                }));
            }
            Action::REVIEW => {
                return Transition::Replace(Route::Review(Source::Game(Box::new(G::any(
                    self.game.clone(),
                )))));
            }
            Action::Bound(Binding::Log) => {
                return Transition::Open(Route::Log(self.projector.log().to_vec()));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.playing.is_some_and(|until| context.now >= until) {
            let at_stop = self.stops.contains(&self.projector.shown());
            self.playing = self.projector.step(&self.chronicle, context).map(|lasts| {
                let rest = if at_stop {
                    context.paced(REST).max(std::time::Duration::from_millis(300))
                } else {
                    Default::default()
                };
                context.now + lasts.max(rest)
            });
        }
        Transition::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.playing.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.stage.draw(canvas, area, &self.projector.scene(&self.chronicle, false, context));
    }
}

//! The replay viewer, drawn by the game's own `GameUi`.

use ratatui::layout::Rect;

use crate::engine::{Playthrough, Timeline, Turn, Viewer};
use crate::menus::past_games::PEEKING;
use crate::session::Start;
use crate::store::Binding;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::games::{GameUi, HasUi, Playback};
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition};

const TAKE_OVER: Action = Action::Bound(Binding::TryFromHere);
const JUMP: isize = 10;
/// Autoplay rests for this many milliseconds on each position.
const REST_MILLIS: u32 = 500;

/// The screen that steps through the moves of a recorded game.
pub(crate) struct ReplayScreen<G: HasUi> {
    game: Playthrough<G>,
    timeline: Timeline<G>,
    /// The positions that stepping stops at, as counts of moves: each decision, and the end.
    stops: Vec<usize>,
    playback: Playback,
    ui: G::Ui,
    /// When autoplay may go on, while it is running.
    playing: Option<std::time::Duration>,
}

impl<G: HasUi> ReplayScreen<G> {
    /// Opens on the first decision at or after move number `moves`.
    pub(crate) fn new(game: Playthrough<G>, moves: usize) -> Self {
        let end = game.steps().len();
        let stops: Vec<usize> = game.decisions().chain([end]).collect();
        game.state().prepare_words();
        let timeline = game.seen_by(Viewer::Spectator);
        let playback = Playback::at(
            &timeline,
            stops
                .iter()
                .copied()
                .find(|&stop| stop >= moves)
                .unwrap_or(end),
        );
        Self {
            game,
            timeline,
            stops,
            playback,
            ui: G::Ui::default(),
            playing: None,
        }
    }

    fn stop(&self) -> usize {
        self.stops
            .partition_point(|&stop| stop < self.playback.shown())
    }

    fn go(&mut self, by: isize) {
        let stop = self
            .stop()
            .saturating_add_signed(by)
            .min(self.stops.len() - 1);
        self.playback = Playback::at(&self.timeline, self.stops[stop]);
        self.playing = None;
    }
}

impl<G: HasUi> Screen for ReplayScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let corner = format!("replay · move {} of {}", self.stop(), self.stops.len() - 1);
        Chrome {
            title: self.playback.title(&self.timeline),
            corner,
            accent: G::Ui::accent(self.game.state()),
            ..Chrome::of_mode(G::GAME.guide(), self.game.state().mode())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Keys::LEFT_RIGHT
                .to("step")
                .with_buttons(&["step back", "step on"]),
            Action::ROLL
                .to(if self.playing.is_some() {
                    "pause"
                } else {
                    "autoplay"
                })
                .on_main_button(),
            TAKE_OVER.to("try from here"),
            Keys::UP_DOWN.to("jump 10"),
            Keys::ENDS
                .to("ends")
                .with_buttons(&["to the start", "to the end"]),
            Action::REVIEW.to("review"),
            Action::Bound(Binding::Log).to("log"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if matches!(action, Action::REVIEW | TAKE_OVER)
            && !self.game.is_over()
            && !self.game.header.assisted
        {
            return Transition::Open(Route::Question {
                about: action,
                text: PEEKING.into(),
            });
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
                self.go(if self.stop() + 1 == self.stops.len() {
                    isize::MIN
                } else {
                    0
                });
                self.playing = Some(context.now);
            }
            TAKE_OVER if self.game.state_after(self.playback.shown()).turn() == Turn::Over => {
                return context.refuse("The game is over here. Step back to take over.");
            }
            TAKE_OVER => {
                let game = Box::new(G::any(self.game.clone()));
                return Transition::Replace(Route::Play(Start::Branch {
                    game,
                    moves: self.playback.shown(),
                }));
            }
            Action::REVIEW => {
                return Transition::Replace(Route::Review(Source::Game(Box::new(G::any(
                    self.game.clone(),
                )))));
            }
            Action::Bound(Binding::Log) => {
                return Transition::Open(Route::Log(self.playback.log().to_vec()));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.playing.is_some_and(|until| context.now >= until) {
            let at_stop = self.stops.contains(&self.playback.shown());
            self.playing = self.playback.step(&self.timeline, context).map(|lasts| {
                let rest = if at_stop {
                    context
                        .paced(REST_MILLIS)
                        .max(std::time::Duration::from_millis(300))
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
        self.ui.draw(
            canvas,
            area,
            &self.playback.scene(&self.timeline, false, context),
        );
    }
}

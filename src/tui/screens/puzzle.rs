//! Plays puzzles through the game's own `GameUi`.

use std::cell::Cell;

use ratatui::layout::Rect;

use crate::engine::{Comparison, Timeline, Tone, Viewer};
use crate::session::{PuzzleState, Training};
use crate::store::Binding;
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::games::{GameUi, HasUi, Playback};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Size;

const HINT: Action = Action::Bound(Binding::Hint);
/// Shows the next step of a solved puzzle's working.
const WHY: Action = Action::Right;
const LESSON_WIDTH: u16 = 54;
/// The rows that the heading, the border and the hint bar take.
const CHROME_ROWS: u16 = 3;
/// The rows kept free for the coach's remark.
const REMARK_ROWS: u16 = 2;

/// A puzzle's game, and how much of it has been animated.
struct ShownGame<G: HasUi> {
    timeline: Timeline<G>,
    playback: Playback,
}

/// The screen on which puzzles and lessons are played.
pub(crate) struct PuzzleScreen<G: HasUi> {
    training: Training<G>,
    ui: G::Ui,
    board: Option<ShownGame<G>>,
    /// A lesson's idea is on show, before its puzzle.
    is_introducing: bool,
    /// The puzzle is solved, and its working is being shown.
    is_explaining: bool,
    /// The player has begun to answer, so the smallest window cuts the remark to one line.
    is_answering: bool,
    /// The position is a later move of its puzzle.
    is_mid_line: bool,
    /// Whether the last frame had no rows to spare for the remark.
    is_cramped: Cell<bool>,
}

impl<G: HasUi> PuzzleScreen<G> {
    pub(crate) fn new(training: Training<G>) -> Self {
        Self {
            training,
            ui: G::Ui::default(),
            board: None,
            is_introducing: false,
            is_explaining: false,
            is_answering: false,
            is_mid_line: false,
            is_cramped: Cell::new(false),
        }
    }

    fn is_open(&self) -> bool {
        !self.is_introducing
            && matches!(
                self.training.state(),
                PuzzleState::Open | PuzzleState::Shown(_)
            )
    }

    /// Brings the board and the game's UI up to date with the training.
    fn refresh_board(&mut self, context: &Context) {
        self.is_answering = false;
        let Some(puzzle) = self.training.puzzle() else {
            return;
        };
        let board = self.board.get_or_insert_with(|| {
            self.ui = G::Ui::default();
            self.is_introducing = self.training.lesson().is_some() && !self.is_mid_line;
            self.is_explaining = false;
            let timeline = puzzle.game.seen_by(Viewer::Keyboard);
            ShownGame {
                playback: Playback::at_end(&timeline),
                timeline,
            }
        });
        match self.training.state() {
            // The working speaks of the position before the move.
            PuzzleState::Solved(_) if self.is_explaining => {
                board.timeline = puzzle.game.seen_by(Viewer::Keyboard);
                board.playback = Playback::at_end(&board.timeline);
                self.ui.prepare(puzzle.view(), context);
            }
            PuzzleState::Solved(mv) => {
                let mut game = puzzle.game.clone();
                if game.play(mv.clone()).is_ok() {
                    board.timeline = game.seen_by(Viewer::Keyboard);
                }
            }
            PuzzleState::Shown(answer) => {
                self.ui.prepare(puzzle.view(), context);
                self.ui.suggest(puzzle.view(), answer);
            }
            _ => self.ui.prepare(puzzle.view(), context),
        }
    }

    fn answer(&mut self, action: Action, context: &mut Context) {
        let Some(puzzle) = self.training.puzzle() else {
            return;
        };
        self.is_answering = true;
        let made = self.ui.act(puzzle.view(), action);
        if let Err(why) = made.and_then(|mv| mv.map_or(Ok(()), |mv| self.training.answer(mv))) {
            context.refuse(why);
        }
    }
}

impl<G: HasUi> Screen for PuzzleScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let mut remark = if self.board.is_some() && !self.is_introducing {
            self.training.remark.clone()
        } else {
            None
        };
        if let Some(remark) = &mut remark
            && self.is_answering
            && self.is_cramped.get()
        {
            remark.text = clip(&remark.text, usize::from(Size::Compact.least().0) - 2);
        }
        Chrome {
            title: self.training.title(),
            corner: self.training.score(),
            note: waiting(self.training.progress(), "The coach is thinking").or(remark),
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match (self.training.state(), self.training.puzzle()) {
            _ if self.is_introducing => vec![Action::Confirm.to("try it")],
            _ if self.training.comparison.is_some() => {
                vec![Action::Confirm.to("play the better move")]
            }
            (PuzzleState::Open | PuzzleState::Shown(_), Some(puzzle)) => {
                let mut commands = self.ui.commands(puzzle.view());
                let label = if self.training.lesson().is_some() {
                    "the next step"
                } else {
                    "hint, for a miss"
                };
                commands.insert(commands.len().min(2), HINT.to(label));
                commands
            }
            (PuzzleState::Solved(_), _) => {
                let onward = if self.training.goes_on() {
                    "next move"
                } else if self.training.is_single() {
                    "done"
                } else {
                    "next puzzle"
                };
                let why = self.training.has_more_working().then(|| {
                    WHY.to(if self.is_explaining {
                        "next step"
                    } else {
                        "see why"
                    })
                });
                why.into_iter()
                    .chain([Action::Confirm.to(onward)])
                    .collect()
            }
            (PuzzleState::Waiting, _) => Vec::new(),
            _ => vec![Action::Confirm.to("done")],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (action, self.training.state()) {
            _ if self.is_introducing => self.is_introducing = false,
            (_, PuzzleState::Waiting) => {}
            _ if self.training.comparison.is_some() => {
                self.training.comparison = None;
                self.training.remark = self
                    .training
                    .puzzle()
                    .map(|puzzle| Tone::Heading.say(puzzle.task()));
            }
            (WHY, PuzzleState::Solved(_)) => {
                self.is_explaining = true;
                self.training.tell_next_step();
                self.refresh_board(context);
            }
            (_, PuzzleState::Solved(_)) if !self.training.is_single() => {
                self.is_mid_line = self.training.goes_on();
                self.training.next();
                if self.is_mid_line {
                    self.board = None;
                    self.refresh_board(context);
                }
            }
            (_, PuzzleState::Solved(_) | PuzzleState::Over) => return Transition::Close,
            (HINT, _) => {
                self.training.help();
                self.refresh_board(context);
            }
            (Action::TOGGLE_DISPLAY, _) => {
                if let Err(why) = context.configure(G::Ui::toggle_display) {
                    context.refuse(why);
                }
            }
            _ => self.answer(action, context),
        }
        Transition::Stay
    }

    fn appear(&mut self, context: &mut Context) {
        if let Some(problem) = self.training.problems().next() {
            context.say(Tone::Bad, problem);
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let before = self.training.positions();
        if self.training.poll() {
            if self.training.positions() != before || self.training.puzzle().is_none() {
                self.board = None;
            }
            self.refresh_board(context);
        }
        if let Some(board) = &mut self.board {
            board.playback.advance(&board.timeline, false, context);
        }
        self.ui.poll();
        Transition::Stay
    }

    fn is_moving(&self, context: &Context) -> bool {
        self.training.progress().is_some()
            || self
                .board
                .as_ref()
                .is_some_and(|board| !board.playback.is_done(&board.timeline, context))
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        let was_moving = self.is_moving(context);
        if let Some(board) = &mut self.board {
            board.playback.advance(&board.timeline, true, context);
        }
        was_moving
    }

    fn keeps_esc(&self) -> bool {
        self.is_open() && self.ui.is_nested()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, context: &Context) {
        let Some(board) = &self.board else {
            let text = self
                .training
                .remark
                .as_ref()
                .map_or("", |remark| &remark.text);
            return canvas.paragraph(&mut whole.middle(LESSON_WIDTH, 3), text, Ink::Text);
        };
        // The remark grows up from the foot, so the game is drawn as for a shorter window.
        let shorter = Size::of(Rect {
            height: whole.height + CHROME_ROWS - REMARK_ROWS,
            ..whole
        });
        self.is_cramped.set(shorter.is_none());
        let area = Rect {
            height: whole.height - shorter.map_or(0, |_| REMARK_ROWS),
            ..whole
        };
        let scene = board.playback.scene(
            &board.timeline,
            self.is_open() || self.is_explaining,
            context,
        );
        canvas.lit.clone_from(&self.training.spots);
        canvas.sized(shorter.unwrap_or(Size::Compact), |canvas| {
            self.ui.draw(canvas, area, &scene)
        });
        if let Some(theme) = self.training.lesson()
            && self.is_introducing
        {
            canvas.fade(whole);
            let rows = wrap(theme.idea, LESSON_WIDTH - 4).len() as u16;
            let mut inside = canvas.popup(whole.middle(LESSON_WIDTH, rows + 4), theme.name);
            canvas.paragraph(&mut inside, theme.idea, Ink::Text);
            canvas.centre(
                inside.row(1),
                Ink::Dim.span("Try one with the coach. It is not rated."),
            );
        }
        if let Some(comparison) = &self.training.comparison {
            draw_comparison(canvas, area, comparison);
        }
        if !self.is_open() || self.training.comparison.is_some() {
            canvas.target(whole, Action::Confirm);
        }
    }
}

/// Draws the player's move and the better one, side by side.
fn draw_comparison(canvas: &mut Canvas, mut area: Rect, comparison: &Comparison) {
    let width = area.width.min(100);
    let column = (width - 7) / 2;
    let rows = |(name, steps): &(String, Vec<String>)| {
        wrap(name, column).len()
            + steps
                .iter()
                .map(|step| wrap(step, column).len())
                .sum::<usize>()
    };
    let height = comparison.sides.iter().map(rows).max().unwrap_or(0) as u16 + 7;
    let mut inside = canvas.popup(area.take_bottom(height).middle(width, height), "Played out");
    canvas.centre(
        inside.take_bottom(1),
        Ink::Dim.span(comparison.next_best.clone().unwrap_or_default()),
    );
    let headings = [("Yours", Ink::Bad), ("Better", Ink::Good)];
    for ((mut side, (heading, ink)), (name, steps)) in inside
        .columns_apart(2, 3)
        .into_iter()
        .zip(headings)
        .zip(&comparison.sides)
    {
        canvas.paragraph(&mut side, &format!("{heading}: {name}"), ink);
        side.take_top(1);
        for step in steps {
            canvas.paragraph(&mut side, step, Ink::Text);
        }
    }
}

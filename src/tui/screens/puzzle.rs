//! Plays puzzles through the game's own `GameUi`.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::engine::{Comparison, Timeline, Tone, Viewer};
use crate::session::{PuzzleState, Training};
use crate::store::Binding;
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::games::{GameUi, HasUi, Playback, Venue};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Scale;

const HINT: Action = Action::Bound(Binding::Hint);
/// Shows the next step of a solved puzzle's working.
const WHY: Action = Action::Right;
const LESSON_COLUMNS: u16 = 50;
const COMPARISON_COLUMNS: u16 = 96;
const COMPARISON_GAP: u16 = 3;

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
    /// The position is a later move of its puzzle.
    is_mid_line: bool,
}

impl<G: HasUi> PuzzleScreen<G> {
    pub(crate) fn new(training: Training<G>) -> Self {
        Self {
            training,
            ui: G::Ui::default(),
            board: None,
            is_introducing: false,
            is_explaining: false,

            is_mid_line: false,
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

        let made = self.ui.act(puzzle.view(), action);
        if let Err(why) = made.and_then(|mv| mv.map_or(Ok(()), |mv| self.training.answer(mv))) {
            context.refuse(why);
        }
    }
}

impl<G: HasUi> Screen for PuzzleScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let remark = if self.board.is_some() && !self.is_introducing {
            self.training.remark.clone()
        } else {
            None
        };
        let base = match &self.board {
            Some(board) => Chrome::of_mode(G::GAME.guide(), board.timeline.after(0).mode()),
            None => Chrome::of(G::GAME.guide()),
        };
        Chrome {
            title: self.training.title(),
            corner: self.training.score(),
            is_coaching: true,
            note: waiting(self.training.progress(), "The coach is thinking").or(remark),
            ..base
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
                    "hint (a miss)"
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
                self.training.play_better_move();
                self.refresh_board(context);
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
        self.ui.poll(context);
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
            return canvas.notice(whole, Ink::Text.span(text));
        };
        let mut scene = board.playback.scene(
            &board.timeline,
            self.is_open() || self.is_explaining,
            context,
        );
        scene.venue = Venue::Puzzle;
        canvas.lit.clone_from(&self.training.spots);
        self.ui.draw(canvas, whole, &scene);
        if let Some(theme) = self.training.lesson()
            && self.is_introducing
        {
            let texts = [
                Ink::Text.span(theme.idea),
                Ink::Dim.span("Try one with the coach. It is not rated."),
            ];
            let lines = |width: u16| {
                texts
                    .clone()
                    .map(|text| wrapped(text, width))
                    .join(&Line::default())
            };
            let inside = canvas.popup(whole, theme.name, LESSON_COLUMNS, |width| {
                lines(width).len()
            });
            canvas.pages(inside, lines);
        }
        if let Some(comparison) = &self.training.comparison {
            let lines = |width: u16| comparison_lines(comparison, width);
            let inside = canvas.popup(whole, "Played out", COMPARISON_COLUMNS, |width| {
                lines(width).len()
            });
            canvas.pages(inside, lines);
        }
        if !self.is_open() || self.training.comparison.is_some() {
            canvas.target(whole, Action::Confirm);
        }
    }
}

/// The player's move and the better one, side by side where there is room, and then why it is better.
fn comparison_lines(comparison: &Comparison, width: u16) -> Vec<Line<'static>> {
    let is_beside = width > Scale::Narrow.least().width;
    let columns = if is_beside {
        (width - COMPARISON_GAP) / 2
    } else {
        width
    };
    let side = |place: usize, heading: &str, ink: Ink| {
        let (name, steps) = &comparison.sides[place];
        let mut lines = wrapped(ink.bold(format!("{heading}: {name}")), columns);
        lines.extend(wrapped(Ink::Text.span(steps.join("\n")), columns));
        lines
    };
    let (mut lines, better) = (side(0, "Yours", Ink::Bad), side(1, "Better", Ink::Good));
    if is_beside {
        lines.resize(lines.len().max(better.len()), Line::default());
        for (line, right) in lines.iter_mut().zip(better) {
            line.push_span(
                " ".repeat(usize::from(columns + COMPARISON_GAP).saturating_sub(line.width())),
            );
            line.extend(right.spans);
        }
    } else {
        lines = [lines, better].join(&Line::default());
    }
    if let Some(verdict) = &comparison.verdict {
        lines.push(Line::default());
        lines.extend(wrapped(Ink::Text.bold(verdict), width));
    }
    lines
}

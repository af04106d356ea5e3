//! A pupil's homework, the words that they have still to learn, and their own marks.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::engine::Tone;
use crate::rooms::classes::{AssignmentId, OwnWork, Progress, Pupil, Task, Watch};
use crate::rooms::{Denied, Leaving};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::{flow, naming};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Tile, Tiles};

const COLUMNS: u16 = 50;
const ROWS: u16 = 26;
const WORD_ROWS: u16 = 3;
const MARKS_SHOWN: usize = 4;

/// The screen on which a pupil who has come with their card begins.
pub(crate) struct OwnWords {
    pupil: Pupil,
    work: Vec<OwnWork>,
    watches: Vec<Watch>,
    tiles: Tiles,
    /// What is being played over this screen.
    playing: Option<AssignmentId>,
}

impl OwnWords {
    pub(crate) fn new(pupil: Pupil, context: &Context) -> Result<Self, Denied> {
        Ok(Self {
            watches: pupil.watch_teacher(&context.workers.wake)?,
            pupil,
            work: Vec::new(),
            tiles: Tiles::default(),
            playing: None,
        })
    }

    /// Returns whether the tasks have changed.
    fn read(&mut self, context: &mut Context) -> bool {
        let before = Task::all(&self.work);
        match self.pupil.work() {
            Ok(work) => self.work = work,
            Err(why) => _ = context.refuse(why),
        }
        // Enter, pressed once too often at the end of a game, must not hand the device on.
        let tasks = Task::all(&self.work);
        let has_changed = tasks != before;
        if has_changed {
            self.tiles.cursor = (!tasks.is_empty()).then_some(0);
        }
        has_changed
    }

    fn choose(&mut self, tile: usize, context: &mut Context) -> Result<Transition, Denied> {
        let Some(&(task, _)) = Task::all(&self.work).get(tile) else {
            let account = context
                .visitor()
                .and_then(|visitor| visitor.account.as_ref());
            account.map_or(Ok(()), |account| account.leave(Leaving::ForSomeoneElse))?;
            return Ok(Transition::Quit);
        };
        let game = self.pupil.start(task, &context.workers)?;
        if let Task::Play(id) = task {
            self.playing = Some(id);
        }
        Ok(Transition::Open(Route::class_game(game)))
    }

    fn marked(&self) -> impl Iterator<Item = &OwnWork> {
        self.work
            .iter()
            .filter(|own| !own.is_to_do())
            .take(MARKS_SHOWN)
    }
}

impl Screen for OwnWords {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            accent: Ink::Green,
            exit: "games",
            ..Chrome::titled("My words")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let choose = self.tiles.cursor.map(|_| Action::Confirm.to("choose"));
        choose
            .into_iter()
            .chain([Keys::UP_DOWN.to_move()])
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(tile) = self.tiles.act(action, Task::all(&self.work).len() + 1) else {
            return Transition::Stay;
        };
        self.choose(tile, context).unwrap_or_else(|why| {
            self.read(context);
            context.refuse(why)
        })
    }

    fn appear(&mut self, context: &mut Context) {
        self.read(context);
        let played = self.playing.take();
        let Some(own) = self
            .work
            .iter()
            .find(|own| Some(own.assignment.id) == played)
        else {
            return;
        };
        let noun = own.assignment.noun();
        if own.progress() == Progress::Finished {
            context.say(
                Tone::Good,
                format!("Your {noun} is done. You found {}.", own.result()),
            );
        } else if !own.is_open {
            context.say(
                Tone::Heading,
                format!("That {noun} has closed. What you did is saved."),
            );
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let changed = self.watches.iter().filter(|watch| watch.has_changed());
        if changed.count() > 0 && self.read(context) {
            // It may say that homework is done or closed, which no longer holds.
            context.message = None;
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut area = area.pad(1, 0).middle(COLUMNS, ROWS);
        let name = self.pupil.name();
        let greeting: String = if self.work.iter().any(OwnWork::is_to_do) {
            format!("Hello, {name}.")
        } else {
            format!("Hello, {name}. No homework is waiting.")
        };
        let greeting = centred(Ink::Text.bold(greeting), area.width);
        area.take_top(1);
        canvas.lines(&mut area, greeting);
        area.take_top(1);

        let words = OwnWork::words_to_learn(&self.work);
        let words: Vec<Line> = if words.is_empty() {
            Vec::new()
        } else {
            naming(
                Ink::Yellow.span("Words to learn: "),
                &words,
                area.width,
                WORD_ROWS,
            )
        };
        let mark = |own: &OwnWork| {
            let parts = [
                Ink::Dim.span(own.assignment.title()),
                Ink::Text.span(own.result()),
            ];
            flow(&parts, area.pad(2, 0).width)
        };
        let marks: Vec<Line> = self.marked().flat_map(mark).collect();
        let mark_rows = if marks.is_empty() { 0 } else { marks.len() + 1 };
        let labels = Task::all(&self.work).into_iter().map(|(_, label)| label);
        let tiles: Vec<Tile> = labels
            .chain(["Someone else".into()])
            .map(Tile::new)
            .collect();
        let mut foot = area.take_bottom((words.len() + mark_rows) as u16);
        self.tiles.draw(canvas, &mut area, &tiles, COLUMNS);

        foot.y = area.y;
        canvas.lines(&mut foot, words);
        if !marks.is_empty() {
            canvas.rule(foot.take_top(1), "Your marks");
            canvas.lines(&mut foot.pad(2, 0), marks);
        }
    }
}

//! A lesson on a pupil's device: who is there, and how far they have come.

use ratatui::layout::Rect;

use crate::engine::Tone;
use crate::menus::TextQuestion;
use crate::rooms::Denied;
use crate::rooms::classes::{LessonView, LessonVisit, NameState, OwnStep, Watch};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::headline;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Dialog, Tile, Tiles};

const NAME_COLUMNS: u16 = 18;
/// The width of all that is shown once a name has been taken.
const OWN_COLUMNS: u16 = 44;
const OWN_ROWS: u16 = 21;

/// The only screen of a device that came to a lesson. Its game opens over it.
pub(crate) struct LessonScreen {
    visit: LessonVisit,
    view: LessonView,
    names: Watch,
    teacher: Watch,
    tiles: Tiles,
    /// For someone who is not on the roster.
    typing: Option<Dialog>,
}

fn name_dialog() -> Dialog {
    TextQuestion::new("Who are you?", "Only your teacher will see it.")
        .with("Your name", "", "")
        .into()
}

impl LessonScreen {
    pub(crate) fn new(visit: LessonVisit, context: &Context) -> Self {
        Self {
            names: visit.watch_names(&context.workers.wake),
            teacher: visit.watch_teacher(&context.workers.wake),
            view: LessonView::default(),
            visit,
            tiles: Tiles::default(),
            typing: None,
        }
    }

    fn is_asking_who(&self) -> bool {
        self.view.own.is_none() && !self.view.is_over
    }

    fn read(&mut self, context: &mut Context) {
        let before = (self.is_asking_who(), self.view.steps());
        match self.visit.view() {
            Ok(view) => self.view = view,
            Err(why) => _ = context.refuse(why),
        }
        if before != (self.is_asking_who(), self.view.steps()) {
            self.tiles.cursor = (!self.is_asking_who()).then_some(0);
        }
        if !self.is_asking_who() {
            self.typing = None;
        } else if self.view.names.is_empty() {
            self.typing.get_or_insert_with(name_dialog);
        }
    }

    fn tiles(&self) -> Vec<Tile> {
        if !self.is_asking_who() {
            return self
                .view
                .steps()
                .into_iter()
                .map(|(_, label)| Tile::new(label))
                .collect();
        }
        let names = self.view.names.iter().map(|(pupil, state)| Tile {
            label: pupil.name.clone(),
            state: state.suffix(),
            is_enabled: *state == NameState::Free,
        });
        names.chain([Tile::new("Another name".into())]).collect()
    }

    fn choose(&mut self, tile: usize, context: &mut Context) -> Result<Transition, Denied> {
        if self.is_asking_who() {
            match self.view.names.get(tile) {
                Some((pupil, _)) => self.visit.tap_name(pupil.id)?,
                None => self.typing = Some(name_dialog()),
            }
            return Ok(Transition::Stay);
        }
        Ok(match self.view.steps()[tile].0 {
            OwnStep::Play => {
                Transition::Open(Route::class_game(self.visit.play(&context.workers)?))
            }
            OwnStep::Practise => {
                Transition::Open(Route::class_game(self.visit.practise(&context.workers)?))
            }
            OwnStep::HandOn => self.visit.hand_on().map(|()| Transition::Stay)?,
            OwnStep::Leave => Transition::Close,
        })
    }
}

impl Screen for LessonScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            exit: "leave",
            note: self
                .view
                .is_over
                .then(|| Tone::Heading.say("The lesson is over.")),
            ..Chrome::titled(&self.visit.class_name)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(dialog) = &self.typing {
            return dialog.commands();
        }
        let choose = self.tiles.cursor.map(|_| Action::Confirm.to("choose"));
        let arrows = if self.is_asking_who() {
            Keys::ARROWS
        } else {
            Keys::UP_DOWN
        };
        choose.into_iter().chain([arrows.to_move()]).collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let tiles = self.tiles().len();
        let outcome = match &mut self.typing {
            Some(_) if action == Action::Back => {
                self.typing = None;
                return Transition::Stay;
            }
            Some(dialog) => match dialog.act(action) {
                Some(typed) => self.visit.type_name(&typed[0]).map(|()| Transition::Stay),
                None => return Transition::Stay,
            },
            None => match self.tiles.act(action, tiles) {
                Some(tile) => self.choose(tile, context),
                None => return Transition::Stay,
            },
        };
        self.read(context);
        outcome.unwrap_or_else(|why| context.refuse(why))
    }

    fn appear(&mut self, context: &mut Context) {
        self.read(context);
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        // Someone who has a name need not hear of each classmate's progress.
        let watch = if self.is_asking_who() {
            &self.names
        } else {
            &self.teacher
        };
        if watch.has_changed() {
            self.read(context);
        }
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.typing.is_some() && !self.view.names.is_empty()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
        let mut area = whole.pad(1, 0);
        if !self.is_asking_who() {
            let mut area = area.middle(OWN_COLUMNS, OWN_ROWS);
            if let Some(own) = &self.view.own {
                headline(
                    canvas,
                    area.take_top(area.height / 3).pad(0, 1),
                    &own.name,
                    Ink::Accent,
                );
                let lines = centred(Ink::Text.span(own.in_words()), area.width);
                canvas.lines(&mut area, lines);
                area.take_top(1);
            }
            return self
                .tiles
                .draw(canvas, &mut area, &self.tiles(), OWN_COLUMNS);
        }
        if !self.view.names.is_empty() {
            canvas.centre(area.take_top(3).row(1), Ink::Text.bold("Who are you?"));
            self.tiles
                .draw(canvas, &mut area, &self.tiles(), NAME_COLUMNS);
        }
        if let Some(dialog) = &self.typing {
            dialog.draw(canvas, whole);
        }
    }
}

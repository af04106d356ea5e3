//! Lists each game's puzzle courses and lessons.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use crate::catalogue::GameId;
use crate::session::{CourseListing, Job, PuzzleChoice, PuzzleCourse};
use crate::store::{Binding, Person};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Scale;
use crate::tui::widgets::{Cursor, tabs};

const LIST_COLUMNS: u16 = 48;
const NAME_COLUMNS: usize = 18;
/// The most courses that a game has, so that the list stays where it is from game to game.
const LIST_ITEMS: u16 = 8;
const PITCH_COLUMNS: u16 = 58;
const PITCH_ROWS: u16 = 3;

const LESSON: Action = Action::Bound(Binding::Lesson);

/// The screen on which a player chooses which puzzles to practise.
pub(crate) struct PuzzleMenu {
    /// The first is playing.
    players: Vec<Person>,
    game: Cursor,
    cursor: Cursor,
    /// By game. Empty until they are read.
    offers: Vec<Vec<CourseListing>>,
    reading: Option<Job<Vec<Vec<CourseListing>>>>,
}

impl PuzzleMenu {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            players: context.store.players.all(),
            game: Cursor(0),
            cursor: Cursor(0),
            offers: Vec::new(),
            reading: None,
        }
    }

    fn game(&self) -> GameId {
        GameId::ALL[self.game.0]
    }

    fn offers(&self) -> &[CourseListing] {
        self.offers.get(self.game.0).map_or(&[], Vec::as_slice)
    }

    fn lesson(&self) -> Option<PuzzleCourse> {
        match self.offers().get(self.cursor.0)?.course {
            PuzzleCourse::Rated { theme, .. } => theme.map(PuzzleCourse::Lesson),
            _ => None,
        }
    }
}

impl Screen for PuzzleMenu {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            title: "Puzzles".into(),
            corner: self.players[0].name.clone(),
            ..Chrome::of(self.game().guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = vec![
            Action::Confirm.to("start"),
            Keys::LEFT_RIGHT.to("game"),
            Keys::UP_DOWN.to_move(),
        ];
        if self.lesson().is_some() {
            commands.push(LESSON.to("lesson"));
        }
        if self.players.len() > 1 {
            commands.push(Action::Next.to("next player"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let mut course = None;
        match action {
            Action::Left | Action::Right => {
                _ = self.game.act(action.as_vertical(), GameId::ALL.len())
            }
            Action::Look(game) => self.game = Cursor(game),
            Action::Next => {
                self.players.rotate_left(1);
                self.appear(context);
            }
            LESSON => course = self.lesson(),
            _ => {
                course = self
                    .cursor
                    .act(action, self.offers().len())
                    .map(|place| self.offers()[place].course.clone())
            }
        }
        self.cursor.0 = self.cursor.0.min(self.offers().len().saturating_sub(1));
        let Some(course) = course else {
            return Transition::Stay;
        };
        Transition::Open(Route::Puzzles(PuzzleChoice {
            game: self.game(),
            player: self.players[0].clone(),
            course,
        }))
    }

    fn appear(&mut self, context: &mut Context) {
        let store = context.store.clone();
        let player = self.players[0].clone();
        let offers =
            move |game: GameId| PuzzleCourse::on_offer(&store.puzzles.practice(game, &player));
        self.reading = Some(
            context
                .workers
                .for_files()
                .start(move |_| GameId::ALL.map(offers).into()),
        );
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if let Some(offers) = Job::finish(&mut self.reading) {
            self.offers = offers;
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let size = canvas.size;
        let picture_rows: u16 = match size.scale() {
            Scale::Narrow | Scale::Compact => 0,
            Scale::Regular => 8,
            Scale::Large | Scale::Huge => 18,
        };
        let list_rows = LIST_ITEMS * size.tap_rows();
        let rows = [
            Length(size.tap_rows()),
            Length(picture_rows.max(1)),
            Max(list_rows),
            Length(PITCH_ROWS),
        ];
        let [top, picture, list, pitch] = area
            .pad(1, 0)
            .layout(&Layout::vertical(rows).flex(Flex::Center));
        tabs(canvas, top, &GameId::ALL.map(GameId::name), self.game.0);
        art(canvas, picture, self.game().guide().art);
        let offers = self.offers();
        self.cursor.draw(
            canvas,
            list.middle(LIST_COLUMNS, list.height),
            offers.len(),
            |place| {
                vec![
                    Ink::Text.span(pad(offers[place].name, NAME_COLUMNS)),
                    Ink::Dim.span(format!(" {}", offers[place].record)),
                ]
            },
        );
        let about = offers.get(self.cursor.0).map_or("", |offer| offer.pitch);
        canvas.pages(pitch.middle(PITCH_COLUMNS, PITCH_ROWS), |width| {
            centred(Ink::Accent.span(about), width)
        });
    }
}

//! Lion King's screen: the turn menu, and the keys for every other choice in a race.

mod animation;
mod answers;
mod board;
mod cards;
mod choosing;
mod close_up;
mod ending;
mod lane_labels;
mod lane_picture;
mod layout;
mod legend;
mod menu;
mod metrics;
mod pack_art;
mod panels;
mod spinner;
mod standing;
mod track;

use std::sync::OnceLock;

use ratatui::layout::Rect;

use self::animation::AnimationState;
use self::pack_art::PackArt;
use super::{EndPage, EndScene, GameUi, HasUi, Reading, Scene};
use crate::assets::Picture;
use crate::content::SpriteSheet;
use crate::engine::{IllegalMove, Remark, SeenMove, Stopped, Tone};
use crate::games::lion::{Lion, Move, Page, Path, Phase};
use crate::session::Job;
use crate::store::{Config, LionView};
use crate::text;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::Context;
use crate::tui::widgets::{Cursor, DeliberateCursor, TextField};

impl HasUi for Lion {
    type Ui = LionUi;
}

/// How deep in the turn menu the player is.
#[derive(Clone, Copy, Default, PartialEq)]
enum MenuDepth {
    /// The menu is open, and the highlighted page shows beside it.
    #[default]
    Menu,
    /// A page's details are open.
    More(Page),
    /// The arrows rest on a tile of the board.
    Tile(Path, usize),
}

/// The state of Lion King's screen: the cursor, the typed answer and the winning chances.
#[derive(Default)]
pub(crate) struct LionUi {
    cursor: Cursor,
    /// The highlight while a lion, a path or an advisor is chosen.
    offer: DeliberateCursor,
    depth: MenuDepth,
    /// How many of the choices are pages, which Esc closes.
    pages: usize,
    answer: TextField,
    chances: Vec<f64>,
    /// The position whose winning chances are to be worked out, once they are asked for.
    unrated: Option<Lion>,
    /// The job that is working out the next winning chances.
    chances_job: Option<Job<Result<Vec<f64>, Stopped>>>,
    /// The pack's own sprites, once they have been needed.
    sprites: OnceLock<Option<SpriteSheet>>,
}

/// One line of a list of choices. A line that is only for reading has no move.
struct Choice {
    /// The number that picks it.
    key: usize,
    name: String,
    terms: String,
    mv: Option<Move>,
}

impl LionUi {
    fn pack_art(&self, game: &Lion) -> PackArt<'_> {
        let own = self
            .sprites
            .get_or_init(|| SpriteSheet::parse(game.course.sprites()?).ok());
        PackArt::new(game, own.as_ref())
    }

    fn choices(&self, game: &Lion) -> Vec<Choice> {
        let offer = |mv: Move| Choice {
            key: 0,
            name: game.race.name_of(&game.course, &mv),
            terms: game.terms(&mv),
            mv: Some(mv),
        };
        let line = |name: &str| Choice {
            key: 0,
            name: name.into(),
            terms: String::new(),
            mv: None,
        };
        let options = game.options().into_iter();
        let mut choices: Vec<Choice> = match (game.race.phase, self.depth) {
            (Phase::Menu, MenuDepth::Menu | MenuDepth::Tile(..)) => game
                .pages()
                .iter()
                .map(|page| line(page.name()))
                .chain([offer(Move::Spin)])
                .chain(game.may_hurry().then(|| offer(Move::Hurry)))
                .chain(
                    options
                        .filter(|mv| *mv == Move::Convert && game.shows_trails())
                        .map(offer),
                )
                .collect(),
            (Phase::Menu, MenuDepth::More(Page::Progress)) => [line("Back")]
                .into_iter()
                .chain(game.may_convert().then(|| offer(Move::Convert)))
                .collect(),
            (Phase::Menu, MenuDepth::More(page)) => {
                let events = game
                    .page_details(page)
                    .into_iter()
                    .skip(1)
                    .map(|event| Choice {
                        terms: event,
                        ..line("")
                    });
                [line("Back")].into_iter().chain(events).collect()
            }
            _ => options.map(offer).collect(),
        };
        let keys: Vec<usize> = if game.race.phase == Phase::Menu {
            (1..=choices.len()).collect()
        } else {
            game.option_keys()
        };
        for (choice, key) in choices.iter_mut().zip(keys) {
            choice.key = key;
        }
        choices
    }

    /// Moves the arrows' tile along its lane, or to the other lane.
    fn look_around(&mut self, game: &Lion, action: Action, path: Path, place: usize) {
        self.depth = match action {
            Action::Left => MenuDepth::Tile(path, place.saturating_sub(1)),
            Action::Right => MenuDepth::Tile(path, (place + 1).min(game.course.goal())),
            Action::Up | Action::Down => MenuDepth::Tile(Path::ALL[1 - path as usize], place),
            _ => {
                self.cursor = Cursor(game.pages().len());
                MenuDepth::Menu
            }
        };
    }
}

impl GameUi<Lion> for LionUi {
    // What comes after a spin is a surprise, and must be seen before it is answered.
    const TYPES_AHEAD: bool = false;
    const ENDING_MILLIS: u32 = ending::MILLIS;

    fn move_millis(step: &SeenMove<Lion>) -> u32 {
        animation::move_millis(step)
    }

    fn reading(step: &SeenMove<Lion>) -> Option<Reading> {
        animation::reading(step)
    }

    fn prepare(&mut self, game: &Lion, _: &Context) {
        (self.pages, self.cursor) = match game.race.phase {
            Phase::Menu => (game.pages().len(), Cursor(game.pages().len())),
            _ => (0, Cursor(game.first_highlight())),
        };
        self.offer = DeliberateCursor::default();
        self.offer.cursor = self.cursor;
        self.depth = MenuDepth::Menu;
        if !matches!(game.race.phase, Phase::Riddle { clue: true, .. }) {
            self.answer = TextField::default();
        }
        self.unrated = (game.race.round > 0 && game.shows_win_chances()).then(|| game.clone());
    }

    fn is_nested(&self) -> bool {
        self.depth != MenuDepth::Menu || self.cursor.0 < self.pages
    }

    fn toggle_display(config: &mut Config) {
        config.chances = !config.chances;
    }

    fn tab_setting(&self, game: &Lion) -> Option<fn(&mut Config) -> &'static str> {
        (!game.wants_typing()).then_some(|config| {
            let (view, message) = match config.lion_view {
                LionView::Auto => (
                    LionView::CloseUp,
                    "Now showing the close-up, even between choices.",
                ),
                LionView::CloseUp => (
                    LionView::Board,
                    "Now showing the board, even for a choice of moves.",
                ),
                LionView::Board => (
                    LionView::Auto,
                    "Now showing the board, and the close-up for each choice.",
                ),
            };
            config.lion_view = view;
            message
        })
    }

    fn last_words(game: &Lion) -> String {
        if game.race.is_everyone_home() {
            format!("Everyone is at {}.", game.theme().goal)
        } else {
            "Here comes the rain.".into()
        }
    }

    fn note(&self, game: &Lion) -> Option<Remark> {
        // Going together, there is no score to say what the game is for.
        let tells_aim =
            game.race.phase == Phase::Menu && (game.race.runner().spins == 0 || game.is_together());
        self.offer
            .note()
            .or(game.new_idea().map(|idea| Tone::Heading.say(idea)))
            .or(game.may_hurry().then(|| {
                Tone::Heading.say("The others are home. Choose Hurry, and the game spins for you.")
            }))
            .or(tells_aim.then(|| Tone::Plain.say(game.welcome())))
    }

    fn poll(&mut self, context: &Context) {
        if let Some(game) = self.unrated.take_if(|_| context.config.chances) {
            self.chances_job = Some(
                context
                    .workers
                    .start(move |control| game.win_chances(control)),
            );
        }
        if let Some(Ok(chances)) = Job::finish(&mut self.chances_job) {
            self.chances = chances;
        }
    }

    fn commands(&self, game: &Lion) -> Vec<Command> {
        let choices = self.choices(game);
        if game.wants_typing() {
            let mut commands = vec![Action::Confirm.to("answer"), Keys::Text.to("your answer")];
            if game.may_pass() {
                commands.push(Action::PASS.to("pass"));
            }
            if choices.iter().any(|choice| choice.mv == Some(Move::Clue)) {
                commands.push(Action::Next.to("buy a clue"));
            }
            return commands;
        }
        if matches!(self.depth, MenuDepth::Tile(..)) {
            return vec![
                Action::Confirm.to("done"),
                Keys::LEFT_RIGHT
                    .to("back, ahead")
                    .with_buttons(&["look back", "look ahead"]),
                Keys::UP_DOWN.to("other lane").with_buttons(&["other lane"]),
            ];
        }
        let has_more = game.race.phase == Phase::Menu
            && self.depth == MenuDepth::Menu
            && game
                .pages()
                .get(self.cursor.0)
                .is_some_and(|&page| page == Page::Position || !game.page_details(page).is_empty());
        let is_on_spin = choices
            .get(self.cursor.0)
            .is_some_and(|choice| choice.mv == Some(Move::Spin));
        let mut commands = vec![Action::Confirm.to(if has_more {
            "see more"
        } else if is_on_spin {
            "spin"
        } else {
            "choose"
        })];
        if !choosing::is_choosing(game) {
            commands.push(Action::Next.to("view"));
        }
        if game.race.phase == Phase::Menu {
            commands.push(Action::ROLL.to("spin"));
        }
        if let [_, _, ..] = choices[..] {
            let most = choices.iter().map(|choice| choice.key).max().unwrap_or(0);
            commands.push(Keys::Digits(most.min(9)).to("pick"));
            commands.push(Keys::ARROWS.to_move());
        }
        if game.race.round > 0 && game.shows_win_chances() {
            commands.push(Action::TOGGLE_DISPLAY.to("chances"));
        }
        commands
    }

    fn act(&mut self, game: &Lion, action: Action) -> Result<Option<Move>, IllegalMove> {
        let mut choices = self.choices(game);
        if choosing::is_choosing(game) {
            let chosen = self.offer.act(action, choices.len());
            return Ok(chosen.and_then(|place| choices.swap_remove(place).mv));
        }
        let before = self.cursor;
        if let MenuDepth::Tile(path, place) = self.depth {
            self.look_around(game, action, path, place);
            return Ok(None);
        }
        let action = match action {
            Action::Digit(key) => Action::Pick(
                choices
                    .iter()
                    .position(|choice| choice.key == usize::from(key))
                    .ok_or_else(|| IllegalMove(format!("There is no move of {key} this turn.")))?,
            ),
            _ => action.as_vertical(),
        };
        match (game.race.phase, action) {
            (_, Action::Edit(request)) => self.answer.edit(request),
            (_, Action::PASS) => return Ok(Some(Move::Pass)),
            (Phase::Riddle { .. }, Action::Next) => return Ok(Some(Move::Clue)),
            _ if game.wants_typing() => {
                return Ok(Some(Move::Answer(text::clean(self.answer.text()))));
            }
            (_, Action::Back) => {
                self.depth = MenuDepth::Menu;
                self.cursor = Cursor(game.pages().len());
            }
            (_, Action::ROLL) => return Ok(Some(Move::Spin)),
            _ => match (
                self.cursor
                    .act(action, choices.len())
                    .map(|place| choices.swap_remove(place).mv),
                self.depth,
            ) {
                (None, _) => {}
                (Some(Some(mv)), _) => return Ok(Some(mv)),
                (Some(None), MenuDepth::More(_)) => {
                    self.depth = MenuDepth::Menu;
                    self.cursor = Cursor(game.pages().len());
                }
                (Some(None), MenuDepth::Menu)
                    if before == self.cursor && Page::ALL[before.0] == Page::Position =>
                {
                    self.depth = MenuDepth::Tile(game.race.runner().lane(), game.race.ahead(1));
                }
                // Choosing an entry that is already showing opens its details.
                (Some(None), MenuDepth::Menu)
                    if before == self.cursor
                        && !game.page_details(Page::ALL[before.0]).is_empty() =>
                {
                    self.depth = MenuDepth::More(Page::ALL[before.0]);
                    self.cursor = Cursor(0);
                }
                (Some(None), MenuDepth::Menu | MenuDepth::Tile(..)) => {}
            },
        }
        Ok(None)
    }

    fn suggest(&mut self, game: &Lion, mv: &Move) {
        self.depth =
            if *mv == Move::Convert && !game.shows_trails() && game.race.phase == Phase::Menu {
                MenuDepth::More(Page::Progress)
            } else {
                MenuDepth::Menu
            };
        self.cursor = Cursor(
            self.choices(game)
                .iter()
                .position(|choice| choice.mv.as_ref() == Some(mv))
                .unwrap_or(0),
        );
        self.offer.cursor = self.cursor;
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Lion>) {
        self.draw_race(canvas, area, scene);
    }

    fn ending_pages(game: &Lion) -> Vec<(EndPage, &'static str)> {
        ending::pages(game)
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<Lion>) {
        ending::draw(canvas, area, self.pack_art(finish.game), finish);
    }

    fn short_title(game: &Lion) -> &str {
        &game.theme().title
    }

    fn accent(game: &Lion) -> Ink {
        if game.theme().art == Picture::DeepSea {
            Ink::Cyan
        } else {
            Ink::Orange
        }
    }
}

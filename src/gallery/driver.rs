//! Plays the full screen by keys and clicks, and reads it as text. A step that goes wrong panics.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use crate::catalogue::{GameId, Options};
use crate::engine::{Change, Entry};
use crate::opening::Opening;
use crate::session::{PuzzleChoice, PuzzleCourse, Workers};
use crate::store::{Key, Store};
use crate::tui::{Abilities, App, Input};

/// Settings with no animation, and two players.
pub(crate) const STILL: &str = "animation = 'none'\nnames = ['Ann', 'Bo']";

/// Mastermind guesses that heed no mark.
pub(crate) const BLIND_GUESSES: &str = "1111 Enter 1112 Enter 1121 Enter 1211 Enter 2111 Enter 2222 Enter 1122 Enter 2211 Enter 1212 Enter 2121 Enter";

/// The full screen in a home of its own, with its clock stopped.
pub(crate) struct Driver {
    pub app: App,
    pub store: Store,
    pub size: (u16, u16),
    pub home: TempDir,
}

impl Driver {
    pub(crate) fn open(config: &str, opening: impl FnOnce(&Store) -> Opening) -> Self {
        let home = tempfile::tempdir().unwrap();
        let store = Store::at(home.path()).frozen_at(jiff::civil::date(2030, 5, 1).at(9, 30, 0, 0));
        std::fs::write(store.settings.path(), config).unwrap();
        Self {
            app: App::new(
                store.clone(),
                store.settings.load(),
                opening(&store),
                Abilities::ALL,
                Workers::inline(),
            ),
            store,
            size: (80, 24),
            home,
        }
    }

    pub(crate) fn title() -> Self {
        Self::open(STILL, |_| Opening::Title)
    }

    /// On a game's setup, with a fixed seed.
    pub(crate) fn setup(
        config: &str,
        game: GameId,
        mode: &str,
        change: impl FnOnce(&mut Options),
    ) -> Self {
        Self::open(config, |store| {
            let mut options = store.options(game);
            options.seed = "otter".into();
            options.set_mode(mode).unwrap();
            change(&mut options);
            Opening::Setup(Box::new(options))
        })
    }

    pub(crate) fn playing(game: GameId, mode: &str) -> Self {
        let mut player = Self::setup(STILL, game, mode, |_| ());
        player.press("Enter");
        player
    }

    pub(crate) fn training(game: GameId, course: PuzzleCourse) -> Self {
        Self::open(STILL, |store| {
            Opening::Puzzles(Some(PuzzleChoice {
                game,
                player: store.players.present(),
                course,
            }))
        })
    }

    /// Starts again on the title screen, with the same files.
    pub(crate) fn restart(&mut self) -> &mut Self {
        self.restart_with(Workers::inline())
    }

    pub(crate) fn restart_with(&mut self, workers: Workers) -> &mut Self {
        self.app.handle(Input::Key(Key::Ctrl('c')));
        self.app = App::new(
            self.store.clone(),
            self.store.settings.load(),
            Opening::Title,
            Abilities::ALL,
            workers,
        );
        self
    }

    /// Words that name a key are pressed, and any others are typed.
    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        let named = [
            ("Enter", Key::Enter),
            ("Esc", Key::Esc),
            ("Tab", Key::Tab),
            ("Up", Key::Up),
            ("Down", Key::Down),
            ("Left", Key::Left),
            ("Right", Key::Right),
            ("Bksp", Key::Backspace),
            ("End", Key::End),
            ("PgDn", Key::PageDown),
            ("Space", Key::Char(' ')),
            ("F1", Key::Function(1)),
            ("F2", Key::Function(2)),
        ];
        for word in keys.split_whitespace() {
            let key = named
                .iter()
                .find(|(name, _)| *name == word)
                .map(|&(_, key)| key)
                .or_else(|| word.strip_prefix('^')?.chars().next().map(Key::Ctrl));
            for key in key.map_or_else(|| word.chars().map(Key::Char).collect(), |key| vec![key]) {
                self.app.handle(Input::Key(key));
            }
        }
        self
    }

    /// Takes steps, and hands the screen back.
    pub(crate) fn then(mut self, steps: impl FnOnce(&mut Self) -> &mut Self) -> Self {
        steps(&mut self);
        self
    }

    pub(crate) fn after(self, keys: &str) -> Self {
        self.then(|driver| driver.press(keys))
    }

    pub(crate) fn paste(&mut self, text: &str) -> &mut Self {
        self.app.handle(Input::Paste(text.into()));
        self
    }

    /// Moves down a list to an entry, and takes it.
    pub(crate) fn choose(&mut self, entry: &str) -> &mut Self {
        self.wait(1)
            .until(&format!("► {entry}"), "Down")
            .press("Enter")
    }

    /// Writes a file in the home, and returns its path.
    pub(crate) fn write(&self, name: &str, text: &str) -> String {
        let path = self.home.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    /// Presses keys over and over until a text shows.
    pub(crate) fn until(&mut self, text: &str, keys: &str) -> &mut Self {
        for key in keys.split_whitespace().cycle().take(3000) {
            if self.shows(text) {
                return self;
            }
            self.press(key);
        }
        panic!("never saw {text}:\n{}", self.screen());
    }

    /// From the title, opens an entry of one of its menus.
    pub(crate) fn go(&mut self, menu: &str, entry: &str) -> &mut Self {
        self.until(&format!("► {menu}"), "Down").press("Enter");
        for _ in 0..12 {
            if self
                .screen()
                .lines()
                .any(|line| line.contains('►') && line.contains(entry))
            {
                return self.press("Enter");
            }
            self.press("Down");
        }
        panic!("no {entry} in {menu}:\n{}", self.screen());
    }

    /// From Today on a weekday, plays its word and its code with help, and takes its puzzle's answer.
    pub(crate) fn play_todays_round(&mut self) -> &mut Self {
        self.press("Enter")
            .until("That is all for today", "^g y ^g ^g Enter")
    }

    pub(crate) fn find(&mut self, text: &str) -> Input {
        let screen = self.screen();
        let found = screen.lines().enumerate().find_map(|(y, line)| {
            Some((
                line[..line.find(text)?].chars().count() + text.chars().count() / 2,
                y,
            ))
        });
        let (x, y) = found.unwrap_or_else(|| panic!("no {text} to click:\n{screen}"));
        Input::Click((x as u16, y as u16).into())
    }

    pub(crate) fn click(&mut self, text: &str) -> &mut Self {
        let click = self.find(text);
        self.app.handle(click);
        self
    }

    pub(crate) fn wait(&mut self, seconds: u64) -> &mut Self {
        for _ in 0..seconds * 20 {
            self.app.tick(self.app.now() + Duration::from_millis(50));
        }
        self
    }

    pub(crate) fn frame(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.draw(&mut buffer);
        buffer
    }

    pub(crate) fn screen(&mut self) -> String {
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells
                .iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.frame()
            .content
            .chunks(self.size.0.into())
            .map(line)
            .collect()
    }

    pub(crate) fn shows(&mut self, text: &str) -> bool {
        self.screen().contains(text)
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "no {text}:\n{}", self.screen());
        self
    }
}

impl Options {
    /// Sets a row as a player would, by its label: to a text, or to the choice that it names.
    #[track_caller]
    pub(crate) fn set(&mut self, label: &str, value: impl ToString) -> &mut Self {
        let rows = self.rows();
        let row = rows
            .iter()
            .position(|row| row.label == label)
            .expect("a row has that label");
        let change = match &rows[row].entry {
            Entry::Text { .. } => Change::Text(value.to_string()),
            Entry::Choice { choices, .. } => Change::Choice(
                choices
                    .iter()
                    .position(|choice| *choice == value.to_string())
                    .unwrap(),
            ),
        };
        self.change(row, change);
        self
    }
}

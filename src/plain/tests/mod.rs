//! Plain text, driven by lines and read as text.

mod bills;
#[cfg(feature = "serve")]
mod both;
mod games;
mod menus;

use std::collections::VecDeque;
use std::io;

use super::{Console, Context, Echo, LineIo, PlainExit, ReadOutcome, WaitFor};
use crate::gallery::driver::Driver;
use crate::menus::Multiplayer;
use crate::opening::Opening;
use crate::session::Workers;
use crate::store::Store;

/// Lines to type, and everything that has been said or typed.
struct Script {
    lines: VecDeque<String>,
    heard: String,
}

impl LineIo for Script {
    fn write(&mut self, text: &str) -> io::Result<()> {
        self.heard += text;
        Ok(())
    }

    fn read(&mut self, label: &str, _: Echo, _: WaitFor) -> io::Result<ReadOutcome> {
        let line = self.lines.pop_front();
        self.heard += &format!("{label}«{}»\n", line.as_deref().unwrap_or("end"));
        Ok(line.map_or(ReadOutcome::End, ReadOutcome::Line))
    }

    fn warn(&mut self, line: &str) {
        self.heard += line;
    }
}

/// A whole visit, with each typed line in guillemets. The lines are parted by `|`.
fn visit(store: &Store, multiplayer: Multiplayer, opening: Opening, lines: &str) -> String {
    let mut script = Script {
        lines: lines.split('|').map(String::from).collect(),
        heard: String::new(),
    };
    let mut context = Context::new(store.clone(), store.settings.load().config, multiplayer);
    let outcome = super::run(
        &mut Console::new(&mut script, &Workers::inline()),
        &mut context,
        opening,
    );
    assert!(
        matches!(outcome, Ok(()) | Err(PlainExit::Left)),
        "{outcome:?}\n{}",
        script.heard
    );
    script.heard
}

/// From the main menu, in the driver's home.
fn hear(home: &Driver, lines: &str) -> String {
    visit(&home.store, Multiplayer::Never, Opening::Title, lines)
}

/// What was said after the last time that a line was typed.
#[track_caller]
fn after<'a>(heard: &'a str, line: &str) -> &'a str {
    heard
        .rsplit_once(&format!("«{line}»"))
        .unwrap_or_else(|| panic!("no {line}:\n{heard}"))
        .1
}

#[track_caller]
fn assert_says(heard: &str, texts: &[&str]) {
    let mut rest = heard;
    for text in texts {
        rest = rest
            .split_once(text)
            .unwrap_or_else(|| panic!("no {text} in its turn:\n{heard}"))
            .1;
    }
}

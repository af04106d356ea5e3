//! Nicknames as lines of text.

use super::{Console, PlainExit};
use crate::games::nickname::Nickname;
use crate::store::fresh_seed;

pub(super) fn run(console: &mut Console) -> Result<(), PlainExit> {
    let mut last_drawn: Option<(String, String, &str)> = None;
    loop {
        let first = console.ask(if last_drawn.is_some() {
            "First name, or Enter for another, or exit"
        } else {
            "First name, or exit"
        })?;
        let (first, last, avoid) = match last_drawn.take() {
            _ if first.eq_ignore_ascii_case("exit") => return Ok(()),
            Some((before, last, word)) if first.is_empty() => (before, last, Some(word)),
            _ => (first, console.ask("Last name")?, None),
        };
        match Nickname::draw(&first, &last, avoid, &fresh_seed()) {
            Ok(drawn) => {
                console.say(drawn.sentence())?;
                console.say_all(drawn.note)?;
                last_drawn = Some((first, last, drawn.word));
            }
            Err(why) => console.say(why)?,
        }
    }
}

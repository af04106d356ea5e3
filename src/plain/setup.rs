//! Setting up a game in plain text.

use super::console::{Told, until_back};
use super::forms::FormAnswer;
use super::{Console, PlainExit, file_check, past_games, play};
use crate::catalogue::Options;
use crate::engine::TextKind;
use crate::session::Start;
use crate::store::Store;

pub(super) fn set_up(
    console: &mut Console,
    store: &Store,
    mut options: Options,
) -> Result<(), PlainExit> {
    let game = options.game();
    let history = store.games.history();
    let player = store.players.named_or_present(&options.seating().names[0]);
    history.unlock(&mut options, player.id);
    options.offer_rival(history.next_rival(player.id));
    console.say_all(["", game.name()])?;
    if store.games.in_progress().contains(&game) {
        console.say("You have a game in progress. Type continue to go on with it.")?;
    }
    let (mut told_rows, mut told_mode) = (Told::default(), Told::default());
    loop {
        let mode = game
            .guide()
            .modes
            .iter()
            .find(|mode| mode.id == options.mode());
        told_mode.say_changes(
            console,
            vec![mode.map_or(&game.guide().pitch, |mode| &mode.pitch).clone()],
        )?;
        let rows = options.rows();
        let question = "Press Enter to start, or type a number to change that";
        match console.ask_about(&rows, &mut told_rows, question, Some("continue"))? {
            FormAnswer::Word => return past_games::resume_one(console, store, Some(game)),
            FormAnswer::Change(row, change) => {
                options.change(row, change);
                if rows[row].text_kind() == Some(TextKind::Path) && options.own_file().is_some() {
                    until_back(check_file(console, &mut options))?;
                }
            }
            FormAnswer::Done => {
                if let Err(error) = options.load() {
                    console.say(error)?;
                    continue;
                }
                if options.own_file().is_some() {
                    console.say_all(&options.notices)?;
                }
                let mut start = Start::New(Box::new(options.clone()));
                match start.open(store) {
                    Ok(saved) => return play::play_on(console, store, start, saved),
                    Err(why) => console.say(why)?,
                }
            }
        }
    }
}

fn check_file(console: &mut Console, options: &mut Options) -> Result<(), PlainExit> {
    let checked = file_check::check(
        console,
        |columns| options.reread(columns),
        |lines| options.corrected(lines),
    )?;
    if let Some(loaded) = checked {
        *options = loaded.value;
    }
    Ok(())
}

//! A guest's code, and handing their device on, in plain text.

use super::{Console, PlainExit};
use crate::rooms::{Account, Leaving};

pub(super) fn code(console: &mut Console, account: &dyn Account) -> Result<(), PlainExit> {
    let mut code = account.code();
    loop {
        match code {
            Ok(code) => console.say(format!(
                "Your code is {code}. Keep it to yourself.\n{}",
                account.return_line()
            ))?,
            Err(why) => return console.say(why),
        }
        let entry = console.ask(
            "Press Enter to go back, or type new to replace it with one that nobody has seen",
        )?;
        if !entry.eq_ignore_ascii_case("new") {
            return Ok(());
        }
        code = account.replace_code();
    }
}

pub(super) fn leave(console: &mut Console, account: &dyn Account) -> Result<(), PlainExit> {
    let choices = [
        "Let someone else play. This device will still know you",
        "Sign out. This device will forget you",
        "Back",
    ];
    let how = match console.choose_or(&choices, "Choose, or press Enter to go back", Some(2))? {
        0 => Leaving::ForSomeoneElse,
        1 => Leaving::SigningOut,
        _ => return Ok(()),
    };
    if how == Leaving::SigningOut {
        match account.code() {
            Ok(code) => console.say(format!("To come back you will need your code, {code}."))?,
            Err(why) => return console.say(why),
        }
        if !console
            .ask("Type yes to sign out")?
            .eq_ignore_ascii_case("yes")
        {
            return Ok(());
        }
    }
    match account.leave(how) {
        Ok(()) => Err(PlainExit::Left),
        Err(why) => console.say(why),
    }
}

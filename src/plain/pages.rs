//! Reads out any [`Page`], and carries out what is chosen on it.

use super::choosing::{item_help, item_lines, item_named};
use super::console::{HELP, LIST, Told};
use super::{Console, PlainExit};
use crate::menus::desk::DeskPage;
use crate::menus::{ItemKind, Menu, Outcome, Page, Question, save_export};
use crate::rooms::classes::Teacher;
use crate::store::{Owner, Store};

/// Where a choice leaves the player.
enum Then {
    Stay,
    Close,
    Open(Box<Teacher>, DeskPage),
}

/// A guest has no files on the server, so they are given the text itself.
pub(super) fn export(
    console: &mut Console,
    store: &Store,
    name: &str,
    text: &str,
) -> Result<(), PlainExit> {
    match store.owner() {
        Owner::Guest => console.say(text.trim_end()),
        Owner::LocalPlayer => console.report(save_export(store, name, text)),
    }
}

/// Stays on a page until the player goes back, or chooses a page of the desk, which is returned.
pub(super) fn browse<P: Page>(
    console: &mut Console,
    store: &Store,
    page: &mut P,
) -> Result<Option<(Box<Teacher>, DeskPage)>, PlainExit> {
    let mut told = Told::default();
    loop {
        let menu = match page.read() {
            Ok(menu) => menu,
            Err(why) => return console.say(why).map(|()| None),
        };
        let mut items = Vec::from_iter(menu.all_items());
        // What comes and goes is last, so that the rest keep their numbers.
        items.sort_by_key(|item| matches!(item.kind, ItemKind::Open | ItemKind::ToCheck));
        told.say_changes(
            console,
            [
                heading(&menu),
                page.summary(),
                item_lines(items.iter().copied()),
            ]
            .concat(),
        )?;
        if items.is_empty() {
            return console.say(menu.if_empty).map(|()| None);
        }
        // The title says whose numbers these are, after a menu that had numbers of its own.
        let entry = match console.ask(&format!(
            "{}. Choose, or /list, or Enter to go back",
            menu.title.trim_end_matches('?')
        )) {
            Err(PlainExit::Back) => return Ok(None),
            entry => entry?,
        };
        match entry.as_str() {
            "" => return Ok(None),
            LIST => told.forget(),
            HELP => console.say_all(item_help(items.iter().copied()))?,
            entry => match item_named(entry, &items) {
                Err(why) => console.say(why)?,
                Ok(item) => match carry_out(console, store, page, item.choice.clone()) {
                    Ok(Then::Stay) | Err(PlainExit::Back) => {}
                    Ok(Then::Close) => return Ok(None),
                    Ok(Then::Open(teacher, next)) => return Ok(Some((teacher, next))),
                    Err(exit) => return Err(exit),
                },
            },
        }
    }
}

/// For a page that leads to no other.
pub(super) fn visit(
    console: &mut Console,
    store: &Store,
    mut page: impl Page,
) -> Result<(), PlainExit> {
    browse(console, store, &mut page).map(drop)
}

fn heading<C>(menu: &Menu<C>) -> Vec<String> {
    let title = match menu.count.as_str() {
        "" => format!("\n{}", menu.title),
        count => format!("\n{}, {count}", menu.title),
    };
    [title]
        .into_iter()
        .chain((!menu.note.is_empty()).then(|| menu.note.into()))
        .collect()
}

fn carry_out<P: Page>(
    console: &mut Console,
    store: &Store,
    page: &mut P,
    choice: P::Choice,
) -> Result<Then, PlainExit> {
    let outcome = match page.question(&choice) {
        Some(Question::YesOrNo(question)) if !console.confirm(&question)? => return Ok(Then::Stay),
        Some(Question::Text(question)) => {
            Ok(console.ask_text(&question, |typed| page.take(choice.clone(), typed))?)
        }
        Some(Question::YesOrNo(_)) | None => page.take(choice, ""),
    };
    match outcome {
        Err(why) => console.say(why)?,
        Ok(Outcome::Changed) => console.say("Done.")?,
        Ok(Outcome::Done(line)) => console.say(line)?,
        Ok(Outcome::Menu(menu)) => {
            console.say(&menu.title)?;
            let choice = console.pick_or_back(&menu.items)?;
            return carry_out(console, store, page, choice);
        }
        Ok(Outcome::Copy { text, warning }) => {
            console.say(format!("{text}\n{warning}").trim_end())?
        }
        Ok(Outcome::Export { name, text }) => export(console, store, &name, &text)?,
        Ok(Outcome::Open(teacher, next)) => return Ok(Then::Open(teacher, next)),
        Ok(Outcome::Close) => return Ok(Then::Close),
        Ok(Outcome::Quit) => return Err(PlainExit::Left),
    }
    Ok(Then::Stay)
}

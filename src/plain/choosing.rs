//! Asks for one of some numbered choices, or for a yes or a no.

use super::console::{HELP, LIST, numbered};
use super::{Console, PlainExit};
use crate::catalogue::GameId;
use crate::engine::Prompt;
use crate::menus::Item;

/// Fewer letters than this, such as a stray y or n, are no part of a label.
const SHORTEST_PART: usize = 3;

pub(super) const CHOOSE_OR_BACK: &str = "Choose, or press Enter to go back";
pub(super) const ABOUT_MENUS: &str =
    "Type a choice's number or its name. At any prompt: /list, /help, /back or /quit.";

pub(super) fn item_lines<'a, C: 'a>(items: impl IntoIterator<Item = &'a Item<C>>) -> Vec<String> {
    numbered(items.into_iter().map(|item| match item.detail.as_str() {
        "" => item.label.clone(),
        detail => format!("{}: {detail}", item.label),
    }))
}

/// What `/help` says of a menu.
pub(super) fn item_help<'a, C: 'a>(items: impl IntoIterator<Item = &'a Item<C>>) -> Vec<String> {
    let mut lines = numbered(items.into_iter().map(|item| match item.about.as_str() {
        "" => String::new(),
        about => format!("{}. {about}", item.label),
    }));
    lines.push(ABOUT_MENUS.into());
    lines
}

/// The item that an entry names: by its number, its label, or a part of its label that no other has.
pub(super) fn item_named<'a, C>(entry: &str, items: &[&'a Item<C>]) -> Result<&'a Item<C>, String> {
    let entry = entry.to_lowercase();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = items.iter().filter(|item| fits(&item.label.to_lowercase()));
        fitting.next().filter(|_| fitting.next().is_none()).copied()
    };
    let named = if !entry.contains(char::is_alphabetic) {
        Prompt::choice(&entry, items.len())
            .ok()
            .map(|place| items[place])
    } else if entry.chars().count() < SHORTEST_PART {
        only(&|label| label == entry)
    } else {
        only(&|label| label == entry)
            .or_else(|| only(&|label| label.starts_with(&entry)))
            .or_else(|| only(&|label| format!(" {label}").contains(&format!(" {entry}"))))
    };
    named.ok_or_else(|| {
        format!(
            "Type a number from 1 to {}, or a choice's name. /list reads them.",
            items.len()
        )
    })
}

/// Items that stand for their places.
pub(super) fn places(labels: &[impl AsRef<str>]) -> Vec<Item<usize>> {
    labels
        .iter()
        .enumerate()
        .map(|(place, label)| Item::new(place, label.as_ref()))
        .collect()
}

pub(super) fn is_yes(entry: &str) -> bool {
    ["y", "yes", "/yes"].contains(&entry.to_lowercase().as_str())
}

impl Console<'_> {
    /// Lists some items, and asks until one is named. An empty line is `None`.
    pub(super) fn pick<C: Clone>(
        &mut self,
        items: &[Item<C>],
        question: &str,
    ) -> Result<Option<C>, PlainExit> {
        self.say_all(item_lines(items))?;
        self.pick_unlisted(items, question)
    }

    /// The same, for items that are listed only when the player asks.
    pub(super) fn pick_unlisted<C: Clone>(
        &mut self,
        items: &[Item<C>],
        question: &str,
    ) -> Result<Option<C>, PlainExit> {
        loop {
            match self.ask(question)?.as_str() {
                "" => return Ok(None),
                LIST => self.say_all(item_lines(items))?,
                HELP => self.say_all(item_help(items))?,
                entry => match item_named(entry, &Vec::from_iter(items)) {
                    Ok(item) => return Ok(Some(item.choice.clone())),
                    Err(why) => self.say(why)?,
                },
            }
        }
    }

    /// The same, where an empty line goes back.
    pub(super) fn pick_or_back<C: Clone>(&mut self, items: &[Item<C>]) -> Result<C, PlainExit> {
        self.pick(items, CHOOSE_OR_BACK)?.ok_or(PlainExit::Back)
    }

    /// The place of one of some choices. An empty line stands for the default or, with none, goes back.
    pub(crate) fn choose_or(
        &mut self,
        choices: &[impl AsRef<str>],
        question: &str,
        default: Option<usize>,
    ) -> Result<usize, PlainExit> {
        let items = places(choices);
        self.pick(&items, question)?
            .or(default)
            .ok_or(PlainExit::Back)
    }

    pub(super) fn choose(
        &mut self,
        choices: &[impl AsRef<str>],
        question: &str,
    ) -> Result<usize, PlainExit> {
        self.choose_or(choices, question, None)
    }

    pub(super) fn choose_game(&mut self, question: &str) -> Result<GameId, PlainExit> {
        Ok(GameId::ALL[self.choose(&GameId::ALL.map(GameId::name), question)?])
    }

    /// Asks until the answer is a yes or a no. An empty line is a no.
    pub(super) fn confirm(&mut self, question: &str) -> Result<bool, PlainExit> {
        loop {
            self.say(question)?;
            match self.ask("Type yes or no")?.to_lowercase().as_str() {
                entry if is_yes(entry) => return Ok(true),
                "" | "n" | "no" | "/no" => return self.say("Nothing has changed.").map(|()| false),
                _ => {}
            }
        }
    }
}

//! Asks about the rows of a form, and for texts.

use std::fmt::Display;

use super::choosing::{ABOUT_MENUS, is_yes, item_help, item_lines, item_named, places};
use super::console::{HELP, LIST, Told};
use super::{Console, PlainExit};
use crate::engine::{Change, Entry, Row};
use crate::menus::{Field, Item, TextQuestion};

/// Typed to empty a text, since an empty line keeps it.
const NONE: &str = "none";

/// A row with more choices than this, such as a month of dates, lists them only when asked.
const MOST_LISTED: usize = 20;

/// What a player does at a form.
pub(super) enum FormAnswer {
    Done,
    Change(usize, Change),
    /// They have typed the form's own word.
    Word,
}

impl Console<'_> {
    /// Tells the rows that have changed, and asks what to do next.
    pub(super) fn ask_about(
        &mut self,
        rows: &[Row],
        told: &mut Told,
        question: &str,
        word: Option<&str>,
    ) -> Result<FormAnswer, PlainExit> {
        let item = |(place, row): (usize, &Row)| {
            Item::new(place, &row.label)
                .detail(row.value())
                .about(row.note)
        };
        let items: Vec<Item<usize>> = rows.iter().enumerate().map(item).collect();
        loop {
            told.say_changes(self, item_lines(&items))?;
            match self.ask(question)?.as_str() {
                entry if entry.is_empty() || is_yes(entry) => return Ok(FormAnswer::Done),
                LIST => told.forget(),
                HELP => self.say_all(item_help(&items))?,
                entry if word.is_some_and(|word| entry.eq_ignore_ascii_case(word)) => {
                    return Ok(FormAnswer::Word);
                }
                // There is no number to offer, and the question says what to type.
                _ if items.is_empty() => {}
                entry => match item_named(entry, &Vec::from_iter(&items)) {
                    Ok(&Item { choice: row, .. }) => match self.ask_for(&rows[row]) {
                        Err(PlainExit::Back) => {}
                        change => return Ok(FormAnswer::Change(row, change?)),
                    },
                    Err(why) => self.say(why)?,
                },
            }
        }
    }

    fn ask_for(&mut self, row: &Row) -> Result<Change, PlainExit> {
        Ok(match &row.entry {
            Entry::Choice { choices, chosen } if choices.len() > MOST_LISTED => {
                let (first, last) = (&choices[0], &choices[choices.len() - 1]);
                self.say(format!(
                    "There are {} choices, from {first} to {last}.",
                    choices.len()
                ))?;
                let question = format!("Type one, or /list, or Enter for {}", row.value());
                Change::Choice(
                    self.pick_unlisted(&places(choices), &question)?
                        .unwrap_or(*chosen),
                )
            }
            Entry::Choice { choices, chosen } => {
                let question = format!("{}, or Enter for {}", row.label, row.value());
                Change::Choice(self.choose_or(choices, &question, Some(*chosen))?)
            }
            Entry::Text { text, if_empty, .. } => {
                let field = Field {
                    label: row.label.clone(),
                    text: text.clone(),
                    if_empty: if_empty.clone(),
                };
                Change::Text(self.ask_field(&field, row.note)?)
            }
        })
    }

    /// An empty line keeps the text that is offered.
    pub(super) fn ask_field(&mut self, field: &Field, help: &str) -> Result<String, PlainExit> {
        let Field {
            label,
            text,
            if_empty,
        } = field;
        let may_be_emptied = !text.is_empty() && !if_empty.is_empty();
        let question = match (text.as_str(), if_empty.as_str()) {
            ("", "") => label.clone(),
            ("", _) => format!("{label} ({if_empty})"),
            (_, "") => format!("{label}, or Enter for {text}"),
            _ => format!("{label}, or Enter for {text}, or {NONE}"),
        };
        loop {
            match self.ask(&question)? {
                entry if entry.is_empty() => return Ok(text.clone()),
                entry if may_be_emptied && entry.eq_ignore_ascii_case(NONE) => {
                    return Ok(String::new());
                }
                entry if [HELP, LIST].contains(&entry.as_str()) => {
                    self.say(if help.is_empty() { ABOUT_MENUS } else { help })?
                }
                entry => return Ok(entry),
            }
        }
    }

    /// Asks for each text in turn, and again at once for one that `check` refuses. `take` is given
    /// them all, and may still refuse one by its place.
    pub(super) fn ask_texts<T, E: Display>(
        &mut self,
        question: &TextQuestion,
        check: impl Fn(usize, &str) -> Result<(), E>,
        mut take: impl FnMut(&[String]) -> Result<T, (usize, E)>,
    ) -> Result<T, PlainExit> {
        let TextQuestion {
            title,
            help,
            fields,
        } = question;
        self.say_all([title, help])?;
        let mut texts: Vec<String> = Vec::new();
        while let Some(field) = fields.get(texts.len()) {
            let typed = self.ask_field(field, help)?;
            match check(texts.len(), &typed) {
                Ok(()) => texts.push(typed),
                Err(why) => self.say(why)?,
            }
        }
        loop {
            match take(&texts) {
                Ok(taken) => return Ok(taken),
                Err((field, why)) => {
                    self.say(why)?;
                    texts[field] = self.ask_field(&fields[field], help)?;
                }
            }
        }
    }

    /// The same for a question with one answer.
    pub(super) fn ask_text<T, E: Display>(
        &mut self,
        question: &TextQuestion,
        mut take: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<T, PlainExit> {
        self.ask_texts(
            question,
            |_, _| Ok(()),
            |texts| take(&texts[0]).map_err(|why| (0, why)),
        )
    }
}

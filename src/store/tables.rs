//! The Tip Calculator's open tables.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::disk::{not_saving, parse, text_file, toml_text};
use super::retries::Save;
use super::storage::WriteLock;
use super::{Backing, Owner};
use crate::content::{FileError, FileProblem, built_in_menu};
use crate::engine::{FORMAT, RecordId};
use crate::games::tip::{Item, Table};

/// A table's file.
#[derive(Serialize, Deserialize)]
struct TableFile {
    format: u32,
    table: Table,
}

/// A menu to order from. A waiter's own is kept whole, so that it outlasts its file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Menu {
    /// As it was typed, or empty for the built-in menu.
    pub path: String,
    pub items: Vec<Item>,
}

/// The file of a waiter's own menu.
#[derive(Serialize, Deserialize)]
struct MenuFile {
    format: u32,
    menu: Menu,
}

/// A table that is saved after every change.
pub(crate) struct SavedTable {
    table: Table,
    id: RecordId,
    tables: Tables,
    /// Taken at the first change, so that looking at a table locks nobody out.
    lock: Option<WriteLock>,
    /// Why the last save failed.
    pub save_error: Option<String>,
}

const FOLDER: &str = "tables";
const MENU_FILE: &str = "menu.toml";
/// The most tables that a guest of a server may have open.
const MOST_FOR_A_GUEST: usize = 100;

fn file_name(id: &RecordId) -> String {
    format!("{FOLDER}/{id}.toml")
}

fn parse_table(name: &str, text: &str) -> Result<(Table, RecordId), FileProblem> {
    let TableFile { table, .. } = parse(text)?;
    let stem = name[FOLDER.len() + 1..].trim_end_matches(".toml");
    let id = stem.to_owned().try_into().map_err(FileProblem::new)?;
    if !table.is_sound() {
        return Err(FileProblem::new(
            "has an amount that is too large, or an order for a guest who is not there",
        ));
    }
    Ok((table, id))
}

/// A player's open tables.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(super) backing: Backing,
}

impl Tables {
    fn read(&self, name: &str) -> Result<Option<(Table, RecordId)>, FileError> {
        let documents = &self.backing.documents;
        let parsed = documents.read(name)?.map(|text| parse_table(name, &text));
        parsed
            .transpose()
            .map_err(|problem| problem.in_file(&documents.path(name)))
    }

    /// The open tables, the oldest first, and the files that could not be read.
    pub(crate) fn all(&self) -> (Vec<SavedTable>, Vec<FileError>) {
        let names = match self.backing.documents.list(FOLDER) {
            Ok(names) => names,
            Err(problem) => return (Vec::new(), vec![problem]),
        };
        let mut tables = Vec::new();
        let mut problems = Vec::new();
        for name in names {
            match self.read(&name) {
                Ok(Some((table, id))) => tables.push(SavedTable {
                    table,
                    id,
                    tables: self.clone(),
                    lock: None,
                    save_error: None,
                }),
                Ok(None) => {}
                Err(problem) => problems.push(problem),
            }
        }
        (tables, problems)
    }

    fn own_menu(&self) -> Result<Option<Menu>, FileError> {
        let documents = &self.backing.documents;
        let file = documents
            .read(MENU_FILE)?
            .map(|text| parse::<MenuFile>(&text))
            .transpose();
        Ok(file
            .map_err(|problem| problem.in_file(&documents.path(MENU_FILE)))?
            .map(|file| file.menu))
    }

    /// Remembers a menu or, with none, goes back to the built-in one.
    pub(crate) fn keep_menu(&self, menu: Option<Menu>) -> Result<(), String> {
        let documents = &self.backing.documents;
        let kept = match menu {
            Some(menu) => toml_text(&MenuFile {
                format: FORMAT,
                menu,
            })
            .and_then(|text| documents.write(MENU_FILE, &text)),
            None if documents.exists(MENU_FILE) => documents.remove(MENU_FILE),
            None => Ok(()),
        };
        kept.map_err(|error| not_saving(&error))
    }

    /// The menu to order from, and why it is not the waiter's own if that cannot be read.
    pub(crate) fn menu(&self) -> (Menu, Option<FileError>) {
        let built_in = || Menu {
            path: String::new(),
            items: built_in_menu(),
        };
        match self.own_menu() {
            Ok(own) => (own.unwrap_or_else(built_in), None),
            Err(problem) => (built_in(), Some(problem)),
        }
    }

    /// Why another table may not be opened, if the player is a guest who has the most allowed.
    pub(crate) fn limit_reached(&self) -> Option<String> {
        let is_full = self.backing.owner == Owner::Guest
            && self
                .backing
                .documents
                .list(FOLDER)
                .is_ok_and(|names| names.len() >= MOST_FOR_A_GUEST);
        is_full.then(|| format!("A guest may keep {MOST_FOR_A_GUEST} tables. Close one first."))
    }
}

impl SavedTable {
    /// Nothing is written until the first change.
    pub(crate) fn new(tables: &Tables, table: Table) -> Self {
        Self {
            table,
            id: tables.backing.clock.new_id(),
            tables: tables.clone(),
            lock: None,
            save_error: None,
        }
    }

    /// A copy of `blank`, called the first of "Table 1", "Table 2" and so on that is not taken.
    pub(crate) fn numbered(
        tables: &Tables,
        blank: &Table,
        taken: impl Iterator<Item = String>,
    ) -> Self {
        let taken: Vec<String> = taken.collect();
        let name = (1..)
            .map(|number| format!("Table {number}"))
            .find(|name| !taken.contains(name));
        Self::new(
            tables,
            Table {
                name: name.unwrap_or_default(),
                ..blank.clone()
            },
        )
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Makes a change and saves it. If another copy has this table open, or has changed it,
    /// this one goes on under a new id, so that neither loses anything.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Table) -> T) -> T {
        let mut changed = self.table.clone();
        let result = change(&mut changed);
        if changed == self.table {
            return result;
        }
        if self.lock.is_none() {
            self.lock = self.tables.backing.documents.lock(&self.id);
            if self.lock.is_none() || !self.is_current() {
                self.id = self.tables.backing.clock.new_id();
                self.lock = self.tables.backing.documents.lock(&self.id);
            }
        }
        self.table = changed;
        self.save_error = self.pending_save()().err().map(|error| not_saving(&error));
        result
    }

    fn pending_save(&self) -> Save {
        let name = file_name(&self.id);
        let documents = Arc::clone(&self.tables.backing.documents);
        let file = TableFile {
            format: FORMAT,
            table: self.table.clone(),
        };
        Box::new(move || documents.write(&name, &toml_text(&file)?))
    }

    /// Whether the file holds nothing that this copy has not shown.
    fn is_current(&self) -> bool {
        let stored = self.tables.read(&file_name(&self.id));
        stored.is_ok_and(|stored| stored.is_none_or(|(table, _)| table == self.table))
    }

    /// Removes the table, or says why it stays.
    pub(crate) fn close(&mut self) -> Result<(), String> {
        self.remove()
            .map_err(|error| format!("The table stays open: {error}."))?;
        self.save_error = None;
        Ok(())
    }

    fn remove(&mut self) -> io::Result<()> {
        if self.lock.take().is_none() && !self.is_current() {
            return Err(io::Error::other("it has been changed in another window"));
        }
        let backing = &self.tables.backing;
        let name = file_name(&self.id);
        if !backing.documents.exists(&name) {
            return Ok(());
        }
        backing.remove_unless_open(&self.id, || backing.documents.remove(&name))
    }

    /// Writes the bill as a text file, and says where it is or why it is not.
    pub(crate) fn save_bill(&self) -> Result<String, String> {
        if self.tables.backing.owner == Owner::Guest {
            return Err("A guest has no files here. The table itself is kept.".into());
        }
        let title = format!(
            "{}, {}",
            self.table.name,
            self.tables.backing.clock.now().strftime("%Y-%m-%d %H:%M")
        );
        let lines = [vec![title, String::new()], self.table.itemised()].concat();
        let Backing {
            documents, clock, ..
        } = &self.tables.backing;
        let name = format!("bills/bill-{}.txt", clock.new_id());
        documents
            .write(&name, &text_file(&lines))
            .map_err(|error| not_saving(&error))?;
        Ok(format!(
            "The bill is in {}",
            documents.path(&name).display()
        ))
    }
}

impl Drop for SavedTable {
    fn drop(&mut self) {
        if self.save_error.is_some() {
            self.tables.backing.failed_saves.try_or_keep(
                "table",
                self.pending_save(),
                self.lock.take(),
            );
        }
    }
}

//! The Tip Calculator's open tables.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk::{not_saving, parse, read_own, text_file, toml_files, toml_text, write_whole};
use super::locks::WriteLock;
use super::owner::MOST_TABLES;
use super::retries::Save;
use super::{DataDir, Owner};
use crate::content::{FileError, FileProblem};
use crate::engine::{FORMAT, RecordId};
use crate::games::tip::Table;

/// A table's file.
#[derive(Serialize, Deserialize)]
struct TableFile {
    format: u32,
    table: Table,
}

/// A table that is written to disk after every change.
pub(crate) struct SavedTable {
    table: Table,
    id: RecordId,
    tables: Tables,
    /// Taken at the first change, so that looking at a table locks nobody out.
    lock: Option<WriteLock>,
    /// Why the last save failed.
    pub save_error: Option<String>,
}

fn read_table(path: &Path) -> Result<(Table, RecordId), FileError> {
    let text = read_own(path)?;
    let read = || {
        let TableFile { table, .. } = parse(&text)?;
        let id = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
            .try_into()
            .map_err(FileProblem::new)?;
        if !table.is_sound() {
            return Err(FileProblem::new(
                "has an amount that is too large, or an order for a guest who is not there",
            ));
        }
        Ok((table, id))
    };
    read().map_err(|mistake| mistake.in_file(path))
}

/// The folder of open tables.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(super) dir: DataDir,
}

impl Tables {
    fn folder(&self) -> PathBuf {
        self.dir.path.join("tables")
    }

    fn table_path(&self, id: &RecordId) -> PathBuf {
        self.folder().join(format!("{id}.toml"))
    }

    /// The open tables, the oldest first, and the files that could not be read.
    pub(crate) fn all(&self) -> (Vec<SavedTable>, Vec<FileError>) {
        let mut paths = match toml_files(&self.folder()) {
            Ok(paths) => paths,
            Err(problem) => return (Vec::new(), vec![problem]),
        };
        paths.sort();
        let mut tables = Vec::new();
        let mut problems = Vec::new();
        for path in paths {
            match read_table(&path) {
                Ok((table, id)) => tables.push(SavedTable {
                    table,
                    id,
                    tables: self.clone(),
                    lock: None,
                    save_error: None,
                }),
                Err(problem) => problems.push(problem),
            }
        }
        (tables, problems)
    }
}

impl SavedTable {
    /// Nothing is written until the first change.
    pub(crate) fn new(tables: &Tables, table: Table) -> Self {
        Self {
            table,
            id: tables.dir.clock.new_id(),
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
            self.lock = self.tables.dir.locks.take(&self.id);
            if self.lock.is_none() || !self.is_current() {
                self.id = self.tables.dir.clock.new_id();
                self.lock = self.tables.dir.locks.take(&self.id);
            }
        }
        self.table = changed;
        self.save_error = self.pending_save()().err().map(|error| not_saving(&error));
        result
    }

    fn pending_save(&self) -> Save {
        let path = self.tables.table_path(&self.id);
        let file = TableFile {
            format: FORMAT,
            table: self.table.clone(),
        };
        let is_one_too_many = !path.exists()
            && self
                .tables
                .dir
                .owner
                .has_used_up(MOST_TABLES, &[self.tables.folder()]);
        Box::new(move || {
            if is_one_too_many {
                return Err(io::Error::other(format!(
                    "a guest may keep {MOST_TABLES} tables"
                )));
            }
            write_whole(&path, &toml_text(&file)?)
        })
    }

    /// Whether the file holds nothing that this copy has not shown.
    fn is_current(&self) -> bool {
        let path = self.tables.table_path(&self.id);
        !path.exists() || read_table(&path).is_ok_and(|(table, _)| table == self.table)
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
        let path = self.tables.table_path(&self.id);
        if path.exists() {
            self.tables.dir.locks.remove_file(&path, &self.id)
        } else {
            Ok(())
        }
    }

    /// Writes the bill as a text file, and says where it is or why it is not.
    pub(crate) fn save_bill(&self) -> Result<String, String> {
        if self.tables.dir.owner == Owner::Guest {
            return Err("A guest has no files here. The table itself is kept.".into());
        }
        let title = format!(
            "{}, {}",
            self.table.name,
            self.tables.dir.clock.now().strftime("%Y-%m-%d %H:%M")
        );
        let lines = [vec![title, String::new()], self.table.itemised()].concat();
        let path = self
            .tables
            .dir
            .path
            .join("bills")
            .join(format!("bill-{}.txt", self.tables.dir.clock.new_id()));
        write_whole(&path, &text_file(&lines)).map_err(|error| not_saving(&error))?;
        Ok(format!("The bill is in {}", path.display()))
    }
}

impl Drop for SavedTable {
    fn drop(&mut self) {
        if self.save_error.is_some() {
            self.tables.dir.failed_saves.try_or_keep(
                "table",
                self.pending_save(),
                self.lock.take(),
            );
        }
    }
}

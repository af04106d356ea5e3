//! The Tip Calculator's open tables.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Claim, Store, check_format, not_saving, parse, toml_files, write_whole};
use crate::content::{FileError, Mistake, read_text};
use crate::engine::{FORMAT, RecordId};
use crate::games::tip::Table;

#[derive(Serialize, Deserialize)]
struct TableFile {
    format: u32,
    table: Table,
}

/// A table that is written to disk after every change.
pub(crate) struct SavedTable {
    table: Table,
    id: RecordId,
    /// Taken at the first change, so that looking at a table locks nobody out.
    claim: Option<Claim>,
    /// Why the last save failed.
    pub trouble: Option<String>,
}

fn read_table(path: &Path) -> Result<SavedTable, FileError> {
    let text = read_text(path)?;
    let read = || {
        check_format(&text)?;
        let TableFile { table, .. } = parse(&text)?;
        let id = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
            .try_into()
            .map_err(Mistake::new)?;
        if !table.is_sound() {
            return Err(Mistake::new(
                "has an amount that is too large, or an order for a guest who is not there",
            ));
        }
        Ok(SavedTable { table, id, claim: None, trouble: None })
    };
    read().map_err(|mistake| mistake.in_file(path))
}

impl Store {
    fn table_path(&self, id: &RecordId) -> PathBuf {
        self.data.join("tables").join(format!("{id}.toml"))
    }

    /// The open tables, the oldest first, and the files that could not be read.
    pub(crate) fn tables(&self) -> (Vec<SavedTable>, Vec<FileError>) {
        let mut paths: Vec<PathBuf> = toml_files(&self.data.join("tables")).collect();
        paths.sort();
        let mut tables = Vec::new();
        let mut problems = Vec::new();
        for path in paths {
            match read_table(&path) {
                Ok(table) => tables.push(table),
                Err(problem) => problems.push(problem),
            }
        }
        (tables, problems)
    }
}

impl SavedTable {
    /// Nothing is written until the first change.
    pub(crate) fn new(store: &Store, table: Table) -> Self {
        Self { table, id: store.new_id(), claim: None, trouble: None }
    }

    /// A copy of `blank`, called the first of "Table 1", "Table 2" and so on that is not taken.
    pub(crate) fn numbered(
        store: &Store,
        blank: &Table,
        taken: impl Iterator<Item = String>,
    ) -> Self {
        let taken: Vec<String> = taken.collect();
        let name = (1..).map(|number| format!("Table {number}")).find(|name| !taken.contains(name));
        Self::new(store, Table { name: name.unwrap_or_default(), ..blank.clone() })
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Makes a change and saves it. If another copy has this table open, or has changed it,
    /// this one goes on under a new id, so that neither loses anything.
    pub(crate) fn change<T>(&mut self, store: &Store, change: impl FnOnce(&mut Table) -> T) -> T {
        let mut changed = self.table.clone();
        let result = change(&mut changed);
        if changed == self.table {
            return result;
        }
        if self.claim.is_none() {
            self.claim = store.claim(&self.id).filter(|_| self.is_current(store));
            if self.claim.is_none() {
                self.id = store.new_id();
                self.claim = store.claim(&self.id);
            }
        }
        self.table = changed;
        let text = toml::to_string(&TableFile { format: FORMAT, table: self.table.clone() })
            .map_err(io::Error::other);
        self.trouble = text
            .and_then(|text| write_whole(&store.table_path(&self.id), &text))
            .err()
            .map(|error| not_saving(&error));
        result
    }

    /// Whether the file holds nothing that this copy has not shown.
    fn is_current(&self, store: &Store) -> bool {
        let path = store.table_path(&self.id);
        !path.exists() || read_table(&path).is_ok_and(|saved| saved.table == self.table)
    }

    /// Removes the table, or says why it stays.
    pub(crate) fn close(&mut self, store: &Store) -> Result<(), String> {
        self.remove(store).map_err(|error| format!("The table stays open: {error}."))
    }

    fn remove(&mut self, store: &Store) -> io::Result<()> {
        if self.claim.take().is_none() && !self.is_current(store) {
            return Err(io::Error::other("it has been changed in another window"));
        }
        let path = store.table_path(&self.id);
        if path.exists() { store.remove(&path, &self.id) } else { Ok(()) }
    }

    /// Writes the bill as a text file, and says where it is or why it is not.
    pub(crate) fn save_bill(&self, store: &Store) -> Result<String, String> {
        let top = vec![
            format!("{}, {}", self.table.name, store.now().strftime("%Y-%m-%d %H:%M")),
            String::new(),
        ];
        let path = store.keep(
            "bills",
            &format!("bill-{}", store.new_id()),
            &[top, self.table.bill_lines(usize::MAX)].concat(),
        );
        path.map(|path| format!("The bill is in {}", path.display()))
            .map_err(|error| not_saving(&error))
    }
}

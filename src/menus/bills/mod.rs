//! The Tip Calculator: the open tables, and what can be done at one of them.

pub(crate) mod dishes;
mod questions;

use strum::VariantArray;

pub(crate) use self::questions::TipQuestion;
use super::TextQuestion;
use crate::content::{self, Columns, FileError, Reading, Source};
use crate::games::tip::{Item, Table};
use crate::store::{Menu, Owner, SavedTable, Store};
use crate::text;

/// Something to do at a table.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub(crate) enum BillTask {
    /// Corrects a guest or, at an empty table, seats the first ones.
    Edit,
    Add,
    Order,
    Paid,
    Rates,
    Remove,
    SaveBill,
    Undo,
    Redo,
    NewTable,
    CloseTable,
    OtherTable,
    OwnMenu,
}

/// The open tables, one of which is being worked on.
pub(crate) struct Bills {
    store: Store,
    pub open: Vec<SavedTable>,
    pub at: usize,
    pub menu: Menu,
    blank: Table,
    /// The tables that have been closed since any other was changed, the latest last.
    closed: Vec<Table>,
}

impl Bills {
    /// With the files that could not be read. If no table is open, one must be added.
    pub(crate) fn read(store: &Store, blank: Table) -> (Self, Vec<FileError>) {
        let (open, mut problems) = store.tables.all();
        let (menu, problem) = store.tables.menu();
        problems.extend(problem);
        (
            Self {
                store: store.clone(),
                open,
                at: 0,
                menu,
                blank,
                closed: Vec::new(),
            },
            problems,
        )
    }

    pub(crate) fn saved(&self) -> &SavedTable {
        &self.open[self.at]
    }

    pub(crate) fn table(&self) -> &Table {
        self.saved().table()
    }

    pub(crate) fn can_reopen(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Why a task cannot be done now, if it cannot.
    pub(crate) fn refusal(&self, task: BillTask) -> Option<&'static str> {
        match task {
            BillTask::Add
            | BillTask::Order
            | BillTask::Paid
            | BillTask::Rates
            | BillTask::Remove
            | BillTask::SaveBill => self
                .table()
                .guests
                .is_empty()
                .then_some("The table has no guests yet."),
            BillTask::Undo => (!self.can_reopen() && !self.saved().can_undo())
                .then_some("There is nothing to undo."),
            BillTask::Redo => (!self.saved().can_redo()).then_some("There is nothing to redo."),
            BillTask::OtherTable => (self.open.len() < 2).then_some("No other table is open."),
            BillTask::OwnMenu => (self.store.owner() == Owner::Guest)
                .then_some("A guest has no files on this server."),
            BillTask::Edit | BillTask::NewTable | BillTask::CloseTable => None,
        }
    }

    /// Turns to a new table, which is stored at its first change.
    pub(crate) fn add_table(&mut self) {
        let taken = self.open.iter().map(|saved| saved.table().name.clone());
        self.open
            .push(SavedTable::numbered(&self.store.tables, &self.blank, taken));
        self.at = self.open.len() - 1;
    }

    /// Does something to the table, with the menu to hand.
    pub(crate) fn work<T, E>(
        &mut self,
        act: impl FnOnce(&mut SavedTable, &[Item]) -> Result<T, E>,
    ) -> Result<T, E> {
        let before = self.table().clone();
        let outcome = act(&mut self.open[self.at], &self.menu.items)?;
        if *self.table() != before {
            self.closed.clear();
        }
        Ok(outcome)
    }

    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Table)) -> Result<(), String> {
        self.work(|saved, _| saved.change(change))
    }

    pub(crate) fn seat_sample(&mut self) -> Result<(), String> {
        self.work(|saved, menu| saved.change(|table| table.seat_sample(menu)))
    }

    /// What to ask before a guest is removed, or why they cannot be.
    pub(crate) fn removal_question(&self, guest: usize) -> Result<String, String> {
        self.table().may_remove(guest)?;
        Ok(format!("Remove {}?", self.table().guests[guest].name))
    }

    pub(crate) fn remove_guest(&mut self, guest: usize) -> Result<(), String> {
        self.work(|saved, _| saved.try_change(|table| table.remove_guest(guest)))
    }

    pub(crate) fn closing_question(&self) -> String {
        format!("Close {}, with its guests and orders?", self.table().name)
    }

    /// Turns to the first table that is left. If there is none, one must be added.
    pub(crate) fn close(&mut self) -> Result<(), String> {
        self.open[self.at].close()?;
        self.closed.push(self.open.remove(self.at).table().clone());
        self.at = 0;
        Ok(())
    }

    /// Opens the table that was closed last, if there is one, and says so.
    pub(crate) fn reopen(&mut self) -> Option<String> {
        let table = self.closed.pop()?;
        let line = format!("{} is open again.", table.name);
        // An empty table may have been opened in its place.
        self.open
            .retain(|saved| !saved.table().guests.is_empty() || saved.can_undo());
        self.open
            .push(SavedTable::reopened(&self.store.tables, table));
        self.at = self.open.len() - 1;
        Some(line)
    }

    pub(crate) fn undo(&mut self) -> Result<String, String> {
        self.step("Undone.", SavedTable::undo)
    }

    pub(crate) fn redo(&mut self) -> Result<String, String> {
        self.step("Redone.", SavedTable::redo)
    }

    /// Says what it has done to the total.
    fn step(
        &mut self,
        done: &str,
        step: fn(&mut SavedTable) -> Result<(), String>,
    ) -> Result<String, String> {
        let total = |table: &Table| table.currency.show(table.bill().total_cents);
        let was = total(self.table());
        step(&mut self.open[self.at])?;
        Ok(match total(self.table()) {
            now if now == was => done.into(),
            now => format!("{done} The bill was {was}, and is now {now}."),
        })
    }

    /// If the table's tax or currency is no longer as it was, new tables get the same. Returns
    /// whether they do, so that the settings can follow.
    pub(crate) fn pass_on_rates(&mut self, mut before: Table) -> bool {
        let is_changed = before.copy_rates(self.table());
        if is_changed {
            self.blank.copy_rates(&before);
        }
        is_changed
    }

    /// Orders from a menu from now on or, with none, from the built-in one.
    pub(crate) fn use_menu(&mut self, own: Option<Menu>) -> Result<String, String> {
        self.menu = own.clone().unwrap_or_else(|| Menu {
            path: String::new(),
            items: content::built_in_menu(),
        });
        self.store.tables.keep_menu(own)?;
        Ok(format!(
            "The menu has {}.",
            text::count(self.menu.items.len(), "item")
        ))
    }
}

pub(crate) fn own_menu_question(path: &str) -> TextQuestion {
    TextQuestion::new(
        "Your own menu",
        "Recess keeps it for next time. Leave this empty for the built-in menu.",
    )
    .with("File", path, "a text, Excel or Word file")
}

pub(crate) fn read_menu(typed_path: &str, columns: &Columns) -> Reading<Vec<Item>> {
    match content::typed_path(typed_path).and_then(|path| Source::read(&path)) {
        Ok(source) => content::menu(&source, columns),
        Err(error) => Reading {
            preview: Default::default(),
            loaded: Err(error),
        },
    }
}

pub(crate) fn read_corrected_menu(lines: String) -> Reading<Vec<Item>> {
    content::corrected_menu(&Source::typed("The menu", lines))
}

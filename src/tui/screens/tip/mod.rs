//! The Tip Calculator: the open tables, and the bill of one of them.

mod draw;
mod menu_choice;
mod orders;

use std::cell::Cell;
use std::time::Duration;

use ratatui::layout::Rect;
use strum::VariantArray;

use self::menu_choice::{MenuChoice, Outcome};
use self::orders::Orders;
use crate::catalogue::Guide;
use crate::engine::Tone;
use crate::games::tip::{RATES_ARE_KEPT, Table};
use crate::menus::bills::{BillTask, Bills, TipQuestion};
use crate::opening::MenuInDoubt;
use crate::store::{Binding, Owner};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, Dialog};

const UNDO: Action = Action::Bound(Binding::Undo);
const REDO: Action = Action::Bound(Binding::Redo);

/// How often to look for another window's changes, so that an outdated total is not paid.
const CATCH_UP_EVERY: Duration = Duration::from_secs(1);

fn offer_undo(done: &str, context: &mut Context) {
    let undo = context.how_to(UNDO.to("undo"));
    context.say(Tone::Plain, format!("{done} {undo} to take that back."));
}

/// What is open over the bill.
enum Popup {
    Dialog(TipQuestion, Dialog),
    Orders(Orders),
    Menu(Box<MenuChoice>),
}

/// The screen of the Tip Calculator.
pub(crate) struct TipScreen {
    /// It always has a table.
    bills: Bills,
    cursor: Cursor,
    popup: Option<Popup>,
    /// What another window has done to the table, until the next key.
    notice: Option<String>,
    /// Whether the table on screen is the one that a key would act on.
    is_drawn: Cell<bool>,
}

impl TipScreen {
    pub(crate) fn new(blank: Table, in_doubt: Option<MenuInDoubt>, context: &mut Context) -> Self {
        let (bills, problems) = Bills::read(&context.store, blank);
        if let Some(problem) = problems.first() {
            context.refuse(format!("{problem}. It is left as it is."));
        }
        if in_doubt.is_none() {
            context.first_tip(Guide::tip());
        }
        let mut tables = Self {
            bills,
            cursor: Cursor(0),
            popup: None,
            notice: None,
            is_drawn: Cell::new(true),
        };
        if tables.bills.open.is_empty() {
            tables.add_table();
        }
        if let Some(MenuInDoubt { path, columns, .. }) = in_doubt {
            tables.popup = Some(Popup::Menu(Box::new(MenuChoice::checking(
                path, columns, context,
            ))));
        }
        tables
    }

    fn table(&self) -> &Table {
        self.bills.table()
    }

    fn command(&self, task: BillTask) -> Command {
        let bound = |binding: Binding, label: &'static str| Action::Bound(binding).to(label);
        match task {
            BillTask::Edit if self.table().guests.is_empty() => Action::Confirm.to("seat guests"),
            BillTask::Edit => Action::Confirm.to("edit"),
            BillTask::Add => Action::ADD.to("add"),
            BillTask::Order => bound(Binding::Order, "order"),
            BillTask::Paid => bound(Binding::Paid, "paid"),
            BillTask::Rates => bound(Binding::Rates, "tip and tax"),
            BillTask::Remove => Action::DELETE.to("remove"),
            BillTask::SaveBill => bound(Binding::SaveBill, "save bill"),
            BillTask::Undo if self.bills.can_reopen() => UNDO.to("reopen the table"),
            BillTask::Undo => UNDO.to("undo"),
            BillTask::Redo => REDO.to("redo"),
            BillTask::NewTable => bound(Binding::NewTable, "new table"),
            BillTask::CloseTable => bound(Binding::CloseTable, "close table"),
            BillTask::OtherTable => Action::Next.to("table"),
            BillTask::OwnMenu => bound(Binding::Menu, "your own menu"),
        }
    }

    /// The commands of those tasks that can be done now.
    fn commands_for(&self, tasks: &[BillTask]) -> Vec<Command> {
        let possible = tasks
            .iter()
            .filter(|&&task| self.bills.refusal(task).is_none());
        possible.map(|&task| self.command(task)).collect()
    }

    fn add_table(&mut self) {
        self.bills.add_table();
        self.cursor = Cursor(0);
        self.ask(TipQuestion::Guests);
    }

    fn turn_to(&mut self, table: usize) {
        self.bills.at = table;
        self.cursor = Cursor(0);
    }

    fn ask(&mut self, asking: TipQuestion) {
        self.popup = Some(Popup::Dialog(asking, asking.form(self.table()).into()));
    }

    /// Does something to the table. `None` if another window has changed that first, and all that was
    /// about the table as it stood has been dropped.
    fn with_table<T>(&mut self, act: impl FnOnce(&mut Bills) -> Result<T, String>) -> Option<T> {
        let chosen = self
            .table()
            .guests
            .get(self.cursor.0)
            .map(|guest| guest.name.clone());
        let why = match act(&mut self.bills) {
            Ok(outcome) => return Some(outcome),
            Err(why) => why,
        };
        self.move_cursor_to(chosen.as_deref());
        let dropped = self.popup.take_if(|popup| {
            !matches!(
                popup,
                Popup::Dialog(TipQuestion::NewGuest, _) | Popup::Menu(_)
            )
        });
        self.notice = Some(match dropped {
            Some(Popup::Dialog(..)) => {
                "Another window has changed this table, so your edit was not made.".into()
            }
            _ => why,
        });
        self.is_drawn.set(false);
        None
    }

    /// To the nearest guest of this name or, if there is none, the nearest guest.
    fn move_cursor_to(&mut self, name: Option<&str>) {
        let guests = &self.table().guests;
        let distance = |&place: &usize| {
            (
                Some(guests[place].name.as_str()) != name,
                place.abs_diff(self.cursor.0),
            )
        };
        self.cursor = Cursor((0..guests.len()).min_by_key(distance).unwrap_or(0));
    }

    fn keep_rates(&mut self, before: Table, context: &mut Context) {
        if self.bills.pass_on_rates(before) {
            let kept = context.configure(|config| config.keep_rates(self.table()));
            context.report(kept, RATES_ARE_KEPT);
        }
    }

    fn undo_or_redo(&mut self, action: Action, context: &mut Context) {
        if action == UNDO
            && let Some(line) = self.bills.reopen()
        {
            self.cursor = Cursor(0);
            context.say(Tone::Good, line);
            return;
        }
        let before = self.table().clone();
        let Some(line) = self.with_table(if action == UNDO {
            Bills::undo
        } else {
            Bills::redo
        }) else {
            return;
        };
        self.cursor.0 = self
            .cursor
            .0
            .min(self.table().guests.len().saturating_sub(1));
        context.say(Tone::Good, line);
        self.keep_rates(before, context);
    }

    fn do_task(&mut self, task: BillTask, action: Action, context: &mut Context) -> Transition {
        let guest = self.cursor.0;
        let question = |text: String| {
            Transition::Open(Route::Question {
                about: action,
                text,
            })
        };
        match task {
            BillTask::Edit if self.table().guests.is_empty() => self.ask(TipQuestion::Guests),
            BillTask::Edit => self.ask(TipQuestion::Guest(guest)),
            BillTask::Add => self.ask(TipQuestion::NewGuest),
            BillTask::Order => self.popup = Some(Popup::Orders(Orders::new(guest, self.table()))),
            BillTask::Paid => {
                _ = self.with_table(|bills| bills.change(|table| table.toggle_paid(guest)))
            }
            BillTask::Rates => self.ask(TipQuestion::Rates),
            BillTask::Remove => {
                return self
                    .bills
                    .removal_question(guest)
                    .map_or_else(|why| context.refuse(why), question);
            }
            BillTask::SaveBill => return self.save_bill(context),
            BillTask::Undo | BillTask::Redo => self.undo_or_redo(action, context),
            BillTask::NewTable => match context.store.tables.limit_reached() {
                Some(why) => return context.refuse(why),
                None => self.add_table(),
            },
            BillTask::CloseTable => return question(self.bills.closing_question()),
            BillTask::OtherTable => self.turn_to((self.bills.at + 1) % self.bills.open.len()),
            BillTask::OwnMenu => {
                self.popup = Some(Popup::Menu(Box::new(MenuChoice::asking(
                    &self.bills.menu.path,
                ))))
            }
        }
        Transition::Stay
    }

    fn save_bill(&self, context: &mut Context) -> Transition {
        let saved = self.bills.saved();
        if context.store.owner() == Owner::Guest {
            return context.export("bill.txt", &(saved.receipt().join("\n") + "\n"));
        }
        match saved.save_bill() {
            Ok(done) => context.say(Tone::Good, done),
            Err(why) => context.refuse(why),
        }
    }

    /// The popup stays open unless this action closes or replaces it.
    fn act_in(&mut self, mut popup: Popup, action: Action, context: &mut Context) {
        match (&mut popup, action) {
            (Popup::Menu(choice), _) => match choice.act(action, context) {
                Outcome::Open => {}
                Outcome::Cancelled => return,
                Outcome::Chosen(menu) => {
                    match self.bills.use_menu(menu) {
                        Ok(line) => context.say(Tone::Good, line),
                        Err(why) => context.refuse(why),
                    };
                    return;
                }
            },
            (_, Action::Back) => return,
            (Popup::Dialog(..), UNDO) => return self.undo_or_redo(action, context),
            (Popup::Orders(orders), UNDO | REDO) => {
                self.undo_or_redo(action, context);
                // What was undone may have seated this guest, or another before them.
                if !orders.is_for_one_of(self.table()) {
                    return;
                }
            }
            (Popup::Dialog(TipQuestion::Guests, _), Action::Next) => {
                self.with_table(Bills::seat_sample);
                return;
            }
            (Popup::Dialog(asking, dialog), _) => match (dialog.act(action), *asking) {
                (None, _) => {}
                (Some(texts), asking) => {
                    let is_current = self
                        .with_table(|bills| bills.work(|saved, _| Ok(saved.take_over()?)))
                        .is_some();
                    if !is_current && !matches!(asking, TipQuestion::NewGuest) {
                        return;
                    }
                    let place = asking.place(self.table());
                    let before = self.table().clone();
                    match self
                        .bills
                        .work(|saved, menu| asking.answer(&texts, saved, menu))
                    {
                        Ok(Some(next)) => return self.ask(next),
                        Ok(None) => {
                            // A new guest may be beyond the end of what is shown.
                            if let TipQuestion::NewGuest | TipQuestion::Guest(_) = asking {
                                self.cursor = Cursor(place);
                            }
                            return self.keep_rates(before, context);
                        }
                        Err((field, why)) => {
                            dialog.form.go_to(field);
                            context.refuse(why);
                        }
                    }
                }
            },
            (Popup::Orders(orders), _) => {
                let before = self.table().orders.len();
                if self
                    .with_table(|bills| bills.work(|saved, menu| orders.act(action, saved, menu)))
                    .is_none()
                {
                    return;
                }
                if self.table().orders.len() < before {
                    offer_undo("The dish is off the bill.", context);
                }
            }
        }
        self.popup = Some(popup);
    }
}

impl Screen for TipScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let note = self
            .bills
            .saved()
            .save_error
            .as_ref()
            .map(|save_error| Tone::Bad.say(save_error));
        Chrome {
            exit: "leave",
            note: note.or(self.notice.as_ref().map(|notice| Tone::Heading.say(notice))),
            ..Chrome::of(Guide::tip())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.popup {
            Some(Popup::Dialog(TipQuestion::Guests, dialog)) => {
                let mut commands = dialog.commands();
                commands.push(Action::Next.to("sample table"));
                commands.extend(
                    self.bills
                        .can_reopen()
                        .then(|| self.command(BillTask::Undo)),
                );
                commands
            }
            Some(Popup::Dialog(_, dialog)) => dialog.commands(),
            Some(Popup::Orders(orders)) => [
                orders.commands(),
                self.commands_for(&[BillTask::Undo, BillTask::Redo]),
            ]
            .concat(),
            Some(Popup::Menu(choice)) => choice.commands(),
            None => {
                let mut commands = self.commands_for(BillTask::VARIANTS);
                commands.extend((!self.table().guests.is_empty()).then(|| Keys::UP_DOWN.to_move()));
                commands
            }
        }
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        if self.is_drawn.get() {
            self.notice = None;
        }
        self.update(context);
        false
    }

    fn next_change(&self) -> Option<Duration> {
        Some(CATCH_UP_EVERY)
    }

    fn paste_lines(&mut self, pasted: &str, context: &mut Context) -> bool {
        match &mut self.popup {
            Some(Popup::Menu(choice)) => choice.paste(pasted, context),
            _ => false,
        }
    }

    fn keeps_esc(&self) -> bool {
        self.popup.is_some()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if let Some(popup) = self.popup.take() {
            self.act_in(popup, action, context);
            return Transition::Stay;
        }
        // A key that was meant for the table as it was shown must not fall on another guest.
        if !self.is_drawn.get() && action != Action::ADD {
            return Transition::Stay;
        }
        if let Action::Look(table) = action {
            self.turn_to(table);
        }
        let is_picked = self
            .cursor
            .browse(action, self.table().guests.len())
            .is_some();
        let is_asked_for = |task: &&BillTask| self.command(**task).keys == Keys::One(action);
        match BillTask::VARIANTS.iter().find(is_asked_for) {
            Some(&task) => self.do_task(task, action, context),
            None if is_picked => self.do_task(BillTask::Edit, action, context),
            None => Transition::Stay,
        }
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::DELETE {
            let guest = self.cursor.0;
            if self.with_table(|bills| bills.remove_guest(guest)).is_some() {
                offer_undo("The guest is off the bill.", context);
            }
            self.cursor = Cursor(0);
            return Transition::Stay;
        }
        self.cursor = Cursor(0);
        if let Err(why) = self.bills.close() {
            return context.refuse(why);
        }
        offer_undo("The table is closed.", context);
        if self.bills.open.is_empty() {
            self.add_table();
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.with_table(|bills| bills.work(|saved, _| Ok(saved.catch_up()?)));
        if let Some(Popup::Menu(choice)) = &mut self.popup {
            choice.poll(context);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.is_drawn.set(true);
        self.draw_table(canvas, area);
        match &self.popup {
            Some(Popup::Dialog(_, dialog)) => dialog.draw(canvas, area),
            Some(Popup::Orders(orders)) => {
                orders.draw(canvas, area, self.table(), &self.bills.menu.items)
            }
            Some(Popup::Menu(choice)) => choice.draw(canvas, area),
            None => {}
        }
    }
}

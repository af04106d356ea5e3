//! The Tip Calculator: the open tables, and the bill of one of them.

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::orders::Orders;
use crate::assets::Picture;
use crate::catalogue::Guide;
use crate::content;
use crate::engine::Tone;
use crate::games::tip::{BadAmount, Cents, Guest, Item, Table};
use crate::store::SavedTable;
use crate::text;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::widgets::{Cursor, art, tab};

const ADD: Action = Action::Letter('a');
const ORDER: Action = Action::Letter('o');
const RATES: Action = Action::Letter('t');
const SAMPLE: Action = Action::Letter('s');
const WRITE: Action = Action::Letter('w');
const NEW: Action = Action::Letter('n');
const CLOSE: Action = Action::Letter('c');
const MENU: Action = Action::Letter('m');

/// Shared with the overlays that edit it.
pub(crate) type Shared<T> = Rc<RefCell<T>>;

pub(crate) struct Tables {
    /// Never empty.
    open: Vec<Shared<SavedTable>>,
    at: usize,
    menu: Shared<Vec<Item>>,
    blank: Table,
    cursor: Cursor,
}

impl Tables {
    pub(crate) fn new(menu: Vec<Item>, blank: Table, context: &mut Context) -> Self {
        let (saved, problems) = context.store.tables();
        problems.first().map(|problem| context.refuse(format!("{problem}. It is left as it is.")));
        context.first_tip(Guide::tip());
        let open = saved.into_iter().map(|table| Rc::new(RefCell::new(table))).collect();
        let mut tables =
            Self { open, at: 0, menu: Rc::new(RefCell::new(menu)), blank, cursor: Cursor(0) };
        if tables.open.is_empty() {
            tables.add_table(context);
        }
        tables
    }

    fn table(&self) -> Table {
        self.open[self.at].borrow().table().clone()
    }

    fn add_table(&mut self, context: &Context) {
        let taken = self.open.iter().map(|saved| saved.borrow().table().name.clone());
        let saved = SavedTable::numbered(&context.store, &self.blank, taken);
        self.open.push(Rc::new(RefCell::new(saved)));
        self.at = self.open.len() - 1;
        self.cursor = Cursor(0);
    }

    /// Edits the guest in a place, or adds one.
    fn guest_dialog(&self, place: usize) -> Dialog {
        let saved = Rc::clone(&self.open[self.at]);
        let guest = self.table().guests.get(place).cloned();
        let amount = |guest: &Guest| {
            if guest.cents == Cents(0) { String::new() } else { guest.cents.to_string() }
        };
        let texts = guest
            .as_ref()
            .map_or(vec![String::new(); 2], |guest| vec![guest.name.clone(), amount(guest)]);
        let submit = move |texts: &[String], _: &mut Context| {
            let cents = if texts[1].trim().is_empty() {
                Cents(0)
            } else {
                texts[1].parse().map_err(|bad: BadAmount| (1, bad.to_string()))?
            };
            let name = Some(text::clean(&texts[0]))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| format!("Guest {}", place + 1));
            saved.borrow_mut().change(|table| {
                drop(
                    table
                        .guests
                        .splice(place..table.guests.len().min(place + 1), [Guest { name, cents }]),
                )
            });
            Ok(())
        };
        Dialog::new(
            if guest.is_some() { "Edit guest" } else { "New guest" },
            &[("Name", ""), ("Amount", "besides menu items")],
            texts,
            Box::new(submit),
        )
    }

    fn rates_dialog(&self) -> Dialog {
        let saved = Rc::clone(&self.open[self.at]);
        let table = self.table();
        let submit = move |texts: &[String], _: &mut Context| {
            let percent = |field: usize| {
                texts[field].parse().map_err(|bad: BadAmount| (field, bad.to_string()))
            };
            let tip = percent(0)?;
            let tax = percent(1)?;
            let name = text::clean(&texts[2]);
            saved.borrow_mut().change(|table| {
                table.tip = tip;
                table.tax = tax;
                table.name = if name.is_empty() { table.name.clone() } else { name };
            });
            Ok(())
        };
        Dialog::new(
            "This table",
            &[("Tip", ""), ("GST", ""), ("Name", "")],
            vec![table.tip.to_string(), table.tax.to_string(), table.name],
            Box::new(submit),
        )
    }

    fn menu_dialog(&self) -> Dialog {
        let menu = Rc::clone(&self.menu);
        let submit = move |texts: &[String], context: &mut Context| {
            let loaded = content::read_menu(&content::typed_path(&texts[0]))
                .map_err(|error| (0, error.to_string()))?;
            context.say(
                Tone::Good,
                format!(
                    "The menu has {}. {}",
                    text::count(loaded.value.len(), "item"),
                    loaded.notices.join(" ")
                ),
            );
            *menu.borrow_mut() = loaded.value;
            Ok(())
        };
        Dialog::new(
            "Your own menu",
            &[("File", "items and prices, as CSV")],
            vec![String::new()],
            Box::new(submit),
        )
    }
}

impl Screen for Tables {
    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        let saved = Rc::clone(&self.open[self.at]);
        if action == Action::DELETE {
            saved.borrow_mut().change(|table| table.remove_guest(self.cursor.0));
        } else if let Err(why) = saved.borrow_mut().close() {
            return context.refuse(why);
        } else {
            self.open.remove(self.at);
            self.at = 0;
            if self.open.is_empty() {
                self.add_table(context);
            }
        }
        self.cursor = Cursor(0);
        Transition::Stay
    }

    fn chrome(&self, _: &Context) -> Chrome {
        let note =
            self.open[self.at].borrow().trouble.as_ref().map(|trouble| Tone::Bad.say(trouble));
        Chrome {
            exit: if note.is_some() { "leave" } else { "leave (saved)" },
            note,
            ..Chrome::of(Guide::tip())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = match self.table().guests.len() {
            0 => vec![
                Action::Confirm.to("guest"),
                SAMPLE.to("sample"),
                RATES.to("tip"),
                ADD.to("add"),
            ],
            _ => vec![
                Action::Confirm.to("edit"),
                ADD.to("add"),
                ORDER.to("order"),
                RATES.to("tip"),
                Action::DELETE.to("remove"),
                Keys::UP_DOWN.to("move"),
                WRITE.to("save bill"),
            ],
        };
        commands.extend([NEW.to("new table"), CLOSE.to("close"), MENU.to("menu")]);
        commands.extend((self.open.len() > 1).then(|| Action::Next.to("table")));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let table = self.table();
        self.cursor.0 = self.cursor.0.min(table.guests.len().saturating_sub(1));
        let saved = Rc::clone(&self.open[self.at]);
        match action {
            ADD => {
                self.cursor = Cursor(table.guests.len());
                return Transition::Open(Route::Overlay(Box::new(
                    self.guest_dialog(table.guests.len()),
                )));
            }
            Action::Confirm => {
                return Transition::Open(Route::Overlay(Box::new(
                    self.guest_dialog(self.cursor.0),
                )));
            }
            ORDER => {
                return Transition::Open(Route::Overlay(Box::new(Orders::new(
                    saved,
                    self.cursor.0,
                    self.menu.borrow().clone(),
                ))));
            }
            RATES => return Transition::Open(Route::Overlay(Box::new(self.rates_dialog()))),
            MENU => return Transition::Open(Route::Overlay(Box::new(self.menu_dialog()))),
            SAMPLE => saved.borrow_mut().change(|table| table.seat_sample(&self.menu.borrow())),
            WRITE => {
                return saved
                    .borrow()
                    .save_bill()
                    .map(|done| context.say(Tone::Good, done))
                    .unwrap_or_else(|why| context.refuse(why));
            }
            NEW => self.add_table(context),
            Action::Next => {
                self.at = (self.at + 1) % self.open.len();
                self.cursor = Cursor(0);
            }
            Action::DELETE | CLOSE => {
                let guest = table.guests.get(self.cursor.0).filter(|_| action == Action::DELETE);
                return Transition::Open(Route::Question {
                    about: action,
                    text: guest.map_or(
                        format!("Close {}? Its guests and orders go with it.", table.name),
                        |guest| format!("Remove {}?", guest.name),
                    ),
                });
            }

            _ => {
                if let Some(place) = self.cursor.browse(action, table.guests.len()) {
                    return Transition::Open(Route::Overlay(Box::new(self.guest_dialog(place))));
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut area = area.pad(1, 0).middle(140, 30);
        if canvas.size == Size::Huge {
            art(canvas, area.take_right(62), Picture::Tip);
        }
        let label = |place: usize| {
            let name = format!(" {} ", text::clip(&self.open[place].borrow().table().name, 14));
            [tab(name, place == self.at), Ink::Text.span(" ")]
        };
        canvas.line(
            area.row(0),
            Cursor(self.at)
                .window(self.open.len(), area.width / 17)
                .flat_map(label)
                .collect::<Vec<_>>(),
        );
        canvas.target(area.take_top(2), Action::Next);
        let table = self.table();
        if table.guests.is_empty() {
            let mut area = area.middle(area.width, 12);
            art(canvas, area.take_top(10), Picture::Tip);
            return canvas.centre(
                area,
                Ink::Dim.span("Nobody is seated. Add a guest, or try the sample table."),
            );
        }
        let lines = table.bill_lines(usize::from(area.width).saturating_sub(46).max(8));
        let [heading, guests @ .., total, spender] = &lines[..] else { return };
        let mut receipt = area
            .take_top((guests.len() as u16).saturating_add(7).min(area.height.saturating_sub(2)));
        receipt = canvas.panel(receipt, "Bill", Ink::Border);
        receipt = receipt
            .middle(ratatui::text::Span::raw(heading).width().max(40) as u16 + 4, receipt.height);
        canvas.line(receipt.take_top(1), Ink::Dim.span(format!("  {heading}")));
        let mut foot = receipt.take_bottom(4);
        self.cursor.draw(canvas, receipt, guests.len(), |place| {
            vec![Ink::Text.span(guests[place].as_str())]
        });
        canvas.rule(foot.take_top(1), "");
        canvas.line(foot.take_top(1), Ink::Text.bold(format!("  {total}")));
        foot.take_top(u16::from(spender.len() + 2 <= foot.width.into()));
        canvas.paragraph(&mut foot.pad(2, 0), spender, Ink::Accent);
        if let Some(guest) = table.guests.get(self.cursor.0) {
            let typed = (guest.cents > Cents(0)).then(|| format!("{} typed in", guest.cents));
            let shared = |sharers: usize| {
                if sharers > 1 { format!(" (1/{sharers})") } else { String::new() }
            };
            let items = table.orders.iter().filter_map(|order| {
                Some(format!(
                    "{}{} {}",
                    order.item.name,
                    shared(order.guests.len()),
                    order.share(self.cursor.0)?
                ))
            });
            let had: Vec<String> = typed.into_iter().chain(items).collect();
            canvas.paragraph(
                &mut area.pad(1, 0),
                &format!(
                    "{}: {}",
                    guest.name,
                    if had.is_empty() { "nothing yet".into() } else { had.join(", ") }
                ),
                Ink::Dim,
            );
        }
    }
}

//! What the Tip Calculator asks about a table, and what it does with the answers.

use crate::games::tip::{Cents, Guest, Item, Table, USUAL_GUESTS};
use crate::menus::TextQuestion;
use crate::store::SavedTable;
use crate::text;

const ABOUT_GUESTS: &str = "Names with commas between, or just how many.";
const ABOUT_FOOD: &str = "Amounts or dishes, joined by +, such as 2 x 4.50 + Cake 6. You can share dishes later, under order.";
const ABOUT_AMOUNTS: &str =
    "What they had, apart from named dishes. You can type a sum, such as 18 + 2 x 6.50.";
const ABOUT_RATES: &str =
    "Type a tip such as 18% or $5. If prices have the tax in them, type a tax such as 5% included.";
const ABOUT_TIPS: &str =
    "Type a percentage such as 18%, or a sum such as $5. You can change the tax afterwards.";

/// Something that the Tip Calculator asks about a table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TipQuestion {
    /// A new table is asked `Guests`, `Food` and `Tip` in turn.
    Guests,
    Food,
    Tip,
    NewGuest,
    /// The guest in this place.
    Guest(usize),
    Rates,
}

/// The index of a field with a bad answer, and the reason.
type FieldError = (usize, String);

fn at(field: usize) -> impl Fn(String) -> FieldError {
    move |why| (field, why)
}

impl TipQuestion {
    /// The place of the guest whom it is about. A new one's is just past the last.
    pub(crate) fn place(self, table: &Table) -> usize {
        match self {
            Self::Guest(place) => place,
            _ => table.guests.len(),
        }
    }

    pub(crate) fn form(self, table: &Table) -> TextQuestion {
        match self {
            Self::Guests => TextQuestion::new("Who is at the table?", ABOUT_GUESTS).with(
                "Guests",
                "",
                &USUAL_GUESTS.to_string(),
            ),
            Self::Food => {
                let form = TextQuestion::new("What did they have?", ABOUT_FOOD);
                table.guests.iter().fold(form, |form, guest| {
                    form.with(&guest.name, "", "nothing yet")
                })
            }
            Self::Tip => {
                TextQuestion::new("And the tip?", ABOUT_TIPS).with("Tip", table.tip_entry(), "")
            }
            Self::NewGuest | Self::Guest(_) => {
                let guest = table.guests.get(self.place(table));
                let amount = guest
                    .filter(|guest| guest.cents > Cents(0))
                    .map(|guest| table.currency.figure(guest.cents));
                let title = if guest.is_some() {
                    "Edit guest"
                } else {
                    "New guest"
                };
                TextQuestion::new(title, ABOUT_AMOUNTS)
                    .with("Name", guest.map_or("", |guest| &guest.name), "")
                    .with("Amount", amount.unwrap_or_default(), "besides menu items")
            }
            Self::Rates => TextQuestion::new("This table", ABOUT_RATES)
                .with("Tip", table.tip_entry(), "")
                .with("Discount", table.discount_entry(), "such as 10% or 5.00")
                .with("Tax", table.tax_entry(), "such as 20% VAT included")
                .with("Currency", table.currency.to_string(), "such as EUR or JPY")
                .with("Name", &table.name, ""),
        }
    }

    /// Changes the table only if every answer is good. Returns what to ask next.
    pub(crate) fn answer(
        self,
        texts: &[String],
        saved: &mut SavedTable,
        menu: &[Item],
    ) -> Result<Option<Self>, FieldError> {
        let mut table = saved.table().clone();
        match self {
            Self::Guests => table.seat_all(&texts[0]).map_err(at(0))?,
            Self::Food => {
                for (guest, entry) in texts.iter().enumerate() {
                    table.serve(guest, entry, menu).map_err(at(guest))?;
                }
            }
            Self::Tip => table.set_tip(&texts[0]).map_err(at(0))?,
            Self::NewGuest | Self::Guest(_) => {
                let place = self.place(&table);
                let cents = table
                    .currency
                    .sum_of(&texts[1])
                    .map_err(String::from)
                    .map_err(at(1))?;
                let name = named(&texts[0]).unwrap_or_else(|| format!("Guest {}", place + 1));
                let paid = table.guests.get(place).and_then(|guest| guest.paid);
                table.guests.splice(
                    place..table.guests.len().min(place + 1),
                    [Guest { name, cents, paid }],
                );
            }
            Self::Rates => {
                table.set_currency(&texts[3]).map_err(at(3))?;
                table.set_tip(&texts[0]).map_err(at(0))?;
                table.set_discount(&texts[1]).map_err(at(1))?;
                table.set_tax(&texts[2]).map_err(at(2))?;
                table.name = named(&texts[4]).unwrap_or(table.name);
            }
        }
        saved.change(|old| *old = table).map_err(|why| (0, why))?;
        Ok(match self {
            Self::Guests => Some(Self::Food),
            Self::Food => Some(Self::Tip),
            _ => None,
        })
    }
}

fn named(typed: &str) -> Option<String> {
    Some(text::clean(typed)).filter(|name| !name.is_empty())
}

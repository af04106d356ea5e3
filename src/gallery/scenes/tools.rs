//! Nicknames, the Tip Calculator, and a player's own files.

use super::{LONG_DISH, LONG_NAME, scene};
use crate::gallery::Scene;
use crate::gallery::driver::Driver;

fn tool(name: &str) -> Driver {
    Driver::title().then(|player| player.go("Tools", name))
}

/// At a table of twelve, where one has paid and then ordered more.
fn large_table() -> Driver {
    let mut waiter = tool("Tip");
    waiter
        .paste(&format!(
            "{LONG_NAME}, Bo, Cy, Di, Ed, Flo, Gus, Hal, Io, Jo, Kit, Lu"
        ))
        .press("Enter");
    waiter
        .until("And the tip?", "123.45 Enter")
        .press("Enter p o")
        .paste(&format!("{LONG_DISH} 14.50"))
        .press("Enter Esc");
    waiter
}

fn own_menu(text: &str) -> Driver {
    let mut waiter = tool("Tip").after("Tab m");
    let path = waiter.write("menu.txt", text);
    waiter.paste(&path).press("Enter").wait(1);
    waiter
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene("nicknames", &["First name", "Type a first"], || {
            tool("Nicknames")
        }),
        scene("nicknames-drawn", &["Maximiliana-Rose"], || {
            tool("Nicknames").after(&format!("{LONG_NAME} Enter Featherstonehaugh Enter Enter"))
        }),
        scene(
            "tip-guests",
            &["Who is at the table?", "just how many"],
            || tool("Tip"),
        ),
        scene(
            "tip-food",
            &["What did they have?", "share dishes later"],
            || tool("Tip").after("12 Enter"),
        ),
        scene("tip-bill", &["Big Spender", "Total"], || {
            tool("Tip").after("Tab")
        }),
        scene("tip-large-table", &["owes", "Still owed"], large_table),
        scene("tip-nobody", &["Nobody is seated yet"], || {
            tool("Tip").after("Esc")
        }),
        scene("tip-rates", &["This table", "Currency"], || {
            tool("Tip").after("Tab %")
        }),
        scene("tip-menu", &["Not on the menu?"], || {
            tool("Tip").after("Tab o")
        }),
        scene("tip-orders", &["On the table"], || {
            large_table().after("o Tab")
        }),
        scene("tip-bad-amount", &["New guest"], || {
            tool("Tip").after("Tab a Zoë Enter 1,2,3 Enter")
        }),
        scene("file-asking", &["Your own menu"], || {
            tool("Tip").after("Tab m")
        }),
        scene("file-preview", &["Is this right?", "14.50"], || {
            own_menu(&format!(
                "item,price,cost\nTea,2.00,0.20\n{LONG_DISH},14.50,4.00\nCake,4.25,1.10"
            ))
        }),
        scene("file-corrections", &["Lines to correct", "Read as"], || {
            own_menu(&format!(
                "Tea $2.00\nLatte $3.50 / $4.25\n{LONG_DISH} $14.50"
            ))
        }),
    ]
}

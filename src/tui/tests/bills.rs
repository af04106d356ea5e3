//! Whole visits to the Tip Calculator, and files that are corrected on the screen.

use super::*;

/// At a table where Ann had 10 and Bo had 20.
fn waiter() -> Driver {
    let mut waiter = Driver::title();
    waiter
        .go("Tools", "Tip")
        .press("Ann,Bo Enter 10 Enter 20 Enter Enter");
    waiter
}

fn dishes(waiter: &Driver, guest: usize) -> String {
    waiter.store.tables.all().0[0]
        .table()
        .dishes(guest)
        .join(", ")
}

#[test]
fn an_order_is_made_in_a_quantity_shared_by_all_and_undone_step_by_step() {
    let mut waiter = waiter();
    waiter
        .press("o 2x Space Beer Space 6")
        .expect("2 x Beer")
        .press("Enter Tab a");
    assert_eq!(dishes(&waiter, 1), "Amount 20.00, 2 x Beer 6.00 (1/2)");
    waiter
        .press("^u x ^u ^r")
        .expect("was 50.40, and is now 43.20");
    assert_eq!(dishes(&waiter, 0), "Amount 10.00, Beer 6.00");
    waiter.press("^u Esc Down x y ^u");
    assert_eq!(
        [dishes(&waiter, 0), dishes(&waiter, 1)],
        ["Amount 10.00, 2 x Beer 6.00", "Amount 20.00"]
    );
    waiter.press("o ^u ^u ^u").expect("Nobody is seated");
}

#[test]
fn undo_after_closing_a_table_opens_it_again_and_leaves_the_others_alone() {
    let mut waiter = waiter();
    waiter.press("q y ^u").expect("Table 1 is open again");
    waiter
        .press("+ Cy Enter 1 Enter Enter q y Tab ^u")
        .expect("Cy");
    waiter.press("q y q y ^u ^u").expect("Cy");
    let tables = waiter.store.tables.all().0;
    let mut food: Vec<u64> = tables.iter().map(|saved| saved.table().food().0).collect();
    food.sort_unstable();
    assert_eq!(food, [100, 3000]);
}

#[test]
fn undo_never_takes_back_another_windows_change() {
    let mut waiter = waiter();
    let mut other = waiter.store.tables.all().0.remove(0);
    other.try_change(|table| table.add("Cy=2", &[])).unwrap();
    waiter.press("^u").wait(1).press("^u");
    assert_eq!(dishes(&waiter, 2), "Amount 2.00");
}

#[test]
fn a_guest_who_has_paid_is_not_removed() {
    waiter()
        .press("p x")
        .expect("Ann has paid 12.00")
        .press("p x")
        .expect("Remove Ann?");
}

#[test]
fn a_new_table_has_the_tax_and_currency_that_were_last_set() {
    let mut waiter = waiter();
    waiter.press("% Down Down 20% Space VAT Down EUR Enter Enter + Cy Enter 10 Enter Enter");
    waiter.expect("VAT 20%").expect("€13.50");
    waiter
        .restart()
        .go("Tools", "Tip")
        .press("+ Di Enter 10 Enter Enter")
        .expect("€13.50");
}

#[test]
fn a_click_opens_the_table_whose_tab_it_is_on_and_seats_nobody() {
    let mut waiter = waiter();
    waiter.press("+ Cy Enter 1 Enter Enter + Esc");
    waiter.click("Table 3").expect("Nobody is seated");
    waiter.click("Table 2").expect("Cy");
    waiter.click("Table 2").expect("Cy");
    waiter.press("Tab Tab").expect("Ann");
    assert_eq!(waiter.store.tables.all().0.len(), 2);
}

#[test]
fn the_start_of_a_wrong_tax_is_not_saved() {
    let mut waiter = Driver::open("tax = '20%'\nnames = ['Ann']", |_| Opening::Title);
    waiter
        .go("Tools", "Tax")
        .press("150 Enter")
        .expect("stays at 20%");
    assert_eq!(waiter.store.settings.load().config.tax.to_string(), "20%");
}

#[test]
fn a_menu_in_doubt_opens_as_lines_and_what_is_confirmed_is_kept() {
    let mut waiter = waiter();
    let path = waiter.write("own.txt", "Tea $2.00\nLatte $3.50 / $4.25");
    waiter
        .press(&format!("m {path} Enter"))
        .wait(1)
        .expect("Lines to correct");
    waiter.press("Tab").expect("still a ? on 2 lines");
    waiter
        .press("Bksp Bksp Esc")
        .expect("more than one price")
        .press("Tab Down");
    waiter
        .press(&"Bksp ".repeat(7))
        .press("Space Grande Space 4.50 Tab")
        .expect("The menu has 3 items");
    let kept = waiter.store.tables.menu().0.items;
    let kept: Vec<String> = kept
        .iter()
        .map(|item| format!("{} {}", item.name, item.cents))
        .collect();
    assert_eq!(kept, ["Tea 2.00", "Latte 3.50", "Latte Grande 4.50"]);
}

#[test]
fn a_word_list_is_played_as_it_was_corrected() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "oter,swims\nvole,digs").unwrap();
    let mut teacher = Driver::setup(STILL, GameId::Hangman, "list", |options| {
        options.use_file(file.path()).unwrap()
    });
    teacher.wait(1).press("Tab").expect("oter: swims");
    teacher
        .press(&"Left ".repeat(9))
        .press("t Down")
        .press(&"Bksp ".repeat(10))
        .press("Tab Enter")
        .expect("swims");
    teacher.press("t").expect("T is in 2 places");
}

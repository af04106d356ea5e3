//! The Tip Calculator by ear.

use super::{after, assert_says, hear};
use crate::gallery::driver::Driver;

fn at_table(home: &Driver, lines: &str) -> String {
    hear(home, &format!("tools|tip|a new|{lines}"))
}

#[test]
fn each_guest_has_a_sentence_and_a_wrong_amount_is_corrected() {
    let home = Driver::title();
    for seating in ["Ann, Bo|200|10|10%", "Ann=200|Bo=10|tip|tip|10%"] {
        let heard = at_table(&home, &format!("{seating}|correct|ann|amount|20"));
        assert_says(
            &heard,
            &[
                "Ann pays 230.00: food 200.00, GST 10.00 and tip 20.00.",
                "Amount, or Enter for 200.00",
            ],
        );
        let corrected = after(&heard, "20");
        assert_says(
            corrected,
            &[
                "Ann pays 23.00",
                "The table pays 34.50: food 30.00, 5% GST 1.50 and 10% tip 3.00.",
            ],
        );
        assert!(
            !corrected.contains("Bo pays") && !corrected.contains("Undo"),
            "{corrected}"
        );
    }
}

#[test]
fn a_bad_answer_is_asked_for_again_and_loses_no_other() {
    let heard = at_table(&Driver::title(), "Ann, Bo|burger 12, beer 5|12|8|");
    assert_says(
        &heard,
        &[
            "more than one price",
            "Ann (nothing yet): «12»",
            "Ann pays 14.40",
            "Bo pays 9.60",
        ],
    );
}

#[test]
fn dishes_are_ordered_shared_and_removed() {
    let heard = at_table(
        &Driver::title(),
        "Ann, Bo|||0%|order|1|ann|Cake 12.00|order|cake|bo's|2|order|cake|remove",
    );
    assert_says(
        &heard,
        &[
            "Ann pays 12.60",
            "Ann pays 4.20",
            "Bo pays 8.40",
            "Cake 12.00: Ann and Bo x2",
            "Cake is off the bill.",
            "The table pays 0.00",
        ],
    );
}

#[test]
fn a_dish_is_read_back_and_its_price_is_corrected() {
    let heard = at_table(
        &Driver::title(),
        "Ann=steak 2400|correct|ann|steak|price|24|Anne=3",
    );
    assert_says(
        &heard,
        &[
            "Ann had steak 2,400.00.",
            "Ann had steak 24.00.",
            "Ann pays 28.80",
            "Anne is a new guest.",
        ],
    );
}

#[test]
fn changes_are_undone_and_redone_and_a_closed_table_opens_again() {
    let home = Driver::title();
    let heard = at_table(
        &home,
        "Ann=20|mark|ann|remove|ann|undo|redo|close|yes|reopen",
    );
    assert_says(
        &heard,
        &[
            "Paid.",
            "Ann has paid 24.00. Give it back",
            "Undone.",
            "Redone.",
            "is closed",
            "Table 1 is open again.",
        ],
    );
    assert_eq!(home.store.tables.all().0[0].table().guests[0].name, "Ann");
}

#[test]
fn a_menu_in_doubt_is_corrected_line_by_line() {
    let home = Driver::title();
    let path = home.write("odd.txt", "Tea 2.00\nLatte 3.50 / 4.25");
    let first = at_table(&home, &format!("Ann=1|your own|{path}|/list"));
    let doubt = first
        .lines()
        .find(|line| line.contains("is in doubt: "))
        .unwrap_or_else(|| panic!("{first}"));
    let number = doubt.split(' ').nth(1).unwrap();
    let heard = at_table(
        &home,
        &format!("Ann=1|your own|{path}|/change {number} Latte 4.25|/done|yes"),
    );
    assert_says(&heard, &["The menu has"]);
    let (menu, _) = home.store.tables.menu();
    assert!(
        menu.items
            .iter()
            .any(|item| (item.name.as_str(), item.cents.0) == ("Latte", 425)),
        "{heard}"
    );
}

#[test]
fn a_payment_that_is_taken_back_is_announced() {
    let heard = at_table(&Driver::title(), "Ann=20|mark|ann|mark|ann");
    assert_says(
        &heard,
        &["Ann is marked as paid.", "Ann is no longer marked as paid."],
    );
}

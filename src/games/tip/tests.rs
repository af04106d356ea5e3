use proptest::prelude::*;

use super::*;

fn table(entries: &[&str]) -> Table {
    let mut table = Table::new(String::new(), "5".parse().unwrap());
    for entry in entries.iter() {
        table.add(entry, &[Item { name: "Nachos".into(), cents: Cents(1000) }]).unwrap();
    }
    table
}

#[test]
fn tax_and_tip_are_each_taken_on_the_food_and_rounded_half_up() {
    let bill = table(&["Ann=20.00", "Bo=10.10"]).bill();
    assert_eq!(
        bill.guests
            .iter()
            .map(|share| [share.tax_cents.0, share.tip_cents.0, share.total_cents.0])
            .collect::<Vec<_>>(),
        [[100, 300, 2400], [51, 152, 1213]]
    );
    assert_eq!(bill.total_cents, Cents(3613));
}

#[test]
fn all_who_tie_are_big_spenders() {
    assert_eq!(
        table(&["Ann=9", "Bo=4+5", "Cy=1"]).bill_lines(20).last().unwrap(),
        "Today's Big Spender is: Ann and Bo"
    );
}

#[test]
fn a_shared_item_goes_to_those_who_stay() {
    let mut table = table(&["Ann+Bo+Cy=nachos", "Ann=2"]);
    let food = |table: &Table| {
        table.bill().guests.iter().map(|share| share.food_cents.0).collect::<Vec<_>>()
    };
    assert_eq!(food(&table), [534, 333, 333]);
    table.remove_guest(0);
    assert_eq!(food(&table), [500, 500]);
    table.toggle_share(0, 1);
    assert_eq!(food(&table), [1000, 0]);
}

#[test]
fn amounts_are_understood_however_they_are_written() {
    let table = [
        ("12.50", 1250),
        ("12,50", 1250),
        ("$12.50", 1250),
        ("12,5 €", 1250),
        ("1,200.00", 120_000),
        ("1.200,00", 120_000),
        ("1 200", 120_000),
        (".5", 50),
        ("7", 700),
        ("45 kr", 4500),
    ];
    for (text, cents) in table {
        assert_eq!(text.parse(), Ok(Cents(cents)), "{text}");
    }
    assert_eq!(
        ["15%", "8,875", "0"].map(|text| text.parse::<Percent>().unwrap().to_string()),
        ["15%", "8.875%", "0%"]
    );
}

#[test]
fn a_bad_amount_is_refused_with_its_cause() {
    let table = [
        ("-5", "negative"),
        ("1,200", "two things"),
        ("1.200", "two things"),
        ("99999999999999999999999", "too much"),
        ("", "not an amount"),
        ("1,2,3", "not an amount"),
        ("1e5", "not an amount"),
        ("1.2345", "not an amount"),
    ];
    for (text, cause) in table {
        assert!(text.parse::<Cents>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!(["101", "-1", "", "x"].iter().all(|text| text.parse::<Percent>().is_err()));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_bills_cents_add_up(orders in prop::collection::vec((0..=Cents::MOST.0, prop::collection::btree_set(0..5_usize, 1..5)), 0..8), tip in 0..=100_u8) {
        let mut table = table(&["A=0", "B=0", "C=0", "D=0", "E=0"]);
        table.tip = tip.to_string().parse().unwrap();
        table.orders.extend(orders.iter().map(|(cents, guests)| Order { item: Item { name: String::new(), cents: Cents(*cents) }, guests: guests.iter().copied().collect() }));
        let bill = table.bill();
        prop_assert_eq!(bill.guests.iter().map(|share| share.food_cents.0).sum::<u64>(), orders.iter().map(|order| order.0).sum::<u64>());
        prop_assert_eq!(bill.guests.iter().map(|share| share.food_cents.0 + share.tax_cents.0 + share.tip_cents.0).sum::<u64>(), bill.total_cents.0);
    }

    #[test]
    fn an_amount_reads_back_as_it_is_shown(cents in 0..=Cents::MOST.0) {
        prop_assert_eq!(Cents(cents).to_string().parse(), Ok(Cents(cents)));
    }
}

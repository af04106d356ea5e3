use proptest::prelude::*;

use super::*;

fn table(entries: &[&str]) -> Table {
    let mut table = Table::new("5".parse().unwrap(), "GST");
    for entry in entries.iter() {
        table
            .add(
                entry,
                &[Item {
                    name: "Nachos".into(),
                    cents: Cents(1000),
                }],
            )
            .unwrap();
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

fn totals(table: &Table) -> Vec<u64> {
    table
        .bill()
        .guests
        .iter()
        .map(|share| share.total_cents.0)
        .collect()
}

#[test]
fn the_total_matches_the_till_and_odd_cents_do_not_pile_up() {
    assert_eq!(totals(&table(&["Ann+Bo+Cy=100"])), [4000; 3]);
    let bill = table(&["Ann+Bo+Cy=10+10+10"]).bill();
    assert!(
        bill.guests
            .iter()
            .all(|share| share.food_cents == Cents(1000))
    );
    assert_eq!(
        table(&["Ann+Bo+Cy=10"]).bill().big_spenders,
        ["Ann", "Bo", "Cy"]
    );
}

#[test]
fn shares_may_be_uneven_and_a_dish_need_not_be_on_the_menu() {
    let table = table(&["Ann+Ann+Bo=Birthday cake 42", "Bo=nachos"]);
    assert_eq!(totals(&table), [3360, 2880]);
    assert_eq!(
        table.itemised()[..5],
        [
            "Ann",
            "  Birthday cake 42.00 (2/3)",
            "Bo",
            "  Birthday cake 42.00 (1/3)",
            "  Nachos 10.00"
        ]
    );
}

#[test]
fn a_discount_comes_off_before_tax_and_a_tip_may_be_a_sum() {
    let mut table = table(&["Ann=30", "Bo=10"]);
    for discount in ["10%", "4.00"] {
        table.set_discount(discount).unwrap();
        assert_eq!(totals(&table), [3240, 1080]);
    }
    table.set_tip("$8").unwrap();
    table.set_tax("VAT 20%").unwrap();
    assert_eq!(totals(&table), [3840, 1280]);
    assert!(table.bill_lines(20)[0].contains("VAT 20%"));
    table.set_discount("99").unwrap();
    assert_eq!(totals(&table), [600, 200]);
}

#[test]
fn all_who_tie_are_big_spenders() {
    assert_eq!(
        table(&["Ann=9", "Bo=4+5", "Cy=1"])
            .bill_lines(20)
            .last()
            .unwrap(),
        "Today's Big Spender is: Ann and Bo"
    );
}

#[test]
fn a_shared_item_goes_to_those_who_stay() {
    let mut table = table(&["Ann+Bo+Cy=nachos", "Ann=2"]);
    let food = |table: &Table| {
        table
            .bill()
            .guests
            .iter()
            .map(|share| share.food_cents.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(food(&table), [534, 333, 333]);
    table.remove_guest(0).unwrap();
    assert_eq!(food(&table), [500, 500]);
    table.set_portions(0, 1, 0);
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
        assert!(
            text.parse::<Cents>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
    assert!(
        ["101", "-1", "", "x"]
            .iter()
            .all(|text| text.parse::<Percent>().is_err())
    );
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn guests_add_up_to_the_till_and_each_is_within_a_cent(
        orders in prop::collection::vec((prop_oneof![0..5000_u64, 0..=Cents::MOST.0], prop::collection::vec(0..5_usize, 1..30)), 1..8),
        tip in 0..=100_u64,
        discount in 0..=100_u64,
    ) {
        let mut table = table(&[]);
        table.seat_all("5").unwrap();
        table.set_tip(&tip.to_string()).unwrap();
        table.set_discount(&format!("{discount}%")).unwrap();
        table.orders.extend(orders.iter().map(|(cents, guests)| Order { item: Item { name: String::new(), cents: Cents(*cents) }, guests: guests.clone() }));
        let gross: u64 = orders.iter().map(|order| order.0).sum();
        let food = gross - (gross * discount + 50) / 100;
        let till = [food, (food * 5 + 50) / 100, (food * tip + 50) / 100];
        let bill = table.bill();
        prop_assert_eq!(bill.total_cents.0, till.iter().sum::<u64>());
        for (column, sum) in till.into_iter().enumerate() {
            let paid: Vec<u64> = bill.guests.iter().map(|share| [share.food_cents, share.tax_cents, share.tip_cents][column].0).collect();
            prop_assert_eq!(paid.iter().sum::<u64>(), sum);
            for (guest, &paid) in paid.iter().enumerate() {
                let eaten: f64 = table.orders.iter().map(|order| order.item.cents.0 as f64 * order.portions(guest) as f64 / order.guests.len() as f64).sum();
                prop_assert!((paid as f64 - sum as f64 * eaten / gross.max(1) as f64).abs() < 1.0 + 1e-6);
            }
        }
    }

    #[test]
    fn an_amount_reads_back_as_it_is_shown(cents in 0..=Cents::MOST.0) {
        prop_assert_eq!(Cents(cents).to_string().parse(), Ok(Cents(cents)));
    }
}

#[test]
fn a_tax_that_is_in_the_prices_is_shown_and_not_added() {
    let mut table = table(&["Ann=24", "Bo=12"]);
    table.set_tax("20% VAT included").unwrap();
    let ann = &table.bill().guests[0];
    assert_eq!(
        [
            ann.food_cents,
            ann.tax_cents,
            ann.tip_cents,
            ann.total_cents
        ],
        [2400, 400, 360, 2760].map(Cents)
    );
    assert_eq!(table.tax_entry(), "20% VAT included");
    table.set_tax("20%").unwrap();
    assert_eq!(totals(&table), [3240, 1620]);
}

#[test]
fn a_currency_with_no_cents_is_typed_rounded_and_shared_in_whole_units() {
    let mut table = table(&[]);
    table.set_currency("jpy").unwrap();
    table.add("A+B+C=1,030", &[]).unwrap();
    assert!(
        table
            .add("A=1.50", &[])
            .unwrap_err()
            .contains("JPY has none")
    );
    // 1,030, with 52 of tax and 155 of tip.
    assert_eq!(totals(&table), [41_300, 41_200, 41_200]);
    assert!(table.columns(10)[4].ends_with("¥1,237"));
    table.set_currency("VND").unwrap();
    table.add("A=2.500.000", &[]).unwrap();
    assert!(table.is_sound() && table.set_currency("euros").is_err());
}

#[test]
fn what_is_still_owed_follows_the_bill_after_someone_has_paid() {
    let mut table = table(&["Ann=20", "Bo=10"]);
    table.toggle_paid(0);
    assert_eq!(table.remarks()[0], "Still owed: 12.00");
    table.add("Ann=10", &[]).unwrap();
    assert_eq!(table.remarks()[0], "Still owed: 24.00");
    table.toggle_paid(0);
    table.toggle_paid(1);
    assert_eq!(table.remarks()[0], "The bill is paid.");
}

#[test]
fn a_bill_of_zeros_has_no_big_spender() {
    let table = table(&["Ann=0", "Bo=0"]);
    assert!(table.bill().big_spenders.is_empty() && table.remarks().is_empty());
}

fn ordered(entry: &str) -> Result<String, String> {
    let menu = [
        ("Tomato Soup", 450),
        ("Cola 330 ml", 200),
        ("4x4 Burger", 900),
        ("Pie", 500),
        ("Pie", 600),
    ];
    let menu = menu.map(|(name, cents)| Item {
        name: name.into(),
        cents: Cents(cents),
    });
    let mut table = table(&[]);
    table.add(&format!("Ann={entry}"), &menu)?;
    Ok(table.dishes(0).join(", "))
}

#[test]
fn a_quantity_multiplies_an_amount_or_a_dish() {
    for (entries, had) in [
        (
            &[
                "2 x 4.50",
                "2x4.50",
                "4.50 x 2",
                "2 × 4,50",
                "2*$4.50",
                "2 @ 4.50",
            ][..],
            "Amount 9.00",
        ),
        (
            &[
                "2x Beer 6",
                "2 X Beer 6.00",
                "2xBeer 6",
                "Beer 6 x2",
                "Beer x2 6",
                "Beer 2 x 6",
            ],
            "2 x Beer 6.00",
        ),
        (
            &["3 x tomato soup", "Tomato Soup x3", "3 Tomato Soup"],
            "3 x Tomato Soup 4.50",
        ),
        (&["4x4 Burger"], "4x4 Burger 9.00"),
        (
            &["2 x 4x4 Burger + Lunch Box 5"],
            "2 x 4x4 Burger 9.00, Lunch Box 5.00",
        ),
        (&["Steak 8 oz 24"], "Steak 8 oz 24.00"),
        (&["Pizza (4) formaggi 12"], "Pizza (4) formaggi 12.00"),
        (&["Xmas Pudding 3,50 €"], "Xmas Pudding 3.50"),
    ] {
        for entry in entries {
            assert_eq!(ordered(entry).as_deref(), Ok(had), "{entry}");
        }
    }
    assert_eq!(Currency::default().sum_of("18 + 2 x 6.50"), Ok(Cents(3100)));
}

#[test]
fn an_order_that_could_be_billed_in_two_ways_is_refused() {
    for (entry, advice) in [
        ("2 Beers 6", "for each, or for all"),
        ("Soup 4.50 Tea 2", "more than one price"),
        ("4.50 and 3", "more than one price"),
        ("0 x 4.50", "quantity"),
        ("100 x 4.50", "quantity"),
        ("1.5 x Beer 6", "quantity"),
        ("2 x 3 x 4.50", "quantity"),
        ("Pie", "at 5.00 and at 6.00"),
        ("Tomato Soup 2", "how many, or the price"),
        ("Cake 4 Tea 3", "more than one price"),
        ("burger 16 and beer 6.50", "more than one price"),
        ("burger 16 & beer 6.50", "more than one price"),
        ("burger 16,beer 6.50", "more than one price"),
        ("pie 5 oj 2", "more than one price"),
        ("2 x pie 5 tea 2", "more than one price"),
        ("Voucher - 5", "negative"),
        ("Cola 330", "Did you mean Cola 330 ml?"),
        ("2 x tomato", "Did you mean Tomato Soup?"),
        ("Tomatoe Soop", "Did you mean Tomato Soup?"),
    ] {
        let why = ordered(entry).unwrap_err();
        assert!(why.contains(advice), "{entry}: {why}");
    }
}

#[test]
fn everyone_shares_with_those_who_are_named_later_too() {
    let mut table = table(&[]);
    let entries = ["Everyone=9", "Ann=1", "Bo=1", "Cy=1"].map(String::from);
    table.add_all(&entries, &[]).unwrap();
    assert_eq!(totals(&table), [480; 3]);
}

#[test]
fn a_tip_with_cents_and_no_sign_is_asked_about() {
    let mut table = table(&["Ann=50"]);
    assert!(
        table
            .set_tip("10.00")
            .unwrap_err()
            .contains("$10.00 or 10.00%")
    );
    for (entry, total) in [
        ("$10.00", 6250),
        ("10.00%", 5750),
        ("10", 5750),
        ("12.5", 5875),
        ("12.5%", 5875),
    ] {
        table.set_tip(entry).unwrap();
        assert_eq!(totals(&table), [total], "{entry}");
    }
}

#[test]
fn a_payment_stays_on_the_bill_and_a_refund_is_not_set_against_what_others_owe() {
    let mut table = table(&["Ann=20", "Bo=20"]);
    table.set_tax("5% Sales tax").unwrap();
    table.toggle_paid(0);
    assert!(
        table
            .remove_guest(0)
            .unwrap_err()
            .contains("Ann has paid 24.00")
    );
    table.set_discount("50%").unwrap();
    let bill = table.bill_lines(20).join("\n");
    for part in [
        "Sales tax 5%",
        "refund 12.00",
        "Still owed: 12.00. To give back: 12.00",
    ] {
        assert!(bill.contains(part), "{bill}");
    }
}

#[test]
fn amounts_that_are_typed_beside_a_dish_are_the_guests_own_amount() {
    let mut table = table(&[]);
    table.seat_all("Ann").unwrap();
    table.serve(0, "Cake 4 + 2 x 1.50", &[]).unwrap();
    assert_eq!(
        (table.guests[0].cents, table.food()),
        (Cents(300), Cents(700))
    );
}

#[test]
fn a_name_typed_in_another_way_seats_no_second_guest() {
    let mut table = table(&["Ann=10", "Émile=10", "ann=10", "éMILE=10"]);
    for entry in ["Ann and Émile=6", "ann, émile=6", "Ann&Émile=6"] {
        let why = table.add(entry, &[]).unwrap_err();
        assert!(why.contains("Join them with +"), "{why}");
    }
    assert_eq!(totals(&table), [2400; 2]);
    table.add("Cy and Di=10", &[]).unwrap();
    assert_eq!(table.guests[2].name, "Cy and Di");
}

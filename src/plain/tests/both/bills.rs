//! Every task of the Tip Calculator.

use strum::VariantArray;

use crate::gallery::driver::Driver;
use crate::menus::bills::BillTask;
use crate::plain::tests::hear;

/// The keys and the lines that do a task for Ann. `MENU` stands for the path of a menu.
fn ways(task: BillTask) -> (&'static str, &'static str) {
    match task {
        BillTask::Edit => ("Enter Tab ^u 25 Enter", "correct|ann|amount|25"),
        BillTask::Add => ("a Cy Enter 7 Enter", "add|Cy|7"),
        BillTask::Order => ("o Cake Space 6.00 Enter", "order|1|ann|Cake 6.00"),
        BillTask::Paid => ("p", "mark|ann"),
        BillTask::Rates => ("% ^u 12% Enter Enter Enter Enter Enter", "tip|tip|12%"),
        BillTask::Remove => ("x y", "remove|ann|yes"),
        BillTask::SaveBill => ("b", "save"),
        BillTask::Undo => ("p Down p ^u", "mark|ann|mark|bo|undo"),
        BillTask::Redo => ("p ^u ^r", "mark|ann|undo|redo"),
        BillTask::NewTable => ("+ Di Enter 9 Enter Enter", "new|Di|9|"),
        BillTask::CloseTable => ("q y", "close|yes"),
        BillTask::OtherTable => (
            "+ Di Enter 9 Enter Enter Tab p",
            "new|Di|9||another|1|mark|ann",
        ),
        BillTask::OwnMenu => ("m MENU Enter Enter", "your own|MENU|hm|yes"),
    }
}

fn seated() -> Driver {
    let home = Driver::title();
    hear(&home, "tools|tip|a new|Ann=20|Bo=10");
    home
}

/// The bills of the open tables, the menu, and the names of the files that were saved.
fn stored(home: &Driver) -> String {
    let (tables, _) = home.store.tables.all();
    let bills = Vec::from_iter(tables.iter().map(|saved| saved.table().sentences()));
    let (menu, _) = home.store.tables.menu();
    let saved = std::fs::read_dir(home.home.path().join("bills")).map_or(0, Iterator::count);
    format!("{bills:?}, {} dishes, {saved} saved", menu.items.len())
}

#[test]
fn every_task_stores_the_same_in_both_front_ends() {
    let untouched = stored(&seated());
    for &task in BillTask::VARIANTS {
        let (keys, lines) = ways(task);
        let (mut screen, plain) = (seated(), seated());
        let menu = screen.write("menu.txt", "Tea 2.00\nBun 3.50");
        screen.restart().go("Tools", "Tip Calculator");
        screen.press(&keys.replace("MENU", &menu)).wait(1);
        let lines = lines.replace("MENU", &menu);
        let heard = hear(&plain, &format!("tools|tip|1|{lines}"));
        assert!(!heard.contains("Type a number from"), "{task:?}\n{heard}");
        assert_ne!(stored(&plain), untouched, "{task:?}\n{heard}");
        assert_eq!(
            stored(&screen),
            stored(&plain),
            "{task:?}\n{}",
            screen.screen()
        );
    }
}

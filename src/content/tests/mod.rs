mod menus;
mod office;
mod real_files;
mod roster;

use proptest::prelude::*;

use super::decode::decode;
use super::*;
use crate::assets::{DEEP_SEA, SAVANNAH};
use crate::games::hangman::ListEntry;
use crate::games::lion::{self, Advisor, Tile};
use crate::games::tip::Item;

const LIONS: &str = "name|age|strength|stamina|wisdom|pride points\nOld Tufty|4|700|300|1000|20000\nBramble|9|100|900|400|18000\n";
const EVENTS: &str = "A thorn in the paw|0|2|-300\nA cool puddle|2|0|1000\n";

fn events(text: &str) -> Result<Loaded<Vec<lion::RandomEvent>>, FileProblem> {
    pack::events(text, &Columns::default(), &built_in_pack(&SAVANNAH).theme)
}

fn characters(text: &str) -> Result<Loaded<Vec<lion::Character>>, FileProblem> {
    pack::characters(text, &Columns::default())
}

fn riddles(text: &str) -> Result<Loaded<Vec<lion::Riddle>>, FileProblem> {
    pack::riddles(text, &Columns::default())
}

fn source(text: &str) -> Source {
    Source {
        text: text.into(),
        ..Source::default()
    }
}

fn list(text: &str) -> Result<Loaded<Vec<ListEntry>>, FileError> {
    super::words(&source(text), &Columns::default()).loaded
}

fn menu(text: &str) -> Result<Loaded<Vec<Item>>, FileError> {
    super::menu(&source(text), &Columns::default()).loaded
}

/// Each entry as `word/clue/category`.
fn entries(words: &[ListEntry]) -> String {
    let entry = |one: &ListEntry| {
        format!(
            "{}/{}/{}",
            one.word.as_str(),
            one.clue.as_deref().unwrap_or(""),
            one.category.as_deref().unwrap_or("")
        )
    };
    words.iter().map(entry).collect::<Vec<_>>().join(" ")
}

fn prices(items: &[Item]) -> String {
    items
        .iter()
        .map(|item| format!("{}={}", item.name, item.cents))
        .collect::<Vec<_>>()
        .join(" ")
}

fn words(text: &str) -> Vec<String> {
    list(text)
        .unwrap()
        .value
        .iter()
        .map(|listed| listed.word.as_str().to_owned())
        .collect()
}

#[test]
fn characters_read_alike_however_they_are_laid_out() {
    let forms = [
        "Old Tufty|4|700|300|1,000|20,000|\n\n// a note\nBramble|9|50|900|400|18000",
        "Player Name | age | strength | stamina | wisdom| pridePoints\nOld Tufty |4 |700 |300 |1000 |20000\nBramble   |9 |100 |900 |400 |18000",
        "playerName age strength stamina wisdom pridePoints\nOld Tufty 4 700 300 1000 20000\nBramble 9 100 900 400 18000",
        "Our lions\t\t\nname\tage\tstrength\tstamina\twisdom\tpoints\n\"Old Tufty\"\t4\t700\t300\t1000\t20000\t\nBramble\t9\t100\t900\t400\t18000",
        "name,age,strength,stamina,wisdom,points\n\"Old Tufty\",4.0,700,300,\"1,000\",20000\nBramble,9,100,900,400,18000\nTotal,13,800,1200,1400,38000",
        "pilot|years|thrust|fuel|skill|credits\nOld Tufty|4|700|300|1000|20000\nBramble|9|100|900|400|18000",
        "id|wisdom|name|stamina|strength|age|pridePoints\n1|1000|Old Tufty|300|700|4|20000\n2|400|Bramble|900|100|9|18000",
    ];
    for form in forms.iter() {
        assert_eq!(
            characters(form).unwrap().value,
            characters(LIONS).unwrap().value,
            "{form}"
        );
    }
}

#[test]
fn events_read_alike_under_any_header() {
    let headers = [
        "What | Path (0 = cubs; 1 = pride) | Advisor (0 = none; 1 = Rafiki (hiding)) | Points (won or lost)\n",
        "What | Path (0 = cubs) |\nAdvisor (0 = none) | Points\n",
        "// What | Path | Advisor | Points\n\n// Bad ones:\n",
    ];
    for header in headers.iter() {
        assert_eq!(
            events(&format!("{header}{EVENTS}")),
            events(EVENTS),
            "{header}"
        );
    }
    assert_eq!(
        events(
            "// points | advisor | path | text\n-300|NALA|0|A thorn in the paw\n+1,000|none|2|A cool puddle"
        ),
        events(EVENTS)
    );
}

#[test]
fn every_guess_about_a_file_gets_a_notice() {
    let loaded = events("A thorn|0|Timon|-300\nA nap|0|0|100|extra").unwrap();
    assert_eq!(loaded.value[0].advisor, None);
    assert!(
        [
            "\"timon\" is unknown",
            "Line 2 has 5 columns",
            "Pride Lands has no events"
        ]
        .iter()
        .zip(&loaded.notices)
        .all(|(part, notice)| notice.contains(part))
    );
    assert_eq!(loaded.notices.len(), 3);
}

#[test]
fn symbols_are_answers_and_a_comment_starts_a_line() {
    let riddles = riddles("Challenge|Answer (yes or no?)\n// skipped|x\nI open a comment. What am I?|//\nEqual?|==|\nNothing?|0\nEither?|||").unwrap().value;
    assert_eq!(
        riddles
            .iter()
            .map(|riddle| riddle.answer.as_str())
            .collect::<Vec<_>>(),
        ["//", "==", "0", "||"]
    );
}

#[test]
fn between_pipes_a_spreadsheets_quotes_are_dropped_and_typed_ones_are_kept() {
    let text = r#"question|answer
"I ask ""Who?"" all night."|owl
"Moo," I say, and then "moo."|cow
"Who goes there?"|guard"#;
    let riddles = riddles(text).unwrap().value;
    assert_eq!(
        riddles
            .iter()
            .map(|riddle| riddle.question.as_str())
            .collect::<Vec<_>>(),
        [
            r#"I ask "Who?" all night."#,
            r#""Moo," I say, and then "moo.""#,
            r#""Who goes there?""#
        ]
    );
}

#[test]
fn a_short_row_is_told_the_columns_in_the_headers_order() {
    assert_eq!(
        riddles("answer|author|question\nowl|Ann|Who hoots?\ncow|Bo")
            .unwrap_err()
            .to_string(),
        "line 3: found \"cow|Bo\", expected 3 columns: answer | author | question"
    );
}

#[test]
fn a_broken_row_is_reported_with_its_line_what_was_found_and_what_was_expected() {
    assert_eq!(
        characters(&format!("{LIONS}\nDusk|old|1|1|1|1"))
            .unwrap_err()
            .to_string(),
        "line 5: found \"old\", expected an age as a whole number"
    );
    assert_eq!(
        events(&format!("{EVENTS}Rain|7|0|1"))
            .unwrap_err()
            .to_string(),
        "line 3: found \"7\", expected a path: 0, 1, or 2 for either"
    );
    assert_eq!(
        events(&format!("{EVENTS}Rain")).unwrap_err().to_string(),
        "line 3: found \"Rain\", expected 4 columns: text | path | advisor | points"
    );
    assert_eq!(
        events("text|path|advisor|points\nRain|soon|none|lots")
            .unwrap_err()
            .line,
        Some(2)
    );
    assert_eq!(events("Just some prose.").unwrap_err().line, Some(1));
}

#[test]
fn a_pack_falls_back_file_by_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes.txt"), "ignored").unwrap();
    assert!(
        read_pack(folder.path())
            .unwrap_err()
            .to_string()
            .contains("no pack files")
    );
    std::fs::write(folder.path().join("Chars.txt"), LIONS).unwrap();
    std::fs::write(folder.path().join("events.txt"), "A leak|2|Sparks|-100").unwrap();
    std::fs::write(
        folder.path().join("pack.toml"),
        "title = 'Moon Run'\n[advisors.zazu]\nname = 'Sparks'",
    )
    .unwrap();
    let Loaded {
        value: pack,
        notices,
    } = read_pack(folder.path()).unwrap();
    assert_eq!(
        (
            pack.theme.title.as_str(),
            pack.theme.tile(Tile::Oasis),
            pack.characters.len()
        ),
        ("Moon Run", "Oasis", 2)
    );
    assert_eq!(
        (pack.events[0].advisor, pack.riddles),
        (Some(Advisor::Zazu), built_in_pack(&SAVANNAH).riddles)
    );
    assert_eq!(
        notices,
        ["There is no riddles.txt, so the built-in one is used."]
    );
}

#[test]
fn a_problem_in_a_theme_gives_its_line_and_the_names_allowed() {
    assert_eq!(
        pack::theme("title = 'A'\n\n[paths]\nmiddle = 'B'")
            .unwrap_err()
            .to_string(),
        "line 4: found \"middle\", expected one of: cub, pride"
    );
    for (text, part) in [
        ("goal = 'A'\nart = 'moon'", "deep-sea"),
        ("\ntitle = 3", "a value for title"),
        ("\ntitle = ", ""),
    ] {
        let problem = pack::theme(text).unwrap_err();
        assert!(
            problem.line == Some(2) && problem.message.contains(part),
            "{problem}"
        );
    }
}

#[test]
fn the_built_in_packs_are_complete() {
    for pack in [&SAVANNAH, &DEEP_SEA].map(built_in_pack) {
        assert!(
            pack.characters.len() == 5
                && pack
                    .events
                    .iter()
                    .filter(|event| event.age.is_none())
                    .count()
                    >= 60
                && pack.riddles.len() >= 60
        );
        for path in lion::Path::ALL {
            let on_path = || {
                pack.events.iter().filter(|event| {
                    event.age.is_none() && event.path.is_none_or(|only| only == path)
                })
            };
            assert!(on_path().any(|event| event.points > 0));
            assert!(Advisor::ALL.iter().all(|&advisor| {
                on_path().any(|event| event.points < 0 && event.advisor == Some(advisor))
            }));
        }
    }
}

#[test]
fn word_lists_read_alike_in_every_form() {
    let forms = [
        "Otter\nsea lion\n\nCAFÉ\notter",
        "otter, sea lion,\"café\"",
        "otter 912\nsea lion\t40\ncafe\u{301} 7",
        "word,count\notter,9\nsea lion,4\ncafé,1",
        "3\notter/SM\nsea lion\ncafé/S",
    ];
    for form in forms.iter() {
        assert_eq!(words(form), ["otter", "sea lion", "café"], "{form}");
    }
}

#[test]
fn unplayable_words_are_counted_and_a_list_of_them_is_an_error() {
    assert_eq!(
        list("otter\nr2d2\nx").unwrap().notices,
        ["Skipped 2 unplayable entries, starting at line 2."]
    );
    assert!(
        list("\nr2d2")
            .unwrap_err()
            .to_string()
            .contains("line 2: found \"r2d2\", expected a playable word")
    );
}

#[test]
fn menus_read_alike_from_any_spreadsheet() {
    let forms = [
        "\"Soup, hot\",4.50\nPie,\"1,200.00\"",
        "Corner Cafe;;\n\nItem;Price\nSoup, hot;4,50 €\nPie;1.200,00 €",
        "Our prices;2030\nItem No;Category;Item;Cost price;Price\n1;Hot;Soup, hot;1;4,50\nItem No;Category;Item;Cost price;Price\n2;Cold;Pie;2;1200,-",
        "Artikel;€\nSoup, hot;4,50\nPie;1200",
        "Price\tKind\tName\n$4.50\tStarter\tSoup, hot\n$1200\tMain\tPie",
    ];
    for form in forms {
        let items: Vec<_> = menu(form)
            .unwrap()
            .value
            .into_iter()
            .map(|item| (item.name, item.cents.0))
            .collect();
        assert_eq!(
            items,
            [("Soup, hot".into(), 450), ("Pie".into(), 120_000)],
            "{form}"
        );
    }
}

#[test]
fn a_row_that_gives_no_item_is_named_and_the_rest_is_read() {
    for row in [
        "Soup,-4",
        "Soup,4,50",
        "Soup,ask us",
        "Soups",
        ",4.50",
        "Total,4.00",
    ] {
        let Loaded { value, notices } = menu(&format!("Tea,2\nPie,3\n\n{row}")).unwrap();
        assert_eq!(prices(&value), "Tea=2.00 Pie=3.00", "{row}");
        assert!(
            notices.len() == 1 && notices[0].starts_with("Line 4") && notices[0].contains(row),
            "{notices:?}"
        );
    }
}

#[test]
fn menus_of_other_shapes_are_read() {
    let table = [
        (
            "Item,Price\n\"Soup,4.50\nPie,3.00\nTea\",2.00",
            "Soup=4.50 Pie=3.00 Tea\"=2.00",
        ),
        (
            "Item,Price\n\"Soup,4.50\n12\" Pizza,9.00\nTea,2",
            "Soup=4.50 12\" Pizza=9.00 Tea=2.00",
        ),
        (
            "Item,Price\nTea,2\n\"Soup,4.50\nPie,3",
            "Tea=2.00 Soup=4.50 Pie=3.00",
        ),
        (
            "Name,Price,Notes\nSoup,4.50,\"hot, and\nfresh, daily\"\nTea,2,weak, milky",
            "Soup=4.50 Tea=2.00",
        ),
        (
            "Drink,Small,Large\nChai,2.80,3.60\nTea,2,",
            "Chai (Small)=2.80 Chai (Large)=3.60 Tea (Small)=2.00",
        ),
        (
            "1,Soup,Starters,4.50\n2,Pie,Mains,9\n3,Stew,Mains,8",
            "Soup=4.50 Pie=9.00 Stew=8.00",
        ),
        (
            "item_id,category_name,item_name,unit_price\nA1,Hot,Soup,Ł4.50",
            "Soup=4.50",
        ),
        (
            "Our menu\nLeek soup .... $4.50\n7 Up 2",
            "Leek soup=4.50 7 Up=2.00",
        ),
        ("| Item | Price |\n|---|---|\n| Soup | 4.50 |", "Soup=4.50"),
        ("Soup - 45 kr\nPie - Rs.120", "Soup=45.00 Pie=120.00"),
        ("Item,Price\nSoup,4.5\nPie,1.250", "Soup=4.50 Pie=1.25"),
        ("ruoka,maksu\nKeitto,5", "Keitto=5.00"),
    ];
    for (text, read) in table {
        assert_eq!(prices(&menu(text).unwrap().value), read, "{text}");
    }
}

#[test]
fn lists_of_other_shapes_keep_their_clues_and_categories_apart() {
    let table = [
        (
            "Week 4:\n1) *otter*: swims: well\n2) vole",
            "otter/swims: well/Week 4 vole//Week 4",
        ),
        (
            "otter: swims\nvole - digs\nmole\nhare",
            "otter/swims/ vole/digs/ mole// hare//",
        ),
        ("Spelling list\notter\nvole", "otter// vole//"),
        ("River life\n\notter\nvole", "otter// vole//"),
        ("otter\nword\nvole", "otter// word// vole//"),
        (
            "No;Hint;Word\n1;swims;otter\n2;digs;vole",
            "otter/swims/ vole/digs/",
        ),
        (
            "it swims in rivers\totter\nit digs in banks\tvole",
            "otter/it swims in rivers/ vole/it digs in banks/",
        ),
        (
            "otter,swims,Wet\nvole,digs,Wet\nowl,hoots,Dry",
            "otter/swims/Wet vole/digs/Wet owl/hoots/Dry",
        ),
        (
            "otter - swims, dives\ngo, team - a cheer",
            "otter/swims, dives/ go, team/a cheer/",
        ),
        ("word,clue\notter,swims, dives", "otter/swims, dives/"),
        (
            "Wet: otter, vole, eel\nDry: owl, hare, fox",
            "otter//Wet vole//Wet eel//Wet owl//Dry hare//Dry fox//Dry",
        ),
        (
            "otter,vole,eel\nowl,hare,fox",
            "otter// vole// eel// owl// hare// fox//",
        ),
        (
            r#"{"version": 2, "Wet": ["otter"], "Dry": ["owl"]}"#,
            "otter//Wet owl//Dry",
        ),
        (
            r#"{"words": [{"id": 1, "word": "otter", "hint": "swims", "category": "Wet"}]}"#,
            "otter/swims/Wet",
        ),
        (
            r#"[{"category": "Wet", "words": ["otter", "eel"]}]"#,
            "otter//Wet eel//Wet",
        ),
        ("ox, word, eel", "ox// word// eel//"),
        (
            "ox, word, eel, owl, fox, hen\nelk, emu, ant, bee, cod",
            "ox// word// eel// owl// fox// hen// elk// emu// ant// bee// cod//",
        ),
        (r#"{"otter": "swims"}"#, "otter/swims/"),
    ];
    for (text, read) in table {
        assert_eq!(entries(&list(text).unwrap().value), read, "{text}");
    }
}

#[test]
fn the_player_can_say_which_column_is_what() {
    let text = source("ventana,window\ncuchara,spoon");
    let first = super::words(&text, &Columns::default());
    assert!(first.loaded.unwrap().notices[0].contains("column 1 (ventana) is the word"));
    for columns in [
        first.preview.reassign(0, Some(1)),
        "word=2".parse().unwrap(),
    ] {
        assert_eq!(
            entries(&super::words(&text, &columns).loaded.unwrap().value),
            "window/ventana/ spoon/cuchara/"
        );
    }
    let calories = source("Item,Calories\nPorridge,310");
    assert_eq!(
        prices(
            &super::menu(&calories, &"price=2".parse().unwrap())
                .loaded
                .unwrap()
                .value
        ),
        "Porridge=310.00"
    );
    for (columns, cause) in [("price=3", "from 1 to 2"), ("word=1", "item, price, size")] {
        assert!(
            super::menu(&calories, &columns.parse().unwrap())
                .loaded
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn hunspell_flags_are_read_in_every_style() {
    let folder = tempfile::tempdir().unwrap();
    let styles = [
        ("FLAG long\nNOSUGGEST Zz\nNEEDAFFIX Na", "NaAZzB", "AaZz"),
        ("FLAG num\nFORBIDDENWORD 1", "11,21", "4,1"),
        ("NOSUGGEST !\nAF 2\nAF AB\nAF A!", "1", "2"),
    ];
    for (aff, fit, unfit) in styles {
        std::fs::write(folder.path().join("x.aff"), aff).unwrap();
        std::fs::write(
            folder.path().join("x.dic"),
            format!("2\notter/{fit}\nrude/{unfit}\n"),
        )
        .unwrap();
        let source = Source::read(&folder.path().join("x.dic")).unwrap();
        assert_eq!(
            entries(
                &super::words(&source, &Columns::default())
                    .loaded
                    .unwrap()
                    .value
            ),
            "otter//",
            "{aff}"
        );
    }
}

#[test]
fn a_first_column_of_answers_may_hold_a_comment_mark() {
    let read = riddles("Answer|Question\n//|What opens a comment?\n// a note")
        .unwrap()
        .value;
    assert_eq!(
        read,
        [lion::Riddle {
            question: "What opens a comment?".into(),
            answer: "//".into(),
            wrong: String::new(),
            easy: false
        }]
    );
}

#[test]
fn every_encoding_gives_the_same_text() {
    for (text, legacy) in [
        (
            "crème brûlée\nl’été à la forêt\n",
            encoding_rs::WINDOWS_1252,
        ),
        ("собака\nкошка\nмедведь\n", encoding_rs::WINDOWS_1251),
    ] {
        let utf16 = |to: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}")
                .encode_utf16()
                .flat_map(to)
                .collect::<Vec<u8>>()
        };
        let ends =
            ["\r\n", "\r"].map(|end| format!("\u{feff}{}", text.replace('\n', end)).into_bytes());
        let forms = [
            legacy.encode(text).0.into(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
        ];
        for bytes in forms.iter().chain(&ends) {
            assert_eq!(decode(bytes).unwrap().value, text);
        }
    }
}

#[test]
fn a_legacy_encoding_is_named_and_a_price_does_not_depend_on_its_sign() {
    let Loaded {
        value: text,
        notices,
    } = decode(b"Soup,\xa34.50").unwrap();
    assert_eq!(prices(&menu(&text).unwrap().value), "Soup=4.50");
    assert!(notices[0].contains("windows-125") && notices[0].contains("save it as UTF-8"));
}

#[test]
fn a_huge_or_binary_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "ab ".repeat(3 << 20)).unwrap();
    assert!(
        Source::read(file.path())
            .unwrap_err()
            .to_string()
            .contains("line 1: is longer than")
    );
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert!(
        Source::read(file.path())
            .unwrap_err()
            .to_string()
            .contains("64 MiB")
    );
    assert!(
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
            .unwrap_err()
            .message
            .contains("not a text file")
    );
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn no_bytes_make_a_reader_panic_or_pass_a_control_character(
        bytes in prop_oneof![any::<Vec<u8>>(), "(name|age|price|word|answer|title=|//|[0-9]|ab|1,200| - |[|,;:#{}\\[\\]\t\n\" ?/.$é日\u{1b}\u{202e}-]){0,60}".prop_map(String::into_bytes)]
    ) {
        static THEME: std::sync::LazyLock<lion::PackTheme> = std::sync::LazyLock::new(|| built_in_pack(&SAVANNAH).theme);
        let Ok(Loaded { value: text, .. }) = decode(&bytes) else { return Ok(()) };
        let mut shown: Vec<String> = Vec::new();
        shown.extend(characters(&text).into_iter().flat_map(|all| all.value).map(|lion| lion.name));
        shown.extend(pack::events(&text, &Columns::default(), &THEME).into_iter().flat_map(|all| all.value).map(|event| event.text));
        shown.extend(riddles(&text).into_iter().flat_map(|all| all.value).map(|riddle| riddle.question + &riddle.answer));
        shown.extend(pack::theme(&text).map(|theme| theme.value.title));
        shown.extend(list(&text).into_iter().flat_map(|all| all.value).map(|word| entries(&[word])));
        shown.extend(menu(&text).into_iter().flat_map(|all| all.value).map(|item| item.name));
        prop_assert!(!shown.concat().chars().any(text::is_unsafe));
    }
}

//! The command line and plain-text play, as scripts use them.

#[path = "support/program.rs"]
mod program;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Home(TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, text: &str) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
        self
    }

    fn command(&self, args: &str) -> Command {
        let mut command = program::recess();
        command
            .args(args.split_whitespace())
            .current_dir(self.0.path())
            .env("RECESS_HOME", self.0.path());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str, input: &str) -> Outcome {
        let mut child = self.command(args).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!out.contains('\x1b') && !err.contains('\x1b'));
        Outcome {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    #[track_caller]
    fn text(&self, args: &str, input: &str) -> String {
        let outcome = self.run(args, input);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        outcome.out
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{args} --json"), "")).unwrap()
    }
}

/// A game of dice in plain text, where a box keeps its number as the others fill.
fn every_box() -> String {
    (1..=13).map(|slot| format!("\nscore {slot}\n")).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// Players' files must open in every later release. Add fixtures, and never edit these.
#[test]
fn everything_stored_in_format_1_still_opens() {
    let home = Home::new();
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"),
        home.0.path(),
    );
    let history = home.run("history --json", "");
    assert_eq!(history.err, "");
    let line = |record: &Value| {
        format!(
            "{} {} {} {} {}\n",
            record["game"], record["mode"], record["moves"], record["finished"], record["result"]
        )
    };
    let mut lines: Vec<String> = serde_json::from_str::<Vec<Value>>(&history.out)
        .unwrap()
        .iter()
        .map(line)
        .collect();
    lines.sort();
    insta::assert_snapshot!(lines.concat());
    let tables = home.run("tip --plain", "1\n");
    assert!(tables.err.is_empty() && tables.out.contains("Today's Big Spender is: Ben"));
    assert_eq!(home.json("tip Ann=100 --tip 0")["total_cents"], 10_750);
}

/// Records of the modes and rules that came after the first fixtures. Never edit these either.
fn home_with_fixture(name: &str) -> Home {
    let home = Home::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    copy_folder(&fixtures.join(name), home.0.path());
    home
}

/// Each record's game, mode, number of moves and result.
fn results(home: &Home) -> String {
    let history = home.json("history");
    let line = |record: &Value| {
        format!(
            "{} {} {} {}\n",
            record["game"], record["mode"], record["moves"], record["result"]
        )
    };
    let mut lines: Vec<String> = history.as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines.concat()
}

#[test]
fn records_of_later_modes_and_rules_still_open() {
    insta::assert_snapshot!(results(&home_with_fixture("later-modes")));
}

#[test]
fn lion_adventures_for_points_and_against_a_countdown_still_open() {
    insta::assert_snapshot!(results(&home_with_fixture("lion-adventures")));
}

#[test]
fn semesters_without_a_deck_still_open_and_go_on() {
    let home = home_with_fixture("semester-ambitions");
    insta::assert_snapshot!(results(&home));
    let entries = format!("continue\n{}", "9\n1\n".repeat(20));
    let played = home.text("play genz --plain", &entries);
    assert!(
        played.contains("Park Picnic") && played.contains("You failed your studies"),
        "{played}"
    );
}

#[test]
fn bad_usage_exits_with_2_and_bad_data_with_1() {
    let home = Home::new()
        .with("pack/riddles.txt", "Why?|Because\nNo answer")
        .with("header.csv", "word,hint\n");
    let table = [
        ("", 2, "--plain"),
        ("play chess", 2, "chess"),
        ("play genz --mode legends", 2, "classic, finals"),
        ("play dice --words x", 2, "hangman only"),
        ("simulate genz --bots wizard", 2, "wizard"),
        ("simulate genz --bots random,random", 2, "1 bot"),
        (
            "solve mastermind --pegs 6 --colours 10 --optimal",
            2,
            "The limit",
        ),
        (
            "solve mastermind --pegs 5 --colours 4 --no-repeats",
            2,
            "5 pegs need 5 colours",
        ),
        ("solve genz --stats 1,2,3", 2, "four numbers"),
        ("tip Ann=-4 --tip 15", 2, "negative"),
        ("play lion --pack pack", 1, "riddles.txt, line 2"),
        ("check words missing.txt", 1, "missing.txt"),
        ("check words header.csv", 1, "found no words"),
        ("replay pack/riddles.txt --json", 1, "line 1"),
    ];
    for (args, code, cause) in table {
        let outcome = home.run(args, "");
        assert!(
            outcome.code == code && outcome.err.contains(cause) && outcome.out.is_empty(),
            "{args}: {} {}",
            outcome.code,
            outcome.err
        );
    }
}

#[test]
fn a_usage_error_echoes_no_control_character() {
    let outcome = Home::new().run("tip A=5 --tip \x1b]0;x\x07", "");
    assert!(
        outcome.code == 2 && outcome.err.contains("?]0;x?"),
        "{:?}",
        outcome.err
    );
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut child = Home::new()
        .command("solve mastermind --transcript")
        .current_dir(std::env::temp_dir())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn check_shows_what_was_read() {
    let home = Home::new()
        .with("pack/events.txt", "A \x1b[2Jleak|2|0|-1,000")
        .with("words.txt", "Otter\n7up")
        .with("menu.csv", "Soup;4,50");
    let pack = home.json("check pack pack");
    assert_eq!(
        [
            &pack["events"][0]["text"],
            &pack["events"][0]["path"],
            &pack["events"][0]["points"]
        ],
        [&json!("A [2Jleak"), &json!(2), &json!(-1000)]
    );
    assert_eq!(
        pack["characters"][0],
        json!({"name": "Apollo", "age": 5, "strength": 500, "stamina": 500, "wisdom": 1000, "pride_points": 20000})
    );
    assert_eq!(
        home.json("check words words.txt"),
        json!({"words": ["otter"], "entries": [{"word": "otter", "written": "Otter", "clue": null, "category": null}], "notices": ["Skipped 1 unplayable entry, starting at line 2."]})
    );
    assert_eq!(
        home.json("check menu menu.csv"),
        json!({"items": [{"name": "Soup", "cents": 450}], "notices": []})
    );
}

#[test]
fn the_tools_print_their_answers() {
    let home = Home::new();
    let guests = json!([{"name": "Bo", "food_cents": 1010, "tax_cents": 51, "tip_cents": 152, "total_cents": 1213}]);
    assert_eq!(
        home.json("tip Bo=10,10 --tip 15%"),
        json!({"guests": guests, "discount_cents": 0, "total_cents": 1213, "currency": "", "tax_included": false, "big_spenders": ["Bo"]})
    );
    assert!(
        home.text("nickname Joseph Smith", "")
            .starts_with("Your funked up nickname is: Joseph \"The S")
    );
    assert_eq!(
        home.text("nickname --plain", "Jo\nØrsted\n\nexit\n")
            .matches("Jo \"The O")
            .count(),
        2
    );
    assert!(
        home.text("tip --plain", "1\nAnn=20\nBo=x1\n5\n1\n10\n")
            .contains("23.00")
    );
}

#[test]
fn solve_and_simulate_have_their_keys_and_transcripts() {
    let home = Home::new()
        .with("known.txt", "banana\ncabana")
        .with("secrets.txt", "BANANA");
    assert_eq!(
        home.json("solve mastermind --pegs 3 --colours 4 --optimal")["total_guesses"],
        206
    );
    assert_eq!(
        home.text("solve mastermind --pegs 3 --colours 4 --transcript", "")
            .split_whitespace()
            .count(),
        206
    );
    assert_eq!(
        home.text(
            "solve hangman --words known.txt --secrets secrets.txt --transcript",
            ""
        ),
        "banana abn\n"
    );
    let morning = home.json("solve genz --day 7 --stats 100,100,100,100");
    assert!(
        morning["thrive_chance"].as_f64() > Some(0.999)
            && morning["plan"] == json!(["overtime", "overtime"])
    );
    let lion = home.json("simulate lion --games 8000 --paths cub,pride --seed a");
    assert!(
        (3800..4200).contains(&lion["wins"][0].as_u64().unwrap())
            && lion["spins_p99"].as_u64() <= Some(45)
    );
    assert_eq!(
        ["win_rate_by_lion", "win_rate_by_advisor"].map(|key| lion[key].as_object().unwrap().len()),
        [5, 5]
    );
    assert_eq!(
        home.json("simulate genz --games 9 --bots routine:skip")["endings"]["academic"],
        9
    );
}

#[test]
fn every_game_can_be_played_to_its_end_in_plain_text() {
    let table = [
        ("genz", "8 8\n".repeat(7), "Thriving Student"),
        (
            "genz --mode semester",
            "1 4\n1\n".repeat(80),
            "Tomorrow's hand",
        ),
        (
            "lion --mode legends",
            "5\n1\n2\n3\n4\n6\n".repeat(200),
            "The final stats are in",
        ),
        ("hangman", "g\nl\na\nc\ni\ne\nr\n".into(), "found GLACIER"),
        (
            "mastermind",
            "1122\n4616\n".into(),
            "broke 4616 in 2 guesses",
        ),
        ("dice", every_box(), "scored"),
    ];
    for (game, entries, ending) in table {
        let home = Home::new();
        assert!(
            home.text(
                &format!("play {game} --seed otter --plain"),
                &format!("\n{entries}")
            )
            .contains(ending),
            "{game}"
        );
        let path = home.json("history")[0]["path"].as_str().unwrap().to_owned();
        // Under Wine the path is a Windows one.
        let name = path.rsplit(['/', '\\']).next().unwrap();
        assert_eq!(
            home.json(&format!("replay finished/{name}"))["finished"],
            true
        );
    }
}

#[test]
fn plain_play_forgives_bad_entries_gives_hints_and_saves_at_the_end_of_input() {
    let home = Home::new();
    let first = home.text("play hangman --seed otter --plain", "\nzz\n7\nz\n/hint\n");
    assert!(
        [
            "Type one letter.",
            "cost you nothing",
            "No Z.",
            "5 lives left",
            "The best move"
        ]
        .iter()
        .all(|part| first.contains(part))
    );
    assert!(home.text("--plain", "1\n").contains("Misses: Z"));
}

#[test]
fn a_daily_in_plain_text_counts_the_first_try() {
    let home = Home::new();
    assert!(
        home.text("daily dice --plain", &(every_box() + "share\n"))
            .contains("Recess daily dice")
    );
    assert!(
        home.text("daily dice --plain", "")
            .contains("Only the first try counts")
    );
}

#[test]
fn history_warns_about_a_damaged_file_and_exits_with_0() {
    let outcome = Home::new()
        .with("finished/dice-1.toml", "format = 9")
        .run("history --json", "");
    assert!(
        outcome.code == 0
            && outcome.out == "[]\n"
            && outcome.err.contains("dice-1.toml: is from a newer version")
    );
}

#[test]
fn every_command_has_examples_and_completions() {
    let home = Home::new();
    let commands = [
        "play",
        "daily",
        "nickname",
        "tip",
        "check",
        "history",
        "replay",
        "simulate",
        "solve",
        "completions",
    ];
    let nested = [
        "",
        "solve genz",
        "solve mastermind",
        "solve hangman",
        "solve dice",
    ];
    assert!(commands.iter().chain(&nested).all(|command| {
        home.text(&format!("{command} --help"), "")
            .contains("Examples:")
    }));
    let script = home.text("completions bash", "");
    assert!(commands.iter().all(|command| script.contains(command)));
}

#[test]
fn a_mistake_in_the_settings_never_makes_a_wrong_bill_in_silence() {
    let run = |config: &str| {
        Home::new()
            .with("config.toml", config)
            .run("tip Ann=100 --tip 0", "")
    };
    let unknown = run("colour = 1\ntax = '8%'");
    assert!(unknown.code == 0 && unknown.out.contains("108.00") && unknown.err.contains("line 1"));
    for config in [
        "tax = 8",
        "taxes = '8%'",
        "[keys]\ntax = '8%'",
        "format = 9",
    ] {
        let doubt = run(config);
        assert!(
            doubt.code == 1 && doubt.out.is_empty() && doubt.err.contains("--tax"),
            "{config}"
        );
    }
}

#[test]
fn every_sample_file_gets_its_right_reading() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/cases");
    let home = Home::new();
    copy_folder(&cases, home.0.path());
    let expected: Value =
        serde_json::from_slice(&std::fs::read(cases.join("EXPECTED.json")).unwrap()).unwrap();
    for (name, case) in expected.as_object().unwrap() {
        let args = format!("check {} {name}", case["kind"].as_str().unwrap());
        if case["expect"] == "refuse" {
            assert_eq!(home.run(&args, "").code, 1, "{name}");
            continue;
        }
        let read = home.json(&args);
        let pairs = |list: &str, keys: [&str; 2]| -> Option<Value> {
            Some(
                read.get(list)?
                    .as_array()?
                    .iter()
                    .map(|row| json!(keys.map(|key| &row[key])))
                    .collect(),
            )
        };
        let got = pairs("items", ["name", "cents"]).or(pairs("riddles", ["question", "answer"]));
        assert_eq!(
            got.as_ref().unwrap_or(&read["words"]),
            &case["expect"],
            "{name}"
        );
        for entry in read["entries"].as_array().into_iter().flatten() {
            assert_eq!(
                entry["clue"],
                case["clues"][entry["word"].as_str().unwrap()],
                "{name}"
            );
        }
    }
}

#[test]
fn a_class_plays_one_list_in_turn_and_the_results_export_as_text() {
    let home = Home::new().with("week.txt", "ox: pulls a cart\nax: chops wood");
    // Ann is cut off after one word. She resumes, loses the other, gives up, and hands on.
    let first = home.text(
        "play hangman --mode list --words week.txt --seed w --plain",
        "2\nAnn\n\nx\no\na\n",
    );
    assert!(
        first.contains("Word 1 of 2") && first.contains("Clue: ") && first.contains("Word 2 of 2")
    );
    let rest = home.text(
        "--plain",
        "1\nq\nw\ne\nr\nt\ny\n2\nnext =1+1\nx\no\na\nx\no\na\n\n",
    );
    assert!(
        rest.contains("Ann found 1 of 2 words") && rest.contains("=1+1 found 2 of 2 words"),
        "{rest}"
    );
    assert_eq!(
        home.json("history")[0]["players"],
        json!([{"name": "=1+1", "score": 2.0, "won": true, "computer": false}])
    );
    let export = home.text("history --csv", "");
    let rows: Vec<Vec<&str>> = export
        .lines()
        .map(|line| line.split(',').collect())
        .collect();
    let column = |name: &str| -> Vec<&str> {
        let place = rows[0].iter().position(|&heading| heading == name).unwrap();
        rows[1..].iter().map(|row| row[place]).collect()
    };
    assert_eq!(column("player"), ["Ann", "Ann", "'=1+1", "'=1+1"]);
    assert_eq!(column("found"), ["true", "false", "true", "true"]);
    assert_eq!(column("word")[..2], column("word")[2..]);
}

#[test]
fn a_bill_takes_a_discount_and_a_tip_as_a_sum_and_a_new_table_asks_for_them() {
    let home = Home::new();
    assert_eq!(
        home.json("tip Ann+Bo+Cy=100 --tip 15")["total_cents"],
        12_000
    );
    assert_eq!(
        home.json("tip Ann+Ann+Bo=42 --tip-amount 3 --discount 50% --tax 0")["guests"][0]["total_cents"],
        1600
    );
    for args in [
        "tip A=5",
        "tip A=5 --tip 1 --tip-amount 1",
        "tip A=5 --tip 1 --discount 6",
    ] {
        assert_eq!(home.run(args, "").code, 2, "{args}");
    }
    let asked = home.text("tip --plain", "1\nAnn, Bo\n18+2\n\n10\n");
    assert!(
        asked.contains("Bo (nothing yet)")
            && asked.contains("Enter for 15%")
            && asked.contains("23.00")
    );
}

#[test]
fn columns_given_for_a_pack_are_not_ignored_in_silence() {
    let home = Home::new().with("pack/riddles.txt", "What has keys?|piano\n");
    let notice = "--columns was not used";
    assert!(
        home.run("check pack pack --columns question=2 --json", "")
            .out
            .contains(notice)
    );
    assert!(!home.run("check pack pack --json", "").out.contains(notice));
}

#[test]
fn a_csv_file_has_the_mark_that_excel_needs_and_a_pipe_has_none() {
    let home = Home::new().with("week.txt", "May");
    home.text(
        "play hangman --mode list --words week.txt --plain",
        "\nm\na\ny\n",
    );
    home.text("history --csv --output marks.csv", "");
    let piped = home.text("history --csv", "");
    assert!(
        piped.starts_with("date,") && piped.contains(",May,"),
        "{piped}"
    );
    assert_eq!(
        std::fs::read_to_string(home.0.path().join("marks.csv")).unwrap(),
        format!("\u{feff}{piped}")
    );
}

#[test]
fn a_bill_in_yen_is_in_whole_yen_and_a_waiters_menu_is_remembered() {
    let home = Home::new().with("menu.csv", "Udon,650");
    let bill = home.json("tip A+B+C=103 --tip 0 --tax 10 --tax-included --currency JPY");
    let totals: Vec<&Value> = (0..3)
        .map(|guest| &bill["guests"][guest]["total_cents"])
        .collect();
    assert_eq!(totals, [3500, 3400, 3400]);
    home.text("tip --menu menu.csv --plain", "");
    std::fs::remove_file(home.0.path().join("menu.csv")).unwrap();
    assert!(
        home.text("tip A=Udon --tip 0 --tax 0 --currency JPY", "")
            .contains("¥650")
    );
}

#[test]
#[cfg(unix)]
fn on_unix_settings_games_and_caches_each_go_in_their_own_xdg_folder() {
    let home = Home::new().with("config/recess/config.toml", "names = ['Xanthe']");
    for (args, input) in [
        ("play dice --plain", format!("\n{}", every_box())),
        ("history", String::new()),
    ] {
        let mut command = home.command(args);
        command.env_remove("RECESS_HOME").env("HOME", home.0.path());
        for kind in ["config", "data", "cache"] {
            command.env(
                format!("XDG_{}_HOME", kind.to_uppercase()),
                home.0.path().join(kind),
            );
        }
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        assert!(
            String::from_utf8(child.wait_with_output().unwrap().stdout)
                .unwrap()
                .contains("Xanthe")
        );
    }
    let has = |path: &str| home.0.path().join(path).exists();
    assert_eq!(
        ["data/recess/finished", "cache/recess", "data/recess/cache"].map(has),
        [true, true, false]
    );
}

#[test]
fn a_second_copy_takes_a_game_over_and_the_first_says_so() {
    use std::io::{BufRead, BufReader};
    let home = Home::new();
    let mut first = home
        .command("play hangman --seed otter --plain")
        .spawn()
        .unwrap();
    let mut input = first.stdin.take().unwrap();
    let mut said = BufReader::new(first.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    input.write_all(b"\nz\n").unwrap();
    assert!(said.any(|line| line.contains("No Z")));
    assert!(home.text("--plain", "1\nq\n").contains("No Q"));
    input.write_all(b"x\n").unwrap();
    drop(input);
    assert!(
        said.any(|line| line.contains("opened in another window"))
            && first.wait().unwrap().success()
    );
    let resumed = home.text("--plain", "1\n");
    assert!(resumed.contains("Misses: Z Q\n"), "{resumed}");
}

#[test]
fn a_bill_has_only_the_prices_of_the_remembered_menu_and_none_that_is_in_doubt() {
    let home = Home::new()
        .with("menu.txt", "Tea 2.00\nPie 5.00")
        .with("odd.txt", "Tea 2.00\nLatte 3.50 / 4.25");
    let knows_soup = |home: &Home| {
        let mut command = home.command("tip --tip 0");
        command
            .arg("Ann=Tomato Soup")
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(knows_soup(&home));
    home.text("tip --menu menu.txt --plain", "");
    assert!(!knows_soup(&home));
    for args in [
        "check menu odd.txt",
        "tip Ann=Tea --tip 0 --menu odd.txt",
        "tip --menu odd.txt --plain",
    ] {
        let refused = home.run(args, "");
        assert!(
            refused.code == 1 && refused.err.contains("Line 2, \"Latte"),
            "{args}: {}",
            refused.err
        );
    }
    assert_eq!(
        home.json("tip Ann=2xPie --tip 0 --tax 0")["total_cents"],
        1000
    );
    assert!(!knows_soup(&home.with("menu.toml", "format = ")));
}

#[test]
fn in_plain_text_a_change_is_undone_and_the_tax_is_kept_for_the_next_table() {
    let home = Home::new();
    let said = home.text(
        "tip --plain",
        "1\nAnn=20\n5\n3\n20% VAT\nBo=5\n8\n10\nCy=10\n",
    );
    let (first, second) = said.split_once("Table 2").unwrap();
    assert!(
        !first.rsplit_once("Undone.").unwrap().1.contains("Bo"),
        "{first}"
    );
    assert!(second.contains("20% VAT"), "{second}");
}

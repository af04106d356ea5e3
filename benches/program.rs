//! `cargo bench --bench program`: the binary as a player meets it. It reads `/proc`.

#[cfg(target_os = "linux")]
#[path = "../tests/support/pty.rs"]
#[allow(dead_code)]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark needs Linux.");
}

#[cfg(target_os = "linux")]
fn main() {
    linux::main();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use super::pty::{self, Pty};

    const RECESS: &str = env!("CARGO_BIN_EXE_recess");
    /// With a chosen seed, an undo is made without a question first.
    const UNRANKED_DICE: &[&str] = &["play", "dice", "--seed", "otter"];

    fn report(name: &str, times: impl Iterator<Item = Duration>) {
        let mut times: Vec<Duration> = times.collect();
        times.sort();
        println!(
            "{name}: median {:.2?} of {}",
            times[times.len() / 2],
            times.len()
        );
    }

    fn timed<T>(work: impl FnOnce() -> T) -> Duration {
        let started = Instant::now();
        work();
        started.elapsed()
    }

    fn open(home: &Path, args: &[&str]) -> Pty {
        let mut terminal = Pty::spawn(pty::command(RECESS, home, args));
        terminal.wait_for("F1 help");
        terminal
    }

    fn settle(terminal: &mut Pty, millis: u64) {
        while terminal.read(Duration::from_millis(millis)) {}
    }

    /// The sum of a field of `/proc` over all of a program's threads, or for the first alone.
    fn status(terminal: &Pty, field: &str, threads: usize) -> u64 {
        let tasks = fs::read_dir(format!(
            "/proc/{}/task",
            terminal.child.process_id().unwrap()
        ))
        .unwrap()
        .take(threads);
        let texts: Vec<String> = tasks
            .map(|task| fs::read_to_string(task.unwrap().path().join("status")).unwrap())
            .collect();
        let lines = texts
            .iter()
            .flat_map(|text| text.lines())
            .filter(|line| line.contains(field));
        lines
            .map(|line| {
                line.split_whitespace()
                    .nth(1)
                    .unwrap()
                    .parse::<u64>()
                    .unwrap()
            })
            .sum()
    }

    fn first_frame(name: &str, home: &Path) {
        report(
            name,
            (0..41).map(|_| {
                let started = Instant::now();
                let mut terminal = open(home, &[]);
                let took = started.elapsed();
                terminal.send("\x03").exit_code();
                took
            }),
        );
    }

    /// From a key to the first bytes of the frame that it causes, which is written in one piece.
    fn keys(name: &str, (columns, rows): (u16, u16), args: &[&str], before: &str, keys: &[&str]) {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("config.toml"), "animation = 'none'").unwrap();
        let mut terminal = Pty::sized(pty::command(RECESS, home.path(), args), columns, rows);
        terminal.wait_for("F1 help");
        settle(terminal.send(before), 300);
        report(
            name,
            keys.iter().cycle().take(200).map(|key| {
                let took = timed(|| assert!(terminal.send(key).read(Duration::from_secs(1))));
                settle(&mut terminal, 10);
                took
            }),
        );
        terminal.send("\x03").exit_code();
    }

    /// The most bytes that any one second of Lion King's animations sends, in full colour.
    fn animation() {
        let home = tempfile::tempdir().unwrap();
        let mut command = pty::command(RECESS, home.path(), &["play", "lion", "--seed", "otter"]);
        command.env("COLORTERM", "truecolor");
        let mut terminal = Pty::sized(command, 120, 36);
        terminal.wait_for("F1 help");
        let mut arrivals: Vec<(Instant, usize)> = Vec::new();
        for key in ["\r", "\r", "\r", "\r", " ", " ", " "] {
            terminal.send(key);
            while terminal.read(Duration::from_millis(1500)) {
                arrivals.push((Instant::now(), terminal.received.len()));
            }
        }
        let in_a_second = |&(start, before): &(Instant, usize)| {
            arrivals
                .iter()
                .rfind(|(time, _)| *time <= start + Duration::from_secs(1))
                .map_or(0, |last| last.1 - before)
        };
        println!(
            "busiest second of animation at 120x36: {} kB",
            arrivals.iter().map(in_a_second).max().unwrap() / 1000
        );
        terminal.send("\x03").exit_code();
    }

    fn fill_history(home: &Path, games: usize) {
        let fixtures =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/finished");
        let records: Vec<String> = fs::read_dir(fixtures)
            .unwrap()
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
            .collect();
        fs::create_dir(home.join("finished")).unwrap();
        for (number, record) in records.iter().cycle().take(games).enumerate() {
            fs::write(
                home.join(format!("finished/game-{number}.toml")),
                record.replacen("\nid = \"", &format!("\nid = \"{number}-"), 1),
            )
            .unwrap();
        }
    }

    /// From Enter on Continue to a list that can be chosen from, with no cache.
    fn continuing(games: usize) {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        open(home, &["play", "lion"])
            .send("\r")
            .wait_for("choose your character")
            .send("\r")
            .send("\x03")
            .exit_code();
        let path = fs::read_dir(home.join("playing"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        let record = fs::read_to_string(path).unwrap();
        for number in 1..games {
            let copy = record.replacen("\nid = \"", &format!("\nid = \"{number}-"), 1);
            fs::write(home.join(format!("playing/lion-{number}.toml")), copy).unwrap();
        }
        report(
            &format!("Continue with {games} games"),
            (0..9).map(|_| {
                _ = fs::remove_dir_all(home.join("cache"));
                let mut terminal = open(home, &[]);
                settle(&mut terminal, 100);
                let took = timed(|| {
                    terminal
                        .send("\r")
                        .wait_for("In progress")
                        .child
                        .process_id()
                });
                terminal.send("\x03").exit_code();
                took
            }),
        );
    }

    /// The first launch solves the game, and the rest read its table from the cache.
    fn first_hint(game: &str, before: &str) {
        let home = tempfile::tempdir().unwrap();
        let launch = |number: usize| {
            let mut terminal = open(home.path(), &["play", game, "--seed", "otter"]);
            settle(terminal.send(before), 1000);
            let took = timed(|| {
                terminal
                    .send("\x07")
                    .wait_for("Press Ctrl-G")
                    .child
                    .process_id()
            });
            terminal.send("\x03").exit_code();
            println!("first hint in {game}, launch {number}: {took:.1?}");
        };
        for number in 1..=4 {
            launch(number);
        }
    }

    /// What is still resident after a week of Gen-Z Life that was solved for a hint.
    fn memory_after_a_week() {
        let home = tempfile::tempdir().unwrap();
        let mut terminal = open(home.path(), &[]);
        terminal
            .send("\r\r\r")
            .wait_for("Uni class")
            .send("\x07y")
            .wait_for("Press Ctrl-G")
            .send("\x1b");
        settle(terminal.wait_for("Choose a game"), 300);
        println!(
            "resident after Gen-Z Life: {} kB",
            status(&terminal, "VmRSS", 1)
        );
        terminal.send("\x03").exit_code();
    }

    fn word_list(home: &Path, words: usize) {
        let word = |number: usize| {
            (0..8)
                .map(|place| char::from(b'a' + (number * 7919 / 26_usize.pow(place) % 26) as u8))
                .chain(['\n'])
                .collect::<String>()
        };
        fs::write(
            home.join("words.txt"),
            (0..words).map(word).collect::<String>(),
        )
        .unwrap();
        let check = || {
            std::process::Command::new(RECESS)
                .args(["check", "words", "words.txt"])
                .current_dir(home)
                .output()
                .unwrap()
        };
        report(
            &format!("{words} words"),
            (0..5).map(|_| timed(|| assert!(check().status.success()))),
        );
    }

    /// The desk's editor reads its lines again at each key in the same way.
    fn correcting(home: &Path) {
        let letter = |number: usize| char::from(b'a' + (number % 26) as u8);
        let line = |number: usize| {
            format!(
                "word{}{},what it means\n",
                letter(number),
                letter(number / 26)
            )
        };
        let list = home.join("clues.csv");
        fs::write(&list, (0..500).map(line).collect::<String>()).unwrap();
        keys(
            "key to frame, correcting a list of 500 lines",
            (80, 24),
            &["play", "hangman", "--words", list.to_str().unwrap()],
            "\t",
            &["s", "\x7f"],
        );
    }

    fn wide_table(home: &Path) {
        let row = |number: usize| format!("Dish {number}\t4.50{}\n", "\tsome text".repeat(98));
        fs::write(home.join("wide.tsv"), (0..300).map(row).collect::<String>()).unwrap();
        for kind in ["menu", "words"] {
            let mut check = std::process::Command::new(RECESS);
            check.args(["check", kind, "wide.tsv"]).current_dir(home);
            report(
                &format!("check {kind}, 300 rows of 100 columns"),
                (0..5).map(|_| timed(|| check.output().unwrap())),
            );
        }
    }

    /// The peak memory of checking a file, as a multiple of its size.
    fn memory(home: &Path, kind: &str, file: &str) {
        let mut check = std::process::Command::new(RECESS)
            .args(["check", kind, file, "--json"])
            .current_dir(home)
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        let mut peak: u64 = 0;
        while check.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", check.id())).unwrap_or_default();
            let line = status.lines().find(|line| line.starts_with("VmHWM"));
            peak = peak.max(
                line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok())
                    .unwrap_or(0),
            );
            std::thread::sleep(Duration::from_millis(2));
        }
        let size = fs::metadata(home.join(file)).unwrap().len();
        println!(
            "check {kind}: {:.1} times the file's {} MB",
            (peak * 1024) as f64 / size as f64,
            size / 1_000_000
        );
    }

    pub fn main() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        report(
            "an empty program, for comparison",
            (0..41).map(|_| {
                timed(|| {
                    Pty::spawn(pty::command("/bin/echo", home, &["x"]))
                        .wait_for("x")
                        .child
                        .process_id()
                })
            }),
        );
        first_frame("first frame", home);
        let mut terminal = open(home, &[]);
        settle(&mut terminal, 1200);
        let switches = status(&terminal, "ctxt_switches", usize::MAX);
        std::thread::sleep(Duration::from_secs(3));
        println!(
            "wake-ups in 3 still seconds: {}",
            status(&terminal, "ctxt_switches", usize::MAX) - switches
        );
        println!(
            "resident at the title: {} kB",
            status(&terminal, "VmRSS", 1)
        );
        terminal.send("\x03").exit_code();

        keys("key to frame, title", (80, 24), &[], "", &["j"]);
        keys(
            "key to frame, Lion King menu",
            (80, 24),
            &["play", "lion"],
            "\r",
            &["j"],
        );
        keys(
            "key to frame, a saved dice move or undo",
            (80, 24),
            UNRANKED_DICE,
            "\r",
            &[" ", "\x15"],
        );

        keys(
            "key to frame, Lion King at 200x50",
            (200, 50),
            &["play", "lion"],
            "\r\r\r\r",
            &["j"],
        );
        keys(
            "key to frame, Gen-Z Life at 200x50",
            (200, 50),
            &["play", "genz"],
            "\r",
            &["l"],
        );
        keys(
            "key to frame, a saved dice move or undo at 200x50",
            (200, 50),
            UNRANKED_DICE,
            "\r",
            &[" ", "\x15"],
        );
        correcting(home);
        wide_table(home);
        animation();
        continuing(10);
        continuing(1000);
        first_hint("dice", "\r ");
        first_hint("genz", "\r");
        memory_after_a_week();

        fill_history(home, 10_000);
        // Or the disk would still be busy with them while the next figure is taken.
        std::process::Command::new("sync").status().unwrap();
        first_frame("first frame with 10,000 games", home);
        let mut terminal = open(home, &[]);
        terminal
            .wait_for("Together")
            .send("jjj\r")
            .wait_for("Past games")
            .send("jj");
        let mut records = || {
            let took = timed(|| {
                terminal
                    .send("\r")
                    .wait_for("Records · ")
                    .child
                    .process_id()
            });
            terminal.send("\x1b").wait_for("Past games");
            took
        };
        report("records, cold cache", (0..1).map(|_| records()));
        report("records, warm cache", (0..9).map(|_| records()));
        terminal.send("\x03").exit_code();

        for words in [400_000, 4_000_000] {
            word_list(home, words);
        }
        memory(home, "words", "words.txt");
        fs::write(
            home.join("menu.csv"),
            (0..1_500_000)
                .map(|number| format!("Dish number {number},4.50\n"))
                .collect::<String>(),
        )
        .unwrap();
        memory(home, "menu", "menu.csv");
    }
}

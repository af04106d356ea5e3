//! Pupils in lessons and in races, thirty to each, and deleting a class.

use std::path::Path;
use std::time::{Duration, Instant};

use super::host::Host;
use super::ssh::Guest;
use super::{SECONDS, cpu, kilobytes, percentiles, press_keys};

const CLASS: usize = 30;
const WORDS: [&str; 10] = [
    "because", "friend", "island", "people", "surprise", "thought", "through", "weight", "woman",
    "question",
];
/// The letters in the order in which a pupil tries them.
const LETTERS: &str = "etaoinshrudlcmwfgypbvkqjxz";
const WEEKS_A_YEAR: usize = 40;

fn database(home: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(home.join("serve/recess.db")).unwrap()
}

fn choose(desk: &mut Guest, entry: &str) {
    while !desk.wait_for(entry).text().contains(&format!("► {entry}")) {
        let before = desk.text();
        desk.send("j").wait_until(|now| now != before);
    }
    desk.send("\r");
}

fn paste(desk: &mut Guest, lines: &[impl AsRef<str>]) {
    let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
    desk.send(&format!("\x1b[200~{}\x1b[201~\t", lines.join("\r")));
}

fn pupil_name(number: usize) -> String {
    format!("Pupil {}", number + 1)
}

/// The teacher's screen, on the desk of a new class that has its roster.
fn new_class(host: &Host, home: &Path, name: &str) -> Guest {
    let mut desk = host.as_host(home).run("desk", Some((80, 24)));
    choose(&mut desk, "Classes");
    desk.wait_for("╭ Classes")
        .send("kkk\r")
        .wait_for("Its pupils see");
    desk.send(&format!("{name}\r"))
        .wait_for(&format!(" {name} "));
    desk.wait_until(|screen| !screen.contains("Its pupils see"));
    choose(&mut desk, "Pupils and cards");
    desk.wait_for("Add pupils").send("\r").wait_for("Names");
    paste(&mut desk, &(0..CLASS).map(pupil_name).collect::<Vec<_>>());
    desk.wait_for("Added").send("\x1b").wait_for("Open now");
    desk
}

/// Returns the lesson's digits, and leaves the teacher's screen on its projector's page.
fn start_lesson(desk: &mut Guest, home: &Path) -> String {
    choose(desk, "Start a lesson");
    desk.wait_until(|screen| screen.contains("Balloons") || screen.contains("New list"));
    if desk.text().contains("New list") {
        paste(desk, &WORDS);
        desk.wait_for("Save the list")
            .send("\r")
            .wait_for("Balloons");
    }
    desk.send("\r").wait_for("0 joined");
    let latest = "SELECT digits FROM assignments ORDER BY rowid DESC";
    database(home)
        .query_row(latest, [], |row| row.get(0))
        .unwrap()
}

/// Each lesson has its projector's screen open.
pub fn lessons(host: &Host, home: &Path, lessons: usize) {
    let (mut projectors, mut pupils) = (Vec::new(), Vec::new());
    for class in 0..lessons {
        let mut desk = new_class(host, home, &format!("Class {class}"));
        let join = format!("join {}", start_lesson(&mut desk, home));
        for number in 0..CLASS {
            let mut pupil = host.screen(&format!("tablet{class}-{number}"), &join);
            // The tile after the roster's asks for a name to be typed.
            pupil
                .wait_for("Another name")
                .send(&format!("{}\r", "j".repeat(CLASS)));
            pupil
                .wait_for("Your name")
                .send(&format!("{}\r", pupil_name(number)));
            pupil.wait_for("Start as").send("\r").wait_for("Word 1 of");
            pupils.push(pupil);
        }
        projectors.push(desk);
    }
    measure(host, &mut pupils, "lessons");
}

/// Each race has an opener who only watches.
pub fn races(host: &Host, races: usize) {
    let (mut openers, mut racers) = (Vec::new(), Vec::new());
    for race in 0..races {
        let new = format!("new hangman --race --mode list --players {CLASS} --watch");
        let mut opener = host.screen(&format!("opener{race}"), &new);
        let join = format!("join {}", opener.word_after("Room "));
        racers
            .extend((0..CLASS).map(|number| host.screen(&format!("racer{race}-{number}"), &join)));
        openers.push(opener);
    }
    for racer in &mut racers {
        racer.wait_for("Word 1 of");
    }
    measure(host, &mut racers, "races");
}

fn measure(host: &Host, pupils: &mut [Guest], place: &str) {
    let (before, started) = (cpu(host), Instant::now());
    let waits = press_keys(pupils, spell);
    let busy = (cpu(host) - before).div_duration_f32(started.elapsed()) * 100.0;
    let [median, p99] = percentiles(waits);
    println!(
        "{} pupils in {} {place}: median {median:.1?}, p99 {p99:.1?}, {busy:.0}% of a core, {} MB",
        pupils.len(),
        pupils.len() / CLASS,
        kilobytes(host, "VmRSS:") / 1024
    );
}

/// The screen below its heading, which in a race changes with other people's moves.
fn board(screen: &str) -> String {
    screen.lines().skip(1).collect()
}

/// Guesses a letter each second, or goes on to the next word.
fn spell(pupil: &mut Guest, first: Instant) -> Vec<Duration> {
    let mut letters = LETTERS.chars();
    let press = |second: u32| {
        let due = first + Duration::from_secs(second.into());
        while pupil.read(due.saturating_duration_since(Instant::now())) {}
        let before = board(&pupil.text());
        let key: char = if before.contains("next word") {
            letters = LETTERS.chars();
            '\r'
        } else {
            letters.next().unwrap()
        };
        let pressed = Instant::now();
        pupil
            .send(&key.to_string())
            .wait_until(|now| board(now) != before);
        pressed.elapsed()
    };
    (0..SECONDS).map(press).collect()
}

/// A class of thirty that has done a lesson and a homework of ten words each week.
pub fn delete(host: &Host, home: &Path, years: usize) {
    let mut desk = new_class(host, home, &format!("Year {years}"));
    start_lesson(&mut desk, home);
    let history = format!(
        "CREATE TEMP TABLE latest AS SELECT * FROM assignments ORDER BY rowid DESC LIMIT 1;
         WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {})
         INSERT INTO assignments SELECT random(), class, list_name, words, rules, picture, set_on,
            iif(n % 2, set_on, NULL), 1, NULL, 0 FROM latest, copies;
         INSERT INTO attempts (assignment, person, guesses) SELECT assignments.id, person, hex(zeroblob(60))
            FROM assignments JOIN pupils USING (class) WHERE class = (SELECT class FROM latest) AND digits IS NULL;
         INSERT INTO marks SELECT attempts.id, key, value ->> 'word', 'found'
            FROM attempts JOIN assignments ON assignments.id = assignment, json_each(words)
            WHERE class = (SELECT class FROM latest);",
        2 * WEEKS_A_YEAR * years
    );
    database(home).execute_batch(&history).unwrap();
    desk.send("\x1b");
    choose(&mut desk, "Classes");
    desk.wait_for("╭ Classes").send("k\r").wait_for("for good");
    let (before, started) = (cpu(host), Instant::now());
    desk.send("y").wait_for("is deleted");
    println!(
        "Deleting a class with {} weeks of marks: {:.2?}, and {:.2?} of CPU",
        WEEKS_A_YEAR * years,
        started.elapsed(),
        cpu(host) - before
    );
}

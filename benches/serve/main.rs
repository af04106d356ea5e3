//! `cargo bench --bench serve [-- GUESTS...]`: a server that has a school's history stored. Its
//! guests, at 80x24, share the machine with it. Memory and CPU need Linux.

#[allow(dead_code)]
#[path = "../../tests/support/browser.rs"]
mod browser;
mod classes;
#[allow(dead_code)]
#[path = "../../tests/support/host.rs"]
mod host;
#[path = "../../tests/support/program.rs"]
mod program;
mod school;
#[allow(dead_code)]
#[path = "../../tests/support/ssh.rs"]
mod ssh;
mod web;

use std::time::{Duration, Instant};

use host::Host;
use ssh::Guest;

const SECONDS: u32 = 20;
const POPUP: &str = "╭ The room";

fn main() {
    let asked: Vec<usize> = std::env::args()
        .filter_map(|arg| arg.parse().ok())
        .collect();
    let home = tempfile::tempdir().unwrap();
    school::store(&home.path().join("serve"));
    for start in ["First start, which takes in the folders", "Next start"] {
        let started = Instant::now();
        let _host = host(&home);
        println!("{start}: {:.2?}", started.elapsed());
    }
    open_at_once(&home, "dailies", "daily", "djjjj", "played here");
    open_at_once(&home, "leaderboards", "", "kkk\r3", school::BEST_SCORE_DATE);
    hint_beside_slow_ones(&home);
    println!("guests   median      p99  kB a guest  busy CPU  idle CPU");
    for guests in if asked.is_empty() {
        vec![20, 400]
    } else {
        asked
    } {
        crowd(&home, guests);
    }
    web::crowd(&host(&home), 200);
    classes::races(&host(&home), 10);
    classes::lessons(&host(&home), home.path(), 30);
    delete_classes(&home);
}

/// Deleting rewrites the whole database, so its time depends on what else is stored.
fn delete_classes(school: &tempfile::TempDir) {
    for years in [1, 10] {
        let home = tempfile::tempdir().unwrap();
        classes::delete(&host(&home), home.path(), years);
    }
    print!("Beside the school's history: ");
    classes::delete(&host(school), school.path(), 1);
}

/// Has every guest play at once, each starting at their own moment of the first second.
fn press_keys<G: Send>(
    guests: &mut [G],
    play: fn(&mut G, Instant) -> Vec<Duration>,
) -> Vec<Duration> {
    let (started, size) = (Instant::now(), guests.len());
    let offset =
        |number: usize| Duration::from_secs(1) * (number * 7919 % size) as u32 / size as u32;
    std::thread::scope(|scope| {
        let players: Vec<_> = guests
            .iter_mut()
            .enumerate()
            .map(|(number, guest)| scope.spawn(move || play(guest, started + offset(number))))
            .collect();
        players
            .into_iter()
            .flat_map(|player| player.join().unwrap())
            .collect()
    })
}

/// The median and the 99th percentile.
fn percentiles(mut waits: Vec<Duration>) -> [Duration; 2] {
    waits.sort();
    [50, 99].map(|percent| waits[waits.len() * percent / 100])
}

fn host(home: &tempfile::TempDir) -> Host {
    Host::start(
        home.path(),
        &["--open", "--connections", "5000", "--per-address", "5000"],
    )
}

/// `VmRSS:` is the memory in use now, and `VmHWM:` is its peak.
fn kilobytes(host: &Host, measure: &str) -> usize {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", host.child.id())).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(measure));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok())
        .unwrap_or(0)
}

/// Counted in hundredths of a second.
fn cpu(host: &Host) -> Duration {
    let stat =
        std::fs::read_to_string(format!("/proc/{}/stat", host.child.id())).unwrap_or_default();
    let ticks = stat
        .split(' ')
        .skip(13)
        .take(2)
        .filter_map(|ticks| ticks.parse::<u64>().ok());
    Duration::from_millis(10 * ticks.sum::<u64>())
}

/// Thirty stored guests log in, and then all ask for one screen. It is timed until it shows a text.
fn open_at_once(home: &tempfile::TempDir, name: &str, command: &str, keys: &str, text: &str) {
    let host = host(home);
    let logins: Vec<ssh::Login> = (0..30)
        .map(|pupil| {
            host.try_login(&school::user_name(pupil), None, None)
                .unwrap()
        })
        .collect();
    let started = Instant::now();
    let _guests: Vec<Guest> = std::thread::scope(|scope| {
        let open = |login: ssh::Login| {
            scope.spawn(|| {
                let mut guest = login.run(command, Some((80, 24)));
                guest.wait_for("Today").send(keys).wait_for(text);
                guest
            })
        };
        let opening: Vec<_> = logins.into_iter().map(open).collect();
        opening
            .into_iter()
            .map(|guest| guest.join().unwrap())
            .collect()
    });
    println!(
        "30 guests open the {name}: all within {:.0?}, in {} MB",
        started.elapsed(),
        kilobytes(&host, "VmHWM:") / 1024
    );
}

/// Four to a room of Five Dice, each pressing a key a second.
fn crowd(home: &tempfile::TempDir, size: usize) {
    let host = host(home);
    let empty = kilobytes(&host, "VmRSS:");
    let mut guests: Vec<Guest> = Vec::new();
    let mut code = String::new();
    for number in 0..size {
        let command = if number % 4 == 0 {
            "new dice --players 4".into()
        } else {
            format!("join {code}")
        };
        let mut guest = host.screen(&format!("guest{size}-{number}"), &command);
        code = guest.word_after("Room ");
        guests.push(guest);
    }
    for guest in &mut guests {
        guest.wait_for("Round 1");
    }
    let before = cpu(&host);
    let started = Instant::now();
    let [median, p99] = percentiles(press_keys(&mut guests, play));
    let busy = (cpu(&host) - before).div_duration_f32(started.elapsed()) * 100.0;
    let each = kilobytes(&host, "VmRSS:").saturating_sub(empty) / size;
    // Until the last phrase has faded.
    std::thread::sleep(Duration::from_secs(7));
    let before = cpu(&host);
    std::thread::sleep(Duration::from_secs(5));
    let idle = (cpu(&host) - before).as_secs_f32() * 20.0;
    println!("{size:>6}{median:>9.1?}{p99:>9.1?}{each:>12}{busy:>9.0}%{idle:>9.1}%");
}

/// On their turn a guest moves. Otherwise they open the room's menu, or say something from it.
fn play(guest: &mut Guest, first: Instant) -> Vec<Duration> {
    let mut waits = Vec::new();
    for second in 0..SECONDS {
        let due = first + Duration::from_secs(second.into());
        while guest.read(due.saturating_duration_since(Instant::now())) {}
        let screen = guest.text();
        let is_open = screen.contains(POPUP);
        let is_own_turn =
            !is_open && (screen.contains("Enter roll") || screen.contains("Enter score"));
        let pressed = Instant::now();
        if is_own_turn {
            guest.send("\r").wait_until(|now| now != screen);
        } else {
            guest
                .send(if is_open { "\r" } else { "\x19" })
                .wait_until(|now| now.contains(POPUP) != is_open);
        }
        waits.push(pressed.elapsed());
    }
    waits
}

/// One guest asks for hints on Mastermind's largest board, on eight connections. Another asks for
/// them on the classic board.
fn hint_beside_slow_ones(home: &tempfile::TempDir) {
    const LARGEST_BOARD: &str = "2\n4\n4\n4\n5\n9\n\n";
    let host = host(home);
    let _greedy: Vec<Guest> = (1..=8)
        .map(|first| {
            let hints: String = (0..200)
                .map(|rest| format!("{first}{:05}\n/hint\n/undo\n", rest * 487))
                .collect();
            let mut guest = host.plain("greedy", "");
            guest.send(LARGEST_BOARD).send(&hints).wait_for("Row 1");
            guest
        })
        .collect();
    let mut ana = host.plain("ana", "");
    ana.send("2\n4\n\n");
    let before = cpu(&host);
    let started = Instant::now();
    let hint = |guess: &str| {
        ana.send(&format!("{guess}\n")).wait_for("Row 1, guess");
        std::thread::sleep(Duration::from_millis(200));
        let asked = Instant::now();
        ana.send("/hint\n").wait_for("The best move");
        let waited = asked.elapsed();
        ana.send("/undo\n");
        waited
    };
    let waits = [
        "1122", "1123", "1234", "2345", "3456", "5566", "1112", "6543",
    ]
    .map(hint);
    let busy = (cpu(&host) - before).div_duration_f32(started.elapsed()) * 100.0;
    println!(
        "The slowest of 8 quick hints: {:.0?}, with {busy:.0}% of a core in use",
        waits.iter().max().unwrap()
    );
}

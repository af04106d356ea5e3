//! `cargo bench --bench serve [-- GUESTS...]`: guests at 80x24, four to a room of Five Dice, each
//! pressing a key a second. They share the machine with the server. Memory and CPU need Linux.

#[allow(dead_code)]
#[path = "../tests/support/ssh.rs"]
mod ssh;

use std::time::{Duration, Instant};

use ssh::{Guest, Host};

const SECONDS: u32 = 20;
const POPUP: &str = "The room";

fn main() {
    let asked: Vec<usize> = std::env::args()
        .filter_map(|arg| arg.parse().ok())
        .collect();
    println!("guests   median      p99  kB a guest  busy CPU  idle CPU");
    for guests in if asked.is_empty() {
        vec![20, 200, 400, 800]
    } else {
        asked
    } {
        crowd(guests);
    }
    hints();
}

fn host(home: &tempfile::TempDir) -> Host {
    Host::start(
        home.path(),
        &["--open", "--connections", "5000", "--per-address", "5000"],
    )
}

fn kilobytes(host: &Host) -> usize {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", host.child.id())).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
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

fn crowd(size: usize) {
    let home = tempfile::tempdir().unwrap();
    let host = host(&home);
    let empty = kilobytes(&host);
    let mut guests: Vec<Guest> = Vec::new();
    let mut code = String::new();
    for number in 0..size {
        let command = if number % 4 == 0 {
            "new dice --players 4".into()
        } else {
            format!("join {code}")
        };
        let mut guest = host.screen(&format!("guest{number}"), &command);
        code = guest.word_after("Room ");
        guests.push(guest);
    }
    for guest in &mut guests {
        guest.wait_for("Round 1");
    }
    let before = cpu(&host);
    let started = Instant::now();
    let mut waits: Vec<Duration> = std::thread::scope(|scope| {
        let offset =
            |number: usize| Duration::from_secs(1) * (number * 7919 % size) as u32 / size as u32;
        let players = guests
            .iter_mut()
            .enumerate()
            .map(|(number, guest)| scope.spawn(move || play(guest, started + offset(number))));
        players
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(|player| player.join().unwrap())
            .collect()
    });
    let busy = (cpu(&host) - before).div_duration_f32(started.elapsed()) * 100.0;
    let each = kilobytes(&host).saturating_sub(empty) / size;
    // Until the last phrase has faded.
    std::thread::sleep(Duration::from_secs(7));
    let before = cpu(&host);
    std::thread::sleep(Duration::from_secs(5));
    let idle = (cpu(&host) - before).as_secs_f32() * 20.0;
    waits.sort();
    let [median, p99] = [50, 99].map(|percent| waits[waits.len() * percent / 100]);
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

/// The server's CPU time for the first hint of Five Dice, asked for by one guest and by twenty.
fn hints() {
    for askers in [1, 20] {
        let home = tempfile::tempdir().unwrap();
        let host = host(&home);
        let mut guests: Vec<Guest> = (0..askers)
            .map(|number| host.plain(&format!("guest{number}"), ""))
            .collect();
        for guest in &mut guests {
            guest.send("5\n\n\n").wait_for("Choose a box");
        }
        let before = cpu(&host);
        for guest in &mut guests {
            guest.send("/nudge\n");
        }
        for guest in &mut guests {
            guest.wait_for("Choose a box");
        }
        println!(
            "{askers} first hints at once: {:?} of CPU",
            cpu(&host) - before
        );
    }
}

//! Guests in a browser, four to a room of Five Dice, each pressing a key a second.

use std::time::{Duration, Instant};

use serde_json::json;

use super::browser::{Browser, get, new_cookie};
use super::host::Host;
use super::{POPUP, SECONDS, percentiles, press_keys};

/// Asks for the page and all that it loads, one after another. Returns their bytes.
fn load(page: &str) -> usize {
    let mut paths: Vec<String> = ["/", "/page.css", "/logo.svg", "/icon.svg"]
        .map(String::from)
        .into();
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web")).unwrap();
    let names = folder.map(|file| file.unwrap().file_name().into_string().unwrap());
    paths.extend(
        names
            .filter(|name| name.ends_with(".js"))
            .map(|name| format!("/{name}")),
    );
    paths.iter().map(|path| get(page, path, page).len()).sum()
}

pub fn crowd(host: &Host, size: usize) {
    let page: &str = &host.page;
    let started = Instant::now();
    let bytes = load(page);
    Browser::visit(page, &new_cookie(page), json!({"name": "First"})).wait_for("Today");
    println!(
        "The page is {} kB, and the title comes {:.0?} after the first request",
        bytes / 1000,
        started.elapsed()
    );

    let mut guests: Vec<Browser> = Vec::new();
    for room in 0..size / 4 {
        let mut opener = host.plain(&format!("opener{room}"), "new dice --players 4 --watch");
        let code: String = opener.word_after("Room ");
        for seat in 0..4 {
            let mut guest = Browser::visit(
                page,
                &new_cookie(page),
                json!({"name": format!("Web {room} {seat}"), "room": code}),
            );
            guest.wait_until(|guest| !guest.around.is_null());
            guests.push(guest);
        }
    }
    for guest in &mut guests {
        guest.wait_for("Round 1");
    }
    let [median, p99] = percentiles(press_keys(&mut guests, play));
    println!("{size} guests in a browser: median {median:.1?}, p99 {p99:.1?}");
}

/// The same keys as a guest over SSH presses.
fn play(guest: &mut Browser, first: Instant) -> Vec<Duration> {
    let press = |second: u32| {
        let due = first + Duration::from_secs(second.into());
        while guest.read(due.saturating_duration_since(Instant::now())) {}
        let screen: String = guest.screen();
        let is_open = screen.contains(POPUP);
        let pressed = Instant::now();
        if !is_open && guest.around["turn"] == true {
            guest
                .press("\r")
                .wait_until(|guest| guest.screen() != screen);
        } else {
            guest
                .press(if is_open { "\r" } else { "\x19" })
                .wait_until(|guest| guest.screen().contains(POPUP) != is_open);
        }
        pressed.elapsed()
    };
    (0..SECONDS).map(press).collect()
}

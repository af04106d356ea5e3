//! The page and its socket.

use std::time::Duration;

use serde_json::json;

use super::browser::{get, new_cookie};
use super::*;

fn join(host: &Host, name: &str, room: &str) -> Browser {
    Browser::visit(
        &host.page,
        &new_cookie(&host.page),
        json!({"name": name, "room": room}),
    )
}

#[test]
fn the_page_is_small_guarded_and_only_for_its_own_name() {
    let (_home, host) = open_server();
    let page = &host.page;
    let files = [
        "/r/otter-42",
        "/page.js",
        "/page.css",
        "/logo.svg",
        "/icon.svg",
    ]
    .map(|path| get(page, path, page));
    assert!(files.concat().len() < 100_000);
    assert!(
        files
            .iter()
            .all(|file| file.starts_with("HTTP/1.1 200") && file.contains("default-src 'none'"))
    );
    assert!(files[0].contains("HttpOnly; SameSite="));
    assert!(files[0].contains(&format!("connect-src 'self' ws://{page} ")));
    assert!(get(page, "/", "rebound.example.org").starts_with("HTTP/1.1 403"));
    assert!(Browser::connect(page, &new_cookie(page), "http://other.example.org").is_none());
    Browser::visit(page, "none=1", json!({"name": "Ana"})).hear("its one cookie");
}

#[test]
fn ssh_goes_on_when_the_pages_port_is_taken() {
    let home = tempfile::tempdir().unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let host = Host::start(home.path(), &["--open", "--web", &port]);
    assert!(
        host.page.is_empty() && host.invitation.contains(&port),
        "{}",
        host.invitation
    );
    host.plain("ana", "new dice").wait_for("Room ");
}

#[test]
fn nothing_is_shown_or_done_before_the_pass_phrase_and_it_is_asked_once() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let mut ana = host.plain("ana", "new dice");
    let room = ana.word_after("Room ");
    let cookie = new_cookie(&host.page);
    let mut ben = Browser::visit(&host.page, &cookie, json!({"name": "Ben", "room": room}));
    ben.hear("ask-phrase")
        .press("\r")
        .greet(json!({"name": "Ben", "phrase": "wrong"}))
        .hear("not the pass phrase");
    assert!(ben.screen().is_empty() && !ben.received.contains("Ana"));
    ben.greet(json!({"phrase": host.phrase})).hear("ask-name");
    ben.greet(json!({"name": "Ben", "phrase": host.phrase, "room": room}))
        .wait_for("Waiting for Ana");
    Browser::carry_on(&host.page, &cookie, json!({"room": room})).wait_for("Waiting for Ana");
}

#[test]
fn wrong_phrases_count_against_both_ways_in() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let mut guesser = join(&host, "Eve", "");
    guesser.hear("ask-phrase");
    let is_slowed = (0..300).any(|_| {
        guesser.received.clear();
        guesser
            .greet(json!({"phrase": "wrong"}))
            .hear("ask-phrase")
            .received
            .contains("too many")
    });
    assert!(
        is_slowed
            && host
                .try_login("eve", None, host.phrase.as_deref())
                .is_none()
    );
}

#[test]
fn a_rooms_link_lets_a_guest_into_that_room_and_no_other() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let mut ana = host.plain("ana", "new dice");
    let (room, token) = (ana.word_after("Room "), ana.word_after("#"));
    let mut cy = host.plain("cy", "new dice");
    let other = cy.word_after("Room ");
    let cookie = new_cookie(&host.page);
    let visit = |room: &str, token: &str| {
        Browser::visit(
            &host.page,
            &cookie,
            json!({"name": "Ben", "room": room, "token": token}),
        )
    };
    visit(&room, &token).wait_for("Waiting for Ana");
    visit(&other, &token).wait_for("needs its link");
    visit("", "").wait_for("Hello, Ben");
    let stranger = json!({"name": "Mal", "room": other, "token": token});
    Browser::visit(&host.page, &new_cookie(&host.page), stranger).hear("does not work here");
}

#[test]
fn a_browser_plays_an_ssh_guest_and_comes_back_to_its_seat_after_a_restart() {
    let (home, host) = open_server();
    let mut ana = host.plain("ana", "new dice");
    let room = ana.word_after("Room ");
    let cookie = new_cookie(&host.page);
    let mut ben = Browser::visit(&host.page, &cookie, json!({"name": "Ben", "room": room}));
    ben.wait_for("Waiting for Ana")
        .press("\r")
        .wait_for("does nothing");
    assert_eq!(ben.around["turn"], false);
    dice_turn(&mut ana, 1);
    ben.hear("\"bell\":true")
        .wait_until(|ben| ben.around["turn"] == true);
    ben.wait_for("► Roll");
    ben.press("\r");
    ana.wait_for("Ben rolls");
    drop(host);

    let host = Host::start(home.path(), &["--open"]);
    let mut ben = Browser::carry_on(&host.page, &cookie, json!({"room": room}));
    ben.wait_until(|ben| ben.around["turn"] == true && ben.around["room"] == json!([room, true]));
    assert_eq!(
        record(home.path(), &room)["play"]["moves"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn no_secret_is_sent_to_a_browser_that_may_not_know_it() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new hangman");
    let room = ana.word_after("Room ");
    let mut ben = Browser::visit(
        &host.page,
        &new_cookie(&host.page),
        json!({"name": "Ben", "room": room, "plain": true}),
    );
    ana.wait_for("type a").send("quizzical\n");
    let mut cy = join(&host, "Cy", &room);
    cy.wait_for("Word 1 of 2");
    ben.hear("guess a letter")
        .send(json!({"line": "e"}))
        .send(json!({"line": "/say 2"}))
        .hear("Well played");
    ana.send("/say 3\n");
    cy.wait_for("Oh no");
    assert_eq!(cy.around["room"], json!([room, false]));
    assert!(
        !(ben.received + &cy.received)
            .to_lowercase()
            .contains("quizzical")
    );
}

#[test]
fn a_flooding_an_oversized_and_a_silent_browser_hold_up_nobody() {
    let (_home, host) = open_server();
    let _silent = Browser::connect(
        &host.page,
        &new_cookie(&host.page),
        &format!("http://{}", host.page),
    );
    let mut large = join(&host, "Large", "");
    large
        .wait_for("Today")
        .send(json!({"input": {"paste": "x".repeat(40_000)}}))
        .wait_until(|large| large.is_closed);
    let mut flood = join(&host, "Flood", "");
    flood.wait_for("Today").press(&"j".repeat(20_000));
    while flood.read(Duration::from_secs(20)) {}
    assert!(flood.is_closed);
    let mut odd = join(&host, "Odd", "");
    odd.wait_for("Today")
        .send(json!({"resize": [4_000_000_000_u32, 0]}))
        .send(json!({"input": {"tap": {"on": {"cell": [65535, 65535]}, "situation": 1, "millis": u64::MAX}}}))
 .send(json!({"input": {"swipe": {"row": 65535, "towards": "Down"}}}))
        .send(json!([1]));
    odd.send(json!({"resize": [100, 30]}))
        .wait_until(|odd| odd.screen().lines().count() == 30)
        .wait_for("Today");
}

#[test]
fn a_visit_waits_for_its_page_and_is_carried_on_by_nobody_else() {
    let (_home, host) = open_server();
    let cookie = new_cookie(&host.page);
    let mut ana = Browser::visit(&host.page, &cookie, json!({"name": "Ana"}));
    ana.wait_for("Hello, Ana")
        .press("\r")
        .wait_for("Choose a game");
    let (_, id) = ana.received.split_once(r#""kind":"visit","id":""#).unwrap();
    let id = id[..32].to_owned();
    drop(ana);

    let stranger = json!({"name": "Mal", "visit": id});
    Browser::visit(&host.page, &new_cookie(&host.page), stranger).wait_for("Hello, Mal");
    Browser::visit(&host.page, &cookie, json!({"name": "Ben", "visit": id})).wait_for("Hello, Ben");
    let hello = json!({"name": "Ana", "visit": id});
    let mut back = Browser::visit(&host.page, &cookie, hello.clone());
    back.wait_for("Choose a game").hear(r#""inputs":1"#);
    Browser::visit(&host.page, &cookie, hello).wait_for("Choose a game");
    back.hear("another tab");
}

#[test]
fn a_room_is_told_when_a_page_has_gone() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new dice");
    let mut ben = join(&host, "Ben", &ana.word_after("Room "));
    ben.wait_for("Waiting for Ana");
    drop(ben);
    dice_turn(&mut ana, 1);
    ana.wait_for("away");
}

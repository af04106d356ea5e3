//! Being the same person on a new device, in a second window, and after a lost connection.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::browser::new_cookie;
use super::*;

#[test]
fn a_second_window_takes_the_daily_over_and_it_still_counts() {
    let (home, host) = open_server();
    let mut first = host.screen("ana", "daily dice");
    first.wait_for("Round 1");
    let mut second = host.plain("ana", "");
    second.send("1\n");
    first.wait_for("opened in another window");
    (1..=13).for_each(|round| dice_turn(&mut second, round));
    second.wait_for("playground");
    let counts = ["games", "scores"]
        .map(|table| query::<u32>(home.path(), &format!("SELECT count(*) FROM {table}")));
    assert_eq!(counts, [1, 1]);
}

#[test]
fn over_ssh_a_taken_name_is_asked_for_its_code_and_a_shared_key_asks_who_is_playing() {
    let (_home, host) = open_server();
    let code = host.plain("bob", "").send("5\n8\n").word_after("me+");
    let on_new_key = |user: &str, window| {
        host.try_login(user, [8, 9], None)
            .unwrap()
            .run("plain", window)
    };
    let mut bob = on_new_key("bob", Some((80, 24)));
    bob.wait_for("called Bob already")
        .send("bcd-fgh-jkm\r")
        .wait_for("No guest has the code");
    bob.send(&format!("{code}\r")).wait_for("Hello, Bob.");
    let mut cy = on_new_key("cy", Some((80, 24)));
    cy.wait_for("Carry on as Bob")
        .send("2\r")
        .wait_for("Your name")
        .send("Cy\r")
        .wait_for("Hello, Cy.");
    on_new_key("bob", None).wait_for("Hello, Bob.");
    on_new_key("cy", None).wait_for("Hello, Cy.");
}

#[test]
fn waiting_for_a_friend_is_not_being_idle() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &["--open", "--idle", "1"]);
    let mut ana = host.plain("ana", "new dice");
    let code = ana.word_after("Room ");
    host.plain("cy", "").wait_for("idle for too long");
    host.plain("di", "").wait_for("idle for too long");
    let mut ben = host.plain("ben", &format!("join {code}"));
    ana.wait_for("Press Enter to roll")
        .wait_for("idle for too long");
    ben.wait_for("Ana is away");
}

#[test]
fn a_page_is_told_that_it_was_removed_and_a_plain_one_which_room_it_is_in() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new dice --players 3");
    let room = ana.word_after("Room ");
    let visit = |hello| Browser::visit(&host.page, &new_cookie(&host.page), hello);
    let mut ben = visit(json!({"name": "Ben", "room": room}));
    visit(json!({"name": "Cy", "room": room, "watch": true, "plain": true}))
        .hear(&format!("\"room\":[\"{room}\",false]"));
    ana.wait_for("Ben has joined")
        .send("/remove Ben\n")
        .wait_for("/allow Ben");
    ben.wait_for("You have been removed")
        .wait_until(|ben| ben.around["room"].is_null());
    visit(json!({"name": "Di", "room": "gone-11"}))
        .wait_for("There is no room gone-11")
        .wait_for("Today");
}

#[test]
fn behind_a_proxy_connections_are_counted_by_the_address_that_it_names() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(
        home.path(),
        &[
            "--open",
            "--per-address",
            "1",
            "--public-url",
            "https://Games.example.org:443",
        ],
    );
    assert!(
        host.invitation
            .contains("In a browser: https://games.example.org\n")
    );
    let page = host
        .invitation
        .lines()
        .find_map(|line| line.strip_prefix("For the proxy: http://"))
        .unwrap();
    let cookie = new_cookie(page);
    let socket = |address: &str| {
        let mut stream = TcpStream::connect(page).unwrap();
        let request = format!(
            "GET /socket HTTP/1.1\r\nHost: games.example.org\r\nOrigin: https://games.example.org\r\nCookie: {cookie}\r\n\
             Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\
             X-Forwarded-For: {address}\r\nX-Forwarded-For: 203.0.113.{}\r\n\r\n",
            address.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 101");
        stream
    };
    let [mut first, _other_address] = ["10.0.0.1", "10.0.0.22"].map(socket);
    // Someone who has yet to log in makes way only for another from the same address.
    let _same_address = socket("10.0.0.3");
    first.read_to_end(&mut Vec::new()).unwrap();
}

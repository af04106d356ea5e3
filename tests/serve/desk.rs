//! Running a class.

use serde_json::json;

use super::*;

/// A lesson's digits, on a screen that has no large type.
#[cfg(unix)]
fn digits_on(board: &str) -> String {
    let is_digits = |line: &&str| line.len() == 7 && line.replace(' ', "").parse::<u32>().is_ok();
    board
        .lines()
        .map(str::trim)
        .find(is_digits)
        .unwrap()
        .replace(' ', "")
}

#[test]
#[cfg(unix)]
fn teach_a_class_goes_straight_to_the_desk_of_a_server_that_is_running() {
    let (home, host) = open_server();
    let mut miss = pty::Pty::spawn(pty::command(env!("CARGO_BIN_EXE_recess"), home.path(), &[]));
    miss.wait_for("Together")
        .send("jj\r3")
        .wait_for("Start a lesson");
    miss.send("\x1b").wait_for("Teach a class");
    host.as_host(home.path())
        .run("desk", None)
        .wait_for("Start a lesson");
    host.plain("mal", "desk").wait_for("The desk is the host's");
    host.plain("mal", "join 123 456")
        .wait_for("No lesson is on");
}

#[test]
#[cfg(unix)]
fn a_teacher_runs_a_lesson_from_the_title_for_a_browser_and_an_ssh_pupil() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("config.toml"),
        "animation = 'none'\nlisten = '127.0.0.1:0'\nweb = '0'\nnames = ['Miss']\nascii = true",
    )
    .unwrap();
    let mut miss = pty::Pty::spawn(pty::command(env!("CARGO_BIN_EXE_recess"), home.path(), &[]));
    miss.wait_for("Together")
        .send("jj\r3")
        .wait_for("join from?")
        .send("\r")
        .wait_for("Start a lesson")
        .send("\r")
        .wait_for("Words");
    miss.send("\x1b[200~1. stream\r2. master\x1b[201~")
        .wait_for("Read as 2 words")
        .send("\t")
        .wait_for("Save the list");
    let board = miss
        .send("\r")
        .wait_for("Balloons")
        .send("\r")
        .wait_for("0 joined")
        .screen();
    let page = board
        .split_once("http://")
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
        .to_owned();
    let digits = digits_on(&board);
    let read = |name: &str| {
        std::fs::read_to_string(home.path().join("serve").join(name))
            .unwrap()
            .trim()
            .to_owned()
    };
    let server = ssh::ServerAddress {
        address: read("address").parse().unwrap(),
        phrase: Some(digits.clone()),
    };

    let mut ana = Browser::visit(
        &page,
        &browser::new_cookie(&page),
        json!({"phrase": digits}),
    );
    ana.wait_for("Who are you?")
        .press("Ana\r\r")
        .wait_for("Word 1 of 2")
        .press("stream");
    let mut ben = server.plain("ben", "");
    ben.wait_for("Type your name")
        .send(&format!("Ben\n\n{}", "s\nt\nr\ne\na\nm\n".repeat(2)))
        .wait_for("You found 2 of 2 words");
    let projected = miss.wait_for("1 done").screen();
    assert!(
        ["stream", "master", "Ana", "Ben"]
            .iter()
            .all(|secret| !projected.contains(secret)),
        "{projected}"
    );
    miss.send("\rjj\r")
        .wait_for("Ben")
        .send("ay")
        .wait_for("They are on the roster");
    let mut cy = server.plain("cy", "");
    cy.wait_for("Type your name")
        .send("Cy\n\ns\nt\nr\ne\na\nm\n")
        .wait_for("Word 2 of 2");
    miss.send("\x1b")
        .wait_for("* Ben")
        .send("\rk\r")
        .wait_for("for everyone?")
        .send("y");
    ben.wait_for("The lesson is over");
    cy.wait_for("That game has been closed")
        .wait_for("The lesson is over");
    ana.wait_for("The lesson is over")
        .press("\r")
        .hear("ask-who");

    let marks = program::recess()
        .args(["class", "marks"])
        .env("RECESS_HOME", home.path())
        .output()
        .unwrap()
        .stdout;
    let marks = String::from_utf8(marks).unwrap();
    assert!(
        marks.starts_with("class,pupil,week,found,played,missed,words\nMy class,Ana,")
            && marks.contains(",1,1,,2\n")
            && marks.ends_with(",2,2,,2\n"),
        "{marks}"
    );
}

#[test]
#[cfg(unix)]
fn a_host_in_plain_text_starts_a_server_gives_a_lesson_and_hears_a_room() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("config.toml"),
        "listen = '127.0.0.1:0'\nweb = 'off'\nnames = ['Miss']",
    )
    .unwrap();
    let command = pty::command(env!("CARGO_BIN_EXE_recess"), home.path(), &["--plain"]);
    let mut miss = pty::Pty::sized(command, 200, 200);
    miss.send("4\r3\r")
        .wait_for("pupils join from?")
        .send("1\r")
        .wait_for("Start a lesson");
    let heard = miss
        .send("start\rstream\r/done\r\r\r")
        .wait_for("0 in, 0 finished")
        .screen();
    let digits = heard.split_once("followed by join and ").unwrap().1[..7].replace(' ', "");
    let address = std::fs::read_to_string(home.path().join("serve/address")).unwrap();
    let server = |phrase: &str| ssh::ServerAddress {
        address: address.trim().parse().unwrap(),
        phrase: Some(phrase.into()),
    };
    let mut ben = server(&digits).plain("ben", "");
    ben.wait_for("Type your name")
        .send("Ben\n\ns\nt\nr\ne\na\nm\n")
        .wait_for("You found 1 of 1");
    miss.send("/list\r")
        .wait_for("1 in, 1 finished")
        .send("\r\r");
    miss.wait_until(|screen| screen.contents().matches("8. Quit").count() == 2);

    let heard = miss
        .send("4\r2\r")
        .wait_for("Open a room")
        .send("1\r\r")
        .wait_for("more player")
        .screen();
    let word_after = |label: &str| {
        heard
            .split_once(label)
            .unwrap()
            .1
            .split_whitespace()
            .next()
            .unwrap()
    };
    let _cy =
        server(word_after("Pass phrase: ")).plain("cy", &format!("join {}", word_after("\nRoom ")));
    miss.wait_for("choose your character")
        .send("/quit\r")
        .wait_for("stops your server")
        .send("yes\r");
    assert_eq!(miss.exit_code(), 0);
}

#[test]
fn an_opener_locks_renames_removes_and_ends_in_plain_text() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new hangman --race --players 9 --watch");
    let code = ana.word_after("Room ");
    let join = |name: &str| host.plain(name, &format!("join {code}"));
    let (mut ben, mut cy) = (join("ben"), join("cy"));
    ben.wait_for("Waiting");
    cy.wait_for("Waiting")
        .send("/remove Ben\n")
        .wait_for("for whoever opened the room");
    ana.send("/lock\n").wait_for("is locked");
    join("di").wait_for("That room is locked");
    ana.send("/start\n/rename Ben Benny\n/remove Cy\n");
    cy.wait_for("You have been removed");
    ana.send("/end\n")
        .wait_for("yes or no")
        .send("no\n")
        .wait_for("goes on")
        .send("/end\nyes\n")
        .wait_for("Nobody finished");
    let mut results = host.plain("ana", &format!("results {code}"));
    assert_eq!(results.exit_status(), Some(0));
    assert!(
        results.all().contains("\nBenny,") && !results.all().contains("Cy"),
        "{}",
        results.all()
    );
}

#[test]
fn the_servers_list_is_played_alone_only_if_it_is_shared() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("words.txt"),
        "quizzical: a clue of the teacher's\n",
    )
    .unwrap();
    for (flags, is_shared) in [(&[][..], false), (&["--share-words"], true)] {
        let host = Host::start(
            home.path(),
            &[&["--open", "--words", "words.txt"], flags].concat(),
        );
        for (command, entries) in [("", "2\n3\n\n"), ("new hangman --race --players 1", "")] {
            let seen = host
                .plain(&format!("ana{is_shared}{}", command.len()), command)
                .send(entries)
                .wait_for("guess a letter")
                .all();
            assert_eq!(
                seen.contains("a clue of the teacher's"),
                is_shared,
                "{seen}"
            );
        }
    }
}

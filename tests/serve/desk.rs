//! Running a class.

use serde_json::json;

use super::*;

#[test]
#[cfg(unix)]
fn a_teacher_runs_a_lesson_from_the_title_for_a_browser_and_an_ssh_pupil() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("config.toml"),
        "animation = 'none'\nlisten = '127.0.0.1:0'\nweb = '0'\nnames = ['Miss']",
    )
    .unwrap();
    let mut miss = pty::Pty::spawn(pty::command(env!("CARGO_BIN_EXE_recess"), home.path(), &[]));
    miss.wait_for("Together")
        .send("jj\r3")
        .wait_for("join from?")
        .send("\r")
        .wait_for("New list")
        .send("\r")
        .wait_for("Words");
    miss.send("\x1b[200~1. stream\r2. master\x1b[201~")
        .wait_for("Read as 2 words")
        .send("\t")
        .wait_for("Save the list");
    let lobby = miss
        .send("\r")
        .wait_for("Open a race")
        .send("\r")
        .wait_for("0 players")
        .screen();
    let after = |label: &str| {
        lobby
            .split_once(label)
            .unwrap()
            .1
            .split([' ', '/', '\n'])
            .next()
            .unwrap()
            .to_owned()
    };
    let (page, (room, token)) = (
        after("http://"),
        after("/r/")
            .split_once('#')
            .map(|(room, token)| (room.to_owned(), token.to_owned()))
            .unwrap(),
    );
    let read = |name: &str| {
        std::fs::read_to_string(home.path().join("serve").join(name))
            .unwrap()
            .trim()
            .to_owned()
    };
    let server = ssh::ServerAddress {
        address: read("address").parse().unwrap(),
        phrase: Some(read("phrase.txt")),
    };

    let mut ana = Browser::visit(
        &page,
        &browser::new_cookie(&page),
        json!({"name": "Ana", "room": room, "token": token}),
    );
    let mut ben = server.plain("ben", &format!("join {room}"));
    miss.wait_for("2 players").send("\r");
    ana.wait_until(|ana| ana.around["typing"] == true)
        .press("stream");
    ben.wait_for("guess a letter")
        .send(&"s\nt\nr\ne\na\nm\n".repeat(2));
    let projected = miss.wait_for("1 of 2 finished").screen();
    assert!(
        !projected.contains("stream") && !projected.contains("master"),
        "{projected}"
    );
    miss.send("\t")
        .wait_for("stream")
        .send("\x19")
        .wait_for("End the race now")
        .send("1")
        .wait_for("for everyone?")
        .send("y")
        .wait_for("Ben wins");

    let marks = program::recess()
        .args(["class", "marks"])
        .env("RECESS_HOME", home.path())
        .output()
        .unwrap()
        .stdout;
    let marks = String::from_utf8(marks).unwrap();
    assert!(
        marks.starts_with("class,pupil,week,found,played,missed\nMy class,Ana,")
            && marks.contains(",1,1,\n")
            && marks.ends_with(",2,2,\n"),
        "{marks}"
    );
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

//! Who gets in, what they can reach, and what they can take.

use std::net::TcpStream;

use russh::ChannelMsg;

use super::ssh::block_on;
use super::*;

#[test]
fn the_phrase_is_needed_once_for_each_key_until_it_changes() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    for key in [Some(1), None] {
        assert!(host.try_login("ana", key, None).is_none());
        assert!(host.try_login("ana", key, Some("wrong")).is_none());
    }
    let spoken = host
        .phrase
        .clone()
        .unwrap()
        .to_uppercase()
        .replace('-', " ");
    host.try_login("ana", Some(1), Some(&spoken))
        .unwrap()
        .run("", None)
        .wait_for("Choose");
    drop(host);
    let host = Host::start(home.path(), &[]);
    assert!(host.try_login("ana", Some(1), None).is_some());
    assert!(host.try_login("ana", Some(2), None).is_none());
    drop(host);
    std::fs::write(
        home.path().join("serve/phrase.txt"),
        "\u{feff}Open Sesame\r\n",
    )
    .unwrap();
    let host = Host::start(home.path(), &[]);
    assert!(host.try_login("ana", Some(1), None).is_none());
    assert!(
        host.try_login("ana", Some(1), Some("open sesame"))
            .is_some()
    );
}

#[test]
fn after_many_wrong_guesses_even_the_right_one_has_to_wait() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let is_refused = |phrase: Option<&str>| host.try_login("eve", None, phrase).is_none();
    let is_slowed = (0..5).any(|_| {
        std::thread::scope(|scope| {
            for _ in 0..35 {
                scope.spawn(|| assert!(is_refused(Some("wrong"))));
            }
        });
        is_refused(host.phrase.as_deref())
    });
    assert!(is_slowed);
}

#[test]
fn a_name_claims_no_seat_and_stays_text() {
    let (_home, host) = open_server();
    let (_ana, _ben, code) = pair(&host, "dice");
    host.plain("cy", &format!("watch {code}"))
        .wait_for("Waiting for Ana");
    let mut impostor = host
        .try_login("ana", Some(9), None)
        .unwrap()
        .run(&format!("join {code}"), None);
    assert_eq!(impostor.wait_for("no free seat").exit_status(), Some(1));
    host.try_login("ana", Some(9), None)
        .unwrap()
        .run("new dice", None)
        .wait_for("You are Ana 2.");
    let mut odd = host.plain("\x1b]0;x\x07../../eve", "new dice");
    assert!(!odd.wait_for("Waiting").all().contains(['\x1b', '\x07']));
}

#[test]
fn a_guest_with_no_key_comes_back_by_their_code() {
    let (_home, host) = open_server();
    let mut ana = host
        .try_login("ana", None, None)
        .unwrap()
        .run("new dice", None);
    let room = ana.word_after("Room ");
    let code = ana.word_after("me+");
    host.plain("ben", &format!("join {room}"))
        .wait_for("Waiting for Ana");
    drop(ana);
    let back = |user: &str| {
        host.try_login(user, None, None)
            .unwrap()
            .run(&format!("join {room}"), None)
    };
    for wrong in [
        "me+bcd-fgh-jkm",
        "me+oops",
        &format!("ana+{}", "0".repeat(32)),
    ] {
        assert_eq!(
            back(wrong).wait_for("No guest has the code").exit_status(),
            Some(1)
        );
    }
    back(&format!("me+{code}"))
        .wait_for("You are Ana.")
        .wait_for("Press Enter to roll");
}

#[test]
fn a_guest_gets_no_shell_file_path_or_port() {
    let (home, host) = open_server();
    for command in [
        "cat config.toml",
        "history",
        "new hangman --words x",
        "join ../guests",
        "new genz",
        "new dice --players 99",
    ] {
        assert!(
            matches!(host.plain("ana", command).exit_status(), Some(1 | 2)),
            "{command}"
        );
    }
    let login = host.login("ana");
    block_on(async {
        let own_port = host.address.port().into();
        assert!(
            login
                .0
                .channel_open_direct_tcpip("127.0.0.1", own_port, "127.0.0.1", 1)
                .await
                .is_err()
        );
        assert!(login.0.tcpip_forward("127.0.0.1", 0).await.is_err());
        let mut channel = login.0.channel_open_session().await.unwrap();
        channel.request_subsystem(true, "sftp").await.unwrap();
        assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
    });
    let mut ana = host.plain("ana", "");
    ana.send("2\n3\n3\n")
        .wait_for("Any category")
        .wait_for("Words, or Enter");
    let mut ben = host.plain("ben", "");
    ben.send("2\n2\n2\n")
        .wait_for("Deep-Sea")
        .wait_for("Pack, or Enter");
    let mut cy = host.plain("cy", "");
    cy.send("6\n1\n2\n7\n").wait_for("Table 1, 2");
    for text in [
        "Your own list",
        "Another folder",
        &home.path().to_string_lossy(),
    ] {
        assert!(
            [&ana, &ben, &cy]
                .iter()
                .all(|guest| !guest.all().contains(text)),
            "{text}"
        );
    }
}

#[test]
fn floods_huge_windows_loiterers_and_the_deaf_stop_nobody_else() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &["--open", "--per-address", "20"]);
    let _loiterers: Vec<TcpStream> = (0..60)
        .map(|_| TcpStream::connect(host.address).unwrap())
        .collect();
    let deaf = host.login("deaf");
    let _unread = block_on(async {
        let channel = deaf.0.channel_open_session().await.unwrap();
        channel
            .request_pty(true, "xterm-direct", 300, 100, 0, 0, &[])
            .await
            .unwrap();
        channel.request_shell(true).await.unwrap();
        for size in 0..300 {
            channel
                .window_change(300 - size % 2, 100, 0, 0)
                .await
                .unwrap();
        }
        channel
    });
    let mut huge = host.login("huge").run("", Some((u32::MAX, u32::MAX)));
    huge.word_after("quit");
    let mut flood = host.screen("flood", "");
    flood
        .send(&"\x1b[Z".repeat(60_000))
        .wait_for("too much input");
    let (mut ana, mut ben, _) = pair(&host, "dice");
    dice_turn(&mut ana, 1);
    dice_turn(&mut ben, 1);
    ana.wait_for("Round 2");
}

#[test]
fn the_limits_on_connections_rooms_and_idleness_hold() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &["--open", "--connections", "1"]);
    let _first = host.login("ana");
    assert!(host.try_login("ben", Some(2), None).is_none());
    drop(host);
    let host = Host::start(home.path(), &["--open", "--idle", "1"]);
    for _ in 0..10 {
        host.plain("ana", "new dice").word_after("Room ");
    }
    host.plain("ana", "new dice").wait_for("10 rooms open");
    let mut idler = host.screen("ben", "");
    idler.wait_for("idle for too long");
    assert!(!idler.terminal.as_ref().unwrap().screen().alternate_screen());
}

#[test]
fn a_second_server_leaves_the_first_ones_folder_alone() {
    let (home, _host) = open_server();
    let mut second = std::process::Command::new(env!("CARGO_BIN_EXE_recess"));
    let output = second
        .args(["serve", "--listen", "127.0.0.1:0"])
        .env("RECESS_HOME", home.path())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("another Recess is serving"));
}

#[test]
fn the_full_screen_shows_a_keyless_guest_their_code() {
    let (_home, host) = open_server();
    let mut ana = host
        .try_login("ana", None, None)
        .unwrap()
        .run("", Some((80, 24)));
    ana.wait_until(|screen| screen.contains("Together") && screen.contains("me+"));
}

#[test]
fn a_guest_is_known_by_any_key_that_their_client_offers_or_that_has_given_their_code() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let visit = |user: &str, keys: &[u32], command: &str| {
        host.try_login(user, keys.to_vec(), host.phrase.as_deref())
            .unwrap()
            .run(command, None)
    };
    let join = format!(
        "join {}",
        visit("ana", &[1], "new dice").word_after("Room ")
    );
    visit("ana", &[2, 1], &join).wait_for("You are Ana.");
    let code = visit("ana", &[1], "code").word_after("me+");
    visit(&format!("me+{code}"), &[3], &join).wait_for("You are Ana.");
    visit("whoever", &[3], &join).wait_for("You are Ana.");
}

#[test]
fn a_code_will_do_in_place_of_the_pass_phrase() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let code = host.plain("ana", "code").word_after("me+");
    assert!(host.try_login("pi", None, Some("bcd-fgh-jkm")).is_none());
    // More than the wrong tries that one address may have.
    for _ in 0..40 {
        let mut visit = host
            .try_login("pi", None, Some(&code))
            .unwrap()
            .run("code", None);
        assert_eq!(visit.wait_for(&code).exit_status(), Some(0));
    }
    host.try_login("pi", None, Some(&code))
        .unwrap()
        .run("", None)
        .wait_for("Hello, Ana.");
}

#[test]
fn an_error_goes_to_standard_error_and_not_into_a_file_of_results() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "results nope");
    assert_eq!(ana.exit_status(), Some(1));
    assert!(ana.errors.contains("no room") && ana.all() == ana.errors);
}

#[test]
fn the_word_plain_gives_lines_of_text_on_a_terminal() {
    let (_home, host) = open_server();
    let mut ana = host.screen("ana", "plain");
    assert!(
        !ana.wait_for("Choose")
            .terminal
            .as_ref()
            .unwrap()
            .screen()
            .alternate_screen()
    );
}

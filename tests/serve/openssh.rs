//! Hosting from inside the game, and OpenSSH's own client.

use std::process::Command;

use super::pty::{self, Pty};
use super::*;

#[test]
fn the_host_plays_from_inside_the_game_and_guests_are_told_when_it_ends() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("config.toml"),
        "animation = 'none'\nlisten = '127.0.0.1:0'\nweb = '0'\nnames = ['Mum']",
    )
    .unwrap();
    let mut mum = Pty::spawn(pty::command(env!("CARGO_BIN_EXE_recess"), home.path(), &[]));
    mum.wait_for("Together");
    mum.send("jj\r2")
        .wait_for("Where will your friends join from?");
    assert!(!home.path().join("serve").exists());
    let screen = mum.send("\r").wait_for("fingerprint").screen();
    let after = |label: &str| {
        screen
            .split_once(label)
            .unwrap()
            .1
            .split_whitespace()
            .next()
            .unwrap()
            .to_owned()
    };
    let server = ssh::ServerAddress {
        address: format!("127.0.0.1:{}", after("ssh -p ")).parse().unwrap(),
        phrase: Some(
            std::fs::read_to_string(home.path().join("serve/phrase.txt"))
                .unwrap()
                .trim()
                .to_owned(),
        ),
    };
    mum.send("\r")
        .wait_for("Lion King")
        .send("\r")
        .wait_for("a free seat");
    let mut kid = server.screen("kid", "");
    kid.wait_for("1 seat free")
        .send("jj\r\r")
        .wait_for("Open a room")
        .send("\r")
        .wait_for("Waiting for Mum");
    mum.wait_for("Ctrl-Y").send("\x03");
    assert_eq!(mum.exit_code(), 0);
    kid.wait_for("stopped the server");
}

#[test]
fn the_title_joins_a_server_that_is_running_on_the_same_folder() {
    let (home, host) = open_server();
    std::fs::write(
        home.path().join("config.toml"),
        "animation = 'none'\nnames = ['Mum']",
    )
    .unwrap();
    let mut kid = host.plain("kid", "new dice");
    kid.word_after("Room ");
    let mut mum = Pty::spawn(pty::command(env!("CARGO_BIN_EXE_recess"), home.path(), &[]));
    mum.wait_for("Together")
        .send("jj\r2")
        .wait_for("1 seat free")
        .send("\r")
        .wait_for("Waiting for Kid");
    dice_turn(&mut kid, 1);
    kid.wait_for("Waiting for Mum")
        .send("/resign\n")
        .wait_for("Kid resigned");
    assert_eq!(files(&home.path().join("finished")).len(), 1);
}

#[test]
#[ignore = "needs OpenSSH's client, which .ci/run installs"]
fn a_whole_game_is_played_with_openssh() {
    let home = tempfile::tempdir().unwrap();
    let host = Host::start(home.path(), &[]);
    let keygen = Command::new("ssh-keygen")
        .args(["-q", "-t", "ed25519", "-N", "", "-f"])
        .arg(home.path().join("key"))
        .status();
    assert!(keygen.unwrap().success());
    let ssh = |rest: &str| {
        let options = "-F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o IdentitiesOnly=yes -o IdentityAgent=none";
        let line = format!("{options} -p {} {rest}", host.address.port());
        let mut terminal = Pty::spawn(pty::command(
            "ssh",
            home.path(),
            &line.split(' ').collect::<Vec<_>>(),
        ));
        terminal
            .wait_for("Pass phrase")
            .send(&format!("{}\r", host.phrase.as_ref().unwrap()));
        terminal
    };
    let mut ana = ssh("-t -i key ana@127.0.0.1 new mastermind");
    let screen = ana.wait_for("a free seat").screen();
    let code = screen
        .split_once("Room ")
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap();
    let mut ben = ssh(&format!(
        "-T -o PubkeyAuthentication=no ben@127.0.0.1 join {code}"
    ));
    ana.wait_for("1-6").send("1234\r");
    ben.wait_for("guess")
        .send("1243\r1234\r")
        .wait_for("type a code")
        .send("5566\r");
    ana.wait_for("Enter guess")
        .send("5566\r")
        .wait_for("see the result")
        .send("\r")
        .wait_for("Space the room");
    assert_eq!(
        ben.wait_for("Ana wins")
            .wait_for("Press Enter")
            .send("\r")
            .exit_code(),
        0
    );
    assert_eq!(ana.send("\x03").exit_code(), 0);
    ana.assert_restored();
}

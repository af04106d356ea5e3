//! Rooms and races.

use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_whole_game_goes_into_each_players_records_and_a_rematch_swaps_the_seats() {
    let (home, host) = open_server();
    let (mut ana, mut ben, code) = pair(&host, "dice");
    let mut di = host.plain("di", &format!("watch {code}"));
    di.wait_for("Round 1");
    for round in 1..=13 {
        dice_turn(&mut ana, round);
        dice_turn(&mut ben, round);
    }
    ana.wait_for("Press Enter to leave")
        .send("rmeatch\n")
        .wait_for("Ask for a rematch")
        .send("/card\n")
        .wait_for("Filled: Ones");
    di.wait_for("Press Enter to leave")
        .send("/game\nreplay\n\n")
        .wait_for("Ana rolls");
    ana.send("Rematch\n");
    ben.wait_for("Ana would like a rematch")
        .send("yes\n")
        .wait_for("Round 1 of 13. Ben");
    di.wait_for("Round 1 of 13. Ben");
    assert_eq!(
        query::<usize>(
            home.path(),
            "SELECT count(*) FROM seats WHERE is_in_history"
        ),
        2
    );
    let mut cy = host.screen("cy", "");
    cy.wait_for("Rooms: ")
        .send("kkk\r3")
        .wait_for("Records")
        .send("k");
    cy.wait_until(|screen| screen.contains("Ana") && screen.contains("Ben"));
}

#[test]
fn no_secret_or_seed_is_sent_as_text_to_anyone_who_may_not_know_it() {
    for (game, secret, guess) in [
        ("hangman", "quizzical", "e"),
        ("mastermind", "6543", "1122"),
    ] {
        let (home, host) = open_server();
        let (mut ana, mut ben, code) = pair(&host, game);
        ana.wait_for("type a");
        let mut watchers = [
            host.plain("cy", &format!("watch {code}")),
            host.screen("di", &format!("watch {code}")),
            host.screen("ben", &format!("join {code}")),
        ];
        watchers[1].wait_for("Waiting for Ana");
        ana.send(&format!("{secret}\n"));
        ben.wait_for("guess")
            .send(&format!("{guess}\n/hint\n"))
            .wait_for("Hints are off");
        ana.send("/say 2\n");
        let seed = record(home.path(), &code)["seed"]
            .as_str()
            .unwrap()
            .rsplit('-')
            .next()
            .unwrap()
            .to_owned();
        assert_eq!(seed.len(), 32);
        for guest in watchers.iter_mut().chain([&mut ben]) {
            let sent = guest.wait_for("Well played").all().to_lowercase();
            assert!(
                !sent.contains(secret) && !sent.contains(&seed[..12]),
                "{sent}"
            );
        }
    }
}

#[test]
fn nobody_moves_for_another_seat_or_twice_on_one_turn() {
    let (home, host) = open_server();
    let (mut ana, mut ben, code) = pair(&host, "dice");
    ben.wait_for("Waiting for Ana")
        .send("roll\n")
        .wait_for("not your turn");
    host.plain("cy", &format!("watch {code}"))
        .wait_for("Waiting")
        .send("roll\n")
        .wait_for("not your turn");
    ana.wait_for("Press Enter to roll")
        .send("\n")
        .wait_for("or hold");
    let mut twin = host.plain("ana", &format!("join {code}"));
    twin.wait_for("or hold").send("score 1\n");
    ana.send("2\n");
    ben.wait_for("Press Enter to roll");
    assert_eq!(
        record(home.path(), &code)["play"]["moves"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn an_undo_needs_consent_and_the_bell_rings_on_your_turn() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new dice");
    let mut ben = host.screen("ben", &format!("join {}", ana.word_after("Room ")));
    assert!(!ben.wait_for("Waiting for Ana").received.contains(&7));
    dice_turn(&mut ana, 1);
    ana.send("/undo\n");
    assert!(
        ben.wait_for("to answer")
            .send("\x19")
            .wait_for("Refuse the undo")
            .received
            .contains(&7)
    );
    ben.send("2");
    ana.wait_for("the move stands").send("/undo\n");
    ben.wait_for("to answer")
        .send("\x19")
        .wait_for("Allow the undo")
        .send("1");
    ana.wait_for("All agree").wait_for("or hold");
}

#[test]
fn plain_text_rings_the_bell_only_on_a_terminal() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new dice");
    let mut ben = host.screen("ben", &format!("join {} --plain", ana.word_after("Room ")));
    assert!(!ben.wait_for("Waiting for Ana").received.contains(&7));
    dice_turn(&mut ana, 1);
    assert!(ben.wait_for("Press Enter to roll").received.contains(&7));
    assert!(!ana.wait_for("Waiting for Ben").received.contains(&7));
}

#[test]
fn the_computer_stands_in_until_a_dropped_player_is_back() {
    let (_home, host) = open_server();
    let (mut ana, mut ben, code) = pair(&host, "dice");
    ben.wait_for("Waiting");
    drop(ben);
    dice_turn(&mut ana, 1);
    ana.wait_for("who is away")
        .send("/standin\n")
        .wait_for("Round 2 of 13. Ana");
    let mut ben = host.plain("ben", &format!("join {code}"));
    ben.wait_for("Waiting for Ana");
    dice_turn(&mut ana, 2);
    ben.wait_for("Round 2 of 13. Ben");
}

#[test]
fn a_missed_riddle_counts_only_if_the_others_agree() {
    let (_home, host) = open_server();
    // A game may pass with no riddle, but not twenty.
    for _ in 0..20 {
        let (ana, ben, _) = pair(&host, "lion");
        let mut guests = [ana, ben];
        while !guests[0].all().contains("Press Enter to leave") {
            for seat in 0..2 {
                while guests[seat].read(Duration::from_millis(2)) {}
                let all = guests[seat].all();
                let last: Vec<&str> = all.lines().rev().take(7).collect();
                if !all.ends_with(' ') {
                    continue;
                }
                if last[1].contains("Count it") {
                    assert!(all.contains("typed \"1\""), "{all}");
                    guests[seat].send("2\n");
                    guests[1 - seat].wait_for("Allow the answer").send("/yes\n");
                    guests[seat].wait_for("All agree to the answer");
                    return;
                }
                guests[seat]
                    .send(if last[1].contains("Spin") || last[0].contains("to spin") {
                        "5\n"
                    } else {
                        "1\n"
                    })
                    .read(Duration::from_secs(5));
            }
        }
    }
    panic!("no riddle was missed");
}

#[test]
fn a_pipe_that_has_ended_waits_for_nobody_who_is_not_there() {
    let (_home, host) = open_server();
    let mut ana = host.plain("ana", "new dice");
    let code = ana.word_after("Room ");
    assert_eq!(ana.end_input().exit_status(), Some(0));
    let mut ana = host.plain("ana", &format!("join {code}"));
    // Lines that were sent ahead still wait for their turn.
    ana.send("\nscore 1\n").end_input().wait_for("Waiting for");
    let mut ben = host.plain("ben", &format!("join {code}"));
    ben.wait_for("in Ones").wait_for("to roll").send("/quit\n");
    assert_eq!(ana.exit_status(), Some(0));
}

#[test]
fn the_clock_finishes_a_slow_turn() {
    let (_home, host) = open_server();
    let (_ana, mut ben, _) = pair(&host, "dice --clock 1");
    ben.wait_for("Ana ran out of time")
        .wait_for("Round 1 of 13. Ben");
}

#[test]
fn a_room_started_alone_has_the_computer_in_the_other_seat() {
    let (_home, host) = open_server();
    for (game, entries) in [
        ("mastermind", "1234\n"),
        ("hangman", "otter\n"),
        ("lion", "1\n1\n1\n"),
    ] {
        let mut ana = host.plain("ana", &format!("new {game} --hints"));
        ana.wait_for("/start")
            .send("begin\n")
            .wait_for("Waiting")
            .send(&format!("/start\n{entries}"))
            .wait_for("Marmalade");
        ana.send("/resign\n").wait_for("Ana resigned");
    }
}

#[test]
fn a_class_races_through_the_hosts_list_and_the_teacher_exports_it() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("words.txt"), "cat\nact\n").unwrap();
    let host = Host::start(
        home.path(),
        &["--open", "--words", "words.txt", "--share-words"],
    );
    let mut teacher = host.screen("teacher", "new hangman --race --players 3 --watch");
    let code = teacher.word_after("Room ");
    let join = |name: &str| host.plain(name, &format!("join {code}"));
    let mut ana = join("ana");
    let mut ben = join("=ben");
    teacher.wait_for("2 players").send("\r");
    let mut onlooker = host.screen("cy", &format!("watch {code}"));
    ana.wait_for("guess a letter")
        .send("c\na\nt\nz\nc\na\nt\n")
        .wait_for("1 of 2 finished");
    assert!(!teacher.wait_for("★ Ana").text().contains("cat"));
    teacher.send("\t").wait_for("cat");
    assert!(!onlooker.wait_for("★").all().to_lowercase().contains("cat"));
    assert!(!ana.all().contains("room-"));
    let mut late = join("late");
    late.wait_for("guess a letter")
        .send("q\nw\nx\ny\nz\nj\nc\na\nt\n")
        .wait_for("again");
    ben.wait_for("guess a letter")
        .send("z\nc\na\nt\n")
        .wait_for("Word 2");
    assert_eq!(
        host.plain("ana", &format!("results {code}")).exit_status(),
        Some(1)
    );
    teacher
        .send("\x19")
        .wait_for("End the race")
        .send("1")
        .wait_for("for everyone?")
        .send("y")
        .wait_for("Ana wins the race");

    let mut export = host.plain("teacher", &format!("results {code}"));
    assert_eq!(export.exit_status(), Some(0));
    let csv = export.all();
    assert!(
        csv.contains("\nAna,1,")
            && csv.contains(",0,1,2,2\n")
            && csv.contains("'=ben,,Did not finish,1,,1,1\n"),
        "{csv}"
    );
    assert!(csv.contains("\nLate,2,"), "{csv}");
    assert_eq!(
        std::fs::read_to_string(&files(&home.path().join("serve/results"))[0]).unwrap(),
        format!("\u{feff}{csv}")
    );
}

#[test]
fn racers_meet_the_same_luck_in_every_solo_game() {
    for (game, asked, entries, from, to) in [
        ("dice", "to roll", "\n", "Dice: ", "\n"),
        (
            "mastermind",
            "guess",
            "1122\n",
            "Row 1, guess 1 1 2 2",
            "\n",
        ),
        (
            "genz --mode finals",
            "student id",
            "",
            "The night brings",
            "Plan one",
        ),
    ] {
        let (_home, host) = open_server();
        let race = || {
            let (ana, ben, _) = pair(&host, &format!("{game} --race"));
            let [one, other] = [ana, ben].map(|mut guest| {
                guest.wait_for(asked).send(entries).wait_for(from);
                let luck = guest.wait_until(|rest| rest.contains(to)).text();
                luck.split(to).next().unwrap().to_owned()
            });
            assert_eq!(one, other);
            one
        };
        // Otherwise the lines that are compared would say nothing about the luck.
        let first = race();
        assert!((0..8).any(|_| race() != first), "{game}: {first}");
    }
}

#[test]
fn fifty_kills_lose_no_room_and_no_move_that_anyone_saw() {
    let home = tempfile::tempdir().unwrap();
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(50);
    let mut codes: Vec<String> = Vec::new();
    let mut moves_seen = 0;
    for kill in 0..50 {
        let host = Host::start(home.path(), &["--open"]);
        let names = [format!("ana{kill}"), format!("ben{kill}")];
        if let Some(code) = codes.last() {
            host.plain(&format!("ana{}", kill - 1), &format!("join {code}"))
                .wait_for("Five Dice. You are Ana");
        }
        let mut ana = host.plain(&names[0], "new dice");
        let code = ana.word_after("Room ");
        let mut ben = host.plain(&names[1], &format!("join {code}"));
        let script: String = (1..=12)
            .map(|round| format!("\nroll\nscore {round}\n"))
            .collect();
        ana.wait_for("Press Enter to roll").send(&script);
        ben.send(&script);
        std::thread::sleep(Duration::from_micros(rng.random_range(0..60_000)));
        drop(host);
        let seen = [ana, ben].map(|mut guest| {
            guest.exit_status();
            let heard = guest.all();
            (heard.matches(" rolls ").count() - heard.matches(" rolls left").count()) * 2
                + heard
                    .lines()
                    .filter(|line| {
                        line.contains(": ") && line.contains(" in ") && line.ends_with('.')
                    })
                    .count()
        });
        let saved = record(home.path(), &code)["play"]["moves"]
            .as_array()
            .unwrap()
            .len();
        assert!(
            seen.iter().all(|&seen| seen <= saved),
            "{seen:?} and {saved}"
        );
        moves_seen += seen[0];
        codes.push(code);
    }
    assert!(moves_seen > 0);
    let host = Host::start(home.path(), &["--open"]);
    let lobby = host
        .plain("cy", "")
        .send("4\n2\n")
        .wait_for("51. ")
        .wait_for("Choose")
        .all();
    assert!(codes.iter().all(|code| lobby.contains(code)));
}

#[test]
fn hint_tells_every_step_and_nudge_tells_one_as_they_do_alone() {
    let (_home, host) = open_server();
    let (mut ana, mut ben, _) = pair(&host, "dice --race --hints");
    ana.wait_for("to roll")
        .send("\n")
        .wait_for("or hold")
        .send("/hint\n")
        .wait_for("The best move");
    ben.wait_for("to roll")
        .send("\n")
        .wait_for("or hold")
        .send("/nudge\n/room\n")
        .wait_for("0 of 2 finished");
    assert!(!ben.all().contains("The best move"));
}

#[test]
fn a_backup_that_is_made_while_the_server_runs_can_be_served() {
    let (home, host) = open_server();
    let (mut ana, mut ben, code) = pair(&host, "dice");
    dice_turn(&mut ana, 1);
    ben.wait_for("Press Enter to roll");
    let other = tempfile::tempdir().unwrap();
    std::fs::create_dir(other.path().join("serve")).unwrap();
    let back_up = || {
        let mut command = program::recess();
        command
            .args(["serve", "--backup"])
            .arg(other.path().join("serve/recess.db"));
        command
            .env("RECESS_HOME", home.path())
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(back_up());
    assert!(!back_up(), "an older backup is never written over");
    let restored = Host::start(other.path(), &["--open"]);
    restored
        .plain("ben", &format!("join {code}"))
        .wait_for("Round 1 of 13. Ben");
}

#[test]
fn a_daily_shows_guests_the_spread_of_results_and_no_names() {
    let (_home, host) = open_server();
    for name in ["ana", "ben"] {
        let mut guest = host.plain(name, "daily dice");
        for round in 1..=13 {
            dice_turn(&mut guest, round);
        }
        guest.wait_for("points");
    }
    let mut cy = host.screen("cy", "daily");
    cy.wait_for("Today").send("djjjj").wait_for("2 played here");
    assert!(!cy.text().contains("Ana"));
}

use super::*;

const MOVING: &str = "names = ['Ann', 'Bo']";

#[test]
fn a_wrong_key_gets_a_message_and_costs_nothing() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player
        .press("12 z")
        .expect("z does nothing here")
        .press("Enter")
        .expect("Fill all 4 pegs")
        .press("34 Enter ^l")
        .expect("Row 1, guess 1 2 3 4");
}

#[test]
fn a_small_window_gets_a_note_and_the_game_goes_on() {
    let mut player = Driver::playing(GameId::Hangman, "solo");
    player.size = (40, 10);
    player.expect("60x20").press("z").size = (60, 20);
    player.expect_no("No Z").press("z").expect("No Z");
}

#[test]
fn a_long_riddle_can_be_read_whole_in_the_smallest_window() {
    let pack = tempfile::tempdir().unwrap();
    let riddle = format!("Alpha {}omega?|yes", "goes on and on ".repeat(20));
    std::fs::write(pack.path().join("riddles.txt"), riddle).unwrap();
    let mut player = Driver::setup(STILL, GameId::Lion, "classic", |options| {
        options.seating().count = 5;
        options.use_file(pack.path()).unwrap();
    });
    player.until("your answer", "Enter").press("maybe");
    player.size = (60, 20);
    player
        .expect("Alpha")
        .until("omega?", "PgDn")
        .expect("maybe");
}

#[test]
fn leaving_saves_and_the_title_offers_to_continue() {
    let mut player = Driver::playing(GameId::Hangman, "solo");
    player
        .press("ez Esc")
        .restart()
        .expect("► Continue")
        .press("Enter")
        .expect("No Z");
}

#[test]
fn a_hint_or_an_undo_marks_the_game_as_assisted() {
    Driver::playing(GameId::Hangman, "solo")
        .expect_no("assisted")
        .press("^g")
        .expect("for more")
        .expect("assisted");
    Driver::playing(GameId::Hangman, "solo")
        .press("z ^u")
        .expect_no("No Z")
        .expect("assisted")
        .press("^r")
        .expect("No Z");
}

#[test]
fn resigning_asks_first() {
    Driver::playing(GameId::Dice, "classic")
        .press("^x Enter")
        .expect("Round 1")
        .press("^x y")
        .expect("Ann resigned");
}

#[test]
fn a_masked_secret_does_not_show_before_the_end() {
    let mut player = Driver::playing(GameId::Hangman, "versus");
    player.expect("Bo, look away").press("Enter");
    player.app.handle(Input::Paste("crème 日本\n".into()));
    player
        .expect("********")
        .expect_no("crème")
        .press("7 Enter")
        .expect("only letters")
        .expect("*********")
        .press("Bksp Bksp Bksp Bksp Enter");
    player
        .expect("Hand over to Bo")
        .press("Enter ^l")
        .expect_no("CRÈME")
        .press("Esc crem ^l")
        .expect("CRÈME");
}

#[test]
fn games_that_differ_only_in_the_secret_give_identical_frames() {
    let cases = [
        (GameId::Mastermind, ["1344", "1555"], "1122 Enter"),
        (GameId::Hangman, ["table", "dance"], "az"),
    ];
    for (game, secrets, guesses) in cases {
        let [one, other] = secrets.map(|secret| {
            let mut player = Driver::playing(game, "versus");
            player.press("Enter");
            // Typing it, handing over, guessing, the log, and then a spectator's replay.
            let steps = [
                secret,
                "Enter",
                "Enter",
                guesses,
                "^l",
                "",
                "Down Down Down Down Enter Down Enter r End",
            ];
            steps.map(|keys| {
                if keys.is_empty() {
                    player.restart().frame()
                } else {
                    player.press(keys).frame()
                }
            })
        });
        assert!(one == other, "{game:?}");
        assert!(
            one[6]
                .content
                .iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .contains("replay")
        );
    }
}

#[test]
fn typing_replaces_an_offered_name_and_editing_keeps_it() {
    let setup = || {
        let mut player = Driver::setup(STILL, GameId::Dice, "classic", |_| ());
        player.press("Tab").until("► Name", "Down");
        player
    };
    setup().press("Ben").expect("Ben").expect_no("Ann");
    setup().press("End a").expect("Anna");
    setup().press("Bksp a").expect("Ana");
}

#[test]
fn two_clicks_between_frames_both_count() {
    let mut player = Driver::playing(GameId::Hangman, "solo");
    for click in [player.find(" Q "), player.find(" X ")] {
        player.app.handle(click);
    }
    player.press("^l").expect("No Q").expect("No X");
}

#[test]
fn a_bad_setup_names_its_cause_and_keeps_what_was_typed() {
    let mut player = Driver::setup(STILL, GameId::Hangman, "solo", |_| ());
    player
        .press("Tab")
        .until("► Words", "Down")
        .press("Left Down nowhere.txt Enter")
        .expect("cannot be read")
        .expect("► File")
        .press("Up")
        .expect("nowhere.txt");
}

#[test]
fn typing_ahead_works_for_the_same_player() {
    let mut player = Driver::setup(MOVING, GameId::Mastermind, "solo", |_| ());
    player
        .press("Enter 1122 Enter 1344 Enter")
        .wait(1)
        .press("^l")
        .expect("Row 2, guess 1 3 4 4");
}

#[test]
fn a_key_that_skips_never_acts_for_the_next_player() {
    let mut player = Driver::setup(MOVING, GameId::Lion, "classic", |options| {
        options.seating().controls.fill(None)
    });
    player
        .until("5 Spin", "Enter")
        .press("Space Space")
        .expect("Bo's turn")
        .expect_no("Bo spins");
    assert!(!player.app.is_moving());
}

#[test]
fn the_title_is_still_within_two_seconds() {
    let mut player = Driver::open("animation = 'slow'", |_| Opening::Title);
    assert!(player.app.is_moving() && !player.wait(2).app.is_moving());
}

#[test]
fn a_replay_steps_plays_and_can_be_taken_over() {
    let mut player = Driver::playing(GameId::Hangman, "solo");
    player
        .press("zglacier Enter r")
        .expect("move 0 of 8")
        .press("Right")
        .expect("No Z")
        .press("Space")
        .wait(9)
        .expect("move 8 of 8");
    player
        .press("t")
        .expect("Step back")
        .press("Left t q")
        .expect("No Q")
        .expect("assisted");
    assert_eq!(
        player
            .store
            .games
            .history()
            .games
            .iter()
            .filter(|summary| summary.header.branched_from.is_some())
            .count(),
        1
    );
}

#[test]
fn a_game_is_deleted_only_after_a_yes() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    player
        .press("Space")
        .restart()
        .go("Me", "Past games")
        .press("x n")
        .expect("1 game")
        .press("x y")
        .expect("No games here");
}

#[test]
fn a_daily_ends_with_a_summary_that_spoils_nothing() {
    let mut player = Driver::open(STILL, |_| Opening::Daily(Some(GameId::Mastermind)));
    player
        .until("go on", "^g y ^g ^g Enter")
        .press("c")
        .expect("Recess daily mastermind 2030-05-01")
        .press("Esc")
        .expect("go on");
}

#[test]
fn the_mouse_reaches_menus_cards_letters_pegs_dice_boxes_and_the_hint_bar() {
    Driver::title()
        .click("Play")
        .click("Hangman")
        .click("Hangman")
        .click("Solo")
        .click(" Q ")
        .click("undo")
        .click("Yes")
        .expect("assisted");
    Driver::playing(GameId::Genz, "classic")
        .click("Overtime")
        .click("Live it")
        .expect("Tomorrow is Tuesday");
    Driver::playing(GameId::Mastermind, "solo")
        .click("4     5     6")
        .press("311 Enter ^l")
        .expect("5 3 1 1");
    Driver::playing(GameId::Dice, "classic")
        .click("Roll ●")
        .click("Chance")
        .click("Chance")
        .expect("Round 2");
    assert!(
        !Driver::open("mouse = false", |_| Opening::Title)
            .app
            .wants_mouse()
    );
}

#[test]
fn the_hint_bar_and_help_follow_the_key_bindings() {
    let mut player = Driver::setup("[keys]\nhint = 'f2'", GameId::Hangman, "solo", |_| ());
    player
        .press("Enter")
        .expect("F2 hint")
        .press("?")
        .expect("F2")
        .press("Esc ^g")
        .expect("does nothing")
        .press("F2")
        .expect("for more");
}

#[test]
fn settings_apply_at_once_and_are_saved() {
    let mut player = Driver::title();
    player
        .click("Settings")
        .until("► Drawing", "Down")
        .press("Right")
        .expect_no("←")
        .restart()
        .expect_no("↑");
    assert!(
        std::fs::read_to_string(player.home.path().join("config.toml"))
            .unwrap()
            .contains("ascii = true")
    );
    // Wide, so that the message does not wrap wherever the temporary folder is.
    let mut player = Driver::open("theme = 3", |_| Opening::Title);
    player.size = (300, 24);
    player.expect("config.toml, line 1");
}

#[test]
fn tips_show_once_and_can_be_dismissed_and_shown_again() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    player
        .expect("Tip:")
        .press("^t Space")
        .expect_no("Tip:")
        .restart()
        .press("Enter")
        .expect_no("Tip:")
        .press("^t")
        .expect("Tip:");
}

#[test]
fn nicknames_go_on_until_exit() {
    let mut player = Driver::open(STILL, |_| Opening::Nickname);
    player
        .press("Joseph Enter Enter")
        .expect("needs a first name and a last")
        .press("Smith Enter")
        .expect("Joseph \"The S")
        .press("exit Enter");
    assert!(!player.app.is_running());
}

#[test]
fn a_table_is_found_again_and_its_bill_can_be_saved() {
    let mut player = Driver::title();
    player
        .go("Tools", "Tip")
        .press("Dave Enter 10+0.10 Enter Enter")
        .restart()
        .go("Tools", "Tip")
        .expect("12.13")
        .expect("Today's Big Spender is: Dave")
        .press("b");
    let bill = player
        .home
        .path()
        .join("bills")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let bill = std::fs::read_to_string(bill).unwrap();
    assert!(bill.contains("Dave\n  Amount 10.10\n") && bill.ends_with("Big Spender is: Dave\n"));
}

#[test]
fn the_menu_is_searched_and_a_dish_can_be_shared_unevenly() {
    let mut player = Driver::title();
    player
        .go("Tools", "Tip")
        .press("Ann,Bo Enter Enter Enter 0 Enter o nach")
        .expect("Nachos")
        .expect_no("Burger");
    player
        .press("Esc o Cake Space 42 Enter Tab Right Esc Down o Tab Enter")
        .expect("Ann x2 and Bo");
    player.press("Esc").expect("28.00").expect("14.00");
}

#[test]
fn a_picked_list_is_shown_and_one_key_changes_its_columns() {
    let mut player = Driver::setup(STILL, GameId::Hangman, "list", |_| ());
    let path = player.home.path().join("week.csv");
    std::fs::write(&path, "buey,ox\nhacha,ax").unwrap();
    player
        .press("Tab")
        .until("► Words", "Down")
        .press("Left Down")
        .app
        .handle(Input::Paste(path.to_string_lossy().into()));
    player
        .press("Enter")
        .expect("buey   ox")
        .expect("No header says so")
        .press("Right")
        .expect("ox    buey");
    player
        .press("Enter Enter")
        .expect("Word 1 of 2")
        .expect("Clue: ");
    player
        .until("Missed: ", "q w e r t y Enter")
        .press("n Enter Tab Bo Enter")
        .until("next player", "x o a Enter");
    player
        .expect("Bo found 2 of 2")
        .restart()
        .go("Me", "Spelling");
    player.expect("Ann      Bo").expect("1/2    lost");
}

#[test]
fn a_key_of_the_players_own_comes_before_a_built_in_one() {
    let config = format!("{STILL}\n[keys]\nlog = 'ctrl-p'");
    Driver::setup(&config, GameId::Hangman, "solo", |_| ())
        .press("Enter q ^p")
        .expect("No Q")
        .expect_no("A-Z guess");
}

#[test]
fn a_game_for_two_asks_for_a_name_that_it_lacks() {
    let alone = "animation = 'none'\nnames = ['Ann']";
    Driver::setup(alone, GameId::Lion, "family", |_| ())
        .press("Enter")
        .expect("► Name 2")
        .press("Lily Enter 3")
        .expect("2 Lily");
    Driver::setup("animation = 'none'", GameId::Lion, "family", |_| ())
        .press("Enter Maya Enter Lily Enter 3")
        .expect("1 Maya")
        .expect("2 Lily");
    Driver::setup(alone, GameId::Hangman, "versus", |_| ())
        .press("Enter Enter")
        .expect("Player 2");
    Driver::playing(GameId::Lion, "family").expect("Will you race");
}

#[test]
fn a_new_game_mentions_one_that_is_unfinished_and_continue_leads_back_to_the_title() {
    let mut player = Driver::playing(GameId::Hangman, "solo").after("z");
    player
        .restart()
        .go("Play", "Hangman")
        .expect("An unfinished game is under Continue")
        .press("Tab")
        .until("► Seed", "Down")
        .press("otter Enter q")
        .restart()
        .go("Play", "Mastermind")
        .expect_no("An unfinished game");
    player
        .restart()
        .press("Enter")
        .expect("2 games")
        .press("Enter")
        .expect("No Q")
        .press("Esc")
        .expect("Together");
}

#[test]
fn help_has_the_rules_of_the_mode_being_played_and_of_no_other() {
    let dodging = "keeps changing";
    Driver::playing(GameId::Hangman, "evil")
        .press("F1")
        .expect("sixth miss")
        .expect(dodging);
    Driver::playing(GameId::Hangman, "solo")
        .press("F1")
        .expect("sixth miss")
        .expect_no(dodging);
    Driver::title().press("F1").expect("Six rivals");
}

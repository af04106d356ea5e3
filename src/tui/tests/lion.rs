//! Lion King's board, its panels and its stories.

use super::*;

fn playing(config: &str, mode: &str, players: usize) -> Driver {
    let mut player = Driver::setup(config, GameId::Lion, mode, |options| {
        options.seating().count = players
    });
    player.until("Enter spin", "Enter");
    player
}

#[test]
fn five_lions_on_one_tile_are_all_accounted_for_in_every_window() {
    let mut player = Driver::setup(STILL, GameId::Lion, "classic", |options| {
        options.seating().count = 5;
        options.seating().controls.fill(None);
    });
    player.press("Enter");
    while !player.shows("Enter spin") {
        let keys = if player.shows("choose your path") {
            "2"
        } else {
            "Enter"
        };
        player.press(keys);
    }
    for size in [(40, 28), (60, 20), (80, 24), (120, 36)] {
        player.size = size;
        let screen = player
            .expect("Cub Training →")
            .expect("Pride Lands →")
            .screen();
        assert!(screen.contains("1 2 3 4 5"), "{screen}");
    }
}

#[test]
fn five_players_have_their_stats_in_view_at_80x24() {
    let screen = playing(STILL, "classic", 5)
        .expect("Total   Pride Strength Stamina  Wisdom")
        .screen();
    let has_stats = |line: &&str| line.matches("00 ").count() >= 5;
    assert_eq!(screen.lines().filter(has_stats).count(), 5, "{screen}");
}

#[test]
fn each_lane_is_one_line_in_ascii_with_no_colour() {
    let config = format!("{STILL}\nascii = true\ntheme = 'colourless'");
    let screen = playing(&config, "classic", 2)
        .expect("Cub Training >")
        .expect("H Hyenas")
        .screen();
    let tiles = |line: &str| line.replace(' ', "");
    let lanes: Vec<String> = screen
        .lines()
        .map(tiles)
        .filter(|line| line.len() == 52 && line.ends_with('R'))
        .collect();
    assert!(screen.is_ascii() && lanes.len() == 2, "{screen}");
    assert!(lanes[0].starts_with('1') && lanes[1].starts_with('2'));
}

#[test]
fn a_spin_and_a_walk_are_seen_on_the_board() {
    let mut player = playing("names = ['Ann']", "classic", 2);
    player.press("Enter");
    let mut columns: Vec<usize> = Vec::new();
    while !player.shows("All is quiet") && !player.shows("Far away") {
        let screen = player.expect("Oasis").expect("Pride Lands →").screen();
        columns.extend(
            screen
                .lines()
                .nth(6)
                .unwrap()
                .chars()
                .position(|c| c == '1'),
        );
        player
            .app
            .tick(player.app.now() + Duration::from_millis(50));
    }
    columns.dedup();
    assert!(columns.len() == 4 && columns.is_sorted(), "{columns:?}");
}

#[test]
fn a_story_of_ones_own_waits_to_be_read_with_or_without_animation() {
    for config in [STILL, "names = ['Ann']"] {
        let mut player = playing(config, "classic", 2);
        let story = player.until("Enter go on", "Enter x").screen();
        assert!(story.contains("Ann") && !player.app.is_moving());
        assert_eq!(player.wait(30).screen(), story);
        player.press("Enter").expect_no("Enter go on");
    }
}

#[test]
fn the_chance_of_winning_waits_to_be_asked_for_and_family_has_none() {
    playing(STILL, "classic", 2)
        .expect_no("%")
        .press("^p")
        .expect("% to win")
        .press("^p")
        .expect_no("%");
    playing(&format!("{STILL}\nchances = true"), "family", 2)
        .press("Enter")
        .expect_no("%");
}

#[test]
fn help_has_the_rules_of_the_mode_being_played() {
    playing(STILL, "family", 2)
        .press("F1")
        .expect("Spin two numbers")
        .expect_no("trait");
    playing(STILL, "legends", 2)
        .press("F1")
        .expect("You hold two moves");
}

#[test]
fn hurrying_home_ends_as_spinning_would() {
    let result = |key: &str| {
        let mut player = Driver::setup(STILL, GameId::Lion, "classic", |options| {
            options.seating().controls.fill(None)
        });
        player.until("6 Hurry", "Enter x").press(key);
        let mut spins = 0;
        while !player.shows("Enter play ") {
            spins += usize::from(player.shows("5 Spin"));
            let keys = if player.shows("your answer") {
                "x Enter"
            } else {
                "Enter"
            };
            player.press(keys);
        }
        (
            player.store.games.history().games[0].headline.clone(),
            spins,
        )
    };
    let [(hurried, spins), (spun, _)] = ["6", "5"].map(result);
    assert_eq!((hurried, spins), (spun, 0));
}

#[test]
fn esc_closes_a_page_of_the_turn_menu_before_it_leaves_the_game() {
    playing(STILL, "classic", 2)
        .press("3")
        .expect("+6 ")
        .expect("Esc back")
        .press("Esc")
        .expect("►5 Spin")
        .expect("Esc leave");
}

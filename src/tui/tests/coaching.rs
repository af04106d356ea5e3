//! Hints, reviews, puzzles, progress and sharing.

use super::*;
use crate::catalogue::puzzle;
use crate::engine::{JobControl, PuzzleSource, Seed};
use crate::gallery::driver::BLIND_GUESSES;
use crate::games::mastermind::Mastermind;
use crate::session::{PuzzleChoice, PuzzleCourse};

impl Driver {
    /// Hears the whole working of each move, and plays the answer.
    fn finish_puzzle(&mut self) -> &mut Self {
        loop {
            self.until("The answer is", "^g").until("Right!", "Enter");
            if !self.shows("next move") {
                return self;
            }
            self.press("Enter");
        }
    }
}

#[test]
fn the_working_is_shown_a_step_at_a_time_with_its_rows_lit() {
    let mut player = Driver::training(GameId::Mastermind, deductions());
    player
        .expect_no("›")
        .press("^g")
        .expect("Step 1 of")
        .expect("›")
        .press("^g")
        .expect("Step 2 of")
        .snap("puzzle_step");
    player
        .press(&deduction(0))
        .press("Enter")
        .expect("see why")
        .press("Right")
        .expect("Step 1 of");
}

fn deductions() -> PuzzleCourse {
    PuzzleCourse::Rated {
        theme: Some(&Mastermind::THEMES[0]),
        seed: Some(Seed::new("otter")),
    }
}

fn deduction(index: usize) -> String {
    let seed = Seed::new("otter").nth(index);
    let puzzle =
        puzzle::<Mastermind>(&Mastermind::THEMES[0], &seed, "Ann", &JobControl::default()).unwrap();
    puzzle
        .view()
        .answer_json(&puzzle.answer)
        .as_str()
        .unwrap()
        .into()
}

fn ratings(player: &Driver) -> Vec<f64> {
    player
        .store
        .puzzles
        .practice(GameId::Mastermind, &named("Ann"))
        .ratings()
}

/// A game of Mastermind in which no guess heeds the marks.
fn stubborn_game() -> Driver {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player.until("Enter play ", BLIND_GUESSES);
    player
}

#[test]
fn a_hint_comes_in_three_steps_and_a_ranked_daily_asks_first() {
    let mut player = Driver::open(STILL, |_| Opening::Daily(Some(GameId::Mastermind)));
    player
        .press("1122 Enter ^g")
        .expect("off the leaderboard")
        .press("n")
        .expect_no("assisted");
    player.press("^g y").expect("assisted").expect("for more");
    player
        .press("^g")
        .expect("The best move")
        .press("^g")
        .expect_no("for more");
}

#[test]
fn only_the_first_try_at_a_puzzle_is_rated() {
    let mut player = Driver::training(GameId::Mastermind, deductions());
    player
        .press(&deduction(0))
        .press("Enter")
        .expect("Right!")
        .press("Enter");
    player
        .press("1111 Enter")
        .expect("Not that")
        .expect("Yours: 1111")
        .expect(&format!("Better: {}", deduction(1)))
        .press("Enter")
        .expect(&format!("The better move is {}", deduction(1)))
        .expect("next puzzle");
    let [start, risen, fallen] = ratings(&player)[..] else {
        panic!("not two tries")
    };
    assert!(start == 1000.0 && risen > start && fallen < risen);

    let again = PuzzleChoice {
        game: GameId::Mastermind,
        player: named("Ann"),
        course: deductions(),
    };
    player.app = App::new(
        player.store.clone(),
        player.store.settings.load(),
        Opening::Puzzles(Some(again)),
        Abilities::ALL,
        Workers::inline(),
    );
    player
        .expect("not rated")
        .press(&deduction(0))
        .press("Enter")
        .expect("Right!");
    assert_eq!(ratings(&player).len(), 3);
}

#[test]
fn a_damaged_try_is_named_and_left_alone() {
    let mut player = Driver::training(GameId::Mastermind, deductions());
    player.press(&deduction(0)).press("Enter");
    let damaged = player.home.path().join("puzzles/mastermind-x.toml");
    std::fs::write(&damaged, "solved =").unwrap();
    let practice = player
        .store
        .puzzles
        .practice(GameId::Mastermind, &named("Ann"));
    assert_eq!(
        (practice.ratings().len(), &practice.problems[0].path),
        (2, &damaged)
    );
}

#[test]
fn every_theme_opens_with_a_lesson_that_is_played_on_the_stage() {
    for game in GameId::ALL {
        for theme in game.themes() {
            let mut player = Driver::training(
                game,
                PuzzleCourse::Rated {
                    theme: Some(theme),
                    seed: None,
                },
            );
            player.expect("Lesson").press("Enter").finish_puzzle();
            player
                .press("Enter")
                .expect("your rating 1000")
                .finish_puzzle();
            assert!(player.store.puzzles.practice(game, &named("Ann")).rating() < 1000);
        }
    }
}

#[test]
fn a_streak_ends_at_the_first_miss_and_starts_again() {
    let mut player = Driver::training(GameId::Dice, PuzzleCourse::Streak);
    player.expect("number 1").press("^g").expect("ends at 0");
    player
        .finish_puzzle()
        .press("Enter")
        .expect("number 1")
        .expect_no("Right!");
}

#[test]
fn a_mistake_is_retried_from_the_review_until_it_is_found() {
    let mut player = stubborn_game();
    player
        .press("v")
        .expect("One thing to learn")
        .expect_no("%")
        .press("t")
        .expect("Try again");
    player
        .until("The answer is", "^g")
        .press("Enter")
        .expect("Right!");
    player.press("Enter").expect("One thing to learn");
    player.press("Enter").expect("was better, by");
    player.press("Esc").expect("One thing to learn");
}

#[test]
fn after_a_miss_enter_plays_the_better_move_in_every_game() {
    for game in GameId::ALL {
        let wrong = match game {
            GameId::Genz => "9 Enter",
            GameId::Lion => "3",
            GameId::Hangman => "z",
            GameId::Mastermind => "1111 Enter",
            GameId::Dice => "Enter",
        };
        let course = PuzzleCourse::Rated {
            theme: Some(&game.themes()[0]),
            seed: Some(Seed::new("otter")),
        };
        let mut player = Driver::training(game, course);
        player.press(wrong).expect("play the better move");
        player
            .press("Enter")
            .expect("The better move is")
            .expect("next puzzle");
    }
}

#[test]
fn pencil_marks_stay_on_the_board_to_the_last_step() {
    let mut player = Driver::training(GameId::Mastermind, deductions());
    player.expect_no(" left ").until("only code left", "^g");
    let screen = player.screen();
    let pencil = screen
        .lines()
        .skip_while(|line| !line.contains(" left "))
        .take(2);
    let board = pencil.flat_map(|line| line.chars().take(36));
    let mut left: Vec<char> = board.filter(char::is_ascii_digit).collect();
    let mut code: Vec<char> = deduction(0).chars().collect();
    left.sort_unstable();
    code.sort_unstable();
    assert_eq!(left, code, "{screen}");
}

#[test]
fn converting_takes_one_key_in_a_puzzle_about_it() {
    let course = PuzzleCourse::Rated {
        theme: GameId::Lion
            .themes()
            .iter()
            .find(|theme| theme.id == "cash-in"),
        seed: Some(Seed::new("j1")),
    };
    let mut player = Driver::training(GameId::Lion, course);
    player.expect("6 Convert").press("6").expect("Right!");
}

#[test]
fn a_tip_names_its_key() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player
        .press("1122 Enter")
        .expect("Press Space to keep a peg");
}

#[test]
fn mistakes_return_at_growing_intervals() {
    let player = stubborn_game();
    let today = player.store.clock.today();
    let reviewed = player
        .store
        .reviews
        .of_player(
            &player.store.games,
            GameId::Mastermind,
            named("Ann").id,
            &JobControl::default(),
        )
        .unwrap();
    let mut practice = player
        .store
        .puzzles
        .practice(GameId::Mastermind, &named("Ann"));
    let mistake = reviewed[0].due(&practice, today).remove(0);
    let mut waits = Vec::new();
    for solved in [true, false, true, true, true, true, true] {
        practice.note(&player.store.puzzles, mistake.clone(), solved);
        waits.push(practice.due(&mistake).map(|due| (due - today).get_days()));
    }
    assert_eq!(
        waits,
        [Some(3), Some(1), Some(3), Some(7), Some(21), Some(60), None]
    );
}

#[test]
fn progress_sends_a_player_to_their_own_mistakes() {
    let mut player = stubborn_game();
    player
        .restart()
        .go("Me", "Progress")
        .click("Mastermind")
        .expect("Accuracy, 1 game");
    player
        .expect("3 mistakes")
        .press("Enter")
        .expect("Your mistakes");
    player
        .press("^g")
        .expect("1 day")
        .press("Esc")
        .expect("2 mistakes");
}

#[test]
fn one_figure_alone_is_a_full_column() {
    let mut player = stubborn_game();
    let screen = player
        .restart()
        .go("Me", "Progress")
        .click("Mastermind")
        .screen();
    assert!(
        screen
            .lines()
            .filter(|line| line.contains(&"█".repeat(15)))
            .count()
            > 5,
        "{screen}"
    );
}

#[test]
fn a_full_column_keeps_clear_of_the_large_figure_above_it() {
    let mut player = stubborn_game();
    player.restart().go("Me", "Progress").click("Mastermind");
    let column = "█".repeat(19);
    for size in [(120, 36), (200, 50)] {
        player.size = size;
        let screen = player.screen();
        assert!(screen.contains(&column), "{screen}");
        let above = screen
            .lines()
            .take_while(|line| !line.contains(&column))
            .last();
        assert!(!above.unwrap().contains(['█', '▀', '▄']), "{screen}");
    }
}

#[test]
fn a_share_card_is_copied_and_printed_without_the_secret() {
    let mut player = stubborn_game();
    player.press("c").expect("The coach:");
    let copied = player.app.take_clipboard().unwrap();
    assert!(
        copied.contains('⬜') && !copied.contains("1111"),
        "{copied}"
    );
    assert!(player.app.exit_text().contains(&copied));
}

#[test]
fn a_past_daily_is_unranked_and_adds_to_no_streak() {
    let mut player = Driver::open(STILL, |_| Opening::Daily(None));
    player
        .press("d Right")
        .expect("1 May")
        .press("Down Down Down Left")
        .expect("30 April");
    player.press("Enter").until("go on", BLIND_GUESSES);
    assert_eq!(
        player.store.games.history().games[0].header.unranked(),
        Some("played late")
    );
    player.press("Esc").expect("30○");
}

#[test]
fn the_screens_of_puzzles_and_progress() {
    let mut player = Driver::training(GameId::Mastermind, deductions());
    player
        .snap("puzzle")
        .press(&deduction(0))
        .press("Enter")
        .snap("puzzle_solved");
    player.restart().go("Play", "Puzzles").snap("puzzle_menu");
    player
        .restart()
        .go("Me", "Progress")
        .press("Right Right Right")
        .snap("progress");
}

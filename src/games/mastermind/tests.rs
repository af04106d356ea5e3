use proptest::prelude::*;

use super::*;
use crate::engine::{Coach, JobControl, Level, Seed, Wording};

fn code(digits: &str) -> Code {
    digits.to_owned().try_into().unwrap()
}

fn start(mode: Mode, board: BoardSpec) -> Result<Mastermind, BadSetup> {
    let players = ["Ann", "Bo"][..1 + usize::from(mode != Mode::Solo)]
        .iter()
        .map(|&name| Player {
            name: name.into(),
            computer: None,
        })
        .collect();
    Mastermind::start(
        &Setup {
            players,
            mode,
            turns_each: 1,
            board,
            cached_solver: Memo::default(),
        },
        Mastermind::RULES,
    )
}

fn play(game: &mut Mastermind, moves: &[Move]) {
    for mv in moves.iter() {
        game.apply(mv).unwrap();
    }
}

fn board(pegs: usize, colours: usize, repeats: bool) -> BoardSpec {
    BoardSpec {
        pegs,
        colours,
        repeats,
        guesses: MOST_GUESSES,
    }
}

/// The guesses over all secrets, checked to form one strategy that sees only the marks.
fn total(board: BoardSpec, exact: bool) -> usize {
    let lines = Solver::new(board, exact)
        .play_all(&JobControl::default())
        .unwrap();
    assert!(
        lines
            .iter()
            .map(|line| line[line.len() - 1])
            .eq(board.fitting(&[]))
    );
    let mut next = std::collections::HashMap::new();
    for line in &lines {
        let marks: Vec<Mark> = line
            .iter()
            .map(|guess| guess.mark(&line[line.len() - 1]))
            .collect();
        assert!(line.iter().enumerate().all(|(row, guess)| {
            next.entry(marks[..row].to_vec()).or_insert(*guess) == guess
                && board.check(*guess).is_ok()
        }));
    }
    lines.iter().map(Vec::len).sum()
}

#[test]
fn each_peg_counts_once() {
    assert_eq!(
        code("1122").mark(&code("1213")),
        Mark { black: 1, white: 2 }
    );
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn marks_are_symmetric_and_match_a_naive_count(pairs in prop::collection::vec((0..10_u8, 0..10_u8), 3..=6)) {
        let (guess, mut secret): (Vec<u8>, Vec<u8>) = pairs.iter().copied().filter(|(a, b)| a != b).unzip();
        let white = guess.iter().filter(|peg| secret.iter().position(|other| other == *peg).map(|place| secret.remove(place)).is_some()).count();
        let a = Code::new(pairs.iter().map(|pair| pair.0)); let b = Code::new(pairs.iter().map(|pair| pair.1));
        prop_assert_eq!(a.mark(&b), Mark { black: (pairs.len() - guess.len()) as u8, white: white as u8 });
        prop_assert_eq!(a.mark(&b), b.mark(&a));
    }
}

#[test]
fn impossible_options_name_their_cause() {
    assert_eq!(
        start(Mode::Solo, board(5, 4, false)).unwrap_err().0,
        "5 pegs need 5 colours without repeats, and there are 4."
    );
}

#[test]
fn a_bad_guess_costs_nothing_and_the_last_row_ends_the_game() {
    let mut game = start(
        Mode::Solo,
        BoardSpec {
            guesses: 2,
            ..board(4, 6, false)
        },
    )
    .unwrap();
    play(
        &mut game,
        &[Move::Secret(code("1234")), Move::Guess(code("1235"))],
    );
    assert!(
        ["123", "1237", "1123", "1235"]
            .iter()
            .all(|guess| game.apply(&Move::Guess(code(guess))).is_err())
    );
    play(&mut game, &[Move::Guess(code("1236"))]);
    assert_eq!(
        (game.headline().as_str(), game.score(Seat(0))),
        ("Ann ran out of guesses. The code was 1234", 3)
    );
}

#[test]
fn versus_swaps_and_the_fewest_guesses_win() {
    let mut game = start(Mode::Versus, BoardSpec::CLASSIC).unwrap();
    play(
        &mut game,
        &[Move::Secret(code("1111")), Move::Guess(code("1111"))],
    );
    assert_eq!(
        (game.turn(), game.phase),
        (Turn::Seat(Seat(1)), Phase::Setting)
    );
    play(
        &mut game,
        &[
            Move::Secret(code("2222")),
            Move::Guess(code("1111")),
            Move::Guess(code("2222")),
        ],
    );
    assert_eq!(game.headline(), "Bo wins, 1 to 2");
}

#[test]
fn marks_that_no_code_fits_can_be_corrected() {
    let mut game = start(Mode::Computer, BoardSpec::CLASSIC).unwrap();
    let mark = |black, white| Mark { black, white };
    play(&mut game, &[Move::Guess(code("1111"))]);
    assert!(
        [mark(3, 1), mark(3, 2), mark(200, 200)]
            .iter()
            .all(|&mark| game.apply(&Move::Mark(mark)).is_err())
    );
    play(
        &mut game,
        &[
            Move::Mark(mark(3, 0)),
            Move::Guess(code("2222")),
            Move::Mark(mark(2, 0)),
        ],
    );
    assert_eq!(game.phase, Phase::Correcting);
    play(
        &mut game,
        &[Move::Correct {
            row: 0,
            mark: mark(2, 0),
        }],
    );
    assert_eq!(game.phase, Phase::Guessing);
}

#[test]
fn the_exact_search_agrees_with_plain_search() {
    for board in [
        board(3, 2, true),
        board(3, 3, true),
        board(3, 4, false),
        board(4, 2, true),
        board(4, 4, false),
        board(3, 4, true),
        board(6, 2, true),
    ] {
        let all = board.fitting(&[]);
        assert_eq!(
            total(board, true),
            baseline(&all, &all, &mut Default::default()),
            "{board:?}"
        );
    }
}

#[test]
fn the_known_optimal_totals_are_reached() {
    for (pegs, colours, repeats, known) in [
        (3, 4, true, 206),
        (3, 6, true, 854),
        (4, 4, true, 905),
        (5, 4, true, 3954),
        (4, 6, false, 1446),
        (4, 6, true, 5625),
        (5, 5, true, 13_496),
    ] {
        assert_eq!(total(board(pegs, colours, repeats), true), known);
    }
}

#[test]
fn the_quick_search_plays_super_well() {
    assert!(total(board(5, 8, true), false) <= 179_747);
}

#[test]
fn the_expert_breaks_a_code_on_every_board() {
    let mut rng = Seed::new("sizes").rng(ChanceKey::new("", &[]));
    let boards = (3..=6).flat_map(|pegs| {
        (2..=10).flat_map(move |colours| [true, false].map(|repeats| board(pegs, colours, repeats)))
    });
    for mut game in boards.filter_map(|board| start(Mode::Solo, board).ok()) {
        game.apply(&game.draw(&mut rng)).unwrap();
        while game.turn() != Turn::Over {
            game.apply(
                &Mastermind::choose(
                    Level::Expert,
                    &game.view(Seat(0)),
                    &mut rng,
                    &JobControl::default(),
                )
                .unwrap(),
            )
            .unwrap();
        }
        assert!(game.standings()[0].won, "{:?}", game.board);
    }
}

#[test]
fn the_same_view_gets_the_same_hint() {
    let hint = |secret: &str| {
        let mut game = start(Mode::Solo, BoardSpec::CLASSIC).unwrap();
        play(
            &mut game,
            &[Move::Secret(code(secret)), Move::Guess(code("1122"))],
        );
        Mastermind::advise(&game.view(Seat(0)), &JobControl::default()).unwrap()
    };
    assert_eq!(hint("1345"), hint("6526"));
}

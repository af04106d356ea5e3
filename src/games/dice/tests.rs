use super::Slot::*;
use super::*;
use crate::engine::{Coach, JobControl};

fn dice(faces: &str) -> Counts {
    counts(faces.bytes().map(|face| face - b'0'))
}

fn card(filled: &[(Slot, &str)]) -> Card {
    let mut card = Card::default();
    for &(slot, faces) in filled.iter() {
        assert!(card.write(slot, dice(faces)).is_ok());
    }
    card
}

fn rolled(faces: [u8; DICE]) -> Dice {
    let mut game = Dice::start(
        &Setup {
            players: vec![Player {
                name: "Ann".into(),
                computer: None,
            }],
        },
        Dice::RULES,
    )
    .unwrap();
    game.apply(&Move::Roll(Held::default())).unwrap();
    game.apply(&Move::Rolled(faces)).unwrap();
    game
}

#[test]
fn every_box_scores_by_its_rule() {
    let table = [
        (Ones, "11216", 3),
        (Twos, "22216", 6),
        (Threes, "11216", 0),
        (Fours, "44446", 16),
        (Fives, "55555", 25),
        (Sixes, "11266", 12),
        (ThreeOfAKind, "33356", 20),
        (ThreeOfAKind, "33336", 18),
        (ThreeOfAKind, "33556", 0),
        (FourOfAKind, "22226", 14),
        (FourOfAKind, "22266", 0),
        (FullHouse, "22333", 25),
        (FullHouse, "33333", 0),
        (FullHouse, "22334", 0),
        (SmallStraight, "12346", 30),
        (SmallStraight, "34556", 30),
        (SmallStraight, "23456", 30),
        (SmallStraight, "12356", 0),
        (LargeStraight, "12345", 40),
        (LargeStraight, "23456", 40),
        (LargeStraight, "13456", 0),
        (FiveOfAKind, "44444", 50),
        (FiveOfAKind, "44441", 0),
        (Chance, "13466", 20),
    ];
    for (slot, faces, points) in table {
        assert_eq!(card(&[(slot, faces)]).total(), points, "{slot:?} {faces}");
    }
}

#[test]
fn the_upper_bonus_comes_at_63_and_once() {
    let upper = [
        (Sixes, "66661"),
        (Fives, "55551"),
        (Fours, "44441"),
        (Twos, "23456"),
        (Ones, "13456"),
        (Threes, "33456"),
    ];
    assert_eq!(
        [4, 5, 6].map(|boxes| card(&upper[..boxes]).total()),
        [62, 98, 104]
    );
}

#[test]
fn a_joker_must_take_its_own_upper_box() {
    let mut card = card(&[(FiveOfAKind, "11111")]);
    assert_eq!(
        card.write(LargeStraight, dice("44444")).unwrap_err().0,
        "This joker must go in Fours."
    );
    assert_eq!(
        card.write(Fours, dice("44444")),
        Ok(Fill {
            points: 20,
            upper_bonus: 0,
            joker_bonus: 100
        })
    );
}

#[test]
fn otherwise_a_joker_pays_any_lower_box_in_full_with_a_bonus_only_after_50() {
    for (first, bonus) in [("11111", 100), ("11112", 0)] {
        let state = card(&[(FiveOfAKind, first), (Fours, "12345")]).sheet;
        let fills = [
            ThreeOfAKind,
            FourOfAKind,
            FullHouse,
            SmallStraight,
            LargeStraight,
            Chance,
        ]
        .map(|slot| state.fill(slot, dice("44444")).unwrap().total());
        assert_eq!(fills, [20, 20, 25, 30, 40, 20].map(|points| points + bonus));
        assert_eq!(state.fill(Ones, dice("44444")), None);
    }
}

#[test]
fn with_the_lower_boxes_full_a_joker_is_a_zero_above() {
    let state = CardState {
        joker_pays: true,
        ..CardState::with_open(&[Ones, Twos])
    };
    assert_eq!(
        state.fill(Ones, dice("44444")),
        Some(Fill {
            points: 0,
            upper_bonus: 0,
            joker_bonus: 100
        })
    );
}

#[test]
fn a_turn_is_up_to_three_rolls_and_then_one_box() {
    let mut game = rolled([1, 2, 3, 4, 6]);
    assert!(game.apply(&Move::Roll([true; DICE])).is_err());
    for _ in 1..ROLLS {
        game.apply(&Move::Roll([true, true, true, true, false]))
            .unwrap();
        game.apply(&Move::Rolled([5; DICE])).unwrap();
    }
    assert!(game.faces == [1, 2, 3, 4, 5] && game.apply(&Move::Roll(Held::default())).is_err());
    game.apply(&Move::Score(LargeStraight)).unwrap();
    assert_eq!((game.round, game.card().total()), (1, 40));
    assert!(game.apply(&Move::Score(Chance)).is_err());
}

#[test]
fn the_solver_agrees_with_plain_search_and_the_known_average() {
    let table = ValueTable::solve(&JobControl::default()).unwrap();
    assert!((table.to_come(CardState::default()) - 254.5877).abs() < 5e-5);
    let late = [
        CardState::with_open(&[Threes, FullHouse, FiveOfAKind]),
        CardState {
            upper: 45,
            joker_pays: true,
            ..CardState::with_open(&[Ones, Sixes, LargeStraight])
        },
    ];
    for state in late {
        assert!((table.to_come(state) - baseline(state, &mut Default::default())).abs() < 1e-9);
    }
}

#[test]
fn a_hint_names_the_move_and_the_runner_up() {
    let advice = Dice::advise(
        &rolled([5, 1, 5, 2, 5]).view(Seat(0)),
        &JobControl::default(),
    )
    .unwrap();
    assert_eq!(
        advice.best,
        Some(Move::Roll([true, false, true, false, true]))
    );
    assert!(
        advice
            .reason
            .starts_with("Hold three 5s. You would finish on 2")
            && advice.reason.contains("against")
    );
}

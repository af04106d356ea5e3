//! Tests what rules 2 added, and the family game.

use super::*;
use crate::engine::Level;

fn riddle(answer: &str) -> Riddle {
    Riddle {
        question: "?".into(),
        answer: answer.into(),
        wrong: String::new(),
        easy: false,
    }
}

/// What the second landing of a trail pays.
const SECOND_FIND: i64 = 1500;

fn family(lane: &str) -> Lion {
    racing(&setup(Tuning::family()), lane)
}

/// Two spins, and the first of them played.
fn choose(first: usize, second: usize) -> [Move; 4] {
    [
        Move::Spin,
        Move::Spun(first),
        Move::Spun(second),
        Move::Go(first),
    ]
}

/// Hands the turn back to Ann.
fn skip_bo(game: &mut Lion) {
    game.race.seat = Seat(0);
}

#[test]
fn an_answer_in_words_is_forgiven_and_a_symbol_or_number_is_not() {
    for (answer, entry) in [
        ("elephant", "Elephant."),
        ("elephant", "it's an elephant"),
        ("elephant", "I think it’s the ELEPHANTS!"),
        ("elephant", "elefhant"),
        ("elephant", "elephnat"),
        ("shadow", "my shadow"),
        ("an egg", "eggs"),
        ("teeth", "a tooth"),
        ("butterfly", "butterflies"),
        ("sea horse", "sea-horse"),
        ("a", "A"),
        ("//", " // "),
        ("zebra / horse", "horses"),
    ] {
        assert!(riddle(answer).accepts(entry), "{entry}");
    }
    for (answer, entry) in [
        ("//", "/"),
        ("100000", "100001"),
        ("3.5", "35"),
        ("c++", "c"),
        ("zebra", "zebr"),
        ("elephant", "elefant"),
        ("elephant", "not an elephant"),
        ("m", "ms"),
        ("zebra", "..."),
    ] {
        assert!(!riddle(answer).accepts(entry), "{entry}");
    }
}

#[test]
fn every_built_in_riddle_takes_its_answer_in_a_sentence_and_no_decoy() {
    let pack = built_in_pack(&assets::SAVANNAH);
    assert!(pack.riddles.len() >= 150 && pack.events.len() >= 200);
    for riddle in &pack.riddles {
        let answer = riddle.first_answer();
        if answer.chars().all(|c| c.is_alphabetic() || c == ' ') {
            assert!(riddle.accepts(&format!("It's a {answer}.")), "{answer}");
        }
        assert!(
            riddle.decoys().count() == 2 && riddle.decoys().all(|decoy| !riddle.accepts(decoy)),
            "{answer}"
        );
    }
}

#[test]
fn a_clue_always_tells_something() {
    assert_eq!(
        ["zebra", "m", "9", "+"].map(|answer| riddle(answer).clue()),
        [
            "z _ b _ _",
            "one of m, n and o",
            "one of 7, 8 and 9",
            "one of # % +"
        ]
    );
}

#[test]
fn rules_1_keep_strict_riddles_no_pass_and_free_losses() {
    for (rules, wisdom, may_pass, points) in [
        (RulesVersion(1), 2000, false, 52_000),
        (RulesVersion(2), 2500, true, 49_000),
    ] {
        let start = racing_under(&setup(Tuning::classic()), "?H", rules);
        let mut game = start.clone();
        play(&mut game, spin(1).into_iter().chain([Move::Riddle(0)]));
        assert_eq!(game.clone().apply(&Move::Pass).is_ok(), may_pass);
        play(&mut game, [Move::Answer("Zebra.".into())]);
        assert_eq!(lion(&game, 0).2[2], wisdom);
        let mut game = start;
        play(&mut game, [Move::Convert].into_iter().chain(spin(2)));
        assert_eq!(lion(&game, 0), (0, points, [100; 3]));
    }
}

#[test]
fn no_advisor_is_best_on_both_paths_and_the_terms_say_when() {
    let game = classic("");
    let best = [0, 1].map(|seat| {
        let mut game = game.clone();
        game.race.seat = Seat(seat);
        Advisor::ALL.into_iter().min_by_key(|&advisor| {
            game.guarded_events(advisor)
                .iter()
                .map(|event| event.points)
                .sum::<i32>()
        })
    });
    assert_ne!(best[0], best[1]);
    assert!(
        game.advisor_summary(Advisor::Rafiki)
            .contains("mostly near the start")
            && game
                .advisor_summary(Advisor::Sarabi)
                .contains("mostly near the end")
    );
}

#[test]
fn a_played_move_gives_its_place_in_the_hand_to_the_spin() {
    let mut game = legends("");
    play(&mut game, spin(3));
    assert_eq!(
        game.options(),
        [Move::Go(2), Move::Go(3), Move::Go(5), Move::Power]
    );
    play(&mut game, [Move::Go(5)]);
    assert_eq!((lion(&game, 0).0, game.race.runners()[0].held), (5, [2, 3]));
}

#[test]
fn a_trail_pays_more_at_each_step_and_grass_ends_it() {
    let mut game = legends("LLL.L");
    let mut points = Vec::new();
    for _ in 0..5 {
        play(&mut game, go(1));
        let next = if game.race.phase == Phase::Lesson {
            Move::Lesson(Trait::Wisdom)
        } else {
            Move::Quiet
        };
        play(&mut game, [next]);
        points.push(lion(&game, 0).1 - 15_000);
        skip_bo(&mut game);
    }
    let step = SECOND_FIND;
    assert_eq!(points, [0, step, 3 * step, 3 * step, 3 * step]);
}

#[test]
fn each_power_changes_the_move_and_then_needs_its_wait() {
    let empowered = |advisor: Advisor| {
        let mut game = legends(".~H");
        game.race.all[0].advisor = Some(advisor);
        game.race.all[0].trail = 1;
        play(&mut game, spin(3).into_iter().chain([Move::Power]));
        assert!(
            lion(&game, 0).2[1] < 1000
                && game.race.runner().wait > 0
                && game.apply(&Move::Power).is_err()
        );
        game
    };
    for (advisor, tile) in [
        (Advisor::Rafiki, 3),
        (Advisor::Zazu, 2),
        (Advisor::Sarafina, 5),
    ] {
        let mut game = empowered(advisor);
        play(&mut game, [Move::Go(3)]);
        assert_eq!(
            (lion(&game, 0).0, game.race.runners()[0].setbacks),
            (tile, 0)
        );
    }
    assert_eq!(empowered(Advisor::Nala).race.phase, Phase::Respinning(3));
    let mut game = empowered(Advisor::Sarabi);
    play(&mut game, [Move::Go(2)]);
    assert_eq!(lion(&game, 0).1, 15_000 + 2 * SECOND_FIND);
}

/// Plays a game at random, and shows `watch` each state and the events that led to it.
fn watch_game(tuning: &Tuning, number: u64, mut watch: impl FnMut(&Lion, &[Event])) {
    let mut game = Lion::start(&setup(tuning.clone()), Lion::RULES).unwrap();
    let mut rng = Seed::new(&number.to_string()).rng(ChanceKey::new("", &[]));
    loop {
        let mv = match game.turn() {
            Turn::Over => return,
            Turn::Chance(_) => game.draw(&mut rng),
            Turn::Seat(_) if matches!(game.race.phase, Phase::Riddle { .. }) => Move::Pass,
            Turn::Seat(seat) => Lion::choose(
                Level::Random,
                &game.view(seat),
                &mut rng,
                &JobControl::default(),
            )
            .unwrap(),
        };
        let events = game.apply(&mv).unwrap();
        watch(&game, &events);
    }
}

#[test]
fn no_question_has_two_answers_alike_and_no_event_repeats() {
    for number in 0..60 {
        let tuning = [Tuning::classic, Tuning::legends, Tuning::family][number as usize % 3]();
        watch_game(&tuning, number, |game, _| {
            let options = game.options();
            let mut targets: Vec<usize> = options
                .iter()
                .filter_map(|mv| game.race.target(&game.course, mv))
                .collect();
            let count = targets.len();
            targets.dedup();
            assert!(
                targets.len() == count
                    && (options.len() > 1
                        || !matches!(game.race.phase, Phase::Spun(_) | Phase::Counsel))
            );
            assert!(
                game.happened
                    .split_last()
                    .is_none_or(|(last, earlier)| !earlier.contains(last))
            );
        });
    }
}

#[test]
fn the_family_game_never_has_two_setbacks_running() {
    let mut setbacks = 0;
    for number in 0..100 {
        let mut last = [None; 2];
        watch_game(&Tuning::family(), number, |game, events| {
            for event in events {
                if matches!(event.kind, EventKind::Landed(tile) if tile.is_setback())
                    || matches!(event.kind, EventKind::Happened { .. }) && event.change.points < 0
                {
                    let turn = game.race.runners()[event.seat.0].spins;
                    assert_ne!(last[event.seat.0].replace(turn), Some(turn - 1));
                    setbacks += 1;
                }
            }
        });
    }
    assert!(setbacks > 50);
}

#[test]
fn a_family_riddle_has_three_answers_of_which_one_is_right() {
    let mut game = family("?");
    play(&mut game, choose(1, 4).into_iter().chain([Move::Riddle(0)]));
    let stars = |mv: &Move| {
        let mut after = game.clone();
        play(&mut after, [mv.clone()]);
        (after.worth(Seat(0)) - game.worth(Seat(0)), after.turn())
    };
    let mut outcomes: Vec<_> = game.options().iter().map(stars).collect();
    outcomes.sort_by_key(|outcome| outcome.0);
    assert_eq!(
        outcomes,
        [0, 0, 3].map(|stars| (stars, Turn::Seat(Seat(1))))
    );
}

#[test]
fn the_board_is_read_out_with_both_lanes() {
    let text = classic("~.H").read_board().join("\n");
    assert!(text.contains("Cub Training, with Pride Rock on tile 51. Ann is on tile 0.\n  Oasis: 1.\n  Hyenas: 3.\nPride Lands"), "{text}");
}

#[test]
fn a_move_that_does_not_fit_the_phase_is_refused_and_is_no_rest() {
    let mut game = legends(".>");
    play(&mut game, go(2));
    assert_eq!(game.race.phase, Phase::Shortcut);
    let mut race = game.race;
    for stray in [
        Move::Fight,
        Move::Luck(true),
        Move::Power,
        Move::Go(2),
        Move::Convert,
    ] {
        let mut step = MoveInProgress {
            race: &mut race,
            course: &game.course,
            events: None,
        };
        assert_eq!(step.make(&stray), Err(IllegalMove::out_of_turn()));
    }
    assert_eq!(race, game.race);
}

#[test]
fn a_tuning_is_of_one_variant() {
    let table = |tuning: Tuning| toml::Table::try_from(tuning).unwrap();
    for tuning in [Tuning::classic(), Tuning::legends(), Tuning::family()] {
        assert_eq!(table(tuning.clone()).try_into(), Ok(tuning));
    }
    let mut both = table(Tuning::legends());
    both.extend(table(Tuning::family()));
    assert!(
        both.try_into::<Tuning>()
            .unwrap_err()
            .message()
            .contains("both Legends and Family")
    );
}

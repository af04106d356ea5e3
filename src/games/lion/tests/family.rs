//! Tests stars, the head start and the storm.

use super::adventure::{adventure, play_out};
use super::*;

/// All that a player is asked and told in some games.
fn all_words(company: Company) -> String {
    let setup = adventure(Tuning::family(), company);
    let mut words: Vec<String> = Vec::new();
    for seed in 0..40 {
        let game = play_out(&setup, seed, |game, events| {
            words.extend(
                events
                    .iter()
                    .filter_map(|event| Some(game.narrate(event)?.text)),
            );
            if let Turn::Seat(_) = game.turn() {
                let prompt = game.prompt();
                words.extend(prompt.status.into_iter().chain(prompt.choices));
                assert!(game.closed_ways().is_empty());
            }
        });
        words.extend(game.report().into_iter().chain([game.headline()]));
    }
    words.join("\n")
}

#[track_caller]
fn assert_none_of(words: &str, unwanted: &[&str]) {
    let line = words
        .lines()
        .find(|line| unwanted.iter().any(|word| line.contains(word)));
    assert_eq!(line, None);
}

const GROWN_UP_WORDS: [&str; 7] = [
    "Pride Points",
    "0 Pride",
    "Strength",
    "Stamina",
    "Wisdom",
    "trait",
    "%",
];

#[test]
fn a_race_speaks_only_of_stars() {
    let words = all_words(Company::Race);
    assert_none_of(&words, &GROWN_UP_WORDS);
    assert!(words.contains("+3 stars") && words.contains("because you are clever"));
}

#[test]
fn going_together_speaks_of_no_score_at_all() {
    let words = all_words(Company::Together);
    assert_none_of(&words, &GROWN_UP_WORDS);
    assert_none_of(&words, &["1 star", "2 stars", "3 stars"]);
    assert!(words.contains("storm goes back 2"));
}

#[test]
fn a_score_is_small_never_below_none_and_the_sum_of_what_was_shown() {
    let setup = adventure(Tuning::family(), Company::Race);
    for seed in 0..100 {
        let mut counted = [0, 0];
        play_out(&setup, seed, |game, events| {
            for event in events {
                assert_eq!(event.change.traits, [0; 3]);
                counted[event.seat.0] += event.change.points;
            }
            assert_eq!([0, 1].map(|seat| game.worth(Seat(seat))), counted);
            assert!(counted.iter().all(|stars| (0..100).contains(stars)));
        });
    }
}

#[test]
fn a_pack_with_huge_numbers_is_priced_in_a_few_stars() {
    let mut pack = Pack::clone(&SAVANNAH);
    pack.events.truncate(4);
    for (event, points) in pack.events.iter_mut().zip([1, -1001, 0, i32::MAX]) {
        event.points = points;
    }
    pack.simplify();
    assert!(
        pack.events
            .iter()
            .map(|event| event.points)
            .eq([1, -2, 0, 5])
    );
}

#[test]
fn head_starts_go_to_those_chosen_and_keep_a_game_off_the_leaderboard() {
    let mut setup = adventure(Tuning::family(), Company::HeadStart);
    setup.players = vec![setup.players[0].clone(); 4];
    let mut game = Lion::start(&setup, Lion::RULES).unwrap();
    let lane = ".".repeat(24);
    play(
        &mut game,
        [
            Move::Deal([lane.clone(), lane]),
            Move::Company(Company::HeadStart),
        ],
    );
    assert!(game.apply(&Move::Pass).is_err() && game.apply(&Move::HeadStart(Seat(4))).is_err());
    play(
        &mut game,
        [
            Move::HeadStart(Seat(3)),
            Move::HeadStart(Seat(1)),
            Move::Pass,
        ],
    );
    for lion in 0..4 {
        play(&mut game, [Move::Lion(lion), Move::Path(Path::Pride)]);
    }
    assert!(game.seats().map(|seat| game.worth(seat)).eq([0, 5, 0, 5]));
    assert_eq!(game.contest(), None);
}

#[test]
fn the_storm_moves_as_it_was_said_to_and_catches_only_whom_it_reaches() {
    let setup = adventure(Tuning::family(), Company::Together);
    for seed in 0..100 {
        let mut storm = -6;
        play_out(&setup, seed, |game, events| {
            for event in events {
                storm -= game.gain(event.change) as i32;
                if let EventKind::StormMoved { from, to } = event.kind {
                    assert_eq!(std::mem::replace(&mut storm, to), from);
                    let is_caught = game
                        .race
                        .runners()
                        .iter()
                        .any(|runner| runner.tile as i32 <= to);
                    assert_eq!(game.turn() == Turn::Over, is_caught);
                    assert!(!is_caught || game.race.round > 1);
                }
            }
            assert!(game.race.storm_tile().is_none_or(|tile| tile == storm));
        });
    }
}

#[test]
fn the_first_highlight_is_the_furthest_safe_move_or_the_lowest_ledge_that_leads() {
    let highlighted = |game: &Lion| game.options().swap_remove(game.first_highlight());
    for (lane, wanted) in [("", 5), ("....H", 2)] {
        let mut game = racing(&setup(Tuning::family()), lane);
        play(&mut game, spin(2).into_iter().chain([Move::Spun(5)]));
        assert_eq!(highlighted(&game), Move::Go(wanted));
    }
    let mut game = racing(&setup(Tuning::legends().with_adventure()), "");
    game.race.phase = Phase::Finale;
    game.race.all[1].stats = game.race.all[0].stats.plus(Stats::of_points(4000));
    assert_eq!(highlighted(&game), Move::Climb(1));
}

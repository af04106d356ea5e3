//! Tests encounters, knacks, the finale, going together and the retelling.

use std::collections::HashSet;

use super::*;
use crate::engine::{Level, Tone};
use crate::games::lion::adventure::{Need, Way};

/// Two computers, since they answer riddles by chance as they do in `simulate`.
pub(super) fn adventure(tuning: Tuning, company: Company) -> Setup {
    let mut setup = Setup {
        company: Some(company),
        dealt: true,
        ..setup(tuning.with_adventure())
    };
    for player in &mut setup.players {
        player.computer = Some(Level::Casual);
    }
    if setup.tuning.mode() == Mode::Family {
        Arc::make_mut(&mut setup.pack).simplify();
    }
    setup
}

/// Plays to the end as `casual` does, and shows `watch` each state with its events.
pub(super) fn play_out(setup: &Setup, seed: usize, mut watch: impl FnMut(&Lion, &[Event])) -> Lion {
    let mut game = Lion::start(setup, Lion::RULES).unwrap();
    let mut rng = Seed::new(&seed.to_string()).rng(ChanceKey::new("", &[]));
    loop {
        let mv = match game.turn() {
            Turn::Over => return game,
            Turn::Chance(_) => game.draw(&mut rng),
            Turn::Seat(seat) => Lion::choose(
                Level::Casual,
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
fn each_built_in_pack_has_its_encounters_and_a_knack_for_every_lion() {
    for (pack, least) in [(&assets::SAVANNAH, 40), (&assets::DEEP_SEA, 15)] {
        let pack = built_in_pack(pack);
        assert!(pack.adventure.encounters.len() >= least && pack.adventure.fault().is_none());
        assert!(
            pack.characters
                .iter()
                .all(|lion| pack.adventure.knacks.contains_key(&lion.name))
        );
    }
}

#[test]
fn an_encounter_comes_once_and_a_friend_returns_only_to_who_helped() {
    let mut returns = 0;
    let setup = adventure(Tuning::legends(), Company::Race);
    for seed in 0..80 {
        let (mut met, mut owed) = (HashSet::new(), HashSet::new());
        play_out(&setup, seed, |game, events| {
            for event in events {
                let EventKind::Met {
                    encounter,
                    way,
                    worked,
                } = event.kind
                else {
                    continue;
                };
                assert!(met.insert(encounter));
                if !game.course.first_encounters.contains(&encounter) {
                    assert!(owed.contains(&(event.seat.0, encounter)));
                    returns += 1;
                }
                let sequel = game
                    .course
                    .adventure()
                    .sequel(&game.course.encounter(encounter).ways[way]);
                owed.extend(
                    sequel
                        .filter(|_| worked)
                        .map(|sequel| (event.seat.0, sequel)),
                );
            }
        });
    }
    assert!(returns > 5, "{returns}");
}

#[test]
fn a_way_that_a_lion_lacks_the_trait_for_is_refused() {
    let mut game = racing(&setup(Tuning::legends().with_adventure()), "");
    let encounters = game.course.adventure().encounters.clone();
    let needs_strength = |way: &Way| matches!(way.needs, Some(Need::Strength(_)));
    let (encounter, way) = encounters
        .iter()
        .enumerate()
        .find_map(|(place, encounter)| {
            Some((place, encounter.ways.iter().position(needs_strength)?))
        })
        .unwrap();
    game.race.phase = Phase::Encounter(encounter);
    game.race.all[0].stats.traits = [100; 3];
    assert!(game.apply(&Move::Way(way)).is_err() && !game.closed_ways().is_empty());
    game.race.all[0].stats.traits = [9000; 3];
    game.apply(&Move::Way(way)).unwrap();
}

/// `--nocapture` prints the figures.
#[test]
fn whoever_is_behind_at_half_way_still_wins_often_and_the_finale_can_turn_a_game() {
    const GAMES: usize = 1000;
    for tuning in [Tuning::family(), Tuning::legends()] {
        let setup = adventure(tuning, Company::Race);
        let (mut comebacks, mut turned) = (0, 0);
        let leader = |game: &Lion| game.seats().find(|&seat| game.is_winning(seat));
        for seed in 0..GAMES {
            let (mut at_half_way, mut at_finale) = (None, None);
            let game = play_out(&setup, seed, |game, _| {
                if game
                    .race
                    .runners()
                    .iter()
                    .map(|runner| runner.tile)
                    .sum::<usize>()
                    >= game.course.goal()
                {
                    at_half_way.get_or_insert(leader(game));
                }
                if game.race.phase == Phase::Finale {
                    at_finale.get_or_insert(leader(game));
                }
            });
            let was_overtaken = |early: Option<Seat>| {
                early
                    .zip(leader(&game))
                    .is_some_and(|(early, last)| early != last)
            };
            comebacks += usize::from(was_overtaken(at_half_way.unwrap()));
            turned += usize::from(was_overtaken(at_finale.unwrap()));
        }
        println!(
            "{:?}: of {GAMES}, {comebacks} comebacks, and {turned} turned in the finale",
            setup.tuning.mode()
        );
        assert!(
            (250..=400).contains(&comebacks) && turned > 50,
            "{comebacks} {turned}"
        );
    }
}

#[test]
fn going_together_all_win_or_none_does() {
    let setup = adventure(Tuning::family(), Company::Together);
    let won = |&seed: &usize| {
        let game = play_out(&setup, seed, |_, _| ());
        assert!(
            game.standings()
                .iter()
                .all(|standing| standing.won == game.race.is_everyone_home())
        );
        game.race.is_everyone_home()
    };
    let wins = (0..300).filter(won).count();
    assert!((200..=260).contains(&wins), "{wins}");
}

#[test]
fn the_retelling_is_three_or_four_things_that_happened_in_their_order() {
    let setup = adventure(Tuning::family(), Company::Race);
    for seed in 0..30 {
        let mut happened = Vec::new();
        let game = play_out(&setup, seed, |_, events| happened.extend_from_slice(events));
        let moments = game.retelling();
        let mut rest = happened.iter();
        assert!(
            (3..=4).contains(&moments.len())
                && moments
                    .iter()
                    .all(|moment| rest.any(|event| *event == moment.event))
        );
    }
}

#[test]
fn everyone_is_retold_at_a_happy_moment() {
    let mut setup = adventure(Tuning::family(), Company::Race);
    setup.players = vec![setup.players[0].clone(); MOST_PLAYERS];
    for seed in 0..40 {
        let game = play_out(&setup, seed, |_, _| ());
        let is_happy = |event: &Event| game.narrate(event).unwrap().tone != Tone::Bad;
        let moments = game.retelling();
        for seat in game.seats() {
            assert!(
                moments
                    .iter()
                    .any(|moment| moment.event.seat == seat && is_happy(&moment.event))
            );
        }
    }
}

#[test]
fn a_lion_that_fought_is_not_said_to_have_run() {
    let mut game = legends(".H");
    play(&mut game, go(2).chain([Move::Fight, Move::Luck(false)]));
    let told: String = game
        .retelling()
        .into_iter()
        .map(|moment| moment.text)
        .collect();
    assert!(
        told.contains("Ann stood up to the Hyenas") && !told.contains("ran"),
        "{told}"
    );
}

#[test]
fn the_top_always_pays_enough_to_lead_and_is_harder_the_more_it_pays() {
    let mut game = racing(&setup(Tuning::legends().with_adventure()), "");
    game.race.phase = Phase::Finale;
    for (behind, terms) in [
        (14_600, "25% for +22,000 Pride, and the lead"),
        (22_000, "22% for +23,000 Pride, and the lead"),
        (43_500, "6% for +44,000 Pride, and the lead"),
        (200_000, "5% for +201,000 Pride, and the lead"),
    ] {
        game.race.all[1].stats = game.race.all[0].stats.plus(Stats::of_points(behind));
        assert_eq!(game.terms(&Move::Climb(2)), terms);
        let mut climbed = game.clone();
        play(&mut climbed, [Move::Climb(2), Move::Luck(true)]);
        assert!(climbed.is_winning(Seat(0)));
    }
}

#[test]
fn two_who_arrive_in_one_round_are_paid_as_first_and_second() {
    let mut game = racing(&setup(Tuning::legends().with_adventure()), "");
    let before = [0, 1].map(|seat| game.worth(Seat(seat)));
    for seat in 0..2 {
        place(&mut game, seat, GOAL - 1);
        play(&mut game, spin(2));
    }
    assert_eq!(
        [0, 1].map(|seat| game.worth(Seat(seat)) - before[seat]),
        [5000, 2000]
    );
}

#[test]
fn converting_is_offered_beside_the_moves_on_a_trail_and_leaves_the_move_to_make() {
    let mut game = racing(&setup(Tuning::legends().with_adventure()), ".~");
    play(&mut game, spin(3));
    assert!(!game.options().contains(&Move::Convert));
    play(&mut game, [Move::Go(2)].into_iter().chain(spin(4)));
    assert_eq!(game.option_keys(), [3, 4, 5, 8, 9]);
    assert!(game.terms(&Move::Convert).contains("Total +2,795"));
    let before = game.worth(Seat(0));
    play(&mut game, [Move::Convert]);
    assert_eq!(game.worth(Seat(0)) - before, 2795);
    assert_eq!(game.options(), [3, 4, 5].map(Move::Go));
}

#[test]
fn moves_to_grassland_say_what_the_saved_numbers_reach_next() {
    let mut game = legends("......~");
    play(&mut game, spin(3));
    assert_eq!(
        [2, 3, 5].map(|number| game.terms(&Move::Go(number))),
        [
            "Grassland. Oasis is 5 further on",
            "Grassland. No good tile is 2 or 5 further on",
            "Grassland. Oasis is 2 further on"
        ]
    );
}

#[test]
fn a_way_pays_what_it_offered_before_and_after_converting() {
    for converts in [false, true] {
        let mut start = racing(&setup(Tuning::legends().with_adventure()), "");
        play(&mut start, converts.then_some(Move::Convert));
        for encounter in 0..start.course.adventure().encounters.len() {
            start.race.phase = Phase::Encounter(encounter);
            for mv in start.options() {
                let events = start.clone().apply(&mv).unwrap();
                for (_, paid) in events
                    .iter()
                    .flat_map(|event| start.change_parts(event.change))
                {
                    assert!(start.terms(&mv).contains(&paid), "{}", start.terms(&mv));
                }
            }
        }
    }
}

//! Tests encounters, knacks, the finale, going together and the retelling.

use std::collections::HashSet;

use super::*;
use crate::engine::Level;
use crate::games::lion::adventure::{Need, Way};

/// Plays to the end as `casual` does, and shows `watch` each state with its events.
fn play_out(
    tuning: Tuning,
    company: Company,
    seed: usize,
    mut watch: impl FnMut(&Lion, &[Event]),
) -> Lion {
    let mut setup = Setup {
        company: Some(company),
        dealt: true,
        ..setup(tuning.with_adventure())
    };
    // A computer answers riddles by chance, as it does in `simulate`.
    for player in &mut setup.players {
        player.computer = Some(Level::Casual);
    }
    if setup.tuning.mode() == Mode::Family {
        Arc::make_mut(&mut setup.pack).simplify();
    }
    let mut game = Lion::start(&setup, Lion::RULES).unwrap();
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
    for seed in 0..80 {
        let (mut met, mut owed) = (HashSet::new(), HashSet::new());
        play_out(Tuning::legends(), Company::Race, seed, |game, events| {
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
        let (mut comebacks, mut turned) = (0, 0);
        let leader = |game: &Lion| usize::from(game.worth(Seat(1)) > game.worth(Seat(0)));
        for seed in 0..GAMES {
            let (mut at_half_way, mut at_finale) = (None, None);
            let game = play_out(tuning.clone(), Company::Race, seed, |game, _| {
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
            comebacks += usize::from(at_half_way.unwrap() != leader(&game));
            turned += usize::from(at_finale.unwrap() != leader(&game));
        }
        println!(
            "{:?}: of {GAMES}, {comebacks} comebacks, and {turned} turned in the finale",
            tuning.mode()
        );
        assert!(
            (250..=400).contains(&comebacks) && turned > 50,
            "{comebacks} {turned}"
        );
    }
}

#[test]
fn going_together_all_win_or_none_does() {
    let won = |&seed: &usize| {
        let game = play_out(Tuning::family(), Company::Together, seed, |_, _| ());
        assert!(
            game.standings()
                .iter()
                .all(|standing| standing.won == game.race.is_everyone_home())
        );
        game.race.is_everyone_home()
    };
    let wins = (0..300).filter(won).count();
    assert!((180..=240).contains(&wins), "{wins}");
}

#[test]
fn the_retelling_is_three_or_four_things_that_happened_in_their_order() {
    for seed in 0..30 {
        let mut happened = Vec::new();
        let game = play_out(Tuning::family(), Company::Race, seed, |_, events| {
            happened.extend_from_slice(events)
        });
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

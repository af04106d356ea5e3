//! Tests the rules of Classic and Legends.

mod adventure;
mod family;
mod news;
mod reasons;
mod revised;

use super::*;
use crate::assets;
use crate::content::built_in_pack;
use crate::engine::{ChanceKey, Coach, JobControl, Seed, Wording};

/// Read once, since some tests play a thousand games.
static SAVANNAH: std::sync::LazyLock<Arc<Pack>> =
    std::sync::LazyLock::new(|| Arc::new(built_in_pack(&assets::SAVANNAH)));

fn setup(tuning: Tuning) -> Setup {
    let players = ["Ann", "Bo"]
        .map(|name| Player {
            name: name.into(),
            computer: None,
        })
        .into();
    Setup {
        players,
        dealt: false,
        company: Some(Company::Race),
        is_first_legends: false,
        paths: Vec::new(),
        tuning: Arc::new(tuning),
        pack: Arc::clone(&SAVANNAH),
    }
}

fn play(game: &mut Lion, moves: impl IntoIterator<Item = Move>) {
    for mv in moves {
        game.apply(&mv)
            .unwrap_or_else(|why| panic!("{mv:?}: {why}"));
    }
}

/// Ann is Apollo in Cub Training with Rafiki, and Bo is Mane in the Pride Lands. Both lanes start alike.
fn racing(setup: &Setup, lane: &str) -> Lion {
    racing_under(setup, lane, Lion::RULES)
}

fn racing_under(setup: &Setup, lane: &str, rules: RulesVersion) -> Lion {
    let mut game = Lion::start(setup, rules).unwrap();
    let lane = format!("{lane:.<0$}", setup.tuning.goal() - 1);
    let ann = [
        Move::Lion(0),
        Move::Path(Path::Cub),
        Move::Advisor(Advisor::Rafiki),
    ];
    play(
        &mut game,
        [Move::Deal([lane.clone(), lane])]
            .into_iter()
            .chain(ann)
            .chain([Move::Lion(1), Move::Path(Path::Pride)]),
    );
    game
}

fn classic(lane: &str) -> Lion {
    racing(&setup(Tuning::classic()), lane)
}

fn legends(lane: &str) -> Lion {
    racing(&setup(Tuning::legends()), lane)
}

/// Ann spins a number, and plays it.
fn go(number: usize) -> impl Iterator<Item = Move> {
    spin(number).into_iter().chain([Move::Go(number)])
}

fn spin(number: usize) -> [Move; 2] {
    [Move::Spin, Move::Spun(number)]
}

/// A player's tile, points and traits.
fn lion(game: &Lion, seat: usize) -> (usize, i64, [i64; 3]) {
    let runner = game.race.runners()[seat];
    (runner.tile, runner.stats.points, runner.stats.traits)
}

fn place(game: &mut Lion, seat: usize, tile: usize) {
    game.race.all[seat].tile = tile;
    game.race.all[seat].furthest = tile;
}

#[test]
fn paths_change_the_starting_stats() {
    let game = classic("");
    assert_eq!(
        [lion(&game, 0), lion(&game, 1)],
        [
            (0, 15_000, [1000, 1000, 2000]),
            (0, 25_000, [1100, 800, 800])
        ]
    );
    assert_eq!(
        game.race
            .runners()
            .iter()
            .map(|runner| runner.advisor)
            .collect::<Vec<_>>(),
        [Some(Advisor::Rafiki), None]
    );
}

#[test]
fn a_lion_or_an_advisor_is_taken_once() {
    let mut game = Lion::start(&setup(Tuning::classic()), Lion::RULES).unwrap();
    play(
        &mut game,
        [
            Move::Deal([".".repeat(50), ".".repeat(50)]),
            Move::Lion(0),
            Move::Path(Path::Cub),
            Move::Advisor(Advisor::Nala),
        ],
    );
    assert!(game.apply(&Move::Lion(0)).is_err());
    play(&mut game, [Move::Lion(1), Move::Path(Path::Cub)]);
    assert!(game.apply(&Move::Advisor(Advisor::Nala)).is_err());
}

#[test]
fn there_are_no_more_players_than_lions() {
    let mut setup = setup(Tuning::classic());
    Arc::make_mut(&mut setup.pack).characters.truncate(1);
    assert!(
        Lion::start(&setup, Lion::RULES)
            .unwrap_err()
            .0
            .contains("1 character")
    );
}

#[test]
fn every_board_is_fair_and_can_be_finished() {
    for (tuning, seed) in [Tuning::classic(), Tuning::legends()]
        .iter()
        .flat_map(|tuning| (0..200).map(move |seed| (tuning, seed)))
    {
        let lanes = Path::ALL.map(|path| {
            Lane::parse(
                &tuning
                    .stretches(path)
                    .deal(&mut Seed::new("").nth(seed).rng(ChanceKey::new("", &[]))),
                GOAL,
            )
            .unwrap()
            .0
        });
        let count = |lane: &[Tile], kind: Tile| lane.iter().filter(|&&tile| tile == kind).count();
        assert_eq!(
            count(&lanes[0], Tile::Grassland),
            count(&lanes[1], Tile::Grassland)
        );
        assert!((20..=30).contains(&count(&lanes[0], Tile::Grassland)));
        assert!(
            Tile::DEALT[..6]
                .iter()
                .all(|&kind| lanes.iter().all(|lane| count(lane, kind) > 0))
        );
        let early = lanes.map(|lane| lane[..11].iter().filter(|tile| tile.is_setback()).count());
        assert!(early[0] < early[1], "Cub Training starts gently");
    }
    assert_eq!(Lane::parse(&format!("{:.<50}", "HXHXHX"), GOAL), None);
}

#[test]
fn an_oasis_gives_traits_and_another_turn() {
    let mut game = classic("~");
    play(&mut game, spin(1));
    assert_eq!(
        (lion(&game, 0), game.turn()),
        ((1, 15_000, [1200, 1200, 2200]), Turn::Seat(Seat(0)))
    );
}

#[test]
fn counseling_gives_traits_and_offers_the_free_advisors() {
    let mut game = classic("+");
    play(
        &mut game,
        spin(1).into_iter().chain([Move::Pass]).chain(spin(1)),
    );
    assert_eq!(
        (lion(&game, 0).2, game.race.runners()[0].advisor),
        ([1300, 1300, 2300], Some(Advisor::Rafiki))
    );
    assert!(game.apply(&Move::Advisor(Advisor::Rafiki)).is_err());
    play(&mut game, [Move::Advisor(Advisor::Zazu)]);
    assert_eq!(game.race.runners()[1].advisor, Some(Advisor::Zazu));
}

#[test]
fn a_graveyard_sends_back_ten_to_a_tile_that_does_nothing() {
    let mut game = classic(".~X........X");
    place(&mut game, 0, 9);
    play(&mut game, spin(3).into_iter().chain(spin(3)));
    assert_eq!(
        [lion(&game, 0), lion(&game, 1)],
        [(2, 15_000, [900, 900, 1900]), (0, 25_000, [1000, 700, 700])]
    );
}

#[test]
fn hyenas_send_back_to_where_the_move_began_and_traits_stop_at_100() {
    let mut game = classic("......H");
    place(&mut game, 0, 4);
    game.race.all[0].stats.traits[1] = 250;
    play(&mut game, spin(3));
    assert_eq!(lion(&game, 0), (4, 15_000, [1000, 100, 2000]));
}

#[test]
fn an_advisor_cancels_only_its_own_bad_events() {
    let start = classic("");
    let deck = start.course.deck(Path::Cub, Age::Cub, Half::Early);
    assert!(
        deck.iter()
            .all(|&place| start.course.event(place).path != Some(Path::Pride)
                && start.course.event(place).age.is_none())
    );
    for &place in deck {
        let mut game = start.clone();
        let event = start.course.event(place);
        play(&mut game, spin(1).into_iter().chain([Move::Event(place)]));
        let guarded = event.points < 0 && event.advisor == Some(Advisor::Rafiki);
        assert_eq!(
            lion(&game, 0).1,
            15_000 + if guarded { 0 } else { i64::from(event.points) }
        );
    }
}

#[test]
fn a_riddle_pays_if_it_is_right_or_the_table_counts_it() {
    for (answers, wisdom) in [
        (vec![Move::Answer("zebra".into())], 2500),
        (vec![Move::Answer("no".into()), Move::Allow], 2500),
        (vec![Move::Answer("no".into()), Move::Pass], 2000),
    ] {
        let mut game = classic("?");
        play(
            &mut game,
            spin(1).into_iter().chain([Move::Riddle(0)]).chain(answers),
        );
        assert_eq!(
            (lion(&game, 0).2[2], game.turn()),
            (wisdom, Turn::Seat(Seat(1)))
        );
    }
}

#[test]
fn riddles_do_not_repeat_until_all_are_used() {
    let mut setup = setup(Tuning::classic());
    Arc::make_mut(&mut setup.pack).riddles.truncate(3);
    let mut game = racing(&setup, "????");
    let mut asked = Vec::new();
    for _ in 0..6 {
        play(&mut game, spin(1));
        asked.push(game.draw(&mut Seed::new("same").rng(ChanceKey::new("", &[]))));
        play(
            &mut game,
            [
                asked[asked.len() - 1].clone(),
                Move::Answer("no".into()),
                Move::Pass,
            ],
        );
    }
    assert!(
        asked
            .chunks(3)
            .all(|three| (0..3).all(|place| three.contains(&Move::Riddle(place))))
    );
}

#[test]
fn the_hint_does_not_depend_on_a_riddles_answer() {
    let hint = |riddle: usize| {
        let mut game = legends("?");
        play(&mut game, go(1).chain([Move::Riddle(riddle)]));
        Lion::advise(&game.view(Seat(0)), &JobControl::default()).unwrap()
    };
    assert_eq!(hint(0), hint(1));
}

#[test]
fn traits_convert_once_down_to_the_floor() {
    let mut game = classic("");
    play(&mut game, [Move::Convert]);
    assert_eq!(lion(&game, 0), (0, 52_000, [100; 3]));
    assert_eq!(
        game.apply(&Move::Convert).unwrap_err().0,
        "Traits can be converted only once a game."
    );
}

#[test]
fn the_race_ends_when_all_have_arrived_and_a_tie_is_shared() {
    let mut game = classic("");
    place(&mut game, 0, 50);
    place(&mut game, 1, 44);
    game.race.all[1].stats = Stats {
        points: 28_000,
        traits: [1199, 800, 800],
    };
    play(
        &mut game,
        spin(6).into_iter().chain(spin(6)).chain([Move::Quiet]),
    );
    assert_eq!((lion(&game, 0).0, game.turn()), (GOAL, Turn::Seat(Seat(1))));
    play(&mut game, spin(2));
    assert_eq!(
        game.headline(),
        "Ann and Bo share the title of Pride Leader, with 55,000 Pride Points"
    );
}

#[test]
fn strength_fights_hyenas_and_the_terms_give_the_whole_downside() {
    for (won, after) in [
        (true, (3, 15_000, [900, 1000, 2000])),
        (false, (0, 15_000, [900, 700, 2000])),
    ] {
        let mut game = legends("..H");
        play(&mut game, go(3));
        assert!(
            game.terms(&Move::Fight)
                .ends_with("If you lose, also -300 Stamina and back to tile 0")
        );
        play(&mut game, [Move::Fight, Move::Luck(won)]);
        assert_eq!(lion(&game, 0), after);
    }
}

#[test]
fn wisdom_buys_a_clue_once() {
    let mut game = legends("?");
    play(&mut game, go(1).chain([Move::Riddle(0), Move::Clue]));
    assert!(
        game.question().ends_with("z _ b _ _")
            && lion(&game, 0).2[2] == 1900
            && game.apply(&Move::Clue).is_err()
    );
}

#[test]
fn a_battle_is_for_points_and_the_tile() {
    for (won, lions) in [
        (
            true,
            [
                (4, 15_500, [1200, 1200, 2200]),
                (2, 24_500, [1100, 800, 800]),
            ],
        ),
        (
            false,
            [
                (2, 14_500, [1000, 1000, 2000]),
                (4, 25_500, [1100, 800, 800]),
            ],
        ),
    ] {
        let mut game = legends("...~");
        place(&mut game, 1, 4);
        play(&mut game, go(4));
        assert_eq!(
            game.terms(&Move::Battle(Stance::Spar)),
            "47% to win 500; free. If you lose, pay that and go back 2"
        );
        play(&mut game, [Move::Battle(Stance::Spar), Move::Luck(won)]);
        assert_eq!([lion(&game, 0), lion(&game, 1)], lions);
    }
}

#[test]
fn each_of_the_legends_tiles_has_its_choice() {
    let table = [
        (
            "P",
            vec![
                Move::Hand(Hand::Rock),
                Move::Hand(Hand::Scissors),
                Move::Hand(Hand::Paper),
            ],
            (1, 15_000, [1500, 1000, 2000]),
        ),
        (
            "P",
            vec![
                Move::Hand(Hand::Rock),
                Move::Hand(Hand::Rock),
                Move::Hand(Hand::Scissors),
            ],
            (1, 15_000, [2000, 1000, 2000]),
        ),
        (
            "P",
            vec![
                Move::Hand(Hand::Rock),
                Move::Hand(Hand::Paper),
                Move::Hand(Hand::Scissors),
            ],
            (1, 15_000, [1000, 800, 2000]),
        ),
        (
            "L",
            vec![Move::Lesson(Trait::Stamina)],
            (1, 15_000, [1000, 1500, 2000]),
        ),
        (
            "$",
            vec![Move::Hunt(Prey::Large), Move::Luck(true)],
            (1, 23_000, [1000, 1000, 2000]),
        ),
        (
            "$",
            vec![Move::Hunt(Prey::Large), Move::Luck(false)],
            (1, 15_000, [1000, 700, 2000]),
        ),
        (">...X", vec![Move::Leap], (5, 18_000, [1000, 1000, 2000])),
    ];
    for (lane, moves, after) in table {
        let mut game = legends(lane);
        play(&mut game, go(1).chain(moves));
        assert_eq!(lion(&game, 0), after, "{lane}");
    }
}

#[test]
fn in_legends_a_tile_rewards_once_and_arriving_first_pays() {
    let mut game = legends("~");
    game.race.all[0].furthest = 1;
    place(&mut game, 1, 50);
    play(&mut game, go(1).chain(spin(6)));
    assert_eq!(
        [lion(&game, 0), lion(&game, 1)],
        [
            (1, 15_000, [1000, 1000, 2000]),
            (GOAL, 30_000, [1100, 800, 800])
        ]
    );
}

#[test]
fn in_legends_age_matters_and_advisors_boost_good_events() {
    let course = legends("").course;
    assert_eq!(
        [5, 6, 15, 16].map(Age::of),
        [Age::Cub, Age::Grown, Age::Grown, Age::Elder]
    );
    let ages: Vec<Age> = course
        .deck(Path::Cub, Age::Elder, Half::Early)
        .iter()
        .filter_map(|&place| course.event(place).age)
        .collect();
    assert!(!ages.is_empty() && ages.iter().all(|&age| age == Age::Elder));
    let good = (0..).find(|&place| course.event(place).points > 0).unwrap();
    let boosts = Advisor::ALL.map(|advisor| course.event_effect(good, Some(advisor)).0);
    assert!((0..5).all(|one| !boosts[..one].contains(&boosts[one])
        && boosts[one] != course.event_effect(good, None).0));
}

#[test]
fn winning_chances_follow_the_lead() {
    let mut game = classic("");
    game.race.all[1].stats.points += 20_000;
    let chances = game
        .view(Seat(0))
        .win_chances(&JobControl::default())
        .unwrap();
    assert!(
        chances[1] > 0.9 && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9,
        "{chances:?}"
    );
}

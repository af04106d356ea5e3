//! How well the bots do over many games.

use super::*;

fn totals<G: Playable>(
    mode: &str,
    bots: &[&str],
    games: usize,
    threads: usize,
) -> crate::engine::Totals {
    let mut options = options(G::GAME, mode);
    options.seating().bots_only = true;
    options.seating().count = bots.len();

    let first = params::<G>(&options).setup(&Seed::new("")).unwrap();
    let bots: Vec<Bot<G>> = bots.iter().map(|name| Bot::named(name).unwrap()).collect();
    Simulation {
        setup: &|seed| params::<G>(&options).reseed(&first, seed),
        bots: &bots,
        seed: Seed::new("totals"),
        games,
    }
    .run(threads, &JobControl::default())
    .unwrap()
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    assert_eq!(
        totals::<lion::Lion>("legends", &["expert", "random"], 200, 1),
        totals::<lion::Lion>("legends", &["expert", "random"], 200, 5)
    );
}

#[test]
fn random_weeks_end_as_the_exact_figures_say() {
    let totals = totals::<genz::GenZ>("classic", &["random"], 40_000, 2);
    for (ending, percent) in [
        ("exhaustion", 74.231),
        ("academic", 22.611),
        ("burnout", 1.776),
        ("bankrupt", 0.926),
    ] {
        let seen = totals
            .tagged(genz::ENDING)
            .find(|tag| tag.0 == ending)
            .unwrap()
            .1
            .seen as f64
            / 400.0;
        assert!(
            (seen - percent).abs() < 0.07 * f64::sqrt(percent) + 0.1,
            "{ending}: {seen}"
        );
    }
}

#[test]
fn experts_average_what_their_solvers_predict() {
    assert!(
        (totals::<dice::Dice>("classic", &["expert"], 3000, 2).mean_scores()[0] - 254.59).abs()
            < 3.5
    );
    assert!(
        (totals::<mastermind::Mastermind>("solo", &["expert"], 3000, 2).mean_scores()[0]
            - 5625.0 / 1296.0)
            .abs()
            < 0.05
    );
    let game = begin::<genz::GenZ>(&options(GameId::Genz, "classic"), "");
    let mv = bot_move(&game, Level::Expert);
    let predicted = genz::GenZ::judge(&game.state().view(Seat(0)), &mv, &JobControl::default())
        .unwrap()
        .unwrap()
        .expected
        .best;
    assert!(
        (totals::<genz::GenZ>("classic", &["expert"], 2000, 2).mean_scores()[0] - predicted).abs()
            < 1.5
    );
    // In computer mode the setter draws evenly from the dictionary, of which the solver wins 94.8%.
    assert!(
        (totals::<hangman::Hangman>("computer", &["random", "expert"], 600, 2).wins[1] as f64
            / 6.0
            - 94.8)
            .abs()
            < 3.0
    );
}

#[test]
fn thinking_pays_in_legends_and_in_finals_week() {
    assert!(totals::<lion::Lion>("legends", &["expert", "casual"], 1000, 2).wins[0] >= 720);
    assert!(totals::<lion::Lion>("legends", &["casual", "random"], 1000, 2).wins[0] >= 650);
    assert!(totals::<genz::GenZ>("classic", &["routine:gym+gym"], 500, 2).wins[0] >= 499);
    for plan in genz::Plan::all() {
        let name = format!(
            "routine:{}",
            plan.activities()
                .map(genz::Activity::id)
                .collect::<Vec<_>>()
                .join("+")
        );
        assert!(
            totals::<genz::GenZ>("finals", &[&name], 200, 1).wins[0] <= 10,
            "{name}"
        );
    }
}

#[test]
fn thinking_pays_in_a_semester_and_no_plan_is_right_every_day() {
    let play = |bot: &str, games: usize| totals::<genz::GenZ>("semester", &[bot], games, 2);
    assert!((100..=180).contains(&play("casual", 400).wins[0]));
    assert!(play("routine:gym+class", 200).wins[0] <= 4);
    let expert = play("expert", 24);
    assert!(expert.wins[0] >= 18 && expert.percentile(genz::PLAN_REPEATS, 50) <= 5);
}

#[test]
fn the_first_rival_usually_gets_to_the_end_of_a_semester() {
    let totals = totals::<genz::GenZ>("semester", &["rival:1"], 100, 2);
    let seen = |ending: genz::Ending| {
        let mut endings = totals.tagged(genz::ENDING);
        endings
            .find(|(id, _)| *id == ending.id())
            .map_or(0, |(_, count)| count.seen)
    };
    let early = genz::Ending::ALL
        .into_iter()
        .filter(|ending| ending.is_early());
    assert!(early.map(seen).sum::<usize>() <= 15 && totals.wins[0] <= 20);
}

#[test]
fn a_family_game_is_short() {
    assert!(
        totals::<lion::Lion>("family", &["random", "random"], 500, 2).percentile(lion::SPINS, 99)
            <= 18
    );
}

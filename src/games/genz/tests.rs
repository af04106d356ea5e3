//! Tests the rules of a week, and checks the solver against plain search.

use super::Activity::*;
use super::*;
use crate::engine::{Coach, JobControl, Wording};

fn stats([energy, money, grades, happiness]: [i16; 4]) -> Stats {
    Stats {
        energy,
        money,
        grades,
        happiness,
    }
}

fn enrolled(tuning: Tuning, calendar: Vec<(usize, usize)>) -> GenZ {
    let player = Player {
        name: "Ann".into(),
        computer: None,
    };
    let mut game = GenZ::start(
        &Setup {
            player,
            dealt: false,
            tuning: Arc::new(tuning),
            solution: Memo::default(),
            look: 0,
        },
        GenZ::RULES,
    )
    .unwrap();
    game.apply(&Move::Enrol { id: 1, calendar }).unwrap();
    game
}

fn starting(start: [i16; 4]) -> GenZ {
    enrolled(
        Tuning {
            start: stats(start),
            ..Tuning::classic()
        },
        Vec::new(),
    )
}

/// Plays a day, and returns what happened after it was planned.
fn live(game: &mut GenZ, plan: &[Activity], mishap: bool) -> Vec<Event> {
    game.apply(&Move::Plan(plan.to_vec().try_into().unwrap()))
        .unwrap();
    let mut events = Vec::new();
    while matches!(game.turn(), Turn::Chance(_)) {
        events.extend(game.apply(&Move::Luck { mishap, telling: 0 }).unwrap());
    }
    events
}

#[test]
fn each_activity_has_its_effect_and_its_mishap() {
    let table = [
        (Class, 10, [-10, -10, 15, 0], [-10, -10, 0, 0]),
        (AllNighter, 5, [-40, 0, 30, -20], [-50, 0, 30, -20]),
        (Shift, 10, [-20, 50, 0, 0], [-20, 0, 0, 0]),
        (Overtime, 5, [-35, 100, 0, -15], [-35, 100, 0, -25]),
        (Hangout, 5, [-20, -30, 0, 30], [-20, -60, 0, 30]),
        (Party, 10, [-50, -100, 0, 50], [-60, -100, 0, 50]),
        (Binge, 10, [0, 0, -25, 15], [0, 0, -30, 15]),
        (Gym, 5, [15, 0, 0, 10], [0, 0, 0, 0]),
        (Skip, 0, [15, 0, -15, -15], [15, 0, -15, -15]),
    ];
    for (activity, risk, smooth, spoiled) in table {
        for (mishap, change) in [(false, smooth), (risk > 0, spoiled)] {
            let mut game = starting([200; 4]);
            assert_eq!(game.today().odds[activity as usize].risk, risk);
            live(&mut game, &[activity], mishap);
            assert_eq!(
                game.student.stats - stats([200; 4]),
                stats(change),
                "{activity:?}"
            );
        }
    }
}

#[test]
fn there_are_73_plans_and_a_skip_goes_alone() {
    assert_eq!(Plan::all().count(), 73);
    assert!(
        [vec![], vec![Skip, Gym], vec![Gym, Skip], vec![Gym; 3]]
            .into_iter()
            .all(|plan| Plan::try_from(plan).is_err())
    );
}

#[test]
fn a_crash_loses_the_rest_of_the_plan_and_is_charged_once() {
    let mut game = enrolled(Tuning::classic(), Vec::new());
    live(&mut game, &[Party, Gym], false);
    assert_eq!(
        (game.student.stats, game.student.streaks.dry),
        (stats([10, -10, 40, 90]), 1)
    );
    assert_eq!(
        game.tally(),
        [
            "Activities attended: 1",
            "Study 0, Work 0, Social 1, Self-care 0",
            "Days skipped: 0. Days crashed: 1."
        ]
    );
    assert_eq!(
        game.warning().unwrap(),
        "You drop out after 2 more nights with Grades at 40 or less, or if Energy runs out again, or if Money falls to -100."
    );
}

#[test]
fn a_skip_can_crash_without_being_dry() {
    let mut game = starting([50, 100, 5, 15]);
    live(&mut game, &[Skip], false);
    assert_eq!(
        (game.student.stats, game.student.streaks.dry),
        (stats([75, 90, 0, 0]), 0)
    );
}

#[test]
fn a_good_day_ends_a_streak() {
    let mut game = starting([100, 100, 60, 50]);
    for activity in [Binge, Gym, Class] {
        live(&mut game, &[activity], false);
    }
    assert_eq!((game.student.streaks.failing, game.ending()), (0, None));
}

#[test]
fn each_early_ending_comes_on_its_day() {
    let table = [
        (
            [200, 100, 90, 30],
            Shift,
            3,
            Ending::Burnout,
            "You burned out and couldn't continue.",
        ),
        (
            [50, 100, 40, 50],
            Gym,
            3,
            Ending::Academic,
            "You failed your studies and were removed from uni.",
        ),
        (
            [20, 100, 90, 90],
            Shift,
            2,
            Ending::Exhaustion,
            "You collapsed from exhaustion and couldn't continue.",
        ),
        (
            [200, 0, 90, 90],
            Party,
            1,
            Ending::Bankrupt,
            "You went bankrupt and had to drop out.",
        ),
        // Where two apply, the first in the list counts; and they count on day 7 too.
        (
            [200, 100, 40, 30],
            Shift,
            3,
            Ending::Burnout,
            "You burned out and couldn't continue.",
        ),
        (
            [200, -30, 90, 90],
            Class,
            7,
            Ending::Bankrupt,
            "You went bankrupt and had to drop out.",
        ),
    ];
    for (start, activity, days, ending, message) in table {
        let mut game = starting(start);
        for _ in 0..days {
            live(&mut game, &[activity], false);
        }
        assert_eq!(
            (
                game.ending(),
                game.headline().as_str(),
                game.standings()[0].score
            ),
            (Some(ending), message, 0.0)
        );
    }
}

#[test]
fn the_unrounded_mean_picks_the_other_endings() {
    let table = [
        (170, Ending::Thriving),
        (169, Ending::Balanced),
        (90, Ending::Balanced),
        (89, Ending::Thread),
        (10, Ending::Thread),
        (9, Ending::BurnedOut),
        (-70, Ending::BurnedOut),
        (-71, Ending::Disaster),
    ];
    for (money, ending) in table {
        let mut game = starting([50, money, 50, 50]);
        for _ in 0..DAYS {
            live(&mut game, &[Gym], true);
        }
        assert_eq!(game.ending(), Some(ending), "{money}");
        assert!(game.closing_words().unwrap().len() > 40);
    }
}

#[test]
fn finals_week_has_upkeep_ceilings_and_tests() {
    let tuning = Tuning {
        start: stats([95, 300, 60, 95]),
        ..Tuning::finals()
    };
    let exam = tuning
        .occasions()
        .iter()
        .position(|occasion| occasion.name == "Exam")
        .unwrap();
    assert!(tuning.occasions().len() >= 12);
    let mut game = enrolled(tuning, vec![(1, exam)]);
    live(&mut game, &[Gym], false);
    assert_eq!(
        (game.student.stats, game.score()),
        (stats([100, 280, 55, 90]), 86.25)
    );
    live(&mut game, &[Class], false);
    assert_eq!(game.student.stats, stats([100, 250, 65, 90]));
}

#[test]
fn the_solver_agrees_with_plain_search() {
    let calendar = [None, None, None, None, Some(0), Some(3), Some(12)];
    for week in [
        week(&Tuning::classic(), &Default::default()),
        week(&Tuning::finals(), &calendar),
    ] {
        for start in [[50, 100, 50, 50], [10, -85, 35, 20], [80, 3, 70, 65]] {
            let student = Student {
                stats: stats(start),
                ..Student::default()
            };
            let best = Solution::new(&week, 4, student, &JobControl::default())
                .unwrap()
                .best(4, student)
                .1;
            let [thrive, score] = baseline(&week, 4, student);
            assert!(
                (best.thrive - thrive).abs() < 1e-8 && (best.top_score - score).abs() < 1e-8,
                "{start:?}"
            );
        }
    }
}

/// The solver groups students together once a stat is too high to fall to any threshold.
#[test]
fn the_solver_agrees_with_plain_search_on_both_sides_of_every_threshold() {
    let mut uncapped = week(
        &Tuning::finals(),
        &[None, None, None, None, Some(0), Some(3), Some(12)],
    );
    for day in &mut uncapped {
        day.ceiling = i16::MAX;
    }

    for week in [week(&Tuning::classic(), &Default::default()), uncapped] {
        for step in 0..41 {
            let [energy, money, grades, happiness] =
                [1, 7, 16, 29].map(|stride| 5 * (step * stride % 41));
            let mut student = Student {
                stats: stats([energy + 5, money, grades, happiness + 5]),
                ..Student::default()
            };
            student.streaks.miserable = step as u8 % 2;
            student.streaks.failing = step as u8 / 2 % 2;
            let best = Solution::new(&week, 5, student, &JobControl::default())
                .unwrap()
                .best(5, student)
                .1;
            let [thrive, score] = baseline(&week, 5, student);
            assert!((best.thrive - thrive).abs() < 1e-8, "{student:?}");
            assert!((best.top_score - score).abs() < 1e-8, "{student:?}");
        }
    }
}

#[test]
fn the_best_expected_score_is_the_known_one() {
    let game = enrolled(Tuning::classic(), Vec::new());
    let best = Solution::new(&game.week, 0, game.student, &JobControl::default())
        .unwrap()
        .best(0, game.student)
        .1;
    assert!((best.top_score - 177.802_129).abs() < 1e-6);
}

#[test]
fn the_coach_puts_thriving_before_score() {
    let week = week(&Tuning::classic(), &Default::default());
    let student = Student {
        stats: stats([35, 60, 45, 35]),
        ..Student::default()
    };
    let best = Solution::new(&week, 4, student, &JobControl::default())
        .unwrap()
        .best(4, student)
        .1;
    assert!(
        best.score < best.top_score && (best.thrive - baseline(&week, 4, student)[0]).abs() < 1e-8
    );
}

#[test]
fn a_stopped_coach_gives_up() {
    let control = JobControl::default();
    control.stop();
    // Games with the same start share a solution, which another test may have worked out already.
    let unsolved = starting([61, 47, 53, 59]);
    assert!(GenZ::advise(&unsolved.view(Seat(0)), &control).is_err());
}

#[test]
fn the_ending_fits_the_stats_and_says_how_near_the_next_was() {
    let mut game = starting([100, 20, 90, 90]);
    for _ in 0..DAYS {
        live(&mut game, &[Gym], true);
    }
    let words = game.closing_words().unwrap();
    assert!(
        words.contains("noodles") && !words.contains("nap"),
        "{words}"
    );
    assert_eq!(game.verdict(), ["You were 5 short of Thriving Student."]);
}

#[test]
fn a_week_that_was_safe_early_is_not_put_down_to_its_last_day() {
    let verdict = |start: [i16; 4]| {
        let mut game = starting(start);
        for _ in 0..DAYS {
            live(&mut game, &[Gym], false);
        }
        game.verdict().join(" ")
    };
    assert_eq!(
        verdict([70; 4]),
        "You thrived, with 33.75 to spare. You were at 80 or more from Tuesday on."
    );
    assert_eq!(
        verdict([20, 40, 50, 40]),
        "You thrived, with 1.25 to spare. You reached 80 on the last day."
    );
}

#[test]
fn no_warning_follows_the_end() {
    let mut game = starting([10, 100, 90, 90]);
    while game.ending().is_none() {
        live(&mut game, &[Overtime], false);
    }
    assert_eq!(
        (game.ending(), game.warning()),
        (Some(Ending::Exhaustion), None)
    );
}

#[test]
fn a_listener_is_told_what_would_end_the_game_and_the_evening_says_why_a_change_fell_short() {
    let mut game = starting([30, -80, 90, 90]);
    let fatal = "You would drop out tonight after any one of these alone: Hang out and Party.";
    assert!(game.short_prompt().status.contains(&fatal.into()));
    let events = live(&mut game, &[Overtime], false);
    assert_eq!(
        game.limit_met(&events[0]).unwrap(),
        "Energy cannot go below 0"
    );
}

#[test]
fn an_activity_is_compared_with_its_card_on_the_day_that_it_was_done() {
    let tuning = Tuning::finals();
    let stocktake = tuning
        .occasions()
        .iter()
        .position(|occasion| occasion.name == "Stocktake");
    let mut game = enrolled(tuning, vec![(0, stocktake.unwrap())]);
    let events = live(&mut game, &[Overtime], false);
    assert_eq!((game.day, game.limit_met(&events[0])), (1, None));
}

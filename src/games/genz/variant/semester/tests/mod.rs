//! Tests Semester. This file has what the tests share, and those of the score and the content.

mod deck;
mod scenes;
mod years;

use std::collections::HashSet;

use super::content::Cue;
use super::people::StoryPath;
use super::*;
use crate::engine::{
    ChanceKey, Coach, Game, JobControl, Level, Params as _, Seat, Seed, Turn, Wording,
};
use crate::games::genz::{Params, Plan, Setup, Stat};

fn params() -> Params {
    let mut params = Params::default();
    *params.mode() = Mode::Semester;
    params
}

fn setup() -> Setup {
    static SETUP: std::sync::LazyLock<Setup> =
        std::sync::LazyLock::new(|| params().setup(&Seed::new("")).unwrap());
    SETUP.clone()
}

fn begin() -> GenZ {
    GenZ::start(&setup(), GenZ::RULES).unwrap()
}

/// Plays to the end as a bot does, and shows `watch` each state with its events.
fn play_as(
    level: Level,
    setup: &Setup,
    seed: usize,
    mut watch: impl FnMut(&GenZ, &[Event]),
) -> GenZ {
    let mut game = GenZ::start(setup, GenZ::RULES).unwrap();
    let mut rng = Seed::new(&seed.to_string()).rng(ChanceKey::new("", &[]));
    loop {
        let mv = match game.turn() {
            Turn::Over => return game,
            Turn::Chance(_) => game.draw(&mut rng),
            Turn::Seat(seat) => {
                GenZ::choose(level, &game.view(seat), &mut rng, &JobControl::default()).unwrap()
            }
        };
        let events = game.apply(&mv).unwrap();
        watch(&game, &events);
    }
}

fn play(seed: usize, watch: impl FnMut(&GenZ, &[Event])) -> GenZ {
    play_as(Level::Casual, &setup(), seed, watch)
}

/// A semester that ran its course.
fn whole_semester() -> GenZ {
    (0..)
        .map(|seed| play(seed, |_, _| ()))
        .find(|game| game.achieved().is_some())
        .unwrap()
}

/// The names of the tags of a kind in some games, the latest first.
fn tags_in(games: &[GenZ], kind: &str) -> Vec<String> {
    let tags = games.iter().rev().flat_map(|game| game.tags(Seat(0)));
    tags.filter(|tag| tag.kind == kind)
        .map(|tag| tag.name)
        .collect()
}

#[test]
fn the_content_is_whole() {
    let semester = SemesterContent::built_in();
    assert!(
        semester.students.len() >= 5 && semester.perks.len() >= 24 && semester.dilemmas.len() >= 60
    );
    assert!(
        semester
            .dilemmas
            .iter()
            .all(|dilemma| (2..=4).contains(&dilemma.answers.len()))
    );
    let set: HashSet<_> = semester
        .dilemmas
        .iter()
        .flat_map(|dilemma| &dilemma.answers)
        .filter_map(|answer| answer.sets.as_ref())
        .collect();
    assert_eq!(
        set,
        semester
            .dilemmas
            .iter()
            .filter_map(|dilemma| dilemma.after.as_ref())
            .collect()
    );
    assert_eq!(
        semester
            .combos(&Vec::from_iter(0..semester.perks.len()))
            .count(),
        semester.combos.len()
    );
}

#[test]
fn each_sunday_counts_for_more_than_the_last_so_a_poor_start_can_be_made_up() {
    let game = whole_semester();
    let marks = &game.progress.marks;
    assert_eq!(
        game.standings()[0].score,
        (marks[0] + 2.0 * marks[1] + 3.0 * marks[2] + 4.0 * marks[3]) / 10.0
            + game.milestones_met() as f64
    );
    assert_eq!(
        (
            game.progress.perks.len(),
            game.occasion(EXAM_DAY).unwrap().name.as_str()
        ),
        (4, "Finals")
    );
    assert!(
        !game.epilogue().is_empty()
            && game
                .epilogue()
                .iter()
                .all(|memory| game.report().contains(memory))
    );

    let mut game = begin();
    let result = |game: &GenZ| game.semester().unwrap().week_result(game).unwrap();
    game.progress.marks = vec![53.0];
    assert_eq!(
        result(&game),
        "Week 1 scores 53. To thrive, average 83 on the Sundays to come."
    );
    game.progress.marks = vec![53.0, 83.0, 82.0];
    assert_eq!(
        result(&game),
        "Week 3 scores 82. To thrive, score 84 next Sunday."
    );
    game.progress.milestones = vec![true, false, true];
    assert_eq!(
        result(&game),
        "Week 3 scores 82. To thrive, score 79 next Sunday."
    );
    game.progress.marks = vec![53.0, 50.0, 50.0];
    assert!(result(&game).starts_with("Week 3 scores 50. It will be hard to thrive"));
}

#[test]
fn the_ambition_heads_the_ending_and_its_last_milestone_decides() {
    let mut game = whole_semester();
    let titles = game.ambition().unwrap().titles.clone().unwrap();
    let table = [
        ([false, false, false, true], 2),
        ([true, true, true, false], 1),
        ([true, false, false, false], 0),
    ];
    for (milestones, ending) in table {
        game.progress.milestones = milestones.into();
        assert!(
            game.headline().starts_with(&titles[ending]),
            "{}",
            game.headline()
        );
    }
}

#[test]
fn a_milestone_is_due_by_the_saturday_before_it_is_judged() {
    let mut days = HashSet::new();
    play(0, |game, _| {
        let Some(line) = game
            .milestone_line()
            .filter(|line| game.is_planning() && !line.starts_with("Ready"))
        else {
            return;
        };
        let when = match game.day {
            5 => " today to ",
            6 => " by next Saturday to ",
            _ => " by Saturday to ",
        };
        assert!(line.contains(when), "{line}");
        days.insert(game.day);
    });
    assert_eq!(days.len(), DAYS);
}

#[test]
fn the_album_sends_a_player_to_the_mode_that_has_the_rest() {
    let pages = album(&|_| Vec::new());
    assert_eq!(pages[0].rest_in_words(), "9 more to find, in Classic.");
    let mina = pages.iter().find(|page| page.title == "Mina").unwrap();
    assert_eq!(mina.rest_in_words(), "16 more to find, in Semester.");
}

#[test]
fn the_coach_says_that_it_estimates() {
    let advice = GenZ::advise(&begin().view(Seat(0)), &JobControl::default()).unwrap();
    assert!(!advice.exact && matches!(advice.best, Some(Move::Become(_))));
}

#[test]
fn the_coach_does_not_advise_a_tired_student_to_crash() {
    play(1, |game, _| {
        let mut tired = game.clone();
        tired.student.stats.energy = 1;
        if tired.is_planning() {
            let advice = GenZ::advise(&tired.view(Seat(0)), &JobControl::default()).unwrap();
            let Some(Move::Plan(plan)) = advice.best else {
                panic!("no plan")
            };
            assert!(
                tired.today().forecast(tired.student, plan).crash < 0.5,
                "{}",
                advice.reason
            );
        }
    });
}

#[test]
fn a_low_stat_pays_half_of_the_night_and_no_occasion_comes_twice() {
    let (mut relieved, mut occasions) = (0, HashSet::new());
    play_as(
        Level::Rival(crate::engine::Rival::Pip),
        &setup(),
        0,
        |game, _| {
            if !game.is_planning() {
                return;
            }
            assert!(
                game.occasion(game.day)
                    .is_none_or(|occasion| occasions.insert(occasion.name.clone()))
            );
            let week = game.progress.week(
                &game.tuning,
                game.semester().unwrap(),
                game.date() / DAYS,
                &game.calendar,
            );
            for (stat, usual) in week[game.day].upkeep.changes().filter(|&(_, by)| by < 0) {
                let is_low = game.student.stats[stat] < 50;
                assert_eq!(
                    game.today().upkeep[stat],
                    if is_low { usual / 2 } else { usual }
                );
                relieved += usize::from(is_low);
            }
        },
    );
    assert!(relieved > 0 && occasions.len() > 5);
}

#[test]
fn steps_that_were_taken_still_show_after_a_missed_milestone() {
    let mut game = begin();
    game.progress.ambition = Some(0);
    game.progress.steps = 8;
    game.progress.milestones = vec![true, true];
    assert_eq!(game.milestone_steps(), Some([1, 3]));
    game.progress.milestones = vec![true, false];
    assert_eq!(game.milestone_steps(), Some([5, 3]));
}

//! Tests Semester's content, scoring, dilemmas and perks.

use std::collections::HashSet;

use super::*;
use crate::engine::{
    ChanceKey, Coach, Game, JobControl, Level, Memo, Params as _, Player, Seat, Seed, Turn, Wording,
};
use crate::games::genz::{DAYS, Mode, Params, Setup, Tuning};

fn begin() -> GenZ {
    let player = Player {
        name: "Ann".into(),
        computer: None,
    };
    GenZ::start(
        &Setup {
            player,
            look: 0,
            dealt: false,
            tuning: Arc::new(Tuning::semester(0)),
            solution: Memo::default(),
        },
        GenZ::RULES,
    )
    .unwrap()
}

/// Plays to the end as `casual` does, and shows `watch` each state with its events.
fn play(seed: usize, mut watch: impl FnMut(&GenZ, &[Event])) -> GenZ {
    let mut game = begin();
    let mut rng = Seed::new(&seed.to_string()).rng(ChanceKey::new("", &[]));
    loop {
        let mv = match game.turn() {
            Turn::Over => return game,
            Turn::Chance(_) => game.draw(&mut rng),
            Turn::Seat(seat) => GenZ::choose(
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
fn four_sundays_make_the_result_and_the_last_counts_twice() {
    let game = (0..)
        .map(|seed| play(seed, |_, _| ()))
        .find(|game| game.days_lived.len() == 4 * DAYS)
        .unwrap();
    let marks = &game.progress.marks;
    assert_eq!(
        game.standings()[0].score,
        (marks.iter().sum::<f64>() + marks[3]) / 5.0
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
}

#[test]
fn a_follow_up_comes_only_after_its_answer_and_nothing_is_told_twice_in_a_week() {
    let mut follow_ups = 0;
    for seed in 0..120 {
        let mut told = HashSet::new();
        play(seed, |game, events| {
            if let Some(flag) = game.dilemma().and_then(|dilemma| dilemma.after.as_ref()) {
                assert!(
                    game.semester()
                        .unwrap()
                        .answers(game)
                        .any(|(_, answer)| answer.sets.as_ref() == Some(flag))
                );
                follow_ups += 1;
            }
            for event in events {
                match event {
                    Event::Attended {
                        telling: Some(_), ..
                    }
                    | Event::Crashed {
                        telling: Some(_), ..
                    } => {
                        assert!(told.insert(game.episode(event).unwrap().text))
                    }
                    Event::Marked { .. } => told.clear(),
                    _ => {}
                }
            }
        });
    }
    assert!(follow_ups > 20);
}

#[test]
fn a_card_takes_an_activitys_place_and_a_pair_makes_a_combo() {
    let mut game = begin();
    let semester = SemesterContent::built_in();
    let [card, habit] = ["study-group", "flashcards"].map(|id| {
        semester
            .perks
            .iter()
            .position(|perk| perk.id == id)
            .unwrap()
    });
    game.apply(&Move::Become(2)).unwrap();
    game.apply(&Move::Pursue(0)).unwrap();
    game.progress.perks.push(habit);
    assert!(game.apply(&Move::Offer([habit, 0, 1])).is_err());
    game.apply(&Move::Offer([card, 0, 1])).unwrap();
    assert!(matches!(
        game.apply(&Move::Take(card)).unwrap()[..],
        [Event::Took(_), Event::Discovered(_)]
    ));
    game.apply(&Move::Enrol {
        id: 1,
        calendar: Vec::new(),
    })
    .unwrap();
    let (_, combo) = semester.combos(&game.progress.perks).next().unwrap();
    let effect = semester.perks[card].card.as_ref().unwrap().rules.effect
        + combo.modifier.boost[&Activity::Class];
    assert_eq!(
        (game.card_name(Activity::Class), game.today().odds[0].smooth),
        ("Study Group", effect)
    );
}

#[test]
fn the_coach_says_that_it_estimates() {
    let advice = GenZ::advise(&begin().view(Seat(0)), &JobControl::default()).unwrap();
    assert!(!advice.exact && matches!(advice.best, Some(Move::Become(_))));
}

#[test]
fn thriving_unlocks_the_next_year() {
    for (thrived, year) in [(vec![], 0), (vec!["1"], 1), (vec!["3", "1"], 2)] {
        let mut params = Params::default();
        *params.mode() = Mode::Semester;
        params.unlock_from_history(&|_| thrived.iter().map(|&year| year.to_owned()).collect());
        assert_eq!(
            params.setup(&Seed::new("")).unwrap().tuning.variant,
            Variant::Semester(Semester::built_in(year))
        );
    }
}

#[test]
fn each_scene_comes_once_and_only_when_its_words_are_true() {
    use super::content::Cue;
    let mut kinds = HashSet::new();
    for seed in 0..150 {
        let mut met = HashSet::new();
        play(seed, |game, _| {
            let Some(scene) = game.dilemma() else { return };
            let day = game.days_lived.len() + 1;
            assert!(met.insert(scene.id.clone()), "{} came twice", scene.id);
            assert!(
                scene
                    .days
                    .is_none_or(|[first, last]| (first..=last).contains(&day))
                    || scene.after.is_some(),
                "{} on day {day}",
                scene.id
            );
            let Some(cue) = &scene.cue else { return };
            kinds.insert(std::mem::discriminant(cue));
            let is_true = match cue {
                Cue::Day(date) => *date == day,
                Cue::Ambition(id) => game.ambition().unwrap().id == *id,
                Cue::Hearts { person, count } => game.progress.bond(person).hearts + 1 == *count,
                Cue::Neglect(person) => game.progress.bond(person).last_seen + DAYS < day,
                Cue::Milestone { number, met, .. } => {
                    day == number * DAYS
                        && *met
                            == (game.progress.steps
                                >= game.ambition().unwrap().milestones[number - 1].steps)
                }
            };
            assert!(is_true, "{} on day {day}", scene.id);
        });
    }
    assert_eq!(kinds.len(), 5);
}

#[test]
fn a_whole_semester_has_every_milestone_and_no_time_for_everyone() {
    for game in (0..60)
        .map(|seed| play(seed, |_, _| ()))
        .filter(|game| game.days_lived.len() == 4 * DAYS)
    {
        assert_eq!(game.progress.milestones.len(), 4);
        assert!(game.ambition_words().is_some() || game.ending().unwrap().is_early());
        let farewells = game.semester().unwrap().farewells(&game);
        assert!(farewells.len() == 5 && farewells.iter().any(|(_, bond, _)| bond.hearts < HEARTS));
    }
}

#[test]
fn a_scene_that_was_not_seen_is_dealt_before_one_that_was() {
    let mut dealt = 0;
    play(0, |game, _| {
        let mut semester = game.semester().unwrap().clone();
        let open = semester.open_dilemmas(game);
        let dilemmas = &semester.content.dilemmas;
        if game.progress.ambition.is_none()
            || open.len() < 2
            || open.iter().any(|&place| {
                dilemmas[place].cue.is_some()
                    && !matches!(dilemmas[place].cue, Some(content::Cue::Ambition(_)))
                    || dilemmas[place].after.is_some()
            })
        {
            return;
        }
        let seen = open[1..]
            .iter()
            .map(|&place| dilemmas[place].id.clone())
            .collect();
        Arc::make_mut(&mut semester.content).seen = seen;
        let mut rng = Seed::new("deal").rng(ChanceKey::new("", &[]));
        for place in (0..9).filter_map(|_| semester.deal_dilemma(game, &mut rng)) {
            assert_eq!(place, open[0]);
            dealt += 1;
        }
    });
    assert!(dealt > 0);
}

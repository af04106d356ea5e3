//! Tests which scenes come, and how each person's story forks.

use super::*;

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
                    Event::Marked => told.clear(),
                    _ => {}
                }
            }
        });
    }
    assert!(follow_ups > 20);
}

#[test]
fn each_scene_comes_once_and_only_when_its_words_are_true() {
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
            assert!(
                scene.path.is_none() || scene.path == game.progress.bond(scene.who.into()).path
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
                    && !matches!(dilemmas[place].cue, Some(Cue::Ambition(_)))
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

#[test]
fn every_meeting_leads_to_two_whole_stories_and_neglect_to_a_third_end() {
    let content = SemesterContent::built_in();
    for person in &content.people {
        let scenes: Vec<&Dilemma> = content
            .dilemmas
            .iter()
            .filter(|scene| content.speaker(scene) == Some(person))
            .collect();
        let numbered = |number: usize| {
            scenes.iter().filter(move |scene| matches!(scene.cue, Some(Cue::Hearts { count, .. }) if count == number))
        };
        let both = [Some(StoryPath::A), Some(StoryPath::B)];
        assert_eq!((numbered(1).count(), person.endings.len()), (2, 5));
        assert!(person.later.is_some());
        for meeting in numbered(1) {
            let paths: Vec<_> = meeting.answers.iter().map(|answer| answer.path).collect();
            assert!(
                both.iter().all(|path| paths.contains(path))
                    && paths.iter().all(|path| both.contains(path))
            );
        }
        for number in 2..=HEARTS {
            assert_eq!(
                numbered(number).map(|scene| scene.path).collect::<Vec<_>>(),
                both
            );
        }
        let parting = scenes.iter().find(|scene| scene.after.is_some()).unwrap();
        assert!(
            parting
                .answers
                .iter()
                .any(|answer| answer.path == Some(StoryPath::Apart))
        );
    }
}

#[test]
fn three_people_are_met_early_and_one_who_is_let_go_is_gone() {
    let mut partings = 0;
    for seed in 0..40 {
        play(seed, |game, _| {
            if game.days_lived.len() >= DAYS + 3 {
                assert_eq!(
                    game.progress
                        .bonds
                        .values()
                        .filter(|bond| bond.hearts > 0)
                        .count(),
                    3
                );
            }
            let speaker = game
                .dilemma()
                .map(|scene| game.progress.bond(scene.who.into()));
            assert!(!speaker.is_some_and(Bond::has_parted));
            let mut company = game
                .tomorrows_cards()
                .into_iter()
                .filter_map(|card| card.company);
            if game.is_planning() {
                assert!(company.all(|person| game.progress.bond(&person.id).is_in_touch()));
            }
            partings += game
                .progress
                .bonds
                .values()
                .filter(|bond| bond.has_parted())
                .count();
        });
    }
    assert!(partings > 0);
}

#[test]
fn three_semesters_in_a_row_each_bring_new_people_and_perks_and_repeat_no_meeting() {
    for seed in 0..5 {
        let mut games: Vec<GenZ> = Vec::new();
        let (mut people, mut scenes, mut perks) = (HashSet::new(), HashSet::new(), HashSet::new());
        for (round, strangers) in [3, 3, 1].into_iter().enumerate() {
            let mut setup = setup();
            Params::avoid_repeats(&mut setup, &|kind| tags_in(&games, kind));
            let mut signposts = 0;
            let game = play_as(Level::Casual, &setup, 3 * seed + round, |game, _| {
                let (Some(semester), Some(scene)) = (game.semester(), game.dilemma()) else {
                    return;
                };
                if matches!(scene.cue, Some(Cue::Hearts { count: 1, .. })) {
                    assert!(scenes.insert(scene.id.clone()), "{} came again", scene.id);
                }
                let extras = scene
                    .answers
                    .iter()
                    .flat_map(|answer| semester.answer_extras(scene, answer));
                signposts += extras.filter(|extra| extra.contains("not seen")).count();
            });
            let met = game
                .progress
                .bonds
                .keys()
                .filter(|&id| people.insert(id.clone()));
            assert_eq!(met.count(), strangers);
            assert!(game.progress.perks.iter().all(|&perk| perks.insert(perk)));
            assert!(round == 2 || signposts == 0);
            games.push(game);
        }
    }
}

#[test]
fn a_second_meeting_points_to_the_story_that_was_not_seen() {
    let mut semester = Semester::built_in(0, None);
    Arc::make_mut(&mut semester.content).seen = vec!["mina-tapping".into(), "mina-duvets".into()];
    let meeting = semester
        .content
        .dilemmas
        .iter()
        .find(|scene| scene.id == "mina-tapping")
        .unwrap();
    for answer in &meeting.answers {
        let is_marked =
            semester.answer_extras(meeting, answer) == ["A story that you have not seen"];
        assert_eq!(is_marked, answer.path == Some(StoryPath::B));
    }
}

#[test]
fn a_story_can_be_finished_during_finals() {
    let mut finished = 0;
    for seed in 0..6 {
        let game = play_as(Level::Expert, &setup(), seed, |game, _| {
            let is_story = game
                .dilemma()
                .is_some_and(|scene| matches!(scene.cue, Some(Cue::Hearts { .. })));
            finished += usize::from(is_story && game.date() >= 24);
        });
        let semester = game.semester().unwrap();
        let scenes = game
            .progress
            .answered
            .iter()
            .map(|given| &semester.content.dilemmas[given.dilemma]);
        assert_eq!(
            scenes
                .filter(|scene| matches!(scene.cue, Some(Cue::Day(_))))
                .count(),
            3
        );
        assert_eq!(game.progress.milestones.len(), 4);
    }
    assert!(finished > 0);
}

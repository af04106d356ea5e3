//! Tests the cards, and the hands that are dealt from them.

use super::*;

#[test]
fn every_card_comes_from_something_and_has_its_own_lines() {
    let content = SemesterContent::built_in();
    let count = |source: Source| content.cards_from(source).count();
    let mut counts = vec![count(Source::Everyone)];
    for student in &content.students {
        counts.push(count(Source::Student(student.name.clone())));
    }
    for id in content.ambitions.iter().map(|ambition| &ambition.id) {
        counts.extend([
            count(Source::Ambition(id.clone())),
            count(Source::PastAmbition(id.clone())),
        ]);
    }
    counts.extend(
        content
            .people
            .iter()
            .map(|person| count(Source::Person(person.id.clone()))),
    );
    let cards_only = content
        .perks
        .iter()
        .filter(|perk| perk.modifier == Default::default());
    counts.extend(cards_only.map(|perk| count(Source::Perk(perk.id.clone()))));
    let cards = &content.deck.as_ref().unwrap().cards;
    assert!(!counts.contains(&0) && counts.iter().sum::<usize>() == cards.len());
    for card in cards {
        let is_usual = card_lines(&card.id, card.activity) == CardFace::usual(card.activity).lines;
        assert!(
            is_usual == (card.from == Source::Everyone) && card.name.len() <= 14,
            "{}",
            card.id
        );
    }
}

#[test]
fn a_hand_is_five_cards_that_were_shown_the_day_before_and_is_never_a_dead_end() {
    let names =
        |cards: &[CardFace]| -> Vec<String> { cards.iter().map(|card| card.name.into()).collect() };
    for seed in 0..60 {
        let mut promised = Vec::new();
        let level = [Level::Casual, Level::Random][seed % 2];
        play_as(level, &setup(), seed, |game, _| {
            if !game.is_planning() {
                return;
            }
            let cards = game.cards();
            assert_eq!((cards.len(), cards[5].activity), (6, Activity::Skip));
            assert!(game.day == 0 || names(&cards[..5]) == promised);
            promised = names(&game.tomorrows_cards());
            assert_eq!(promised.is_empty(), game.day + 1 == DAYS);
            let today = game.today();
            for stat in Stat::ALL {
                assert!(
                    cards
                        .iter()
                        .any(|card| today.odds[card.activity as usize].smooth[stat] >= 10)
                );
            }
            assert_eq!(
                today
                    .forecast(game.student, Plan::only(Activity::Skip))
                    .crash,
                0.0
            );
        });
    }
}

#[test]
fn every_students_hands_allow_every_milestone_and_bring_each_person_before_they_feel_neglected() {
    for game in (0..80)
        .map(|seed| play(seed, |_, _| ()))
        .filter(|game| game.achieved().is_some())
    {
        let cards_on = |date: usize| Activity::ALL.map(|activity| game.card_on(date, activity));
        for (week, milestone) in game.ambition().unwrap().milestones.iter().enumerate() {
            let dealt = (0..week * DAYS + 6)
                .flat_map(cards_on)
                .map(|card| card.steps);
            assert!(dealt.sum::<i16>() > milestone.steps);
            let this_week = (week * DAYS..week * DAYS + 6)
                .flat_map(cards_on)
                .map(|card| card.steps);
            assert!(this_week.sum::<i16>() >= 4);
        }
        assert!(cards_on(4 * DAYS - 1).iter().all(|card| card.steps == 0));
        for (person, _) in game.semester().unwrap().acquaintances(&game) {
            let is_there = |date: usize| cards_on(date).iter().any(|card| card.id == person.id);
            assert!(
                (DAYS..3 * DAYS).all(|from| (from..from + 6).any(is_there)),
                "{}",
                person.id
            );
        }
    }
}

#[test]
fn only_cards_in_the_hand_can_be_played_and_each_only_once() {
    let mut mornings = Vec::new();
    play(0, |game, _| {
        mornings.extend(game.is_planning().then(|| game.clone()))
    });
    let mut game = mornings.swap_remove(0);
    let before = game.clone();
    let held: Vec<Activity> = game.cards().iter().map(|card| card.activity).collect();
    let missing = Activity::ALL
        .into_iter()
        .find(|activity| !held.contains(activity))
        .unwrap();
    let mut refusal = |plan: &[Activity]| {
        game.apply(&Move::Plan(plan.to_vec().try_into().unwrap()))
            .unwrap_err()
            .0
    };
    assert_eq!(refusal(&[held[0], missing]), "That is not in today's hand.");
    assert_eq!(
        refusal(&[held[0], held[0]]),
        "Each card can be played once."
    );
    assert_eq!(game, before);
    assert_eq!(
        game.typed_move("2 1").unwrap(),
        Move::Plan(vec![held[1], held[0]].try_into().unwrap())
    );
    assert_eq!(
        game.typed_move("6").unwrap(),
        Move::Plan(Plan::only(Activity::Skip))
    );
    assert_eq!(game.plans().len(), 26);
}

#[test]
fn a_perks_card_joins_the_deck_and_a_pair_makes_a_combo() {
    let mut game = begin();
    let content = SemesterContent::built_in();
    let [perk, habit] = ["study-group", "flashcards"]
        .map(|id| content.perks.iter().position(|perk| perk.id == id).unwrap());
    let cards = &content.deck.as_ref().unwrap().cards;
    let [card, other] = ["study-group", "park-picnic"]
        .map(|id| cards.iter().position(|card| card.id == id).unwrap());
    game.apply(&Move::Become(2)).unwrap();
    game.apply(&Move::Pursue(0)).unwrap();
    game.progress.perks.push(habit);
    assert!(game.apply(&Move::Offer([habit, 0, 1])).is_err());
    game.apply(&Move::Offer([perk, 0, 1])).unwrap();
    assert!(matches!(
        game.apply(&Move::Take(perk)).unwrap()[..],
        [Event::Took(_), Event::Discovered(_)]
    ));
    game.apply(&Move::Enrol {
        id: 1,
        calendar: Vec::new(),
    })
    .unwrap();
    game.apply(&Move::NoDilemma).unwrap();
    for hand in [vec![other], vec![card, card], vec![usize::MAX]] {
        assert!(game.apply(&Move::Deal(hand)).is_err());
    }
    game.apply(&Move::Deal(vec![card])).unwrap();
    game.apply(&Move::Deal(Vec::new())).unwrap();
    let (_, combo) = content.combos(&game.progress.perks).next().unwrap();
    let effect = cards[card].rules.effect + combo.modifier.kinds[&crate::games::genz::Kind::Study];
    assert_eq!(
        (game.card(Activity::Class).name, game.today().odds[0].smooth),
        ("Study group", effect)
    );
    assert_eq!(
        game.modifier_facts(&combo.modifier),
        ["Each Study card also brings Happiness +5"]
    );
}

//! Tests what one year leaves to the next.

use super::*;
use crate::games::genz::YEAR;

#[test]
fn thriving_unlocks_the_next_year() {
    for (thrived, year) in [(vec![], 0), (vec!["1"], 1), (vec!["3", "1"], 2)] {
        let mut params = params();
        let years = thrived.iter().map(|&year| year.to_owned());
        params.unlock_from_history(&|kind| years.clone().filter(|_| kind == YEAR).collect());
        assert_eq!(
            params.setup(&Seed::new("")).unwrap().tuning.variant,
            Variant::Semester(Semester::built_in(year, None))
        );
    }
}

#[test]
fn each_year_goes_on_with_the_student_a_friend_and_what_they_achieved() {
    let mut years: Vec<GenZ> = Vec::new();
    for year in 0..3 {
        let mut params = params();
        params.unlock_from_history(&|kind| tags_in(&years, kind));
        let setup = params.setup(&Seed::new("")).unwrap();
        let games = (0..).map(|seed| play_as(Level::Expert, &setup, seed, |_, _| ()));
        let game = games
            .take(20)
            .find(|game| game.thrived() && game.achieved() == Some(Achieved::All))
            .unwrap();
        let semester = game.semester().unwrap();
        assert_eq!(semester.content.year, year);
        if let Some(last) = years.last() {
            let opening = GenZ::start(&setup, GenZ::RULES).unwrap();
            assert_eq!(
                opening.options(),
                [Move::Become(last.progress.persona.unwrap())]
            );
            let friend = semester.old_friend().unwrap();
            let latest: std::collections::BTreeMap<_, _> =
                years.iter().flat_map(|year| &year.progress.bonds).collect();
            let is_unfinished = |bond: &Bond| bond.is_friend() && bond.hearts < HEARTS;
            assert!(
                friend.bond.is_friend()
                    && is_unfinished(&friend.bond) == latest.into_values().any(is_unfinished)
            );
            assert!(
                semester
                    .farewells(&game)
                    .iter()
                    .any(|farewell| farewell.person.id == friend.id)
            );
            let told = &opening.prompt().choices[0];
            for words in [
                last.ambition_words().unwrap(),
                "earned the card",
                "still close by",
                "costs more",
            ] {
                assert!(told.contains(words), "{told}");
            }
            let cards = &semester.content.deck.as_ref().unwrap().cards;
            let sources: Vec<&Source> = game
                .progress
                .hands
                .concat()
                .into_iter()
                .map(|place| &cards[place].from)
                .collect();
            assert!(sources.contains(&&Source::Person(friend.id.clone())));
            for earlier in &years {
                assert!(sources.contains(&&Source::PastAmbition(
                    earlier.ambition().unwrap().id.clone()
                )));
                assert_ne!(game.progress.ambition, earlier.progress.ambition);
                let mut known_again = game
                    .progress
                    .bonds
                    .keys()
                    .filter(|id| earlier.progress.bonds.contains_key(*id));
                assert!(known_again.all(|id| *id == friend.id));
            }
        }
        assert_eq!(game.progress.bonds.len(), 3);
        years.push(game);
    }
    let mut params = params();
    params.unlock_from_history(&|kind| tags_in(&years, kind));
    assert_eq!(params.year, 0, "a graduate makes way for a new student");
}

#[test]
fn a_room_starts_everybody_afresh() {
    let thrived = (0..).map(|seed| play(seed, |_, _| ())).find(GenZ::thrived);
    let mut params = params();
    params.unlock_from_history(&|kind| tags_in(thrived.as_slice(), kind));
    params.seating().is_set_by_room = true;
    let game = GenZ::start(&params.setup(&Seed::new("")).unwrap(), GenZ::RULES).unwrap();
    assert_eq!(
        (game.semester().unwrap().content.year, game.options().len()),
        (1, 6)
    );
}

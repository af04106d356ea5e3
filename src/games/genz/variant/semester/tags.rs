//! The facts of a semester that the album, later semesters and simulations count.

use std::collections::BTreeMap;

use super::Semester;
use crate::engine::Tag;
use crate::games::genz::{
    AMBITION, Activity, EPILOGUE, FAVOURITE, GenZ, OFFER, PAST, PERK, PLAN_REPEATS, SCENE, STUDENT,
    YEAR,
};

pub(super) fn of(semester: &Semester, game: &GenZ) -> Vec<Tag> {
    let (content, progress) = (&semester.content, &game.progress);
    let mut tags = vec![Tag::new(PLAN_REPEATS, plan_repeats(game))];
    tags.extend(
        game.persona()
            .map(|persona| Tag::new(STUDENT, &persona.name)),
    );
    tags.extend(
        progress
            .offered
            .iter()
            .map(|&perk| Tag::new(OFFER, &content.perks[perk].id)),
    );
    tags.extend(semester.perks(game).map(|perk| Tag::new(PERK, &perk.id)));
    tags.extend(
        progress
            .answered
            .iter()
            .map(|given| Tag::new(SCENE, &content.dilemmas[given.dilemma].id)),
    );
    let epilogue = |id: &str, ending: usize| Tag::new(EPILOGUE, format!("{id}/{ending}"));
    if let Some(ambition) = game.ambition() {
        let times = |&activity: &Activity| game.attended().filter(|&done| done == activity).count();
        let favourite = Activity::ALL.into_iter().max_by_key(times);
        tags.push(Tag::new(AMBITION, &ambition.id));
        tags.extend(
            favourite
                .map(|activity| Tag::new(FAVOURITE, format!("{}/{}", ambition.id, activity.id()))),
        );
        tags.extend(
            game.achieved()
                .map(|achieved| epilogue(&ambition.id, achieved as usize)),
        );
    }
    if game.ending().is_some() {
        let farewells = semester.farewells(game);
        tags.extend(
            farewells
                .iter()
                .map(|farewell| epilogue(&farewell.person.id, farewell.bond.ending())),
        );
    }
    if game.thrived() {
        tags.push(Tag::new(YEAR, content.year + 1));
        let past = semester
            .past_after(game)
            .and_then(|past| serde_json::to_string(&past).ok());
        tags.extend(past.map(|json| Tag::new(PAST, json)));
    }
    tags
}

/// The days on which the same cards were played, in either order, for the commonest such cards.
fn plan_repeats(game: &GenZ) -> usize {
    let mut days: BTreeMap<Vec<&str>, usize> = BTreeMap::new();
    for (date, day) in game.days_lived.iter().enumerate() {
        let mut cards: Vec<&str> = day
            .done
            .iter()
            .map(|&(activity, _)| game.card_on(date, activity).id)
            .collect();
        cards.sort_unstable();
        *days.entry(cards).or_default() += 1;
    }
    days.into_values().max().unwrap_or(0)
}

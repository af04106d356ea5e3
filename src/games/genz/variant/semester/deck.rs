//! The cards that a student has, and the hand of them that each day is dealt.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{SemesterContent, SemesterProgress};
use crate::engine::SeededRng;
use crate::games::genz::tuning::ActivityRules;
use crate::games::genz::{Activity, DAYS, Stat, Stats};

/// Every hand has a card that raises each of these by [`USEFUL_GAIN`]. A skip raises Energy.
const COVERED: [Stat; 3] = [Stat::Money, Stat::Grades, Stat::Happiness];
const USEFUL_GAIN: i16 = 20;
/// How much chance can add to a card's claim to be dealt.
const CLAIM_SPREAD: usize = 7;

/// Every card that a student can come to have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deck {
    /// How many cards a hand has, besides the skip.
    hand: usize,
    pub skip: Stats,
    pub cards: Vec<Card>,
}

/// One way to spend half a day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Card {
    pub id: String,
    pub name: String,
    pub from: Source,
    /// A plan names a card by its activity, so a hand has at most one card of each.
    pub activity: Activity,
    #[serde(flatten)]
    pub rules: ActivityRules,
    pub mishap: String,
}

/// What puts a card in a student's deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Source {
    Everyone,
    /// Being the student of this name.
    Student(String),
    /// Pursuing an ambition. Each play of the card is a step towards it.
    Ambition(String),
    /// Having done well at an ambition in an earlier year.
    PastAmbition(String),
    Perk(String),
    /// Having met a person. Each play of the card is a visit to them.
    Person(String),
}

impl Source {
    /// How much each day of waiting adds to a card's claim to be dealt. The ambition's cards come
    /// most often, so that some can be passed over without missing a milestone.
    fn pace(&self) -> usize {
        match self {
            Self::Everyone | Self::PastAmbition(_) => 2,
            Self::Student(_) | Self::Perk(_) => 3,
            Self::Person(_) => 4,
            Self::Ambition(_) => 7,
        }
    }
}

impl Deck {
    pub(super) fn is_sound(&self) -> bool {
        let is_playable = |card: &Card| card.activity != Activity::Skip && card.rules.risk <= 100;
        self.cards.iter().all(is_playable)
    }
}

impl SemesterContent {
    fn cards(&self) -> &[Card] {
        self.deck.as_ref().map_or(&[], |deck| &deck.cards)
    }

    pub(super) fn cards_from(&self, source: Source) -> impl Iterator<Item = &Card> {
        self.cards().iter().filter(move |card| card.from == source)
    }
}

impl SemesterProgress {
    fn has_card(&self, content: &SemesterContent, card: &Card) -> bool {
        match &card.from {
            Source::Everyone => true,
            Source::Student(name) => self
                .persona
                .is_some_and(|own| content.students[own].name == *name),
            Source::Ambition(id) => self
                .ambition
                .is_some_and(|own| content.ambitions[own].id == *id),
            Source::PastAmbition(id) => content
                .past
                .as_ref()
                .is_some_and(|past| past.did_well_at(id)),
            Source::Perk(id) => self.perks.iter().any(|&own| content.perks[own].id == *id),
            Source::Person(id) => self.bond(id).is_in_touch(),
        }
    }

    /// The card that was dealt for an activity on a date, with its place in the deck.
    pub(crate) fn dealt_card<'a>(
        &self,
        content: &'a SemesterContent,
        date: usize,
        activity: Activity,
    ) -> Option<(usize, &'a Card)> {
        let mut hand = self
            .hands
            .get(date)?
            .iter()
            .map(|&place| (place, &content.cards()[place]));
        hand.find(|(_, card)| card.activity == activity)
    }

    /// The activities of a date's hand, and then a skip.
    pub(super) fn hand(&self, content: &SemesterContent, date: usize) -> Option<Vec<Activity>> {
        let hand = self
            .hands
            .get(date)?
            .iter()
            .map(|&place| content.cards()[place].activity);
        Some(hand.chain([Activity::Skip]).collect())
    }

    /// Whether today's hand or tomorrow's has yet to be dealt. Monday's waits for the weekend's perk.
    pub(super) fn needs_hand(&self, content: &SemesterContent, today: usize) -> bool {
        let wanted = (today + 2).min((today + 1).next_multiple_of(DAYS));
        content.deck.is_some() && self.hands.len() < wanted
    }

    pub(super) fn may_be_dealt(&self, content: &SemesterContent, hand: &[usize]) -> bool {
        let card = |&place: &usize| {
            content
                .cards()
                .get(place)
                .filter(|card| self.has_card(content, card))
        };
        let cards: Option<Vec<&Card>> = hand.iter().map(card).collect();
        cards.is_some_and(|cards| cards.is_sorted_by(|a, b| a.activity < b.activity))
    }

    /// The next hand, in the order of its activities. The cards that have waited longest tend to
    /// come first, so that none is right every day and none goes missing.
    pub(super) fn deal_hand(&self, content: &SemesterContent, rng: &mut SeededRng) -> Vec<usize> {
        let cards = content.cards();
        let mut queue: Vec<usize> = (0..cards.len())
            .filter(|&place| self.has_card(content, &cards[place]))
            .collect();
        rng.shuffle(&mut queue);
        queue.sort_by_cached_key(|place| {
            let waited = self
                .hands
                .iter()
                .rev()
                .take_while(|hand| !hand.contains(place))
                .count();
            Reverse((1 + waited) * cards[*place].from.pace() + rng.below(CLAIM_SPREAD))
        });

        let size = content.deck.as_ref().map_or(0, |deck| deck.hand);
        let raises = |place: usize, stat: Stat| cards[place].rules.effect[stat] >= USEFUL_GAIN;
        let mut hand: Vec<usize> = Vec::new();
        for place in queue {
            let with_it = || hand.iter().copied().chain([place]);
            let lacking = COVERED
                .iter()
                .filter(|&&stat| !with_it().any(|held| raises(held, stat)));
            let leaves_room = hand.len() + lacking.count() < size;
            if leaves_room
                && hand
                    .iter()
                    .all(|&held| cards[held].activity != cards[place].activity)
            {
                hand.push(place);
            }
        }
        hand.sort_by_key(|&place| cards[place].activity);
        hand
    }
}

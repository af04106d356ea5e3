//! The cards that a day offers, and the plans that can be made from them.

use super::story::{StoryLines, usual_lines};
use super::variant::semester::Person;
use super::{Activity, GenZ, Plan};
use crate::engine::IllegalMove;

/// What a player is told of a card, apart from its figures.
#[derive(Clone, Copy)]
pub(crate) struct CardFace<'a> {
    /// The card is an activity, or one way of doing it.
    pub activity: Activity,
    pub id: &'a str,
    pub name: &'a str,
    /// What can go wrong.
    pub mishap: &'a str,
    /// Whom the time is spent with.
    pub company: Option<&'a Person>,
    /// The steps that it takes towards the ambition.
    pub steps: i16,
    pub(super) lines: &'a StoryLines,
}

impl<'a> CardFace<'a> {
    pub(crate) fn short_name(&self) -> &'a str {
        if self.name == self.activity.name() {
            self.activity.short_name()
        } else {
            self.name
        }
    }

    pub(super) fn usual(activity: Activity) -> Self {
        Self {
            activity,
            id: activity.id(),
            name: activity.name(),
            mishap: activity.mishap(),
            company: None,
            steps: 0,
            lines: usual_lines(activity),
        }
    }
}

impl Plan {
    /// Every plan that a day allows. With a hand, each of its cards can be played once.
    pub(super) fn allowed_by(hand: Option<Vec<Activity>>) -> Vec<Self> {
        let Some(hand) = hand else {
            return Self::all().collect();
        };
        let is_held = |plan: &Self| plan.activities().all(|activity| hand.contains(&activity));
        Self::all()
            .filter(|plan| is_held(plan) && plan.second != Some(plan.first))
            .collect()
    }
}

impl GenZ {
    /// Whether each day has a hand of its own, in place of all nine activities.
    pub(crate) fn has_hands(&self) -> bool {
        self.semester()
            .is_some_and(|semester| semester.content.deck.is_some())
    }

    fn hand_on(&self, date: usize) -> Option<Vec<Activity>> {
        self.tuning.variant.rules().hand(self, date)
    }

    /// The card for an activity on a date, which is counted from the first Monday.
    pub(super) fn card_on(&self, date: usize, activity: Activity) -> CardFace<'_> {
        let own = self.tuning.variant.rules().card(self, date, activity);
        own.unwrap_or_else(|| CardFace::usual(activity))
    }

    pub(crate) fn card(&self, activity: Activity) -> CardFace<'_> {
        self.card_on(self.date(), activity)
    }

    /// Today's cards, a skip last.
    pub(crate) fn cards(&self) -> Vec<CardFace<'_>> {
        let hand = self.hand_on(self.date());
        let activities = hand.unwrap_or_else(|| Activity::ALL.into());
        activities
            .into_iter()
            .map(|activity| self.card(activity))
            .collect()
    }

    /// Tomorrow's hand without its skip. It is empty on a Sunday, and where there are no hands.
    pub(crate) fn tomorrows_cards(&self) -> Vec<CardFace<'_>> {
        let tomorrow = self.date() + 1;
        self.hand_on(tomorrow)
            .into_iter()
            .flatten()
            .filter(|&activity| activity != Activity::Skip)
            .map(|activity| self.card_on(tomorrow, activity))
            .collect()
    }

    /// Every plan that may be made today.
    pub(super) fn plans(&self) -> Vec<Plan> {
        Plan::allowed_by(self.hand_on(self.date()))
    }

    /// Refuses a plan that today's hand does not allow.
    pub(crate) fn check_cards(&self, plan: Plan) -> Result<(), IllegalMove> {
        let Some(hand) = self.hand_on(self.date()) else {
            return Ok(());
        };
        IllegalMove::unless(
            plan.activities().all(|activity| hand.contains(&activity)),
            "That is not in today's hand.",
        )?;
        IllegalMove::unless(
            plan.second != Some(plan.first),
            "Each card can be played once.",
        )
    }
}

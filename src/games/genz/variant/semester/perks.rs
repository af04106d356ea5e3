//! Which perks a weekend offers, and the combos that they make.

use super::{NewCard, OFFERED, Perk, Semester, SemesterContent, SemesterProgress};
use crate::engine::SeededRng;
use crate::games::genz::{Activity, GenZ};

/// The percent chance that an offer includes a perk that would complete a combo.
const COMBO_CHANCE: u8 = 60;

impl SemesterProgress {
    /// The perk whose card has taken an activity's place.
    pub(super) fn replacement<'a>(
        &self,
        content: &'a SemesterContent,
        activity: Activity,
    ) -> Option<(&'a Perk, &'a NewCard)> {
        self.perks.iter().find_map(|&place| {
            let perk = &content.perks[place];
            Some((
                perk,
                perk.card
                    .as_ref()
                    .filter(|card| card.replaces == activity)?,
            ))
        })
    }
}

impl Semester {
    /// The perks that the student has taken.
    pub(crate) fn perks(&self, game: &GenZ) -> impl Iterator<Item = &Perk> {
        game.progress
            .perks
            .iter()
            .map(|&perk| &self.content.perks[perk])
    }

    /// A perk is taken once, and an activity is replaced once.
    pub(super) fn can_take(&self, game: &GenZ, perk: &Perk) -> bool {
        self.perks(game).all(|held| held.id != perk.id)
            && perk.card.as_ref().is_none_or(|card| {
                game.progress
                    .replacement(&self.content, card.replaces)
                    .is_none()
            })
    }

    /// The combo that taking a perk would complete.
    pub(crate) fn combo_with(&self, game: &GenZ, perk: usize) -> Option<usize> {
        let perks = [&game.progress.perks[..], &[perk]].concat();
        let id = &self.content.perks[perk].id;
        let (place, _) = self
            .content
            .combos(&perks)
            .find(|(_, combo)| combo.needs.contains(id))?;
        Some(place)
    }

    /// Perks that were taken in recent semesters are left out, while there are others.
    pub(super) fn deal_offer(&self, game: &GenZ, rng: &mut SeededRng) -> Option<[usize; OFFERED]> {
        let mut deck: Vec<usize> = (0..self.content.perks.len()).collect();
        rng.shuffle(&mut deck);
        deck.retain(|&perk| self.can_take(game, &self.content.perks[perk]));
        let is_new = |&perk: &usize| {
            !self
                .content
                .recent_perks
                .contains(&self.content.perks[perk].id)
        };
        if deck.iter().filter(|perk| is_new(perk)).count() >= OFFERED {
            deck.retain(is_new);
        }
        if let Some(partner) = deck
            .iter()
            .position(|&perk| self.combo_with(game, perk).is_some())
            && deck.len() >= OFFERED
            && rng.chance(COMBO_CHANCE)
        {
            deck.swap(partner, rng.below(OFFERED));
        }
        deck.first_chunk().copied()
    }
}

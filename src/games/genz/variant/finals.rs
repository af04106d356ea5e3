//! Finals Week: one week, with a calendar of occasions, a ceiling on stats, and nightly costs.

use serde::{Deserialize, Serialize};

use super::{VariantCoach, VariantRules, VariantWording};
use crate::assets;
use crate::engine::{NextStep, Scale, SeededRng, pick};
use crate::games::genz::coach::THRIVING;
use crate::games::genz::solver::Prospect;
use crate::games::genz::{DAYS, GenZ, Mode, Occasion, Stats};

/// The Finals Week variant, with the numbers of `assets/genz/finals.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finals {
    pub ceiling: i16,
    #[serde(default)]
    pub upkeep: Stats,
    /// How many occasions the week has.
    #[serde(default)]
    dealt: usize,
    pub occasions: Vec<Occasion>,
}

impl Finals {
    pub(crate) fn built_in() -> Self {
        toml::from_str(assets::GENZ_FINALS).expect("the built-in tuning is valid")
    }

    /// Adds `count` occasions from a deck to a calendar, each on a free day that suits it.
    pub(super) fn fill_calendar(
        &self,
        mut calendar: Vec<(usize, usize)>,
        mut deck: Vec<usize>,
        count: usize,
        rng: &mut SeededRng,
    ) -> Vec<(usize, usize)> {
        rng.shuffle(&mut deck);
        for card in deck.into_iter().take(count) {
            let free: Vec<usize> = (self.occasions[card].earliest.saturating_sub(1)..DAYS)
                .filter(|&day| calendar.iter().all(|&(taken, _)| taken != day))
                .collect();
            calendar.extend(pick(&free, rng).map(|day| (day, card)));
        }
        calendar.sort_unstable();
        calendar
    }
}

impl VariantRules for Finals {
    fn mode(&self) -> Mode {
        Mode::Finals
    }

    fn is_sound(&self) -> bool {
        self.ceiling > 0 && self.dealt <= DAYS
    }

    fn ceiling(&self) -> i16 {
        self.ceiling
    }

    fn upkeep(&self) -> Option<Stats> {
        Some(self.upkeep)
    }

    fn occasions(&self) -> &[Occasion] {
        &self.occasions
    }

    fn deal_calendar(&self, _: &GenZ, rng: &mut SeededRng) -> Vec<(usize, usize)> {
        self.fill_calendar(
            Vec::new(),
            (0..self.occasions.len()).collect(),
            self.dealt,
            rng,
        )
    }
}

impl VariantWording for Finals {
    fn title(&self) -> String {
        "Gen-Z Life · Finals Week".into()
    }

    fn contest_id(&self) -> String {
        <&str>::from(Mode::Finals).into()
    }

    fn next_step(&self, _: &GenZ) -> Option<NextStep> {
        let pitch = "Next, try Semester: four weeks, dilemmas and new cards.";
        Some(NextStep {
            mode: Mode::Semester.into(),
            pitch: pitch.into(),
        })
    }
}

impl VariantCoach for Finals {
    fn scale(&self) -> Scale {
        Scale {
            unit: THRIVING,
            blunder: 0.1,
        }
    }

    fn figure(&self, prospect: Prospect) -> f64 {
        prospect.thrive
    }
}

//! Classic: spin, and go that far. It is the plain race that the other variants change.

use super::{VariantEstimate, VariantRules, VariantWording};
use crate::engine::Contest;
use crate::games::lion::Mode;

/// The Classic variant, which has no numbers of its own.
pub(super) struct Classic;

impl VariantRules for Classic {
    fn mode(&self) -> Mode {
        Mode::Classic
    }

    fn allows_hurrying(&self) -> bool {
        true
    }

    fn offers_late_advisor(&self) -> bool {
        true
    }
}

impl VariantWording for Classic {
    fn title_suffix(&self) -> &'static str {
        ""
    }

    /// No player's score depends on the others, so all races share one leaderboard.
    fn contest(&self, contest: Contest, _: usize) -> Contest {
        contest
    }
}

impl VariantEstimate for Classic {}

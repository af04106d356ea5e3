//! Classic: one week, with no calendar and no nightly costs.

use super::{VariantCoach, VariantRules, VariantWording};
use crate::engine::{NextStep, Scale, Unit};
use crate::games::genz::{GenZ, Mode};

/// The Classic variant, which has no numbers of its own.
pub(super) struct Classic;

impl VariantRules for Classic {
    fn mode(&self) -> Mode {
        Mode::Classic
    }
}

impl VariantWording for Classic {
    fn title(&self) -> String {
        "Gen-Z Life".into()
    }

    fn contest_id(&self) -> String {
        <&str>::from(Mode::Classic).into()
    }

    fn next_step(&self, _: &GenZ) -> Option<NextStep> {
        let pitch = "Next, try Finals Week: a calendar, and bills every night.";
        Some(NextStep {
            mode: Mode::Finals.into(),
            pitch: pitch.into(),
        })
    }
}

impl VariantCoach for Classic {
    /// Good play nearly always thrives here, so the score tells more than that chance does.
    fn scale(&self) -> Scale {
        Scale {
            unit: Unit::Points,
            blunder: 20.0,
        }
    }
}

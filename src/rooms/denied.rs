//! A room's refusals.

use crate::engine::{BadSetup, IllegalMove};
use crate::session::Refusal;

/// Why something was not done, as a sentence for the guest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Denied(pub String);

impl Denied {
    pub(super) fn unless(holds: bool, reason: &str) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self(reason.into()))
        }
    }
}

impl From<BadSetup> for Denied {
    fn from(bad: BadSetup) -> Self {
        Self(bad.0)
    }
}

impl From<std::io::Error> for Denied {
    fn from(error: std::io::Error) -> Self {
        Self(format!("The server's database failed: {error}."))
    }
}

impl From<Denied> for Refusal {
    fn from(denied: Denied) -> Self {
        Self::Illegal(IllegalMove(denied.0))
    }
}

//! Who someone on a server is.

use crate::engine::PersonId;

impl PersonId {
    /// Whoever runs the server.
    pub(crate) const HOST: Self = Self(1);

    pub(crate) fn is_host(self) -> bool {
        self == Self::HOST
    }
}

/// Someone who has been let into a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Guest {
    pub id: PersonId,
    /// No two guests of a server share one.
    pub name: String,
}

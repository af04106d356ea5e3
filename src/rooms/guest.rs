//! Who someone on a server is.

use crate::engine::PersonId;

impl PersonId {
    /// Whoever runs the server.
    pub(crate) const HOST: Self = Self(1);
    /// Stands for a device in a lesson. Nobody has this id, so nothing is stored under it.
    pub(crate) const NOBODY: Self = Self(0);

    pub(crate) fn is_host(self) -> bool {
        self == Self::HOST
    }
}

/// Someone who has been let into a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Guest {
    pub id: PersonId,
    /// No guest can take another's, but a teacher may give one name to pupils of different classes.
    pub name: String,
}

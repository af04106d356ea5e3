//! Who someone on a server is.

use serde::{Deserialize, Serialize};

const HOST: &str = "host";

/// A guest's identity, which never changes and which no other guest is shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GuestId(pub String);

impl GuestId {
    pub(crate) fn host() -> Self {
        Self(HOST.into())
    }

    pub(crate) fn of_key(fingerprint: &[u8]) -> Self {
        Self(
            fingerprint
                .iter()
                .fold("key-".into(), |id, byte| format!("{id}{byte:02x}")),
        )
    }

    /// For a guest who has no key.
    pub(crate) fn keyless(entropy: u128) -> Self {
        Self(format!("code-{entropy:032x}"))
    }

    pub(crate) fn is_host(&self) -> bool {
        self.0 == HOST
    }
}

/// Someone who has been let into a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub id: GuestId,
    /// No two guests of a server share one.
    pub name: String,
}

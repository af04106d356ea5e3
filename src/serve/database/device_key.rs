//! What a device is known by.

use rusqlite::ToSql;
use rusqlite::types::Assign;

/// The hash of a browser's cookie, or of an SSH key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DeviceKey(pub String);

impl DeviceKey {
    /// How the key begins that a code of format 1 is stored as.
    pub(super) const LONG_CODE: &str = "code-";

    pub(crate) fn of_hash(hash: &[u8]) -> Self {
        Self(
            hash.iter()
                .fold("key-".into(), |key, byte| format!("{key}{byte:02x}")),
        )
    }

    pub(super) fn of_long_code(typed: &str) -> Self {
        Self(format!("{}{}", Self::LONG_CODE, typed.to_ascii_lowercase()))
    }
}

impl ToSql for DeviceKey {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(to)
    }
}

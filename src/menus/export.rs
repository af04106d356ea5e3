//! Saving what a player exports.

use crate::store::Store;
use crate::store::disk::{csv_file, write_whole};

/// Writes a file among the player's results, and says where it is or why it is not.
pub(crate) fn save_export(store: &Store, name: &str, text: &str) -> Result<String, String> {
    let path = store.path("results").join(name);
    match write_whole(&path, &csv_file(text)) {
        Ok(()) => Ok(format!("Saved as {}", path.display())),
        Err(error) => Err(format!("Cannot save {}: {error}.", path.display())),
    }
}

//! Solved tables in the cache folder. Each ends with a checksum, and any of them is safe to delete.

use std::path::PathBuf;

use super::disk::write_quickly;
use crate::engine::TableCache;

/// The folder of solved tables.
pub(super) struct TableFiles(pub PathBuf);

impl TableFiles {
    /// Another version may solve another game, so each has its own.
    fn path(&self, name: &str) -> PathBuf {
        self.0
            .join(format!("{name}-{}.bin", env!("CARGO_PKG_VERSION")))
    }
}

impl TableCache for TableFiles {
    fn fetch(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = std::fs::read(self.path(name)).ok()?;
        let sum = bytes.split_off(bytes.len().checked_sub(size_of::<u32>())?);
        (sum == crc32fast::hash(&bytes).to_le_bytes()).then_some(bytes)
    }

    /// Without the file, the next launch is only slower.
    fn keep(&self, name: &str, bytes: &[u8]) {
        _ = write_quickly(
            &self.path(name),
            [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::JobControl;

    #[test]
    fn a_table_is_solved_once_unless_its_file_is_damaged() {
        let home = tempfile::tempdir().unwrap();
        let control = JobControl::with(Some(crate::store::Store::at(home.path()).table_cache()));
        let table = |fresh: f64| control.cached("table", || Ok(vec![fresh; 9])).unwrap()[0];
        assert_eq!([table(1.0), table(2.0)], [1.0, 1.0]);
        let path = TableFiles(home.path().join("cache")).path("table");
        let mut flipped = std::fs::read(&path).unwrap();
        flipped[7] ^= 1;
        for (damaged, fresh) in [(&flipped[..], 3.0), (&flipped[..20], 4.0), (&[], 5.0)] {
            std::fs::write(&path, damaged).unwrap();
            assert_eq!([table(fresh), table(0.0)], [fresh; 2]);
        }
    }
}

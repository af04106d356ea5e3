//! Lock files, which keep two running copies of Recess from writing the same game or table.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::RecordId;

/// The folder of lock files.
#[derive(Clone)]
pub(super) struct Locks(pub PathBuf);

/// The right to write one game or table, held until it is dropped.
pub(super) struct WriteLock(Option<File>);

impl Drop for WriteLock {
    /// Closing is not enough while a process that is being started shares the file.
    fn drop(&mut self) {
        if let Some(file) = &self.0 {
            _ = file.unlock();
        }
    }
}

impl Locks {
    pub(super) fn path(&self, id: &RecordId) -> PathBuf {
        self.0.join(format!("{id}.lock"))
    }

    /// `None` if another copy holds it. Where locks cannot be made, play goes on without one.
    pub(super) fn take(&self, id: &RecordId) -> Option<WriteLock> {
        let file = fs::create_dir_all(&self.0)
            .and_then(|()| File::create(self.path(id)))
            .ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(WriteLock(file)),
        }
    }

    /// Removes a game's or a table's file, unless another copy has it open.
    pub(super) fn remove_file(&self, path: &Path, id: &RecordId) -> io::Result<()> {
        let _lock = self
            .take(id)
            .ok_or_else(|| io::Error::other("it is open in another window"))?;
        fs::remove_file(path)?;
        _ = fs::remove_file(self.path(id));
        Ok(())
    }
}

//! A folder on disk as a player's [`Documents`].

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use super::disk::{read_own, sweep, toml_files, write_quickly, write_whole};
use super::storage::{Documents, WriteLock};
use crate::content::{FileError, Source};
use crate::engine::RecordId;

/// The folders that Recess writes to, inside a data folder.
const WRITTEN: [&str; 6] = ["playing", "tables", "results", "bills", "seeds", "puzzles"];

/// A folder of a local player's files.
pub(super) struct DiskFolder(pub PathBuf);

/// A locked file, which keeps two running copies of Recess from writing the same thing.
struct LockedFile(Option<File>);

impl Drop for LockedFile {
    /// Closing is not enough while a process that is being started shares the file.
    fn drop(&mut self) {
        if let Some(file) = &self.0 {
            _ = file.unlock();
        }
    }
}

impl DiskFolder {
    fn lock_path(&self, id: &RecordId) -> PathBuf {
        self.0.join("locks").join(format!("{id}.lock"))
    }
}

impl Documents for DiskFolder {
    fn path(&self, name: &str) -> PathBuf {
        name.split('/')
            .fold(self.0.clone(), |path, part| path.join(part))
    }

    fn read(&self, name: &str) -> Result<Option<String>, FileError> {
        self.exists(name)
            .then(|| read_own(&self.path(name)))
            .transpose()
    }

    fn read_edited(&self, name: &str) -> Result<Option<Source>, FileError> {
        self.exists(name)
            .then(|| Source::read(&self.path(name)))
            .transpose()
    }

    fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let name =
            |path: &PathBuf| Some(format!("{folder}/{}", path.file_name()?.to_string_lossy()));
        let mut names: Vec<String> = toml_files(&self.path(folder))?
            .iter()
            .filter_map(name)
            .collect();
        names.sort();
        Ok(names)
    }

    /// A link is followed, since settings are often a link into a folder of dotfiles.
    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.path(name);
        write_whole(&path.canonicalize().unwrap_or(path), text)
    }

    fn write_optional(&self, name: &str, text: &str) -> io::Result<()> {
        write_quickly(&self.path(name), text)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path(name))
    }

    /// Where locks cannot be made, play goes on without one.
    fn lock(&self, id: &RecordId) -> Option<WriteLock> {
        let file = fs::create_dir_all(self.0.join("locks"))
            .and_then(|()| File::create(self.lock_path(id)))
            .ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Box::new(LockedFile(file))),
        }
    }

    fn remove_lock(&self, id: &RecordId) {
        _ = fs::remove_file(self.lock_path(id));
    }

    fn sweep(&self) {
        sweep(&self.0);
        for folder in WRITTEN {
            sweep(&self.path(folder));
        }
    }
}

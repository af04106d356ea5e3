//! A folder on disk as a player's [`Documents`].

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::disk::{read_own, sweep, toml_files, write_quickly, write_whole};
use super::storage::{Claim, Documents};
use crate::content::{FileError, Source};
use crate::engine::{RecordId, lock};

/// The folders that Recess writes to, inside a data folder.
const WRITTEN: [&str; 6] = ["playing", "tables", "results", "bills", "seeds", "puzzles"];

/// A folder of a local player's files.
#[derive(Clone)]
pub(super) struct DiskFolder(pub PathBuf);

/// A file that this copy of Recess has locked, until it is dropped.
pub(super) struct LockedFile(File);

impl LockedFile {
    /// Waits for any other copy, which holds a lock only for one write.
    fn new(file: File) -> io::Result<Self> {
        file.lock()?;
        Ok(Self(file))
    }
}

impl Drop for LockedFile {
    /// Closing is not enough while a process that is being started shares the file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

/// A claim that holds for as long as its file has this window's token.
struct ClaimFile {
    path: PathBuf,
    /// It stays open, so that it can be read after the window that took over has removed it.
    /// `None` where it could not be written, and play then goes on unguarded.
    file: Option<Mutex<File>>,
    token: [u8; 16],
}

impl Claim for ClaimFile {
    fn write(&self, write: &mut dyn FnMut() -> io::Result<()>) -> Option<io::Result<()>> {
        let file = self.file.as_ref().map(lock);
        let Some(Ok(mut locked)) = file.as_ref().map(|file| LockedFile::new(file.try_clone()?))
        else {
            return Some(write());
        };
        let mut token = [0; 16];
        let read = locked
            .0
            .rewind()
            .and_then(|()| locked.0.read_exact(&mut token));
        (read.is_err() || token == self.token).then(write)
    }

    fn remove(&self) {
        _ = fs::remove_file(&self.path);
    }
}

impl DiskFolder {
    fn lock_path(&self, name: &str) -> PathBuf {
        self.0.join("locks").join(format!("{name}.claim"))
    }

    /// Keeps other copies of Recess from writing something. `None` where locks cannot be made.
    pub(super) fn lock(&self, name: &str) -> Option<LockedFile> {
        fs::create_dir_all(self.0.join("locks")).ok()?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        options
            .open(self.lock_path(name))
            .and_then(LockedFile::new)
            .ok()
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

    fn claim(&self, id: &RecordId) -> Arc<dyn Claim> {
        let name = id.to_string();
        let token: [u8; 16] = rand::random();
        let file = self.lock(&name).and_then(|mut locked| {
            locked.0.write_all(&token).ok()?;
            locked.0.try_clone().ok()
        });
        Arc::new(ClaimFile {
            path: self.lock_path(&name),
            file: file.map(Mutex::new),
            token,
        })
    }

    fn sweep(&self) {
        sweep(&self.0);
        for folder in WRITTEN {
            sweep(&self.path(folder));
        }
    }
}

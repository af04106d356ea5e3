//! A local player's records on disk. Summaries are kept in memory and on disk, so only changed files are read.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::{fs, io};

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use rayon::prelude::*;

use super::disk::{sync_folder_of, toml_files, write_quickly, write_whole};
use super::storage::{Folder, GameRecords, record_name};
use super::{History, NewRecord, RecordFile, Summary};
use crate::catalogue::GameId;
use crate::content::FileError;
use crate::engine::lock;

/// A file's size and time. If neither has changed, nor has the file.
type SizeAndTime = (u64, Duration);
/// One folder's summaries, by file name.
type FolderSummaries = HashMap<String, (SizeAndTime, Arc<Summary>)>;

/// The `playing` and `finished` folders, with the summary of every record in them.
pub(super) struct RecordFolders {
    data: PathBuf,
    cache: PathBuf,
    /// By [`Folder`]. Each is `None` until it is first needed.
    known: [Mutex<Option<FolderSummaries>>; 2],
}

fn size_and_time(path: &Path) -> Option<SizeAndTime> {
    let metadata = path.metadata().ok()?;
    Some((
        metadata.len(),
        metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?,
    ))
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl RecordFolders {
    pub(super) fn new(data: &Path, cache: &Path) -> Self {
        Self {
            data: data.to_owned(),
            cache: cache.to_owned(),
            known: Default::default(),
        }
    }

    /// A cache made by another version may word things differently, so each has its own.
    fn cache_path(&self, folder: Folder) -> PathBuf {
        let name = format!(
            "{}-{}.json",
            <&str>::from(folder),
            env!("CARGO_PKG_VERSION")
        );
        self.cache.join(name)
    }

    fn cached(&self, folder: Folder) -> Option<FolderSummaries> {
        let mut current: FolderSummaries =
            serde_json::from_slice(&std::fs::read(self.cache_path(folder)).ok()?).ok()?;
        for (name, (_, summary)) in &mut current {
            Arc::make_mut(summary).path = self.folder(folder).join(name);
        }
        Some(current)
    }

    fn summaries(&self, folder: Folder) -> Vec<Result<Arc<Summary>, FileError>> {
        let paths = match toml_files(&self.folder(folder)) {
            Ok(paths) => paths,
            Err(problem) => return vec![Err(problem)],
        };
        let mut slot = lock(&self.known[folder as usize]);
        let mut known = slot
            .take()
            .or_else(|| self.cached(folder))
            .unwrap_or_default();
        let mut current = FolderSummaries::new();
        let mut changed = Vec::new();
        for path in paths {
            let now = size_and_time(&path).unwrap_or_default();
            match known.remove_entry(&file_name(&path)) {
                Some((name, entry)) if entry.0 == now => drop(current.insert(name, entry)),
                _ => changed.push((now, path)),
            }
        }
        let reused = current.len();
        let read: Vec<(SizeAndTime, Result<Summary, FileError>)> = changed
            .into_par_iter()
            .map(|(now, path)| (now, Summary::read(&path)))
            .collect();
        let mut results = Vec::new();
        for (now, summary) in read {
            match summary {
                Ok(summary) => {
                    drop(current.insert(file_name(&summary.path), (now, Arc::new(summary))))
                }

                Err(problem) => results.push(Err(problem)),
            }
        }
        if (current.len() > reused || !known.is_empty())
            && let Ok(text) = serde_json::to_string(&current)
        {
            // Without a cache, the next launch is only slower.
            _ = write_quickly(&self.cache_path(folder), &text);
        }
        results.extend(current.values().map(|(_, summary)| Ok(Arc::clone(summary))));
        *slot = Some(current);
        results
    }
}

impl GameRecords for RecordFolders {
    fn folder(&self, folder: Folder) -> PathBuf {
        self.data.join(<&str>::from(folder))
    }

    fn in_progress(&self) -> Vec<GameId> {
        let named = |path: &PathBuf| GameId::with_id(file_name(path).split('-').next()?);
        let paths = toml_files(&self.folder(Folder::Playing)).unwrap_or_default();
        paths.iter().filter_map(named).collect()
    }

    fn unfinished(&self) -> History {
        History::new(self.summaries(Folder::Playing))
    }

    fn latest_unfinished(&self, count: usize) -> History {
        let mut paths = toml_files(&self.folder(Folder::Playing)).unwrap_or_default();
        paths.sort_by_cached_key(|path| {
            Reverse(file_name(path).split_once('-').map(|(_, id)| id.to_owned()))
        });
        paths.truncate(count);
        // Not in parallel, since the threads may all be busy with the rest of the history.
        let read = paths
            .iter()
            .filter_map(|path| Summary::read(path).ok().map(Arc::new).map(Ok));
        History::new(read.collect::<Vec<_>>())
    }

    fn history(&self) -> History {
        History::new(
            [Folder::Playing, Folder::Finished]
                .into_iter()
                .flat_map(|folder| self.summaries(folder)),
        )
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, path: &Path) -> Result<RecordFile, FileError> {
        RecordFile::read(path)
    }

    fn write(&self, record: &NewRecord) -> io::Result<()> {
        let name = record_name(&record.summary.header);
        let playing = self.folder(Folder::Playing).join(&name);
        write_whole(&playing, &record.text()?)?;
        if record.summary.finished {
            // Written and then moved, so that the game is never in both folders or in neither.
            let finished = self.folder(Folder::Finished).join(&name);
            fs::create_dir_all(self.folder(Folder::Finished))?;
            fs::rename(&playing, &finished)?;
            sync_folder_of(&finished);
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}

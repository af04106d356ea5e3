//! Reading and replacing Recess's own files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::content::{FileError, FileProblem, read_bytes};
use crate::engine::FORMAT;
use crate::text;

const TEMPORARY: &str = ".recess-tmp";
const DRAFT: &str = ".recess-unfinished-";

/// A folder's entries. One that does not exist has none.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let list = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<_>>()
    };
    match list() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(|error| FileProblem::unreadable(&error).in_file(folder)),
    }
}

pub(crate) fn toml_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = entries(folder)?;
    paths.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "toml")
    });
    Ok(paths)
}

/// A file that Recess wrote. Those are UTF-8, so anything else is damage.
pub(super) fn read_own(path: &Path) -> Result<String, FileError> {
    let read = || {
        let text = String::from_utf8(read_bytes(path)?).map_err(|error| {
            let sound =
                String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            FileProblem::at(
                text::line_of(&sound, sound.len()),
                "is damaged, or was not saved as UTF-8",
            )
        })?;
        check_format(&text)?;
        Ok(text)
    };
    read().map_err(|mistake: FileProblem| mistake.in_file(path))
}

/// Replaces a file in one step, so that a kill or a power cut leaves the old text or the new.
pub(crate) fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    replace(path, text.as_bytes(), File::sync_all)?;
    sync_folder_of(path);
    Ok(())
}

/// Replaces a file without waiting for the disk. It is for a file that can be made again.
pub(super) fn write_quickly(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace(path, contents.as_ref(), |_| Ok(()))
}

fn replace(path: &Path, bytes: &[u8], sync: fn(&File) -> io::Result<()>) -> io::Result<()> {
    let permissions = path.metadata().ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other(format!("{} is read-only", path.display())));
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = temporary(folder)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    sync(file.as_file())?;
    file.persist(path)?;
    Ok(())
}

/// Makes a file that must not exist yet, and that only its owner may read. `fill` is given an empty
/// draft, which gets the name only once it is whole and on the disk.
pub(crate) fn make_new_file(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    // It is not hidden, so that whoever deletes their backups sees one that was cut short.
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(DRAFT);
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .tempfile_in(path.parent().unwrap_or(&path))?;
    fill(draft.path())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(&path)?;
    sync_folder_of(&path);
    Ok(())
}

/// A new file, locked so that [`sweep`] leaves it alone.
fn temporary(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let create = || {
        tempfile::Builder::new()
            .prefix(TEMPORARY)
            .tempfile_in(folder)
    };
    loop {
        let file = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
        // A sweep may have come between the making and the locking.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
}

/// Makes a rename last. Not every system can open a folder, and the file is whole either way.
pub(super) fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        _ = folder.sync_all();
    }
}

/// Removes the temporary files that killed copies left behind.
pub(crate) fn sweep(folder: &Path) {
    for path in entries(folder).unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if (name.starts_with(TEMPORARY) || name.contains(DRAFT))
            && let Ok(file) = File::open(&path)
            && file.try_lock().is_ok()
        {
            _ = fs::remove_file(&path);
        }
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileProblem> {
    toml::from_str(text).map_err(|error| FileProblem::in_toml(text, &error))
}

pub(crate) fn toml_text(value: &impl Serialize) -> io::Result<String> {
    toml::to_string(value).map_err(io::Error::other)
}

/// Refuses a file from a newer version, before any of its other contents can confuse the reader.
pub(crate) fn check_format(text: &str) -> Result<(), FileProblem> {
    let version = text.lines().find_map(|line| {
        let key = line.trim_start_matches('\u{feff}').trim();
        let value = key.strip_prefix("format")?.trim_start().strip_prefix('=')?;
        value.split('#').next()?.trim().parse::<u64>().ok()
    });
    match version {
        Some(version) if version > FORMAT.into() => Err(FileProblem::new(format!(
            "is from a newer version of Recess (format {version})"
        ))),
        _ => Ok(()),
    }
}

/// What to tell the player when a save fails.
pub(super) fn not_saving(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::Other => format!("Not saving: {error}"),
        kind => format!("Not saving: {kind}"),
    }
}

/// Lines as a text file for people to read.
pub(crate) fn text_file(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| line.replace(text::is_unsafe, "") + "\n")
        .collect()
}

/// CSV with a byte-order mark, without which Excel garbles accents.
pub(crate) fn csv_file(csv: &str) -> String {
    format!("\u{feff}{csv}")
}

//! Several lines that are typed or pasted, or one that names a file.

use std::path::PathBuf;

use crate::content::{self, FileError, Source};

/// The file that a lone line names.
pub(crate) fn named_file(typed: &str) -> Option<PathBuf> {
    let path = content::typed_path(typed.trim()).ok();
    path.filter(|path| !typed.trim().contains('\n') && path.is_file())
}

/// The file that is named, or else the lines themselves, under a name for messages.
pub(super) fn source(typed: &str, name: &str) -> Result<Source, FileError> {
    match named_file(typed) {
        Some(path) => Source::read(&path),
        None => Ok(Source::typed(name, typed.to_owned())),
    }
}

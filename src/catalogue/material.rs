//! The packs and word lists that options name, read from disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{AnyGame, Options};
use crate::assets;
use crate::content::{self, FileError, Mistake};
use crate::games::hangman::{self, Words};
use crate::games::lion::{self, BuiltInPack, PackChoice, PackFolder};

fn typed(path: &str) -> Result<PathBuf, FileError> {
    if path.trim().is_empty() {
        return Err(Mistake::new("type where it is").in_file(Path::new("No path given")));
    }
    Ok(content::typed_path(path))
}

fn folder(path: &Path) -> PackFolder {
    let name = path.file_name().unwrap_or(path.as_os_str());
    PackFolder { name: name.to_string_lossy().into(), path: path.to_string_lossy().into() }
}

fn read_pack(params: &mut lion::Params, path: &Path) -> Result<Vec<String>, FileError> {
    let mut loaded = content::read_pack(path)?;
    loaded.notices.extend(loaded.value.overflow());
    params.pack.read = Some(Arc::new(loaded.value));
    Ok(loaded.notices)
}

fn load_pack(params: &mut lion::Params) -> Result<Vec<String>, FileError> {
    let files = match &params.choice {
        PackChoice::Offered(folder) => return read_pack(params, &PathBuf::from(&folder.path)),
        PackChoice::Typed => return read_pack(params, &typed(&params.pack.path)?),
        PackChoice::BuiltIn(BuiltInPack::Savannah) => &assets::SAVANNAH,
        PackChoice::BuiltIn(BuiltInPack::DeepSea) => &assets::DEEP_SEA,
    };
    params.pack.read = Some(Arc::new(content::built_in_pack(files)));
    Ok(Vec::new())
}

fn read_words(params: &mut hangman::Params, path: &Path) -> Result<Vec<String>, FileError> {
    let mut loaded = content::read_words(path)?;
    let listed = |word| hangman::Listed { word, clue: None, category: None };
    params.own.read = Some(Arc::new(loaded.value.into_iter().map(listed).collect()));
    loaded.notices.extend(params.overflow());
    Ok(loaded.notices)
}

impl Options {
    /// Offers these packs by name, in a game that has packs.
    pub(crate) fn offer_packs(&mut self, folders: impl FnOnce() -> Vec<PathBuf>) {
        if let AnyGame::Lion(params) = &mut self.params {
            params.offered = folders().iter().map(|path| folder(path)).collect();
        }
    }

    /// Chooses the game's kind of file, and reads it. The folder `deep-sea` is the built-in pack.
    pub(crate) fn bring(&mut self, path: &Path) -> Result<(), FileError> {
        match &mut self.params {
            AnyGame::Lion(params) if path == Path::new("deep-sea") && !path.exists() => {
                params.choice = PackChoice::BuiltIn(BuiltInPack::DeepSea);
                params.pack.read = None;
            }
            AnyGame::Lion(params) => {
                params.offered.insert(0, folder(path));
                params.choice = PackChoice::Offered(folder(path));
                self.notices = read_pack(params, path)?;
            }
            AnyGame::Hangman(params) => {
                params.words = Words::Own;
                params.own.path = path.to_string_lossy().into();
                self.notices = read_words(params, path)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads the pack or the word list that the game will use, unless that has been done.
    pub(crate) fn load(&mut self) -> Result<(), FileError> {
        match &mut self.params {
            AnyGame::Lion(params) if params.pack.read.is_none() => {
                self.notices = load_pack(params)?
            }
            AnyGame::Hangman(params) if params.uses_own_list() && params.own.read.is_none() => {
                self.notices = read_words(params, &typed(&params.own.path)?)?;
            }
            _ => {}
        }
        Ok(())
    }
}

//! A server's rooms on disk. Each is a folder, with `room.toml` and its games' own records.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{entries, parse, read_own, toml_text, write_whole};
use super::{ServerDir, Store};
use crate::content::FileError;
use crate::engine::Seed;

const FOLDER: &str = "rooms";
const FILE: &str = "room.toml";

/// One short word, such as `otter-42`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RoomCode(String);

impl RoomCode {
    pub(crate) fn fresh() -> Self {
        let sayable = Seed::sayable(rand::random()).to_string();
        Self(sayable.split_once('-').map_or("", |(_, rest)| rest).into())
    }

    /// Case and spacing are ignored, as in a seed. It need not be any room's.
    pub(crate) fn typed(text: &str) -> Self {
        Self(Seed::new(text).to_string())
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl ServerDir {
    pub(crate) fn room_codes(&self) -> Vec<RoomCode> {
        let mut folders = entries(&self.folder.join(FOLDER)).unwrap_or_default();
        folders.retain(|folder| folder.join(FILE).exists());
        folders
            .iter()
            .filter_map(|folder| Some(RoomCode(folder.file_name()?.to_str()?.into())))
            .collect()
    }

    pub(crate) fn room_store(self: &Arc<Self>, code: &RoomCode) -> Store {
        self.store_at(FOLDER, &code.0)
    }
}

/// These are for a room's store.
impl Store {
    pub(crate) fn has_room(&self) -> bool {
        self.data.exists()
    }

    pub(crate) fn read_room<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let path = self.data.join(FILE);
        parse(&read_own(&path)?).map_err(|mistake| mistake.in_file(&path))
    }

    pub(crate) fn write_room(&self, room: &impl Serialize) -> io::Result<()> {
        write_whole(&self.data.join(FILE), &toml_text(room)?)
    }

    /// The time since anything was last written.
    pub(crate) fn room_idle(&self) -> Duration {
        let idle =
            |name: &str| self.data.join(name).metadata().ok()?.modified().ok()?.elapsed().ok();
        [FILE, "playing"].into_iter().filter_map(idle).min().unwrap_or_default()
    }

    pub(crate) fn remove_room(&self) {
        // The file goes first, so that half a room is never read.
        _ = fs::remove_file(self.data.join(FILE));
        _ = fs::remove_dir_all(&self.data);
    }
}

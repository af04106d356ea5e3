//! A server's rooms on disk. Each is a folder, with `room.toml` and its games' own records.

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{entries, parse, read_own, sweep_data, toml_text, write_whole};
use super::{Clock, DataDir, Games, Owner, ServerDir};
use crate::content::FileError;
use crate::engine::Seed;

const FOLDER: &str = "rooms";
const FILE: &str = "room.toml";

/// The name of a room, such as `otter-42`.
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

    pub(crate) fn room_dir(&self, code: &RoomCode) -> RoomDir {
        let path = self.folder.join(FOLDER).join(&code.0);
        RoomDir {
            games: Games::new(DataDir::new(&path, Owner::Guest, Clock::System)),
            path,
        }
    }
}

/// One room's folder.
pub(crate) struct RoomDir {
    path: PathBuf,
    pub games: Games,
}

impl RoomDir {
    pub(crate) fn sweep(&self) {
        sweep_data(&self.path);
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.exists()
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        let path = self.path.join(FILE);
        parse(&read_own(&path)?).map_err(|mistake| mistake.in_file(&path))
    }

    pub(crate) fn write(&self, room: &impl Serialize) -> io::Result<()> {
        write_whole(&self.path.join(FILE), &toml_text(room)?)
    }

    /// The time since anything was last written.
    pub(crate) fn idle_time(&self) -> Duration {
        let idle = |name: &str| {
            self.path
                .join(name)
                .metadata()
                .ok()?
                .modified()
                .ok()?
                .elapsed()
                .ok()
        };
        [FILE, "playing"]
            .into_iter()
            .filter_map(idle)
            .min()
            .unwrap_or_default()
    }

    pub(crate) fn remove(&self) {
        // The file goes first, so that half a room is never read.
        _ = fs::remove_file(self.path.join(FILE));
        _ = fs::remove_dir_all(&self.path);
    }
}

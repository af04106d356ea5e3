//! The host's word lists, and what the host can do about a guest.

use std::io;

use super::Guest;
use crate::catalogue::HostFile;
use crate::engine::PersonId;

/// Stores word lists, and changes guests at the host's word.
pub(crate) trait Desk: Send + Sync {
    /// The latest first.
    fn lists(&self) -> io::Result<Vec<SavedList>>;
    /// A list that is shared takes the place of any other that was.
    fn save_list(&self, list: &SavedList) -> io::Result<()>;
    fn delete_list(&self, name: &str) -> io::Result<()>;

    /// Everyone who has stored something and is in no class, in the order of their names.
    fn guests(&self) -> io::Result<Vec<Guest>>;
    /// Deletes all that is stored of a guest, and their name from other people's records.
    fn delete_guest(&self, guest: PersonId) -> io::Result<()>;
    fn rename_guest(&self, guest: PersonId, name: &str) -> io::Result<()>;
    /// The code that lets a guest in on another device.
    fn code_of(&self, guest: PersonId) -> io::Result<String>;
    /// Gives a guest a new code, and signs them out of every device.
    fn revoke_code(&self, guest: PersonId) -> io::Result<()>;
    /// A ban also ends the guests' visits.
    fn set_banned(&self, guests: &[PersonId], is_banned: bool) -> io::Result<()>;
    fn banned(&self) -> io::Result<Vec<Guest>>;
    /// A guest as they are now called, unless they are banned or have been deleted.
    fn admitted(&self, guest: PersonId) -> io::Result<Option<Guest>>;
}

/// A word list that is kept by name.
#[derive(Clone)]
pub(crate) struct SavedList {
    pub name: String,
    pub file: HostFile,
    /// Whether guests may play it as they like.
    pub is_shared: bool,
}

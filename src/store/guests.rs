//! Everyone who has visited a server.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::disk::{entries, parse, read_own, toml_text, write_whole};
use crate::engine::{FORMAT, LONGEST_NAME, Seed, lock};
use crate::text;

/// The most guests that a server remembers.
const MOST_GUESTS: usize = 10_000;
const KEYLESS: &str = "code-";
const HOST: &str = "host";

/// Who someone has proved to be. It is safe in a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GuestId(String);

impl GuestId {
    pub(crate) fn host() -> Self {
        Self(HOST.into())
    }

    pub(crate) fn of_key(fingerprint: &[u8]) -> Self {
        Self(
            fingerprint
                .iter()
                .fold("key-".into(), |id, byte| format!("{id}{byte:02x}")),
        )
    }

    /// For a guest who has no key.
    pub(crate) fn of_code(code: u128) -> Self {
        Self(format!("{KEYLESS}{code:032x}"))
    }

    /// What a guest with no key gives, to be known again.
    pub(crate) fn code(&self) -> Option<&str> {
        self.0.strip_prefix(KEYLESS)
    }

    pub(crate) fn is_host(&self) -> bool {
        self.0 == HOST
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Someone who has been let into a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub id: GuestId,
    /// No two guests of a server share one.
    pub name: String,
}

/// The contents of `guest.toml`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Profile {
    format: u32,
    name: String,
    /// The last pass phrase that they gave.
    phrase: Option<Seed>,
}

/// Every guest's name, and the pass phrase that they last gave.
pub(crate) struct GuestList {
    folder: PathBuf,
    profiles: Mutex<HashMap<GuestId, Profile>>,
}

impl GuestList {
    /// A guest whose profile is damaged is met as new, and keeps their games.
    pub(super) fn read(folder: PathBuf) -> Self {
        let profile = |home: PathBuf| {
            let id = GuestId(home.file_name()?.to_str()?.into());
            Some((id, parse(&read_own(&home.join("guest.toml")).ok()?).ok()?))
        };
        let profiles = entries(&folder)
            .unwrap_or_default()
            .into_iter()
            .filter_map(profile)
            .collect();
        Self {
            folder,
            profiles: Mutex::new(profiles),
        }
    }

    /// All but the host, whose own games are shown to nobody.
    pub(super) fn all(&self) -> Vec<Guest> {
        let profiles = lock(&self.profiles);
        let guests = profiles.iter().filter(|(id, _)| !id.is_host());
        guests
            .map(|(id, profile)| Guest {
                id: id.clone(),
                name: profile.name.clone(),
            })
            .collect()
    }

    pub(crate) fn knows(&self, id: &GuestId) -> bool {
        lock(&self.profiles).contains_key(id)
    }

    pub(crate) fn has_given(&self, id: &GuestId, phrase: &Seed) -> bool {
        lock(&self.profiles)
            .get(id)
            .is_some_and(|profile| profile.phrase.as_ref() == Some(phrase))
    }

    /// Notes a visit. A guest keeps the name of their first, since records are kept by name.
    pub(crate) fn admit(
        &self,
        id: GuestId,
        wanted: &str,
        phrase: Option<&Seed>,
    ) -> io::Result<Guest> {
        let mut profiles = lock(&self.profiles);
        let known = profiles.get(&id).cloned();
        let mut profile = match &known {
            Some(profile) => profile.clone(),
            None if profiles.len() >= MOST_GUESTS => {
                return Err(io::Error::other("it has no room for new guests"));
            }
            None => Profile {
                format: FORMAT,
                name: free_name(wanted, &profiles),
                phrase: None,
            },
        };
        profile.phrase = phrase.cloned().or(profile.phrase);
        profiles.insert(id.clone(), profile.clone());
        drop(profiles);
        if known.as_ref() != Some(&profile) {
            let text = toml_text(&profile)?;
            write_whole(&self.folder.join(id.as_str()).join("guest.toml"), &text)
                .map_err(|error| error.kind())?;
        }
        Ok(Guest {
            id,
            name: profile.name,
        })
    }
}

/// The name with a capital, and a number after it if it is taken.
fn free_name(wanted: &str, profiles: &HashMap<GuestId, Profile>) -> String {
    let wanted = text::clean(wanted);
    let mut letters = wanted.chars();
    let name: String = letters.next().map_or("Guest".into(), |first| {
        [text::capital(first)].into_iter().chain(letters).collect()
    });
    let is_free = |name: &String| {
        let name = name.to_lowercase();
        let is_computers = name == "computer" || name.starts_with("bot ") && name.len() == 5;
        !is_computers
            && profiles
                .values()
                .all(|profile| profile.name.to_lowercase() != name)
    };
    let numbered = |number: usize| {
        let suffix = if number == 1 {
            String::new()
        } else {
            format!(" {number}")
        };
        text::clip(&name, LONGEST_NAME - suffix.len()) + &suffix
    };
    (1..).map(numbered).find(is_free).unwrap_or(name.clone())
}

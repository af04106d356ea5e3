//! Which first-time tips have been seen.

use serde::{Deserialize, Serialize};

use super::{Store, parse, write_whole};
use crate::content::read_text;
use crate::engine::FORMAT;

#[derive(Default, Serialize, Deserialize)]
struct Seen {
    format: u32,
    tips: Vec<String>,
}

impl Store {
    fn seen(&self) -> Option<Seen> {
        let path = self.data.join("seen.toml");
        let read =
            || parse::<Seen>(&read_text(&path).ok()?).ok().filter(|seen| seen.format <= FORMAT);
        if path.exists() { read() } else { Some(Seen::default()) }
    }

    pub(crate) fn has_seen_tips(&self, name: &str) -> bool {
        self.seen().is_none_or(|seen| seen.tips.iter().any(|other| other == name))
    }

    /// Notes that a game's tips were seen or, with `None`, that none were. If this cannot be
    /// written, the worst result is a tip shown twice.
    pub(crate) fn note_tips(&self, name: Option<&str>) {
        let Some(mut seen) = self.seen() else { return };
        seen.tips.retain(|other| name.is_some_and(|name| name != other));
        seen.tips.extend(name.map(String::from));
        let text = toml::to_string(&Seen { format: FORMAT, ..seen }).unwrap_or_default();
        _ = write_whole(&self.data.join("seen.toml"), &text);
    }
}

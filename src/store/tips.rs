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

    /// Whether these tips have yet to be shown. From now on they count as seen.
    pub(crate) fn first_sight(&self, name: &str) -> bool {
        let unseen = self.seen().filter(|seen| seen.tips.iter().all(|other| other != name));
        let Some(Seen { mut tips, .. }) = unseen else { return false };
        tips.push(name.into());
        self.write_seen(tips);
        true
    }

    pub(crate) fn forget_tips(&self) {
        if self.seen().is_some() {
            self.write_seen(Vec::new());
        }
    }

    /// If this fails, the worst result is a tip shown twice.
    fn write_seen(&self, tips: Vec<String>) {
        let text = toml::to_string(&Seen { format: FORMAT, tips }).unwrap_or_default();
        _ = write_whole(&self.data.join("seen.toml"), &text);
    }
}

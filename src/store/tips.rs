//! Which first-time tips have been seen.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::disk::{parse, toml_text};
use super::storage::Documents;
use crate::catalogue::Guide;
use crate::engine::FORMAT;

const FILE: &str = "seen.toml";

/// The contents of `seen.toml`.
#[derive(Default, Serialize, Deserialize)]
struct Seen {
    format: u32,
    tips: Vec<String>,
}

/// The full screen and plain text teach different things, so each has its own first time.
#[derive(Clone, Copy)]
pub(crate) enum Tips {
    FullScreen,
    Plain,
}

/// The tips that a player has seen.
#[derive(Clone)]
pub(crate) struct SeenTips(pub(super) Arc<dyn Documents>);

impl SeenTips {
    fn seen(&self) -> Option<Seen> {
        match self.0.read(FILE).ok()? {
            Some(text) => parse(&text).ok(),
            None => Some(Seen::default()),
        }
    }

    /// Whether these tips have yet to be shown. From now on they count as seen.
    pub(crate) fn take_unseen(&self, guide: &Guide, tips: Tips) -> bool {
        // A file may note them by name instead of by id.
        let [id, name] = match tips {
            Tips::FullScreen => [guide.id.clone(), guide.name.clone()],
            Tips::Plain => [
                format!("{}/plain", guide.id),
                format!("{} in plain text", guide.name),
            ],
        };
        let unseen = self
            .seen()
            .filter(|seen| !seen.tips.contains(&id) && !seen.tips.contains(&name));
        let Some(Seen { mut tips, .. }) = unseen else {
            return false;
        };
        tips.push(id);
        self.write_seen(tips);
        true
    }

    /// Whether the player has yet to be asked for their name. From now on they count as asked.
    pub(crate) fn take_name_question(&self) -> bool {
        const ID: &str = "name";
        let Some(Seen { mut tips, .. }) = self
            .seen()
            .filter(|seen| !seen.tips.iter().any(|tip| tip == ID))
        else {
            return false;
        };
        tips.push(ID.into());
        self.write_seen(tips);
        true
    }

    pub(crate) fn forget_all(&self) {
        if self.seen().is_some() {
            self.write_seen(Vec::new());
        }
    }

    /// If this fails, the worst result is a tip shown twice.
    fn write_seen(&self, tips: Vec<String>) {
        let text = toml_text(&Seen {
            format: FORMAT,
            tips,
        })
        .unwrap_or_default();
        _ = self.0.write_optional(FILE, &text);
    }
}

//! What players read about each game and tool, from `assets/guides.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets::{self, Picture};

#[derive(Debug, Deserialize)]
pub(crate) struct Guide {
    pub name: String,
    pub art: Picture,
    pub players: String,
    pub pitch: String,
    pub rules: Vec<String>,
    /// Shown the first time that it is opened.
    pub tips: Vec<String>,
    /// The default first, in the order of the game's own list.
    #[serde(default)]
    pub modes: Vec<Mode>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Mode {
    pub id: String,
    pub name: String,
    pub pitch: String,
}

impl Guide {
    pub(crate) fn nickname() -> &'static Self {
        Self::of("nickname")
    }

    pub(crate) fn tip() -> &'static Self {
        Self::of("tip")
    }

    pub(super) fn of(id: &str) -> &'static Self {
        static ALL: LazyLock<BTreeMap<String, Guide>> = LazyLock::new(|| {
            toml::from_str(assets::GUIDES).expect("the built-in guides are valid")
        });
        &ALL[id]
    }
}

//! What players read about each game and tool, from `assets/guides.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::assets::{self, Picture};

/// The name, picture, rules and tips of one game or tool.
#[derive(Debug, Deserialize)]
pub(crate) struct Guide {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub art: Picture,
    pub players: String,
    pub pitch: String,
    pub rules: Vec<String>,
    /// Shown the first time that the game or tool is opened. `{roll}` stands for how that command
    /// is given.
    pub tips: Vec<String>,

    #[serde(default)]
    pub modes: Vec<Mode>,
}

/// The name and description of one of a game's modes.
#[derive(Debug, Deserialize)]
pub(crate) struct Mode {
    pub id: String,
    pub name: String,
    pub pitch: String,
    /// About how long a game takes.
    pub minutes: usize,
    /// Replaces the game's rules, where the mode has its own.
    rules: Option<Vec<String>>,
    /// Follows the game's rules, in this mode only.
    extra_rule: Option<String>,
    /// Replaces the game's tips, where those would mislead in this mode.
    pub tips: Option<Vec<String>>,
}

impl Guide {
    pub(crate) fn rules_for(&self, mode: &str) -> &[String] {
        self.mode(mode).rules.as_ref().unwrap_or(&self.rules)
    }

    pub(crate) fn tips_for(&self, mode: &str) -> &[String] {
        self.mode(mode).tips.as_ref().unwrap_or(&self.tips)
    }

    /// The program as a whole.
    pub(crate) fn recess() -> &'static Self {
        Self::of("recess")
    }

    pub(crate) fn nickname() -> &'static Self {
        Self::of("nickname")
    }

    pub(crate) fn tip() -> &'static Self {
        Self::of("tip")
    }

    pub(crate) fn mode(&self, id: &str) -> &Mode {
        self.modes
            .iter()
            .find(|mode| mode.id == id)
            .expect("every mode has its words in the guide")
    }

    pub(super) fn of(id: &str) -> &'static Self {
        static ALL: LazyLock<BTreeMap<String, Guide>> = LazyLock::new(|| {
            let mut guides: BTreeMap<String, Guide> =
                toml::from_str(assets::GUIDES).expect("the built-in guides are valid");
            for (id, guide) in &mut guides {
                guide.id.clone_from(id);
                for mode in &mut guide.modes {
                    if let Some(rule) = mode.extra_rule.take() {
                        mode.rules = Some([guide.rules.clone(), vec![rule]].concat());
                    }
                }
            }
            guides
        });
        &ALL[id]
    }
}

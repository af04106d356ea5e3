//! What all of plain text shares.

use std::any::Any;

use crate::menus::Multiplayer;
use crate::store::{Config, Store};

/// One player's store and settings, and their server if they have one.
pub(crate) struct Context {
    pub(super) store: Store,
    pub(super) config: Config,
    /// The settings as the file has them, which is behind `config` while saving fails.
    saved_config: Config,
    pub(super) multiplayer: Multiplayer,
    /// A server that was started from here. Dropping it stops it.
    pub(super) server: Option<Box<dyn Any>>,
}

impl Context {
    pub(crate) fn new(store: Store, config: Config, multiplayer: Multiplayer) -> Self {
        Self {
            store,
            saved_config: config.clone(),
            config,
            multiplayer,
            server: None,
        }
    }

    /// Changes the settings and saves them. If they cannot be saved, they last until Recess ends.
    pub(super) fn configure(&mut self, change: impl FnOnce(&mut Config)) -> Result<(), String> {
        change(&mut self.config);
        self.store
            .settings
            .catch_up(&mut self.saved_config, &self.config)
    }
}

//! The daily challenge: one seed for each game and date.

use jiff::civil::Date;

use super::{Config, History, Store, Summary};
use crate::catalogue::{GameId, Options};

/// How a player stands with one game's daily challenge.
pub(crate) enum Daily {
    Open(Box<Options>, Date),
    Tried(Box<Summary>),
}

impl Store {
    /// Today's challenge, or the player's first try at it.
    pub(crate) fn daily(
        &self,
        history: &History,
        game: GameId,
        config: &Config,
        name: &str,
    ) -> Daily {
        let today = self.now().date();
        if let Some(tried) = history.daily(game, name, today) {
            return Daily::Tried(Box::new(tried.clone()));
        }
        let mut options = self.options(game, config);
        options.names[0] = name.into();
        options.seed = format!("daily-{today}");
        // Classic weeks differ only in their mishaps.
        options.mode = usize::from(game == GameId::Genz);
        Daily::Open(Box::new(options), today)
    }
}

//! What can be done with a saved game.

use strum::VariantArray;

use crate::catalogue::GameId;
use crate::store::{History, Store, Summary};

/// Asked before a review of an unfinished game, or a branch from one.
pub(crate) const PEEKING: &str = "This game is not over. If you go on, it counts as assisted and stays off the leaderboards. Go on?";

/// Something to do with a saved game.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub(crate) enum GameTask {
    /// Goes on with it, or shows how it ended.
    Open,
    Replay,
    Review,
    Delete,
}

impl GameTask {
    pub(crate) fn word(self, game: &Summary) -> &'static str {
        match self {
            Self::Open if game.finished => "result",
            Self::Open => "continue",
            Self::Replay => "replay",
            Self::Review => "review",
            Self::Delete => "delete",
        }
    }

    /// What must be agreed to first.
    pub(crate) fn question(self, game: &Summary, store: &Store) -> Option<String> {
        match self {
            Self::Open | Self::Replay => None,
            Self::Review => (!game.finished && !game.header.assisted).then(|| PEEKING.into()),
            // There is no point in asking, when the answer is to be a refusal.
            Self::Delete if store.games.why_kept(game).is_some() => None,
            Self::Delete => Some(format!(
                "Delete this game of {}? It leaves the records too, and cannot be brought back.",
                game.title
            )),
        }
    }
}

/// Leaves out other players' tries at today's challenges, while they would spoil the present player's.
pub(crate) fn hide_spoilers(history: &mut History, store: &Store) {
    let (present, today) = (store.players.present().id, store.clock.today());
    let is_done = |game: GameId| {
        history
            .daily(game, present, today)
            .is_some_and(|own| own.finished)
    };
    let to_play: Vec<GameId> = GameId::ALL
        .into_iter()
        .filter(|&game| !is_done(game))
        .collect();
    history.games.retain(|summary| {
        summary.header.daily != Some(today)
            || summary.person(present).is_some()
            || !to_play.contains(&summary.game)
    });
}

/// Says that it is done, or why it is not.
pub(crate) fn delete(store: &Store, game: &Summary) -> Result<&'static str, String> {
    if let Some(why) = store.games.why_kept(game) {
        return Err(why.into());
    }
    match store.games.delete(game) {
        Ok(()) => Ok("Deleted."),
        Err(error) => Err(format!("It cannot be deleted: {error}.")),
    }
}

/// When and how a game was played.
pub(crate) fn facts(summary: &Summary) -> String {
    let header = &summary.header;
    let seed = if summary.finished || header.open_seed().is_some() {
        format!("seed {}", header.seed)
    } else {
        "secret seed".into()
    };
    let mut facts = vec![
        header.date.strftime("%Y-%m-%d %H:%M").to_string(),
        summary.mode.clone(),
        seed,
    ];
    facts.extend(header.daily.map(|_| "daily".into()));
    facts.extend(header.unranked().map(String::from));
    facts.join(" · ")
}

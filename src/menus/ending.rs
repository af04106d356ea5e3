//! What follows a finished game.

use crate::catalogue::Options;
use crate::engine::{Header, Rival, Wording};
use crate::session::Start;
use crate::store::Store;

/// Whether the next step is more of the same mode, such as a student's next year.
pub(crate) fn has_sequel(game: &impl Wording) -> bool {
    game.next_step()
        .is_some_and(|step| step.mode == game.mode())
}

/// Another game with the same options and fresh luck, against the next rival if one has been reached.
pub(crate) fn again(
    mut options: Box<Options>,
    game: &impl Wording,
    new_rival: Option<Rival>,
    store: &Store,
) -> Start {
    options.seed.clear();
    // The player may have given their name since.
    if options.seating().names[0].is_empty() {
        options.name(&store.players.seat_names());
    }
    if has_sequel(game) {
        let player = store.players.named_or_present(&options.seating().names[0]);
        store.games.history().unlock(&mut options, player.id);
    }
    if let Some(rival) = new_rival {
        options.choose_rival(rival);
        options.seating().has_chosen_rival = false;
    }
    Start::New(options)
}

/// The seed, and why the game is on no leaderboard if it is not.
pub(crate) fn small_print(header: &Header) -> Vec<String> {
    let unranked = header
        .unranked()
        .map(|why| format!("Not on the leaderboard: {why}."));
    [format!("The seed was {}.", header.seed)]
        .into_iter()
        .chain(unranked)
        .collect()
}

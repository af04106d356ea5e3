//! Bringing a stored room back.

use std::io;
use std::sync::Arc;

use super::game::RoomGame;
use super::open_room::OpenRoom;
use super::room::Room;
use super::shared::Shared;
use super::storage::StoredGame;
use super::{RoomCode, RoomKind};
use crate::catalogue::{HostFiles, with_game};
use crate::content::FileError;
use crate::engine::{PersonId, Seat};

/// Why a stored room could not be brought back. Nothing of it is changed.
#[derive(Debug, thiserror::Error)]
pub(super) enum LoadError {
    /// It may work next time.
    #[error(transparent)]
    Storage(io::Error),
    #[error("{0}")]
    Damaged(String),
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::InvalidData => Self::Damaged(error.to_string()),
            _ => Self::Storage(error),
        }
    }
}

/// `None` if there is no such room. It stores nothing, so it may be thrown away.
pub(super) fn load(code: &RoomCode, shared: &Arc<Shared>) -> Result<Option<OpenRoom>, LoadError> {
    let Some(record) = shared.storage.room(code)? else {
        return Ok(None);
    };
    let host_file = match (
        &record.host_file,
        shared.host_files.for_game(record.options.game),
    ) {
        (None, _) => None,
        (Some(id), Some(file)) if *id == file.id => Some(file.clone()),
        (Some(id), _) => Some(shared.storage.host_file(id)?),
    };
    let stored = record
        .round
        .as_ref()
        .map(|round| shared.storage.games(&round.seed))
        .transpose()?;
    let mut room = Room::new(record, HostFiles(Vec::from_iter(host_file)), shared);
    let mut damaged: Vec<(PersonId, FileError)> = Vec::new();
    for game in stored.unwrap_or_default() {
        match replay(&room, &game) {
            Ok(game) => room.games.push(game),
            Err(problem) if room.record.options.kind == RoomKind::Table => {
                return Err(LoadError::Damaged(format!(
                    "its game {} cannot be read",
                    problem.path.display()
                )));
            }
            Err(problem) => damaged.extend(game.owners.first().map(|&racer| (racer, problem))),
        }
    }
    for (racer, problem) in damaged {
        restart_racer(&mut room, racer, &problem)?;
    }
    Ok(Some(OpenRoom::new(room)))
}

fn replay(room: &Room, stored: &StoredGame) -> Result<RoomGame, FileError> {
    let file = stored.file.as_ref().map_err(Clone::clone)?;
    let workers = room.workers(
        stored
            .owners
            .first()
            .copied()
            .unwrap_or(room.record.opener.id),
    );
    let mut game = with_game!(room.record.options.game, G => {
        let mut game = file.replay::<G>()?;
        game.play_chance_moves();
        RoomGame::new(game, &workers)
    });
    game.is_stored = true;
    Ok(game)
}

/// A racer whose record is damaged starts again, unranked since they have seen some of the luck.
fn restart_racer(room: &mut Room, racer: PersonId, problem: &FileError) -> Result<(), LoadError> {
    let Some(member) = room
        .record
        .member(racer)
        .filter(|_| room.seat_of(racer).is_none())
    else {
        return Ok(());
    };
    room.shared.storage.log(&format!(
        "In room {}, the game {} cannot be read, and is left as it is.",
        room.record.code,
        problem.path.display()
    ));
    let mut game = room
        .begin_race_game(member)
        .map_err(|why| LoadError::Damaged(why.0))?;
    game.mark_assisted();
    // A race that is over stays over.
    if room.record.is_filed() {
        _ = game.resign(Seat(0));
    }
    room.games.push(game);
    Ok(())
}

//! Bringing a stored room back.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::RoomCode;
use super::game::RoomGame;
use super::open_room::OpenRoom;
use super::record::{Member, RoomRecord};
use super::room::{Room, Shared};
use crate::catalogue::{HostFiles, with_game};
use crate::content::FileError;
use crate::engine::RecordId;
use crate::store::RecordFile;
use crate::store::disk::{check_format, parse};

/// Why a stored room could not be brought back. Nothing of it is changed.
#[derive(Debug, thiserror::Error)]
pub(super) enum LoadError {
    /// It may work next time.
    #[error(transparent)]
    Storage(#[from] io::Error),
    #[error("{0}")]
    Damaged(String),
}

/// `None` if there is no such room.
pub(super) fn load(code: &RoomCode, shared: &Arc<Shared>) -> Result<Option<OpenRoom>, LoadError> {
    let Some(text) = shared.storage.room(code)? else {
        return Ok(None);
    };
    let mut record: RoomRecord =
        check_format(&text)
            .and_then(|()| parse(&text))
            .map_err(|problem| {
                LoadError::Damaged(problem.in_file(Path::new("room.toml")).to_string())
            })?;
    let is_imported = record.active_at.is_none();
    let current = shared.host_files.for_game(record.options.game);
    if is_imported {
        record.host_file = current.map(|file| file.id.clone());
    }
    let host_file = match (&record.host_file, current) {
        (None, _) => None,
        (Some(id), Some(file)) if *id == file.id => Some(file.clone()),
        (Some(id), _) => Some(shared.storage.host_file(id)?),
    };
    let mut open = OpenRoom::new(Room::new(
        code.clone(),
        record,
        HostFiles(Vec::from_iter(host_file)),
        shared,
    ));
    let room = &mut open.room;
    let mut games: Vec<Option<RoomGame>> = Vec::new();
    for (id, first) in room.record.records.iter().zip(&room.record.members) {
        let text = shared.storage.game(code, id)?.unwrap_or_default();
        let game = replay(room, id, first, text);
        if let Err(problem) = &game {
            let name = &first.guest.name;
            shared.storage.log(&format!(
                "In room {code}, {name}'s game cannot be read, and is left as it is: {problem}."
            ));
        }
        games.push(game.ok());
    }
    let is_whole = games.iter().all(Option::is_some);
    if !is_whole && !open.kind.replace_damaged(room, &mut games) {
        return Err(LoadError::Damaged("its game cannot be read".into()));
    }
    room.games = games.into_iter().flatten().collect();
    room.record.records = room.games.iter().map(RoomGame::id).collect();
    room.has_changed = is_imported || !is_whole;
    open.tick();
    Ok(Some(open))
}

fn replay(room: &Room, id: &RecordId, first: &Member, text: String) -> Result<RoomGame, FileError> {
    let file = RecordFile::parse(Path::new(&id.to_string()), text)?;
    let mut game = with_game!(room.record.options.game, G => {
        let mut game = file.replay::<G>()?;
        game.play_chance_moves();
        RoomGame::new(game, &room.workers(first))
    });
    game.is_stored = true;
    Ok(game)
}

//! All the rooms of a server. Only those that are in use are loaded.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use jiff::civil::DateTime;

use super::loading::{LoadError, load};
use super::open_room::OpenRoom;
use super::record::RoomRecord;
use super::room::{Room, Shared};
use super::storage::RoomStorage;
use super::{Denied, Guest, GuestId, Listing, RoomCode, RoomState};
use crate::catalogue::HostFiles;
use crate::engine::lock;
use crate::session::{Phase, Wakers, Workers};
use crate::store::Clock;

const MOST_ROOMS: usize = 1000;
/// Unfinished rooms that one guest may have opened.
const MOST_ROOMS_EACH: usize = 10;
/// How many codes are drawn for a new room before the server counts as full.
const MOST_DRAWS: usize = 1000;

/// A room that several threads may lock.
type SharedRoom = Arc<Mutex<OpenRoom>>;

/// Every room of a server, by its code.
pub(crate) struct RoomList {
    pub(super) shared: Arc<Shared>,
    loaded: Mutex<BTreeMap<RoomCode, SharedRoom>>,
}

fn cannot_read(error: io::Error) -> Denied {
    Denied(format!("The server cannot read its rooms: {error}."))
}

impl RoomList {
    pub(crate) fn open(
        storage: Arc<dyn RoomStorage>,
        host_files: HostFiles,
        clock: Clock,
        workers: Workers,
    ) -> io::Result<Arc<Self>> {
        let stored = storage.summaries()?;
        let shared = Shared {
            storage,
            host_files,
            clock,
            workers,
            summaries: Mutex::default(),
            unstored: Mutex::default(),
            lobby: Wakers::default(),
        };
        let rooms = Self {
            shared: Arc::new(shared),
            loaded: Mutex::default(),
        };
        for (code, summary) in stored {
            match summary.and_then(|json| serde_json::from_str(&json).ok()) {
                Some(summary) => _ = lock(&rooms.shared.summaries).insert(code, summary),
                None => {
                    // One that cannot be loaded has been logged.
                    if let Ok(open) = rooms.find(&code) {
                        lock(&open).store();
                    }
                }
            }
        }
        Ok(Arc::new(rooms))
    }

    pub(crate) fn public_files(&self) -> HostFiles {
        self.shared.public_files()
    }

    /// Takes a guest out of every room.
    pub(super) fn remove_everywhere(&self, guest: &Guest) -> Result<(), Denied> {
        let codes: Vec<RoomCode> = lock(&self.shared.summaries)
            .iter()
            .filter(|(_, room)| room.members.contains(&guest.id))
            .map(|(code, _)| code.clone())
            .collect();
        for code in codes {
            let open = self.find(&code)?;
            let mut open = lock(&open);
            open.remove_guest(guest)?;
            open.tick();
        }
        Ok(())
    }

    /// Whether every room is stored as it stands.
    pub(crate) fn is_all_stored(&self) -> bool {
        lock(&self.shared.unstored).is_empty()
    }

    /// Tries failed saves again, closes the rooms that have stood idle, and unloads those that
    /// nobody is in.
    pub(crate) fn upkeep(&self, now: DateTime) {
        for code in self.codes_closing_by(now, |_| true) {
            self.close_if_empty(&code);
        }
        let loaded: Vec<SharedRoom> = lock(&self.loaded).values().cloned().collect();
        for open in loaded {
            let mut open = lock(&open);
            open.tick();
            if !open.room.is_stored() {
                open.store();
            }
        }
        // With no other reference, nobody can have it locked or be about to.
        lock(&self.loaded).retain(|_, open| {
            Arc::strong_count(open) > 1 || {
                let room = &lock(open).room;
                !room.is_stored()
                    || room
                        .games
                        .iter()
                        .any(|game| matches!(game.phase(), Phase::Thinking(_)))
            }
        });
    }

    /// The rooms in some states that are due to close by a time, the soonest first.
    fn codes_closing_by(&self, time: DateTime, is_wanted: fn(RoomState) -> bool) -> Vec<RoomCode> {
        let summaries = lock(&self.shared.summaries);
        let mut due: Vec<_> = summaries
            .iter()
            .filter(|(_, room)| room.closes_at <= time && is_wanted(room.state))
            .collect();
        due.sort_by_key(|(_, room)| room.closes_at);
        due.into_iter().map(|(code, _)| code.clone()).collect()
    }

    fn close_if_empty(&self, code: &RoomCode) -> bool {
        self.find(code).is_ok_and(|open| {
            let mut open = lock(&open);
            open.room.attendees.is_empty() && open.close().is_ok()
        })
    }

    pub(super) fn listings(&self, guest: &GuestId) -> Vec<Listing> {
        lock(&self.shared.summaries)
            .iter()
            .filter_map(|(code, room)| room.listing(code, guest))
            .collect()
    }

    /// A room, which is loaded if it has to be.
    pub(super) fn find(&self, code: &RoomCode) -> Result<SharedRoom, Denied> {
        let open = self.load(code)?.filter(|open| !lock(open).room.is_closed);
        open.ok_or_else(|| Denied(format!("There is no room {code}.")))
    }

    fn load(&self, code: &RoomCode) -> Result<Option<SharedRoom>, Denied> {
        let mut loaded = lock(&self.loaded);
        if !loaded.contains_key(code) {
            match load(code, &self.shared) {
                Ok(Some(open)) => _ = loaded.insert(code.clone(), Arc::new(Mutex::new(open))),
                Ok(None) => {}
                Err(LoadError::Storage(error)) => return Err(cannot_read(error)),
                Err(LoadError::Damaged(why)) => {
                    self.shared.storage.log(&format!(
                        "Room {code} cannot be opened, and is left as it is: {why}."
                    ));
                    lock(&self.shared.summaries).remove(code);
                    return Err(Denied(format!(
                        "Room {code} is damaged. The host's log says how."
                    )));
                }
            }
        }
        Ok(loaded.get(code).cloned())
    }

    /// The results of an open room, or else of the last that this guest opened under its code.
    pub(super) fn results(&self, code: &RoomCode, guest: &GuestId) -> Result<String, Denied> {
        let live = self.find(code).and_then(|open| lock(&open).results(guest));
        let is_open = lock(&self.shared.summaries)
            .get(code)
            .is_some_and(|room| room.opener == *guest);
        if is_open {
            return live;
        }
        self.shared
            .storage
            .results(code, guest)
            .map_err(cannot_read)?
            .map_or(live, Ok)
    }

    /// Opens a room with a code or, if that is taken, with a fresh one.
    pub(super) fn add(
        &self,
        mut record: RoomRecord,
        files: &HostFiles,
        code: RoomCode,
    ) -> Result<SharedRoom, Denied> {
        let shared = &self.shared;
        let (options, opener) = (&record.options, &record.opener.clone());
        options.check(files)?;
        if options.opener_plays
            && let Some(why) = shared.storage.limit_reached(&opener.id)
        {
            return Err(Denied(why));
        }
        self.make_space(opener)?;
        let host_file = files.for_game(options.game).cloned();
        record.host_file = host_file.as_ref().map(|file| file.id.clone());
        let mut loaded = lock(&self.loaded);
        let code = self.free_code(code, &opener.id, &loaded)?;
        let mut room = Room::new(
            code.clone(),
            record,
            HostFiles(Vec::from_iter(host_file)),
            shared,
        );
        room.record_changed();
        let open = Arc::new(Mutex::new(OpenRoom::new(room)));
        loaded.insert(code, Arc::clone(&open));
        Ok(open)
    }

    /// A full server closes a finished room early.
    fn make_space(&self, opener: &Guest) -> Result<(), Denied> {
        let summaries = lock(&self.shared.summaries);
        let own = summaries
            .values()
            .filter(|room| room.is_kept_open_by(&opener.id))
            .count();
        let is_full = summaries.len() >= MOST_ROOMS;
        drop(summaries);
        Denied::unless(
            own < MOST_ROOMS_EACH,
            &format!("You have {MOST_ROOMS_EACH} rooms open. Finish or close one first."),
        )?;
        let finished = || self.codes_closing_by(DateTime::MAX, |state| state == RoomState::Over);
        Denied::unless(
            !is_full || finished().iter().any(|code| self.close_if_empty(code)),
            "This server has all the rooms that it can hold.",
        )
    }

    /// An opener never gets one code twice, since it is how they ask for their results.
    fn free_code(
        &self,
        wanted: RoomCode,
        opener: &GuestId,
        loaded: &BTreeMap<RoomCode, SharedRoom>,
    ) -> Result<RoomCode, Denied> {
        let storage = &self.shared.storage;
        for code in [wanted]
            .into_iter()
            .chain(std::iter::repeat_with(RoomCode::fresh))
            .take(MOST_DRAWS)
        {
            if !loaded.contains_key(&code)
                && storage.room(&code).map_err(cannot_read)?.is_none()
                && storage
                    .results(&code, opener)
                    .map_err(cannot_read)?
                    .is_none()
            {
                return Ok(code);
            }
        }
        Err(Denied(
            "This server has no code left for another room.".into(),
        ))
    }
}

//! All the rooms of a server. Only those that are in use are loaded.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex};

use super::classes::Classes;
use super::loading::{LoadError, load};
use super::open_room::OpenRoom;
use super::record::RoomRecord;
use super::room::Room;
use super::shared::Shared;
use super::storage::RoomStorage;
use super::summary::RoomSummary;
use super::{Denied, Guest, Listing, RoomCode, RoomState};
use crate::catalogue::HostFiles;
use crate::engine::{PersonId, lock};
use crate::session::{Phase, Wakers, Workers};
use crate::store::Clock;
use crate::text::count;

const MOST_ROOMS: usize = 1000;
/// Unfinished rooms that one guest may have opened.
const MOST_ROOMS_EACH: usize = 10;
/// How many codes are drawn for a new room before the server counts as full.
const MOST_DRAWS: usize = 1000;

/// A room that several threads may lock.
type SharedRoom = Arc<Mutex<OpenRoom>>;

/// Every room of a server, by its code, and its classes.
pub(crate) struct RoomList {
    pub(super) shared: Arc<Shared>,
    pub classes: Arc<Classes>,
    loaded: Mutex<Loaded>,
}

/// The rooms that are in memory.
#[derive(Default)]
struct Loaded {
    rooms: BTreeMap<RoomCode, SharedRoom>,
    /// Counts the times that any were unloaded, after which a reading made before may be outdated.
    unloadings: u64,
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
        let stored = storage.room_codes()?;
        let shared = Shared {
            days: Mutex::new(storage.days()?.into_iter().collect()),
            storage,
            host_files,
            clock,
            workers,
            summaries: Mutex::default(),
            unstored: Mutex::default(),
            lobby: Wakers::default(),
        };
        let rooms = Self {
            classes: Arc::new(Classes::new(shared.storage.clone(), clock)),
            shared: Arc::new(shared),
            loaded: Mutex::default(),
        };
        rooms.note_today();
        for (code, has_state) in stored {
            if has_state && let Ok(Some(record)) = rooms.shared.storage.room(&code) {
                lock(&rooms.shared.summaries).insert(code, RoomSummary::of(&record));
            } else if let Ok(open) = rooms.find(&code) {
                // Storing unfiled games works out their summaries too. One that cannot be loaded has been logged.
                let mut open = lock(&open);
                let is_filed = open.room.record.is_filed();
                open.room
                    .games
                    .iter_mut()
                    .for_each(|game| game.is_stored = is_filed);
                open.room.record_changed();
                open.tick();
            }
        }
        Ok(Arc::new(rooms))
    }

    pub(crate) fn public_files(&self) -> HostFiles {
        self.shared.public_files()
    }

    /// Changes some rooms, and stops at one that cannot be stored.
    pub(super) fn change_rooms(
        &self,
        codes: Vec<RoomCode>,
        change: impl Fn(&mut OpenRoom) -> Result<(), Denied>,
    ) -> Result<(), Denied> {
        for code in codes {
            let Some(open) = self.load(&code)? else {
                continue;
            };
            let mut open = lock(&open);
            change(&mut open)?;
            open.tick();
            Denied::unless(
                open.room.is_stored(),
                "The server cannot save just now. Try again later.",
            )?;
        }
        Ok(())
    }

    pub(super) fn codes(&self, is_wanted: impl Fn(&RoomSummary) -> bool) -> Vec<RoomCode> {
        let summaries = lock(&self.shared.summaries);
        summaries
            .iter()
            .filter(|(_, room)| is_wanted(room))
            .map(|(code, _)| code.clone())
            .collect()
    }

    pub(crate) fn is_open(&self, code: &RoomCode) -> bool {
        lock(&self.shared.summaries).contains_key(code)
    }

    /// Whether every room is stored as it stands.
    pub(crate) fn is_all_stored(&self) -> bool {
        lock(&self.shared.unstored).is_empty()
    }

    /// Tries failed saves again, closes the rooms that have stood idle, and unloads those that
    /// nobody is in.
    pub(crate) fn upkeep(&self) {
        self.note_today();
        self.close_idle_rooms();
        let loaded: Vec<SharedRoom> = lock(&self.loaded).rooms.values().cloned().collect();
        for open in loaded {
            let mut open = lock(&open);
            open.tick();
            if !open.room.is_stored() {
                open.store();
            }
        }
        let mut loaded = lock(&self.loaded);
        let before = loaded.rooms.len();
        // With no other reference, nobody can have it locked or be about to.
        loaded.rooms.retain(|_, open| {
            Arc::strong_count(open) > 1 || {
                let room = &lock(open).room;
                !room.is_stored()
                    || room
                        .games
                        .iter()
                        .any(|game| matches!(game.phase(), Phase::Thinking(_)))
            }
        });
        loaded.unloadings += u64::from(loaded.rooms.len() < before);
    }

    /// A day that cannot be stored has been logged, and is tried again.
    fn note_today(&self) {
        let shared = &self.shared;
        let today = shared.clock.today();
        let is_new = !lock(&shared.days).contains(&today);
        if is_new && shared.storage.note_day(today).is_ok() {
            lock(&shared.days).insert(today);
        }
    }

    /// Closing cannot be undone, so it always takes more than one date on the clock.
    fn close_idle_rooms(&self) {
        let days_run = self.shared.days_run();
        let idle_days = |room: &RoomSummary| days_run.saturating_sub(room.active_day);
        let is_idle =
            |room: &RoomSummary| room.yet_to_see.is_empty() && idle_days(room) >= room.idle_days;
        for code in self.codes(is_idle) {
            self.close_if_empty(&code, |room| {
                format!(
                    "nothing has happened in it for {}",
                    count(idle_days(room), "day")
                )
            });
        }
    }

    fn close_if_empty(&self, code: &RoomCode, why: impl Fn(&RoomSummary) -> String) -> bool {
        let Ok(open) = self.find(code) else {
            return false;
        };
        let mut open = lock(&open);
        let room = RoomSummary::of(&open.room.record);
        let is_closed = open.room.attendees.is_empty() && open.close().is_ok();
        if is_closed {
            let filed = if room.state == RoomState::Playing {
                " What was unfinished is filed as resigned."
            } else {
                ""
            };
            self.shared.storage.log(&format!(
                "Closed room {code} ({}), since {}.{filed}",
                room.title,
                why(&room)
            ));
        }
        is_closed
    }

    pub(super) fn listings(&self, guest: PersonId) -> Vec<Listing> {
        lock(&self.shared.summaries)
            .iter()
            .filter_map(|(code, room)| room.listing(code, guest))
            .collect()
    }

    /// A room, which is loaded if it has to be.
    pub(super) fn find(&self, code: &RoomCode) -> Result<SharedRoom, Denied> {
        let open = self.load(code)?.filter(|open| !lock(open).room.is_closed);
        open.ok_or_else(|| Denied(format!("There is no room {code}. It may have closed.")))
    }

    /// It is read with the list unlocked, so that no other room waits for the disk.
    fn load(&self, code: &RoomCode) -> Result<Option<SharedRoom>, Denied> {
        let mut loaded = lock(&self.loaded);
        while !loaded.rooms.contains_key(code) {
            let unloadings = loaded.unloadings;
            drop(loaded);
            let read = load(code, &self.shared);
            loaded = lock(&self.loaded);
            match read {
                Ok(Some(open)) if loaded.unloadings == unloadings => {
                    loaded
                        .rooms
                        .entry(code.clone())
                        .or_insert_with(|| Arc::new(Mutex::new(open)));
                }
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(LoadError::Storage(error)) => return Err(cannot_read(error)),
                Err(LoadError::Damaged(why)) => {
                    drop(loaded);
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
        Ok(loaded.rooms.get(code).cloned())
    }

    /// The results of an open room, or else of the last that this guest opened under its code.
    pub(super) fn results(&self, code: &RoomCode, guest: PersonId) -> Result<String, Denied> {
        let live = self.find(code).and_then(|open| lock(&open).results(guest));
        let is_open = lock(&self.shared.summaries)
            .get(code)
            .is_some_and(|room| room.opener == guest);
        if is_open {
            return live;
        }
        self.shared
            .storage
            .results(code, guest)
            .map_err(cannot_read)?
            .map_or(live, Ok)
    }

    /// Opens a room with its record's code or, if that is taken, with a fresh one.
    pub(super) fn add(
        &self,
        mut record: RoomRecord,
        files: &HostFiles,
    ) -> Result<SharedRoom, Denied> {
        let shared = &self.shared;
        let (options, opener) = (&record.options, &record.opener.clone());
        options.check(files)?;
        if options.opener_plays
            && let Some(why) = shared.storage.limit_reached(opener.id)
        {
            return Err(Denied(why));
        }
        self.make_space(opener)?;
        let host_file = files.for_game(options.game).cloned();
        record.host_file = host_file.as_ref().map(|file| file.id.clone());
        let fresh = std::iter::repeat_with(RoomCode::fresh);
        for code in [record.code.clone()]
            .into_iter()
            .chain(fresh)
            .take(MOST_DRAWS)
        {
            if !self.is_unused(&code, opener.id)? {
                continue;
            }
            let mut loaded = lock(&self.loaded);
            if !loaded.rooms.contains_key(&code) && !self.is_open(&code) {
                record.code = code.clone();
                let mut room = Room::new(record, HostFiles(Vec::from_iter(host_file)), shared);
                room.record_changed();
                let open = Arc::new(Mutex::new(OpenRoom::new(room)));
                loaded.rooms.insert(code, Arc::clone(&open));
                return Ok(open);
            }
        }
        Err(Denied(
            "This server has no code left for another room.".into(),
        ))
    }

    /// A full server closes a finished room early.
    fn make_space(&self, opener: &Guest) -> Result<(), Denied> {
        let summaries = lock(&self.shared.summaries);
        let own = summaries
            .values()
            .filter(|room| room.is_kept_open_by(opener.id))
            .count();
        let is_full = summaries.len() >= MOST_ROOMS;
        drop(summaries);
        Denied::unless(
            own < MOST_ROOMS_EACH,
            &format!("You have {MOST_ROOMS_EACH} rooms open. Finish or close one first."),
        )?;
        let finished = |is_seen: bool| {
            self.codes(|room| {
                room.state == RoomState::Over && room.yet_to_see.is_empty() == is_seen
            })
        };
        let close = |code: RoomCode| {
            self.close_if_empty(&code, |_| "it was over and the server was full".into())
        };
        Denied::unless(
            !is_full || [true, false].into_iter().flat_map(finished).any(close),
            "This server has all the rooms that it can hold.",
        )
    }

    /// An opener never gets one code twice, since it is how they ask for their results.
    fn is_unused(&self, code: &RoomCode, opener: PersonId) -> Result<bool, Denied> {
        let storage = &self.shared.storage;
        Ok(matches!(storage.room(code), Ok(None))
            && storage
                .results(code, opener)
                .map_err(cannot_read)?
                .is_none())
    }
}

//! What a room needs of a game, whichever game it is.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::record::Member;
use super::standings::SeatResult;
use crate::catalogue::{AnyGame, PerGame, Playable, each_game};
use crate::engine::{BadSetup, Game, Header, Player, Playthrough, Seat, SeatOwners, seat_name};
use crate::session::{GameSaver, Phase, Refusal, Request, Revision, Session, Workers};
use crate::store::{Clock, NewRecord, RecordWriter};

/// Stands for [`Session`] in an [`AnyGame`].
struct SessionOf;

impl PerGame for SessionOf {
    type Of<G: Playable> = Session<G>;
}

/// Notes that a game has changed. Its room then stores the game together with itself.
struct ChangeFlag(Arc<AtomicBool>);

impl<G: Playable> GameSaver<G> for ChangeFlag {
    fn save(&mut self, _: &mut Playthrough<G>) -> Result<(), String> {
        self.0.store(true, Relaxed);
        Ok(())
    }
}

/// One game in a room.
pub(super) struct RoomGame {
    session: AnyGame<SessionOf>,
    has_changed: Arc<AtomicBool>,
    writer: RecordWriter,
    /// Whether the storage has the game as it stands.
    pub is_stored: bool,
}

impl RoomGame {
    pub(super) fn new<G: Playable>(game: Playthrough<G>, workers: &Workers) -> Self {
        let has_changed: Arc<AtomicBool> = Arc::default();
        let session = Session::new(game, ChangeFlag(Arc::clone(&has_changed)), workers);
        Self {
            session: G::any(session),
            has_changed,
            writer: RecordWriter::default(),
            is_stored: false,
        }
    }

    /// This game from its start, with the same rules, content and luck, for another racer.
    pub(super) fn same_for(
        &self,
        racer: &Member,
        clock: Clock,
        workers: &Workers,
    ) -> Result<Self, BadSetup> {
        fn restart<G: Playable>(
            game: &Playthrough<G>,
            racer: &Member,
            clock: Clock,
        ) -> Result<Playthrough<G>, BadSetup> {
            let mut setup = game.setup().clone();
            G::setup_players(&mut setup)[0].name = racer.name().into();
            let header = Header {
                rules: game.header.rules,
                custom: game.header.custom,
                people: Some(SeatOwners::from_iter([(Seat(0), racer.guest.id)])),
                ..Header::new::<G>(clock.new_id(), game.header.seed.clone(), clock.now())
            };
            Playthrough::begin(header, setup)
        }
        each_game!(&self.session, session => Ok(Self::new(restart(session.game(), racer, clock)?, workers)))
    }

    /// Whether the game has changed since the last call.
    pub(super) fn take_change(&mut self) -> bool {
        let has_changed = self.has_changed.swap(false, Relaxed);
        self.is_stored &= !has_changed;
        has_changed
    }

    pub(super) fn record(&mut self) -> io::Result<NewRecord> {
        each_game!(&self.session, session => self.writer.record(session.game()))
    }

    pub(super) fn rename(&mut self, seat: Seat, name: &str) -> Result<(), BadSetup> {
        // The writer remembers the text of the setup, which has the old name.
        self.writer = RecordWriter::default();
        each_game!(&mut self.session, session => session.rename(seat, name))
    }

    /// Makes a seat nobody's, with no name.
    pub(super) fn vacate(&mut self, seat: Seat) -> Result<(), BadSetup> {
        each_game!(&mut self.session, session => session.change_header(|header| header.set_owner(seat, None)));
        self.rename(seat, &seat_name("", seat.0))
    }

    /// Notes that a seat's player has gone, so that what the computer does there is no win of theirs.
    pub(super) fn mark_stood_in(&mut self, seat: Seat) {
        if !self.header().stood_in.contains(&seat) {
            each_game!(&mut self.session, session => session.change_header(|header| header.stood_in.push(seat)));
        }
    }

    pub(super) fn mark_assisted(&mut self) {
        each_game!(&mut self.session, session => session.mark_assisted());
    }

    /// `None` if it is a session of another game.
    pub(super) fn session<G: Playable>(&mut self) -> Option<&mut Session<G>> {
        G::own_mut(&mut self.session)
    }

    pub(super) fn header(&self) -> &Header {
        each_game!(&self.session, session => &session.game().header)
    }

    pub(super) fn phase(&self) -> Phase {
        each_game!(&self.session, session => session.phase())
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase() == Phase::Over
    }

    pub(super) fn revision(&self) -> Revision {
        each_game!(&self.session, session => session.revision())
    }

    pub(super) fn players(&self) -> &[Player] {
        each_game!(&self.session, session => session.game().state().players())
    }

    pub(super) fn headline(&self) -> String {
        each_game!(&self.session, session => session.game().headline())
    }

    /// Who made the move that an undo would take back.
    pub(super) fn last_mover(&self) -> Option<Seat> {
        each_game!(&self.session, session => {
            let game = session.game();
            game.steps()[game.last_by_person()?].by
        })
    }

    pub(super) fn results(&self) -> Vec<SeatResult> {
        each_game!(&self.session, session => SeatResult::all(session.game()))
    }

    pub(super) fn poll(&mut self) -> bool {
        each_game!(&mut self.session, session => session.poll())
    }

    pub(super) fn stand_in(&mut self, seat: Seat) {
        each_game!(&mut self.session, session => session.stand_in(seat));
    }

    pub(super) fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        each_game!(&mut self.session, session => session.submit(seat, session.revision(), Request::Undo))
    }

    /// A resignation means the same whatever has been played since it was asked for.
    pub(super) fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        each_game!(&mut self.session, session => session.submit(seat, session.revision(), Request::Resign))
    }
}

//! Which actions a room offers to each visitor, and carrying them out.

use super::open_room::OpenRoom;
use super::record::{Member, Rematch};
use super::{Denied, Guest, PHRASES, RoomAction, RoomKind, RoomState};
use crate::engine::PersonId;
use crate::text::list;

impl OpenRoom {
    /// What someone may do now, in words. `is_seated` is false for an onlooker.
    pub(super) fn actions(&self, guest: PersonId, is_seated: bool) -> Vec<(RoomAction, String)> {
        let room = &self.room;
        let member = room.record.member(guest).filter(|_| is_seated);
        let mut actions: Vec<(RoomAction, String)> = Vec::new();
        match room.state() {
            RoomState::Lobby if room.is_opener(guest) => {
                if room.record.players().next().is_some() {
                    let label = if self.would_start_alone() {
                        "Start now, against the computer"
                    } else {
                        "Start now"
                    };
                    actions.push((RoomAction::Start, label.into()));
                }
                actions.push((RoomAction::Close, "Close the room".into()));
            }
            RoomState::Lobby if is_seated => {
                actions.push((RoomAction::GiveUpSeat, "Give up my seat".into()))
            }
            RoomState::Playing => actions = self.kind.actions(room, guest, is_seated),
            RoomState::Over => actions = self.rematch_actions(guest, member),
            RoomState::Lobby | RoomState::Closed => {}
        }
        if room.is_opener(guest) && matches!(room.state(), RoomState::Lobby | RoomState::Playing) {
            let label = if room.record.is_locked {
                "Let new people in again"
            } else {
                "Lock: let nobody new in"
            };
            actions.push((RoomAction::Lock, label.into()));
        }
        let has_hard_words = room
            .standings
            .as_ref()
            .is_some_and(|standings| !standings.hardest.is_empty());
        if room.is_opener(guest) && room.state() == RoomState::Over && has_hard_words {
            actions.push((RoomAction::RaceHardest, "Race the hardest words".into()));
        }
        if is_seated || room.is_opener(guest) {
            let phrases = PHRASES.iter().enumerate();
            actions
                .extend(phrases.map(|(number, phrase)| {
                    (RoomAction::Say(number), format!("Say \"{phrase}\""))
                }));
        }
        // These shut a friend out, so they are never the choice that a hasty key takes.
        actions.sort_by_key(|&(action, _)| {
            (action == RoomAction::StandIn, action == RoomAction::Lock)
        });
        actions
    }

    fn would_start_alone(&self) -> bool {
        let record = &self.room.record;
        record.players().count() == 1 && record.options.kind == RoomKind::Table
    }

    /// What to ask before an action that cannot be taken back.
    pub(super) fn question(&self, action: RoomAction) -> Option<String> {
        Some(match action {
            RoomAction::Start if self.would_start_alone() => {
                "Nobody else has joined. Start against the computer? Your friends can then only watch.".into()
            }
            RoomAction::EndRace => "End the race for everyone?".into(),
            RoomAction::StandIn => format!(
                "Let the computer play for {} until they are back? Its moves stand, and the game is then not ranked.",
                list(self.room.missing().map(Member::name))
            ),
            _ => return None,
        })
    }

    pub(super) fn perform(
        &mut self,
        action: RoomAction,
        guest: &Guest,
        is_seated: bool,
    ) -> Result<(), Denied> {
        // What is offered depends on them.
        self.standings();
        let is_offered = self
            .actions(guest.id, is_seated)
            .iter()
            .any(|(offered, _)| *offered == action);
        Denied::unless(is_offered, "That cannot be done now.")?;
        let room = &mut self.room;
        let name: String = room.record.name_of(guest).into();
        match action {
            RoomAction::Say(number) => room.announce(format!("{name}: {}", PHRASES[number])),
            RoomAction::Start => self.start_first_round()?,
            RoomAction::Close => self.close()?,
            RoomAction::Lock => {
                room.record.is_locked = !room.record.is_locked;
                let news = if room.record.is_locked {
                    "The room is locked."
                } else {
                    "The room is open again."
                };
                room.announce(news.into());
                room.record_changed();
            }
            RoomAction::GiveUpSeat if room.state() == RoomState::Over => {
                room.change_member(guest.id, |member| member.rematch = Rematch::Declined);
            }
            RoomAction::GiveUpSeat => {
                room.record.drop_member(guest.id);
                room.announce(format!("{name} has left."));
                room.record_changed();
            }
            RoomAction::Rematch => self.ask_for_rematch(guest.id)?,
            RoomAction::RaceHardest => self.race_hardest(guest.id)?,
            RoomAction::Agree | RoomAction::Refuse | RoomAction::StandIn | RoomAction::EndRace => {
                self.kind
                    .perform(room, action, &Guest { id: guest.id, name });
            }
        }
        Ok(())
    }
}

//! Another game in the same room. A request waits for everyone, however long they are away.

use super::open_room::OpenRoom;
use super::record::{Member, Rematch, RoomRecord};
use super::{Denied, RoomAction, RoomKind, RoomState};
use crate::catalogue::HostFiles;
use crate::engine::PersonId;
use crate::text::list;

impl RoomRecord {
    /// Those who would be in another game.
    fn staying(&self) -> impl Iterator<Item = &Member> {
        self.players()
            .filter(|member| member.rematch != Rematch::Declined)
    }

    fn askers(&self) -> impl Iterator<Item = &Member> {
        self.players()
            .filter(|member| member.rematch == Rematch::Wanted)
    }

    /// Those whom a request is waiting for. In a race it is enough that they have seen the result.
    pub(super) fn yet_to_agree(&self) -> impl Iterator<Item = &Member> {
        let is_asked = self.askers().next().is_some();
        self.staying().filter(move |member| {
            is_asked
                && member.rematch == Rematch::Undecided
                && (self.options.kind == RoomKind::Table || !member.has_seen_result)
        })
    }

    /// Someone whose friends have all gone is not given the computer instead.
    fn has_enough_for_rematch(&self) -> bool {
        let least = if self.options.kind == RoomKind::Table {
            self.members.len().min(2)
        } else {
            1
        };
        self.staying().count() >= least.max(1)
    }

    /// What to add to the result, once anyone has spoken of a rematch.
    pub(super) fn rematch_status(&self) -> Option<String> {
        let awaited = list(self.yet_to_agree().map(Member::name));
        let gone = list(
            self.players()
                .filter(|member| member.rematch == Rematch::Declined)
                .map(Member::name),
        );
        if !awaited.is_empty() {
            let askers = list(self.askers().map(Member::name));
            Some(format!(
                "{askers} would like a rematch. It waits for {awaited}."
            ))
        } else {
            (!gone.is_empty()).then(|| format!("No rematch for {gone}."))
        }
    }
}

impl OpenRoom {
    /// What someone may do about a rematch, once the round is over.
    pub(super) fn rematch_actions(
        &self,
        guest: PersonId,
        member: Option<&Member>,
    ) -> Vec<(RoomAction, String)> {
        let record = &self.room.record;
        let is_awaited = record.yet_to_agree().any(|other| other.guest.id == guest);
        let has_asked = member.is_some_and(|member| member.rematch == Rematch::Wanted);
        let has_company =
            record.members.len() == 1 || record.staying().any(|other| other.guest.id != guest);
        let label: &str = match record.options.kind {
            _ if is_awaited => "Agree to the rematch",
            _ if has_asked => return Vec::new(),
            RoomKind::Table if member.is_some() && has_company => "Ask for a rematch",
            RoomKind::Race
                if record.opener.id == guest && (member.is_some() || record.is_refereed_race()) =>
            {
                "Race again"
            }
            RoomKind::Table | RoomKind::Race => return Vec::new(),
        };
        let mut actions = vec![(RoomAction::Rematch, label.into())];
        if is_awaited {
            actions.push((RoomAction::GiveUpSeat, "No rematch for me".into()));
        }
        actions
    }

    pub(super) fn ask_for_rematch(&mut self, guest: PersonId) -> Result<(), Denied> {
        let room = &mut self.room;
        if room.record.is_refereed_race() {
            // A crowd cannot wait for everyone, and those who are away may join late.
            let here: Vec<Member> = room.present().cloned().collect();
            Denied::unless(!here.is_empty(), "Nobody is left to play.")?;
            return self.start_rematch(here);
        }
        self.check_limit(guest)?;
        self.room
            .change_member(guest, |member| member.rematch = Rematch::Wanted);
        Ok(())
    }

    pub(super) fn race_hardest(&mut self, guest: PersonId) -> Result<(), Denied> {
        let standings = self.standings();
        let room = &mut self.room;
        Denied::unless(room.present().next().is_some(), "Nobody is left to play.")?;
        let clue = |word: &str| room.host_files.0.first()?.clue_of(word);
        let words = standings
            .hardest
            .iter()
            .map(|hard| (hard.word.as_str(), clue(&hard.word)));
        room.host_files = HostFiles::of_words(words);
        room.record.host_file = room.host_files.0.first().map(|file| file.id.clone());
        room.record.options.use_hosts_words();
        self.ask_for_rematch(guest)
    }

    /// Settles a request that waits for nobody. True if a game has begun.
    pub(super) fn start_agreed_rematch(&mut self) -> bool {
        let record = &self.room.record;
        if self.room.state() != RoomState::Over
            || record.askers().next().is_none()
            || record.yet_to_agree().next().is_some()
        {
            return false;
        }
        let started = Denied::unless(
            record.has_enough_for_rematch(),
            "Nobody is left for a rematch.",
        )
        .and_then(|()| self.start_rematch(self.room.record.staying().cloned().collect()));
        let Err(why) = started else { return true };
        for member in &mut self.room.record.members {
            if member.rematch == Rematch::Wanted {
                member.rematch = Rematch::Undecided;
            }
        }
        self.room.announce(why.0);
        self.room.record_changed();
        false
    }

    fn start_rematch(&mut self, mut players: Vec<Member>) -> Result<(), Denied> {
        for member in &players {
            self.check_limit(member.guest.id).map_err(|why| {
                Denied(format!("{} can play no more games. {why}", member.name()))
            })?;
        }
        // Someone else goes first.
        players.rotate_left(1);
        self.start(players)?;
        // What was said of the last game would mislead in this one.
        self.room.forget_news();
        self.room.announce("A new game has begun.".into());
        Ok(())
    }
}

//! What is stored of a room.

use strum::{EnumString, IntoStaticStr};

use super::{Guest, RoomCode, RoomKind, RoomOptions, RoomState};
use crate::engine::{PersonId, Seed};

/// When the computer plays for a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum StandIn {
    Never,
    WhileAway,
    /// They have resigned.
    ForGood,
}

/// What a member has said about another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Rematch {
    Undecided,
    Wanted,
    Declined,
}

/// Someone who has joined a room, whether or not they are connected.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub guest: Guest,
    /// What they are called in this room, if that is not their own name.
    pub alias: Option<String>,
    pub stand_in: StandIn,
    /// They keep their game, so that the opener can let them back.
    pub is_removed: bool,
    pub rematch: Rematch,
    pub has_seen_result: bool,
}

impl Member {
    pub(crate) fn new(guest: &Guest) -> Self {
        Self {
            guest: guest.clone(),
            alias: None,
            stand_in: StandIn::Never,
            is_removed: false,
            rematch: Rematch::Undecided,
            has_seen_result: false,
        }
    }

    /// As everyone in the room sees it.
    pub(super) fn name(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.guest.name)
    }
}

/// One game at a table, or one race.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    /// It tells the round from every other.
    pub seed: Seed,
    /// Counted from 1 in each room.
    pub number: u32,
    /// Whether it is over, and its games are in their players' histories.
    pub is_filed: bool,
    /// The name of the host's file of its results.
    pub results_file: Option<String>,
}

/// All of a room that outlasts the server, but for its games' own records.
#[derive(Clone)]
pub(crate) struct RoomRecord {
    pub code: RoomCode,
    pub opener: Guest,
    pub options: RoomOptions,
    /// The id of the host's word list or pack, as it was when the room opened.
    pub host_file: Option<String>,
    pub is_locked: bool,
    /// `None` until the first game begins.
    pub round: Option<Round>,
    /// In the order in which they sit.
    pub members: Vec<Member>,
    /// On how many days the server had run when something last happened here.
    pub active_day: usize,
    /// Worked out from the games, so that a room can be listed without them.
    pub state: RoomState,
    /// Likewise.
    pub waiting_for: Option<PersonId>,
}

impl RoomRecord {
    pub(crate) fn new(code: RoomCode, options: RoomOptions, opener: &Guest) -> Self {
        Self {
            code,
            opener: opener.clone(),
            options,
            host_file: None,
            is_locked: false,
            round: None,
            members: Vec::new(),
            active_day: 0,
            state: RoomState::Lobby,
            waiting_for: None,
        }
    }

    /// Counts the games that have begun.
    pub(super) fn rounds(&self) -> u32 {
        self.round.as_ref().map_or(0, |round| round.number)
    }

    pub(super) fn is_filed(&self) -> bool {
        self.round.as_ref().is_some_and(|round| round.is_filed)
    }

    /// Whether it is a race that its opener only watches, as a teacher does.
    pub(crate) fn is_refereed_race(&self) -> bool {
        self.options.kind == RoomKind::Race && !self.options.opener_plays
    }

    /// The members who have not been removed.
    pub(super) fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.is_removed)
    }

    pub(crate) fn member(&self, person: PersonId) -> Option<&Member> {
        self.members.iter().find(|member| member.guest.id == person)
    }

    /// What someone is called in this room, whether or not they are a member.
    pub(super) fn name_of<'a>(&'a self, guest: &'a Guest) -> &'a str {
        self.member(guest.id).map_or(&guest.name, Member::name)
    }

    /// Takes someone off the members altogether, so that they would join as a newcomer.
    pub(super) fn drop_member(&mut self, person: PersonId) {
        self.members.retain(|member| member.guest.id != person);
    }

    pub(super) fn is_removed(&self, person: PersonId) -> bool {
        self.member(person).is_some_and(|member| member.is_removed)
    }

    pub(super) fn free_seats(&self, state: RoomState) -> usize {
        let is_open = match state {
            RoomState::Lobby => true,
            RoomState::Playing => self.options.kind == RoomKind::Race,
            RoomState::Over | RoomState::Closed => false,
        };
        if is_open && !self.is_locked {
            self.options.people.saturating_sub(self.players().count())
        } else {
            0
        }
    }
}

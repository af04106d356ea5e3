//! The [`Game`] trait, and what every game gets from it: chance, undo, records, review and
//! simulation. Nothing here knows a terminal, a file, a clock or a global random source.

mod chance;
mod coach;
mod game;
mod playthrough;
mod record;
mod review;
mod simulate;
mod wording;
mod work;

pub(crate) use chance::{ChanceKey, Dealer, Seed, pick};
pub(crate) use coach::{Advice, Coach, Outlook, Routine, Verdict};
pub(crate) use game::{
    BadSetup, Game, IllegalMove, Level, Player, Ranking, Seat, Standing, Tag, Turn,
};
pub(crate) use playthrough::{Playthrough, ReplayError, Step};
pub(crate) use record::{FORMAT, Header, RecordId};
pub(crate) use review::{Decision, Review};
pub(crate) use simulate::{Bot, Simulation, Totals};
pub(crate) use wording::{Feat, Prompt, Remark, Reply, Tone, Wording, result, winners};
pub(crate) use work::{Memo, Stopped, Watch};

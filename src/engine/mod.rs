//! The [`Game`] trait, and what every game gets from it: chance, undo, records, review and
//! simulation. Nothing here knows a terminal, a file, a clock or a global random source.

mod chance;
mod coach;
mod form;
mod game;
mod params;
mod playthrough;
mod puzzle;
mod record;
mod review;
mod scale;
mod seating;
mod share;
mod simulate;
mod teacher;
mod view;
mod wording;
mod work;

pub(crate) use chance::{ChanceKey, Dealer, Seed, pick};
pub(crate) use coach::{Advice, Coach, Outlook, Routine, Verdict};
pub(crate) use form::{Change, Entry, Form, Holds, Row};
pub(crate) use game::{
    Attempt, BadSetup, Game, IllegalMove, Level, Player, Ranking, Rules, Seat, Standing, Tag, Turn,
};
pub(crate) use params::{OwnFile, Params};
pub(crate) use playthrough::{Playthrough, ReplayError};
pub(crate) use puzzle::{EASIEST_LEVEL_ENDS, Marking, Puzzle, Puzzling, Theme, Weighing};
pub(crate) use record::{FORMAT, Header, RecordId};
pub(crate) use review::{Decision, Review};
pub(crate) use scale::{Grade, Scale, Unit};
pub(crate) use seating::{Duel, LONGEST_NAME, MOST_SEATS, Seating, seat_name};
pub(crate) use share::{Grid, ShareCard, Square};
pub(crate) use simulate::{Bot, Simulation, Totals};
pub(crate) use teacher::Teacher;
pub(crate) use view::{Chronicle, Seen, View, Viewer};
pub(crate) use wording::{
    Contest, Feat, NextStep, Prompt, Remark, Reply, Tone, Wording, result, winners,
};
pub(crate) use work::{Cellar, Commons, Memo, Stopped, Watch, lock};

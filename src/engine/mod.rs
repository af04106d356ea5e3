//! The [`Game`] trait, and what every game gets from it: chance, undo, records, review and
//! simulation. Nothing here knows a terminal, a file, a clock or a global random source.

mod chance;
mod coach;
mod contrast;
mod explainer;
mod form;
mod game;
mod params;
mod person_id;
mod playthrough;
mod puzzle;
mod puzzle_search;
mod record;
mod review;
mod rival;
mod scale;
mod seating;
mod share;
mod simulate;
mod tally;
mod view;
mod wording;
mod work;

pub(crate) use chance::{ChanceKey, Seed, SeededRng, pick};
pub(crate) use coach::{Advice, Coach, Expectation, Routine, Verdict};
pub(crate) use contrast::Contrast;
pub(crate) use explainer::{Explainer, Spot, Step};
pub(crate) use form::{Change, ChoiceId, Entry, Form, Row, TextKind};
pub(crate) use game::{
    BadSetup, Game, IllegalMove, Level, Player, Ranking, RulesVersion, Seat, Standing, Tag, Turn,
    WordAttempt,
};
pub(crate) use params::{OwnFile, Params};
pub(crate) use person_id::{PersonId, SeatOwners};
pub(crate) use playthrough::{Playthrough, ReplayError};
pub(crate) use puzzle::{
    Comparison, EASIEST_LEVEL_ENDS, Line, MoveValues, Puzzle, PuzzleSource, Theme,
};
pub(crate) use record::{FORMAT, Header, RecordId};
pub(crate) use review::{Decision, Review};
pub(crate) use rival::{Rival, play_as, played_by, seated_rival};
pub(crate) use scale::{Grade, Scale, Unit};
pub(crate) use seating::{Duel, LONGEST_NAME, MOST_SEATS, Seating, is_unnamed, seat_name};
pub(crate) use share::{ShareCard, ShareGrid, Square};
pub(crate) use simulate::{Bot, Simulation, Totals};
pub(crate) use tally::{SideBySide, SoFar, Tally};
pub(crate) use view::{SeenMove, Timeline, View, Viewer};
pub(crate) use wording::{
    Achievement, Contest, NextStep, Prompt, Readout, Remark, Reply, Tone, Wording, result, winners,
};
pub(crate) use work::{JobControl, Memo, SolverCache, Stopped, TableCache, lock};

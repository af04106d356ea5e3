//! `recess serve`, in a build without it.

use super::Failure;
use super::args::Serve;
use crate::menus::Multiplayer;
use crate::rooms::classes::CsvRows;
use crate::store::{Settings, Store};

const UNBUILT: &str = "This Recess was built without the serve feature.";

pub(super) fn multiplayer() -> Multiplayer {
    Multiplayer::Never
}

pub(super) fn run(_: &Store, _: &Settings, _: &Serve) -> Result<(), Failure> {
    Err(Failure::Usage(UNBUILT.into()))
}

pub(super) fn marks(
    _: &Store,
    _: Option<&str>,
    _: CsvRows,
    _: Option<&std::path::Path>,
) -> Result<(), Failure> {
    Err(Failure::Usage(UNBUILT.into()))
}

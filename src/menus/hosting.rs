//! Hosting: starting a server, or joining one that is running already.

use std::any::Any;
use std::io;

use ratatui::layout::Size;

use crate::rooms::Visitor;
use crate::session::Wake;
use crate::store::{Config, Store};

pub(crate) const ABOUT_HOSTING: &str = "They can reach this computer until you leave Recess. Nobody gets in without a link, a code or the pass phrase.";

/// Whether this player can host a server, is hosting one, or is visiting one.
pub(crate) enum Multiplayer {
    /// The program was built without `serve`.
    Never,
    CanHost(&'static dyn Host),
    Hosting {
        visitor: Visitor,
        _server: Box<dyn Any>,
    },
    Visiting(Visitor),
}

impl Multiplayer {
    pub(crate) fn visitor(&self) -> Option<&Visitor> {
        match self {
            Self::Hosting { visitor, .. } | Self::Visiting(visitor) => Some(visitor),
            Self::Never | Self::CanHost(_) => None,
        }
    }
}

/// What the host wants a server for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Rooms,
    Desk,
}

impl Destination {
    /// What the host is asked before a server starts.
    pub(crate) fn question(self) -> &'static str {
        match self {
            Self::Rooms => "Where will your friends join from?",
            Self::Desk => "Where will your pupils join from?",
        }
    }
}

/// Starts servers, and finds those that are running.
pub(crate) trait Host: Sync {
    /// Logs in to the server that is running on this store's folder, if there is one.
    fn join_running(
        &self,
        store: &Store,
        destination: Destination,
        wake: Wake,
    ) -> Result<Option<Box<dyn RemoteVisit>>, String>;

    /// Where a server could listen, the likeliest first. There is at least one.
    fn offers(&self, config: &Config) -> Vec<ListenOffer>;

    /// Starts a server and signs its host in. Dropping the second value stops it.
    fn start(
        &self,
        store: &Store,
        config: &Config,
        listen: &str,
        wake: Wake,
    ) -> Result<(Visitor, Box<dyn Any>), String>;
}

/// An address and port that a server could listen on.
pub(crate) struct ListenOffer {
    pub listen: String,
    /// Who could reach it.
    pub about: String,
}

/// The host's visit to a server, which sends what to show. The host is woken when it has output.
pub(crate) trait RemoteVisit {
    /// Begins on the full screen or, with no window, in plain text.
    fn open(&mut self, window: Option<Size>) -> io::Result<()>;

    /// Passes on what the terminal sent.
    fn send(&mut self, bytes: Vec<u8>);

    fn resize(&mut self, size: Size);

    /// What has come for the terminal since the last call. `None` once the visit has ended.
    fn take_output(&mut self) -> Option<Vec<u8>>;
}

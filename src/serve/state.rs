//! What all connections share.

use std::sync::{Arc, Mutex};

use super::admission::ConnectionList;
use super::limits::{Limits, WrongPhrases};
use crate::engine::Seed;
use crate::rooms::RoomList;
use crate::session::Workers;
use crate::store::ServerDir;

/// A running server's files, rooms, workers and limits.
pub(super) struct ServerState {
    pub server_dir: Arc<ServerDir>,
    pub rooms: Arc<RoomList>,
    pub workers: Workers,
    /// `None` lets everyone in.
    pub phrase: Option<Seed>,
    pub limits: Limits,
    pub connections: Mutex<ConnectionList>,
    pub wrong_phrases: Mutex<WrongPhrases>,
    pub runtime: tokio::runtime::Handle,
}

//! What all connections share.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::ServerData;
use super::admission::ConnectionList;
use super::limits::{Limits, WrongPhrases};
use super::web::{Links, PublicUrl};
use crate::engine::Seed;
use crate::rooms::GuestId;
use crate::session::Workers;

/// A running server's data, workers and limits.
pub(super) struct ServerState {
    pub data: ServerData,
    pub workers: Workers,
    /// `None` lets everyone in.
    pub phrase: Option<Seed>,
    /// Whoever logs in with the server's own key is the host.
    pub own_key: GuestId,
    /// The line for friends, the pass phrase, the key's fingerprint, and any other addresses.
    pub invitation: Vec<String>,
    /// `None` if there is no page.
    pub links: Option<Arc<Links>>,
    pub public_url: Option<PublicUrl>,
    pub limits: Limits,
    pub connections: Mutex<ConnectionList>,
    pub wrong_phrases: Mutex<WrongPhrases>,
    /// New keys whose clients gave up when they were asked for another, the latest last.
    pub lone_keys: Mutex<VecDeque<GuestId>>,
    pub runtime: tokio::runtime::Handle,
}

//! What all connections share.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::ServerData;
use super::admission::ConnectionList;
use super::database::DeviceKey;
use super::gate::Gate;
use super::limits::Limits;
use super::web::{Links, PageVisits, Proxy};
use crate::session::Workers;

/// A running server's data, workers and limits.
pub(super) struct ServerState {
    pub data: Arc<ServerData>,
    pub gate: Arc<Gate>,
    pub workers: Workers,
    /// Whoever logs in with the server's own key is the host.
    pub own_key: DeviceKey,
    /// The line for friends, the pass phrase, the key's fingerprint, and any other addresses.
    pub invitation: Vec<String>,
    /// The command that reaches the server.
    pub ssh_line: String,
    /// `None` if there is no page.
    pub links: Option<Arc<Links>>,
    pub proxy: Option<Proxy>,
    pub limits: Limits,
    pub connections: Mutex<ConnectionList>,
    pub page_visits: PageVisits,
    /// New keys whose clients gave up when they were asked for another, the latest last.
    pub lone_keys: Mutex<VecDeque<DeviceKey>>,
    pub runtime: tokio::runtime::Handle,
}

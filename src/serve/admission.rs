//! Whether there is room for one more connection.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::connection::Connection;
use super::limits::Limits;
use crate::engine::lock;

/// Visitors over a limit who are being told so. Any more get no answer.
const TURNED_AWAY: usize = 32;

/// Whether a new connection may log in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Admission {
    Welcome,
    /// With the line to tell them.
    TurnedAway(&'static str),
}

/// Every connection, the oldest first.
#[derive(Default)]
pub(super) struct ConnectionList {
    inside: Vec<Weak<Connection>>,
    turned_away: Vec<Weak<Connection>>,
}

impl ConnectionList {
    pub(super) fn connections(&mut self) -> Vec<Arc<Connection>> {
        self.inside
            .retain(|connection| connection.strong_count() > 0);
        self.inside.iter().filter_map(Weak::upgrade).collect()
    }

    /// At a limit, whoever has taken longest to log in makes way. `None` drops the connection.
    pub(super) fn admit(
        &mut self,
        connection: &Arc<Connection>,
        limits: &Limits,
    ) -> Option<Admission> {
        // One that came through a proxy is counted again, under its own address.
        self.inside
            .retain(|other| other.as_ptr() != Arc::as_ptr(connection));
        let all = self.connections();
        let address = *lock(&connection.address);
        let neighbours: Vec<Arc<Connection>> = all
            .iter()
            .filter(|other| address.is_some() && *lock(&other.address) == address)
            .cloned()
            .collect();
        let (rivals, line) = if neighbours.len() >= limits.per_address {
            (
                neighbours,
                "There are too many connections from your address. Try again later.",
            )
        } else if all.len() >= limits.connections {
            (all, "This server is full. Try again later.")
        } else {
            self.inside.push(Arc::downgrade(connection));
            return Some(Admission::Welcome);
        };
        if let Some(slowest) = rivals.iter().find(|other| !other.is_logged_in()) {
            slowest.end_in(Duration::ZERO);
            self.inside
                .retain(|other| other.as_ptr() != Arc::as_ptr(slowest));
            self.inside.push(Arc::downgrade(connection));
            return Some(Admission::Welcome);
        }
        self.turned_away
            .retain(|connection| connection.strong_count() > 0);
        if self.turned_away.len() >= TURNED_AWAY {
            return None;
        }
        self.turned_away.push(Arc::downgrade(connection));
        connection.end_in(Duration::from_secs(10));
        Some(Admission::TurnedAway(line))
    }
}

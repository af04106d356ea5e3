//! One browser's socket, with the limits on what goes through it.

use std::io;

use axum::extract::ws::{Message, WebSocket};

use super::messages::{Afterwards, Outgoing};
use crate::serve::limits::{self, PACKET, TokenBucket};

/// A page's open socket.
pub(super) struct Socket {
    socket: WebSocket,
    pub allowance: TokenBucket,
}

impl Socket {
    pub(super) fn new(socket: WebSocket) -> Self {
        Self {
            socket,
            allowance: TokenBucket::of_input(),
        }
    }

    pub(super) async fn send(&mut self, outgoing: Outgoing) -> io::Result<()> {
        let message: Message = match outgoing {
            Outgoing::Bytes(bytes) => bytes.into(),
            other => serde_json::to_string(&other)?.into(),
        };
        tokio::time::timeout(limits::WRITE, self.socket.send(message))
            .await?
            .map_err(io::Error::other)
    }

    /// The next message, whatever its kind. One that is over the allowance is an error.
    pub(super) async fn receive(&mut self) -> io::Result<Vec<u8>> {
        let message = self
            .socket
            .recv()
            .await
            .ok_or(io::ErrorKind::UnexpectedEof)?
            .map_err(io::Error::other)?;
        let bytes = message.into_data();
        if self.allowance.spend(bytes.len() + PACKET) {
            Ok(bytes.into())
        } else {
            Err(io::ErrorKind::QuotaExceeded.into())
        }
    }

    pub(super) async fn refuse(&mut self, line: &str) -> io::Result<()> {
        self.send(Outgoing::Goodbye {
            line: line.into(),
            then: Afterwards::Wait,
        })
        .await
    }
}

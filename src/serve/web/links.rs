//! The links that lead a browser to the server, and straight into a room or a lesson.

use sha2::{Digest, Sha256};

use crate::rooms::classes::Digits;
use crate::rooms::{RoomCode, WebLinks};

/// In bytes. Wrong tokens are slowed as phrases are, and a short link makes a coarse QR code.
const TOKEN_LENGTH: usize = 6;

/// Makes links, and checks their tokens.
pub(in crate::serve) struct Links {
    /// Such as `http://192.168.1.7:8080`.
    pub origin: String,
    /// From the server's key and its pass phrase, so that a new phrase ends every link. `None` on an open server.
    pub secret: Option<Vec<u8>>,
}

impl Links {
    pub(super) fn token(&self, room: &RoomCode) -> Option<String> {
        let hash = Sha256::new()
            .chain_update(self.secret.as_ref()?)
            .chain_update([0])
            .chain_update(&room.0)
            .finalize();
        Some(
            hash[..TOKEN_LENGTH]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }
}

impl WebLinks for Links {
    fn to_server(&self) -> String {
        self.origin.clone()
    }

    fn to_person(&self, code: &str) -> String {
        format!("{}/me#{code}", self.origin)
    }

    fn to_lesson(&self, digits: Digits) -> String {
        format!("{}/l#{digits}", self.origin)
    }

    fn to_class(&self, secret: &str) -> String {
        format!("{}/c#{secret}", self.origin)
    }

    /// The token follows a `#`, so that it is in no proxy's log.
    fn to_room(&self, room: &RoomCode) -> String {
        let token = self
            .token(room)
            .map(|token| format!("#{token}"))
            .unwrap_or_default();
        format!("{}/r/{room}{token}", self.origin)
    }
}

//! Limits that have no flag, and so cannot be reached through the command line.

use std::sync::mpsc::{Sender, channel};

use russh::client::{self, DisconnectReason};
use russh::keys::PublicKeyOrCertificate;

use super::*;

/// Connects, never logs in, and passes on the server's last words.
struct IdleClient(Sender<String>);

impl client::Handler for IdleClient {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn disconnected(
        &mut self,
        why: DisconnectReason<Self::Error>,
    ) -> Result<(), Self::Error> {
        if let DisconnectReason::ReceivedDisconnect(words) = why {
            self.0.send(words.message).unwrap();
        }
        Ok(())
    }
}

#[test]
fn a_visitor_who_is_too_slow_to_log_in_is_told_so() {
    let home = tempfile::tempdir().unwrap();
    let limits = Limits {
        login: Duration::from_secs(5),
        ..Limits::default()
    };
    let options = ServerOptions {
        listen: "127.0.0.1:0".into(),
        is_open: false,
        host_files: Vec::new(),
        limits,
    };
    let server = Server::start(&Store::at(home.path()), options).unwrap();
    let (sender, last_words) = channel();
    let visit = client::connect(Arc::default(), server.address, IdleClient(sender));
    let _session = server.state.runtime.block_on(visit).unwrap();
    assert!(last_words.recv().unwrap().contains("too long to log in"));
}

#[test]
fn no_ping_is_due_while_a_visitor_may_still_be_logging_in() {
    let config = ssh_config(PrivateKey::from(Ed25519Keypair::from_seed(&[0; 32])));
    assert!(
        config
            .keepalive_interval
            .is_none_or(|every| every > Limits::default().login)
    );
}

//! A server with no network for other tests to use, and faults that the command line cannot reach.

#[allow(dead_code)]
#[path = "../../tests/support/ssh.rs"]
mod ssh;

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use russh::client::{self, DisconnectReason};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PublicKeyOrCertificate};

use super::listener::ssh_config;
use super::*;
use crate::catalogue::HostFiles;
use crate::rooms::{Guest, names};
use crate::session::Workers;
use crate::store::Store;

impl ServerData {
    pub(crate) fn store_of(&self, guest: &Guest) -> Store {
        self.guest_store(guest, &Arc::new(true.into()), Workers::inline().wake)
    }
}

#[test]
fn a_key_with_no_user_name_on_record_is_asked_who_a_new_name_is() {
    let home = tempfile::tempdir().unwrap();
    let data = ServerData::offline(&Store::at(home.path()), HostFiles::default());
    let key = DeviceKey::of_hash(b"laptop");
    let owner = data.database.add_person("Quentin 2").unwrap();
    data.database
        .remember_use(&key, owner, &Default::default())
        .unwrap();
    let taken_for = |user: &str| {
        let mut sign_in = SignIn::new(
            &Gate::new(&data, None),
            [127, 0, 0, 1].into(),
            Some(key.clone()),
        );
        sign_in.login = Some(names::likeness(user));
        sign_in.answers_of_user(user, true).unwrap().person
    };
    assert_eq!(["Quentin", "Brother"].map(taken_for), [Some(owner), None]);
}

fn options(limits: Limits) -> ServerOptions {
    ServerOptions {
        listen: "127.0.0.1:0".into(),
        web: "0".into(),
        proxy: None,
        is_open: true,
        host_files: Default::default(),
        limits,
        echo: LogEcho::Nowhere,
    }
}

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

    let server = Server::start(&Store::at(home.path()), options(limits)).unwrap();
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

#[test]
fn a_panic_ends_only_the_visit_or_the_hint_that_it_happened_in() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::start_with(
        &Store::at(home.path()),
        options(Limits::default()),
        Workers::failing,
    )
    .unwrap();
    let host = ssh::ServerAddress {
        address: server.address,
        phrase: None,
    };
    let mut ana = host.plain("ana", "new dice --hints");
    let mut ben = host.plain("ben", &format!("join {}", ana.word_after("Room ")));

    // Making a puzzle is a job that the guest's own thread waits for.
    let mut cy = host.plain("cy", "");
    cy.send("2\n6\n1\n1\n");
    assert_eq!(cy.wait_for("has hit a bug").exit_status(), Some(101));
    assert!(
        std::fs::read_to_string(home.path().join("serve/log.txt"))
            .unwrap()
            .contains("the fault")
    );

    ana.wait_for("to roll")
        .send("\n")
        .wait_for("or hold")
        .send("/hint\nscore 1\n");
    ben.wait_for("to roll").send("\n").wait_for("or hold");
    host.plain("cy", "").wait_for("Choose");
}

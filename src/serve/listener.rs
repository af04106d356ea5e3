//! Accepting connections, and ending each when its time is up.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use russh::Disconnect;
use russh::keys::PrivateKey;
use russh::server::Handle;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

use super::connection::Connection;
use super::handler::{SshHandler, all_methods};
use super::limits;
use super::state::ServerState;
use crate::engine::lock;

/// Finds a guest whose network has gone, in about two minutes, even on a still screen.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(30))
    .with_interval(Duration::from_secs(10));

const TOO_SLOW: &str = "You took too long to log in. Try again.";
/// How long a visitor who was too slow gets to be told so.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(2);

pub(super) fn ssh_config(key: PrivateKey) -> russh::server::Config {
    let mut config = russh::server::Config::default();
    config.keys = vec![key];
    config.methods = all_methods();
    // Each of a client's keys may be turned down before the phrase is asked for.
    config.max_auth_attempts = 20;
    config.auth_rejection_time = Duration::from_millis(300);
    // OpenSSH always begins by trying no method at all.
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    config.inactivity_timeout = None;
    // russh would ping a visitor who is still typing the phrase, and OpenSSH hangs up on that.
    config.keepalive_interval = None;
    config.window_size = 1 << 17;
    config.max_channels = 4;
    config
}

pub(super) async fn accept(
    listener: tokio::net::TcpListener,
    config: Arc<russh::server::Config>,
    state: Arc<ServerState>,
) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => start_connection(stream, peer.ip(), &config, &state),
            // Most likely there are no files to spare, until someone leaves.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

pub(super) fn prepare_stream(stream: &TcpStream) {
    _ = stream.set_nodelay(true);
    _ = SockRef::from(stream).set_tcp_keepalive(&KEEPALIVE);
}

fn start_connection(
    stream: TcpStream,
    peer: IpAddr,
    config: &Arc<russh::server::Config>,
    state: &Arc<ServerState>,
) {
    prepare_stream(&stream);
    let (connection, deadline) = Connection::new(Some(limits::network(peer)), &state.limits);
    let Some(admission) = lock(&state.connections).admit(&connection, &state.limits) else {
        return;
    };
    let weak = Arc::downgrade(&connection);
    let handler = SshHandler::new(
        Arc::clone(state),
        connection,
        limits::network(peer),
        admission,
    );
    let config = Arc::clone(config);
    let greeted: Arc<OnceLock<Handle>> = Arc::default();
    let handle = Arc::clone(&greeted);
    let mut session = tokio::spawn(async move {
        let (handle, session) = russh::server::start_stream(config, stream, handler).await?;
        _ = greeted.set(handle);
        session.await
    });
    let login_ends: tokio::time::Instant = *deadline.borrow();
    tokio::spawn(async move {
        Connection::wait_for_end(weak.clone(), deadline).await;
        // One who is cut off sooner is making way for others, and must do so at once.
        let is_late: bool = tokio::time::Instant::now() >= login_ends
            && weak
                .upgrade()
                .is_some_and(|connection| !connection.is_logged_in());
        if let Some(handle) = handle.get()
            && is_late
        {
            let explain = async {
                _ = handle
                    .disconnect(Disconnect::ByApplication, TOO_SLOW.into(), "en".into())
                    .await;
                _ = (&mut session).await;
            };
            _ = tokio::time::timeout(TIME_TO_EXPLAIN, explain).await;
        }
        session.abort();
    });
}

//! Recess over SSH. One thread carries every connection, and each guest has a thread of their own.

mod admission;
mod command;
mod connection;
mod guest;
mod handler;
mod limits;
mod lines;
mod state;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Handle;
use russh::{Disconnect, MethodKind, MethodSet};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

use self::connection::Connection;
use self::handler::SshHandler;
pub(crate) use self::limits::Limits;
use self::state::ServerState;
use crate::catalogue::Options;
use crate::content::FileError;
use crate::engine::lock;
use crate::rooms::{RoomList, Visitor};
use crate::session::{Wake, Workers};
use crate::store::{Config, GuestId, ServerDir, Store};

/// How long guests get to be told that the server is stopping.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// Finds a guest whose network has gone, in about two minutes, even on a still screen.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(30))
    .with_interval(Duration::from_secs(10));

const TOO_SLOW: &str = "You took too long to log in. Try again.";

/// How the host wants the server run.
pub(crate) struct ServerOptions {
    pub listen: String,
    pub is_open: bool,
    pub host_files: Vec<Options>,
    pub limits: Limits,
}

/// A running server. Dropping it disconnects the guests.
pub(crate) struct Server {
    state: Arc<ServerState>,
    accepting: tokio::task::JoinHandle<()>,
    pub address: SocketAddr,
    /// The line for friends, the pass phrase, and the key's fingerprint.
    pub invitation: Vec<String>,
    /// Rooms that could not be taken up again.
    pub problems: Vec<FileError>,
}

impl Server {
    pub(crate) fn start(store: &Store, options: ServerOptions) -> Result<Self, String> {
        let listen = &options.listen;
        let bind = || TcpListener::bind(&listen.to_socket_addrs()?.collect::<Vec<_>>()[..]);
        let listener = bind().map_err(|error| format!("Cannot listen on {listen}: {error}."))?;
        Self::start_on(listener, store, options).map_err(|error| format!("Cannot serve: {error}."))
    }

    fn start_on(listener: TcpListener, store: &Store, options: ServerOptions) -> io::Result<Self> {
        limits::allow_many_files();
        let server_dir = ServerDir::open(store, options.host_files)?;
        let key = host_key(&server_dir)?;
        let phrase = (!options.is_open)
            .then(|| server_dir.phrase())
            .transpose()?;
        let address = listener.local_addr()?;
        let invitation = vec![
            format!(
                "Join with: ssh -p {} NAME@{}",
                address.port(),
                reachable_at(address.ip())
            ),
            phrase.as_ref().map_or(
                "There is no pass phrase: anyone who can reach it gets in.".into(),
                |phrase| format!("Pass phrase: {phrase}"),
            ),
            format!("Key fingerprint: {}", key.fingerprint(HashAlg::Sha256)),
        ];
        let cores = std::thread::available_parallelism().map_or(2, usize::from);
        let workers = Workers::pool(cores.max(4)).caching_in(store);
        // Rooms have their own, so that nobody's review holds up the computer's move.
        let (rooms, problems) = RoomList::open(
            Arc::clone(&server_dir),
            Workers::pool(cores).caching_in(store),
        );
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let state = Arc::new(ServerState {
            server_dir,
            rooms,
            workers,
            phrase,
            limits: options.limits,
            connections: Mutex::default(),
            wrong_phrases: Mutex::default(),
            runtime: runtime.handle().clone(),
        });
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let accepting = runtime.spawn(accept(
            listener,
            Arc::new(ssh_config(key)),
            Arc::clone(&state),
        ));
        // It outlives the server, since a guest's thread may still be writing through it.
        std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
        Ok(Self {
            state,
            accepting,
            address,
            invitation,
            problems,
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.accepting.abort();
        let connections = lock(&self.state.connections).connections();
        for connection in &connections {
            connection.dismiss("The host has stopped the server. Every game is saved.");
        }
        let started = Instant::now();
        while connections.iter().any(|connection| connection.has_guest())
            && started.elapsed() < SHUTDOWN_GRACE
        {
            std::thread::sleep(Duration::from_millis(10));
        }
        // The last bytes are still on their way out.
        std::thread::sleep(Duration::from_millis(if connections.is_empty() {
            0
        } else {
            100
        }));
    }
}

/// Hosts from inside the game.
pub(crate) fn host(
    store: &Store,
    config: &Config,
    wake: Wake,
) -> Result<(Visitor, Box<dyn Any>), String> {
    let options = ServerOptions {
        listen: config.listen.clone(),
        is_open: false,
        host_files: Vec::new(),
        limits: Limits::default(),
    };
    let server = Server::start(store, options)?;
    let name = config
        .names
        .first()
        .filter(|name| !name.is_empty())
        .map_or("Host", String::as_str);
    let host = server
        .state
        .server_dir
        .guests
        .admit(GuestId::host(), name, None);
    let host = host.map_err(|error| format!("Cannot serve: {error}."))?;
    Ok((
        Visitor::new(&server.state.rooms, host, wake, server.invitation.clone()),
        Box::new(server),
    ))
}

/// Ed25519, so that RSA is only ever used to verify.
fn host_key(server_dir: &ServerDir) -> io::Result<PrivateKey> {
    let text = server_dir.text_or("host_key", || {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
        Ok(key
            .to_openssh(LineEnding::LF)
            .map_err(io::Error::other)?
            .to_string())
    })?;
    PrivateKey::from_openssh(text)
        .map_err(|error| io::Error::other(format!("serve/host_key is damaged ({error})")))
}

/// The address to give to friends: the one listened on, or else this machine's on its network.
fn reachable_at(listening: IpAddr) -> String {
    if !listening.is_unspecified() {
        return listening.to_string();
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let outward = interfaces.iter().find(|interface| {
        !interface.is_loopback() && !interface.is_link_local() && interface.ip().is_ipv4()
    });
    outward.map_or("localhost".into(), |interface| interface.ip().to_string())
}

fn ssh_config(key: PrivateKey) -> russh::server::Config {
    let mut config = russh::server::Config::default();
    config.keys = vec![key];
    config.methods = MethodSet::from(
        &[
            MethodKind::PublicKey,
            MethodKind::KeyboardInteractive,
            MethodKind::Password,
        ][..],
    );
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

async fn accept(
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

fn start_connection(
    stream: TcpStream,
    peer: IpAddr,
    config: &Arc<russh::server::Config>,
    state: &Arc<ServerState>,
) {
    _ = stream.set_nodelay(true);
    _ = SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE);
    let (connection, deadline) = Connection::new(limits::network(peer), state.limits.login);
    let Some(admission) = lock(&state.connections).admit(&connection, &state.limits) else {
        return;
    };
    let weak = Arc::downgrade(&connection);
    let handler = SshHandler::new(Arc::clone(state), connection, admission);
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
            _ = tokio::time::timeout(SHUTDOWN_GRACE, explain).await;
        }
        session.abort();
    });
}

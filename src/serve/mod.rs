//! Recess over SSH. One thread carries every connection, and each guest has a thread of their own.

mod command;
mod door;
mod guest;
mod limits;
mod lines;
mod link;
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

use self::door::Door;
pub(crate) use self::limits::Limits;
use self::limits::{Crowd, Guesses};
use self::link::Link;
use crate::catalogue::Options;
use crate::content::FileError;
use crate::engine::{Seed, lock};
use crate::session::hall::{Hall, Visit};
use crate::session::{Wake, Workers};
use crate::store::{Config, GuestId, Premises, Store};

/// How long guests get to be told that the server is stopping.
const FAREWELL: Duration = Duration::from_secs(2);

/// Finds a guest whose network has gone, in about two minutes, even on a still screen.
const PULSE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(30)).with_interval(Duration::from_secs(10));

const TOO_SLOW: &str = "You took too long to log in. Try again.";

/// How the host wants the server run.
pub(crate) struct Terms {
    pub listen: String,
    pub is_open: bool,
    pub lent: Vec<Options>,
    pub limits: Limits,
}

/// What all connections share.
struct House {
    premises: Arc<Premises>,
    hall: Arc<Hall>,
    workers: Workers,
    /// `None` lets everyone in.
    phrase: Option<Seed>,
    limits: Limits,
    crowd: Mutex<Crowd>,
    guesses: Mutex<Guesses>,
    runtime: tokio::runtime::Handle,
}

/// Dropping it sends the guests home.
pub(crate) struct Server {
    house: Arc<House>,
    accepting: tokio::task::JoinHandle<()>,
    pub address: SocketAddr,
    /// The line for friends, the pass phrase, and the key's fingerprint.
    pub invitation: Vec<String>,
    /// Rooms that could not be taken up again.
    pub problems: Vec<FileError>,
}

impl Server {
    pub(crate) fn start(store: &Store, terms: Terms) -> Result<Self, String> {
        let listen = &terms.listen;
        let bind = || TcpListener::bind(&listen.to_socket_addrs()?.collect::<Vec<_>>()[..]);
        let listener = bind().map_err(|error| format!("Cannot listen on {listen}: {error}."))?;
        Self::start_on(listener, store, terms).map_err(|error| format!("Cannot serve: {error}."))
    }

    fn start_on(listener: TcpListener, store: &Store, terms: Terms) -> io::Result<Self> {
        limits::allow_many_files();
        let premises = Premises::open(store, terms.lent)?;
        let key = host_key(&premises)?;
        let phrase = (!terms.is_open).then(|| premises.phrase()).transpose()?;
        let address = listener.local_addr()?;
        let invitation = vec![
            format!("Join with: ssh -p {} NAME@{}", address.port(), reachable_at(address.ip())),
            phrase.as_ref().map_or(
                "There is no pass phrase: anyone who can reach it gets in.".into(),
                |phrase| format!("Pass phrase: {phrase}"),
            ),
            format!("Key fingerprint: {}", key.fingerprint(HashAlg::Sha256)),
        ];
        let cores = std::thread::available_parallelism().map_or(2, usize::from);
        let workers = Workers::pool(cores.max(4)).caching_in(store);
        // Rooms have their own, so that nobody's review holds up the computer's move.
        let (hall, problems) =
            Hall::open(Arc::clone(&premises), Workers::pool(cores).caching_in(store));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let house = Arc::new(House {
            premises,
            hall,
            workers,
            phrase,
            limits: terms.limits,
            crowd: Mutex::default(),
            guesses: Mutex::default(),
            runtime: runtime.handle().clone(),
        });
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let accepting =
            runtime.spawn(accept(listener, Arc::new(ssh_config(key)), Arc::clone(&house)));
        // It outlives the server, since a guest's thread may still be writing through it.
        std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
        Ok(Self { house, accepting, address, invitation, problems })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.accepting.abort();
        let links = lock(&self.house.crowd).links();
        for link in &links {
            link.dismiss("The host has stopped the server. Every game is saved.");
        }
        let started = Instant::now();
        while links.iter().any(|link| link.has_guest()) && started.elapsed() < FAREWELL {
            std::thread::sleep(Duration::from_millis(10));
        }
        // The last bytes are still on their way out.
        std::thread::sleep(Duration::from_millis(if links.is_empty() { 0 } else { 100 }));
    }
}

/// Hosts from inside the game.
pub(crate) fn host(
    store: &Store,
    config: &Config,
    wake: Wake,
) -> Result<(Visit, Box<dyn Any>), String> {
    let terms = Terms {
        listen: config.listen.clone(),
        is_open: false,
        lent: Vec::new(),
        limits: Limits::default(),
    };
    let server = Server::start(store, terms)?;
    let name = config.names.first().filter(|name| !name.is_empty()).map_or("Host", String::as_str);
    let host = server.house.premises.register.admit(GuestId::host(), name, None);
    let host = host.map_err(|error| format!("Cannot serve: {error}."))?;
    Ok((Visit::new(&server.house.hall, host, wake, server.invitation.clone()), Box::new(server)))
}

/// Ed25519, so that RSA is only ever used to verify.
fn host_key(premises: &Premises) -> io::Result<PrivateKey> {
    let text = premises.text_or("host_key", || {
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
        Ok(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.to_string())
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
        &[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password][..],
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
    house: Arc<House>,
) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => welcome(stream, peer.ip(), &config, &house),
            // Most likely there are no files to spare, until someone leaves.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

fn welcome(
    stream: TcpStream,
    peer: IpAddr,
    config: &Arc<russh::server::Config>,
    house: &Arc<House>,
) {
    _ = stream.set_nodelay(true);
    _ = SockRef::from(&stream).set_tcp_keepalive(&PULSE);
    let (link, deadline) = Link::new(limits::network(peer), house.limits.login);
    let Some(admission) = lock(&house.crowd).admit(&link, &house.limits) else { return };
    let weak = Arc::downgrade(&link);
    let door = Door::new(Arc::clone(house), link, admission);
    let config = Arc::clone(config);
    let greeted: Arc<OnceLock<Handle>> = Arc::default();
    let handle = Arc::clone(&greeted);
    let mut session = tokio::spawn(async move {
        let (handle, session) = russh::server::start_stream(config, stream, door).await?;
        _ = greeted.set(handle);
        session.await
    });
    let login_ends: tokio::time::Instant = *deadline.borrow();
    tokio::spawn(async move {
        Link::outlive(weak.clone(), deadline).await;
        // One who is cut off sooner is making way for others, and must do so at once.
        let is_late: bool = tokio::time::Instant::now() >= login_ends
            && weak.upgrade().is_some_and(|link| !link.is_logged_in());
        if let Some(handle) = handle.get().filter(|_| is_late) {
            let explain = async {
                _ = handle
                    .disconnect(Disconnect::ByApplication, TOO_SLOW.into(), "en".into())
                    .await;
                _ = (&mut session).await;
            };
            _ = tokio::time::timeout(FAREWELL, explain).await;
        }
        session.abort();
    });
}

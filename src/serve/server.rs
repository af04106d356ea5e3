//! Starting and stopping a server.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use russh::keys::{HashAlg, PrivateKey};

use super::database::{self, DeviceKey};
use super::dismissal::Dismissal;
use super::folder::ServerFolder;
use super::gate::Gate;
use super::listener::{accept, ssh_config};
use super::state::ServerState;
use super::web::{self, Links, Proxy};
use super::{Limits, LogEcho, ServerData, addresses, limits};
use crate::catalogue::HostFiles;
use crate::engine::{Seed, lock};
use crate::rooms::classes::ClassMarks;
use crate::session::Workers;
use crate::store::Store;

/// How long guests get to be told that the server is stopping.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
/// How often failed saves are tried again, and idle rooms are looked for.
const UPKEEP: Duration = Duration::from_secs(1);
/// More than there may be cores, so that a quick job gets a turn beside several guests' slow ones.
const FEWEST_THREADS: usize = 8;

/// How the host wants the server run.
pub(crate) struct ServerOptions {
    pub listen: String,
    /// The page's port on the same address, or its own address and port, or `off`.
    pub web: String,
    pub proxy: Option<Proxy>,
    pub is_open: bool,
    pub host_files: HostFiles,
    pub limits: Limits,
    pub echo: LogEcho,
}

/// A running server. Dropping it disconnects the guests.
pub(crate) struct Server {
    pub(super) state: Arc<ServerState>,
    pub address: SocketAddr,
    accepting: Vec<tokio::task::JoinHandle<()>>,
    /// Dropping it ends the thread that does the upkeep.
    _upkeep: Sender<()>,
}

/// Copies the database of a host's server to a new file.
pub(crate) fn back_up(host: &Store, to: &Path) -> Result<(), String> {
    database::back_up(&ServerFolder::of(host).0, to)
        .map_err(|error| format!("Cannot back up to {}: {error}.", to.display()))
}

/// The marks of a host's classes, or of the one that is named.
pub(crate) fn class_marks(host: &Store, only: Option<&str>) -> Result<Vec<ClassMarks>, String> {
    let failed = |error: io::Error| format!("Cannot read the marks: {error}.");
    let folder = ServerFolder::of(host);
    if database::is_outdated(&folder.0).map_err(failed)? {
        // Opening it upgrades it.
        ServerData::open(
            host,
            HostFiles::default(),
            Workers::inline(),
            LogEcho::StandardError,
        )
        .map_err(failed)?;
    }
    let mut classes = database::read_marks(&folder.0).map_err(failed)?;
    if let Some(name) = only {
        classes.retain(|marks| marks.class.to_lowercase() == name.to_lowercase());
        if classes.is_empty() {
            return Err(format!("There is no class called \"{name}\"."));
        }
    }
    Ok(classes)
}

/// The page's listener. An error is the line to tell the host, who goes on with SSH alone.
fn listen_for_browsers(web: &str, ssh: SocketAddr) -> Result<(TcpListener, SocketAddr), String> {
    let bound = match web.parse::<u16>() {
        _ if web == "off" => return Err("There is no page for browsers.".into()),
        Ok(port) => TcpListener::bind((ssh.ip(), port)),
        Err(_) => TcpListener::bind(web),
    };
    bound
        .and_then(|listener| {
            let address = listener.local_addr()?;
            Ok((listener, address))
        })
        .map_err(|error| {
            format!("There is no page for browsers, since {web} cannot be listened on: {error}.")
        })
}

/// Where browsers on a home or school network reach the page. Those elsewhere would be refused.
fn local_origin(listening: SocketAddr) -> Result<String, String> {
    let (first, others) = reachable(listening);
    let mut addresses = [first]
        .into_iter()
        .chain(others.iter().map(|address| address.ip));
    let own = listening
        .ip()
        .is_unspecified()
        .then_some(Ipv4Addr::LOCALHOST.into());
    let ip = addresses.find(|&ip| addresses::is_local(ip)).or(own);
    let ip =
        ip.ok_or("There is no page for browsers, since plain HTTP is not for a public address.")?;
    Ok(format!("http://{}", SocketAddr::new(ip, listening.port())))
}

/// The likeliest address at which a listener can be reached, and any others.
fn reachable(listening: SocketAddr) -> (IpAddr, Vec<addresses::Address>) {
    if !listening.ip().is_unspecified() {
        return (listening.ip(), Vec::new());
    }
    let mut all = addresses::of_this_machine();
    all.retain(|address| listening.is_ipv6() || address.ip.is_ipv4());
    let first = if all.is_empty() {
        Ipv4Addr::LOCALHOST.into()
    } else {
        all.remove(0).ip
    };
    (first, all)
}

impl Server {
    pub(crate) fn start(host: &Store, options: ServerOptions) -> Result<Self, String> {
        Self::start_with(host, options, |workers| workers)
    }

    /// `adapt` is given each pool of workers, so that a test can put a fault in.
    pub(super) fn start_with(
        host: &Store,
        options: ServerOptions,
        adapt: fn(Workers) -> Workers,
    ) -> Result<Self, String> {
        let cannot_serve = |error: io::Error| format!("Cannot serve: {error}.");
        limits::allow_many_files();
        let threads = std::thread::available_parallelism()
            .map_or(0, usize::from)
            .max(FEWEST_THREADS);
        let pool = || adapt(Workers::pool(threads).caching_in(host));
        // Rooms have their own pool, so that nobody's review holds up the computer's move.
        let data = ServerData::open(host, options.host_files.clone(), pool(), options.echo)
            .map_err(cannot_serve)?;
        let listen = &options.listen;
        let bind = || TcpListener::bind(&listen.to_socket_addrs()?.collect::<Vec<_>>()[..]);
        let listener = bind().map_err(|error| format!("Cannot listen on {listen}: {error}."))?;
        Self::start_on(
            listener,
            Arc::new(data),
            pool(),
            &ServerFolder::of(host),
            &options,
        )
        .map_err(cannot_serve)
    }

    fn start_on(
        listener: TcpListener,
        data: Arc<ServerData>,
        workers: Workers,
        folder: &ServerFolder,
        options: &ServerOptions,
    ) -> io::Result<Self> {
        let key = folder.host_key()?;
        let phrase = if options.is_open {
            None
        } else {
            Some(folder.phrase()?)
        };
        let address = listener.local_addr()?;
        if let Err(error) = folder.note_address(address) {
            data.database.log.write(&format!(
                "Cannot note the server's address, so the title screen cannot join it: {error}."
            ));
        }
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(4)
            .build()?;
        let secret_key = key.to_bytes().map_err(io::Error::other)?;
        let page = listen_for_browsers(&options.web, address).and_then(|(listener, listening)| {
            let origin = options
                .proxy
                .as_ref()
                .map(Proxy::origin)
                .map_or_else(|| local_origin(listening), Ok)?;
            Ok((listener, listening, origin))
        });
        let links = page.as_ref().map(|(.., origin)| Links {
            origin: origin.clone(),
            secret: phrase
                .as_ref()
                .map(|phrase| [secret_key.as_slice(), phrase.to_string().as_bytes()].concat()),
        });
        let page_line: String = links.as_ref().map_or_else(
            |why| why.to_string(),
            |links| format!("In a browser: {}", links.origin),
        );
        let mut invitation = [vec![page_line], invitation(address, phrase.as_ref(), &key)].concat();
        if let (Ok((_, listening, _)), Some(_)) = (&page, &options.proxy) {
            invitation.push(format!("For the proxy: http://{listening}"));
        }
        let state = Arc::new(ServerState {
            links: links.ok().map(Arc::new),
            proxy: options.proxy.clone(),
            gate: Gate::new(&data, phrase.as_ref()),
            data,
            workers,
            invitation,
            ssh_line: ssh_line(address),
            own_key: DeviceKey::of_hash(key.fingerprint(HashAlg::Sha256).as_bytes()),
            limits: options.limits,
            connections: Mutex::default(),
            page_visits: Default::default(),
            lone_keys: Mutex::default(),
            runtime: runtime.handle().clone(),
        });
        let in_runtime = |listener: TcpListener| {
            listener.set_nonblocking(true)?;
            runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })
        };
        let mut accepting = vec![runtime.spawn(accept(
            in_runtime(listener)?,
            Arc::new(ssh_config(key)),
            Arc::clone(&state),
        ))];
        if let Ok((page, ..)) = page {
            accepting.push(runtime.spawn(web::accept(in_runtime(page)?, Arc::clone(&state))));
        }
        // It outlives the server, since a guest's thread may still be writing through it.
        std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
        let (upkeep, stopped) = channel::<()>();
        let kept = Arc::clone(&state);
        std::thread::spawn(move || {
            while stopped.recv_timeout(UPKEEP) == Err(RecvTimeoutError::Timeout) {
                kept.data.upkeep();
            }
        });
        Ok(Self {
            state,
            address,
            accepting,
            _upkeep: upkeep,
        })
    }

    /// The page, the line for SSH, the pass phrase, the key's fingerprint, and any other addresses.
    pub(crate) fn invitation(&self) -> &[String] {
        &self.state.invitation
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for accepting in &self.accepting {
            accepting.abort();
        }
        let data = &self.state.data;
        data.upkeep();
        let connections = lock(&self.state.connections).connections();
        for connection in &connections {
            connection.dismiss(Dismissal::Stopped);
        }
        let started = Instant::now();
        while connections.iter().any(|connection| connection.has_guest())
            && started.elapsed() < SHUTDOWN_GRACE
        {
            std::thread::sleep(Duration::from_millis(10));
        }
        data.upkeep();
        if !data.is_all_stored() {
            data.database
                .log
                .write("The server has stopped, and the moves that it could not save are lost.");
        }
        if let Err(error) = data.database.empty_journal() {
            data.database.log.write(&format!(
                "Keep recess.db-wal with recess.db, since it could not be emptied: {error}."
            ));
        }
        if !connections.is_empty() {
            // The last bytes are still on their way out.
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

fn ssh_line(listening: SocketAddr) -> String {
    format!(
        "ssh -p {} NAME@{}",
        listening.port(),
        reachable(listening).0
    )
}

fn invitation(listening: SocketAddr, phrase: Option<&Seed>, key: &PrivateKey) -> Vec<String> {
    let (_, others) = reachable(listening);
    let mut lines = vec![
        format!("Join with: {}", ssh_line(listening)),
        match phrase {
            Some(phrase) => format!("Pass phrase: {phrase}"),
            None => "There is no pass phrase: anyone who can reach it gets in.".into(),
        },
        format!("Key fingerprint: {}", key.fingerprint(HashAlg::Sha256)),
    ];
    lines.extend(
        others
            .iter()
            .map(|address| format!("Also at {} ({})", address.ip, address.describe())),
    );
    lines
}

//! Recess in a browser: the page, and the socket that carries its screens.

mod access;
mod arrival;
mod links;
mod messages;
mod proxy;
mod relay;
mod socket;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::Instant;

pub(super) use self::links::Links;
pub(super) use self::messages::{Afterwards, Outgoing};
pub(crate) use self::proxy::Proxy;
pub(super) use self::relay::PageVisits;
use super::admission::Admission;
use super::connection::Connection;
use super::limits;
use super::listener::prepare_stream;
use super::state::ServerState;
use crate::assets;
use crate::engine::lock;
use crate::tui::{icon_svg, logo_svg};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// How long a browser may take over a request's headers, or leave its connection unused.
const HEADERS: Duration = Duration::from_secs(10);
const LARGEST_HEADERS: usize = 16 << 10;

/// One TCP connection to the page.
#[derive(Clone)]
struct Peer {
    state: Arc<ServerState>,
    address: IpAddr,
    connection: Arc<Connection>,
    deadline: watch::Receiver<Instant>,
    admission: Admission,
}

impl Peer {
    /// The address that a request's connections and wrong guesses count against.
    fn counted_address(&self, headers: &HeaderMap) -> IpAddr {
        limits::network(
            self.state
                .proxy
                .as_ref()
                .map_or(self.address, |proxy| proxy.visitor(self.address, headers)),
        )
    }

    /// A connection from the proxy is counted by address once its request has named one.
    fn admission(&self, headers: &HeaderMap) -> Admission {
        let is_counted = lock(&self.connection.address)
            .replace(self.counted_address(headers))
            .is_some();
        if is_counted || self.admission != Admission::Welcome {
            return self.admission;
        }
        let admission = lock(&self.state.connections).admit(&self.connection, &self.state.limits);
        admission.unwrap_or(Admission::TurnedAway(
            "There are too many connections. Try again later.",
        ))
    }
}

pub(super) async fn accept(listener: TcpListener, state: Arc<ServerState>) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => start_connection(stream, peer.ip(), &state),
            // Most likely there are no files to spare, until someone leaves.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

fn start_connection(stream: TcpStream, address: IpAddr, state: &Arc<ServerState>) {
    prepare_stream(&stream);
    let is_proxy = state
        .proxy
        .as_ref()
        .is_some_and(|proxy| proxy.is_at(address));
    let (connection, deadline) =
        Connection::new((!is_proxy).then(|| limits::network(address)), &state.limits);
    let Some(admission) = lock(&state.connections).admit(&connection, &state.limits) else {
        return;
    };
    let ended = Connection::wait_for_end(Arc::downgrade(&connection), deadline.clone());
    let peer = Peer {
        state: Arc::clone(state),
        address,
        connection,
        deadline,
        admission,
    };
    let file = |kind: &'static str, text: &'static str| {
        get(move || async move { ([(header::CONTENT_TYPE, kind)], text) })
    };
    let picture = |svg: fn() -> String| {
        get(move || async move { ([(header::CONTENT_TYPE, "image/svg+xml")], svg()) })
    };
    let mut routes = Router::new()
        .route("/", get(page))
        .route("/me", get(page))
        .route("/l", get(page))
        .route("/c", get(page))
        .route("/r/{room}", get(page))
        .route(
            "/page.css",
            file("text/css; charset=utf-8", assets::WEB_STYLE),
        )
        .route("/logo.svg", picture(logo_svg))
        .route("/icon.svg", picture(icon_svg))
        .route("/socket", get(arrival::upgrade));
    for (path, script) in assets::WEB_SCRIPTS {
        routes = routes.route(path, file("text/javascript; charset=utf-8", script));
    }
    let routes = routes
        .layer(from_fn_with_state(peer.clone(), guard))
        .with_state(peer);
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADERS)
        .max_buf_size(LARGEST_HEADERS)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes))
        .with_upgrades();
    tokio::spawn(async move {
        tokio::select! { _ = served => {}, () = ended => {} }
    });
}

/// It names the socket's own address, which older Safari does not count as `'self'`.
fn policy(headers: &HeaderMap) -> HeaderValue {
    let with_socket = access::host(headers).and_then(|host| {
        HeaderValue::try_from(format!(
            "{POLICY}; connect-src 'self' ws://{host} wss://{host}"
        ))
        .ok()
    });
    with_socket.unwrap_or(HeaderValue::from_static(POLICY))
}

/// Refuses what must not be answered, and puts the same protections on every answer.
async fn guard(State(peer): State<Peer>, request: Request, next: Next) -> Response {
    let policy = policy(request.headers());
    let mut response: Response = match (
        access::check(peer.address, request.headers(), peer.state.proxy.as_ref()),
        peer.admission(request.headers()),
    ) {
        (Err(why), _) => (StatusCode::FORBIDDEN, why).into_response(),
        (Ok(()), Admission::TurnedAway(why)) => {
            (StatusCode::SERVICE_UNAVAILABLE, why).into_response()
        }
        (Ok(()), Admission::Welcome) => next.run(request).await,
    };
    response
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, policy);
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    // A class of idle connections would use up its school's share.
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        response
            .headers_mut()
            .insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

async fn page(State(peer): State<Peer>, headers: HeaderMap) -> impl IntoResponse {
    let cookie = access::set_cookie(&headers, peer.state.proxy.as_ref());
    ([(header::SET_COOKIE, cookie)], Html(assets::WEB_PAGE))
}

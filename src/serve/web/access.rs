//! Which requests are answered, and the cookie that says who a browser is.

use std::net::IpAddr;

use axum::http::header::{self, AsHeaderName, HeaderMap};
use axum::http::uri::Authority;
use sha2::{Digest, Sha256};

use super::Proxy;
use crate::serve::addresses::is_local;
use crate::serve::database::DeviceKey;

const COOKIE: &str = "recess";
/// The longest that browsers allow. Each visit renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
const NOT_LOCAL: &str = "This server uses plain HTTP, which is only for a home or school network. From anywhere else it must be reached through an HTTPS proxy.";
const WRONG_HOST: &str =
    "This server does not go by that name. Use the address that its host gave you.";
const WRONG_ORIGIN: &str = "Another site may not use this server.";

/// The endings of names that no site on the internet can have. Tailscale's are its own to give.
const LOCAL_ENDINGS: [&str; 8] = [
    ".local",
    ".home.arpa",
    ".internal",
    ".lan",
    ".home",
    ".localdomain",
    ".localhost",
    ".ts.net",
];

pub(super) fn host(headers: &HeaderMap) -> Option<Authority> {
    text(headers, header::HOST)?.parse().ok()
}

fn is_through(proxy: Option<&Proxy>, headers: &HeaderMap) -> bool {
    proxy
        .zip(host(headers))
        .is_some_and(|(proxy, host)| proxy.goes_by(&host))
}

fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// Whether nobody outside can own a name, and so point a page of theirs at this server.
fn is_local_name(host: &str) -> bool {
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || !host.contains('.')
        || LOCAL_ENDINGS
            .iter()
            .any(|end| host.to_lowercase().trim_end_matches('.').ends_with(end))
}

/// An error is the line to answer with.
pub(super) fn check(
    peer: IpAddr,
    headers: &HeaderMap,
    proxy: Option<&Proxy>,
) -> Result<(), &'static str> {
    if !is_local(peer) {
        return Err(NOT_LOCAL);
    }
    let host: Authority = host(headers).ok_or(WRONG_HOST)?;
    if !is_local_name(host.host()) && !is_through(proxy, headers) {
        return Err(WRONG_HOST);
    }
    let is_own = |origin: &str| {
        origin == format!("http://{host}") || proxy.is_some_and(|proxy| origin == proxy.origin())
    };
    // A browser names its origin whenever it opens a socket.
    match text(headers, header::ORIGIN) {
        Some(origin) if is_own(origin) => Ok(()),
        None if !headers.contains_key(header::UPGRADE) => Ok(()),
        _ => Err(WRONG_ORIGIN),
    }
}

fn cookie(headers: &HeaderMap) -> Option<u128> {
    let pairs = headers
        .get_all(header::COOKIE)
        .into_iter()
        .flat_map(|line| line.to_str())
        .flat_map(|line| line.split(';'));
    let value = pairs
        .filter_map(|pair| pair.trim().split_once('='))
        .find(|&(name, _)| name == COOKIE)?
        .1;
    u128::from_str_radix(value, 16)
        .ok()
        .filter(|_| value.len() == 32)
}

/// `Lax`, so that a link from another site brings a guest back as themselves.
pub(super) fn set_cookie(headers: &HeaderMap, proxy: Option<&Proxy>) -> String {
    let value: u128 = cookie(headers).unwrap_or_else(rand::random);
    let secure = if is_through(proxy, headers) {
        "; Secure"
    } else {
        ""
    };
    format!(
        "{COOKIE}={value:032x}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
    )
}

/// A cookie serves as a key does. Only its hash is stored.
pub(super) fn key(headers: &HeaderMap) -> Option<DeviceKey> {
    Some(DeviceKey::of_hash(&Sha256::digest(
        cookie(headers)?.to_be_bytes(),
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asked(
        peer: &str,
        lines: &[(&'static str, &str)],
        public: Option<&str>,
    ) -> Result<(), &'static str> {
        let headers = lines
            .iter()
            .map(|&(name, value)| {
                (
                    header::HeaderName::from_static(name),
                    value.parse().unwrap(),
                )
            })
            .collect();
        check(
            peer.parse().unwrap(),
            &headers,
            public.map(|url| Proxy::new(url, None).unwrap()).as_ref(),
        )
    }

    #[test]
    fn a_public_peer_is_refused_even_if_there_is_an_https_address() {
        let host = [("host", "192.168.1.7:8080")];
        for peer in [
            "192.168.1.9",
            "10.0.0.1",
            "127.0.0.1",
            "::1",
            "fd00::9",
            "::ffff:172.16.0.3",
        ] {
            assert_eq!(asked(peer, &host, None), Ok(()), "{peer}");
        }
        for peer in ["203.0.113.9", "2001:db8::9", "::ffff:198.51.100.1"] {
            assert_eq!(asked(peer, &host, None), Err(NOT_LOCAL), "{peer}");
            assert_eq!(
                asked(
                    peer,
                    &[("host", "games.example.org")],
                    Some("https://games.example.org")
                ),
                Err(NOT_LOCAL)
            );
        }
        let socket = [
            ("host", "games.example.org"),
            ("upgrade", "websocket"),
            ("origin", "https://games.example.org"),
        ];
        assert_eq!(
            asked("10.0.0.2", &socket, Some("https://Games.example.org:443")),
            Ok(())
        );
    }

    #[test]
    fn the_names_that_home_routers_and_vpns_give_are_answered() {
        for name in [
            "laptop.lan:8080",
            "Laptop.Home",
            "laptop.tail1234.ts.net:8080",
            "laptop",
        ] {
            assert_eq!(
                asked("192.168.1.9", &[("host", name)], None),
                Ok(()),
                "{name}"
            );
        }
    }

    #[test]
    fn another_sites_name_or_origin_is_refused() {
        let local = |lines: &[(&'static str, &str)]| asked("127.0.0.1", lines, None);
        assert_eq!(
            local(&[("host", "rebound.example.org:8080")]),
            Err(WRONG_HOST)
        );
        let socket = [("host", "laptop.local:8080"), ("upgrade", "websocket")];
        assert_eq!(local(&socket), Err(WRONG_ORIGIN));
        assert_eq!(
            local(&[socket[0], socket[1], ("origin", "http://other.example.org")]),
            Err(WRONG_ORIGIN)
        );
        assert_eq!(
            local(&[socket[0], socket[1], ("origin", "http://laptop.local:8080")]),
            Ok(())
        );
    }
}

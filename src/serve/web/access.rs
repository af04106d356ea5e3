//! Which requests are answered, and the cookie that says who a browser is.

use std::net::IpAddr;
use std::str::FromStr;

use axum::http::header::{self, AsHeaderName, HeaderMap};
use axum::http::uri::{Authority, Uri};
use sha2::{Digest, Sha256};

use crate::rooms::GuestId;

const COOKIE: &str = "recess";
/// The longest that browsers allow. Each visit renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
const NOT_LOCAL: &str = "This server uses plain HTTP, which is only for a home or school network. Its host can put it behind HTTPS, and name that address with --public-url.";
const WRONG_HOST: &str =
    "This server does not go by that name. Use the address that its host gave you.";
const WRONG_ORIGIN: &str = "Another site may not use this server.";

/// The HTTPS address of a proxy that stands before the page.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl(Authority);

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = text.parse::<Uri>().ok().filter(|url| {
            url.scheme_str() == Some("https") && url.path() == "/" && url.query().is_none()
        });
        url.and_then(|url| url.authority().cloned())
            .map(Self)
            .ok_or_else(|| {
                format!(
                    "\"{text}\" is not an address such as https://games.example.org, with no path."
                )
            })
    }
}

impl PublicUrl {
    pub(in crate::serve) fn origin(&self) -> String {
        format!("https://{}", self.0)
    }

    fn is_used_by(&self, headers: &HeaderMap) -> bool {
        text(headers, header::HOST).is_some_and(|host| self.0 == host)
    }
}

fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn is_local(address: IpAddr) -> bool {
    match address.to_canonical() {
        // 100.64.0.0/10 is shared address space, which VPNs and some schools use.
        IpAddr::V4(ip) => {
            ip.is_loopback()
                || ip.is_private()
                || ip.is_link_local()
                || ip.octets()[0] == 100 && ip.octets()[1] & 0xc0 == 64
        }
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

/// Whether nobody outside can own a name, and so point a page of theirs at this server.
fn is_local_name(host: &str) -> bool {
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || !host.contains('.')
        || [".local", ".home.arpa", ".internal"]
            .iter()
            .any(|end| host.ends_with(end))
}

/// An error is the line to answer with.
pub(super) fn check(
    peer: IpAddr,
    headers: &HeaderMap,
    public: Option<&PublicUrl>,
) -> Result<(), &'static str> {
    if public.is_none() && !is_local(peer) {
        return Err(NOT_LOCAL);
    }
    let host: Authority = text(headers, header::HOST)
        .and_then(|host| host.parse().ok())
        .ok_or(WRONG_HOST)?;
    if !is_local_name(host.host()) && !public.is_some_and(|public| public.is_used_by(headers)) {
        return Err(WRONG_HOST);
    }
    let is_own = |origin: &str| {
        origin == format!("http://{host}") || public.is_some_and(|public| origin == public.origin())
    };
    // A browser names its origin whenever it opens a socket.
    match text(headers, header::ORIGIN) {
        Some(origin) if is_own(origin) => Ok(()),
        None if !headers.contains_key(header::UPGRADE) => Ok(()),
        _ => Err(WRONG_ORIGIN),
    }
}

/// The address that a request's wrong guesses count against. A proxy names it last in its header.
pub(super) fn guesser(peer: IpAddr, headers: &HeaderMap, public: Option<&PublicUrl>) -> IpAddr {
    let named = text(headers, "x-forwarded-for")
        .and_then(|chain| chain.rsplit(',').next()?.trim().parse().ok());
    named
        .filter(|_| public.is_some() && peer.to_canonical().is_loopback())
        .unwrap_or(peer)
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
pub(super) fn set_cookie(headers: &HeaderMap, public: Option<&PublicUrl>) -> String {
    let value: u128 = cookie(headers).unwrap_or_else(rand::random);
    let secure = if public.is_some_and(|public| public.is_used_by(headers)) {
        "; Secure"
    } else {
        ""
    };
    format!(
        "{COOKIE}={value:032x}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
    )
}

/// A cookie serves as a key does. Only its hash is stored.
pub(super) fn key(headers: &HeaderMap) -> Option<GuestId> {
    Some(GuestId::of_key(&Sha256::digest(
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
            public.map(|url| url.parse().unwrap()).as_ref(),
        )
    }

    #[test]
    fn a_public_peer_is_refused_unless_there_is_an_https_address() {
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
                Ok(())
            );
        }
        assert!("http://games.example.org".parse::<PublicUrl>().is_err());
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

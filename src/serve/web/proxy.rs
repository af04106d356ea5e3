//! The HTTPS proxy that may stand before the page.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::uri::{Authority, Uri};

/// A proxy: the address that browsers use, and where it connects from.
#[derive(Clone, Debug)]
pub(crate) struct Proxy {
    /// As a browser writes it: in lower case, and without the usual port.
    host: String,
    /// `None` if it is on this machine.
    address: Option<IpAddr>,
}

fn as_browsers_write(authority: &Authority) -> String {
    let host = authority.host().to_lowercase();
    match authority.port_u16() {
        None | Some(443) => host,
        Some(port) => format!("{host}:{port}"),
    }
}

impl Proxy {
    /// An error is a sentence for the host.
    pub(crate) fn new(public_url: &str, address: Option<IpAddr>) -> Result<Self, String> {
        let url = public_url.parse::<Uri>().ok().filter(|url| {
            url.scheme_str()
                .is_some_and(|scheme| scheme.eq_ignore_ascii_case("https"))
                && url.path() == "/"
                && url.query().is_none()
        });
        let host = url.as_ref().and_then(Uri::authority).map(as_browsers_write).ok_or_else(|| {
            format!("\"{public_url}\" is not an address such as https://games.example.org, with no path.")
        })?;
        Ok(Self { host, address })
    }

    pub(in crate::serve) fn origin(&self) -> String {
        format!("https://{}", self.host)
    }

    pub(super) fn goes_by(&self, host: &Authority) -> bool {
        self.host == as_browsers_write(host)
    }

    pub(super) fn is_at(&self, peer: IpAddr) -> bool {
        let peer = peer.to_canonical();
        peer.is_loopback() || Some(peer) == self.address.map(|address| address.to_canonical())
    }

    /// Whom a request is from. The proxy names them last, after whatever they sent themselves.
    pub(super) fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let named = || {
            let line = headers.get_all("x-forwarded-for").iter().next_back()?;
            let last = line.as_bytes().rsplit(|&byte| byte == b',').next()?;
            str::from_utf8(last).ok()?.trim().parse().ok()
        };
        named().filter(|_| self.is_at(peer)).unwrap_or(peer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_address_is_taken_as_browsers_write_it() {
        let origin = |url: &str| Proxy::new(url, None).map(|proxy| proxy.origin());
        assert_eq!(
            origin("https://Games.example.org:443").unwrap(),
            "https://games.example.org"
        );
        assert_eq!(
            origin("HTTPS://games.example.org:8443/").unwrap(),
            "https://games.example.org:8443"
        );
        assert!(
            origin("http://games.example.org").is_err()
                && origin("https://example.org/games").is_err()
        );
    }

    #[test]
    fn only_the_proxy_is_believed_and_only_in_its_last_word() {
        let mut headers = HeaderMap::new();
        for line in ["198.51.100.1", "198.51.100.2, 203.0.113.9"] {
            headers.append("x-forwarded-for", line.parse().unwrap());
        }
        let proxy = Proxy::new("https://games.example.org", "10.0.0.2".parse().ok()).unwrap();
        let visitors = ["127.0.0.1", "10.0.0.2", "10.0.0.3"]
            .map(|peer| proxy.visitor(peer.parse().unwrap(), &headers).to_string());
        assert_eq!(visitors, ["203.0.113.9", "203.0.113.9", "10.0.0.3"]);
    }
}

//! The addresses at which friends are likely to reach this machine.

use std::net::IpAddr;

/// How the names of interfaces begin that join this machine to a VPN, and to its own containers.
const VPNS: [&str; 7] = ["tun", "tap", "wg", "utun", "tailscale", "zt", "ppp"];
const CONTAINERS: [&str; 8] = [
    "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "podman",
];

/// Who can reach an address. The likeliest to be wanted comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    LocalNetwork,
    Internet,
    Vpn,
}

/// One of this machine's addresses.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Address {
    pub ip: IpAddr,
    pub interface: String,
    pub reach: Reach,
}

impl Address {
    /// `None` for an address that no friend could use.
    fn new(ip: IpAddr, interface: &str, is_up: bool, is_tunnel: bool) -> Option<Self> {
        let is_named = |starts: &[&str]| {
            starts
                .iter()
                .any(|start| interface.to_lowercase().starts_with(start))
        };
        let (is_link_local, is_private) = match ip {
            IpAddr::V4(ip) => (ip.is_link_local(), ip.is_private()),
            IpAddr::V6(ip) => (ip.is_unicast_link_local(), ip.is_unique_local()),
        };
        if !is_up || ip.is_loopback() || is_link_local || is_named(&CONTAINERS) {
            return None;
        }
        let reach = if is_tunnel || is_named(&VPNS) {
            Reach::Vpn
        } else if is_private {
            Reach::LocalNetwork
        } else {
            Reach::Internet
        };
        Some(Self {
            ip,
            interface: interface.into(),
            reach,
        })
    }

    pub(super) fn describe(&self) -> String {
        let who = match self.reach {
            Reach::LocalNetwork => "this network",
            Reach::Internet => "a public address",
            Reach::Vpn => "a VPN",
        };
        format!("{who}, on {}", self.interface)
    }
}

/// An interface often has several IPv6 addresses, and one of each reach is enough.
fn likeliest_first(mut addresses: Vec<Address>) -> Vec<Address> {
    let kind = |address: &Address| {
        (
            address.reach,
            address.ip.is_ipv6(),
            address.interface.clone(),
        )
    };
    addresses.sort_by_key(kind);
    addresses.dedup_by_key(|address| kind(address));
    addresses
}

/// This machine's usable addresses, the likeliest first.
pub(super) fn of_this_machine() -> Vec<Address> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter_map(|interface| {
        // A tunnel does not report whether it is up.
        let is_up = interface.is_oper_up()
            || interface.oper_status == if_addrs::IfOperStatus::Unknown && interface.is_p2p();
        Address::new(interface.ip(), &interface.name, is_up, interface.is_p2p())
    });
    likeliest_first(usable.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_local_network_comes_first_and_what_is_down_or_internal_is_left_out() {
        let all = [
            ("10.8.0.2", "tun0", true),
            ("192.168.9.9", "eth0", false),
            ("172.17.0.1", "docker0", true),
            ("127.0.0.1", "lo", true),
            ("fe80::1", "wlan0", true),
            ("2001:db8::7", "wlan0", true),
            ("2001:db8::8", "wlan0", true),
            ("fd00::7", "wlan0", true),
            ("192.168.1.7", "wlan0", true),
        ];
        let usable = all
            .iter()
            .filter_map(|&(ip, name, is_up)| Address::new(ip.parse().unwrap(), name, is_up, false));
        let offered: Vec<String> = likeliest_first(usable.collect())
            .iter()
            .map(|address| address.ip.to_string())
            .collect();
        assert_eq!(
            offered,
            ["192.168.1.7", "fd00::7", "2001:db8::7", "10.8.0.2"]
        );
    }
}

//! The addresses at which friends are likely to reach this machine.

use std::net::IpAddr;

/// How the names of interfaces begin that join this machine to a VPN, and to its own containers.
const VPNS: [&str; 7] = ["tun", "tap", "wg", "utun", "tailscale", "zt", "ppp"];
const CONTAINERS: [&str; 8] = [
    "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "podman",
];

/// What Windows has in the names of adapters that it makes up. A few do lead to the real network.
const VIRTUAL: [&str; 5] = ["vethernet", "vmware", "virtual", "hyper-v", "connection*"];
/// How the names of wireless interfaces begin. Friends' phones are most likely there.
const WIRELESS: [&str; 4] = ["wi-fi", "wifi", "wl", "wireless"];

/// Whether an address is of a home, a school or a VPN, and so cannot be reached from the internet.
pub(super) fn is_local(address: IpAddr) -> bool {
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

/// Who can reach an address. The likeliest to be wanted comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    LocalNetwork,
    Internet,
    Vpn,
    VirtualMachines,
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
        let is_link_local = match ip {
            IpAddr::V4(ip) => ip.is_link_local(),
            IpAddr::V6(ip) => ip.is_unicast_link_local(),
        };
        let is_virtual = VIRTUAL
            .iter()
            .any(|part| interface.to_lowercase().contains(part));
        if !is_up || ip.is_loopback() || is_link_local || is_named(&CONTAINERS) && !is_virtual {
            return None;
        }
        let reach = if is_virtual {
            Reach::VirtualMachines
        } else if is_tunnel || is_named(&VPNS) {
            Reach::Vpn
        } else if is_local(ip) {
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
            Reach::VirtualMachines => "a virtual network",
        };
        let only = if is_local(self.ip) { "" } else { ", SSH only" };
        format!("{who} ({}){only}", self.interface)
    }
}

/// An interface often has several IPv6 addresses, and one of each reach is enough.
fn likeliest_first(mut addresses: Vec<Address>) -> Vec<Address> {
    let kind = |address: &Address| {
        (
            address.reach,
            address.ip.is_ipv6(),
            !WIRELESS
                .iter()
                .any(|start| address.interface.to_lowercase().starts_with(start)),
            // A machine that is the first of its network has most likely made that network up.
            matches!(address.ip, IpAddr::V4(ip) if ip.octets()[3] == 1),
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

    #[test]
    fn on_windows_the_wi_fi_comes_before_any_virtual_adapter_and_a_public_address_says_ssh_only() {
        let all = [
            ("192.168.56.1", "Ethernet 2"),
            ("172.20.0.1", "vEthernet (WSL)"),
            ("192.168.80.1", "VMware Network Adapter VMnet8"),
            ("203.0.113.9", "Ethernet"),
            ("192.168.1.7", "Wi-Fi"),
        ];
        let usable = all
            .iter()
            .filter_map(|&(ip, name)| Address::new(ip.parse().unwrap(), name, true, false));
        let offered: Vec<String> = likeliest_first(usable.collect())
            .iter()
            .map(Address::describe)
            .collect();
        assert_eq!(
            offered,
            [
                "this network (Wi-Fi)",
                "this network (Ethernet 2)",
                "a public address (Ethernet), SSH only",
                "a virtual network (VMware Network Adapter VMnet8)",
                "a virtual network (vEthernet (WSL))"
            ]
        );
    }
}

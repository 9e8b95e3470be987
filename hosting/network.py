"""This computer's addresses, read from its network adapters without contacting anyone."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name their adapters.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|cni|u?tun|tap|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
# In the order in which home routers favour them.
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def addresses() -> list[str]:
    """IPv4 addresses, the one that a phone at home most likely reaches first. May be empty."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                ranked.append((virtual, _rank(address), str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def _rank(address: IPv4Address) -> int:
    homes = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return next(homes, len(_HOME_NETWORKS))

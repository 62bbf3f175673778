"""This machine's addresses on the hall's network, found without sending anything."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "utun")


def own_addresses() -> list[str]:
    """The one that phones are likeliest to reach comes first."""
    return best_first(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def best_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    def doubt(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), IPv4Address(adapter[1])
        virtual = any(word in name for word in _VIRTUAL)
        return address.is_link_local, virtual, not address.is_private

    outward = [adapter for adapter in adapters if not IPv4Address(adapter[1]).is_loopback]
    return [address for _, address in sorted(outward, key=doubt)] or ["127.0.0.1"]

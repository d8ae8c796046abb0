"""Where the server listens, and the names that it answers to."""

import ipaddress
import os
import re
import socket

import ifaddr

from common.errors import UserError
from quizgen import environment


def free(host: str, port: int) -> tuple[str, int]:
    """The IP address and port to listen on. The server shares a port, so it would not notice one in use."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except (OSError, OverflowError, TypeError) as error:
            raise UserError(
                "Cannot listen on %(address)s (%(reason)s). Choose another with --host or --port.",
                address=f"{host}:{port}",
                reason=getattr(error, "strerror", None) or str(error),
            ) from error
        return listener.getsockname()[:2]


def reachable(bound: str) -> str:
    """An address at which this machine reaches what listens on `bound`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)


def admit(host: str, bound: str) -> list[str]:
    """Lets the web processes answer to the names of this address. Returns them, this machine's own first."""
    everywhere = ipaddress.ip_address(bound).is_unspecified
    hosts = [reachable(bound), *_network_addresses()] if everywhere else [host]
    hosts = [f"[{name}]" if ":" in name else name for name in hosts]
    own = [socket.gethostname(), f"{socket.gethostname()}.local"] if everywhere else []
    names = [name for name in hosts + own if re.fullmatch(environment.HOST, name.lower())]
    os.environ["QUIZGEN_ALLOWED_HOSTS"] = " ".join([os.environ.get("QUIZGEN_ALLOWED_HOSTS", ""), *names])
    return hosts


def _network_addresses() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [address for address in found if not ipaddress.ip_address(address).is_loopback]

"""Which of this machine's addresses a job listens on."""

from __future__ import annotations

import contextlib
import os
import socket
import struct
import sys

from .._core.errors import MXNetError

#: Linux's request for an interface's address, and where the address lies in the answer.
_SIOCGIFADDR, _ADDRESS = 0x8915, slice(20, 24)


def _means_loopback(host: str) -> bool:
    """A machine's own name does not, though many resolve it to a loopback address."""
    return host == "localhost" or host.startswith("127.")


def listen(host: str, port: int) -> socket.socket:
    """A socket for those who call `host`. Unless that means loopback, it is on every interface."""
    try:
        address = socket.gethostbyname(host)
        return socket.create_server((address if _means_loopback(host) else "", port))
    except OSError as error:
        raise MXNetError(f"the job's meeting place cannot be {host}:{port}: {error}") from error


def _interface_with(address: str) -> str | None:
    """The name of the interface that has this IPv4 address."""
    import fcntl  # Windows lacks it.

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            with contextlib.suppress(OSError):  # An interface need not have an address.
                answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("40s", name.encode()))
                if socket.inet_ntoa(answer[_ADDRESS]) == address:
                    return name
    return None


def _interface_of_node(node: str) -> str | None:
    try:
        address = socket.gethostbyname(node)
    except OSError as error:
        raise MXNetError(f"DMLC_NODE_HOST={node} does not resolve: {error}") from error
    return _interface_with(address) if _means_loopback(address) == _means_loopback(node) else None


def _interface_toward(host: str, port: int) -> str | None:
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((host, port))  # This only looks up the route: nothing is sent.
        address = probe.getsockname()[0]
        if _means_loopback(address) == _means_loopback(host):
            return _interface_with(address)
    return None


def choose_interface(host: str, port: int) -> None:
    """Tell gloo where the other workers can reach this one, in a job that meets at `host`.

    By itself gloo takes the address of the machine's name, which is often a loopback address.
    """
    if "GLOO_SOCKET_IFNAME" in os.environ:
        return
    interface = os.environ.get("DMLC_INTERFACE")
    if not interface and sys.platform == "linux":
        node = os.environ.get("DMLC_NODE_HOST")
        interface = (node and _interface_of_node(node)) or _interface_toward(host, port)
    if interface:
        os.environ["GLOO_SOCKET_IFNAME"] = interface

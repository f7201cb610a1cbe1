"""Listening, and the addresses that a browser can use."""

import ipaddress
import os
import socket

import ifaddr
import uvicorn

from roomwright.designer.studio import Studio
from roomwright.errors import RoomwrightError
from roomwright.web.app import create_app
from roomwright.web.guard import Access
from roomwright.web.workers import Workers

# Home networks first. 172.16/12 is mostly containers' bridges, which no phone is on.
_LIKELIEST = ("192.168.", "10.")


def listen(port: int, lan: bool) -> socket.socket:
    """A socket on loopback, or on every interface. Port 0 takes any that is free."""
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise RoomwrightError(
            f"Port {port} cannot be used ({reason}). Choose another with --port."
        ) from None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the phone's network first."""
    found = {
        ipaddress.IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    }
    usable = [str(ip) for ip in sorted(found) if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: [not ip.startswith(start) for start in _LIKELIEST])


def own_names() -> set[str]:
    """What a local network may call this machine."""
    name = socket.gethostname().lower()
    return {name, f"{name.partition('.')[0]}.local"}


def serve(studio: Studio, access: Access, listener: socket.socket) -> None:
    """Answer requests until Ctrl-C."""
    studio.runner = workers = Workers()
    config = uvicorn.Config(
        create_app(studio, access),
        log_level="warning",
        # An access log would print the token.
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
    )
    try:
        _Server(config, workers).run(sockets=[listener])
    except KeyboardInterrupt:
        pass
    finally:
        workers.close()
        studio.store.close()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Saves in progress are waited for; a long grow is not.
        self._workers.close()
        await super().shutdown(sockets)

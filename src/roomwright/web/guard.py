"""What every request must pass before the application sees it, and what every answer carries."""

import ipaddress
import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roomwright.designer.limits import MOST_BODY_BYTES, TOO_LARGE
from roomwright.designer.workspace import Workspace
from roomwright.sheet.files import write_atomic

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Always asked for again, so that the modules of two releases are never mixed.
    "Cache-Control": "private, no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True)
class Access:
    """Who may use the server."""

    token: str | None = None
    """With a token, any numeric address is a good Host; without one, only loopback is."""
    hosts: frozenset[str] = frozenset()
    """Host names in small letters, besides localhost."""

    def knows(self, host: str) -> bool:
        """Whether a Host header names this server. Another name may be a rebound one."""
        if not (match := _HOST.fullmatch(host)):
            return False
        name = match[1] or match[2]
        try:
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            return name == "localhost" or name in self.hosts

    def admits(self, offered: str) -> bool:
        """Whether this is the token."""
        return self.token is not None and secrets.compare_digest(
            offered.encode(errors="replace"), self.token.encode()
        )


def token_of(workspace: Workspace, renew: bool = False) -> str:
    """The secret that `--lan` asks for. It is kept, so that a bookmark goes on working."""
    path = workspace.private("token")
    token = "" if renew or not path.is_file() else path.read_text("ascii", "ignore").strip()
    if len(token) < 16:
        token = secrets.token_urlsafe(18)
        write_atomic(path, b"")
        path.chmod(0o600)
        write_atomic(path, f"{token}\n".encode())
    return token


class Guard:
    """ASGI middleware that checks Host, Origin, the token and the body's size, in that order."""

    def __init__(self, app: ASGIApp, access: Access, workspace_id: str) -> None:
        self._app, self._access = app, access
        # Cookies ignore ports, and one machine may serve several workspaces.
        self._cookie = f"roomwright-{workspace_id}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if self._access.admits(request.query_params.get("token", "")):
                    headers.append("Set-Cookie", self._set_cookie())
            await send(message)

        refusal = self._refusal(request)
        body = b"" if refusal else await _read_body(receive)
        if refusal or len(body) > MOST_BODY_BYTES:
            answer = _answer(scope, *(refusal or (413, TOO_LARGE)))
            return await answer(scope, receive, send_guarded)
        waiting: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return await self._app(scope, replay, send_guarded)

    def _refusal(self, request: HTTPConnection) -> tuple[int, str] | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._access.knows(host):
            return 403, (
                "This server does not answer to that host name. Use the address that "
                "`roomwright serve` printed, or start it with --allow-host and the name."
            )
        own = headers.get("origin", "").lower() in ("", f"http://{host}", f"https://{host}")
        from_afar = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if not own or (from_afar and request.scope["path"] != "/"):
            return 403, "Requests from other sites are refused. Open the designer's own address."
        offered = (
            request.query_params.get("token", ""),
            request.cookies.get(self._cookie, ""),
            headers.get("authorization", "").removeprefix("Bearer "),
        )
        if self._access.token is not None and not any(map(self._access.admits, offered)):
            return 401, "The token is missing or old. Scan the code that `roomwright serve` shows."
        length = headers.get("content-length", "0")
        if not re.fullmatch(r"[0-9]{1,12}", length) or int(length) > MOST_BODY_BYTES:
            return 413, TOO_LARGE
        return None

    def _set_cookie(self) -> str:
        rules = f"Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
        return f"{self._cookie}={self._access.token}; {rules}"


async def _read_body(receive: Receive) -> bytes:
    """The body, or just enough of it to show that it is too large. It may have no stated length."""
    body = bytearray()
    while len(body) <= MOST_BODY_BYTES:
        message = await receive()
        if message["type"] != "http.request":
            # Half an upload must not be taken for a whole one.
            return b""
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


def _answer(scope: Scope, status: int, reason: str) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    if scope["path"].startswith("/api/"):
        return JSONResponse({"detail": reason}, status, headers)
    return PlainTextResponse(reason, status, headers)

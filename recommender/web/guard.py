"""Who may reach the service: Host, Origin, token and size checks in front of every route."""

import base64
import binascii
import hmac
import ipaddress
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cypher.core.errors import InputError
from cypher.core.limits import MAX_DOCUMENT_BYTES, MEGABYTE

MIN_TOKEN = 16
_TOO_LARGE = f"The request is larger than the limit of {MAX_DOCUMENT_BYTES // MEGABYTE} MB."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; img-src data:; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


@dataclass(frozen=True)
class Access:
    token: str = field(default="", repr=False)
    hosts: Sequence[str] = ()

    @classmethod
    def for_address(cls, host: str, names: Sequence[str] = ()) -> Access:
        token = os.environ.get("CAREERKG_TOKEN", "")
        if (token or names or not _is_loopback(host)) and len(token) < MIN_TOKEN:
            raise InputError(
                f"To serve beyond this machine, set CAREERKG_TOKEN to a secret of at least {MIN_TOKEN} characters."
            )
        return cls(token, [name.lower() for name in (host, *names)])

    def knows(self, host_header: str) -> bool:
        """A foreign name is refused, since a page elsewhere can point its own name at us. A bare address cannot be."""
        try:
            host = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        return _is_loopback(host) or host in self.hosts or bool(self.token and _address(host))

    def admits(self, authorization: str) -> bool:
        """The token as a bearer token, or as the password of basic authentication, which browsers ask for."""
        scheme, _, value = authorization.partition(" ")
        try:
            given = base64.b64decode(value).partition(b":")[2] if scheme.lower() == "basic" else value.encode()
        except binascii.Error, ValueError:
            given = b""
        return not self.token or hmac.compare_digest(given, self.token.encode())


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._access.knows(host):
            return JSONResponse({"detail": "Unknown Host. Name it with `serve --allow-host`."}, 400)
        from_elsewhere = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"
        )
        if from_elsewhere or origin not in (None, f"http://{host}", f"https://{host}"):
            return JSONResponse({"detail": "Requests from other sites are refused."}, 403)
        if not self._access.admits(headers.get("authorization", "")):
            return JSONResponse(
                {"detail": "The token is missing or wrong."}, 401, {"WWW-Authenticate": 'Basic realm="careerkg"'}
            )
        if int(headers.get("content-length", 0)) > MAX_DOCUMENT_BYTES:
            return JSONResponse({"detail": _TOO_LARGE}, 413)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def counted() -> Message:  # a chunked body states no length
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_DOCUMENT_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await (self._refusal(scope) or self._app)(scope, counted, marked)

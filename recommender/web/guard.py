"""What stands in front of every route: checks of Host, Origin and size, and of who is asking."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cypher.core.audience import is_serving
from cypher.core.errors import CareerKGError
from cypher.core.limits import MAX_DOCUMENT_BYTES, MEGABYTE
from recommender.actions import accounts
from recommender.api import CareerKG
from recommender.pages import link
from recommender.web.access import Access

SIGN_IN = "/sign-in"
_TOO_LARGE = f"The request is larger than the limit of {MAX_DOCUMENT_BYTES // MEGABYTE} MB."
_FROM_ELSEWHERE = "Requests from other sites are refused."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; img-src data:; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _refused(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"detail": message}, status, headers)


class Guard:
    """A request that passes has `request.state.actor`, which is None only on the sign-in page."""

    def __init__(self, app: ASGIApp, access: Access, kg: CareerKG) -> None:
        self._app, self._access, self._kg = app, access, kg

    def _refusal(self, request: Request) -> Response | None:
        headers = request.headers
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._access.knows(host):
            return _refused(400, "This service is not known by that name. Whoever runs it can allow the name.")
        from_elsewhere = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"
        )
        if from_elsewhere or origin not in (None, f"http://{host}", f"https://{host}"):
            return _refused(403, _FROM_ELSEWHERE)
        actor = request.state.actor = self._access.actor_of(self._kg, request)
        if actor is None and request.scope["path"] != SIGN_IN:
            return self._to_a_stranger(request)
        # A browser adds the cookie to any site's form, so a change must show that it comes from one of ours.
        if actor and actor.is_signed_in and origin is None and request.method not in ("GET", "HEAD"):
            return _refused(403, _FROM_ELSEWHERE)
        if int(headers.get("content-length", 0)) > MAX_DOCUMENT_BYTES:
            return _refused(413, _TOO_LARGE)
        return None

    def _to_a_stranger(self, request: Request) -> Response:
        path, query = request.scope["path"], request.url.query
        if not accounts.any_exist(self._kg.workspace):
            return _refused(401, "The token is missing or wrong.", {"WWW-Authenticate": 'Basic realm="careerkg"'})
        if path.startswith(("/api/", "/openapi")):
            return _refused(401, "The API key is missing, wrong or revoked.", {"WWW-Authenticate": "Bearer"})
        then = f"{path}?{query}".removesuffix("?") if request.method == "GET" and path != "/" else None
        return RedirectResponse(link(SIGN_IN, then=then), 303)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_serving.set(True)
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

        try:
            refusal = await run_in_threadpool(self._refusal, Request(scope))
        except CareerKGError:  # its words are not for someone who may be a stranger
            refusal = _refused(503, "Cannot reach Neo4j, so the service cannot answer.")
        return await (refusal or self._app)(scope, counted, marked)

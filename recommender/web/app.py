"""The service: routes, pages and errors behind the guard."""

import socket
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from cypher.core.concepts import ESCO_CREDIT
from cypher.core.errors import (
    CareerKGError,
    ConflictError,
    ForbiddenError,
    InputError,
    NotFoundError,
    NotReadyError,
    TooSoonError,
)
from cypher.core.progress import log
from cypher.core.threads import one_blas_thread
from recommender.actions import recommending, rights
from recommender.actions.signing_in import Guesses
from recommender.api import CareerKG
from recommender.web import routes, views
from recommender.web.access import Access
from recommender.web.bodies import Problem
from recommender.web.guard import Guard
from recommender.web.service import ERRORS
from recommender.web.views.common import back_with, page

_STATUS = (
    (ForbiddenError, 403),
    (NotFoundError, 404),
    (ConflictError, 409),
    (NotReadyError, 409),
    (InputError, 422),
    (TooSoonError, 429),
    (CareerKGError, 503),
)


def _in_words(problem: Mapping[str, Any]) -> str:
    name = ".".join(map(str, problem["loc"]))
    return f"{name}: this field is not known" if problem["type"] == "extra_forbidden" else f"{name}: {problem['msg']}"


def _error(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, RequestValidationError):
        status, message = 422, "; ".join(map(_in_words, error.errors()[:10]))
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    else:
        status, message = next(code for kind, code in _STATUS if isinstance(error, kind)), str(error)
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": message}, status, headers)
    back = back_with(request, message) if request.method == "POST" else None
    return back or page(request, "error.html", status, message=message)


def create_app(kg: CareerKG, access: Access, log_days: int = 180) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        stopping = threading.Event()

        def keep_house() -> None:
            import shap  # noqa: F401  (takes seconds, which the first explanation should not wait for)

            while not stopping.is_set():
                with suppress(CareerKGError):
                    rights.expire_logs(kg.workspace, log_days)
                with suppress(CareerKGError):
                    recommending.warm_up(kg.workspace)
                stopping.wait(3600)

        threading.Thread(target=keep_house, daemon=True).start()
        with one_blas_thread():  # requests run side by side
            yield
        stopping.set()

    description = f"Explainable job recommendations. {ESCO_CREDIT}"
    app = FastAPI(
        title="careerkg",
        version="1",
        description=description,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.kg, app.state.log_days, app.state.guesses = kg, log_days, Guesses()
    app.include_router(
        routes.router,
        responses={code: {"description": text, "model": Problem} for code, text in ERRORS.items()},
    )
    app.include_router(views.router)
    for kind in (CareerKGError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _error)
    app.add_middleware(Guard, access=access, kg=kg)
    return app


def run(kg: CareerKG, access: Access, host: str, port: int, log_days: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise CareerKGError(f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    log.info(
        "Serving at http://%s:%d/ (API reference at /docs). Ctrl+C stops it.",
        f"[{host}]" if ":" in host else host,
        port,
    )
    log.setLevel("WARNING")
    # No access log: addresses hold people's ids, and an erasure could not reach them there.
    config = uvicorn.Config(
        create_app(kg, access, log_days), log_level="warning", access_log=False, server_header=False
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])

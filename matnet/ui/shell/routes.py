"""The stage's own routes: its modules, its frames, and what a tab keeps against a restart.

A frame request is plain HTTP. It takes a few milliseconds, where a Streamlit rerun takes tens.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from matnet import limits
from matnet.errors import UserError
from matnet.session import keeping, requests
from matnet.session.session import Session
from matnet.stage import assets
from matnet.ui.shell.turns import Turns
from matnet.ui.visitor import FILE_ROUTES, TOKEN_LENGTH, VISITORS, Visitor

_TURNS = Turns()
_BYTES = "application/octet-stream"


async def _module(request: Request) -> Response:
    # The type is stated because Windows' registry often maps .js to text/plain.
    text = assets.modules().get(request.path_params["name"])
    if text is None:
        return Response(status_code=404)
    return Response(text, media_type="text/javascript")


async def _read(request: Request, most: int) -> tuple[Visitor, bytes]:
    """The body starts with the visitor's token: proxies drop headers, and log addresses."""
    body, visitor = bytearray(), None
    try:
        async for chunk in request.stream():
            body += chunk
            visitor = VISITORS.get(body[:TOKEN_LENGTH].decode(errors="replace"))
            if len(body) > TOKEN_LENGTH + (most if visitor else limits.REQUEST_BYTES):
                raise HTTPException(413 if visitor else 410)
    except ClientDisconnect:
        raise HTTPException(400) from None
    if visitor is None:
        raise HTTPException(410)
    return visitor, bytes(body[TOKEN_LENGTH:])


def _answer(session: Session, request: requests.Request) -> bytes:
    with _TURNS.take(id(session)) as budget:
        return session.answer(request, budget)


async def _frames(request: Request) -> Response:
    visitor, body = await _read(request, limits.REQUEST_BYTES)
    try:
        asked = requests.Request.model_validate_json(body)
        visitor.session.note_request(asked)
        reply = await run_in_threadpool(_answer, visitor.session, asked)
    except ValidationError, UserError:
        return Response(status_code=400)
    return Response(reply, media_type=_BYTES)


def _kept_by_the_tab(
    name: str, content: Callable[[Visitor], str | bytes | None]
) -> Callable[[Request], Awaitable[Response]]:
    """POST gives the tab its copy, and PUT takes that back for a new session."""

    async def endpoint(request: Request) -> Response:
        visitor, body = await _read(request, limits.in_force.run_file_bytes)
        if request.method == "PUT":
            visitor.handed_over[name] = body
        elif (kept := await run_in_threadpool(content, visitor)) is not None:
            return Response(kept, media_type=_BYTES)
        return Response(status_code=204)

    return endpoint


async def _simulator(request: Request) -> Response:
    """Streamlit gives its first page no path of its own."""
    return RedirectResponse(f"./?{request.url.query}")


def _backup(visitor: Visitor) -> str | None:
    stage = visitor.session.stage
    return None if stage.is_placeholder else stage.backup()


def _file(route: str, visitor: Visitor) -> bytes | None:
    return file.content if (file := visitor.files.get(route)) else None


_KEPT: dict[str, Callable[[Visitor], str | bytes | None]] = {
    "backup": _backup,
    "previous": lambda visitor: keeping.kept_previous(visitor.session),
    **{route: partial(_file, route) for route in FILE_ROUTES},
}

# `base` is the path that a reverse proxy serves the app under, if any.
ROUTES: list[BaseRoute] = [
    Route("/{base:path}stage/web/{name:path}", _module),
    Route("/{base:path}stage/frames", _frames, methods=["POST"]),
    *(
        Route(f"/{{base:path}}stage/{name}", _kept_by_the_tab(name, get), methods=["POST", "PUT"])
        for name, get in _KEPT.items()
    ),
    Route("/{base:path}simulator", _simulator),
]

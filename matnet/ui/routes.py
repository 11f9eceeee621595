"""The stage's own routes: its modules, and its requests for frames.

A frame request is plain HTTP. It takes a few milliseconds, where a Streamlit rerun takes tens.
"""

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from matnet import limits
from matnet.errors import UserError
from matnet.stage import assets, replies, requests
from matnet.stage.director import Director
from matnet.stage.turns import Turns
from matnet.ui.workspace import WORKSPACES

_TURNS = Turns()


async def _module(request: Request) -> Response:
    # The type is stated because Windows' registry often maps .js to text/plain.
    text = assets.modules().get(request.path_params["name"])
    if text is None:
        return Response(status_code=404)
    return Response(text, media_type="text/javascript")


def _answer(director: Director, request: requests.Request) -> bytes:
    with _TURNS.take(id(director)) as share:
        return replies.answer(director, request, share)


async def _frames(request: Request) -> Response:
    workspace = WORKSPACES.get(request.headers.get("x-matnet-token", ""))
    if workspace is None:
        return Response(status_code=410)
    if not 0 < int(request.headers.get("content-length", 0)) <= limits.REQUEST_BYTES:
        return Response(status_code=413)
    try:
        asked = requests.Request.model_validate_json(await request.body())
        replies.hear(workspace.director, asked)
        reply = await run_in_threadpool(_answer, workspace.director, asked)
    except (ValidationError, UserError):
        return Response(status_code=400)
    return Response(reply, media_type="application/octet-stream")


# `base` is the path that a reverse proxy serves the app under, if any.
ROUTES: list[BaseRoute] = [
    Route("/{base:path}stage/web/{name}", _module),
    Route("/{base:path}stage/frames", _frames, methods=["POST"]),
]

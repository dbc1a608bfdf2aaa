"""The routes: the page, its scripts and styles, and the requests of `api/`."""

from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from solver.render.html import board
from solver.text import speaking
from solver.web.api import ANSWERS
from solver.web.guard import Guard
from solver.web.page import STATIC, page_html
from solver.web.preferences import Preferences
from solver.web.request import Shared
from solver.web.settings import REQUEST_BYTES, UPLOAD_BYTES
from solver.web.streaming import Answerer, streamed

# Not the system's table, which on some machines calls a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def application(shared: Shared) -> Starlette:
    async def page(request: Request) -> Response:
        preferences = Preferences.of_visit(request, shared.settings)
        with speaking(preferences.lang):
            return HTMLResponse(page_html(shared.settings, preferences))

    routes = [
        Route("/", page),
        Route("/ping", Response(status_code=204)),
        *(_api_route(name, answerer, shared) for name, answerer in ANSWERS.items()),
        *_file_routes(STATIC, "/"),
        *_file_routes(board.FOLDER, "/board/"),
    ]
    # A page that leaves in the middle of its request is no fault to be logged.
    quiet = {ClientDisconnect: lambda request, error: Response(status_code=400)}
    return Starlette(routes=routes, middleware=[Middleware(Guard)], exception_handlers=quiet)


def _api_route(name: str, answerer: Answerer, shared: Shared) -> Route:
    # An upload comes in base64, which takes four bytes for three.
    most_bytes = REQUEST_BYTES + (UPLOAD_BYTES * 4 // 3 if name == "open" else 0)
    endpoint = partial(streamed, answerer, shared)
    return Route(f"/api/{name}", endpoint, methods=["POST"], max_body_size=most_bytes)


def _file_routes(folder: Path, prefix: str) -> list[Route]:
    """A route for each file, which is read now: no part of a request ever becomes a path."""
    routes = []
    for path in folder.rglob("*"):
        if path.suffix in _MEDIA_TYPES:
            response = Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])
            routes.append(Route(prefix + path.relative_to(folder).as_posix(), response))
    return routes

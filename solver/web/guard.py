"""Keeping other sites out. A page anywhere can make the browser send requests to this machine."""

import re

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from solver.text import say

# Any port will do, since a tunnel may have another. A foreign name that resolves here will not.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; "
        b"form-action 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Refuses a foreign `Host` or `Origin`, and lets the page load nothing from elsewhere."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        if _is_own(Headers(scope=scope)):
            await self._app(scope, receive, send_guarded)
        else:
            refusal = say("xq answers only its own page, at the address that it printed.")
            await PlainTextResponse(refusal, status_code=403)(scope, receive, send_guarded)


def _is_own(headers: Headers) -> bool:
    hosts = headers.getlist("host")
    if len(hosts) != 1 or not _OWN_HOST.fullmatch(hosts[0]):
        return False
    return all(origin == f"http://{hosts[0]}" for origin in headers.getlist("origin"))

"""A real server in a thread of the test, and a client for its API."""

import base64
import json
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from solver.search import Budget
from solver.web.server import Server
from solver.web.settings import Settings

#: Nodes end each search, so that a slow machine gets the same answers.
SMALL = Budget(seconds=600, nodes=60_000, memory_mb=128)
#: Nothing but being stopped ends a search of the opening.
ENDLESS = Budget(seconds=600, memory_mb=128)

#: b6b9 mates in 2. After b6i6 there is no mate in 2.
MATE_IN_2 = "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"
#: h6f7 mates in 2, and Black threatens a0c0.
RACE = "4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w"
#: A chariot beats two advisors.
ENDING = "3aka3/9/9/9/9/9/9/9/R8/3K5 w"

COOKED_PGN = """[Event "cooked"]
[Owner "Me"]
[FEN "5k3/4a4/5a3/4C3N/9/9/9/9/3r5/5K3 w"]

{intro} 1. i6h8!! {nice} (1. f0e0 {idle}) f9f8 2. e6f6 1-0
"""
SOUND_PGN = f'[Event "fine"]\n[FEN "{RACE}"]\n\n1. h6f7 e9d9 2. i8d8 1-0\n'


@contextmanager
def serving(budget=SMALL, port=0, **settings):
    server = Server(Settings(budget=budget, **settings), port)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.close()
        thread.join()


def port_of(server):
    return urlsplit(server.url).port


@contextmanager
def request(server, method, path, body=None, headers=None):
    with closing(HTTPConnection("127.0.0.1", port_of(server), timeout=120)) as connection:
        connection.request(method, path, body, headers or {})
        with connection.getresponse() as response:
            yield response


def events(server, name, query="", **body):
    with request(server, "POST", f"/api/{name}?{query}", json.dumps(body)) as response:
        return [json.loads(line) for line in response]


def ask(server, name, query="", **body):
    """The last event of the answer, or None if it has none."""
    answer = events(server, name, query, **body)
    return answer[-1] if answer else None


def as_upload(content, name="", is_in_folder=False):
    data = content if isinstance(content, bytes) else content.encode()
    return {"name": name, "content": base64.b64encode(data).decode(), "isInFolder": is_in_folder}


def upload(server, content, name=""):
    return ask(server, "open", files=[as_upload(content, name)])

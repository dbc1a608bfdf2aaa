"""The server itself: its guards, its limits, cancelling, and the command."""

import json
import signal
import subprocess
import threading
import urllib.request
from contextlib import ExitStack, contextmanager

import pytest

from solver.rules import InputError, Position
from solver.web import settings
from solver.web.api import ANSWERS
from solver.web.memory import MemoryPool
from solver.web.server import Server
from solver.web.store import Store
from tests.cli.running import xq
from tests.support import ROOT, XQ
from tests.web.serving import ENDLESS, MATE_IN_2, SMALL, ask, port_of, request, serving, upload


def status(server, method, path, body=None, **headers):
    with request(server, method, path, body, headers) as response:
        return response.status


@pytest.mark.parametrize(
    "host", ["example.test", "127.0.0.1.example.test", "localhost.test:80", "x@localhost", ""]
)
def test_a_foreign_host_is_refused(server, host):
    assert status(server, "GET", "/", Host=host) == 403
    assert status(server, "POST", "/api/faults", "{}", Host=host) == 403


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    body = json.dumps({"fen": MATE_IN_2})
    assert status(server, "POST", "/api/faults", body, Origin=origin) == 403
    assert status(server, "POST", "/api/faults", body, Origin=server.url.rstrip("/")) == 200


def test_the_page_may_be_called_localhost_and_loads_nothing_foreign(server):
    with request(server, "GET", "/", headers={"Host": f"localhost:{port_of(server)}"}) as response:
        assert response.status == 200
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    ["/page.html", "/board/parts.py", "/scripts/../../app.py", "/pyproject.toml", "/scripts/"],
)
def test_only_scripts_and_styles_are_served(server, path):
    assert status(server, "GET", "/scripts/main.js") == 200
    assert status(server, "GET", path) == 404


def test_neither_pasted_text_nor_the_name_of_an_upload_is_a_path(server):
    path = str(ROOT / "puzzles" / "quiet-key.txt")
    assert "error" in upload(server, path)
    assert upload(server, MATE_IN_2, name=path)["first"]["fen"] == MATE_IN_2


def test_a_request_past_the_limit_is_refused_before_it_is_sent(server):
    too_long = {"Content-Length": str(2 * settings.UPLOAD_BYTES)}
    assert status(server, "POST", "/api/open", b"", **too_long) == 413
    assert "up to 16 MB" in upload(server, b" " * (settings.UPLOAD_BYTES + 1))["error"]
    unannounced = iter([b" " * (settings.REQUEST_BYTES + 1)])
    assert status(server, "POST", "/api/faults", unannounced) == 413


@pytest.mark.parametrize("body", ["", "[]", "{}", '{"fen": 1, "collection": 1, "proof": 1}'])
def test_a_malformed_question_gets_a_reason(server, body, caplog):
    for name in ANSWERS.keys() - {"kept"}:  # That one takes no arguments.
        with request(server, "POST", f"/api/{name}", body) as response:
            assert json.load(response)["error"].startswith("the request lacks")
    assert not caplog.records


def test_leaving_cancels_a_search_and_no_other():
    @contextmanager
    def begin(server):
        body = json.dumps({"fen": Position.start().fen(), "seconds": 600})
        with request(server, "POST", "/api/analyse", body) as response:
            assert response.readline()
            yield

    def searches():
        return set(threading.enumerate()) - before

    with serving(ENDLESS) as server:
        before = set(threading.enumerate())
        with begin(server):
            (first,) = searches()
            with begin(server):
                (second,) = searches() - {first}
                assert ask(server, "position", fen=MATE_IN_2, moves=[])["moves"]
            second.join(60)
            assert (first.is_alive(), second.is_alive()) == (True, False)
        first.join(60)
        assert not first.is_alive()


def test_searches_together_never_get_more_memory_than_there_is():
    pool = MemoryPool(64)
    with ExitStack() as stack:
        shares = [stack.enter_context(pool.share(stop=lambda: True)) for _ in range(5)]
    assert shares == [8, 4, 2, 2, 0]
    with pool.share(stop=lambda: True) as again:
        assert again == 8


def test_the_store_forgets_what_went_unused_longest():
    store = Store(10)
    used, unused = store.add("used", 4), store.add("unused", 4)
    store.get(used)
    new = store.add("new", 4)
    assert [store.get(name) for name in (used, unused, new)] == ["used", None, "new"]


def test_a_busy_port_gets_a_clear_message(server):
    with pytest.raises(InputError, match="is in use"):
        Server(settings.Settings(budget=SMALL), port_of(server))
    done = xq("serve", "--port", port_of(server))
    assert (done.returncode, done.stdout) == (2, "")
    assert f"port {port_of(server)} is in use" in done.stderr


def test_a_missing_source_is_refused_before_anything_is_served():
    done = xq("serve", "no-such-file.pgn", "--port", 0)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no such file" in done.stderr


def test_the_command_prints_its_address_and_ends_quietly_in_the_middle_of_a_search():
    command = [*XQ, "serve", "puzzles/quiet-key.txt", "--port", "0", "--lang", "zh"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert '<html lang="zh-Hans">' in opener.open(url).read().decode()
            body = json.dumps({"fen": Position.start().fen(), "seconds": 600}).encode()
            with opener.open(f"{url}api/analyse", body):
                process.send_signal(signal.SIGINT)
                _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in errors) == (0, False)

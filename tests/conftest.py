import os
import signal

import pytest

from solver.search.backends.choice import kernel_is_built
from solver.text import Language, set_language
from tests.support import need

# A shell starts background jobs with Ctrl-C ignored, which our commands would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So does `nohup` with a hang-up. A handler that does nothing is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch, tmp_path_factory):
    """English, and no endgame tables or kept work but what the test makes."""
    monkeypatch.setenv("XQ_TABLES", str(tmp_path_factory.getbasetemp() / os.urandom(8).hex()))
    monkeypatch.setenv("XQ_WORK", str(tmp_path_factory.getbasetemp() / os.urandom(8).hex()))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("XQ_DEBUG", "1")  # A crash shows its traceback.
    monkeypatch.delenv("XQ_LANG", raising=False)
    monkeypatch.delenv("XQ_ENGINE", raising=False)
    yield
    set_language(Language.ENGLISH)


@pytest.fixture(autouse=True, scope="session")
def no_files_of_the_user(tmp_path_factory):
    """For the fixtures that outlive one test."""
    os.environ["XQ_TABLES"] = str(tmp_path_factory.mktemp("tables"))
    os.environ["XQ_WORK"] = str(tmp_path_factory.mktemp("work"))


@pytest.fixture
def native():
    need(kernel_is_built(), "the native kernel is not built")
    return "native"


@pytest.fixture(params=["native", "python"])
def backend(request):
    return request.getfixturevalue("native") if request.param == "native" else "python"


@pytest.fixture(scope="module")
def browser():
    from tests.browser import chromium  # Most runs need no Playwright.

    with chromium() as browser:
        yield browser

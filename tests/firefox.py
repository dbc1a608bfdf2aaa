"""Firefox, driven by Marionette, with those of Playwright's methods that the shared tests use."""

import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from tests.support import need

_PATIENCE_SECONDS = 60
_NOTHING_FOR_THE_NETWORK = {
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "services.settings.server": '"data:,"',
    "datareporting.policy.dataSubmissionEnabled": "false",
}


@contextmanager
def firefox():
    """The Firefox on PATH, with one tab. Use it in a test or a fixture: it may skip."""
    program = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    need(program, "Firefox is not on PATH")
    need(find_spec("marionette_driver"), "Marionette's driver is not installed")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = _NOTHING_FOR_THE_NETWORK | {"marionette.port": port}
        lines = [f'user_pref("{name}", {value});\n' for name, value in settings.items()]
        Path(profile, "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, **quiet) as process:
            try:
                driver = Marionette("127.0.0.1", port=port)
                driver.start_session(timeout=_PATIENCE_SECONDS)
                driver.set_window_rect(width=1280, height=900)
                yield FirefoxPage(driver)
                driver.delete_session()
            finally:
                process.kill()


class FirefoxPage:
    def __init__(self, driver):
        self._driver = driver

    def goto(self, address):
        self._driver.navigate("about:blank")
        self._driver.navigate(address)

    def reload(self):
        self._driver.refresh()

    def go_back(self):
        self._driver.go_back()

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self._driver.execute_script(script, [argument], sandbox=None)

    def wait_for_function(self, function, *, arg=None):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.evaluate(function, arg):
            assert time.monotonic() < deadline, (function, arg)
            time.sleep(0.02)

    def wait_for_selector(self, selector):
        self.wait_for_function("s => document.querySelector(s)?.checkVisibility()", arg=selector)

    def inner_text(self, selector):
        return self.evaluate("s => document.querySelector(s).innerText", selector)

    def fill(self, selector, text):
        self._find(selector).clear()
        self._find(selector).send_keys(text)

    def click(self, selector):
        """Never half of a double click, as in Playwright."""
        self._press(selector, 1)

    def dblclick(self, selector):
        self._press(selector, 2)

    def _press(self, selector, times):
        element = self._find(selector)
        self.evaluate("s => document.querySelector(s).scrollIntoView({block: 'nearest'})", selector)
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=element)
        for _ in range(times):
            mouse.pointer_down().pointer_up()
        mouse.perform()
        self._driver.actions.release()

    def _find(self, selector):
        self.wait_for_selector(f":is({selector}):not(:disabled)")
        return self._driver.find_element("css selector", selector)

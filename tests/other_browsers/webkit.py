"""WebKitGTK, which shares its engine with an iPhone's Safari. It has a mouse but no touches."""

import re
from contextlib import contextmanager
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver import Proxy, Remote, WebKitGTKOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.other_browsers.driver import Driver, wait_until
from tests.other_browsers.processes import installed, running, wait_for_port
from tests.support.serving import DEADLINE, HOST, free_port

# The browser's toolbar keeps the window somewhat wider than this.
WIDTH, HEIGHT = 390, 760

# WebKit gives a driver no console, so a page's errors are seen only from our first script in it.
_WATCH = """if (location.protocol === "http:" && !window.noteFault) {
      window.noteFault = ({ message, reason, violatedDirective }) => {
        const faults = JSON.parse(sessionStorage.faults ?? "[]");
        const fault = `${location.pathname}: ${message ?? reason ?? violatedDirective}`;
        sessionStorage.faults = JSON.stringify([...faults, fault]);
      };
      for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, noteFault);
      }
    }
"""
_PAINTED = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
_LOCK = """Promise.resolve(top.screenLock)
    .then((lock) => lock && (lock.released ? "released" : "held"), () => "refused")
    .then(arguments[0])"""


class WebKit(Driver):
    page_changed = (
        exceptions.JavascriptException,
        exceptions.NoSuchElementException,
        exceptions.NoSuchFrameException,
        exceptions.StaleElementReferenceException,
    )

    def __init__(self, remote):
        self._remote = remote

    def visit(self, address):
        self._remote.get(address)

    def enter_frame(self):
        self._remote.switch_to.frame(0)

    def run(self, script, *arguments):
        return self._remote.execute_script(_WATCH + script, *arguments)

    def screenshot(self, path):
        self._remote.execute_async_script(_PAINTED)
        path.write_bytes(self._remote.get_screenshot_as_png())

    def faults(self):
        return self.run("return JSON.parse(sessionStorage.faults ?? '[]')")

    def expect_wake_lock(self, state):
        """What has become of the app's last request: held, released or refused."""
        self.wait_until(lambda: self._remote.execute_async_script(_LOCK) == state, f"{state} lock")

    def _name(self, element):
        return element.accessible_name

    def _press(self, element, point):
        element.click()


def mini_browser():
    return str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))


@contextmanager
def display(home):
    """Xvfb picks a free display itself, so tests that run side by side cannot clash."""
    log = home / "xvfb.log"
    command = [installed("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with running(command, home, log):
        number = wait_until(lambda: re.search(r"^(\d+)\n", log.read_text(), re.MULTILINE), "Xvfb")
        yield f":{number[1]}"


@contextmanager
def webkit(server, home):
    port, log = free_port(), home / "webkit.log"
    command = [installed("WebKitWebDriver", "webkit2gtk-driver"), f"--host={HOST}"]
    command += [f"--port={port}"]
    options = WebKitGTKOptions()
    options.binary_location = mini_browser()
    options.add_argument("--automation")
    options.proxy = Proxy(dict.fromkeys(("httpProxy", "sslProxy"), f"{HOST}:{server.port}"))
    address = f"http://{HOST}:{port}"
    client = ClientConfig(address, proxy=Proxy({"proxyType": "DIRECT"}), timeout=2 * DEADLINE)
    with display(home) as name, running(command, home, log, DISPLAY=name):
        wait_for_port(port, log)
        with Remote(RemoteConnection(client_config=client), options=options) as remote:
            remote.set_window_size(WIDTH, HEIGHT)
            yield WebKit(remote)

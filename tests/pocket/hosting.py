"""The built pocket edition on a plain static host, and Chromium with a profile that lasts."""

import shutil
import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urlsplit

import psutil
from playwright.sync_api import Error

from tests.browser.phones import FLAGS, PHONE, tap
from tests.support.serving import DEADLINE, HOST, ROOT

SITE = ROOT / "dist" / "pocket"
PROGRAM = shutil.which("chromium") or shutil.which("chromium-browser")
SUB_PATH = "/family/cards/"
# Python's start takes a few seconds of a core, which the other tests share.
START_MS = 3 * DEADLINE * 1000


class StaticHost:
    """It sends no special header, and has nothing outside the sub-path."""

    def __init__(self, site=SITE, folder=SUB_PATH):
        assert (site / "index.html").exists(), "Run `make pocket` first."
        self.site, self.asked, folder = site, [], quote(folder)
        # Called with each path before it is answered.
        self.hold = lambda path: None
        host = self

        class Files(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                # Firefox and WebKit also use this host as their proxy, and send whole addresses.
                path = urlsplit(path).path
                host.asked.append(path)
                host.hold(path)
                self.directory = str(host.site)
                inside = path.startswith(folder)
                return super().translate_path(path.removeprefix(folder) if inside else "none")

            def do_POST(self):
                host.asked.append(self.path)
                self.send_error(405)

            def handle(self):
                with suppress(ConnectionError):
                    super().handle()

            def log_message(self, *_):
                """Quiet."""

        self._server = ThreadingHTTPServer((HOST, 0), Files)
        self.port = self._server.server_port
        self.url = f"http://{HOST}:{self.port}{folder}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def asked_for_the_app(self):
        return [path for path in self.asked if "/app/" in path]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class Browser:
    def __init__(self, playwright, profile, **options):
        self._profile = profile
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=PROGRAM,
            args=FLAGS,
            **{"viewport": PHONE, "has_touch": True} | options,
        )
        self.context.set_default_timeout(DEADLINE * 1000)
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", self._note)

    def _note(self, line):
        if "Security Policy" in line.text or "Traceback" in line.text:
            self.faults.append(line.text)

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return page

    def processes(self):
        flag = f"--user-data-dir={self._profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if flag in process.cmdline():
                    return [process, *process.children(recursive=True)]
        return []

    def kill(self):
        processes = self.processes()
        assert processes
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(processes, timeout=1)
        self.close()

    def close(self):
        with suppress(Error):
            self.context.close()


@contextmanager
def browsing(playwright, profile, **options):
    """A script error, a Python error or a broken policy is a failure."""
    browser = Browser(playwright, profile, **options)
    try:
        yield browser
    finally:
        browser.close()
    assert not browser.faults, browser.faults


def app_in(page):
    """The app's frame, once the shell shows it."""
    page.locator("#shell-app").wait_for(timeout=START_MS)
    return page.frame_locator("#shell-app")


def first_visit(page):
    page.get_by_role("heading", name="Baashek now works offline").wait_for(timeout=START_MS)
    tap(page, "Continue")
    return app_in(page)

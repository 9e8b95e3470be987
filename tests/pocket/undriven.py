"""WebKit with no driver, since a driver's session ends with the browser's network process.

The shell gets one more script, which fetches orders from the host and sends back their results.
"""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import unquote
from uuid import uuid4

import psutil

from pocket.building.listing import write_service_worker
from tests.other_browsers.driver import wait_until
from tests.other_browsers.processes import running
from tests.other_browsers.webkit import display, mini_browser
from tests.pocket.hosting import SITE, START_MS

_OBEY = "setInterval(() => import(`./order.js?${Math.random()}`).catch(() => {}), 200);"
_ORDER = """const app = document.querySelector("iframe").contentDocument;
    if (window.obeyed !== "%(mark)s") {
      window.result = await (async () => {
        Object.assign(window, { obeyed: "%(mark)s", result: null });
        %(script)s
      })().catch(() => {});
      if (!window.result) window.obeyed = "";
    }
    if (window.result) fetch(`%(mark)s/${encodeURIComponent(JSON.stringify(window.result))}`);"""


class Undriven:
    def __init__(self, host, process):
        self._host, self._process = host, process

    def until(self, script):
        """Runs a function's body until it returns something true. `app` is the frame's document."""
        mark, draft = uuid4().hex, self._host.site / "draft.js"
        draft.write_text(_ORDER % {"mark": mark, "script": script})
        draft.replace(self._host.site / "order.js")
        sent = wait_until(
            lambda: [path for path in self._host.asked if mark in path], script, (), START_MS / 1000
        )
        (self._host.site / "order.js").unlink()
        return json.loads(unquote(sent[0].rpartition("/")[2]))

    def end_network_process(self):
        children = psutil.Process(self._process.pid).children(recursive=True)
        (network,) = (child for child in children if child.name() == "WebKitNetworkProcess")
        network.kill()


@contextmanager
def undriven_webkit(host, home):
    host.site = shutil.copytree(SITE, home / "site")
    with (host.site / "check.js").open("a") as script:
        script.write(_OBEY)
    write_service_worker(host.site)
    command = [mini_browser(), host.url]
    with (
        display(home) as name,
        running(command, home, home / "webkit.log", DISPLAY=name) as process,
    ):
        yield Undriven(host, process)

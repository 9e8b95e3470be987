"""Debian's Firefox as a phone with a touch screen, driven through Marionette."""

import json
from base64 import b64decode
from contextlib import contextmanager

from marionette_driver import errors
from marionette_driver.marionette import Marionette

from tests.other_browsers.driver import CONTROLS, ORIGIN, Driver
from tests.other_browsers.processes import installed, running, wait_for_port
from tests.support.serving import DEADLINE, HOST, free_port

WIDTH, HEIGHT = 390, 720

_TOUCH_SCREEN = {
    "dom.w3c_touch_events.enabled": 1,
    # On a busy machine a tap would otherwise turn into a long press.
    "ui.click_hold_context_menus.delay": DEADLINE * 1000,
    "apz.max_tap_time": DEADLINE * 1000,
    # The next tap would only stop a page that is still gliding.
    "apz.fling_min_velocity_threshold": "1000",
    "apz.allow_double_tap_zooming": False,
    "ui.useOverlayScrollbars": 1,
}
_NO_BACKGROUND_NETWORKING = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "browser.search.update": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
}

# A window cannot be as narrow as a phone, but the frame that holds the page can.
_RESIZE = """const [width, height] = [...arguments].map((pixels) => `${pixels}px`);
    Object.assign(gBrowser.selectedBrowser.style,
      { minWidth: width, maxWidth: width, minHeight: height, maxHeight: height })"""
_WATCH_CONSOLE = """const [origin] = arguments;
    window.pageFaults = [];
    Services.console.registerListener((line) => {
      const isError = line instanceof Ci.nsIScriptError && line.logLevel === line.error;
      if (isError && line.sourceName.startsWith(origin)) window.pageFaults.push(line.message);
    })"""
_TOUCH = """const [points, done] = arguments;
    const { screenX, screenY } = gBrowser.selectedBrowser;
    const send = (state, [x, y]) => new Promise((sent) => windowUtils.sendNativeTouchPoint(
      0, state, (screenX + x) * devicePixelRatio, (screenY + y) * devicePixelRatio, 1, 90, sent));
    (async () => {
      for (const point of points) await send(windowUtils.TOUCH_CONTACT, point);
      await send(windowUtils.TOUCH_REMOVE, points.at(-1));
    })().then(done)"""
# The mark is in the session's storage, because a tap may lead to another page. No click
# follows a touch that the page has cancelled, as the card keys do.
_LISTEN = """const [lastEvent] = arguments;
    const listening = new AbortController(), { signal } = listening;
    const finish = () => { sessionStorage.removeItem("touching"); listening.abort(); };
    sessionStorage.touching = "yes";
    addEventListener(lastEvent, finish, { capture: true, signal });
    addEventListener("touchend", (event) => event.defaultPrevented && finish(), { signal })"""


class Firefox(Driver):
    page_changed = (
        errors.JavascriptException,
        errors.NoSuchElementException,
        errors.StaleElementException,
    )

    def __init__(self, marionette):
        self._marionette = marionette
        self._in_window(_RESIZE, WIDTH, HEIGHT)
        self._in_window(_WATCH_CONSOLE, ORIGIN)

    def visit(self, address):
        self._marionette.navigate(address)

    def pdf(self):
        return b64decode(self._marionette._send_message("WebDriver:Print", {}, key="value"))

    def enter_frame(self):
        self._marionette.switch_to_frame(0)

    def leave_frame(self):
        self._marionette.switch_to_frame()

    def run(self, script, *arguments):
        # Marionette answers None when the page goes away, so a real answer comes in a list.
        listed = f"return [(() => {{ {script}\n }})()]"
        answer = self._marionette.execute_script(listed, arguments, sandbox=None)
        if answer is None:
            raise errors.JavascriptException("The page went away while the script ran.")
        return answer[0]

    def screenshot(self, path):
        path.write_bytes(self._marionette.screenshot(format="binary", full=False))

    def faults(self):
        return self._in_window("return window.pageFaults")

    def clear_site_data(self):
        self._in_window("Services.clearData.deleteData(Ci.nsIClearDataService.CLEAR_ALL, () => {})")

    def slide(self, name, right=0, down=0):
        """Put a finger on a control, move it by so many pixels, and lift it."""
        _, (x, y) = self._reach(CONTROLS, name)
        steps = 8
        path = [(x + right * step / steps, y + down * step / steps) for step in range(steps + 1)]
        self._touch(path, until="touchend")

    def _name(self, element):
        return element.computed_label

    def _press(self, element, point):
        self._touch([point], until="click")

    def _touch(self, points, until):
        self.run(_LISTEN, until)
        with self._marionette.using_context("chrome"):
            self._marionette.execute_async_script(_TOUCH, [points])
        self.wait_until(
            lambda: self.run("return !sessionStorage.touching"), f"the page to get a {until}"
        )

    def _in_window(self, script, *arguments):
        with self._marionette.using_context("chrome"):
            return self._marionette.execute_script(script, arguments, sandbox=None)


@contextmanager
def firefox(server, home, own_preferences=()):
    port, log = free_port(), home / "firefox.log"
    preferences = {"marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = HOST
        preferences[f"network.proxy.{scheme}_port"] = server.port
    preferences |= _TOUCH_SCREEN | _NO_BACKGROUND_NETWORKING | dict(own_preferences)
    (home / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items())
    )
    command = [installed("firefox-esr", "firefox-esr"), "--headless", "--no-remote", "--marionette"]
    command += ["--remote-allow-system-access", "--profile", str(home)]
    variables = {
        "MOZ_CRASHREPORTER_DISABLE": "1",
        "MOZ_HEADLESS_HEIGHT": "1200",
        # Only with this does Firefox accept the preference that stops its remote settings.
        "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1",
    }
    with running(command, home, log, **variables):
        # Marionette's own waiting leaves a socket open for each try.
        wait_for_port(port, log)
        marionette = Marionette(HOST, port)
        try:
            marionette.start_session()
            marionette.timeout.script = DEADLINE
            marionette.set_window_rect(width=800, height=1000)
            yield Firefox(marionette)
        finally:
            marionette.cleanup()

import time

import pytest

from tests.other_browsers.firefox import firefox
from tests.other_browsers.webkit import webkit
from tests.pocket.hosting import START_MS
from tests.pocket.undriven import undriven_webkit

# Firefox stops a service worker after the two together, which are 30 seconds each by default.
IMPATIENT = dict.fromkeys(
    ("dom.serviceWorkers.idle_timeout", "dom.serviceWorkers.idle_extended_timeout"), 2000
)
TOO_SLOW_SECONDS = 6


def wait_for_screen(phone, name):
    phone.wait_until(lambda: phone.texts(f"#shell-{name}:not([hidden])"), name, START_MS / 1000)


def enter_the_app(phone):
    wait_for_screen(phone, "app")
    phone.enter_frame()


def play_a_round(phone):
    for name in ("Ann", "Bo", "Cy"):
        phone.type("Name", name)
        phone.tap("Add player")
        phone.wait_until(lambda name=name: name in phone.texts("main bdi"), f"{name} to sit")
    phone.tap("Start game", "Score round", 15, "Went out", 70, "Save round")
    phone.expect(".total", "total 15", "total 0", "total 70")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_round_is_played_offline_and_is_there_after_a_new_start(start, host, tmp_path):
    with start(host, tmp_path) as phone:
        phone.visit(host.url)
        wait_for_screen(phone, "welcome")
        phone.tap("Continue")
        host.close()
        enter_the_app(phone)
        play_a_round(phone)

        phone.visit(host.url)
        enter_the_app(phone)
        phone.expect(".total", "total 15", "total 0", "total 70")


def test_firefox_waits_for_a_slow_host_and_sends_it_nothing_while_python_is_slow(host, tmp_path):
    host.hold = lambda path: path.endswith(".wasm.gzip") and time.sleep(TOO_SLOW_SECONDS)
    with firefox(host, tmp_path, IMPATIENT) as phone:
        phone.visit(host.url)
        wait_for_screen(phone, "welcome")
        phone.tap("Continue")
        enter_the_app(phone)
        phone.tap("Menu", "Import games")
        (file := tmp_path / "copy.json").write_text("Not an export")
        phone.type("A spreadsheet, or an exported file", str(file))
        phone.run(f"""const {{ prototype }} = parent.Worker, {{ postMessage }} = prototype;
            prototype.postMessage = function (...given) {{
              prototype.postMessage = postMessage;
              setTimeout(() => this.postMessage(...given), {TOO_SLOW_SECONDS * 1000});
            }}""")
        phone.tap("Import")
        phone.wait_until(lambda: phone.texts("#file-error"), "Python's answer")
    assert host.asked_for_the_app() == []


def test_games_that_firefox_erases_while_baashek_is_open_are_stored_again(host, tmp_path):
    with firefox(host, tmp_path) as phone:
        phone.visit(host.url)
        wait_for_screen(phone, "welcome")
        phone.tap("Continue")
        enter_the_app(phone)
        play_a_round(phone)
        phone.leave_frame()
        phone.run("window.isOld = true")
        phone.clear_site_data()
        phone.wait_until(lambda: phone.run("return !window.isOld"), "a new start")
        enter_the_app(phone)
        phone.expect(".total", "total 15", "total 0", "total 70")


def test_baashek_starts_again_by_itself_when_webkits_network_process_ends(host, tmp_path):
    def tap(page, selector):
        phone.until(f"""const control = {page}.querySelector("{selector}");
            return control.checkVisibility() && !control.closest("[hidden]") && !control.click()""")

    def wait_for_heading(text):
        phone.until(f"""return !document.getElementById("shell-app").hidden && !window.isOld
            && app.readyState === "complete" && app.querySelector("h1").innerText === "{text}";""")

    with undriven_webkit(host, tmp_path) as phone:
        tap("document", "#shell-begin")
        phone.until("""const form = app.querySelector(".scripted #new-game");
            const body = new URLSearchParams(new FormData(form));
            for (const name of ["Ann", "Bo", "Cy"]) body.append("player", name);
            body.set("start", "yes");
            const headers = { "HX-Request": "true" };
            const answer = await frames[0].fetch(form.action, { method: "POST", headers, body });
            return (frames[0].location = answer.headers.get("HX-Redirect"));""")
        wait_for_heading("Round 1 of 7")
        phone.until("""const { recall } = await import("./storage.js");
            return (window.isOld = (await recall("last")).address.includes("/g/"));""")
        phone.end_network_process()
        wait_for_heading("Round 1 of 7")
        tap("app", "a[href$='/menu']")
        wait_for_heading("Menu")
    assert host.asked_for_the_app() == []

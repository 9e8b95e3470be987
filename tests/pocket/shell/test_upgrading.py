import gzip
import shutil
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from models.database.migrations import revisions
from pocket.building.listing import write_service_worker
from tests.pocket.hosting import SITE, START_MS, app_in, first_visit
from tests.pocket.playing import downloaded, expect_totals, play, start_game
from tests.support.serving import HOST
from tests.support.stored import WHOLE_GAME

MIGRATION = f"""
from alembic import op
revision, down_revision = "9999", "{revisions()[-1]}"
def upgrade():
    op.execute("CREATE TABLE upgraded (id INTEGER)")
"""
INSTALL_THE_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    while (!registration.waiting) {
        await registration.update();
        await new Promise((done) => setTimeout(done, 100));
    }
}"""


def next_version(folder):
    shutil.copytree(SITE, folder)
    packed = folder / "python" / "app.zip.gzip"
    archive = BytesIO(gzip.decompress(packed.read_bytes()))
    with ZipFile(archive, "a") as files:
        files.writestr("models/database/migrations/versions/9999_next.py", MIGRATION)
    packed.write_bytes(gzip.compress(archive.getvalue(), 1))
    write_service_worker(folder)
    return folder


def stored_revision(download):
    with closing(sqlite3.connect(download.path())) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT version_num FROM baashek_version").fetchone()[0]


def test_a_new_version_waits_for_the_next_start_and_migrates_after_a_backup(
    host, browser, tmp_path
):
    page = browser.open(host.url)
    app = first_visit(page)
    start_game(app)
    (python,) = page.workers
    host.site, host.asked = next_version(tmp_path / "next"), []
    page.evaluate(INSTALL_THE_UPDATE)
    fetched = {path.rpartition("/")[2] for path in host.asked if "/python/" in path}
    assert fetched == {"app.zip.gzip"}
    host.close()
    play(app, WHOLE_GAME[0])
    assert page.workers == [python]

    page.reload(wait_until="commit")
    expect_totals(app_in(page), 0, 30, 35, 45)
    page.goto(f"{host.url}?files")
    assert stored_revision(downloaded(page, page, "Save baashek.db")) == "9999"
    assert stored_revision(downloaded(page, page, "Save before-upgrade")) == revisions()[-1]


def test_a_request_that_was_never_answered_does_not_hold_up_a_new_version(host, browser, tmp_path):
    page = browser.open(host.url)
    start_game(first_visit(page))
    host.site = next_version(tmp_path / "next")
    page.evaluate(INSTALL_THE_UPDATE)
    page.evaluate("""new Promise((arrived) => {
        navigator.serviceWorker.onmessage = () => arrived();
        fetch("app/health");
    })""")
    page.reload(wait_until="commit")
    expect(app_in(page).locator("h1")).to_be_visible()
    assert page.evaluate("navigator.serviceWorker.ready.then((it) => it.waiting)") is None


def test_a_hard_reload_never_runs_the_hosts_shell_with_the_phones_python(host, browser, tmp_path):
    page = browser.open(host.url)
    first_visit(page)
    # The host is halfway through an update, so the new version cannot be installed.
    host.site = shutil.copytree(SITE, tmp_path / "next")
    with (host.site / "shell.js").open("a") as shell:
        shell.write("window.isOfTheNextVersion = true;")
    with page.expect_event("load"):
        browser.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    app_in(page)
    assert page.evaluate("window.isOfTheNextVersion") is None


def test_with_no_room_for_the_backup_a_new_version_changes_nothing(host, launch, tmp_path):
    origin = {"origin": f"http://{HOST}:{host.port}"}
    with launch() as browser:
        page = browser.open(host.url)
        start_game(first_visit(page))
        host.site = next_version(tmp_path / "next")
        page.evaluate(INSTALL_THE_UPDATE)
    # In a new browser, because Chromium remembers for a while that there was room.
    with launch() as browser:
        page = browser.context.new_page()
        devtools = browser.context.new_cdp_session(page)
        devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
        page.goto(host.url, wait_until="commit")
        expect(page.get_by_role("alert")).to_contain_text("no room", timeout=START_MS)
        assert stored_revision(downloaded(page, page, "Save baashek.db")) == revisions()[-1]

import shutil

from playwright.sync_api import expect

from tests.pocket.hosting import SITE, START_MS


def test_a_browser_that_refuses_storage_is_told_before_any_game(host, browser):
    browser.context.add_init_script(
        "indexedDB.open = () => { throw new DOMException('No', 'SecurityError') }"
    )
    expect(browser.open(host.url).get_by_role("alert")).to_contain_text("refuses to store")


def test_a_browser_that_cannot_run_it_is_told_what_to_use(host, browser):
    # Plain http under a name is no secure context, and so has no service workers.
    page = browser.open(host.url.replace("127.0.0.1", "table.test"))
    expect(page.get_by_role("heading")).to_have_text("This browser cannot run Baashek")
    expect(page.get_by_role("main")).to_contain_text("Use a current Chrome")


def test_a_file_of_another_version_is_never_installed(host, browser, tmp_path):
    host.site = shutil.copytree(SITE, tmp_path / "site")
    (host.site / "worker.js").write_text("// Another version.")
    alert = browser.open(host.url).get_by_role("alert")
    expect(alert).to_contain_text("could not be put on this phone", timeout=START_MS)


def test_a_signal_lost_before_the_install_is_not_blamed_on_the_browser(host, browser, tmp_path):
    host.site = shutil.copytree(SITE, tmp_path / "site")
    (host.site / "service-worker.js").unlink()
    expect(browser.open(host.url).get_by_role("alert")).to_contain_text("needs a connection")


def test_the_page_that_is_kept_is_the_built_one_whatever_the_host_sends(host, browser, tmp_path):
    host.site = shutil.copytree(SITE, tmp_path / "site")
    with (host.site / "index.html").open("a") as reworded:
        reworded.write("<p>Hosted for free</p>")
    page = browser.open(host.url)
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=START_MS)
    kept = page.evaluate("fetch('./').then((it) => it.text())")
    assert kept == (SITE / "index.html").read_text("utf-8")


def test_asking_for_the_files_is_no_error(host, browser):
    page = browser.open(f"{host.url}?files")
    expect(page.get_by_role("heading")).to_have_text("The files that keep your games")
    expect(page.get_by_text("No files were found")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)

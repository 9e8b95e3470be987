import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from benchmarks.faults.family import logs_in
from hosting.running import is_served
from models.database.opening import open_database
from models.games.store import Store
from tests.support.page_parts import parsed
from tests.support.rows import add_family, everything
from tests.support.serving import DEADLINE, HOST, serving
from tests.support.stored import stored_game
from tests.support.waiting import eventually

# The real app, with three routes that show what the server does to a request.
PROBED = """
import threading
import app
from flask import request

def create_app(data=None, make=app.create_app):
    probed = make(data)
    probed.add_url_rule("/seen", "seen", lambda: f"{request.scheme} {request.remote_addr}")
    meeting = threading.Barrier(4, timeout=20)
    probed.add_url_rule("/meet", "meet", lambda: str(meeting.wait()))
    inner = probed.wsgi_app
    probed.wsgi_app = lambda env, start: 1 / 0 if "/fail" in env["PATH_INFO"] else inner(env, start)
    return probed

if __name__ == "__main__":
    app.create_app = create_app
    app.main()
"""
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "198.51.100.1, 203.0.113.5"}


def probed(data, workers=0, **env):
    (data.parent / "probed.py").write_text(PROBED)
    env["PYTHONPATH"] = f"{data.parent}:."
    program = [sys.executable, "-m", "probed"]
    return serving(data, workers=workers, env=env, program=program, module="probed")


@pytest.fixture(scope="module")
def served_data(tmp_path_factory, _migrated_folder):
    return shutil.copytree(_migrated_folder, tmp_path_factory.mktemp("probed") / "data")


@pytest.fixture(scope="module")
def server(served_data):
    """For the tests that neither set it up nor stop it."""
    with probed(served_data) as server:
        yield server


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_it_prints_only_its_address_and_stops_cleanly(tmp_path, how):
    with serving(tmp_path / "new") as server:
        assert server.output == f"{server.url}\n"
        assert server.stop(how) == 0
        assert server.output == f"{server.url}\n"


def test_a_killed_server_comes_back_on_the_same_port_with_the_same_home(data):
    with serving(data) as server, closing(open_database(data)) as database:
        before = everything(database)
        assert is_served(data)
        server.kill()
        assert not is_served(data)
        server.start()
        assert server.output == f"{server.url}\n" * 2
        assert everything(database) == before


def test_hundreds_of_phones_keep_their_connections_without_noise(data):
    wanted = 160 if sys.platform == "darwin" else 220
    with serving(data) as server, ExitStack() as stack:
        phones = [HTTPConnection(HOST, server.port, timeout=DEADLINE) for _ in range(wanted)]
        for phone in phones:
            stack.enter_context(closing(phone)).request("GET", "/health")
        for phone in phones:
            with phone.getresponse() as response:
                assert response.status == 200
        assert server.output == f"{server.url}\n"


def test_several_gunicorn_workers_start_together_on_an_empty_database(tmp_path, database_url):
    with serving(tmp_path / "new", database_url, workers=3) as server:
        with ThreadPoolExecutor(6) as pool:
            assert {answer.status for answer in pool.map(server.get, ["/health"] * 60)} == {200}
        assert server.stop() == 0
        assert server.output.count("Booting worker") == 3
        assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("how", "workers"), [(signal.SIGINT, 0), (signal.SIGHUP, 0), (signal.SIGTERM, 1)]
)
def test_a_clean_stop_leaves_every_score_in_the_newest_backup(data, how, workers):
    # A signal that the test run ignores would be ignored by the server too.
    with closing(open_database(data)) as database:
        program = ["env", "--default-signal=HUP", sys.executable, "app.py"]
        with serving(data, workers=workers, program=program) as server:
            assert eventually(lambda: any(data.glob("backups/daily-*.db")))
            add_family(database)
            assert server.stop(how) == 0
    assert logs_in(max(data.glob("backups/daily-*.db"))) == logs_in(database.path) != []


def test_flask_run_serves_and_makes_the_days_backup(data):
    with closing(open_database(data)) as database:
        add_family(database)
    with serving(data, program=[sys.executable, "-m", "flask", "run"]) as server:
        assert eventually(lambda: any(data.glob("backups/daily-*.db")))
        assert "Debug mode: off" in server.output


@pytest.mark.parametrize("workers", [0, 1], ids=["waitress", "gunicorn"])
def test_behind_a_proxy_only_what_the_proxy_added_is_believed(data, workers):
    with probed(data, workers, BAASHEK_PROXIES="1") as server:
        assert server.get("/seen", FORWARDED).text == "https 203.0.113.5"


def test_without_the_setting_forwarded_headers_are_ignored(server):
    assert server.get("/seen", FORWARDED).text == f"http {HOST}"


def test_no_request_waits_behind_one_that_is_stuck(server):
    with ExitStack() as stack:
        phones = [HTTPConnection(HOST, server.port, timeout=DEADLINE) for _ in range(4)]
        for phone in phones:
            stack.enter_context(closing(phone)).request("GET", "/meet")
        assert sorted(phone.getresponse().read() for phone in phones) == [b"0", b"1", b"2", b"3"]


def test_a_failure_in_the_server_is_logged_without_its_address(server):
    assert server.get("/fail/SECRET").status == 500
    assert "ZeroDivisionError" in server.output
    assert "SECRET" not in server.output


def test_an_upload_far_past_the_limit_is_told_the_limit(server):
    headers = {
        "Content-Length": str(140 * 2**20),
        "Content-Type": "multipart/form-data; boundary=x",
    }
    with closing(HTTPConnection(HOST, server.port, DEADLINE)) as phone:
        phone.request("POST", "/import", (bytes(2**20) for _ in range(140)), headers)
        with phone.getresponse() as response:
            assert response.status == 413
            assert b"at most 50 MB" in response.read()


def test_a_poll_that_finds_nothing_new_leaves_the_connection_open(server, served_data):
    with closing(open_database(served_data)) as database:
        link = stored_game(Store(database)).play_link
    with closing(HTTPConnection(HOST, server.port, DEADLINE)) as phone:
        poll = parsed(server.get(link).text).first("main")["hx-get"]
        for asked, hangs_up in (({}, False), ({}, False), ({"Connection": "close"}, True)):
            phone.request("GET", poll, headers=asked)
            with phone.getresponse() as response:
                assert (response.status, response.will_close) == (200, hangs_up)
                assert response.read() == b""

import gzip
import logging
import sqlite3
import time
from contextlib import closing

import pytest
from sqlalchemy.exc import IntegrityError

from rules.variants.games import KNOCKOUT
from tests.support.phone import HTMX, JSON
from views.game import table as table_view
from views.site.assets import STATIC

NEXT = {"round": 1, "turn": 0}


def test_a_post_without_a_token_changes_nothing(guest, table):
    page = guest.send(
        "POST", table.play_link + "/next", data=NEXT, headers={"Origin": "http://other.example"}
    )
    assert (page.status, page.has_button("Send it again"), table.log.event_count) == (400, False, 1)


def test_a_token_lasts_a_long_evening_and_a_month(guest, table, monkeypatch):
    page, later = guest.get(table.play_link), time.time() + 30 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert page.press("Next Head").texts(".head-name") == ["Bo"]


def test_a_page_whose_cookie_is_gone_is_offered_again_with_what_was_entered(guest, table):
    page = guest.get(table.play_link + "/players")
    guest.client.delete_cookie(session_cookie(guest.client.application))
    page.press("Save names", {"Origin": "http://localhost"}, **{"name-1": "Bob"}).press(
        "Send it again"
    )
    assert table.game.names[1] == "Bob"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_are_secure_on_https_alone_and_last_for_years(stranger, table, scheme):
    stranger.get(table.household_link, base_url=f"{scheme}://localhost")
    for name in (session_cookie(stranger.client.application), "baashek_households"):
        cookie = stranger.client.get_cookie(name)
        assert (cookie.secure, cookie.http_only, cookie.same_site) == (
            scheme == "https",
            True,
            "Lax",
        )
        assert cookie.expires.timestamp() > time.time() + 2 * 365 * 24 * 3600


@pytest.mark.parametrize("path", ["/", "/nowhere"])
def test_pages_carry_a_strict_policy_and_are_never_cached(stranger, path):
    headers = stranger.get(path).response.headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")


def test_static_files_are_compressed_and_cached_for_good_under_their_version_alone(stranger):
    address = stranger.get("/").first("link[rel=stylesheet]")["href"]
    response = stranger.client.get(address, headers={"Accept-Encoding": "gzip"})
    assert b"--gold" in gzip.decompress(response.data)
    assert "immutable" in response.headers["Cache-Control"]
    assert stranger.get("/static/0/css/base.css").status == 404
    assert stranger.get(address.replace("css/base.css", "../app.py")).status == 404


def test_a_script_is_sent_with_all_its_code_and_no_comment_lines(stranger):
    address = stranger.get("/").first("script[type=module]")["src"]
    sent = stranger.client.get(address).text
    assert "What every page does" not in sent
    assert "const main = () => (document" in sent
    assert sent.rstrip().endswith("start();")
    assert not any(line[:1].isspace() for line in sent.splitlines(keepends=True))


def test_no_string_of_a_script_runs_over_a_line_since_it_would_lose_its_indentation():
    lines = [line for path in STATIC.glob("js/**/*.js") for line in path.read_text().splitlines()]
    assert [line for line in lines if line.count("`") % 2 or line.endswith("\\")] == []


def test_the_manifest_names_icons_that_exist(stranger):
    icons = stranger.get("/manifest.webmanifest").response.json["icons"]
    assert [stranger.client.get(icon["src"]).data[1:4] for icon in icons] == [b"PNG"] * 3


def test_a_form_over_64_kb_is_refused_by_name(guest, table):
    page = guest.post(table.play_link + "/go-down", {"cards": "x" * 66_000})
    assert (page.status, "64 kB" in page.text) == (413, True)


def test_a_crash_gets_a_friendly_page_and_its_key_stays_out_of_the_log(
    app, guest, table, monkeypatch, caplog
):
    app.testing = False
    monkeypatch.setattr(table_view, "result", lambda game: 1 / 0)
    with caplog.at_level(logging.ERROR):
        page = guest.get(table.play_link)
    assert (page.status, "The fault is Baashek's" in page.text) == (500, True)
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in page.text
    assert table.row.play_key not in caplog.text


def test_a_locked_database_says_so_and_keeps_the_entry(guest, table, store, monkeypatch):
    page = guest.get(table.play_link + "/score/1")
    monkeypatch.setattr(store.database.backend, "_patience", 0)
    with store.database.writing():
        refused = page.press("Save round", **{f"s{seat}-points": seat * 5 for seat in range(4)})
        as_json = guest.post(table.play_link + "/score/1", headers=JSON)
        in_place = guest.post(table.play_link + "/next", NEXT, headers=HTMX)
    assert [each.status for each in (refused, as_json, in_place)] == [503] * 3
    assert "locked" in refused.text
    refused.press("Send it again")
    assert table.totals == [0, 5, 10, 15]


def test_a_write_that_fails_half_way_leaves_no_trace_in_the_game(guest, table, store):
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute(
            "CREATE TRIGGER fail BEFORE UPDATE ON game BEGIN SELECT RAISE(ABORT, 'half way'); END"
        )
    with pytest.raises(IntegrityError, match="half way"):
        guest.post(table.play_link + "/next", NEXT)
    assert guest.get(table.play_link).texts(".head-name") == ["Ann starts"]
    assert table.log.event_count == 1


@pytest.mark.parametrize(
    "path", ["", "/score/1", "/go-down", "/za-ne", "/players", "/log", "/menu", "/head"]
)
def test_names_stay_text(guest, new_game, path):
    names = ["<script>a()", "\"'><img s=x>", "{{ 7*7 }} %s"]
    page = guest.get(new_game(KNOCKOUT, names).play_link + path)
    assert not page.select("main script, img")
    filled_in = [box["value"] for box in page.select("[value]")]
    assert all(name in page.text or name in filled_in for name in names)


def session_cookie(app):
    return app.session_interface.get_cookie_name(app)

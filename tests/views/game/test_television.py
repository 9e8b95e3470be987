import pytest

from models.games.television import LIFE_SECONDS, MOST_TRIES
from tests.support.phone import HTMX, Phone
from tests.support.rows import everything
from views import build_app
from views.game import television as screen
from views.shared.host import Host

WRONG = ["No television shows that code. Type the one that it shows now."]
TOO_MANY = ["That was too many codes. Wait five minutes, and try again."]


@pytest.fixture
def television(app):
    return Phone(app)


@pytest.fixture
def wait(monkeypatch):
    """Sets the clock to so many seconds after the start of the test."""

    def wait(seconds):
        monkeypatch.setattr(screen, "time", lambda: 1000 + seconds)

    wait(0)
    return wait


@pytest.fixture
def other_process(app, store):
    return build_app(store.database, app.secret_key, Host())


def code_on(television):
    return television.get("/tv").texts("#shown-code")[0]


def enter(phone, game, code):
    return phone.get(game.play_link + "/invite").press("Show the board", code=code)


def test_a_typed_code_sends_its_television_to_the_watch_link(television, other_process, table):
    waiting = television.get("/tv")
    poll, (code,) = waiting.first("#codes")["hx-get"], waiting.texts("#shown-code")
    assert (television.get(poll, headers=HTMX).is_nothing_new, code_on(television)) == (True, code)
    for _ in ("a tap", "a second tap"):
        page = enter(Phone(other_process), table, code)
        assert page.texts("#notices") == ["The television will now show this game."]
    assert television.get(poll, headers=HTMX).response.headers["HX-Redirect"] == table.watch_link
    assert (code_on(television) != code, television.get("/games").status) == (True, 403)


def test_invite_gives_the_address_to_those_who_play(guest, table):
    shown = [
        guest.get(link + "/invite", base_url="http://192.168.1.7:8000").texts("#television-address")
        for link in (table.play_link, table.watch_link)
    ]
    assert shown == [["192.168.1.7:8000/tv"], []]


def test_someone_who_read_the_code_gets_nothing_by_it(television, guest, stranger, table):
    code = code_on(television)
    enter(guest, table, code)
    page = stranger.get("/tv", query_string={"shown": code.replace(" ", "")})
    assert (page.path, table.row.watch_key in page.response.text) == ("/tv", False)


def test_a_code_takes_one_game(television, guest, table, new_game):
    code = code_on(television)
    enter(guest, table, code)
    assert enter(guest, new_game(), code).texts(".error") == WRONG
    assert television.get("/tv").path == table.watch_link


def test_an_expired_code_is_refused_and_the_television_shows_another(
    television, guest, table, wait, store
):
    old = code_on(television)
    wait(LIFE_SECONDS)
    assert enter(guest, table, old).texts(".error") == WRONG
    assert everything(store.database)["television_code"] == []
    new = television.get("/tv", query_string={"shown": old.replace(" ", "")}).texts("#shown-code")
    wait(2 * LIFE_SECONDS - 1)
    enter(guest, table, new[0])
    wait(2 * LIFE_SECONDS + 1)
    assert television.get("/tv").path == table.watch_link


def test_a_link_that_was_replaced_meanwhile_is_not_given_away(television, owner, table):
    enter(owner, table, code_on(television)).press("Replace the watch link")
    assert television.get("/tv").status == 404


@pytest.mark.parametrize("typed", ["", "12345", "1234567", "twelve", "²²²²²²"])
def test_what_is_no_code_is_refused_beside_the_field_and_kept(guest, table, typed):
    page = enter(guest, table, typed)
    assert page.texts("#code-error") == ["Type the six digits that the television shows."]
    assert (page.status, page.value("code")) == (422, typed)


def test_guesses_are_counted_across_processes(app, other_process, television, guest, table, wait):
    for number in range(MOST_TRIES):
        guesser = Phone(other_process if number % 2 else app)
        assert enter(guesser, table, f"00000{number}").texts(".error") == WRONG
    assert enter(guest, table, code_on(television)).texts(".error") == TOO_MANY
    wait(LIFE_SECONDS)
    assert enter(guest, table, code_on(television)).texts(".error") == []


def test_one_address_cannot_fill_the_database_with_codes(app):
    statuses = [Phone(app).get("/tv").status for _ in range(MOST_TRIES + 1)]
    assert statuses == [200] * MOST_TRIES + [429]
    assert Phone(app).get("/tv", environ_base={"REMOTE_ADDR": "192.168.1.9"}).status == 200


def test_a_phone_on_its_own_has_no_television(app, store):
    alone = build_app(store.database, app.secret_key, Host(other_phones=False))
    assert Phone(alone).get("/tv").status == 404

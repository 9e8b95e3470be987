import pytest

from views.shared.host import Host

PHONE = {"REMOTE_ADDR": "192.168.1.50"}


@pytest.fixture(autouse=True)
def _at_home(app):
    app.extensions["host"] = Host(addresses=lambda: ["192.168.1.7"])


def links(page):
    return [box["value"] for box in page.select("input[readonly]")]


def test_each_viewer_is_shown_their_own_link_and_those_below_it(owner, guest, table):
    all_three = [table.play_link, table.watch_link, table.household_link]
    shown = [
        links(owner.get(table.play_link + "/invite")),
        links(guest.get(table.play_link + "/invite")),
        links(owner.get(table.watch_link + "/invite")),
    ]
    paths = [[link.removeprefix("http://192.168.1.7") for link in each] for each in shown]
    assert paths == [all_three, all_three[:2], all_three[1:2]]


@pytest.mark.parametrize(
    ("opened", "shown"),
    [
        ("http://localhost:8000", "http://192.168.1.7:8000"),
        ("http://127.0.0.1:8001", "http://192.168.1.7:8001"),
        ("https://cards.example", "https://cards.example"),
    ],
)
def test_a_code_shown_on_localhost_carries_the_network_address(guest, table, opened, shown):
    page = guest.get(table.play_link + "/invite", base_url=opened)
    assert links(page)[0] == shown + table.play_link
    assert len(page.select("svg.code")) == 2


def test_the_computer_offers_its_other_addresses_and_keeps_the_one_chosen(app, owner, guest, table):
    app.extensions["host"] = Host(addresses=lambda: ["192.168.1.7", "10.0.0.4"])
    chosen = owner.get(table.play_link + "/invite").follow("Try 10.0.0.4")
    assert chosen.texts("#other-addresses a") == ["Try 192.168.1.7"]
    guest.get(table.play_link, environ_base=PHONE)
    connected = owner.get(chosen.first("#codes")["hx-get"])
    for page in (chosen, connected, connected.press("Replace the watch link")):
        assert links(page)[0] == "http://10.0.0.4" + table.play_link


def test_a_code_never_carries_an_address_that_is_not_the_computers(guest, table):
    page = guest.get(table.play_link + "/invite?at=cards.example")
    assert links(page)[0] == "http://192.168.1.7" + table.play_link
    assert page.texts("#other-addresses") == []


def test_the_computer_says_when_a_phone_has_connected(owner, guest, table):
    invite = table.play_link + "/invite"
    waiting = owner.get(invite)
    assert "No phone has connected yet." in waiting.text
    assert "firewall" not in guest.get(invite, environ_base=PHONE).text
    assert "A phone has connected." in owner.get(waiting.first("#codes")["hx-get"]).text


def test_replacing_the_watch_link_stops_only_that_one(owner, guest, table):
    new = links(owner.get(table.play_link + "/invite").press("Replace the watch link"))
    statuses = [guest.get(link).status for link in (table.watch_link, table.play_link, new[1])]
    assert statuses == [404, 200, 200]


def test_replacing_the_play_link_stops_both_and_the_game_before_no_longer_leads_there(
    owner, guest, table
):
    table.play((0, 100, 100, 100))
    second = guest.get(table.play_link).press("Play again").path
    old = links(owner.get(second + "/invite"))
    new = links(owner.get(second + "/invite").press("Replace the play"))
    assert [guest.get(link).status for link in (*old[:2], *new[:2])] == [404, 404, 200, 200]
    assert new[0].rsplit("/")[-1] not in guest.get(table.play_link).response.text

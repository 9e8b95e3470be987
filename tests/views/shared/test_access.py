"""Every route, walked as owner, guest, watcher and stranger. A new route must be listed here."""

import pytest

from models.households.kept_rules import keep_rules
from rules.game.events import WentDown
from rules.referee.melds import Bundle
from rules.variants.own_rules import renamed
from tests.support.notation import cards
from tests.support.own_rules import SUNDAY
from tests.support.phone import Phone
from tests.support.record_book import new_household, player
from tests.support.rows import everything_stored
from tests.support.stored import WHOLE_GAME

ANYONE = {
    "home.show", "home.edit", "home.menu", "check.show", "rule_book.show", "printouts.show",
    "printouts.blank_sheet", "printouts.rules_card", "importing.show", "importing.upload",
    "system.health", "system.manifest", "static", "own_rules.show", "own_rules.copy",
    "sheets.change_or_add", "language.choose",
}  # fmt: skip
WATCHER = {
    "table.show", "sheet.show", "sheet.log", "summary.show", "summary.for_printing", "invite.show",
    "downloads.game_csv", "rule_book_in_game.for_game", "check_in_game.for_game", "summary.newest",
    "printouts_in_game.rules_card",
}  # fmt: skip
GUEST = {
    "table.next_head", "table.set_head", "table.take_swap_back", "table.undo", "table.redo",
    "score.show", "correction.show", "reading.show", "go_down.show", "meld.show", "meld.again",
    "za_ne.show", "game_rules.show", "menu.show", "menu.choose_head", "menu.stop", "menu.reopen",
    "seats.show", "seats.edit", "seats.join", "seats.redeal", "game_rules.second_chance",
    "seats.ask_if_dealt", "seats.leave",
    "coming_in.buy_back", "coming_in.come_back", "coming_in.settle",
    "game_rules.play", "adjustments.give", "adjustments.correct", "summary.again",
    "paper_result.correct", "next_game.show", "reading.said",
}  # fmt: skip
OWNER = {
    "own_invite.follow", "own_invite.replace",
    "history.show", "history.deleted", "history.delete", "history.restore",
    "players.show", "players.record", "players.rename", "players.merge", "players.retire",
    "household.show", "household.switch", "household.replace_link", "household.erase",
    "household_downloads.export", "household_downloads.all_games_csv",
    "league.show", "paper_game.add", "sheets.take_import_back",
    "versions.show", "versions.keep", "own_rules.edit", "own_rules.remove", "own_rules.bring_back",
    "own_rules.in_play",
}  # fmt: skip
# Its address is itself the key.
HOUSEHOLD_LINK = {"household_link.enter"}
# Anyone may open it, and it stores a code. It has tests of its own.
TELEVISION = {"television.show"}

AT_THIS_TABLE, AT_ANOTHER = ("Wilhelmina", "Xerxes", "Yevgenia"), ("Quentin", "Rosalind", "Sunniva")
# Enough for most of the routes to change something, were they allowed to.
FIELDS = {
    "round": 2, "turn": 1, "seat": 1, "target": 6, "name": "Changed", "note": "Changed",
    "ahead_of": 0, "link": "play", "limit": 250, "join-name": "Changed", "join-left_of": 0,
    "s0-seen": "", "s0-points": 5, "household": 1, "lay": "without_cards", "base": "shanghai",
    "language": "en",
    "sheets": '{"": [["Date", "Ann", "Bo"], ["2020-01-02", "5", "0"]]}',
}  # fmt: skip


@pytest.fixture
def game(new_game):
    melds = Bundle(cards("7su 7au S")), Bundle(cards("9su 9au 9wi"))
    return new_game(players=AT_THIS_TABLE).do(WentDown(1, 0, melds))


@pytest.fixture
def other(new_game):
    other = new_game(players=AT_ANOTHER, rounds=[WHOLE_GAME[0][:3]])
    # Their name is one that no outsider may see.
    keep_rules(other.store.database, other.household, renamed(SUNDAY, AT_ANOTHER[0]), None)
    return other


@pytest.fixture
def walk(app, store, game, other):
    """Yields (endpoint, method, page) for the given endpoints, through the given game link."""
    ids = {"game_id": game.row.id, "player_id": player(store.database, game.household, "Xerxes").id}
    values = {"number": 1, "index": 0, "game": "shanghai", "filename": "css/base.css", **ids}

    def walk(phone, endpoints, link, methods=("GET", "POST")):
        access, key = link.strip("/").split("/")
        for rule in app.url_map.iter_rules():
            given = {
                name: {**values, "access": access, "key": key}[name] for name in rule.arguments
            }
            for method in sorted(rule.methods & set(methods)) if rule.endpoint in endpoints else ():
                path = rule.build(given)[1]
                page = phone.post(path, FIELDS) if method == "POST" else phone.get(path + "?seat=0")
                yield rule.endpoint, method, page

    return walk


def holds(page, secrets):
    return [each for each in secrets if each in page.response.text + str(page.response.headers)]


def keys(*games):
    return [key for game in games for key in (game.row.play_key, game.row.watch_key)]


def test_every_route_has_exactly_one_level(app):
    listed = [*ANYONE, *WATCHER, *GUEST, *OWNER, *HOUSEHOLD_LINK, *TELEVISION]
    assert sorted(listed) == sorted(rule.endpoint for rule in app.url_map.iter_rules())
    assert {m for rule in app.url_map.iter_rules() for m in rule.methods} <= {
        "GET",
        "POST",
        "HEAD",
        "OPTIONS",
    }


def test_the_owner_can_open_every_page(walk, owner, game):
    game.play((0, 5, 5)).do(WentDown(2, 0))
    seen = {
        e: page.status
        for e, _, page in walk(owner, ANYONE | WATCHER | GUEST | OWNER, game.play_link, ["GET"])
    }
    assert set(seen.values()) == {200}, seen


@pytest.mark.parametrize("endpoint", sorted(GUEST | OWNER))
def test_the_owner_is_never_turned_away(walk, owner, game, endpoint):
    statuses = [page.status for _, _, page in walk(owner, {endpoint}, game.play_link)]
    assert statuses
    assert set(statuses) <= {200, 400, 422}


def test_a_guest_plays_one_game_and_reaches_no_other(walk, guest, game, other, store):
    secrets = [*AT_ANOTHER, *keys(other), game.household.key]
    before = everything_stored(store)
    for endpoint, method, page in walk(guest, OWNER, game.play_link):
        assert (page.status, holds(page, secrets)) == (403, []), (endpoint, method)
    assert everything_stored(store) == before
    for endpoint, method, page in walk(guest, ANYONE | WATCHER | GUEST, game.play_link):
        assert (page.status in (200, 400, 422), holds(page, secrets)) == (True, []), (
            endpoint,
            method,
        )
    assert (game.log.event_count > 2, other.log.event_count) == (True, 5)


@pytest.mark.parametrize("viewer", ["guest", "owner"])
def test_a_watcher_changes_nothing_and_learns_no_other_link(
    request, walk, game, other, store, viewer
):
    phone = request.getfixturevalue(viewer)
    secrets = [*AT_ANOTHER, *keys(other), game.row.play_key, game.household.key]
    before = everything_stored(store)
    for endpoint, method, page in walk(phone, WATCHER | GUEST, game.watch_link):
        expected = 200 if endpoint in WATCHER and method == "GET" else 403
        assert (page.status, holds(page, secrets)) == (expected, []), (endpoint, method)
    assert everything_stored(store) == before


@pytest.mark.parametrize(
    "guess", ["/g/guess", "/w/guess", "/g/{watch_key}", "/w/{play_key}", "/g/{uid}", "/g/\0"]
)
def test_a_stranger_sees_no_name_and_changes_nothing(
    walk, owner, stranger, game, other, store, guess
):
    secrets = [*AT_THIS_TABLE, *AT_ANOTHER, game.household.key]
    before, link = everything_stored(store), guess.format(**game.row.model_dump())
    for endpoint, method, page in walk(
        stranger, ANYONE | WATCHER | GUEST | OWNER | HOUSEHOLD_LINK, link
    ):
        allowed = (200, 422) if endpoint in ANYONE else (403, 404)
        assert (page.status in allowed, holds(page, secrets)) == (True, []), (endpoint, method)
    assert everything_stored(store) == before


def test_another_household_reaches_nothing_of_this_one(app, walk, game, other, store):
    neighbour = Phone(app)
    neighbour.get(f"/h/{new_household(store.database).key}")
    secrets, before = [*AT_THIS_TABLE, *AT_ANOTHER, *keys(other)], everything_stored(store)[1:]
    for endpoint, method, page in walk(
        neighbour, OWNER - {"household.replace_link"}, game.play_link
    ):
        assert holds(page, secrets) == [], (endpoint, method)
    assert everything_stored(store)[1:] == before


def test_a_replaced_household_link_stops_working_and_so_do_its_games_links(app, owner, game):
    leaked = Phone(app)
    leaked.get(game.household_link)
    owner.get("/household/link").press("Replace")
    old = (game.household_link, game.play_link, game.watch_link, "/games")
    assert [leaked.get(link).status for link in old] == [404, 404, 404, 403]
    assert "Wilhelmina" in owner.get("/").follow("Continue").text


def test_no_post_is_taken_without_a_token(app, walk, owner, game, store, monkeypatch):
    before = everything_stored(store)
    monkeypatch.setattr(Phone, "token", "")
    everything = ANYONE | WATCHER | GUEST | OWNER | HOUSEHOLD_LINK
    assert {page.status for _, _, page in walk(owner, everything, game.play_link, ["POST"])} == {
        400
    }
    assert everything_stored(store) == before

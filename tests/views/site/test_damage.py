"""What the pages, the log and /health say when the stored games come to harm."""

from contextlib import closing

import pytest

from benchmarks.faults.damage import OF_ITS_PLACE, OF_ONE_GAME, OF_THE_FILE
from benchmarks.faults.family import GAMES, Family, logs_in
from models.backups.restoring import restore
from models.database.opening import StoreUnavailable, open_database
from models.households.households import home_household
from tests.support.archives import import_archive, read_archive
from tests.support.phone import HTMX, Phone
from tests.support.rows import add_family, add_household
from views import build_app
from views.shared.host import Host


@pytest.fixture
def family(tmp_path):
    return Family(tmp_path)


@pytest.fixture
def served(family):
    with closing(open_database(family.folder)) as database:
        yield database


@pytest.fixture
def phone(family, served):
    phone = Phone(build_app(served, "key", Host()))
    phone.get(family.household_link)
    return phone


@pytest.mark.parametrize("damage", OF_THE_FILE + OF_ITS_PLACE, ids=lambda damage: damage.name)
def test_damage_in_service_is_named_and_nothing_more_is_saved(family, phone, damage, caplog):
    table = phone.get(family.newest_game)
    damage.do(family.database)
    left = family.files().get(family.database)
    for page in (table.press("Next"), phone.get(family.newest_game), phone.get("/health")):
        assert (page.status, damage.word in page.response.text) == (503, True)
    assert caplog.text.count(f"was {damage.word}") == 1
    assert family.files().get(family.database) == left


def test_a_page_that_cannot_be_read_offers_to_try_its_own_address_again(family, phone):
    OF_THE_FILE[0].do(family.database)
    assert phone.get(family.newest_game).texts("a[href='']") == ["Try again"]
    assert phone.get("/no-such-page").texts("a[href='']") == []


@pytest.mark.parametrize("damage", OF_THE_FILE + OF_ITS_PLACE, ids=lambda damage: damage.name)
def test_polls_alone_notice_damage_though_the_table_was_just_drawn(family, phone, damage):
    poll = phone.get(family.newest_game, headers=HTMX).first("main")["hx-get"]
    assert phone.get(poll, headers=HTMX).is_nothing_new
    damage.do(family.database)
    for address in (poll, family.newest_game):
        page = phone.get(address, headers=HTMX)
        assert (page.status, damage.word in page.response.text) == (503, True)


@pytest.mark.parametrize("damage", OF_THE_FILE[:2], ids=lambda damage: damage.name)
def test_a_write_whose_file_dies_halfway_is_not_acknowledged(family, served, damage):
    def write():
        with served.writing() as connection:
            add_household(connection)
            damage.do(family.database)

    with pytest.raises(StoreUnavailable, match=damage.word):
        write()


def test_the_games_in_a_deleted_file_are_rescued(family, phone):
    phone.get(family.newest_game).press("Next")
    saved = logs_in(family.database)
    family.database.unlink()
    phone.get("/health")
    [rescued] = family.folder.glob("backups/rescued-*.db")
    assert logs_in(rescued) == saved != family.logs


def test_another_servers_writes_are_not_taken_for_damage(family, phone):
    with closing(open_database(family.folder)) as other:
        add_family(other)
    assert phone.get("/health").response.json == {"status": "ok"}


def test_a_poll_after_a_restore_is_redrawn_though_the_number_of_events_matches(family, phone):
    poll = phone.get(family.newest_game, headers=HTMX).first("main")["hx-get"]
    assert phone.get(poll, headers=HTMX).is_nothing_new
    restore(family.own_backup, family.folder)
    assert phone.get(poll, headers=HTMX).first("main")["hx-get"] != poll


@pytest.mark.parametrize("damage", OF_ONE_GAME, ids=lambda damage: damage.name)
def test_an_unreadable_game_is_named_and_blocks_nothing_else(family, served, damage, store):
    damage.do(family.database)
    phone, named = Phone(build_app(served, "key", Host())), "(Ann, Bo, Cy, Di) is damaged"
    home, game = phone.get(family.household_link), phone.get(family.newest_game)
    assert (home.status, home.text.count(named)) == (200, 1)
    assert (game.status, named in game.text) == (503, True)
    assert {phone.get(path).status for path in ("/games", "/players", family.other_game)} == {200}
    export = phone.get("/household/export.json").response
    assert named in export.json["left_out"][0]
    assert named in phone.get("/household").text
    archive = read_archive(export.data)
    import_archive(store, home_household(store.database), archive)
    assert len(archive.games) == GAMES - 1

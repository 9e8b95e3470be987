import pytest

from tests.support.record_book import exported, player, put_paper


@pytest.fixture
def visit(store, table):
    return put_paper(store, table.household, {"Ann": 5, "Aaron": 10})


def delete(owner, game):
    return owner.post(f"/games/{game.row.id}/delete")


def test_a_name_leaves_every_list_with_its_last_game_and_comes_back(owner, store, table, visit):
    ann = player(store.database, table.household, "Ann").id
    paths = ["/", "/players", "/league", "/games", "/household", "/games/from-paper"]
    paths += [f"/players/{ann}", f"/players/{ann}/rename"]

    def naming_aaron():
        return [path for path in paths if "Aaron" in owner.get(path).response.text]

    assert naming_aaron() == paths
    delete(owner, visit)
    assert naming_aaron() == []
    owner.get("/games/deleted").press("Restore")
    assert naming_aaron() == paths


def test_a_hidden_player_is_still_exported(owner, store, table, visit):
    delete(owner, visit)
    assert exported(store.database, table.household)["players"][0]["name"] == "Aaron"


def test_taking_a_hidden_name_says_where_it_is_and_offers_to_merge(owner, store, table, visit):
    delete(owner, visit)
    ann, bo = (player(store.database, table.household, name).id for name in ("Ann", "Bo"))
    assert (
        "need two names. Look in Deleted games."
        in owner.get(f"/players/{ann}/rename").press("Rename", name="Aaron").text
    )
    page = owner.get(f"/players/{bo}/rename").press("Rename", name="Aaron")
    assert "called Aaron, in a deleted game." in page.text
    assert page.press("Yes, merge").texts("h1") == ["Aaron"]

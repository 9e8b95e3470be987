import pytest

from models.households.households import (
    erase_household,
    home_household,
    households_with,
    player_names,
)
from models.households.players import (
    NameTaken,
    all_players,
    merge_players,
    rename_player,
    set_retired,
)
from models.households.starting import play_again
from models.records.past_games import every_game, set_deleted
from rules.errors import Illegal, Outdated
from tests.support.record_book import new_household, player, put, records_by_name, short_game
from tests.support.rows import everything


@pytest.fixture
def household(database):
    return new_household(database)


@pytest.fixture
def games(store, household):
    """Bo and Bob never met."""
    logs = [short_game({"Ann": 5, name: 0, "Cy": 45}) for name in ("bo", "Bo", "Bob")]
    return [put(store, household, log) for log in logs]


@pytest.fixture
def id_of(database, household, games):
    return lambda name: player(database, household, name).id


def second_names(games):
    return [stored.game.names[1] for stored in games]


def test_renaming_reaches_every_game_the_deleted_too(store, database, household, games, id_of):
    set_deleted(database, household.id, games[0].row.id, True)
    bo = id_of("Bo")
    rename_player(store, household, bo, "Beau")
    assert second_names(games) == ["Beau", "Beau", "Bob"]
    assert id_of("Beau") == bo


def test_a_name_can_change_in_letter_case_alone(store, household, games, id_of):
    rename_player(store, household, id_of("Bo"), "bo")
    assert second_names(games) == ["bo", "bo", "Bob"]


def test_renaming_leaves_the_order_and_times_of_games(store, database, household, id_of):
    def times():
        return [(g.row.id, g.row.updated_at) for g in every_game(database, household.id)]

    before = times()
    rename_player(store, household, id_of("Ann"), "Anne")
    assert times() == before


def test_a_taken_name_is_never_merged_silently(store, database, household, id_of):
    before = everything(database)
    with pytest.raises(NameTaken) as taken:
        rename_player(store, household, id_of("Bob"), "BO")
    assert taken.value.holder.name == "Bo"
    assert everything(database) == before


def test_merging_joins_two_records_under_one_name(store, database, household, games, id_of):
    set_retired(database, player(database, household, "Bo"), True)
    merge_players(store, household, id_of("Bob"), id_of("Bo"))
    assert second_names(games) == ["bo", "Bo", "Bo"]
    assert records_by_name(database, household)["Bo"].won == 3
    assert player_names(database, household.id) == ["Ann", "Bo", "Cy"]


def test_two_who_sat_in_one_game_cannot_become_one(store, household, id_of):
    with pytest.raises(Illegal, match="Bo and Ann sat together in 2 games"):
        merge_players(store, household, id_of("Bo"), id_of("Ann"))
    with pytest.raises(Illegal, match="sat together"):
        rename_player(store, household, id_of("Bo"), "ann")
    with pytest.raises(Illegal, match="Choose the player"):
        merge_players(store, household, id_of("Bo"), id_of("Bo"))


def test_a_retired_player_keeps_their_record_even_when_renamed(store, database, household, id_of):
    set_retired(database, player(database, household, "Cy"), True)
    rename_player(store, household, id_of("Cy"), "Cyril")
    assert player_names(database, household.id) == ["Ann", "Bo", "Bob"]
    assert records_by_name(database, household)["Cyril"].played == 3


def test_another_household_cannot_rename_a_player(store, database, id_of):
    with pytest.raises(Outdated):
        rename_player(store, new_household(database), id_of("Ann"), "Anne")


def test_erasing_removes_all_of_one_household_and_nothing_else(store, database, games):
    before, doomed = everything(database), new_household(database)
    game = put(store, doomed, short_game({"Ann": 0, "Wilhelmina": 5, "Cy": 10}))
    play_again(store, game.row.id)
    erase_household(database, doomed)
    assert everything(database) == before
    assert not database.path or b"Wilhelmina" not in database.path.read_bytes()


def test_the_home_household_is_emptied_and_its_link_still_works(store, database):
    home = home_household(database)
    put(store, home, short_game({"Ann": 0, "Bo": 5, "Cy": 10}))
    erase_household(database, home)
    assert all_players(database, home.id) == every_game(database, home.id) == []
    assert households_with(database, [home.key]) == [home]

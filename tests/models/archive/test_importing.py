import json
from random import Random

import pytest
from sqlalchemy import update

from models.archive import Imported
from models.games.store import now
from models.households.households import erase_household
from models.households.players import all_players, rename_player, set_retired
from models.records.past_games import every_game, set_deleted
from models.records.second_versions import choose, undecided
from models.tables import EventRow
from rules.game.events import Joined, NoteWritten, Redone, Renamed, Undone
from tests.support.archives import export_household, import_archive, read_archive
from tests.support.games import started
from tests.support.record_book import (
    CHRISTMAS_EVE,
    FIRST_EXPORT,
    exported,
    import_file,
    new_household,
    player,
    put,
    random_log,
    records_by_name,
    short_game,
)
from tests.support.rows import everything


@pytest.fixture
def here(database):
    return new_household(database)


@pytest.fixture
def there(database):
    return new_household(database)


@pytest.fixture
def game_there(store, database, here, there):
    """A game that both households have."""
    game = put(store, there, short_game({"Ann": 0, "Bo": 5, "Cy": 10}))
    import_file(store, here, exported(database, there))
    return game


def games(store, household):
    return [store.log(game.row.id).game for game in every_game(store.database, household.id)]


def statistics(database, household):
    """Without the ids, which are each database's own."""
    found = records_by_name(database, household)
    return {name: [each[2:] for each in record.outcomes] for name, record in found.items()}


def write_note(store, household, text):
    with store.writing(every_game(store.database, household.id)[0].row.id) as writer:
        writer.record(NoteWritten(text), text)


def fill_at_random(store, household, chance):
    for _ in range(chance.randint(1, 12)):
        at, zone = CHRISTMAS_EVE + chance.randrange(5), chance.choice(["", "Asia/Kolkata"])
        game = put(store, household, random_log(chance), at, zone)
        set_deleted(store.database, household.id, game.row.id, chance.random() < 0.2)
    players = all_players(store.database, household.id)
    set_retired(store.database, chance.choice(players), True)
    rename_player(store, household, chance.choice(players).id, "Grandmère")


@pytest.mark.parametrize("seed", range(12))
def test_export_then_import_gives_the_same_games_and_statistics(store, database, here, there, seed):
    fill_at_random(store, there, Random(seed))
    file = export_household(database, there.id)
    import_archive(store, here, read_archive(file))
    assert export_household(database, here.id) == file
    assert games(store, here) == games(store, there)
    assert statistics(database, here) == statistics(database, there)
    once = everything(database)
    assert set(import_archive(store, here, read_archive(file))) == {Imported.ALREADY_HERE}
    assert everything(database) == once


def test_the_file_of_the_first_release_imports(store, database, here):
    archive = read_archive(FIRST_EXPORT.read_bytes())
    assert import_archive(store, here, archive) == {Imported.ADDED: 4}
    assert read_archive(export_household(database, here.id)) == archive
    totals = [[each.total for each in game.standings.players] for game in games(store, here)]
    assert totals == [[25, 40, 55, 145, 45], [2, 27], [0, 0]]
    assert player(database, here, "Gran").retired


def test_the_file_holds_no_link(database, there, game_there):
    text = export_household(database, there.id).decode()
    keys = (there.key, game_there.row.play_key, game_there.row.watch_key)
    assert not any(key in text for key in keys)


def test_a_game_that_went_on_in_the_file_gains_its_events(store, database, here, there, game_there):
    game_there.do(NoteWritten("there"))
    assert import_file(store, here, exported(database, there)) == {Imported.CONTINUED: 1}
    assert exported(database, here) == exported(database, there)


def test_a_game_that_is_longer_here_is_left_alone(store, database, here, there, game_there):
    write_note(store, here, "here")
    before = everything(database)
    assert import_file(store, here, exported(database, there)) == {Imported.ALREADY_HERE: 1}
    assert everything(database) == before


def test_a_game_that_went_two_ways_is_kept_twice_and_no_more(
    store, database, here, there, game_there
):
    write_note(store, here, "here")
    write_note(store, there, "there")
    assert import_file(store, here, exported(database, there)) == {Imported.KEPT_BOTH: 1}
    write_note(store, there, "there again")
    assert import_file(store, here, exported(database, there)) == {Imported.CONTINUED: 1}
    import_file(store, there, exported(database, here))
    import_file(store, here, exported(database, there))
    assert [game.note for game in games(store, here)] == ["here", "there again"]
    assert [game.note for game in games(store, there)] == ["there again", "here"]


def test_what_was_deleted_or_retired_here_stays_so(store, database, here, there, game_there):
    set_deleted(database, here.id, every_game(database, here.id)[0].row.id, True)
    set_retired(database, player(database, here, "Bo"), True)
    before = everything(database)
    import_file(store, here, exported(database, there))
    assert everything(database) == before


@pytest.mark.parametrize("rounds", [[], [(0, 5, 10)]])
def test_an_edited_file_is_not_mistaken_for_the_erased_game(store, database, here, rounds):
    put(store, here, [started(players=3)]).play(*rounds)
    file = export_household(database, here.id)
    for name in ("Bo", "Beau"):
        erase_household(database, here)
        here = new_household(database)
        import_file(store, here, json.loads(file.replace(b'"Bo"', f'"{name}"'.encode())))
        assert games(store, here)[0].names == ("Ann", name, "Cy")


def test_a_game_is_never_taken_to_be_played_in_the_future(store, database, here):
    file = json.loads(FIRST_EXPORT.read_bytes())
    file["games"][-1]["updated_at"] = 30_000_000_000
    import_file(store, here, file)
    assert every_game(database, here.id)[-1].row.updated_at <= now()


def test_games_that_differ_only_in_names_are_one_game(store, database, here, there, game_there):
    rename_player(store, here, player(database, here, "Bo").id, "Beau")
    rename_player(store, there, player(database, there, "Cy").id, "Cyrus")
    game_there.do(Renamed(0, "Annie"))
    outcomes = import_file(store, here, exported(database, there))
    assert outcomes == {Imported.ALREADY_HERE: 1, Imported.RENAMED: 1}
    game_there.do(NoteWritten("kept"))
    game_there.do(NoteWritten("undone"))
    game_there.do(Undone(store.log(game_there.row.id).event_count))
    assert import_file(store, here, exported(database, there)) == {Imported.CONTINUED: 1}
    assert import_file(store, here, exported(database, there)) == {Imported.ALREADY_HERE: 1}
    outcomes = import_file(store, there, exported(database, here))
    assert outcomes == {Imported.ALREADY_HERE: 1, Imported.RENAMED: 1}
    (game,) = games(store, here)
    assert (game.names, game.note) == (("Ann", "Beau", "Cyrus"), "kept")


@pytest.mark.parametrize(
    ("ours", "theirs", "name"),
    [("", "Beau", "Beau"), ("Bob", "", "Bob"), ("Bob", "Beau", "Bob")],
)
def test_a_renamed_player_stays_one(store, database, here, there, game_there, ours, theirs, name):
    for household, new in ((here, ours), (there, theirs)):
        put(store, household, short_game({"Di": 0, "Bo": 5, "Cy": 10}))
        if new:
            rename_player(store, household, player(database, household, "Bo").id, new)
    import_file(store, here, file := exported(database, there))
    played = {each: record.played for each, record in records_by_name(database, here).items()}
    assert played == {"Ann": 1, "Di": 2, "Cy": 3, name: 3}
    assert all(name in game.names for game in games(store, here))
    assert import_file(store, here, file) == {Imported.ALREADY_HERE: 2}


def test_a_name_that_passed_to_another_player_joins_nobody(
    store, database, here, there, game_there
):
    put(store, here, short_game({"Di": 0, "Bo": 5, "Cy": 10}), CHRISTMAS_EVE + 1)
    for old, new in (("Cy", "Cyrus"), ("Bo", "Cy")):
        rename_player(store, there, player(database, there, old).id, new)
    import_file(store, here, exported(database, there))
    assert [game.names[1:] for game in games(store, here)] == [("Cy", "Cyrus")] * 2


def test_a_rename_that_an_older_release_wrote_is_followed(store, database, here, there, game_there):
    put(store, here, short_game({"Di": 0, "Bo": 5, "Cy": 10}))
    rename_player(store, there, player(database, there, "Bo").id, "Beau")
    file = exported(database, there)
    del file["games"][0]["events"][-1]["waiting_too"]
    import_file(store, here, file)
    assert records_by_name(database, here)["Beau"].played == 2


def test_a_seat_that_was_given_to_someone_else_is_not_renamed(
    store, database, here, there, game_there
):
    with store.writing(every_game(database, here.id)[0].row.id) as writer:
        writer.record(Renamed(1, "Di"), "it was Di")
    rename_player(store, there, player(database, there, "Bo").id, "Beau")
    import_file(store, here, exported(database, there))
    assert set(records_by_name(database, here)) == {"Ann", "Di", "Cy"}


@pytest.mark.parametrize("kept", [0, 1])
def test_a_choice_that_was_made_is_not_announced(store, database, here, there, game_there, kept):
    choose(database, there.id, two_versions(store, here, there, game_there)[kept], keep_all=False)
    file = exported(database, there)
    assert import_file(store, new_household(database), file) == {Imported.ADDED: 2}


def two_versions(store, here, there, game_there):
    """Each household has the other's note as its second version."""
    write_note(store, here, "here")
    game_there.do(NoteWritten("there"))
    files = [exported(store.database, household) for household in (there, here)]
    for household, file in zip((here, there), files, strict=True):
        import_file(store, household, file)
    return undecided(store.database, there.id)[0]


def test_the_choice_that_both_are_real_goes_with_the_file(store, database, here, there, game_there):
    first, _ = two_versions(store, here, there, game_there)
    undecided_file, elsewhere = exported(database, there), new_household(database)
    choose(database, there.id, first, keep_all=True)
    file = exported(database, there)
    assert import_file(store, elsewhere, file) == {Imported.ADDED: 2}
    assert exported(database, elsewhere) == file
    import_file(store, here, file)
    import_file(store, here, undecided_file)
    assert undecided(database, here.id) == undecided(database, elsewhere.id) == []


def test_a_choice_that_is_still_open_stays_open(store, database, here, there, game_there):
    two_versions(store, here, there, game_there)
    elsewhere = new_household(database)
    import_file(store, elsewhere, exported(database, there))
    assert len(undecided(database, elsewhere.id)) == 1


def test_a_redo_in_the_file_never_seats_two_players_under_one_name(store, database, here, there):
    game = put(store, there, [started(players=3), Renamed(0, "Al"), Joined("Ed", 0), Undone(3)])
    import_file(store, here, exported(database, there))
    rename_player(store, here, player(database, here, "Bo").id, "Ed")
    game.do(Redone(3))
    assert import_file(store, here, exported(database, there)) == {Imported.KEPT_BOTH: 1}
    assert [each.names for each in games(store, here)] == [("Al", "Ed", "Cy"), game.game.names]


def test_a_game_that_is_damaged_here_comes_in_again_beside_it(
    store, database, here, there, game_there
):
    damaged = EventRow.game_id == every_game(database, here.id)[0].row.id
    with database.writing() as connection:
        connection.execute(update(EventRow).where(damaged).values(body="{"))
    assert import_file(store, here, exported(database, there)) == {Imported.KEPT_BOTH: 1}
    assert store.log(every_game(database, here.id)[1].row.id).game == game_there.game

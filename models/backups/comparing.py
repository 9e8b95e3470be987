"""Holds one copy of the database against another. The statements read those of any release."""

from pathlib import Path

from models.database.engines import ask, opened
from models.database.files import DATABASE_NAME, backups_in
from models.database.write_count import WriteCount, count_in

_AUTOMATIC = ("daily-", "flawed-", "rescued-", "newer-")
# The other file may have a damaged index, so none is used.
_SHARED = """
    SELECT 1 FROM other.household theirs NOT INDEXED JOIN household ours USING (id, created_at)
    WHERE ours.key = theirs.key OR ours.id IN (
        SELECT game.household_id FROM other.game NOT INDEXED JOIN main.game own USING (id, uid)
    )
"""
# Erasing takes all of a household's games. Until someone plays again it looks like an older copy.
_LOST = """
    SELECT 1 FROM other.game theirs
    JOIN other.event last ON last.game_id = theirs.id AND last.sequence = theirs.version
    WHERE NOT EXISTS (
        SELECT 1 FROM main.game JOIN main.event ON game_id = id
        WHERE uid = theirs.uid AND submission = last.submission
    ) AND (
        theirs.updated_at >= (SELECT ifnull(max(updated_at), 0) FROM main.game)
        OR theirs.household_id IN (
            SELECT a.household_id FROM other.game a JOIN main.game USING (id, uid)
        )
    )
"""
_TAKE_LINKS = (
    """UPDATE OR IGNORE household SET key = later.key FROM other.household later NOT INDEXED
    WHERE (household.id, household.created_at) = (later.id, later.created_at)""",
    """UPDATE OR IGNORE game SET play_key = later.play_key, watch_key = later.watch_key
    FROM other.game later NOT INDEXED WHERE (game.id, game.uid) = (later.id, later.uid)""",
    """UPDATE game SET play_leads_on = later.play_leads_on, watch_leads_on = later.watch_leads_on
    FROM other.game later NOT INDEXED
    WHERE (game.id, game.uid, game.next_game_id) = (later.id, later.uid, later.next_game_id)""",
)


def shares_a_household(copy: Path, other: Path) -> bool:
    return bool(ask(copy, _SHARED, other))


def lacks_scores_of(copy: Path, other: Path) -> bool:
    return bool(ask(copy, _LOST, other))


def take_links(copy: Path, later: Path) -> bool:
    """Replace the links that a later copy has replaced. False if they cannot be read."""
    if count_in(later).is_older_than(count_in(copy)):
        return False
    if count_in(later).identity != count_in(copy).identity and not shares_a_household(copy, later):
        return ask(copy, _SHARED, later) is not None
    return all(ask(copy, statement, later) is not None for statement in _TAKE_LINKS)


def oldest_first(files: list[Path]) -> list[Path]:
    """By their writes, since a clock may have been wrong. A daily backup wins a tie."""
    return sorted(files, key=lambda path: (count_in(path).writes, path.name.startswith("daily-")))


def newest_automatic(folder: Path) -> Path | None:
    made = [path for path in backups_in(folder) if path.name.startswith(_AUTOMATIC)]
    return oldest_first(made)[-1] if made else None


def count_on(database: Path, folder: Path) -> None:
    """Make a database the successor of the folder's own, and of all its backups so far."""
    own = folder / DATABASE_NAME
    writes = max(count_in(path).writes for path in (database, own, *backups_in(folder)))
    with opened(database) as connection:
        WriteCount(count_in(newest_automatic(folder) or own).identity, writes + 1).write(connection)

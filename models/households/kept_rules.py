"""The rules that a household has made its own. Within a household each has a different name."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlmodel import col

from models.database.opening import Database
from models.database.unavailable import is_about_the_database
from models.games import codec
from models.households.households import changing_household
from models.tables import GameRow, Household, KeptRules, Result
from rules.errors import Illegal, Outdated
from rules.language import Lazy, _
from rules.names import folded, isolated
from rules.referee.playable import NAME_LENGTHS
from rules.variants.games import GAMES
from rules.variants.own_rules import renamed
from rules.variants.ruleset import Ruleset

MOST_KEPT = 50
_IMPORTED_AT_ONCE = 100

_BODY = select(col(KeptRules.body)).where(col(KeptRules.id) == bindparam("number"))


def kept_rules(database: Database, household_id: int, removed: bool = False) -> dict[int, Ruleset]:
    """By id, in the order of their names."""
    with database.reading() as connection:
        return _read(connection, household_id, removed)


def damaged_rules(database: Database, household_id: int) -> list[str]:
    """A sentence for each that `kept_rules` leaves out."""
    sentence = Lazy("One set of your own rules is damaged and cannot be read.")
    with database.reading() as connection:
        ids = _ids(connection, household_id, removed=False)
        return [sentence for number in ids if _one(connection, number) is None]


def rules_mark(rules: Ruleset) -> str:
    """Changes whenever the rules do. A form carries the mark of the rules that it showed."""
    return sha256(codec.dumps(rules).encode()).hexdigest()[:24]


def keep_rules(
    database: Database, household: Household, rules: Ruleset, over: int | None, seen: str = ""
) -> int:
    """Adds the rules, or puts them in place of others. Returns their id."""
    with changing_household(database, household) as connection:
        kept = _read(connection, household.id)
        same = next((number for number, other in kept.items() if other == rules), None)
        if same and (over not in kept or over == same):
            return same
        if rules.title != free_name(rules.title, (kept[n] for n in kept if n != over)):
            raise Illegal(_("There is a game called %(name)s already.", name=isolated(rules.title)))
        if over not in kept:
            if len(kept) >= MOST_KEPT:
                raise Illegal(
                    _("A household keeps %(most)s at most. Remove some first.", most=MOST_KEPT)
                )
            return _add(connection, household.id, rules)
        assert over is not None
        if seen != rules_mark(kept[over]):
            raise Outdated(
                _(
                    "Another phone has changed these rules meanwhile. Keep yours again to replace "
                    "theirs, or go back to see them."
                )
            )
        _update(connection, over, body=codec.dumps(rules))
        if rules.game != kept[over].game:
            _refile(connection, household.id, kept[over].game, rules.game)
        return over


def remove_rules(database: Database, household: Household, number: int) -> None:
    with changing_household(database, household) as connection:
        if number in _read(connection, household.id):
            _update(connection, number, removed=True)


def bring_back_rules(database: Database, household: Household, number: int) -> None:
    with changing_household(database, household) as connection:
        if rules := _read(connection, household.id, removed=True).get(number):
            name = free_name(rules.title, _read(connection, household.id).values())
            _update(connection, number, removed=False, body=codec.dumps(renamed(rules, name)))


def add_imported_rules(database: Database, household: Household, imported: list[Ruleset]) -> int:
    """Other rules of the same name stay, and the new ones are numbered. Returns how many came."""
    by_name = {folded(rules.title): rules for rules in GAMES.values()}
    seen: set[int] = set()
    added = 0
    for start in range(0, len(imported), _IMPORTED_AT_ONCE):
        with changing_household(database, household) as connection:
            # Each is read once, however many there are. A second tap may add some meanwhile.
            unseen = set(_ids(connection, household.id, removed=False)) - seen
            found = (_one(connection, number) for number in unseen)
            by_name |= {folded(rules.title): rules for rules in found if rules}
            seen |= unseen
            for rules in imported[start : start + _IMPORTED_AT_ONCE]:
                if new := _as_newcomer(rules, by_name):
                    by_name[folded(new.title)] = new
                    seen.add(_add(connection, household.id, new))
                    added += 1
    return added


def _as_newcomer(rules: Ruleset, by_name: dict[str, Ruleset]) -> Ruleset | None:
    """Under the first free name. None if they are here already, with a number or without."""
    free, number = None, 0
    # A removal leaves a gap in the numbers, so the search goes on past the first free one.
    while free is None or number < MOST_KEPT:
        name = _numbered(rules.title, number := number + 1)
        if folded(name) not in by_name:
            free = free or renamed(rules, name)
        elif by_name[folded(name)] == renamed(rules, name):
            return None
    return free


def free_name(name: str, kept: Iterable[Ruleset]) -> str:
    """The name itself, or with a number if another game has it."""
    taken = {folded(rules.title) for rules in (*GAMES.values(), *kept)}
    names = (_numbered(name, number) for number in count(1))
    return next(each for each in names if folded(each) not in taken)


def _numbered(name: str, number: int) -> str:
    ending = f" {number}" if number > 1 else ""
    return name[: NAME_LENGTHS[-1] - len(ending)].rstrip() + ending


def _refile(connection: Connection, household_id: int, old: str, new: str) -> None:
    """The record book follows a new name. Each game's log keeps the rules that it began with."""
    theirs = col(GameRow.household_id) == household_id, col(GameRow.kind) == old
    connection.execute(update(GameRow).where(*theirs).values(kind=new))
    own = col(Result.game_id).in_(select(col(GameRow.id)).where(theirs[0]))
    connection.execute(update(Result).where(own, col(Result.kind) == old).values(kind=new))


def _read(connection: Connection, household_id: int, removed: bool = False) -> dict[int, Ruleset]:
    """Without the damaged ones, which must not block Home or the export."""
    every = {number: _one(connection, number) for number in _ids(connection, household_id, removed)}
    kept = {number: rules for number, rules in every.items() if rules}
    return dict(sorted(kept.items(), key=lambda each: folded(each[1].title)))


def _ids(connection: Connection, household_id: int, removed: bool) -> Sequence[int]:
    query = select(col(KeptRules.id)).where(
        col(KeptRules.household_id) == household_id, col(KeptRules.removed) == removed
    )
    return connection.scalars(query).all()


def _one(connection: Connection, number: int) -> Ruleset | None:
    """Damaged text can fail in any way, even as it is fetched, so each is read by itself."""
    try:
        return codec.rules_from(json.loads(connection.scalars(_BODY, {"number": number}).one()))
    except Exception as error:
        if is_about_the_database(error):
            raise
        return None


def _add(connection: Connection, household_id: int, rules: Ruleset) -> int:
    values = {"household_id": household_id, "body": codec.dumps(rules), "removed": False}
    return connection.scalars(insert(KeptRules).returning(col(KeptRules.id)), values).one()


def _update(connection: Connection, number: int, **values: object) -> None:
    connection.execute(update(KeptRules).where(col(KeptRules.id) == number).values(values))

"""Tries each kind of damage on the real commands and the real server.

A trial yields a sentence for each thing that went wrong. After every trial, each good backup that
was there before must still be there, byte for byte.
"""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from benchmarks.connection import FRAGMENT, JSON, Connection, Failed
from benchmarks.faults.damage import (
    HARMLESS,
    OF_A_SCORE,
    OF_AN_INDEX,
    OF_ITS_PLACE,
    OF_ONE_GAME,
    OF_THE_FILE,
    PAGE,
    Damage,
    execute,
)
from benchmarks.faults.family import GAMES, Family, Outcome, logs_in
from benchmarks.phone import Phone
from benchmarks.seeding import NAMES, scratch_folder
from tests.support.serving import HOST, free_port, serving

Trial = Callable[[Family], Iterator[str]]
_ANY = tuple(range(200, 600))


@dataclass(frozen=True)
class Tried:
    what: str
    when: str
    faults: list[str]


def try_damage(kinds: Iterable[Damage], full_disk: bool = True) -> Iterator[Tried]:
    for damage in kinds:
        for when, trial in _trials(damage).items():
            yield Tried(damage.name, when, run_trial(partial(trial, damage)))
    if full_disk:
        yield Tried("A full disk", "backup", run_trial(_backup_on_full_disk))
        yield Tried("A full disk", "restore", run_trial(_restore_on_full_disk))


def run_trial(trial: Trial) -> list[str]:
    with scratch_folder() as place:
        family = Family(place)
        before = family.backups()
        try:
            faults = list(trial(family))
        except Failed as failure:
            faults = [str(failure)]
        lost = [path for path in before if not path.exists() or path.read_bytes() != before[path]]
        return faults + [f"The good backup {path.name} was lost or changed." for path in lost]


def _trials(damage: Damage) -> dict[str, Callable[[Damage, Family], Iterator[str]]]:
    if damage in OF_ITS_PLACE:
        return {"service": _in_service}
    if damage is HARMLESS:
        return {"service": _play_goes_on}
    commands = {"backup": _in_backup, "restore": _in_restore}
    if damage is OF_AN_INDEX:
        commands["restore"] = _mended_by_restore
    if damage is OF_A_SCORE:
        return {"service": _one_game_in_service, **commands}
    if damage in OF_ONE_GAME:
        return {"start": _one_game_at_start, "service": _one_game_in_service, **commands}
    return {"start": _at_start, "service": _in_service, **commands}


def _expect(is_so: object, fault: str) -> Iterator[str]:
    if not is_so:
        yield fault


def _refusal(family: Family, *arguments: str) -> Iterator[str]:
    """The command is refused, and the one that it offers brings every game back."""
    before, outcome = family.files(), family.baashek(*arguments)
    yield from _expect(_is_refused(outcome), f"It was not refused plainly: {outcome.output}")
    yield from _expect(family.files() == before, "The refusal changed a file.")
    yield from _expect(outcome.command("start-afresh"), "It did not say how to start afresh.")
    if offered := outcome.command("restore"):
        family.type(offered)
    yield from _expect(logs_in(family.database) == family.logs, "No offer brought the games back.")


def _is_refused(outcome: Outcome) -> bool:
    return outcome.status == 1 and "Error: " in outcome.output and "Traceback" not in outcome.output


def _at_start(damage: Damage, family: Family) -> Iterator[str]:
    damage.do(family.database)
    yield from _refusal(family, "--host", HOST, "--port", str(free_port()))


def _in_backup(damage: Damage, family: Family) -> Iterator[str]:
    damage.do(family.database)
    yield from _refusal(family, "backup", str(family.own_backup))


def _in_restore(damage: Damage, family: Family) -> Iterator[str]:
    """Restoring over a damaged database is tried wherever a refusal offers it."""
    spoilt = shutil.copyfile(family.own_backup, family.place / "spoilt.db")
    damage.do(spoilt)
    before, outcome = family.files(), family.baashek("restore", spoilt)
    yield from _expect(_is_refused(outcome), f"A bad backup was not refused: {outcome.output}")
    yield from _expect(family.files() == before, "A bad backup changed a file.")


def _mended_by_restore(damage: Damage, family: Family) -> Iterator[str]:
    spoilt = shutil.copyfile(family.own_backup, family.place / "spoilt.db")
    damage.do(spoilt)
    family.database.unlink()
    outcome = family.baashek("restore", spoilt)
    yield from _expect(logs_in(family.database) == family.logs, f"Not restored: {outcome.output}")
    yield from _expect(family.baashek("households").status == 0, "The damage was restored too.")


def _in_service(damage: Damage, family: Family) -> Iterator[str]:
    with serving(family.folder) as server:
        phone = Phone(server.port, family.newest_game)
        with closing(phone.connection) as browser:
            phone.open_table()
            phone.store(phone.next_head())
            saved, write = logs_in(family.database), phone.next_head()
            damage.do(family.database)
            replies = {
                "A write": browser.ask(f"{phone.link}/next", FRAGMENT, write.form, _ANY),
                "The page": browser.ask(phone.link, expecting=_ANY),
                "/health": browser.ask("/health", JSON, expecting=_ANY),
            }
        for name, reply in replies.items():
            is_named = reply.status == 503 and damage.word in reply.text
            yield from _expect(is_named, f"{name} got {reply.status}: {reply.text[-300:]}")
        yield from _expect(damage.word in server.output, "The log did not name it.")
    if damage is OF_THE_FILE[0]:
        rescued = [logs_in(path) for path in family.folder.glob("backups/rescued-*.db")]
        yield from _expect(rescued == [saved], "The deleted file's games were not rescued.")


def _play_goes_on(damage: Damage, family: Family) -> Iterator[str]:
    with serving(family.folder) as server:
        phone = Phone(server.port, family.newest_game)
        with closing(phone.connection):
            phone.open_table()
            phone.store(phone.next_head())
            damage.do(family.database)
            phone.store(phone.next_head())
            phone.connection.ask("/health", JSON)
    added = set(logs_in(family.database) or ()) ^ set(family.logs or ())
    yield from _expect(len(added) == 2, "The file does not hold both writes and all before them.")


def _one_game_at_start(damage: Damage, family: Family) -> Iterator[str]:
    damage.do(family.database)
    with serving(family.folder) as server, closing(Connection(server.port)) as browser:
        browser.ask(family.household_link, expecting=(303,))
        for path in ("/games", "/players", "/household/games.csv", family.other_game):
            browser.ask(path)
        for page in (browser.ask("/"), browser.ask(family.newest_game, expecting=(503,))):
            is_named = f"({', '.join(NAMES)}) is damaged" in page.text
            yield from _expect(is_named, "A page did not name the game.")
        yield from _exports_the_others(browser)


def _one_game_in_service(damage: Damage, family: Family) -> Iterator[str]:
    with serving(family.folder) as server, closing(Connection(server.port)) as browser:
        browser.ask(family.household_link, expecting=(303,))
        browser.ask(family.newest_game)
        damage.do(family.database)
        browser.ask("/")
        yield from _exports_the_others(browser)
        yield from _expect(damage.word in server.output, "The log did not name the game.")


def _exports_the_others(browser: Connection) -> Iterator[str]:
    export = json.loads(browser.ask("/household/export.json").text)
    counts = len(export["games"]), len(export.get("left_out", ()))
    yield from _expect(counts == (GAMES - 1, 1), f"The export held and named {counts} games.")


def _backup_on_full_disk(family: Family) -> Iterator[str]:
    size, before = family.own_backup.stat().st_size, family.files()
    for room in (0, size // 2, size - PAGE):
        outcome = family.baashek("backup", family.own_backup, room=room)
        yield from _expect(_is_refused(outcome), f"With {room} bytes: {outcome.output}")
        yield from _expect(family.files() == before, f"With {room} bytes a file changed.")


def _restore_on_full_disk(family: Family) -> Iterator[str]:
    """Over a whole database that is larger than the backup, and then over a damaged one."""
    older = family.folder / "backups" / "daily-2020-06-15.db"
    wanted, size, endings = logs_in(older), older.stat().st_size, set()
    execute(family.database, f"UPDATE game SET time_zone = hex(zeroblob({size // GAMES}))")
    whole = family.database.read_bytes()
    for present in (whole, whole[:-7]):
        for room in (size // 2, size, 2 * size, 4 * len(whole)):
            family.database.write_bytes(present)
            outcome = family.baashek("restore", older, room=room)
            is_done = outcome.status == 0 and logs_in(family.database) == wanted
            is_untouched = _is_refused(outcome) and family.files().get(family.database) == present
            yield from _expect(is_done or is_untouched, f"With {room} bytes: {outcome.output}")
            endings.add((present is whole, is_done))
    yield from _expect(len(endings) == 4, "The disk did not both stop and allow each restore.")

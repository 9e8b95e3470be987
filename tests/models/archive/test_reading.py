import json
import unicodedata
from functools import reduce
from operator import getitem
from random import Random

import pytest

from models.archive.contents import VERSION
from rules.errors import Refused
from tests.support.archives import read_archive
from tests.support.record_book import FIRST_EXPORT

TEXT = FIRST_EXPORT.read_text()
EVENTS = ("games", 1, "events")
START = json.loads(TEXT)["games"][1]["events"][0]


def edited(path, value):
    file = json.loads(TEXT)
    reduce(getitem, path[:-1], file)[path[-1]] = value
    return json.dumps(file).encode()


def refusal(content):
    with pytest.raises(Refused) as refused:
        read_archive(content)
    return str(refused.value)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_file_reads_the_same_after_an_editor_has_saved_it(encoding):
    text = json.dumps(json.loads(TEXT), indent="\t", sort_keys=True, ensure_ascii=False)
    saved = f"\n{text}\n".replace("\n", "\r\n").encode(encoding)
    assert read_archive(saved) == read_archive(TEXT.encode())


def test_an_accent_that_was_split_from_its_letter_is_joined_again():
    text = unicodedata.normalize("NFD", json.dumps(json.loads(TEXT), ensure_ascii=False))
    assert read_archive(text.encode()) == read_archive(TEXT.encode())


NOT_AN_EXPORT = "not a file that Baashek exported"
UNREADABLE = {
    "empty": (b" \n", "not JSON"),
    "cut": ("\n".join(TEXT.split("\n")[:8]).encode(), "not JSON, or is cut short: see line 8"),
    "a picture": (b"\x89PNG\r\n", "not UTF-8"),
    "a list": (b"[1, 2]", NOT_AN_EXPORT),
    "nested too deeply": (b"[" * 100_000, NOT_AN_EXPORT),
    "too many lists": (b"[]," * 3_000_001, NOT_AN_EXPORT),
    "two versions": (
        TEXT.replace('"version"', '"version": 1, "version"').encode(),
        "'version' is given twice",
    ),
    "two seats": (
        TEXT.replace('"seat":1', '"seat":1,"seat":2', 1).encode(),
        "Game 1, event 2: The field 'seat' is given twice",
    ),
    "a long number": (TEXT.replace('"seat":1', '"seat":' + "9" * 5000, 1).encode(), NOT_AN_EXPORT),
}


@pytest.mark.parametrize(("content", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], VERSION + 1, "Update Baashek"),
        (["version"], 0, "“version” cannot be 0"),
        (["version"], True, "“version” cannot be True"),
        (["games"], {}, "“games” cannot be {…}"),
        (["gamez"], [], "no field 'gamez'"),
        (["players", 1, "name"], "ANN", "Player 2: “name” is the same as an earlier one"),
        (["players", 0, "name"], "", "Player 1: “name” cannot be ''"),
        (["games", 1], json.loads(TEXT)["games"][0], "Game 2: “id” is the same as an earlier one"),
        (["games", 1, "id"], "a/b", "Game 2: “id” cannot be 'a/b'"),
        (["games", 1, "time_zone"], "../../etc", "Game 2: “time_zone” cannot be"),
        (["games", 1, "updated_at"], -1, "Game 2: “updated_at” is from 0"),
        (EVENTS, [], "Game 2: “events” is missing"),
        ([*EVENTS, 0], {"at": 0, "type": "Reopened"}, "event 1: “type” cannot be 'Reopened'"),
        ([*EVENTS, 1], START, "Game 2, event 2: “type” cannot be 'Started'"),
        ([*EVENTS, 1], {"at": 0, "type": "Undone", "target": 1}, "event 2: “target” cannot be 1"),
        ([*EVENTS, 1], {"type": "Reopened"}, "event 2: “at” is missing"),
        ([*EVENTS, 1, "type"], "Cheated", "event 2: “type” cannot be 'Cheated'"),
        ([*EVENTS, 1, "at"], 10**11, "event 2: “at” is from 0"),
        ([*EVENTS, 1, "at"], float("nan"), "event 2: “at” cannot be nan"),
        ([*EVENTS, 1, "entry", "seat"], -1, "event 2: “seat” is from 0 to"),
        ([*EVENTS, 2, "entry", "score", "points"], 10**5, "event 3: “points” is from"),
        ([*EVENTS, 2, "entry", "score", "cards"], "7 Z", "event 3: “cards” cannot be '7 Z'"),
        ([*EVENTS, 2, "entry", "score", "pionts"], 1, "event 3: The format has no field 'pionts'"),
        ([*EVENTS, 2, "entry", "score"], {}, "event 3: “points” is missing"),
        ([*EVENTS, 0, "names", 0], "A\0", "event 1: “names” cannot be 'A\\x00'"),
        ([*EVENTS, 0, "rules", "game"], "\ud800", "event 1: “game” cannot be '\\ud800'"),
        ([*EVENTS, 0, "rules", "game"], "x" * 1001, "event 1: “game” cannot be 'xxx"),
        ([*EVENTS, 0, "rules", "card_points"], [5] * 14, "event 1: “card_points” cannot be"),
        ([*EVENTS, 0, "names"], ["A"] * 101, "event 1: “names” is too long"),
        (
            [*EVENTS, 0, "dealer"],
            json.loads("[" * 50 + "]" * 50),
            "event 1: “dealer” cannot be […]",
        ),
    ],
)
def test_a_fault_is_refused_with_its_place(path, value, cause):
    assert cause in refusal(edited(path, value))


def paths(plain, above=()):
    if isinstance(plain, dict | list):
        for key in plain if isinstance(plain, dict) else range(len(plain)):
            yield (*above, key)
            yield from paths(plain[key], (*above, key))


def test_no_change_of_one_value_does_worse_than_refuse_the_file():
    values = [None, True, -1, 0, 3, 10**11, 1.5, "", "S", "1", "7 K", "\udc00", [], [[]], {}]
    chance, messages = Random(1), []
    for path in paths(json.loads(TEXT)):
        try:
            read_archive(edited(path, chance.choice(values)))
        except Refused as refused:
            messages.append(str(refused))
    assert messages
    assert all(message.isprintable() and len(message) < 300 for message in messages)

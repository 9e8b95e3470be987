"""What scripts, styles and the server read in a page is the same in every language."""

from functools import cache

import pytest

from rules.variants.games import KNOCKOUT, RUMINO
from rules.variants.score_only import score_only
from tests.support import pseudo_language
from tests.support.own_rules import OWN_PACE
from tests.support.page_parts import parsed
from views.shared import catalogues

READ_BY_MACHINES = ("data-step", "data-modes", "name", "id", "for", "class", "href", "action")
HAVE_FIXED_VALUES = "button, option, [type=hidden], [type=radio], [type=checkbox]"


@pytest.fixture(autouse=True)
def _offered(monkeypatch, pseudo_catalogues):
    monkeypatch.setattr(catalogues, "FOLDER", pseudo_catalogues)
    monkeypatch.setattr(catalogues, "files", cache(catalogues.files.__wrapped__))


def machine_read(page):
    # Only a page that is not in English carries sentences, and each page has new tokens.
    for part in page.select("#sentences, [name=csrf_token], [name=submission]"):
        part.element.drop_tree()
    return [
        *((name, part[name]) for name in READ_BY_MACHINES for part in page.select(f"[{name}]")),
        *(("value", part.get("value")) for part in page.select(HAVE_FIXED_VALUES)),
    ]


@pytest.mark.parametrize(
    ("rules", "paths"),
    [
        (KNOCKOUT, ["{}", "{}/score/1", "{}/go-down?cards=7h 7d", "/check?cards=a 7 8 of hearts"]),
        (RUMINO, ["{}", "{}/score/1"]),
        (OWN_PACE, ["{}/score/1"]),
        (score_only("Rummy 500", highest_wins=True), ["{}/score/1"]),
    ],
    ids=["knockout", "rumino", "own pace", "score only"],
)
def test_no_key_field_or_link_changes_with_the_language(guest, new_game, rules, paths):
    game = new_game(rules)
    for path in paths:
        english, other = (
            guest.get(path.format(game.play_link), headers={"Accept-Language": code})
            for code in ("en", pseudo_language.CODE)
        )
        assert (other.status, other.html["lang"]) == (200, pseudo_language.CODE)
        found = machine_read(other)
        assert "data-step" in dict(found)
        assert found == machine_read(english), path


@pytest.mark.parametrize(
    "html",
    ['<template><a data-step="{}">', '<button value="{}">', '<input type="hidden" value="{}">'],
)
def test_a_translated_key_is_noticed(html):
    english, other = (parsed(html.format(step)) for step in ("minus", "meno"))
    assert machine_read(english) != machine_read(other)

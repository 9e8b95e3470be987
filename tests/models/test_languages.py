"""What is stored, exported or logged is English, and each reader is told of damage in their own."""

from contextlib import closing
from gettext import NullTranslations

import pytest

from benchmarks.faults.damage import OF_ONE_GAME
from benchmarks.faults.family import Family
from models.archive.exporting import make_export
from models.database.opening import StoreUnavailable, open_database
from models.games.store import fingerprint
from models.households.households import home_household
from rules.game.events import Started
from rules.language import Language, speaking
from rules.variants.games import CONTRACT_RUMMY, GAMES
from rules.variants.own_rules import OwnRules


class Marked(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def pgettext(self, context, message):
        return self.gettext(message)


class Foreign(Language):
    code, catalogue = "it", Marked()


@pytest.fixture
def family(tmp_path):
    return Family(tmp_path)


def test_a_first_event_is_the_same_in_every_language():
    def marks():
        every = [*GAMES.values(), OwnRules.of(CONTRACT_RUMMY).onto(CONTRACT_RUMMY)]
        return [fingerprint("a", Started(rules, ("Ann", "Bo"), 0)) for rules in every]

    with speaking(Foreign()):
        foreign = marks()
    assert foreign == marks()


def test_an_export_is_the_same_in_every_language_though_it_names_a_damaged_game(family):
    OF_ONE_GAME[0].do(family.database)
    with closing(open_database(family.folder)) as database:
        english = make_export(database, home_household(database).id)
        with speaking(Foreign()):
            assert make_export(database, home_household(database).id).content == english.content
            assert str(english.left_out[0]).startswith("«The game of")
    assert str(english.left_out[0]).startswith("The game of")


def test_harm_that_a_foreign_phone_met_first_is_english_for_others_and_in_the_log(family, caplog):
    with closing(open_database(family.folder)) as database:
        home_household(database)
        family.database.unlink()
        with speaking(Foreign()), pytest.raises(StoreUnavailable, match=r"^«The file"):
            home_household(database)
        with pytest.raises(StoreUnavailable, match=r"^The file"):
            home_household(database)
    assert "was deleted or moved" in caplog.text
    assert "«" not in caplog.text

import pytest

from models.households.starting import start_game
from rules.game.events import Started
from rules.initials import initials
from rules.variants.games import RUMINO
from views.shared.looks import looks


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        ("Grandma,Grandpa,Uncle Joe,Uncle Jim,Christopher,Auntie Sue", "Gm Gp Jo Ji C S"),
        ("Ann,Anna,Annie,A", "An Aa Ai A"),
        ("Joe,Uncle Joe,Uncle,李明,李华", "Jo Je U 李明 李华"),
        ("Bo 1,Bo 2,🐑,Nana 2", "B1 B2 🐑 N"),
    ],
)
def test_initials_tell_everyone_apart(names, letters):
    assert initials(names.split(",")) == letters.split()


def test_a_player_keeps_the_look_that_home_showed_and_none_is_shared_at_a_table(app):
    def play(household, *names):
        started = Started(RUMINO, names, 0)
        return start_game(app.extensions["database"], household, started, names[0], "")[0]

    with app.app_context():
        promised = looks(None, ["Zoë", "Ann", "Mia"])
        household = play(None, "Zoë", "Ann", "Mia")
        play(household, *(f"Guest {number}" for number in range(10)))
        assert looks(household.id, ["mia", "Ann", "Zoë"]) == promised[::-1]
        assert [look.colour for look in looks(household.id, ["Guest 9"])] == [0]
        assert [look.colour for look in looks(household.id, ["Zoë", "Guest 9", "Ann"])] == [0, 2, 1]


def test_a_guest_cannot_tell_from_a_colour_who_is_in_the_household(guest, new_game):
    new_game(players=["Mia", "Chloe", "Zed"])
    form = guest.get(new_game(rounds=[(0, 100, 100, 100)]).play_link).follow("Change players")
    known, unknown = (form.press("Add player", name=name) for name in ("Mia", "Max"))
    badges = [str(page.select("#seated .badge")[-1]) for page in (known, unknown)]
    assert badges[0] == badges[1]

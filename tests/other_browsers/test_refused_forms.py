"""Each browser has its own way of keeping a POST, so none is given one to keep."""

from rules.game.events import Renamed
from tests.support.stored import stored_game


def test_a_reload_does_not_send_a_refused_form_again(phone, store):
    game = stored_game(store)
    phone.open(game.play_link + "/players")
    phone.run("document.querySelector('[name=name-0]').value = 'Bo'")
    phone.tap("Save names")
    phone.wait_until(lambda: phone.texts(".error"), "the refusal")
    assert phone.run("return document.querySelector('[name=name-0]').value") == "Bo"

    game.do(Renamed(1, "Bob"))
    phone.run("setTimeout(() => location.reload())")
    phone.expect(".error")
    assert game.game.names[:2] == ("Ann", "Bob")

from sqlmodel import select

from models.tables import GameRow
from rules.cards.faces import Faces
from tests.support.notation import cards


def start(phone, names):
    phone.open("/")
    assert phone.run("return isSecureContext") is False
    assert phone.run("return innerWidth") < 450
    phone.tap("Luminese Knockout")
    for name in names:
        phone.type("Name", name)
        phone.tap("Add player")
        phone.wait_until(
            lambda name=name: name in phone.texts("#seated bdi"), f"{name} to be seated"
        )
    phone.tap("Start game")
    phone.expect("h1", "Round 1 of 7")


def test_a_game_is_played_from_the_home_page_to_its_summary(phone, store):
    start(phone, ["Ann", "Bo", "Cy"])

    phone.tap("Go down", "7 of hearts", "7 of clubs", "7 of spades")
    phone.tap("king of hearts", "king of clubs", "king of diamonds", "Lay down")
    phone.expect("h1", "Round 1 of 7")
    assert sorted(phone.texts(".laid .card")) == ["7", "7", "7", "K", "K", "K"]

    phone.tap("Score round", 15, "Went out", 70, "Save round")
    phone.expect(".total", "total 15", "total 0", "total 70")
    phone.tap("Score round", "Went out", 85, 5, "Save round")
    phone.expect(".total", "total 15", "total 85", "total 75")

    phone.tap("Score round", "Went out", 20)
    phone.tap("Count cards", "ace", "king", "joker", "7,", "Done", "Save round")
    phone.expect("h1", "Ann wins with 15")
    phone.expect("#places li:not(.crowned) .total", "105", "125")

    with store.database.reading() as connection:
        game_id = connection.execute(select(GameRow.id)).scalar_one()
    game = store.log(game_id).game
    assert game.is_over
    assert [player.total for player in game.standings.players] == [15, 105, 125]
    assert game.lines[2].scores[2].cards == cards("A K * 7", Faces.STANDARD)

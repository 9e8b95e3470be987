from dataclasses import replace

import pytest

from rules.cards.faces import Faces
from rules.referee.phrases import card_names, contract_in_words
from rules.variants.games import LUMINESE
from tests.support.notation import cards


def test_every_contract_is_said_in_plain_words():
    assert [contract_in_words(contract, LUMINESE) for contract in LUMINESE.contracts] == [
        "2 sets of 3",
        "1 set of 3 and 1 run of 4 in one suit",
        "2 runs of 4 (each in one suit)",
        "3 sets of 3",
        "2 sets of 3 and 1 run of 4 in one suit",
        "1 set of 3 and 2 runs of 4 (each in one suit)",
        "3 runs of 4 (each in one suit)",
    ]


def test_luminese_faces_have_bundles_processions_and_courts():
    said = contract_in_words(LUMINESE.contracts[4], replace(LUMINESE, faces=Faces.LUMINESE))
    assert said == "2 bundles of 3 and 1 procession of 4 in one court"


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        (Faces.STANDARD, "an ace, the 8 of diamonds (×2) and the queen of spades"),
        (Faces.LUMINESE, "a Baashek, the Autumn 8 (×2) and the Winter Consort"),
    ],
)
def test_cards_are_named_with_their_articles_and_twins_once(faces, said):
    assert card_names(cards("B 8au 8au Cwi"), faces) == said

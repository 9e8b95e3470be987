from dataclasses import replace

from rules.cards.faces import Faces
from rules.referee.phrases import contract_in_words
from rules.variants.games import LUMINESE


def test_every_contract_is_said_in_plain_words():
    assert [contract_in_words(contract, LUMINESE) for contract in LUMINESE.contracts] == [
        "Two sets of 3",
        "A set of 3, and a run of 4 in one suit",
        "Two runs of 4, each in one suit",
        "Three sets of 3",
        "Two sets of 3, and a run of 4 in one suit",
        "A set of 3, and two runs of 4, each in one suit",
        "Three runs of 4, each in one suit",
    ]


def test_luminese_faces_have_bundles_processions_and_courts():
    said = contract_in_words(LUMINESE.contracts[4], replace(LUMINESE, faces=Faces.LUMINESE))
    assert said == "Two bundles of 3, and a procession of 4 in one court"

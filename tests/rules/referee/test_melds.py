from dataclasses import replace

from rules.cards.faces import Faces
from rules.referee.melds import Bundle, Procession, fault, is_complete, play_offs, swaps
from rules.variants.games import LUMINESE, RUMINO
from tests.support.notation import cards

LIMITED = replace(LUMINESE, limit_wilds=True)
COMPLETE = "Bwi 2wi 3wi 4wi 5wi 6wi 7wi 8wi 9wi 10wi Kwi Cwi Mwi Bwi"


def procession(text):
    return Procession(cards(text))


def bundle(text):
    return Bundle(cards(text))


def named(moves):
    return {(Faces.LUMINESE.write(card), where) for card, where in moves}


def test_the_place_of_a_solasigh_is_fixed_when_it_is_laid():
    assert procession("S 5wi 6wi 7wi").stands_for(LUMINESE) == cards("4wi 5wi 6wi 7wi")
    assert procession("5wi 6wi 7wi S").stands_for(LUMINESE) == cards("5wi 6wi 7wi 8wi")


def test_a_procession_lies_in_ascending_order():
    assert "in order" in fault(procession("7wi 6wi 5wi 4wi"), LUMINESE)


def test_a_procession_takes_the_next_card_or_a_solasigh_at_either_end():
    moves = named(play_offs(procession("4wi 5wi 6wi S"), LUMINESE))
    assert moves == {("3wi", True), ("S", True), ("8wi", False), ("S", False)}


def test_nothing_is_played_off_past_a_baashek():
    moves = named(play_offs(procession("Kwi Cwi Mwi Bwi"), LUMINESE))
    assert moves == {("10wi", True), ("S", True)}


def test_a_complete_procession_takes_nothing_more():
    assert is_complete(procession(COMPLETE), LUMINESE)
    assert not named(play_offs(procession(COMPLETE), LUMINESE))


def test_a_bundle_takes_any_card_of_its_rank():
    moves = named(play_offs(bundle("7sp 7sp 7su"), LUMINESE))
    assert {card for card, _ in moves} == {"7sp", "7su", "7au", "7wi", "S"}


def test_the_limit_on_wilds_holds_when_playing_off():
    assert ("S", False) not in named(play_offs(bundle("7sp 7su S S"), LIMITED))


def test_a_solasigh_in_a_procession_is_freed_by_the_card_that_it_stands_for():
    assert named(swaps(procession("4wi S 6wi S"), LUMINESE)) == {("5wi", 1), ("7wi", 3)}


def test_a_solasigh_in_a_bundle_is_freed_by_any_card_of_the_rank():
    moves = named(swaps(bundle("7sp 7sp S"), LUMINESE))
    assert moves == {("7sp", 2), ("7su", 2), ("7au", 2), ("7wi", 2)}


def test_a_card_without_a_court_is_in_no_meld():
    assert "suit" in fault(bundle("7 7sp 7su"), LUMINESE)


def test_rumino_has_runs_of_three_and_no_set_of_five():
    assert fault(procession("4wi 5wi 6wi"), RUMINO) is None
    assert fault(bundle("7sp 7sp 7su 7au 7wi"), RUMINO) == "A set has 4 cards at most."

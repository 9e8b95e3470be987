from dataclasses import replace

import pytest

from rules.referee.playable import own_rules_faults
from rules.variants.contracts import Contract
from rules.variants.games import CONTINENTAL, CONTRACT_RUMMY, KNOCKOUT, MORE_GAMES, SHANGHAI
from rules.variants.ruleset import Pack, ace_to_joker


def second_round(*contract):
    return {"contracts": (SHANGHAI.contracts[0], Contract(*contract))}


def test_every_built_in_contract_game_can_be_played_by_any_number_of_its_players():
    for rules in (KNOCKOUT, *MORE_GAMES.values()):
        assert [own_rules_faults(rules, n) for n in rules.players] == [[]] * len(rules.players)


def test_the_family_has_its_own_deals_rounds_and_packs():
    assert [each.dealt for each in CONTRACT_RUMMY.contracts] == [10, 10, 10, 10, 12, 12, 12]
    assert (CONTINENTAL.last_round, SHANGHAI.last_round) == (7, 10)
    assert [SHANGHAI.decks(players) for players in (2, 4, 5, 8)] == [2, 2, 3, 3]


@pytest.mark.parametrize(
    ("change", "field", "number", "said"),
    [
        ({"title": " "}, "name", None, "1 to 40"),
        ({"title": "x" * 41}, "name", None, "1 to 40"),
        ({"contracts": ()}, "rounds", None, "1 to 20"),
        ({"contracts": SHANGHAI.contracts * 3}, "rounds", None, "1 to 20"),
        (second_round(21, (3,)), "deal", 2, "3 to 20"),
        (second_round(11), "sets", 2, "1 to 4 melds"),
        (second_round(11, (9,), (4,)), "sets", 2, "3 to 8"),
        (second_round(11, (), (14,)), "runs", 2, "3 to 13"),
        (second_round(20, (8,), (13,)), "runs", 2, "need 21"),
        (second_round(5, (), (13,)), "deal", 2, "With 3 buys a hand reaches 12 cards"),
        ({"card_points": ace_to_joker((101,) * 14)}, "values", None, "0 to 100"),
        ({"card_points": ace_to_joker((0,) * 14)}, "values", None, "nobody could win"),
        ({"buys": 6}, "buys", None, "1 to 5"),
        ({"players": range(2, 14)}, "players", None, "2 to 12"),
        ({"pack": Pack.of(0)}, "decks", None, "1 to 11"),
        ({"pack": Pack.of(2, 25)}, "jokers", None, "0 to 24"),
        ({"pack": Pack.of(1, 0), **second_round(11, (5,))}, "decks", 2, "One deck cannot"),
    ],
)
def test_a_fault_names_its_field_and_its_round(change, field, number, said):
    (fault,) = own_rules_faults(replace(SHANGHAI, **change))
    assert (fault.field, fault.round) == (field, number)
    assert said in fault.reason


def test_a_pack_that_deals_to_four_may_be_too_small_for_five():
    rules = replace(SHANGHAI, pack=Pack.of(1), contracts=SHANGHAI.contracts[:1])
    assert own_rules_faults(rules, 4) == []
    (fault,) = own_rules_faults(rules, 5)
    assert fault.reason == "Dealing 11 to 5 players takes 57 cards, and the pack has 54."

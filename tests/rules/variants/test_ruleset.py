from dataclasses import fields, replace

from models.games.stored_rules import StoredRules
from rules.cards.card import Card, Rank
from rules.game.scores import counted
from rules.referee.melds import Procession, fault
from rules.variants.contracts import Contract
from rules.variants.games import LUMINESE, RUMINO
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.ruleset import MeldRules, Pack
from tests.support.notation import cards


def test_contracts_points_pack_and_words_are_values_that_change_one_at_a_time():
    cousin = replace(
        LUMINESE,
        contracts=(Contract(dealt=10, bundles=(3,)),),
        card_points=RUMINO.card_points,
        pack=Pack(decks=(3,) * 13),
        words=RUMINO.words,
    )
    assert (cousin.dealt(1), cousin.decks(8), cousin.score_step) == (10, 3, 1)
    assert counted(cards("B 7 M"), cousin).points == 18
    assert fault(Procession(cards("2su 3su 4su")), cousin) == "A run needs at least 4 cards."


def test_the_ace_follows_the_king_by_the_games_own_rule_or_by_a_house_rule():
    high = Procession(cards("Ksu Csu Msu Bsu"))
    games = (
        LUMINESE,
        replace(LUMINESE, melds=MeldRules(4)),
        RUMINO,
        replace(RUMINO, ace_high=True),
    )
    assert [fault(high, rules) is None for rules in games] == [True, False, False, True]


def test_each_game_gives_every_rank_its_points():
    points = [[rules.points(Card(rank)) for rank in Rank] for rules in (LUMINESE, RUMINO)]
    assert points == [[15, *[5] * 9, *[10] * 4, 20], [1, *range(1, 11), *[10] * 4]]


def test_every_house_rule_is_stored():
    stored = {field.name for field in fields(StoredRules)}
    others = {"game", "has_contracts", "own", "card_points", "contracts"}
    assert stored - others == {rule.name for rule in HOUSE_RULES}

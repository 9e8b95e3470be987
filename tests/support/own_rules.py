"""Families' own rules, from an ordinary one to one that stands at every limit."""

from dataclasses import replace

from rules.cards.faces import Faces
from rules.variants.contracts import Contract
from rules.variants.games import CONTRACT_RUMMY, KNOCKOUT
from rules.variants.own_rules import OwnRules
from rules.variants.ruleset import Ending

SUNDAY = OwnRules(
    "Sunday rummy",
    (Contract(10, (3, 3)), Contract(10, (3,), (4,)), Contract(12, (), (7,))),
    (15, 20, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 50),
    wild_twos=True,
    buys=2,
).onto(CONTRACT_RUMMY)

OWN_PACE = OwnRules(
    "Our pace",
    (Contract(7, (3, 3)), Contract(8, (), (4,)), Contract(10, words="five <b>pairs</b>")),
    (15, *[5] * 8, 10, 10, 10, 10, 20),
    own_pace=True,
).onto(CONTRACT_RUMMY)
IN_WORDS = replace(OWN_PACE, own_pace=False, contracts=OWN_PACE.contracts[::-1])

_WIDEST = (Contract(20, (3, 4), (5, 8)), Contract(20, (7,), (13,)), Contract(20, (3, 4, 5, 8)))
MARATHON_RULES = OwnRules(
    "The <b>longest</b> night of all the year",
    (_WIDEST * 7)[:20],
    (100, *range(2, 14), 0),
    wild_twos=True,
    wrap=True,
    decks=11,
    jokers=24,
    buys=5,
)
MARATHON = replace(
    MARATHON_RULES.onto(CONTRACT_RUMMY), ending=Ending.ROUNDS_ELIMINATING, limit=1000, buy_back=True
)
LUMINESE_MARATHON = replace(
    MARATHON_RULES.onto(KNOCKOUT), faces=Faces.LUMINESE, separate_one=True, limit=1000
)

"""Each game that Baashek keeps, as one value."""

from dataclasses import replace

from rules.language import Lazy
from rules.variants.contracts import CONTRACTS, Contract
from rules.variants.ruleset import Call, Ending, Family, MeldRules, Pack, Ruleset, ace_to_joker
from rules.variants.vocabulary import CONTRACT_WORDS, LUMINESE_WORDS, RUMINO_WORDS

LUMINESE = Ruleset(
    game="luminese",
    title=Lazy("Luminese Rummy"),
    family=Family.LUMINESE,
    players=range(3, 13),
    contracts=CONTRACTS,
    card_points=(15, 5, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10, 20),
    pack=Pack(decks=tuple(max(players - 1, 1) for players in range(13))),
    words=LUMINESE_WORDS,
    buys_the_pile=True,
)
KNOCKOUT = replace(
    LUMINESE, game="knockout", title=Lazy("Luminese Knockout"), ending=Ending.ROUNDS_ELIMINATING
)
RUMINO = Ruleset(
    game="rumino",
    title="Rumino",
    family=Family.RUMINO,
    players=range(2, 11),
    card_points=(1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10),
    pack=Pack.of(decks=2),
    melds=MeldRules(shortest_procession=3, largest_bundle=4),
    words=RUMINO_WORDS,
    calls=tuple(Call),
    ending=Ending.LAST_STANDING,
)
CONTRACT_RUMMY = Ruleset(
    game="contract",
    title=Lazy("Contract Rummy (Liverpool)"),
    family=Family.CONTRACT,
    players=range(2, 9),
    contracts=tuple(
        replace(contract, dealt=10 if number <= 4 else 12)
        for number, contract in enumerate(CONTRACTS, 1)
    ),
    card_points=ace_to_joker((15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 15)),
    pack=Pack(decks=tuple(2 if players <= 4 else 3 for players in range(13))),
    words=CONTRACT_WORDS,
)
CONTINENTAL = replace(
    CONTRACT_RUMMY,
    game="continental",
    title="Continental",
    contracts=CONTRACTS,
    card_points=ace_to_joker((20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 50)),
    wrap=True,
)
SHANGHAI = replace(
    CONTRACT_RUMMY,
    game="shanghai",
    title="Shanghai",
    contracts=(
        Contract(dealt=11, bundles=(3, 3)),
        Contract(dealt=11, bundles=(3,), processions=(4,)),
        Contract(dealt=11, processions=(4, 4)),
        Contract(dealt=11, bundles=(3, 3, 3)),
        Contract(dealt=11, bundles=(3,), processions=(7,)),
        Contract(dealt=11, bundles=(3, 3), processions=(5,)),
        Contract(dealt=11, processions=(4, 4, 4)),
        Contract(dealt=11, bundles=(3,), processions=(10,)),
        Contract(dealt=11, bundles=(3, 3, 3), processions=(5,)),
        Contract(dealt=11, processions=(5, 5, 5)),
    ),
    card_points=ace_to_joker((15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10, 20)),
    buys=3,
)

# What every game that only keeps score has in common. `score_only` gives it a name.
SCORE_ONLY = Ruleset(
    game="score",
    title=Lazy("Just keep score"),
    family=Family.SCORE_ONLY,
    players=range(2, 13),
    pack=Pack.of(decks=1),
    words=RUMINO_WORDS,
    ending=Ending.WHEN_SAID,
    sitting_out_is_free=True,
)

FIRST_GAMES = {rules.game: rules for rules in (KNOCKOUT, LUMINESE, RUMINO)}
MORE_GAMES = {rules.game: rules for rules in (CONTRACT_RUMMY, CONTINENTAL, SHANGHAI)}
GAMES = FIRST_GAMES | MORE_GAMES

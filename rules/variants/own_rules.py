"""A family's own rules, as their changes to one of the contract games."""

from dataclasses import dataclass, replace

from rules.cards.card import Rank
from rules.variants.contracts import Contract
from rules.variants.games import CONTRACT_RUMMY, GAMES
from rules.variants.ruleset import MAX_PLAYERS, Family, Pack, Ruleset, ace_to_joker
from rules.variants.score_only import HIGHEST, LOWEST, score_only_filed_under

BASES = {game: rules for game, rules in GAMES.items() if rules.has_contracts}
PLAYERS = range(2, MAX_PLAYERS + 1)
# The record book files their games under this and their name.
_OWN = "own:"


@dataclass(frozen=True)
class OwnRules:
    """These are stored, so a default never changes. House rules are kept as in any game."""

    name: str
    contracts: tuple[Contract, ...]
    # Ace to king, then the joker.
    points: tuple[int, ...]
    wild_twos: bool = False
    wrap: bool = False
    # None is as many as the first game takes for the players.
    decks: int | None = None
    # None is two for each deck.
    jokers: int | None = None
    # None is any number.
    buys: int | None = None
    own_pace: bool = False

    @staticmethod
    def of(rules: Ruleset) -> "OwnRules":
        is_usual_pack = rules.pack.decks == base_of(rules).pack.decks
        return OwnRules(
            rules.title,
            rules.contracts,
            tuple(rules.card_points[rank] for rank in Rank if rank is not Rank.ONE),
            rules.wild_twos,
            rules.wrap,
            None if is_usual_pack else rules.pack.decks[0],
            rules.pack.jokers_in_all,
            rules.buys,
            rules.own_pace,
        )

    def onto(self, base: Ruleset) -> Ruleset:
        """The words, the card faces and the house rules stay those of `base`."""
        pack = base.pack if self.decks is None else Pack.of(self.decks)
        return replace(
            base,
            game=_OWN + self.name,
            title=self.name,
            family=Family.CONTRACT,
            begun_from=base.game,
            players=PLAYERS,
            contracts=self.contracts,
            card_points=ace_to_joker(self.points),
            pack=replace(pack, jokers_in_all=self.jokers),
            wild_twos=self.wild_twos,
            wrap=self.wrap,
            buys=self.buys,
            own_pace=self.own_pace,
            # A ration would mean nothing if one buy could take the whole pile.
            buys_the_pile=base.buys_the_pile and self.buys is None,
        )


def base_of(rules: Ruleset) -> Ruleset:
    """The built-in game, with no house rules."""
    return score_only_filed_under(rules.game) or GAMES[rules.begun_from or rules.game]


def renamed(rules: Ruleset, name: str) -> Ruleset:
    return replace(rules, game=_OWN + name, title=name)


def is_kind(kind: str) -> bool:
    """Whether the record book could file games under it."""
    return kind in GAMES or kind.startswith((_OWN, LOWEST, HIGHEST))


def filed_under(kind: str) -> Ruleset:
    """Enough of a game to name it and show its results. Own rules are known only by name."""
    if kind in GAMES:
        return GAMES[kind]
    return score_only_filed_under(kind) or renamed(_ANY_OWN_RULES, kind.removeprefix(_OWN))


def title_of(kind: str) -> str:
    return GAMES[kind].title if kind in GAMES else kind.partition(":")[2]


_ANY_OWN_RULES = OwnRules.of(CONTRACT_RUMMY).onto(CONTRACT_RUMMY)

"""A game and its house rules, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.cards.card import Card, Rank
from rules.cards.faces import Faces
from rules.variants.contracts import Contract
from rules.variants.vocabulary import Vocabulary

MAX_ROUNDS = 500
RUMINO_HAND = 7
MAX_PLAYERS = 12

_SEPARATE_ONE_POINTS = 5
_RANKS_WITH_ONE = tuple(rank for rank in Rank if rank is not Rank.WILD)
_RANKS = tuple(rank for rank in _RANKS_WITH_ONE if rank is not Rank.ONE)


class Ending(StrEnum):
    LAST_STANDING = "last_standing"
    ROUNDS = "rounds"
    ROUNDS_ELIMINATING = "rounds_eliminating"
    FIRST_TO_LIMIT = "first_to_limit"
    WHEN_SAID = "when_said"


class Often(StrEnum):
    """Beside False and True, which is once."""

    ANY = "any"


class Family(StrEnum):
    """Games that one chapter of the rules explains."""

    LUMINESE = "luminese"
    RUMINO = "rumino"
    CONTRACT = "contract"
    SCORE_ONLY = "score_only"


class Call(StrEnum):
    """How a player ended a round of Rumino."""

    KNOCK = "knock"
    GIN = "gin"
    RUMINO = "rumino"


@dataclass(frozen=True)
class Pack:
    # By the number of players, from none.
    decks: tuple[int, ...]
    # None is two for each deck.
    jokers_in_all: int | None = None

    @staticmethod
    def of(decks: int, jokers: int | None = None) -> "Pack":
        """The same pack however many play."""
        return Pack((decks,) * (MAX_PLAYERS + 1), jokers)

    def jokers(self, decks: int) -> int:
        return 2 * decks if self.jokers_in_all is None else self.jokers_in_all


@dataclass(frozen=True)
class MeldRules:
    shortest_procession: int
    smallest_bundle: int = 3
    largest_bundle: int | None = None
    ace_at_both_ends: bool = False


def ace_to_joker(points: Sequence[int]) -> tuple[int, ...]:
    """`card_points` from the 14 values of an ordinary deck, which has no separate 1."""
    return points[0], _SEPARATE_ONE_POINTS, *points[1:]


@dataclass(frozen=True)
class Ruleset:
    # What the record book files the game under.
    game: str
    # A built-in game's may be `Lazy`. A family's own is their text.
    title: str
    family: Family
    players: range
    pack: Pack
    words: Vocabulary
    # One for each round. A game without any deals a hand that keeps its size, and lays nothing.
    contracts: tuple[Contract, ...] = ()
    # What a card costs when it is left in the hand, in the order of `Rank`. Empty if unknown.
    card_points: tuple[int, ...] = ()
    melds: MeldRules = MeldRules(shortest_procession=4, ace_at_both_ends=True)
    # How a round may be ended. With no calls, it ends when someone goes out.
    calls: tuple[Call, ...] = ()

    # The house rules.
    ending: Ending = Ending.ROUNDS
    rounds: int = 7
    limit: int = 100
    buy_back: bool | Often = False
    faces: Faces = Faces.STANDARD
    limit_wilds: bool = False
    separate_one: bool = False
    knock_at: int = 7
    gin_bonus: int = 10
    ace_high: bool = False
    rumino_jokers: bool = True
    sitting_out_is_free: bool = False
    # The stakes, in hundredths.
    ante: int = 0
    buy_back_price: int = 0
    highest_wins: bool = False

    # A wild two is never natural, and keeps its own points.
    wild_twos: bool = False
    # Whether K A 2 is in order.
    wrap: bool = False
    # How often a player may buy in a round. None is any number.
    buys: int | None = None
    # Whether a buyer may take more of the discards than the top one.
    buys_the_pile: bool = False
    # Whether only those who went down move on to the next contract.
    own_pace: bool = False
    # The game that a family's own rules began as a copy of.
    begun_from: str = ""

    @property
    def is_own(self) -> bool:
        return bool(self.begun_from)

    @property
    def has_contracts(self) -> bool:
        return bool(self.contracts)

    @property
    def has_cards(self) -> bool:
        """Without them there is no counting and no referee, and nobody has to go out."""
        return bool(self.card_points)

    @property
    def has_stakes(self) -> bool:
        return bool(self.ante or self.buy_back_price)

    def cost(self, points: int) -> int:
        """Points turned so that the lowest is best."""
        return -points if self.highest_wins else points

    @property
    def has_limit(self) -> bool:
        return self.ending not in (Ending.ROUNDS, Ending.WHEN_SAID)

    @property
    def eliminates(self) -> bool:
        return self.ending in (Ending.LAST_STANDING, Ending.ROUNDS_ELIMINATING)

    @property
    def last_round(self) -> int | None:
        is_agreed = self.ending in (Ending.ROUNDS, Ending.ROUNDS_ELIMINATING)
        return len(self.contracts) or self.rounds if is_agreed and not self.own_pace else None

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks of one court."""
        return _RANKS_WITH_ONE if self.separate_one else _RANKS

    @property
    def ladder(self) -> tuple[Rank, ...]:
        """The places of a full procession, from the bottom."""
        has_high_ace = self.melds.ace_at_both_ends or self.ace_high
        return (*self.ranks, Rank.BAASHEK) if has_high_ace and not self.wrap else self.ranks

    def stretches(self, length: int) -> list[tuple[Rank, ...]]:
        """The places of each procession of this length, from the lowest."""
        ladder = self.ladder
        if self.wrap and length <= len(ladder):
            return [(ladder * 2)[start : start + length] for start in range(len(ladder))]
        return [ladder[start : start + length] for start in range(len(ladder) - length + 1)]

    @property
    def shortest_procession(self) -> int:
        """A contract may ask for a shorter one than the game usually allows."""
        asked = [length for contract in self.contracts for length in contract.processions]
        return min([self.melds.shortest_procession, *asked])

    @property
    def hand_size(self) -> int | None:
        """None where a hand grows and shrinks during the round."""
        return RUMINO_HAND if self.calls else None

    @property
    def score_step(self) -> int:
        """5 where every card is worth a multiple of five, and otherwise 1."""
        ranks = self.ranks if self.pack.jokers_in_all == 0 else (*self.ranks, Rank.WILD)
        return 5 if self.has_cards and not any(self.card_points[rank] % 5 for rank in ranks) else 1

    @property
    def lowest_score(self) -> int:
        return -self.gin_bonus if Call.GIN in self.calls else 0

    def contract(self, round_number: int) -> Contract | None:
        """Everyone's contract in that round, if they have the same."""
        return self.contracts[round_number - 1] if self.contracts and not self.own_pace else None

    def contract_name(self, contract: Contract) -> str:
        """As the table calls it: `2 Sevchki`, or `2 sets`."""
        return contract.called(self.faces, self.words.meld_names)

    def dealt(self, round_number: int) -> int:
        return self.hand_size or self.contracts[round_number - 1].dealt

    def decks(self, players: int) -> int:
        return self.pack.decks[players]

    def points(self, card: Card) -> int:
        return self.card_points[card.rank]

    def is_wild(self, card: Card) -> bool:
        """Whether the card stands for another in a meld: a joker, or a two where twos are wild."""
        return card.is_wild or (self.wild_twos and card.rank is Rank.TWO)

    def naturals(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if not self.is_wild(card)]

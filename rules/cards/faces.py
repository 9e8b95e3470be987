"""What a card is called on Luminese faces and on ordinary ones."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from rules.cards.card import Card, Court, Rank
from rules.language import Lazy, _


class Faces(StrEnum):
    STANDARD = "standard"
    LUMINESE = "luminese"

    def letter(self, rank: Rank) -> str:
        """What the corner of the card shows: `B`, `7`, `Q`."""
        return self._picture(_LETTERS, rank) or str(rank.value)

    def rank_name(self, rank: Rank) -> str:
        return self._picture(_NAMES, rank) or str(rank.value)

    def plural(self, rank: Rank) -> str:
        # Translators: several cards of one number, as in "a set of 7s".
        return self._picture(_PLURALS, rank) or _("%(figure)ss", figure=rank.value)

    def court_name(self, court: Court) -> str:
        return str(_COURTS[self][court])

    def say(self, card: Card) -> str:
        """The card's name by itself: `Winter Knight`, `7 of hearts`."""
        rank = self.rank_name(card.rank)
        if card.court is None:
            return rank
        return _CARD[self].fill(rank=rank, suit=self.court_name(card.court))

    def mention(self, card: Card) -> str:
        """The card in a sentence: `the Winter 4`, or `a 4` where any court would do."""
        rank = card.rank
        if card.court is None:
            figure = _("an 8") if rank is Rank.EIGHT else _("a %(figure)s", figure=rank.value)
            return self._picture(_ANY_ONE, rank) or figure
        name = self._picture(_THE_ONE, rank) or str(_THE_VOWEL.get((self, rank), _THE_FIGURE[self]))
        return name % {"figure": rank.value, "suit": self.court_name(card.court)}

    def write(self, card: Card) -> str:
        """The card in notation: `Kwi`, `7h`."""
        court = "" if card.court is None else _COURT_LETTERS[self][card.court]
        return self.letter(card.rank) + court

    def write_all(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.write, cards))

    def _picture(self, table: Mapping["Faces", Sequence[str]], rank: Rank) -> str:
        """Empty for a rank that is only a number."""
        return str(table[self][_PICTURES.index(rank)]) if rank in _PICTURES else ""


_PICTURES = (Rank.BAASHEK, Rank.KNIGHT, Rank.CONSORT, Rank.MONARCH, Rank.WILD)

# Notation is the same in every language.
_LETTERS = {Faces.STANDARD: "AJQK*", Faces.LUMINESE: "BKCMS"}
_COURT_LETTERS = {Faces.STANDARD: ("c", "h", "d", "s"), Faces.LUMINESE: ("sp", "su", "au", "wi")}

_COURTS = {
    Faces.STANDARD: (Lazy("clubs"), Lazy("hearts"), Lazy("diamonds"), Lazy("spades")),
    Faces.LUMINESE: (Lazy("Spring"), Lazy("Summer"), Lazy("Autumn"), Lazy("Winter")),
}
_NAMES = {
    Faces.STANDARD: (Lazy("ace"), Lazy("jack"), Lazy("queen"), Lazy("king"), Lazy("joker")),
    Faces.LUMINESE: ("Baashek", Lazy("Knight"), Lazy("Consort"), Lazy("Monarch"), "Solasigh"),
}
_CARD = {
    Faces.STANDARD: Lazy("%(rank)s of %(suit)s"),
    Faces.LUMINESE: Lazy("%(suit)s %(rank)s", "a Luminese card, as in “Winter Knight”"),
}

# Plurals and articles go with the word in most languages, so each rank has its own.
_PLURALS = {
    Faces.STANDARD: (Lazy("aces"), Lazy("jacks"), Lazy("queens"), Lazy("kings")),
    Faces.LUMINESE: (Lazy("Baasheks"), Lazy("Knights"), Lazy("Consorts"), Lazy("Monarchs")),
}
_ANY_ONE = {
    Faces.STANDARD: (
        Lazy("an ace"),
        Lazy("a jack"),
        Lazy("a queen"),
        Lazy("a king"),
        Lazy("a joker"),
    ),
    Faces.LUMINESE: (
        Lazy("a Baashek"),
        Lazy("a Knight"),
        Lazy("a Consort"),
        Lazy("a Monarch"),
        Lazy("a Solasigh"),
    ),
}
_THE_ONE = {
    Faces.STANDARD: (
        Lazy("the ace of %(suit)s"),
        Lazy("the jack of %(suit)s"),
        Lazy("the queen of %(suit)s"),
        Lazy("the king of %(suit)s"),
    ),
    Faces.LUMINESE: (
        Lazy("the %(suit)s Baashek"),
        Lazy("the %(suit)s Knight"),
        Lazy("the %(suit)s Consort"),
        Lazy("the %(suit)s Monarch"),
    ),
}
_THE_FIGURE = {
    Faces.STANDARD: Lazy("the %(figure)s of %(suit)s"),
    Faces.LUMINESE: Lazy("the %(suit)s %(figure)s"),
}
# In some languages these begin with a vowel, which changes the article.
_THE_VOWEL = {
    (Faces.STANDARD, Rank.EIGHT): Lazy("the 8 of %(suit)s"),
    (Faces.LUMINESE, Rank.EIGHT): Lazy("the %(suit)s 8"),
    (Faces.LUMINESE, Rank.ONE): Lazy("the %(suit)s 1"),
}

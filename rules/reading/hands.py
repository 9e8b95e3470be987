"""From the readings of a text to one hand, or to a question."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from rules.cards.card import MAX_HAND, SOLASIGH, Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.errors import Ambiguous, Illegal, Refused, Unreadable
from rules.game.scores import counted, is_whole_hand
from rules.language import Lazy, _, listed
from rules.reading.card_words import phones_words
from rules.reading.language import Kind
from rules.reading.neighbours import Text
from rules.reading.phrases import Pieces, phrases_at
from rules.reading.saying import quoted, write_count, written_words
from rules.reading.suits import share_suits
from rules.reading.words import Word, dictionaries, read_words
from rules.referee.pack import check_pack
from rules.variants.ruleset import Ruleset

LONGEST_TEXT = 2000
_MOST_FOLLOWED = 64
_MOST_OFFERED = 4
_TOO_MANY = Lazy("A hand has at most %(most)s cards.")
_EXAMPLES = {
    # Translators: Keep Bsp, 7su and S. The quoted words must be in your table of card words.
    Faces.LUMINESE: Lazy("Type cards like Bsp, 7su or S, or say “two Knights and a five”."),
    # Translators: Keep Ac, 7h and *. The quoted words must be in your table of card words.
    Faces.STANDARD: Lazy("Type cards like Ac, 7h or *, or say “two kings and a five”."),
}
_NEEDS_A_SUIT = {
    Faces.LUMINESE: Lazy("%(typed)s needs a court, as in %(notation)s or “%(card)s”."),
    Faces.STANDARD: Lazy("%(typed)s needs a suit, as in %(notation)s or “%(card)s”."),
}


@dataclass(frozen=True)
class Reading:
    cards: Cards
    note: str = ""


class SeveralReadings(Ambiguous):
    """`readings` are hands that the text could be, the smallest first."""

    def __init__(self, message: str, readings: tuple[Cards, ...]) -> None:
        super().__init__(message)
        self.readings = readings


def read_cards(
    text: str, rules: Ruleset, decks: int, written: Sequence[str] | None = None
) -> Reading:
    """Cards to lay or judge, so each needs its suit and the readings must be the same cards.

    A form that has a box for typing says which of the words were `written` by Baashek.
    """

    def hand(pieces: Pieces) -> Reading:
        suited = tuple(share_suits(pieces, all_need_one=True))
        _check_suits(suited, rules)
        return _held(suited, rules, decks)

    return _agreed(text, rules, written, hand, lambda cards: tuple(sorted(cards)))


def read_count(
    text: str, rules: Ruleset, decks: int, written: Sequence[str] | None = None
) -> Reading:
    """Leftover cards, so the readings need only have the same points."""

    def hand(pieces: Pieces) -> Reading:
        suited = tuple(share_suits(pieces, all_need_one=False))
        try:
            reading = _held(suited, rules, decks)
        except Illegal:
            reading = _held(pieces, rules, decks)
        size, most = len(reading.cards), rules.hand_size or MAX_HAND
        # Whoever gives suits for a whole Rumino hand wants its melds found.
        if size >= most == rules.hand_size and any(p.court is not None or p.spread for p in pieces):
            _check_suits(suited, rules)
            reading = _held(suited, rules, decks)
        if size > most + is_whole_hand(reading.cards, rules):
            raise Illegal(_TOO_MANY.fill(most=most))
        return reading

    return _agreed(text, rules, written, hand, lambda cards: counted(cards, rules).points)


def _agreed(
    text: str,
    rules: Ruleset,
    written: Sequence[str] | None,
    hand: Callable[[Pieces], Reading],
    outcome: Callable[[Cards], Hashable],
) -> Reading:
    """A reading that the pack cannot hold is no reading."""
    if len(text) > LONGEST_TEXT:
        raise Illegal(_TOO_MANY.fill(most=MAX_HAND))
    written = written_words(text, rules.faces) if written is None else written
    known = dictionaries(phones_words(), rules)
    readings: dict[Hashable, Reading] = {}
    refusals: list[Refused] = []
    found: list[Pieces] = []
    for words in dict.fromkeys(tuple(read_words(text, rules, each, written)) for each in known):
        try:
            found += _readings(text, [*words], rules)
        except Unreadable as refusal:
            refusals.append(refusal)
    # What is wrong with cards that were read says more than a word that was not.
    refusals = [] if found else refusals
    for pieces in found:
        try:
            reading = hand(pieces)
            readings.setdefault(outcome(reading.cards), reading)
        except Refused as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    if len(readings) == 1:
        return readings.popitem()[1]
    hands = sorted((reading.cards for reading in readings.values()), key=len)
    # People keep to a habit, so the right one is usually the smallest or the largest.
    offered = (*hands[:-1][: _MOST_OFFERED - 1], hands[-1])
    ways = listed(
        (_("“%(words)s”", words=write_count(cards, rules.faces)) for cards in offered), "or"
    )
    question = _(
        "%(typed)s can be read in more than one way: %(ways)s.", typed=quoted(text), ways=ways
    )
    raise SeveralReadings(question, offered)


def _readings(typed: str, words: list[Word], rules: Ruleset) -> list[Pieces]:
    for word in words:
        if not word.meanings:
            raise _unusable(word, rules)
    if sum(word.can_be(Kind.CARD) for word in words) > 3 * MAX_HAND:
        raise Illegal(_TOO_MANY.fill(most=MAX_HAND))
    text = Text(Text(words, rules, phones_words()).settled(), rules, phones_words())
    reached: dict[int, dict[Pieces, None]] = {0: {(): None}}
    for at in range(len(words)):
        if len(reached.get(at, ())) > _MOST_FOLLOWED:
            raise Ambiguous(
                _(
                    "%(typed)s can be read in many ways. Put commas between cards.",
                    typed=quoted(typed),
                )
            )
        for phrase, end in phrases_at(text, at) if at in reached else ():
            reached.setdefault(end, {}).update({(*before, *phrase): None for before in reached[at]})
    if len(words) not in reached:
        raise _unusable(text[max(reached)], rules)
    found = [pieces for pieces in reached[len(words)] if any(p.rank is not None for p in pieces)]
    if not found and any(word.is_spelled for word in words):
        raise _unusable(Word(typed, meanings=()), rules)
    return found or [()]


def _unusable(word: Word, rules: Ruleset) -> Refused:
    typed = quoted(word.typed)
    if word.can_be(Kind.PLURAL):
        # Translators: The quoted words must be in your table of card words.
        return Ambiguous(
            _("%(typed)s needs a number right before it, as in “two kings”.", typed=typed)
        )
    if (word.can_be(Kind.NUMBER) and not word.can_be(Kind.ARTICLE)) or word.typed.isdecimal():
        return Unreadable(
            _(
                "%(typed)s is a number, and does not say which cards. A total goes in as points.",
                typed=typed,
            )
        )
    if word.can_be(Kind.SUIT):
        fault = _("%(typed)s has no rank beside it.", typed=typed)
    elif word.meanings:
        fault = _("%(typed)s does not fit the cards beside it.", typed=typed)
    else:
        fault = _("%(typed)s is not a card.", typed=typed)
    return Unreadable(f"{fault} {_EXAMPLES[rules.faces]}")


def _check_suits(pieces: Pieces, rules: Ruleset) -> None:
    if foreign := next((p.typed for p in pieces if p.spread and p.court is None), None):
        fault = _(
            "%(typed)s is from another kind of deck. Use %(suits)s.",
            typed=quoted(foreign),
            suits=listed(map(rules.faces.court_name, Court), "or"),
        )
        raise Unreadable(fault)
    for piece in pieces:
        if piece.rank is not None and piece.rank is not Rank.WILD and piece.court is None:
            example = Card(piece.rank, Court.SUMMER)
            ways = {"notation": rules.faces.write(example), "card": rules.faces.say(example)}
            raise Unreadable(_NEEDS_A_SUIT[rules.faces].fill(typed=quoted(piece.typed), **ways))


def _held(pieces: Pieces, rules: Ruleset, decks: int) -> Reading:
    cards = [
        SOLASIGH if piece.rank is Rank.WILD else Card(piece.rank, piece.court)
        for piece in pieces
        if piece.rank is not None
    ]
    if len(cards) > MAX_HAND:
        raise Illegal(_TOO_MANY.fill(most=MAX_HAND))
    reading = Reading(tuple(cards)) if rules.separate_one else _ones_as_aces(cards, rules)
    check_pack(reading.cards, rules, decks)
    return reading


def _ones_as_aces(cards: list[Card], rules: Ruleset) -> Reading:
    write = rules.faces.write
    ones = {card: Card(Rank.BAASHEK, card.court) for card in cards if card.rank is Rank.ONE}
    for one, ace in ones.items():
        if ace in cards and rules.words.names_luminese_cards:
            raise Illegal(
                _(
                    "“%(one)s” and “%(ace)s” are the same card here. Type "
                    "%(ace)s for both, or play with the house rule “A separate 1 card”.",
                    one=write(one),
                    ace=write(ace),
                )
            )
    note = (
        _("A 1 was read as B.") if rules.faces is Faces.LUMINESE else _("A 1 was read as an ace.")
    )
    return Reading(tuple(ones.get(card, card) for card in cards), note if ones else "")

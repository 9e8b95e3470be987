"""Every way to read a text's words as phrases."""

from collections.abc import Iterator
from itertools import product

from rules.cards.card import Court, Rank
from rules.reading.language import Kind, Said, plain
from rules.reading.neighbours import Text
from rules.reading.suits import Piece, Spread
from rules.reading.words import Meaning

Pieces = tuple[Piece, ...]
# Some cards, and the place of the next word.
Phrase = tuple[Pieces, int]

_USUAL_RUN = 4
# What stands before a card, what the card must be, and how many each counts for.
_AMOUNTS: tuple[tuple[tuple[Kind, ...], Kind, int], ...] = (
    ((), Kind.CARD, 1),
    ((Kind.ARTICLE,), Kind.CARD, 1),
    ((Kind.NUMBER,), Kind.PLURAL, 1),
    *(((Kind.NUMBER, Kind.TIMES), kind, 1) for kind in (Kind.CARD, Kind.PLURAL)),
    *(((Kind.DOUBLE,), kind, 1) for kind in (Kind.CARD, Kind.PLURAL)),
    ((Kind.ARTICLE, Kind.DOUBLE), Kind.CARD, 1),
    *(
        ((*article, Kind.GROUP, *of), kind, 1)
        for article in ((), (Kind.ARTICLE,))
        for of in ((), (Kind.OF,))
        for kind in (Kind.CARD, Kind.PLURAL)
    ),
    *(
        ((*number, Kind.PAIR, *of), Kind.PLURAL, 2)
        for number in ((), (Kind.ARTICLE,), (Kind.NUMBER,))
        for of in ((), (Kind.OF,))
    ),
)


def phrases_at(text: Text, at: int) -> list[Phrase]:
    word = text[at]
    if word.can_be(Kind.SUIT) and text[at + 1].can_be(Kind.COLON):
        courts = [suit.court for (suit,) in _meanings(text, at, (Kind.SUIT,))]
        return [((Piece(None, court, Spread.ON, typed=word.typed),), at + 2) for court in courts]
    found = [*_ranges(text, at)]
    # The a in "7 a 9" may be an ace, and the d in "d 3-6" a queen.
    within = (word for _, end in found for word in text.words[at:end])
    may_list = any(word.can_be(Kind.TO, Kind.SUIT) and word.can_be(Kind.CARD) for word in within)
    if not found or may_list or text[at + 1].can_be(Kind.TIMES):
        found += _amounts(text, at)
    if word.can_be(Kind.BREAK, Kind.FILLER):
        found.append(((), at + 1))
    if word.can_be(Kind.STOP) and not text[at - 1].can_be(Kind.COLON):
        return [((Piece(None),), at + 1)]
    return [((), at + 1)] if word.can_be(Kind.STOP) else found


def _meanings(text: Text, at: int, kinds: tuple[Kind, ...]) -> Iterator[tuple[Meaning, ...]]:
    """Each way in which the words from here on are of these kinds."""
    return product(
        *([m for m in text[at + n].meanings if m.kind is kind] for n, kind in enumerate(kinds))
    )


def _cards(text: Text, at: int, kind: Kind) -> Iterator[Phrase]:
    at += text[at].can_be(Kind.COLOUR)
    for (card,) in _meanings(text, at, (kind,)):
        yield tuple(Piece(*each, typed=text[at].typed) for each in card.cards), at + 1
    for kinds in ((kind, Kind.SUIT), (kind, Kind.OF, Kind.SUIT), (Kind.SUIT, kind)):
        for first, *_, last in _meanings(text, at, kinds):
            (only, *others), court = first.cards + last.cards, _court(first.court, last.court)
            if not others and only.court is None and not text[at + len(kinds)].can_be(Kind.COLON):
                spread = Spread.BACK if first.cards else Spread.ON
                typed = " ".join(word.typed for word in text.words[at : at + len(kinds)])
                yield (Piece(only.rank, court, spread, typed=typed),), at + len(kinds)


def _amounts(text: Text, at: int) -> Iterator[Phrase]:
    for kinds, kind, each in _AMOUNTS:
        if kinds and not text[at].can_be(kinds[0]):
            continue
        for amount in _meanings(text, at, kinds):
            times = each * max((meaning.number for meaning in amount), default=1)
            for pieces, end in _cards(text, at + len(kinds), kind):
                if kinds and len(pieces) > 1:
                    continue
                cards = (pieces[0]._replace(stands_apart=True),) * times if kinds else pieces
                yield cards, end
                for after in ((Kind.SO_MANY,), (Kind.TIMES, Kind.NUMBER)) if times == 1 else ():
                    for *_, number in _meanings(text, end, after):
                        yield cards * number.number, end + len(after)


def _ranges(text: Text, at: int) -> Iterator[Phrase]:
    # "de la jota al rey". In "tres de 7 a 9" the tres says how many.
    at += text[at].can_be(Kind.OF) and text[at - 1].can_be(Kind.BREAK, Kind.STOP, Kind.FILLER)
    start = at + (text[at].can_be(Kind.ARTICLE) and not text[at].can_be(Kind.CARD))
    for (low, *more), middle in _cards(text, start, Kind.CARD):
        if more or not text[middle].can_be(Kind.TO):
            continue
        # "del as a la reina".
        has_article = plain(text[middle + 1].typed) in text.language.said(Said.THE)
        for (high, *more), end in _cards(text, middle + 1 + has_article, Kind.CARD):
            court = _court(low.court, high.court)
            ranks = _ranks_between(low.rank, high.rank, text)
            if more or not ranks or high.court not in (None, court):
                continue
            spread = low.spread or high.spread
            yield tuple(Piece(rank, court, spread, typed=low.typed) for rank in ranks), end
            has_suit = spread or low.court is not None or text[start - 1].can_be(Kind.COLON)
            if has_suit or text[end].can_be(Kind.OF, Kind.SUIT):
                continue
            # With no suit it may be a list: "2-9", or "seven two nine" as dictation hears it.
            if misheard := text.language.misheard.get(plain(text[middle].typed)):
                yield (low, Piece(misheard), high), end
            elif text[middle].can_be(Kind.BREAK) and len(ranks) > _USUAL_RUN:
                yield (low, high), end


def _ranks_between(low: Rank | None, high: Rank | None, text: Text) -> tuple[Rank, ...]:
    ladder = (*text.rules.ranks, Rank.BAASHEK)
    if low not in ladder or high not in ladder[ladder.index(low) + 1 :] or low == high:
        return ()
    return ladder[ladder.index(low) : ladder.index(high, ladder.index(low)) + 1]


def _court(one: Court | None, other: Court | None) -> Court | None:
    return other if one is None else one

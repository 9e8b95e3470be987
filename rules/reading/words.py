"""The words of a text, each with all that it can mean at this table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from rules.cards.card import SOLASIGH, Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.reading.language import Kind, Language, plain
from rules.variants.ruleset import Ruleset

_MARKS = {
    Kind.BREAK: ", 、 ، & + -",
    Kind.STOP: """; ؛ . 。 / | ! ? ( ) [ ] " ' •""",
    Kind.TO: "- .. ...",
    Kind.COLON: ":",
    Kind.TIMES: "x",
}
_MOST_ALIKE = 12
_LONGEST_CARD = len("10spr")
_JOKER_SIGNS = "* 🃏 🃟 🂿 ★ ⭐ jk"
# In the order of `Court`.
_SUIT_SIGNS = {
    Faces.STANDARD: ("c ♣ ♧", "h ♥ ♡ ❤", "d ♦ ♢", "s ♠ ♤"),
    Faces.LUMINESE: ("sp spr", "su sum", "a au aut", "w wi win"),
}
# The names on Luminese cards are the same in every language.
_LUMINESE_RANKS = {
    Rank.BAASHEK: "baashek/baasheks sheep/sheep",
    Rank.KNIGHT: "knight/knights",
    Rank.CONSORT: "consort/consorts",
    Rank.MONARCH: "monarch/monarchs",
    Rank.WILD: "solasigh/solasighs",
}
_LUMINESE_COURTS = ("spring", "summer", "autumn fall", "winter")

ALIKE = str.maketrans("‘’‚ʼ`´“”„«»‐‑‒–—−×✕✖，；：\r\n", "''''''\"\"\"\"\"------xxx,;:;;")
# These stay whole, and so are refused: a list's first number, (2), -10 and 7.5.
_WORD = re.compile(
    r"^1[.)]$|\(\d\)|^-\d+|\d+(?:\.\d+)+|\.{2,3}|\d+x(?!\d)|(?<!\d)x\d+"
    r"""|(?:(?!(?<=\d)x|x\d)[^,、،;؛.。/|!?()\[\]"•&+:'-]|(?<=[\w*])'(?=\w))+|.""",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\b(\d+)([^\W\d]{3,})\b")
# 45 is a total, 2K and K*2 may be two kings, and a t would make cards of plain words.
_NO_LIST_OF_RANKS = re.compile(r"\d\d|[1-4][a-rt-z]|\*\d|\d\*|t")


class Meaning(NamedTuple):
    kind: Kind
    cards: Cards = ()
    court: Court | None = None
    number: int = 1


@dataclass(frozen=True)
class Word:
    typed: str = ""
    meanings: tuple[Meaning, ...] = (Meaning(Kind.STOP),)
    # "king" and "seven", but not "K", "7" or "7h".
    is_spelled: bool = False

    def can_be(self, *kinds: Kind) -> bool:
        return any(meaning.kind in kinds for meaning in self.meanings)

    def without(self, kind: Kind) -> "Word":
        return replace(self, meanings=tuple(m for m in self.meanings if m.kind is not kind))

    def also(self, meaning: Meaning) -> "Word":
        return replace(self, meanings=(*self.meanings, meaning))


def read_words(text: str, rules: Ruleset, language: Language) -> list[Word]:
    known = dictionary(language, rules.faces, rules.words.names_luminese_cards, rules.wild_twos)
    words: list[Word] = []
    # "2kings" is two words.
    text = _NUMBERED.sub(lambda m: f"{m[1]} {m[2]}" if plain(m[2]) in known.spelled else m[0], text)
    for chunk in text.translate(ALIKE).split():
        for typed in (each for each in _WORD.findall(chunk) if plain(each).strip()):
            word = known.look_up(typed)
            # "7 h" and "wild card" are one word each.
            is_spare = word.meanings in ((), (Meaning(Kind.FILLER),))
            # So is "10 s" after "three", where s could be a Solasigh.
            is_ending = typed == "s" and any(each.is_spelled for each in words[-2:-1])
            if words and typed.isalpha() and (is_spare or is_ending):
                joined = known.look_up(f"{words[-1].typed} {typed}")
                if joined.meanings:
                    words[-1] = joined
                    continue
            words.append(word)
    return words


class Dictionary:
    def __init__(self, language: Language, faces: Faces) -> None:
        self.spelled: dict[str, list[Meaning]] = defaultdict(list)
        self.signs: dict[str, list[Meaning]] = defaultdict(list)
        letters = {plain(faces.letter(rank)): rank for rank in Rank} | {"t": Rank.TEN}
        letters |= dict.fromkeys(plain(_JOKER_SIGNS).split(), Rank.WILD)
        suits = {sign: court for court in Court for sign in _SUIT_SIGNS[faces][court].split()}
        naturals = {letter: rank for letter, rank in letters.items() if rank is not Rank.WILD}
        jokers = dict.fromkeys(letters.keys() - naturals.keys(), SOLASIGH)
        pairs = [(r, s, Card(naturals[r], suits[s])) for r in naturals for s in suits]
        self._ranks = {letter: Card(rank) for letter, rank in letters.items()}
        self._rank_first = jokers | {r + s: card for r, s, card in pairs}
        # Letters before letters would make cards of plain words, and A5 is an ace and a 5.
        turned = [(s + r, card) for r, s, card in pairs if s != "a" and not (s + r).isalpha()]
        self._suit_first = jokers | dict(turned)
        for letter, card in self._ranks.items():
            for ending in ("s", "'s"):
                self.signs[letter + ending].append(Meaning(Kind.PLURAL, (card,)))
            # On Luminese faces an s is Spring or Summer, which is all one where only points matter.
            for sign in (letter, letter + "s" * (letter in naturals and "s" not in suits)):
                self.signs[sign].append(Meaning(Kind.CARD, (card,)))
        for sign, court in suits.items():
            if len(sign) > 1 or not sign.isalpha():
                self.signs[sign].append(Meaning(Kind.SUIT, court=court))
        for kind, marks in _MARKS.items():
            for mark in marks.split():
                self.signs[mark].append(Meaning(kind))
        for word, number in language.numbers.items():
            if 1 <= number <= _MOST_ALIKE:
                self.signs[str(number)].append(Meaning(Kind.NUMBER, number=number))
                self.signs[f"{number}x"].append(Meaning(Kind.DOUBLE, number=number))
                self.signs[f"x{number}"].append(Meaning(Kind.SO_MANY, number=number))
                self.add(word, Meaning(Kind.NUMBER, number=number))

    def add(self, words: str, meaning: Meaning) -> None:
        for word in plain(words).replace("/", " ").split():
            self.spelled[word].append(meaning)

    def add_rank(self, words: str, rank: Rank) -> None:
        for singular, _, plural in (word.partition("/") for word in words.split()):
            self.add(singular, Meaning(Kind.CARD, (Card(rank),)))
            # A keyboard corrects "kings" to "king's".
            self.add(f"{plural} {singular}'s", Meaning(Kind.PLURAL, (Card(rank),)))

    def look_up(self, typed: str) -> Word:
        key = plain(typed).replace(" ", "")
        spelled = self.spelled.get(key, [])
        runs = [*_splits(key, self._rank_first), *_splits(key, self._suit_first)]
        if not _NO_LIST_OF_RANKS.search(key.replace("10", "9")):
            runs += _splits(key, self._ranks)
        notation = [*self.signs.get(key, []), *(Meaning(Kind.CARD, cards) for cards in runs)]
        return Word(typed, tuple(dict.fromkeys(spelled + notation)), bool(spelled and not notation))


@cache
def dictionary(language: Language, faces: Faces, luminese: bool, wild_twos: bool) -> Dictionary:
    """In a Luminese game, cards may be called by their names on either set of faces."""
    known = Dictionary(language, faces)
    for rank, words in [*language.ranks.items(), *(_LUMINESE_RANKS.items() if luminese else ())]:
        known.add_rank(words, rank)
    for court in Court:
        names = f"{language.suits[court]} {_LUMINESE_COURTS[court] if luminese else ''}"
        known.add(names, Meaning(Kind.SUIT, court=court))
    for rank in (Rank.WILD, Rank.TWO) if wild_twos else (Rank.WILD,):
        known.add_rank(language.wilds, rank)
    for kind, words in language.small_words.items():
        known.add(words, Meaning(kind))
    for word, number in language.doubles.items():
        known.add(word, Meaning(Kind.DOUBLE, number=number))
    return known


def _splits(word: str, spellings: dict[str, Card]) -> Iterator[Cards]:
    """The ways to read a word such as `7h8h`. Two are as bad as twenty, so no more are followed."""
    reached: dict[int, list[Cards]] = {0: [()]}
    for start in range(len(word)):
        for cards in reached.pop(start, [])[:2]:
            for end in range(start + 1, start + _LONGEST_CARD + 1):
                if card := spellings.get(word[start:end]):
                    reached.setdefault(end, []).append((*cards, card))
    yield from reached.get(len(word), ())

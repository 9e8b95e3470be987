"""The words of a text, each with all that it can mean at this table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.cards.card import SOLASIGH, Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.reading.card_words import ENGLISH_WORDS
from rules.reading.language import CardWords, Kind, plain
from rules.variants.ruleset import Ruleset

_MARKS = {
    Kind.BREAK: ", 、 ، & + -",
    Kind.STOP: """; ؛ . 。 / | ! ? ( ) [ ] " ' •""",
    Kind.TO: "- .. ...",
    Kind.COLON: ":",
    Kind.TIMES: "x",
}
USUAL_ALIKE, _MOST_ALIKE = 4, 12
_LONGEST_CARD = len("10spr")
_JOKER_SIGNS = "* 🃏 🃟 🂿 ★ ⭐ jk"
# In the order of `Court`.
_SUIT_SIGNS = {
    Faces.STANDARD: ("c ♣ ♧", "h ♥ ♡ ❤", "d ♦ ♢", "s ♠ ♤"),
    Faces.LUMINESE: ("sp spr", "su sum", "a au aut", "w wi win"),
}

ALIKE = str.maketrans("‘’‚ʼ`´“”„«»‐‑‒–—−×✕✖，；：\r\n¡¿", "''''''\"\"\"\"\"------xxx,;:;;!?")
# These stay whole, and so are refused: a list's first number, (2), -10 and 7.5.
_WORD = re.compile(
    r"^1[.)]$|\(\d\)|\(x\d+\)|^-\d+|\d+(?:\.\d+)+|\.{2,3}|\d+x(?!\d)|(?<!\d)x\d+"
    r"""|(?:(?!(?<=\d)x|x\d)[^,、،;؛.。/|!?()\[\]"•&+:'-]|(?<=[\w*])'(?=\w))+|.""",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\b(\d+)([^\W\d]{3,})\b")
_ELIDED = re.compile(r"\b(\w+)'")
# 45 is a total, 2K and K*2 may be two kings, and a t would make cards of plain words.
_NO_LIST_OF_RANKS = re.compile(r"\d\d|[1-4][a-rt-z]|\*\d|\d\*|t")


class Meaning(NamedTuple):
    kind: Kind
    cards: Cards = ()
    court: Court | None = None
    number: int = 1


class Word(NamedTuple):
    typed: str = ""
    meanings: tuple[Meaning, ...] = (Meaning(Kind.STOP),)
    # "king" and "seven", but not "K", "7" or "7h".
    is_spelled: bool = False
    # Baashek wrote it, for a key that was tapped.
    is_written: bool = False

    def can_be(self, *kinds: Kind) -> bool:
        return any(meaning.kind in kinds for meaning in self.meanings)

    def without(self, kind: Kind) -> "Word":
        return self._replace(meanings=tuple(m for m in self.meanings if m.kind is not kind))

    def also(self, meaning: Meaning) -> "Word":
        return self._replace(meanings=(*self.meanings, meaning))


class _Letters(NamedTuple):
    """One way to take a language's own letters. Whoever types keeps to one way throughout."""

    ranks: tuple[tuple[str, Rank], ...] = ()
    suits: tuple[tuple[str, Court], ...] = ()


class Dictionary:
    def __init__(self, language: CardWords, faces: Faces, own: _Letters) -> None:
        self.spelled: dict[str, list[Meaning]] = defaultdict(list)
        self.signs: dict[str, list[Meaning]] = defaultdict(list)
        self._own, self.elided = own, language.elided
        printed = {plain(faces.letter(rank)): rank for rank in Rank} | {"t": Rank.TEN}
        printed |= dict.fromkeys(plain(_JOKER_SIGNS).split(), Rank.WILD)
        letters = printed | dict(own.ranks)
        suits = {sign: court for court in Court for sign in _SUIT_SIGNS[faces][court].split()}
        suits |= own.suits
        naturals = {letter: rank for letter, rank in letters.items() if rank is not Rank.WILD}
        jokers = dict.fromkeys(letters.keys() - naturals.keys(), SOLASIGH)
        pairs = [(r, s, Card(naturals[r], suits[s])) for r in naturals for s in suits]
        self._ranks = {letter: Card(rank) for letter, rank in printed.items()}
        self._own_ranks = {letter: Card(rank) for letter, rank in own.ranks}
        self._rank_first = jokers | {r + s: card for r, s, card in pairs}
        # Letters before letters would make cards of plain words, and A5 is an ace and a 5.
        turned = [(s + r, card) for r, s, card in pairs if s != "a" and not (s + r).isalpha()]
        self._suit_first = jokers | dict(turned)
        for letter, rank in letters.items():
            card = Card(rank)
            for ending in ("s", "'s"):
                self.signs[letter + ending].append(Meaning(Kind.PLURAL, (card,)))
            # On Luminese faces an s is Spring or Summer, which is all one where only points matter.
            for sign in (letter, letter + "s" * (letter in naturals and "s" not in suits)):
                self.signs[sign].append(Meaning(Kind.CARD, (card,)))
            if language is not ENGLISH_WORDS:
                self.signs[letter].append(Meaning(Kind.UNCHANGING))
            # Where q is also a suit, 2q may still be two queens.
            for times in range(2, USUAL_ALIKE + 1) if letter in suits else ():
                self.signs[f"{times}{letter}"].append(Meaning(Kind.CARD, (card,) * times))
        for sign, court in suits.items():
            if len(sign) > 1 or not sign.isalpha() or sign in letters:
                self.signs[sign].append(Meaning(Kind.SUIT, court=court))
        for kind, marks in _MARKS.items():
            for mark in marks.split():
                self.signs[mark].append(Meaning(kind))
        for word, number in language.numbers.items():
            if 1 <= number <= _MOST_ALIKE:
                self.signs[str(number)].append(Meaning(Kind.NUMBER, number=number))
                self.signs[f"{number}x"].append(Meaning(Kind.DOUBLE, number=number))
                for sign in (f"x{number}", f"(x{number})"):
                    self.signs[sign].append(Meaning(Kind.SO_MANY, number=number))
                self.add(word, Meaning(Kind.NUMBER, number=number))

    def add(self, words: str, meaning: Meaning) -> None:
        for word in plain(words).replace("/", " ").split():
            self.spelled[word].append(meaning)

    def add_rank(self, words: str, rank: Rank) -> None:
        for singular, slash, plural in (word.partition("/") for word in words.split()):
            self.add(singular, Meaning(Kind.CARD, (Card(rank),)))
            # A keyboard corrects "kings" to "king's".
            self.add(f"{plural} {singular}'s", Meaning(Kind.PLURAL, (Card(rank),)))
            if not slash:
                self.add(singular, Meaning(Kind.UNCHANGING))

    def look_up(self, typed: str) -> Word:
        key = plain(typed).replace(" ", "")
        spelled = self.spelled.get(key, [])
        runs = [*_splits(key, self._rank_first), *_splits(key, self._suit_first)]
        # The Italian "fd" is a jack of diamonds, or a jack and a queen.
        runs += _splits(key, self._own_ranks)
        # The notation by itself has 7q as a 7 and a queen.
        if not (_NO_LIST_OF_RANKS.search(key.replace("10", "9")) or (runs and self._own.suits)):
            runs += _splits(key, self._ranks)
        notation = [*self.signs.get(key, []), *(Meaning(Kind.CARD, cards) for cards in runs)]
        return Word(typed, tuple(dict.fromkeys(spelled + notation)), bool(spelled and not notation))


def dictionaries(language: CardWords, rules: Ruleset) -> list[Dictionary]:
    """One for each way to take the letters. The last has only those of the notation."""
    return _dictionaries(language, rules.faces, rules.words.names_luminese_cards, rules.wild_twos)


@cache
def _dictionaries(
    language: CardWords, faces: Faces, luminese: bool, wild_twos: bool
) -> list[Dictionary]:
    """In a Luminese game, cards may be called by their names on either set of faces."""
    ways = [
        _Letters(
            tuple(zip(language.rank_letters, ranks, strict=True)),
            tuple(zip(language.suit_letters, suits, strict=True)),
        )
        for ranks in product(*language.rank_letters.values())
        for suits in product(*language.suit_letters.values())
        if faces is Faces.STANDARD
    ]
    found = [Dictionary(language, faces, own) for own in dict.fromkeys([*ways, _Letters()])]
    for known in found:
        for rank, words in language.ranks.items():
            known.add_rank(words, rank)
        for rank, words in language.luminese_ranks.items() if luminese else ():
            known.add_rank(words, rank)
        for rank in (Rank.WILD, Rank.TWO) if wild_twos else (Rank.WILD,):
            known.add_rank(language.wilds, rank)
        for court in Court:
            names = f"{language.suits[court]} {language.courts[court] if luminese else ''}"
            known.add(names, Meaning(Kind.SUIT, court=court))
        for word in plain(language.other_suits).replace("/", " ").split():
            known.spelled[word] = [Meaning(Kind.SUIT)]
        for kind, words in language.small_words.items():
            known.add(words, Meaning(kind))
        known.add(language.small_words.get(Kind.OTHERS, ""), Meaning(Kind.FILLER))
        for kind, amounts in ((Kind.DOUBLE, language.doubles), (Kind.GROUP, language.groups)):
            for word, number in amounts.items():
                known.add(word, Meaning(kind, number=number))
    return found


def read_words(text: str, rules: Ruleset, known: Dictionary, written: Sequence[str]) -> list[Word]:
    """What Baashek has `written` is notation, and has no meaning of the phone's language."""
    words: list[Word] = []
    notation, unmet = dictionaries(ENGLISH_WORDS, rules)[0], [*written]
    # "2kings" and "l'asso" are two words each.
    text = _NUMBERED.sub(lambda m: f"{m[1]} {m[2]}" if plain(m[2]) in known.spelled else m[0], text)
    text = _ELIDED.sub(
        lambda m: f"{whole} " if (whole := known.elided.get(plain(m[1]))) else m[0],
        text.translate(ALIKE),
    )
    for typed in (each for chunk in text.split() for each in _WORD.findall(chunk)):
        if typed in unmet:
            unmet.remove(typed)
            words.append(notation.look_up(typed)._replace(is_written=True))
        elif plain(typed).strip():
            _append(words, known.look_up(typed), known)
    return words


def _append(words: list[Word], word: Word, known: Dictionary) -> None:
    # "7 h", "wild card" and "un altro" are one word each.
    is_spare = not word.meanings or word.can_be(Kind.FILLER)
    # So is "10 s" after "three", where s could be a Solasigh.
    is_ending = word.typed == "s" and any(each.is_spelled for each in words[-2:-1])
    if words and word.typed.isalpha() and (is_spare or is_ending):
        joined = known.look_up(f"{words[-1].typed} {word.typed}")
        # "2 has" is not 2h and As.
        if any(len(meaning.cards) <= 1 for meaning in joined.meanings):
            words[-1] = joined
            return
    words.append(word)


def _splits(word: str, spellings: dict[str, Card]) -> Iterator[Cards]:
    """The ways to read a word such as `7h8h`. Two are as bad as twenty, so no more are followed."""
    reached: dict[int, list[Cards]] = {0: [()]}
    for start in range(len(word)):
        for cards in reached.pop(start, [])[:2]:
            for end in range(start + 1, start + _LONGEST_CARD + 1):
                if card := spellings.get(word[start:end]):
                    reached.setdefault(end, []).append((*cards, card))
    yield from reached.get(len(word), ())

"""A speaker who knows nothing of the parser says random hands, and the sums must be right."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from rules.cards.card import SOLASIGH, Card, Court, Rank
from rules.cards.faces import Faces
from rules.errors import Refused
from rules.game.scores import counted
from rules.reading import SeveralReadings, read_count, say_count
from rules.variants.games import CONTRACT_RUMMY, KNOCKOUT, LUMINESE, RUMINO

TABLES = [RUMINO, CONTRACT_RUMMY, KNOCKOUT, replace(LUMINESE, faces=Faces.LUMINESE)]
NUMBERS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = {
    "standard": {0: "ace", 11: "jack", 12: "queen", 13: "king", 14: "joker"},
    "luminese": {0: "Baashek", 11: "knight", 12: "consort", 13: "monarch", 14: "solasigh"},
}
LETTERS = {
    "standard": {0: "A", 11: "J", 12: "Q", 13: "K", 14: "*"},
    "luminese": {0: "B", 11: "K", 12: "C", 13: "M", 14: "S"},
}
SUITS = {
    "standard": [("clubs", "c"), ("hearts", "h"), ("diamonds", "d"), ("spades", "s")],
    "luminese": [("Spring", "sp"), ("Summer", "su"), ("Autumn", "au"), ("Winter", "wi")],
}
HABITS = [
    (r"\btwo\b", "to"),
    (r"\btwo\b", "too"),
    (r"\bfour\b", "for"),
    (r"\beight\b", "ate"),
    (r"\bone\b", "won"),
    (r"\bK\b", "OK"),
    (r"\b(two|three) (?=\w+'?s\b)", r"\1, "),
    (r"(?<=\d)s\b", " s"),
    (r"(?<=\w),", ""),
    (r"(?<=\w),", "."),
    (r"(?<=and )an? ", ""),
    (r"^(?=.*(king|queen|jack|ace))", "Ah, "),
    (r"^", "um "),
    (r"$", " left."),
    (r"$", " that's 10"),
]
ARABIC = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


class Speaker:
    def __init__(self, rules, seed):
        self.rules, self.faces, self.dice = rules, rules.faces.value, random.Random(seed)

    def pick(self, *choices):
        return self.dice.choice(choices)

    def letter(self, rank):
        return LETTERS[self.faces].get(rank, str(int(rank)))

    def name(self, rank):
        faces = self.pick(*NAMES) if self.rules.words.names_luminese_cards else "standard"
        return NAMES[faces].get(rank) or self.pick(NUMBERS[rank], str(int(rank)))

    def one(self, name):
        return f"an {name}" if name in ("ace", "8", "eight", "A") else f"a {name}"

    def join(self, parts):
        *most, last = parts
        with_and = f"{', '.join(most)}{self.pick('', ',')} and {last}" if most else last
        return self.pick(with_and, self.pick(", ", " and ", " plus ", "; ", "\n").join(parts))

    def loose_hand(self):
        ranks = self.dice.sample([*self.rules.ranks, Rank.WILD], self.dice.randint(1, 4))
        return [Card(rank) for rank in ranks for _ in range(self.pick(1, 1, 2, 3))][:6]

    def several(self, rank, times):
        name = self.name(rank)
        if name.isdigit():
            numbers = [NUMBERS[times]]
            plural = name + self.pick("s", "'s", "’s")
        else:
            numbers = [NUMBERS[times], str(times)]
            plural = {"six": "sixes", "joker": "wild cards"}.get(name, f"{name}s")
        numbers += ["a pair of", "a couple of", "both"] * (times == 2)
        return f"{self.pick(*numbers)} {plural}"

    def sentence(self):
        hand = self.loose_hand()
        parts = [
            self.several(card.rank, n) if n > 1 else self.one(self.name(card.rank))
            for card, n in Counter(hand).items()
        ]
        text = self.pick("I have ", "I’ve got ", "just ") + self.join(parts) + self.pick("", ".")
        return hand, self.pick(text, f"“{text}”", text.translate(ARABIC))

    def numbered(self):
        hand = self.loose_hand()
        parts = [
            self.several(card.rank, n) if n > 1 else f"one {self.name(card.rank)}"
            for card, n in Counter(hand).items()
        ]
        return hand, self.pick(str.lower, str.upper, str.title)(self.join(parts))

    def multiplied(self):
        hand, form = self.loose_hand(), self.pick("{n}x {r}", "{r} x{n}", "{n}× {r}")
        parts = [form.format(n=n, r=self.letter(c.rank)) for c, n in Counter(hand).items()]
        return hand, self.pick(self.join(parts), " ".join(parts))

    def listed(self):
        hand = self.loose_hand()
        return hand, self.join([self.pick(self.letter, self.name)(card.rank) for card in hand])

    def spaced(self):
        hand = [*self.loose_hand()[:4], Card(Rank.NINE), Card(Rank.FOUR)]
        return hand, " ".join(self.letter(card.rank) for card in hand)

    def runs(self):
        """Two runs and a stray card make a whole Rumino hand."""
        form = self.pick(
            "{spaces} of {suit}", "{commas} of {suit}", "{suit}: {spaces}", "{suit}: {commas}",
            "{suit} {spaces}", "{spaces} {suit}", "{dashes}", "{low}{s}-{high}{s}",
            "{low} to {high} of {suit}", "{low}-{high} of {suit}", "{suit}: {low} through {high}",
        )  # fmt: skip
        hand, parts = [], []
        sizes = self.pick([3], [5], [3, 4], [4, 4], [3, 5])
        for court, size in zip(self.dice.sample([*Court], 2), sizes, strict=False):
            start = self.dice.randint(0, 13 - size)
            ranks = self.rules.ranks[start : start + size]
            hand += [Card(rank, court) for rank in ranks]
            (suit, s), said = SUITS[self.faces][court], [*map(self.letter, ranks)]
            words = {"spaces": " ".join(said), "commas": ", ".join(said), "suit": suit, "s": s}
            dashes = "-".join(rank + s for rank in said)
            parts.append(form.format(**words, dashes=dashes, low=said[0], high=said[-1]))
        return hand, self.pick(", ", "; ", " and ", "\n", " ").join(parts)

    def dictated(self):
        hand = self.loose_hand()
        parts = [
            self.several(card.rank, n) if n > 1 else self.one(self.name(card.rank))
            for card, n in Counter(hand).items()
        ]
        return hand, self.pick(self.join(parts), " ".join(parts)).capitalize()

    def terse(self):
        hand = [card for card in self.loose_hand() if not card.is_wild] or [Card(Rank.TEN)]
        parts = [
            f"{n} {self.letter(c.rank)}s" if n > 1 else self.one(self.letter(c.rank))
            for c, n in [*Counter(hand).items()]
        ]
        return hand, self.pick(self.join(parts), " ".join(parts))

    def misheard(self):
        """Dictation drops articles and plurals' marks, adds commas, and picks the wrong word."""
        hand, text = self.pick(self.dictated, self.numbered, self.listed)()
        for _ in range(self.pick(1, 2)):
            heard, written = self.pick(*HABITS)
            text = re.sub(heard, written, text, count=1, flags=re.IGNORECASE)
        return hand, text

    def as_shown(self):
        pack = [Card(rank, court) for rank in self.rules.ranks for court in [*Court, None]]
        hand = self.dice.sample([*pack, SOLASIGH], self.dice.randint(1, 4))
        hand += hand[: self.pick(0, 1, 2)]
        return hand, say_count(tuple(hand), self.rules.faces)


def sums(text, rules):
    try:
        hands = [read_count(text, rules, 2 if rules is RUMINO else 4).cards]
    except SeveralReadings as question:
        hands = question.readings
    return [counted(hand, rules).points for hand in hands]


@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: f"{rules.game}-{rules.faces}")
@pytest.mark.parametrize(
    "style", ["sentence", "numbered", "multiplied", "listed", "spaced", "runs"]
)
def test_a_hand_in_a_clear_style_gets_its_sum_with_no_question(rules, style):
    speaker = Speaker(rules, f"{rules.game} {style}")
    for _ in range(300):
        hand, text = getattr(speaker, style)()
        found = sums(text, rules)
        assert counted(tuple(hand), rules).points in found, text
        # A sentence may begin with "A 2".
        assert len(found) == 1 or (text.startswith("A 2") and " and " in text), text


@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: f"{rules.game}-{rules.faces}")
@pytest.mark.parametrize(
    ("style", "least_right"),
    [("dictated", 270), ("terse", 30), ("as_shown", 270), ("misheard", 180)],
)
def test_a_hand_in_a_loose_style_is_right_or_asked_about(rules, style, least_right):
    speaker, outcomes = Speaker(rules, f"{rules.game} {style}"), Counter()
    for _ in range(300):
        hand, text = getattr(speaker, style)()
        try:
            found = sums(text, rules)
        except Refused:
            found = []
        assert len(found) != 1 or found == [counted(tuple(hand), rules).points], text
        outcomes["right" if len(found) == 1 else "offered" if found else "refused"] += 1
    print(style, rules.game, dict(outcomes))
    assert outcomes["right"] >= least_right

"""The English words for cards and scores."""

from rules.cards.card import Court, Rank
from rules.reading.language import CardWords, Kind, Said, numbered

_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

WORDS = CardWords(
    ranks={
        Rank.BAASHEK: "ace/aces",
        Rank.ONE: "one/ones",
        Rank.TWO: "two/twos deuce/deuces",
        Rank.THREE: "three/threes",
        Rank.FOUR: "four/fours",
        Rank.FIVE: "five/fives",
        Rank.SIX: "six/sixes",
        Rank.SEVEN: "seven/sevens",
        Rank.EIGHT: "eight/eights",
        Rank.NINE: "nine/nines",
        Rank.TEN: "ten/tens",
        Rank.KNIGHT: "jack/jacks knave/knaves",
        Rank.CONSORT: "queen/queens",
        Rank.MONARCH: "king/kings",
        Rank.WILD: "joker/jokers",
    },
    suits={
        Court.SPRING: "club/clubs",
        Court.SUMMER: "heart/hearts",
        Court.AUTUMN: "diamond/diamonds",
        Court.WINTER: "spade/spades",
    },
    luminese_ranks={
        Rank.BAASHEK: "baashek/baasheks sheep/sheep",
        Rank.KNIGHT: "knight/knights",
        Rank.CONSORT: "consort/consorts",
        Rank.MONARCH: "monarch/monarchs",
        Rank.WILD: "solasigh/solasighs",
    },
    courts=dict(zip(Court, ("spring", "summer", "autumn fall", "winter"), strict=True)),
    numbers=numbered(_TO_NINETEEN, 0)
    | numbered(_TENS, 20, 10)
    | dict.fromkeys(("nil", "none", "nothing", "nought"), 0)
    | {"hundred": 100, "thousand": 1000},
    small_words={
        Kind.ARTICLE: "a an another",
        Kind.PAIR: "pair/pairs couple both",
        Kind.TIMES: "times",
        Kind.COLOUR: "red black",
        Kind.OF: "of",
        Kind.TO: "to through thru",
        Kind.BREAK: "and n plus also then with",
        Kind.FILLER: "i i've ive i'm we he she he's she's there there's have has had got hold holds"
        " holding is are was stuck my his her the just only still left over leftover remaining"
        " in hand card/cards from um uh er so please",
    },
    doubles={"double": 2, "triple": 3, "treble": 3},
    wilds="wild/wilds wildcard/wildcards",
    chatter="ah as",
    misheard={"to": Rank.TWO},
    round_words={
        Said.WENT_OUT: "out, went out, goes out, gone out, going out, went out first, won,"
        " no cards, ye vyekozu",
        Said.SITS_OUT: "sits out, sit out, sat out, sitting out, sits this one out,"
        " sat this one out, sitting this one out",
        Said.KNOCK: "knock, knocks, knocked",
        Said.GIN: "gin, went gin, goes gin, gone gin",
        Said.RUMINO: "rumino, a rumino",
        Said.MINUS: "minus, negative",
        Said.AND: "and, then",
        Said.FOR: "for, to",
        Said.FILLER: "is, was, are, has, have, had, got, gets, get, scored, scores, score,"
        " takes, with, on, at, just, only, also, please, um, uh, er",
        Said.POINTS: "point, points, pts",
        Said.EVERY: "both, all",
        Said.EACH: "each, apiece",
        Said.SOMEONE: "i, ive, me, we, he, she",
        Said.SECOND_THOUGHT: "no, not, sorry, oops, actually, wait, or, maybe, mean, make, less,"
        " scratch, correction",
    },
)

"""Cards and melds in words, on the game's own faces."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.cards.card import Card, Rank
from rules.cards.faces import Faces
from rules.english import NUMBER_WORDS, count
from rules.language import figure, listed
from rules.referee.melds import Bundle, Meld, meld_name
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset

# More cards than this are counted, since nobody reads a longer list.
MOST_NAMED = 4


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def number(value: int) -> str:
    return NUMBER_WORDS[value] if value < len(NUMBER_WORDS) else str(value)


def so_many(value: int, noun: str) -> str:
    return f"{number(value)} {noun}{'' if value == 1 else 's'}"


def one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aA8' else 'a'} {noun}"


def wild_name(faces: Faces) -> str:
    return faces.rank_name(Rank.WILD)


def any_wild(rules: Ruleset) -> str:
    """What to call a card that could be any of the game's wild ones."""
    return "wild card" if rules.wild_twos else wild_name(rules.faces)


def card_name(card: Card, faces: Faces) -> str:
    """`the Winter 4`, or `a 4` where any court would do."""
    return one(faces.say(card)) if card.court is None else f"the {faces.say(card)}"


def card_names(cards: Sequence[Card], faces: Faces) -> str:
    if len(cards) > MOST_NAMED:
        return so_many(len(cards), "card")
    return listed(
        card_name(card, faces)
        if cards.count(card) == 1
        else f"{number(cards.count(card))} of the {faces.say(card)}"
        for card in dict.fromkeys(cards)
    )


def gap_names(gaps: Sequence[Card], rules: Ruleset) -> str:
    """What fills these places of a procession. Only a wild card fills the place of a wild two."""
    naturals = rules.naturals(gaps)
    if len(naturals) == len(gaps) or len(gaps) > MOST_NAMED:
        return card_names(gaps, rules.faces)
    return listed([*(card_name(card, rules.faces) for card in naturals), one(any_wild(rules))])


def contract_headline(contract: Contract | None, rules: Ruleset) -> tuple[str, str]:
    """The largest words on the table, and what stands under them."""
    if not rules.has_cards:
        return rules.title, ""
    if contract is None:
        return f"Knock at {rules.knock_at} or fewer", f"Gin scores {figure(-rules.gin_bonus)}"
    if contract.words:
        return contract.words, ""
    melds = contract.parts(rules.faces)
    plain = listed(f"{one(meld) if n == 1 else count(n, meld)}{of}" for n, meld, of in melds)
    own = rules.contract_name(contract) if rules.words.meld_names else ""
    return (own, plain) if rules.faces is Faces.LUMINESE else (plain[0].upper() + plain[1:], own)


def contract_in_words(contract: Contract, rules: Ruleset) -> str:
    """`A set of 3, and a run of 4 in one suit`."""
    words = rules.meld_words
    sets = [
        f"{_some(melds, words.bundle)} of {length}"
        for length, melds in Counter(contract.bundles).items()
    ]
    runs = [
        f"{_some(melds, words.procession)} of {length}"
        for length, melds in Counter(contract.processions).items()
    ]
    each = ", each" if len(contract.processions) > 1 else ""
    kinds = listed(sets), f"{listed(runs)}{each} in one {words.court}" if runs else ""
    return ", and ".join(kind for kind in kinds if kind).capitalize()


def _some(value: int, noun: str) -> str:
    return one(noun) if value == 1 else so_many(value, noun)


def meld_title(meld: Meld, rules: Ruleset) -> str:
    """`bundle of 7s`, `Winter procession`, `run of hearts`."""
    faces, name = rules.faces, meld_name(meld, rules)
    card = rules.naturals(meld.cards)[0]
    if isinstance(meld, Bundle) or card.court is None:
        return f"{name} of {faces.rank_name(card.rank)}s"
    court = faces.court_name(card.court)
    return f"{court} {name}" if faces is Faces.LUMINESE else f"{name} of {court}"


def described(meld: Meld, rules: Ruleset) -> str:
    """A legal meld: `a bundle of 7s`, `a Winter procession from 2 to 5`."""
    title, places = one(meld_title(meld, rules)), meld.stands_for(rules)
    if isinstance(meld, Bundle) or not places:
        return title
    low, high = (rules.faces.rank_name(card.rank) for card in (places[0], places[-1]))
    return f"{title} from {low} to {high}"


def wilds_explained(melds: Iterable[Meld], rules: Ruleset) -> str:
    meant = [
        place
        for meld in melds
        for card, place in zip(meld.cards, meld.stands_for(rules) or (), strict=True)
        if rules.is_wild(card)
    ]
    if not meant:
        return ""
    subject = f"{any_wild(rules)}{' stands' if len(meant) == 1 else 's stand'}"
    return f"The {subject} for {listed(card_name(card, rules.faces) for card in meant)}."

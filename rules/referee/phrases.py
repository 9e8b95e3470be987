"""Cards, melds and contracts in words, on the game's own faces."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.cards.card import SOLASIGH, Card
from rules.cards.faces import Faces
from rules.language import _, figure, listed, ngettext
from rules.referee.melds import Bundle, Meld, kind_of
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset

# More cards than this are counted, since nobody reads a longer list.
MOST_NAMED = 4


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def a_wild(rules: Ruleset) -> str:
    """A card that could be any of the game's wild ones."""
    return _("a wild card") if rules.wild_twos else rules.faces.mention(SOLASIGH)


def card_names(cards: Sequence[Card], faces: Faces) -> str:
    if len(cards) > MOST_NAMED:
        return ngettext("%(num)s card", "%(num)s cards", len(cards))
    return all_card_names(cards, faces)


def all_card_names(cards: Sequence[Card], faces: Faces) -> str:
    return listed(
        faces.mention(card) if times == 1 else f"{faces.mention(card)} (×{times})"
        for card, times in Counter(cards).items()
    )


def gap_names(gaps: Sequence[Card], rules: Ruleset) -> str:
    """What fills these places of a procession. Only a wild card fills the place of a wild two."""
    if len(gaps) > MOST_NAMED:
        return more_cards(len(gaps))
    names = [*map(rules.faces.mention, rules.naturals(gaps))]
    return listed(names if len(names) == len(gaps) else [*names, a_wild(rules)])


def more_cards(num: int) -> str:
    return ngettext("%(num)s more card", "%(num)s more cards", num)


def needs(cards: str) -> str:
    # Translators: said of a hand or a meld. "It needs the 9 of hearts or a joker."
    return _("It needs %(cards)s.", cards=cards)


def no_place_for(cards: Sequence[Card], faces: Faces) -> str:
    return _("There is no place for %(cards)s.", cards=card_names(cards, faces))


def contract_headline(contract: Contract | None, rules: Ruleset) -> tuple[str, str]:
    """The largest words on the table, and what stands under them."""
    if not rules.has_cards:
        return str(rules.title), ""
    if contract is None:
        knock = _("Knock at %(points)s or fewer", points=rules.knock_at)
        return knock, _("Gin scores %(points)s", points=figure(-rules.gin_bonus))
    plain = contract.in_a_sentence(rules.faces)
    if contract.words or not rules.words.meld_names:
        return plain, ""
    own = rules.contract_name(contract)
    return (own, plain) if rules.faces is Faces.LUMINESE else (plain, own)


def contract_in_words(contract: Contract, rules: Ruleset) -> str:
    """`1 set of 3 and 1 run of 4 in one suit`."""
    sets, runs = Counter(contract.bundles).items(), Counter(contract.processions).items()
    return listed(
        [_sets(num, length, rules.faces) for length, num in sets]
        + [_runs(num, length, rules.faces) for length, num in runs]
    )


def _sets(num: int, size: int, faces: Faces) -> str:
    if faces is Faces.LUMINESE:
        return ngettext("%(num)s bundle of %(size)s", "%(num)s bundles of %(size)s", num, size=size)
    return ngettext("%(num)s set of %(size)s", "%(num)s sets of %(size)s", num, size=size)


def _runs(num: int, size: int, faces: Faces) -> str:
    if faces is Faces.LUMINESE:
        return ngettext(
            "%(num)s procession of %(size)s in one court",
            "%(num)s processions of %(size)s (each in one court)",
            num,
            size=size,
        )
    return ngettext(
        "%(num)s run of %(size)s in one suit",
        "%(num)s runs of %(size)s (each in one suit)",
        num,
        size=size,
    )


def meld_title(meld: Meld, rules: Ruleset) -> str:
    """`a bundle of 7s`, `a run of hearts`."""
    faces, (rank, court) = rules.faces, rules.naturals(meld.cards)[0]
    suit = "" if court is None else faces.court_name(court)
    return kind_of(meld, rules).title.fill(ranks=faces.plural(rank), suit=suit)


def described(meld: Meld, rules: Ruleset) -> str:
    """A legal meld: `a bundle of 7s`, `a run of hearts from 2 to 5`."""
    title, places = meld_title(meld, rules), meld.stands_for(rules)
    if isinstance(meld, Bundle) or not places:
        return title
    low, high = (rules.faces.rank_name(card.rank) for card in (places[0], places[-1]))
    # Translators: "a run of hearts from 9 to queen".
    return _("%(run)s from %(low)s to %(high)s", run=title, low=low, high=high)


def melds_explained(melds: Sequence[Meld], rules: Ruleset) -> str:
    """What legal melds are, and what each of their wild cards stands for."""
    said = _("You have %(melds)s.", melds=listed(described(meld, rules) for meld in melds))
    meant = [
        rules.faces.mention(place)
        for meld in melds
        for card, place in zip(meld.cards, meld.stands_for(rules) or (), strict=True)
        if rules.is_wild(card)
    ]
    wilds = ngettext(
        "The wild card stands for %(cards)s.",
        "The wild cards stand for %(cards)s.",
        len(meant),
        cards=listed(meant),
    )
    return f"{said} {wilds}" if meant else said

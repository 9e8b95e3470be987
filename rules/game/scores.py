"""One player's score for one round."""

from dataclasses import dataclass
from functools import lru_cache

from rules.cards.card import MAX_HAND, Card, Cards, Rank
from rules.errors import Doubtful, Illegal, require
from rules.language import _, figure, number
from rules.referee import judge_rumino
from rules.referee.pack import check_pack, copies
from rules.variants.ruleset import Call, Ruleset

MAX_POINTS = 2000
MAX_DEADWOOD = 70
MAX_ANY_SCORE = 9999


@dataclass(frozen=True, slots=True)
class Score:
    points: int
    call: Call | None = None
    cards: Cards = ()
    # What it costs depends on the other scores, so the standings fill in the points.
    sat_out: bool = False
    # The rules do not allow it, and the table has kept it all the same.
    kept: bool = False
    # At their own pace, whether the player went down. None until it is known.
    down: bool | None = None

    def __str__(self) -> str:
        if self.sat_out:
            # Translators: in place of a score, after a name.
            return _("sits out")
        if self.call is Call.RUMINO:
            return "Rumino"
        if self.call is Call.KNOCK:
            return _("%(points)s (knock)", points=figure(self.points))
        return f"{figure(self.points)} (gin)" if self.call else figure(self.points)

    def ended_round(self, rules: Ruleset) -> bool:
        """Cards that are worth nothing score 0 too, but whoever holds them did not go out."""
        if rules.calls or not rules.has_cards:
            return self.call is not None
        return not (self.points or self.cards or self.sat_out)

    def in_words(self, rules: Ruleset) -> str:
        is_worthless = self.cards and not self.points and not rules.calls
        return _("0 with cards left") if is_worthless else str(self)


WENT_OUT = Score(0)
SITS_OUT = Score(0, sat_out=True)


def agree(one: Score | None, other: Score | None) -> bool:
    """Whether two entries say the same, however they were counted."""
    if one is None or other is None:
        return one is other
    return (one.points, one.call, one.sat_out) == (other.points, other.call, other.sat_out)


def stated(points: int, rules: Ruleset, call: Call | None = None, cards: Cards = ()) -> Score:
    """The figure decides the call: ending a round on 0 is gin, and on more is a knock."""
    if call is None:
        return Score(points, None, cards)
    if call is Call.RUMINO and points == 0:
        return Score(0, call, cards)
    if points in (0, -rules.gin_bonus):
        return Score(-rules.gin_bonus, Call.GIN, cards)
    return Score(points, Call.KNOCK, cards)


def counted(cards: Cards, rules: Ruleset, call: Call | None = None) -> Score:
    """Loose cards are added up. A whole Rumino hand is arranged for its least deadwood."""
    if not is_whole_hand(cards, rules):
        return stated(sum(map(rules.points, cards)), rules, call, cards)
    verdict = judge_rumino(cards, rules)
    kept = list(cards)
    if verdict.discard is not None:
        kept.remove(verdict.discard)
    if call is not None:
        call = Call.RUMINO if verdict.kind == Call.RUMINO else Call.KNOCK
    return stated(verdict.points, rules, call, tuple(kept))


def is_whole_hand(cards: Cards, rules: Ruleset) -> bool:
    with_courts = all(card.court is not None or card.is_wild for card in cards)
    return rules.hand_size is not None and len(cards) >= rules.hand_size and with_courts


def holds_rumino(score: Score, rules: Ruleset) -> bool:
    is_candidate = score.points == 0 and is_whole_hand(score.cards, rules)
    return is_candidate and judge_rumino(score.cards, rules).kind == Call.RUMINO


@lru_cache(maxsize=32)
def most_points(rules: Ruleset) -> int:
    """More than usual where the dearest hand of the largest pack is worth more."""
    if not rules.has_cards:
        return MAX_ANY_SCORE
    if rules.hand_size:
        return max(MAX_DEADWOOD, rules.hand_size * max(rules.card_points))
    cards, decks = map(Card, (*rules.ranks, Rank.WILD)), max(rules.pack.decks)
    pack = sorted(rules.points(card) for card in cards for __ in range(copies(card, rules, decks)))
    return max(MAX_POINTS, sum(pack[-MAX_HAND:]))


def check_score(score: Score, rules: Ruleset, decks: int) -> None:
    """Raises `Doubtful` for a score that the table may keep, and `Illegal` for any other fault."""
    if score.sat_out:
        require(score == SITS_OUT)
        return
    if score.cards:
        _check_cards(score, rules, decks)
    if score.call is not None:
        require(score.call in rules.calls and agree(score, stated(score.points, rules, score.call)))
    if abs(score.points) > (most := most_points(rules)) and score.call is not Call.GIN:
        raise Illegal(_("A round's score is at most %(most)s points.", most=number(most)))
    if not score.kept and (reason := why_unlikely(score, rules)):
        raise Doubtful(reason)


def why_unlikely(score: Score, rules: Ruleset) -> str:
    if score.points < 0 and rules.has_cards and score.call is not Call.GIN:
        return _("No hand is worth less than 0, so %(score)s is not a usual score.", score=score)
    if score.points % rules.score_step and score.call is not Call.GIN:
        return _("Every card counts in fives, so %(score)s is not a usual score.", score=score)
    return ""


def _check_cards(score: Score, rules: Ruleset, decks: int) -> None:
    if not rules.has_cards:
        raise Illegal(_("Baashek does not know this game's cards. Give the total."))
    most = rules.hand_size or MAX_HAND
    if len(score.cards) > most:
        raise Illegal(_("A hand has at most %(most)s cards.", most=most))
    check_pack(score.cards, rules, decks)
    right = counted(score.cards, rules, score.call)
    if not agree(score, right) or score.cards != right.cards:
        raise Illegal(_("Those cards score %(right)s, not %(score)s.", right=right, score=score))

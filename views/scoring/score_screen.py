"""The score screen of both scoring and correcting: as a page, or as JSON for its keypad."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from flask import Response, jsonify, url_for

from rules.cards.card import Card, Cards, Court, Rank
from rules.cards.faces import Faces
from rules.errors import Doubtful, Refused
from rules.game.events.scoring import Disputed, not_down
from rules.game.scores import WENT_OUT, Score, counted, most_points, stated
from rules.game.state import Game
from rules.language import Lazy, _, figure, spoken
from rules.names import isolated
from rules.reading import SeveralReadings, say_count, write_count
from rules.variants.ruleset import Call, Ruleset
from rules.wording.previews import Preview, round_preview
from views.scoring.score_form import OfOldDeal, ScoresForm, token
from views.shared.current import wants_json
from views.shared.guards import csrf
from views.shared.pages import go_to, page
from views.shared.visit import visit

# Translators: in place of a score that is not entered, as in "Ann 20 and Bo blank".
BLANK = Lazy("blank")


@dataclass
class ScoreScreen:
    number: int
    form: ScoresForm
    scores: Mapping[int, Score]
    correcting: bool = False
    preview: Preview = field(default_factory=Preview)
    # The seats whose entries are now stored, with what was stored.
    accepted: dict[int, str] = field(default_factory=dict)
    # Why Save was refused.
    refusal: str = ""
    closed: bool = False
    # Said when entries arrive for a round that has closed with other scores.
    late: str = ""

    def answer(self) -> Response:
        state, game = self.state(), visit().game
        if wants_json():
            return jsonify(state)
        if self.closed:
            return go_to(state["wayOut"])
        rules = as_in_round(game, self.number).rules
        return page("scoring/score.html", screen=self, round=state, game=game, rules=rules)

    def state(self) -> dict[str, Any]:
        """A `Round` of static/js/score/types.d.ts."""
        game, number, correcting = visit().game, self.number, self.correcting
        rules, refusals = as_in_round(game, number).rules, self.form.refusals
        correction = url_for("correction.show", number=number)
        down = () if correcting else game.play.down
        seen_down = [seat for seat in down if self.scores.get(seat, WENT_OUT).down is None]
        # A kept 12 suggests that this family counts its cards otherwise.
        kept = [score.points for score in self.scores.values() if score.kept and not correcting]
        is_odd = any(points % rules.score_step for points in kept)
        back = number if correcting else "score"
        return {
            "address": correction if correcting else url_for("score.show", number=number),
            "moment": visit().moment,
            "csrf": csrf(),
            "game": {"id": visit().row.uid, "title": str(game.rules.title)},
            "number": number,
            "redeals": game.play.redeals if number == game.play.number else None,
            "openNumber": game.play.number,
            "isUnderWay": game.is_under_way,
            "correcting": correcting,
            "seats": list(self.form.seats) if correcting else game.playing,
            "players": {seat: self._player(game, seat) for seat in game.order},
            "scores": {seat: score_fields(game, score) for seat, score in self.scores.items()},
            "keys": _keys(rules, spoken.get().code),
            "seenDown": seen_down if game.rules.own_pace else None,
            "penalty": url_for("adjustments.give", round=number, back=back),
            "cardValues": url_for("game_rules.play", back="score") if is_odd else "",
            "preview": vars(self.preview),
            "closed": self.closed,
            "correction": correction if number < game.play.number else None,
            "wayOut": url_for("sheet.show" if correcting and not game.is_over else "table.show"),
            "accepted": self.accepted,
            "errors": {seat: refusal_fields(self.form.game, why) for seat, why in refusals.items()},
            "refusal": self.refusal,
            "late": self.late,
        }

    def _player(self, game: Game, seat: int) -> dict[str, object]:
        total, short = game.total(seat), isolated(game.short_names[seat])
        left = game.rules.limit - total
        hint, warning = _("Has %(total)s.", total=figure(total)) if total else "", ""
        if self.correcting and game.rules.own_pace:
            hint = _("Tap the right score, or the same one to change who went down.")
        elif self.correcting:
            hint = _("Tap the right score.")
        elif game.rules.eliminates and 0 < left * 3 <= game.rules.limit:
            warning = _("%(points)s more and %(name)s is eliminated.", points=left, name=short)
        elif game.rules.has_limit and not game.rules.has_cards and left > 0:
            hint = " ".join([hint, _("%(points)s more ends the game.", points=left)]).lstrip()
        words = {"name": game.names[seat], "short": short, "hint": hint, "warning": warning}
        return words | visit().looks[seat]._asdict()


def open_round(game: Game) -> dict[str, object]:
    """What the table carries, so that the score screen opens with no request."""
    entries = game.entries
    preview = preview_with(game, {}) if entries else Preview()
    return ScoreScreen(game.play.number, ScoresForm(game, {}), entries, preview=preview).state()


def preview_with(game: Game, scores: Mapping[int, Score]) -> Preview:
    """What saving would do, were these scores entered too, and nobody else marked as down."""
    game = game.with_play(entries={**game.entries, **scores})
    return round_preview(game.with_play(entries=game.entries | not_down(game)))


def as_in_round(game: Game, number: int) -> Game:
    """For counting cards at the values that they had then."""
    return replace(game, rules=game.rules_in(max(number, 1)))


def refusal_fields(game: Game, refusal: Refused) -> dict[str, object]:
    fields: dict[str, object] = {"message": str(refusal)}
    if isinstance(refusal, Doubtful):
        fields["mayKeep"] = True
    if isinstance(refusal, OfOldDeal):
        fields["isOfOldDeal"] = True
    if isinstance(refusal, Disputed):
        theirs, mine = (str(score or BLANK) for score in (refusal.theirs, refusal.mine))
        fields["dispute"] = {"theirs": theirs, "mine": mine, "token": token(refusal.theirs)}
    if isinstance(refusal, SeveralReadings):
        fields["counts"] = [_count(game.rules, cards) for cards in refusal.readings]
    return fields


def _count(rules: Ruleset, cards: Cards) -> dict[str, str]:
    return {
        "cards": write_count(cards, rules.faces),
        "points": figure(counted(cards, rules).points),
        "words": say_count(cards, rules.faces),
    }


def score_fields(game: Game, score: Score) -> dict[str, object]:
    return {
        "points": _("sits out") if score.sat_out else figure(score.points),
        "sitsOut": score.sat_out,
        "call": score.call or "",
        "cards": write_count(score.cards, game.rules.faces),
        "token": token(score),
        "down": score.down,
    }


@lru_cache(maxsize=32)
def _keys(rules: Ruleset, language: str) -> dict[str, object]:
    cards = [Card(rank) for rank in (*rules.ranks, Rank.WILD) if rules.has_cards]
    suited = [Card(rank, court) for rank in rules.ranks for court in Court]
    (other,) = set(Faces) - {rules.faces}
    by_itself = (call for call in rules.calls if call is not Call.KNOCK)
    return {
        "faces": rules.faces,
        "drawnFor": f"{rules.faces} {rules.card_points} {language}",
        "cardPoints": {rules.faces.write(card): rules.points(card) for card in cards},
        "respelled": {other.write(card): rules.faces.write(card) for card in cards + suited},
        "calls": {call: figure(stated(0, rules, call).points) for call in by_itself},
        "handSize": rules.hand_size,
        "step": rules.score_step,
        "asksBelowZero": rules.has_cards and not rules.calls,
        "most": most_points(rules),
    }

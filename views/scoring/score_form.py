"""A round's scores as a form. The keypad and the plain page send the same fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from flask import abort, request
from wtforms import BooleanField, HiddenField, SelectField, StringField

from rules.cards.card import Cards
from rules.cards.faces import Faces
from rules.errors import Illegal, Outdated, Refused, Unreadable
from rules.game.events import Entry
from rules.game.events.scoring import Disputed
from rules.game.scores import SITS_OUT, Score, agree, counted, stated, why_unlikely
from rules.game.state import Game
from rules.language import Lazy, _
from rules.reading import read_count, write_count
from rules.reading.said_round import read_round
from rules.reading.saying import written_words
from rules.variants.ruleset import Call, Ruleset
from views.shared.current import wants_json
from views.shared.forms import Number, PageForm

_SITS_OUT_TOKEN = "sits out"
_CALLS = {"": Lazy("No"), "knock": Lazy("Knock"), "gin": "Gin", "rumino": "Rumino"}
_WENT_DOWN: dict[str | None, bool] = {"yes": True, "no": False}


class OfOldDeal(Outdated):
    """A score that waited on a phone, or in a stale page, while the round was dealt again."""


def token(score: Score | None) -> str:
    """What a phone sends back to say which score it was showing."""
    if score is None:
        return ""
    return _SITS_OUT_TOKEN if score.sat_out else f"{score.points}:{score.call or ''}"


def _from_token(text: str) -> Score | None:
    if text == _SITS_OUT_TOKEN:
        return SITS_OUT
    points, __, call = text.partition(":")
    try:
        return Score(int(points[:9]), Call(call) if call else None)
    except ValueError:
        return None


class _Sum(Number):
    """Takes `45+25` too."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        terms = re.split("[+＋]", valuelist[0]) if valuelist else []
        figures = []
        for term in [*filter(str.strip, terms)] or filter(str.strip, valuelist[:1]):
            super().process_formdata([term])
            figures.append(self.number)
        if valuelist:
            self.data = sum(figures) if figures else None


class ScoreForm(PageForm):
    points = _Sum(Lazy("Points"), optional=True)
    cards = StringField(Lazy("Or the cards left"))
    call = SelectField(Lazy("Ended the round"), choices=_CALLS, default="")
    sits_out = BooleanField()
    seen = HiddenField()
    redeals = HiddenField()
    # A K is a king or a Knight, and another phone may have changed the faces meanwhile.
    faces = HiddenField()
    # The cards that the plain page pictured.
    pictured = HiddenField()
    # The points that Keep it was tapped for, so that it keeps no other figure.
    kept = HiddenField()
    down = HiddenField()

    def show(self, score: Score | None, rules: Ruleset) -> None:
        """In place of whatever was sent."""
        filled: dict[str, object] = {"seen": token(score), "sits_out": score == SITS_OUT}
        if score and not score.sat_out:
            cards = write_count(score.cards, rules.faces)
            filled |= {"points": score.points, "cards": cards, "pictured": cards}
            filled |= {"call": score.call or "", "down": "yes" if score.down else ""}
        for each in self:
            each.raw_data = None
        self.process(data=filled)

    def _cards(self, game: Game) -> Cards:
        if not game.rules.has_cards:
            return ()
        faces = next((each for each in Faces if each == self.faces.data), game.rules.faces)
        rules = replace(game.rules, faces=faces)
        # The keypad sends only cards that it has shown.
        written = None if wants_json() else written_words(self.pictured.data or "", faces)
        cards = read_count(self.cards.data or "", rules, game.decks, written).cards
        if faces is not game.rules.faces:
            self.cards.data = write_count(cards, game.rules.faces)
        return cards

    def score(self, game: Game, stored: Score | None) -> Score | None:
        score = self._figure(game, stored)
        if score is None or score.sat_out:
            return score
        kept = self.kept.data == str(score.points) and bool(why_unlikely(score, game.rules))
        down = _WENT_DOWN.get(self.down.data) if game.rules.own_pace else None
        return replace(score, kept=kept, down=down)

    def _figure(self, game: Game, stored: Score | None) -> Score | None:
        if not self.validate():
            raise Unreadable(self.points.errors[0]) if self.points.errors else abort(400)
        rules, points = game.rules, self.points.data
        is_given = points is not None or self.cards.data or self.call.data
        # A figure typed for someone who was sitting out is meant, whatever the box still says.
        if self.sits_out.data and not (is_given and stored == SITS_OUT):
            return SITS_OUT
        call = Call(self.call.data) if self.call.data else None
        cards = self._cards(game)
        if not cards:
            if points is None and call is Call.KNOCK:
                raise Illegal(_("A knock needs its deadwood."))
            return stated(points or 0, rules, call) if call or points is not None else None
        by_cards = counted(cards, rules, call)
        # The plain page is filled with both, and whichever was changed is meant.
        if points is None or points == by_cards.points:
            return by_cards
        if stored and cards == stored.cards:
            return stated(points, rules, call)
        if stored and points == stored.points:
            return by_cards
        raise Illegal(
            _("Those cards score %(score)s. Clear either the cards or the points.", score=by_cards)
        )


@dataclass
class ScoresForm:
    """One `ScoreForm` a seat, and what became of each entry that was sent."""

    game: Game
    seats: dict[int, ScoreForm]
    entries: list[Entry] = field(default_factory=list)
    refusals: dict[int, Refused] = field(default_factory=dict)
    # What the plain page has read from text. Nothing is stored until it has been shown.
    readings: dict[int, Score] = field(default_factory=dict)
    unused: list[Refused] = field(default_factory=list)

    @staticmethod
    def read(game: Game, seats: list[int], scores: Mapping[int, Score]) -> "ScoresForm":
        form = ScoresForm(game, {seat: ScoreForm(f"s{seat}") for seat in seats})
        for seat, part in form.seats.items():
            if seat in scores and part.seen.name not in request.form:
                part.show(scores[seat], game.rules)
        # In the order in which they were entered, so that Undo takes back the last one.
        seats_by_field = {part.seen.name: seat for seat, part in form.seats.items()}
        for name in filter(seats_by_field.__contains__, request.form):
            form._read_seat(seats_by_field[name], scores.get(seats_by_field[name]))
        return form

    def _read_seat(self, seat: int, stored: Score | None) -> None:
        part = self.seats[seat]
        try:
            entry = Entry(seat, part.score(self.game, stored), _from_token(part.seen.data or ""))
        except Refused as refusal:
            self.refuse(seat, refusal)
            return
        # The keypad sends only what was entered, but the plain page sends every seat.
        says_down = entry.score and entry.score.down not in (None, stored and stored.down)
        is_changed = entry.changes_cards(stored) or not agree(entry.score, entry.replaces)
        if wants_json() or is_changed or says_down:
            self.entries.append(entry)
        if entry.score and entry.changes_cards(stored) and not wants_json():
            cards = write_count(entry.score.cards, self.game.rules.faces)
            if cards not in ("", part.pictured.data):
                self.readings[seat], part.pictured.data = entry.score, cards

    def fill_from(self, sentence: str) -> None:
        said = read_round(sentence, self.game, list(self.seats))
        self.readings, self.unused = said.scores, said.faults
        for seat, score in said.scores.items():
            self.seats[seat].show(score, self.game.rules)
            self.mark_seen(seat, self.game.entries.get(seat))

    def catch_up(self, scores: Mapping[int, Score]) -> None:
        """A seat that this page left alone shows what other phones have entered."""
        touched = {*self.refusals, *self.readings, *(entry.seat for entry in self.entries)}
        for seat in self.seats.keys() - touched:
            self.seats[seat].show(scores.get(seat), self.game.rules)

    def check_deal(self, seat: int, game: Game) -> None:
        if self.seats[seat].redeals.data != str(game.play.redeals):
            raise OfOldDeal(_("The round was dealt again. Is this score from the new deal?"))

    def refuse(self, seat: int, refusal: Refused) -> None:
        self.refusals[seat] = refusal
        self.seats[seat].points.errors = [str(refusal)]
        if isinstance(refusal, Disputed):
            # Now that both are shown, sending the page again is a choice.
            self.mark_seen(seat, refusal.theirs)

    def mark_seen(self, seat: int, score: Score | None) -> None:
        self.seats[seat].seen.data = token(score)

"""Entering scores, closing a round, and correcting one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from rules.errors import AlreadyDone, Doubtful, Illegal, Outdated, Refused
from rules.game.arrivals import Timing, dealt_in, read_again
from rules.game.events.base import Action
from rules.game.scores import WENT_OUT, Score, agree, check_score, holds_rumino
from rules.game.sheet import Round, rumino_among
from rules.game.standings import RoundRow
from rules.game.state import Game, Play
from rules.language import _
from rules.variants.ruleset import MAX_ROUNDS, Call, Ruleset


class Disputed(Outdated):
    """Two phones gave different entries for one score."""

    def __init__(self, game: Game, seat: int, theirs: Score | None, mine: Score | None) -> None:
        question = _(
            "Another phone has %(theirs)s for %(name)s, and this one has %(mine)s. Which is right?",
            name=game.name(seat),
            theirs=theirs or _("no score"),
            mine=mine or _("no score"),
        )
        super().__init__(question, seat)
        self.theirs, self.mine = theirs, mine


class Unfinished(Illegal):
    """A score is still blank, which is never zero, or it is not known who moves on."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A seat's new score, and the one that the phone showed before it."""

    seat: int
    score: Score | None
    replaces: Score | None = None

    def changes(self, scores: Mapping[int, Score]) -> bool:
        stored = scores.get(self.seat)
        says_down = self.score and stored and self.score.down not in (None, stored.down)
        return bool(says_down) or self.changes_cards(stored) or not agree(self.score, stored)

    def only_says_down(self, scores: Mapping[int, Score]) -> bool:
        stored = scores.get(self.seat)
        return self.changes(scores) and agree(self.score, stored) and not self.changes_cards(stored)

    def changes_cards(self, stored: Score | None) -> bool:
        """A total alone says nothing about the cards, but going out says that there are none."""
        if self.score == WENT_OUT:
            return agree(stored, WENT_OUT) and bool(stored and stored.cards)
        cards = self.score.cards if self.score else ()
        return bool(cards) and (stored is None or cards != stored.cards)

    def check(self, game: Game, number: int, scores: Mapping[int, Score]) -> None:
        try:
            if self.score is not None:
                check_score(self._merged(scores), game.rules_in(number), game.decks)
        except Refused as refusal:
            refusal.seat = self.seat
            raise
        stored = scores.get(self.seat)
        if not agree(stored, self.replaces) and not agree(stored, self.score):
            raise Disputed(game, self.seat, stored, self.score)

    def onto(self, scores: Mapping[int, Score]) -> dict[int, Score]:
        others = {seat: score for seat, score in scores.items() if seat != self.seat}
        return others if self.score is None else {**others, self.seat: self._merged(scores)}

    def _merged(self, scores: Mapping[int, Score]) -> Score:
        """What the table has already answered about this seat is not asked again."""
        new, old = self.score, scores.get(self.seat)
        assert new is not None
        if old is None or new.sat_out:
            return new
        kept = new.kept or (old.kept and agree(old, new))
        return replace(new, kept=kept, down=old.down if new.down is None else new.down)


@dataclass(frozen=True, slots=True)
class ScoreEntered(Action):
    round: int
    entry: Entry

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        if self.round > MAX_ROUNDS:
            raise Illegal(
                _("A game has at most %(most)s rounds. Stop it from the menu.", most=MAX_ROUNDS)
            )
        game.require_playing(self.entry.seat)
        if not self.entry.changes(game.play.entries):
            raise AlreadyDone
        self.entry.check(game, self.round, game.play.entries)

    def apply(self, game: Game) -> Game:
        return game.with_play(entries=self.entry.onto(game.play.entries))

    def tell(self, game: Game) -> str:
        score = self.entry.score
        if not score or not score.cards or self.entry.only_says_down(game.entries):
            return self.label(game)
        cards = ", ".join(map(game.rules.faces.say, score.cards))
        return f"{self.label(game)} " + _("Cards: %(cards)s.", cards=cards)

    def label(self, game: Game) -> str:
        score, blanks = self.entry.score, {"name": game.name(self.entry.seat), "round": self.round}
        if score is None:
            return _("%(name)s's score for round %(round)s was cleared.", **blanks)
        if score.sat_out:
            return _("%(name)s sits out round %(round)s.", **blanks)
        if self.entry.only_says_down(game.entries):
            return _whether_down(game, self.entry)
        return _("%(name)s scored %(score)s in round %(round)s.", score=score, **blanks)


@dataclass(frozen=True, slots=True)
class RoundScored(Action):
    round: int
    as_it_lies: bool = False

    def check(self, game: Game) -> None:
        if 1 <= self.round < game.play.number:
            raise AlreadyDone
        game.require_open(self.round)
        check_round(game, scores_to_save(game), game.playing, self.as_it_lies)

    def apply(self, game: Game) -> Game:
        scores, dealer = scores_to_save(game), game.dealer
        odd = doubt(game, scores) is not None
        played = Round(
            self.round, dealer, scores, odd, game.play.za_ne_cards, game.rules.card_points
        )
        play = Play(self.round + 1, last_dealer=dealer, arrivals=game.play.arrivals)
        saved = replace(game.with_line(played), play=play)
        return saved if saved.is_over else dealt_in(saved, saved.waiting)

    def tell(self, game: Game) -> str:
        scores = ", ".join(f"{game.name(seat)} {score}" for seat, score in game.entries.items())
        return _("Round %(round)s was saved: %(scores)s.", round=self.round, scores=scores)

    def label(self, game: Game) -> str:
        return _("Round %(round)s was saved.", round=self.round)


@dataclass(frozen=True, slots=True)
class RoundCorrected(Action):
    round: int
    entries: tuple[Entry, ...]
    as_it_lies: bool = False
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        game.require_saved(self.round)
        row = game.standings.rounds[self.round - 1]
        seats = seats_to_correct(game, row)
        for entry in self.entries:
            game.require_seat(entry.seat)
            if entry.seat not in seats:
                name = game.name(entry.seat)
                raise Illegal(_("%(name)s did not play that round.", name=name), entry.seat)
            entry.check(game, self.round, row.round.scores)
        if not any(entry.changes(row.round.scores) for entry in self.entries):
            raise AlreadyDone
        scores = self.scores(game)
        asked_before = doubt(game, scores) == doubt(game, row.round.scores)
        check_round(game, scores, seats, self.as_it_lies or asked_before)

    def apply(self, game: Game) -> Game:
        old = game.standings.rounds[self.round - 1].round
        scores = self.scores(game)
        new = replace(old, scores=scores, as_it_lies=doubt(game, scores) is not None)
        lines = tuple(new if line is old else line for line in game.lines)
        kept = self.timing.keeping_the_deal(game)
        return read_again(game, replace(kept, lines=lines), self.timing)

    def scores(self, game: Game) -> Mapping[int, Score]:
        """As they are once corrected."""
        scores = game.standings.rounds[self.round - 1].round.scores
        for entry in self.entries:
            scores = entry.onto(scores)
        return scores

    def tell(self, game: Game) -> str:
        return f"{self.label(game)} {self.changes(game)}"

    def label(self, game: Game) -> str:
        return _("Round %(round)s was corrected.", round=self.round)

    def changes(self, game: Game) -> str:
        old = game.standings.rounds[self.round - 1].round.scores
        return " ".join(_change(game, entry, old) for entry in self.entries)


def _change(game: Game, entry: Entry, scores: Mapping[int, Score]) -> str:
    if entry.only_says_down(scores):
        return _whether_down(game, entry)
    both = scores.get(entry.seat), entry.score
    old, new = (score.in_words(game.rules) if score else _("no score") for score in both)
    # Translators: a corrected score.
    return _("%(name)s from %(old)s to %(new)s.", name=game.name(entry.seat), old=old, new=new)


def _whether_down(game: Game, entry: Entry) -> str:
    if entry.score and entry.score.down:
        return _("%(name)s went down.", name=game.name(entry.seat))
    return _("%(name)s did not go down.", name=game.name(entry.seat))


def scores_to_save(game: Game) -> dict[int, Score]:
    """At their own pace, whoever was seen to go down need not be asked."""
    seen = game.play.down.intersection(game.holding_cards) if game.rules.own_pace else ()
    return {
        seat: replace(score, down=True) if seat in seen and score.down is None else score
        for seat, score in game.entries.items()
    }


def seats_to_ask(rules: Ruleset, scores: Mapping[int, Score]) -> list[int]:
    """Those of whom it is not known whether they went down."""
    unknown = [seat for seat, score in scores.items() if score.down is None and not score.sat_out]
    return [seat for seat in unknown if rules.own_pace and not scores[seat].ended_round(rules)]


def not_down(game: Game) -> dict[int, Score]:
    """The scores that are still to be asked about, as they are if the answer is no."""
    scores = scores_to_save(game)
    return {seat: replace(scores[seat], down=False) for seat in seats_to_ask(game.rules, scores)}


def seats_to_correct(game: Game, row: RoundRow) -> list[int]:
    """A Rumino leaves the other seats blank, and they need scores if it is taken back."""
    blank = row.playing if row.round.rumino_by is not None else ()
    return [seat for seat in game.order if seat in row.round.scores or seat in blank]


def check_round(
    game: Game, scores: Mapping[int, Score], seats: Collection[int], as_it_lies: bool
) -> None:
    ruminos = [seat for seat, score in scores.items() if score.call is Call.RUMINO]
    if len(ruminos) > 1:
        names = game.name_all(ruminos)
        raise Illegal(_("Only one Rumino can win, but %(names)s each have one.", names=names))
    sitting_out = [seat for seat, score in scores.items() if score.sat_out]
    if sitting_out and len(seats) - len(sitting_out) < 2:
        raise Illegal(_("At least two players play each round. Tap a name to change it."))
    missing = [seat for seat in seats if seat not in scores]
    if missing and rumino_among(scores) is None:
        raise Unfinished(_("Still to score: %(names)s.", names=game.name_all(missing)), missing[0])
    if unknown := seats_to_ask(game.rules, scores):
        raise Unfinished(_("Who went down?"), unknown[0])
    if not as_it_lies and (reason := doubt(game, scores)):
        raise Doubtful(reason.tell(game))


@dataclass(frozen=True)
class Doubt:
    """With nothing in it, nobody ended the round."""

    enders: frozenset[int] = frozenset()
    seat: int | None = None
    # The knock that is too high. With none, the seat holds a Rumino that was not called.
    knocked_on: int | None = None

    def tell(self, game: Game) -> str:
        rules = game.rules
        if self.enders:
            names = game.name_all([seat for seat in game.order if seat in self.enders])
            only_one = rules.words.only_one_ends.fill(names=names)
            advice = _("If a hand is worth 0, count its cards.")
            return f"{only_one} {advice}" if 0 in rules.card_points else only_one
        if self.seat is None:
            return str(rules.words.nobody_ended)
        if self.knocked_on is None:
            return _(
                "%(name)s's cards are a Rumino. If %(name)s called it, change who ended the round.",
                name=game.name(self.seat),
            )
        return _(
            "%(name)s knocked on %(points)s, but a knock needs %(most)s or fewer.",
            name=game.name(self.seat),
            points=self.knocked_on,
            most=rules.knock_at,
        )


def doubt(game: Game, scores: Mapping[int, Score]) -> Doubt | None:
    """Why the table should look again before this round is saved, if it should."""
    rules = game.rules
    enders = frozenset(seat for seat, score in scores.items() if score.ended_round(rules))
    # A negative that was kept is usually a bonus for going out.
    if rules.has_cards and not enders and all(score.points >= 0 for score in scores.values()):
        return Doubt()
    if len(enders) > 1:
        return Doubt(enders)
    for seat, score in scores.items():
        if score.call is Call.KNOCK and score.points > rules.knock_at:
            return Doubt(seat=seat, knocked_on=score.points)
        if score.call is None and holds_rumino(score, rules):
            return Doubt(seat=seat)
    return None

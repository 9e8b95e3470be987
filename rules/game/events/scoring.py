"""Entering scores, closing a round, and correcting one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from rules.errors import AlreadyDone, Doubtful, Illegal, Outdated, Refused
from rules.game.arrivals import Timing, dealt_in, read_again
from rules.game.events.base import Action
from rules.game.scores import WENT_OUT, Score, agree, check_score, holds_rumino
from rules.game.sheet import Round, rumino_among
from rules.game.standings import RoundRow
from rules.game.state import Game, Play
from rules.variants.ruleset import MAX_ROUNDS, Call, Ruleset


class Disputed(Outdated):
    """Two phones gave different entries for one score."""

    def __init__(self, game: Game, seat: int, theirs: Score | None, mine: Score | None) -> None:
        super().__init__(
            f"Another phone has {theirs or 'no score'} for {game.name(seat)}, "
            f"and this one has {mine or 'no score'}. Which is right?",
            seat,
        )
        self.theirs, self.mine = theirs, mine


class Unfinished(Illegal):
    """Someone's score is still blank, and blank is never zero."""


class WhoWentDown(Unfinished):
    """At their own pace a round needs to know who moves on."""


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
            raise Illegal(f"A game has at most {MAX_ROUNDS} rounds. Stop it from the menu.")
        game.require_playing(self.entry.seat)
        if not self.entry.changes(game.play.entries):
            raise AlreadyDone("That score is already entered.")
        self.entry.check(game, self.round, game.play.entries)

    def apply(self, game: Game) -> Game:
        return game.with_play(entries=self.entry.onto(game.play.entries))

    def label(self, game: Game) -> str:
        name, score = game.name(self.entry.seat), self.entry.score
        if score and score.sat_out:
            return f"{name} sitting out"
        if self.entry.only_says_down(game.entries):
            return f"whether {name} went down"
        return f"{name}'s {score or 'cleared score'}"

    def tell(self, game: Game) -> str:
        name, score = game.name(self.entry.seat), self.entry.score
        if score is None:
            return f"{name}'s score for round {self.round} was cleared."
        if score.sat_out:
            return f"{name} sits out round {self.round}."
        if self.entry.only_says_down(game.entries):
            return f"{_whether_down(game, self.entry)} in round {self.round}."
        held = f" ({', '.join(map(game.rules.faces.say, score.cards))})" if score.cards else ""
        return f"{name} scored {score} in round {self.round}{held}."


@dataclass(frozen=True, slots=True)
class RoundScored(Action):
    round: int
    as_it_lies: bool = False

    def check(self, game: Game) -> None:
        if 1 <= self.round < game.play.number:
            raise AlreadyDone(f"Round {self.round} is already saved.")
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

    def label(self, game: Game) -> str:
        return f"saving round {self.round}"

    def tell(self, game: Game) -> str:
        scores = ", ".join(f"{game.name(seat)} {score}" for seat, score in game.entries.items())
        return f"Round {self.round} was saved: {scores}."


@dataclass(frozen=True, slots=True)
class RoundCorrected(Action):
    round: int
    entries: tuple[Entry, ...]
    as_it_lies: bool = False
    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        if not 1 <= self.round < game.play.number:
            raise Outdated(f"Round {self.round} is not saved, so it cannot be corrected.")
        row = game.standings.rounds[self.round - 1]
        seats = seats_to_correct(game, row)
        for entry in self.entries:
            game.require_seat(entry.seat)
            if entry.seat not in seats:
                raise Illegal(f"{game.name(entry.seat)} did not play that round.", entry.seat)
            entry.check(game, self.round, row.round.scores)
        if not any(entry.changes(row.round.scores) for entry in self.entries):
            raise AlreadyDone("Nothing is changed yet.")
        scores = self._scores(row.round)
        asked_before = doubt(game, scores) == doubt(game, row.round.scores)
        check_round(game, scores, seats, self.as_it_lies or asked_before)

    def apply(self, game: Game) -> Game:
        old = game.standings.rounds[self.round - 1].round
        scores = self._scores(old)
        new = replace(old, scores=scores, as_it_lies=doubt(game, scores) is not None)
        lines = tuple(new if line is old else line for line in game.lines)
        kept = self.timing.keeping_the_deal(game)
        return read_again(game, replace(kept, lines=lines), self.timing)

    def _scores(self, old: Round) -> Mapping[int, Score]:
        scores = old.scores
        for entry in self.entries:
            scores = entry.onto(scores)
        return scores

    def label(self, game: Game) -> str:
        return f"the correction of round {self.round}"

    def tell(self, game: Game) -> str:
        return f"Round {self.round} was corrected: {self.changes(game)}."

    def changes(self, game: Game) -> str:
        old = game.standings.rounds[self.round - 1].round.scores

        def said(score: Score | None) -> str:
            return score.in_words(game.rules) if score else "blank"

        return ", ".join(
            _whether_down(game, e)
            if e.only_says_down(old)
            else f"{game.name(e.seat)} from {said(old.get(e.seat))} to {said(e.score)}"
            for e in self.entries
        )


def _whether_down(game: Game, entry: Entry) -> str:
    name = game.name(entry.seat)
    return f"{name} went down" if entry.score and entry.score.down else f"{name} did not go down"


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
        raise Illegal(f"Only one Rumino can win, but {game.name_all(ruminos)} each have one.")
    sitting_out = [seat for seat, score in scores.items() if score.sat_out]
    if sitting_out and len(seats) - len(sitting_out) < 2:
        raise Illegal("At least two players play each round. Tap a name to change it.")
    missing = [seat for seat in seats if seat not in scores]
    if missing and rumino_among(scores) is None:
        raise Unfinished(f"Still to score: {game.name_all(missing)}.", missing[0])
    if unknown := seats_to_ask(game.rules, scores):
        raise WhoWentDown("Who went down?", unknown[0])
    if not as_it_lies and (reason := doubt(game, scores)):
        raise Doubtful(reason.sentence)


@dataclass(frozen=True)
class Doubt:
    """Two doubts are the same if they are about the same thing, however they are worded."""

    sentence: str = field(compare=False)
    # With no seat, nobody ended the round.
    seat: int | None = None
    # The knock that is too high. With none, the seat holds a Rumino that was not called.
    knocked_on: int | None = None
    enders: frozenset[int] = frozenset()


def doubt(game: Game, scores: Mapping[int, Score]) -> Doubt | None:
    """Why the table should look again before this round is saved, if it should."""
    rules = game.rules
    enders = [seat for seat, score in scores.items() if score.ended_round(rules)]
    # A negative that was kept is usually a bonus for going out.
    if rules.has_cards and not enders and all(score.points >= 0 for score in scores.values()):
        return Doubt(rules.words.nobody_ended)
    if len(enders) > 1:
        only_one = f"Only one player can {rules.words.end_the_round}"
        advice = " If a hand is worth 0, count its cards." if 0 in rules.card_points else ""
        said = f"{only_one}, but {game.name_all(enders)} did.{advice}"
        return Doubt(said, enders=frozenset(enders))
    for seat, score in scores.items():
        if score.call is Call.KNOCK and score.points > rules.knock_at:
            knocked = f"{game.name(seat)} knocked on {score.points}"
            needs = f"a knock needs {rules.knock_at} or fewer"
            return Doubt(f"{knocked}, but {needs}.", seat, score.points)
        if score.call is None and holds_rumino(score, rules):
            name = game.name(seat)
            advice = f"If {name} called it, change who ended the round."
            return Doubt(f"{name}'s cards are a Rumino. {advice}", seat)
    return None

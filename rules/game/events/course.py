"""The course of a whole game: its start, its rules, stopping it and reopening it."""

from dataclasses import dataclass, fields, replace

from rules.cards.faces import Faces
from rules.errors import AlreadyDone, Illegal, require
from rules.game.arrivals import Timing, read_again
from rules.game.events.base import MAX_EVENTS, Action
from rules.game.sheet import Line, Move, Why
from rules.game.standings import AdjustmentRow, Fate, MoveRow, RoundRow, read_sheet
from rules.game.state import Deal, Game, Play, Stop
from rules.language import _, listed
from rules.names import check_name, check_text, isolated
from rules.referee.playable import own_rules_faults
from rules.variants.games import GAMES
from rules.variants.house_rules import HOUSE_RULES, check_ruleset
from rules.variants.ruleset import Ending, Often, Ruleset

MAX_NOTE = 280


@dataclass(frozen=True, slots=True)
class Started:
    """The first event of every log, and the only one with no game before it."""

    rules: Ruleset
    names: tuple[str, ...]
    dealer: int

    def check(self) -> None:
        check_ruleset(self.rules)
        title, players, size = self.rules.title, self.rules.players, len(self.names)
        if size not in players:
            blanks = {"game": title, "fewest": players[0], "most": players[-1], "size": size}
            wrong = _(
                "%(game)s is for %(fewest)s to %(most)s players, and you have %(size)s.", **blanks
            )
            raise Illegal(f"{wrong} {games_for(size)}".strip())
        if self.rules.has_cards and (faults := own_rules_faults(self.rules, size)):
            advice = _("Change %(game)s to suit these players.", game=title)
            raise Illegal(f"{faults[0].reason} {advice}")
        for seat, name in enumerate(self.names):
            check_name(name, self.names[:seat])
        require(self.dealer in range(size))

    def game(self) -> Game:
        size = len(self.names)
        return Game(
            rules=self.rules,
            names=self.names,
            order=tuple(range(size)),
            starters=size,
            decks=self.rules.decks(size),
            standings=read_sheet(size, (), self.rules),
            play=Play(1, chosen_dealer=self.dealer),
        )

    def tell(self) -> str:
        names = listed(map(isolated, self.names))
        return _("%(names)s began a game of %(game)s.", names=names, game=self.rules.title)


def games_for(players: int) -> str:
    """A sentence that names the games for so many, if there are any."""
    titles = [rules.title for rules in GAMES.values() if players in rules.players]
    games = listed(titles, "or")
    return _("For %(players)s, try %(games)s.", players=players, games=games) if games else ""


def rematch(game: Game) -> Started:
    """The same rules and seats, for those who are still here. The first deal moves on by one."""
    rounds, players = game.standings.rounds, game.standings.players
    first_dealer = rounds[0].round.dealer if rounds else game.dealer
    names: list[str] = []
    for seat in game.order:
        if players[seat].fate is not Fate.LEFT or game.waiting_as(game.names[seat]):
            names.append(game.names[seat])
        if seat == first_dealer:
            dealer = len(names)
        names += [each.name for each in game.waiting if each.name and each.seat == seat]
    return Started(game.rules, tuple(names), dealer % max(len(names), 1))


@dataclass(frozen=True, slots=True)
class RulesChanged(Action):
    """None leaves a rule as it is. A new limit applies to the whole sheet."""

    faces: Faces | None = None
    limit: int | None = None
    buy_back: bool | Often | None = None
    timing: Timing = Timing.AS_TRACKED
    ante: int | None = None
    buy_back_price: int | None = None

    def _rules(self, rules: Ruleset) -> Ruleset:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        del given["timing"]
        return replace(rules, **{name: value for name, value in given.items() if value is not None})

    def check(self, game: Game) -> None:
        if self._rules(game.rules) == game.rules:
            raise AlreadyDone
        check_ruleset(self._rules(game.rules))

    def apply(self, game: Game) -> Game:
        rules = self._rules(game.rules)
        is_reviewed = (rules.limit, rules.buy_back) != (game.rules.limit, game.rules.buy_back)
        changed = replace(self.timing.keeping_the_deal(game), rules=rules)
        changed = replace(changed, limit_was_reviewed=game.limit_was_reviewed or is_reviewed)
        if rules.limit < game.rules.limit and self.timing is not Timing.BETWEEN_ROUNDS:
            changed = _without_newcomers_at_the_limit(changed)
        return read_again(game, changed, self.timing)

    def tell(self, game: Game) -> str:
        new = self._rules(game.rules)
        changed = [rule for rule in HOUSE_RULES if rule.value(new) != rule.value(game.rules)]
        changes = "; ".join(rule.describe(new) for rule in changed)
        return _("The rules changed. %(changes)s.", changes=changes)

    def label(self, game: Game) -> str:
        return _("The rules changed.")


def _without_newcomers_at_the_limit(game: Game) -> Game:
    """No round has tested the total that they came in on, so the sheet alone leaves them in."""
    game = game.with_sheet_read_again()
    for seat, player in enumerate(game.standings.players) if game.rules.eliminates else ():
        if player.is_alive and game.is_at_limit(player.total - max(game.adjusted(seat), 0)):
            game = game.with_line(Move(Why.OVER_LIMIT, seat))
    arrivals = (
        replace(each, total=None) if game.is_at_limit(each.total or 0) else each
        for each in game.play.arrivals
    )
    return game.with_play(arrivals=tuple(arrivals))


@dataclass(frozen=True, slots=True)
class Stopped(Action):
    counted: bool

    room = MAX_EVENTS

    def check(self, game: Game) -> None:
        if game.is_over:
            raise AlreadyDone
        if self.counted and not game.standings.rounds_counted:
            raise Illegal(_("No round is saved yet, so there is no result to count."))

    def apply(self, game: Game) -> Game:
        return replace(game, stop=Stop.COUNTED if self.counted else Stop.ABANDONED)

    def tell(self, game: Game) -> str:
        if self.counted and game.rules.ending is Ending.WHEN_SAID:
            return _("The table ended the game.")
        if self.counted:
            return _("The game was stopped early, and counts.")
        return _("The game was stopped early, and does not count.")


@dataclass(frozen=True, slots=True)
class Reopened(Action):
    """A stopped game goes on. One that ended by itself gets back whatever ended it."""

    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        if not game.is_over:
            raise AlreadyDone
        if game.standings.end and not _can_be_taken_back(game.standings.rows[-1]):
            raise Illegal(
                _(
                    "The game ended with round %(round)s. "
                    "Correct a score or raise the limit, and what came after will count again.",
                    round=game.standings.rounds_counted,
                )
            )

    def apply(self, game: Game) -> Game:
        reopened = replace(game, stop=None)
        if game.standings.end:
            row, last = game.standings.rows[-1], _ending_line(game)
            lines = tuple(line for line in game.lines if line is not last)
            play = self._play_again(game, row) if isinstance(row, RoundRow) else game.play
            reopened = replace(reopened, lines=lines, play=play)
            if self.timing is not Timing.BETWEEN_ROUNDS:
                reopened = _without_newcomers_at_the_limit(reopened)
        return read_again(reopened, reopened, self.timing)

    def _play_again(self, game: Game, row: RoundRow) -> Play:
        last = row.round
        players = last.scores if last.rumino_by is None else row.playing
        deal = Deal(last.dealer, frozenset(players))
        return Play(
            last.number,
            chosen_dealer=last.dealer,
            za_ne_cards=last.za_ne_cards,
            entries=last.scores,
            deal=None if self.timing is Timing.BETWEEN_ROUNDS else deal,
            arrivals=game.play.arrivals,
        )

    def tell(self, game: Game) -> str:
        return _("The game was reopened.")


def _can_be_taken_back(row: RoundRow | MoveRow | AdjustmentRow) -> bool:
    is_leaving = isinstance(row, MoveRow) and row.move.why is Why.LEFT
    return row.counts and (is_leaving or isinstance(row, RoundRow))


def _ending_line(game: Game) -> Line:
    row = game.standings.rows[-1]
    if isinstance(row, RoundRow):
        return row.round
    assert isinstance(row, MoveRow), "a penalty ends no game"
    leaving = Move(row.move.why, row.move.seat)
    return next(line for line in reversed(game.lines) if line == leaving)


@dataclass(frozen=True, slots=True)
class NoteWritten(Action):
    text: str

    def check(self, game: Game) -> None:
        check_text(self.text, MAX_NOTE)
        if self.text == game.note:
            raise AlreadyDone

    def apply(self, game: Game) -> Game:
        return replace(game, note=self.text)

    def tell(self, game: Game) -> str:
        return _("Note: %(note)s", note=isolated(self.text)) if self.text else self.label(game)

    def label(self, game: Game) -> str:
        return _("A note was written.") if self.text else _("The note was removed.")

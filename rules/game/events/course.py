"""The course of a whole game: its start, its rules, stopping it and reopening it."""

from dataclasses import dataclass, fields, replace

from rules.cards.faces import Faces
from rules.english import NUMBER_WORDS
from rules.errors import AlreadyDone, Illegal
from rules.game.arrivals import Timing, read_again
from rules.game.events.base import MAX_EVENTS, Action
from rules.game.sheet import Line, Move, Why
from rules.game.standings import AdjustmentRow, Fate, MoveRow, RoundRow, read_sheet
from rules.game.state import Deal, Game, Play, Stop
from rules.language import listed
from rules.names import check_name, isolated, tidy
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
        players = self.rules.players
        if len(self.names) not in players:
            raise Illegal(
                f"{self.rules.title} is for {players[0]} to {players[-1]} players, "
                f"and you have {len(self.names)}. {games_for(len(self.names))}".strip()
            )
        if self.rules.has_cards and (faults := own_rules_faults(self.rules, len(self.names))):
            raise Illegal(f"{faults[0].reason} Change {self.rules.title} to suit these players.")
        for seat, name in enumerate(self.names):
            check_name(name, self.names[:seat])
        if self.dealer not in range(len(self.names)):
            raise Illegal("The first dealer must be one of the players.")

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
        return f"{listed(map(isolated, self.names))} began a game of {self.rules.title}."


def games_for(players: int) -> str:
    """A sentence that names the games for so many, if there are any."""
    titles = [rules.title for rules in GAMES.values() if players in rules.players]
    number = NUMBER_WORDS[players].capitalize() if players < len(NUMBER_WORDS) else players
    return f"{number} can play {listed(titles, 'or')}." if titles else ""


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
            raise AlreadyDone("The rules are already so.")
        check_ruleset(self._rules(game.rules))

    def apply(self, game: Game) -> Game:
        rules = self._rules(game.rules)
        reviewed = game.limit_was_reviewed or (rules.limit, rules.buy_back) != (
            game.rules.limit,
            game.rules.buy_back,
        )
        changed = replace(
            self.timing.keeping_the_deal(game), rules=rules, limit_was_reviewed=reviewed
        )
        if rules.limit < game.rules.limit and self.timing is not Timing.BETWEEN_ROUNDS:
            changed = _without_newcomers_at_the_limit(changed.with_sheet_read_again())
        return read_again(game, changed, self.timing)

    def label(self, game: Game) -> str:
        return "the change of rules"

    def tell(self, game: Game) -> str:
        new = self._rules(game.rules)
        changed = [rule for rule in HOUSE_RULES if rule.value(new) != rule.value(game.rules)]
        return f"The rules changed. {'; '.join(rule.describe(new) for rule in changed)}."


def _without_newcomers_at_the_limit(game: Game) -> Game:
    """No round has tested the total that they came in on, so the sheet alone leaves them in."""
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
            raise AlreadyDone("The game is already over.")
        if self.counted and not game.standings.rounds_counted:
            raise Illegal("No round is saved yet, so there is no result to count.")

    def apply(self, game: Game) -> Game:
        return replace(game, stop=Stop.COUNTED if self.counted else Stop.ABANDONED)

    def label(self, game: Game) -> str:
        return "stopping the game"

    def tell(self, game: Game) -> str:
        if self.counted and game.rules.ending is Ending.WHEN_SAID:
            return "The table ended the game."
        return f"The game was stopped early, and {'counts' if self.counted else 'does not count'}."


@dataclass(frozen=True, slots=True)
class Reopened(Action):
    """A stopped game goes on. One that ended by itself gets back whatever ended it."""

    timing: Timing = Timing.AS_TRACKED

    def check(self, game: Game) -> None:
        if not game.is_over:
            raise AlreadyDone("The game is open.")
        if game.standings.end and not _can_be_taken_back(game.standings.rows[-1]):
            raise Illegal(
                f"The game ended with round {game.standings.rounds_counted}. "
                "Correct a score or raise the limit, and what came after will count again."
            )

    def apply(self, game: Game) -> Game:
        reopened = replace(game, stop=None)
        if game.standings.end:
            row, last = game.standings.rows[-1], _ending_line(game)
            lines = tuple(line for line in game.lines if line is not last)
            play = self._play_again(game, row) if isinstance(row, RoundRow) else game.play
            reopened = replace(reopened, lines=lines, play=play)
            if self.timing is not Timing.BETWEEN_ROUNDS:
                reopened = _without_newcomers_at_the_limit(reopened.with_sheet_read_again())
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

    def label(self, game: Game) -> str:
        return "reopening the game"

    def tell(self, game: Game) -> str:
        return "The game was reopened."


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
        if len(self.text) > MAX_NOTE:
            raise Illegal(f"A note has at most {MAX_NOTE} characters. This has {len(self.text)}.")
        if self.text != tidy(self.text):
            raise Illegal("A note is one paragraph of plain text.")
        if self.text == game.note:
            raise AlreadyDone("That is already the note.")

    def apply(self, game: Game) -> Game:
        return replace(game, note=self.text)

    def label(self, game: Game) -> str:
        return "the note"

    def tell(self, game: Game) -> str:
        return f"Note: {isolated(self.text)}" if self.text else "The note was removed."

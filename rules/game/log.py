"""A game as its log leaves it, with Undo and Redo. One method checks an event, one applies it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.errors import AlreadyDone, Illegal, Outdated, Refused
from rules.game.events import MAX_EVENTS, Action, Change, Redone, RenamedEverywhere, Started, Undone
from rules.game.events.base import Tracking
from rules.game.events.paper import PlayedOnPaper, check_on_paper
from rules.game.state import Game
from rules.language import Lazy, _, number
from rules.names import folded, isolated

_FULL = Lazy("A game holds at most %(most)s events. Stop it and play again.")
_NEARLY_FULL = Lazy(
    "This game is nearing its limit of %(most)s events, so turns are no longer tracked. "
    "You can still score, correct and finish it."
)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """An action with the game on either side of it, on a stack of earlier steps."""

    sequence: int
    action: Action
    before: Game
    after: Game
    below: "Step | None"

    @property
    def label(self) -> str:
        return self.action.label(self.before)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Happened:
    """An event and the game that it is told of, on all earlier ones. Undo removes none."""

    event: Started | Change
    game: Game
    earlier: "Happened | None"
    # What an Undo or a Redo was about.
    target: Action | None = None

    def tell(self) -> str:
        event = self.event
        if isinstance(event, Started):
            return event.tell()
        if isinstance(event, Action):
            return event.tell(self.game)
        if isinstance(event, RenamedEverywhere):
            return event.here.tell(self.game)
        what = self.target.label(self.game) if self.target else ""
        if isinstance(event, Undone):
            # Translators: the blank is a whole sentence, such as "Round 2 was saved."
            return _("Undone: %(what)s", what=what)
        return _("Redone: %(what)s", what=what)


@dataclass(frozen=True, slots=True, eq=False)
class Log:
    """`event_count` is the number of events, the start included."""

    game: Game
    newest: Happened
    event_count: int = 1
    done: Step | None = None
    undone: Step | None = None

    @staticmethod
    def begin(started: Started) -> "Log":
        game = started.game()
        return Log(game, Happened(started, game, None))

    def check(self, event: Change) -> None:
        """Raise `Refused` unless the event may be added."""
        if self.event_count >= getattr(event, "room", Action.room):
            refusal = _NEARLY_FULL if isinstance(event, Tracking) else _FULL
            raise Illegal(refusal.fill(most=number(MAX_EVENTS)))
        if isinstance(event, Action):
            check_on_paper(self.game, event)
        if isinstance(event, Undone | Redone):
            self._check_target(event)
            _check_names_differ(self.apply(event).game)
        else:
            (event.here if isinstance(event, RenamedEverywhere) else event).check(self.game)

    def allows(self, event: Change) -> bool:
        try:
            self.check(event)
        except Refused:
            return False
        return True

    def apply(self, event: Change) -> "Log":
        event_count, done, undone = self.event_count + 1, self.done, self.undone
        newest = Happened(event, self.game, self.newest)
        if isinstance(event, PlayedOnPaper):
            return Log(event.apply(self.game), newest, event_count)
        if isinstance(event, Action):
            step = Step(event_count, event, self.game, event.apply(self.game), done)
            return Log(step.after, newest, event_count, step)
        if isinstance(event, RenamedEverywhere):
            game, old = event.here.apply(self.game), self.game.taken_names[event.seat]
            done, undone = _renamed(done, old, event), _renamed(undone, old, event)
            return Log(game, newest, event_count, done, undone)
        if isinstance(event, Undone) and done:
            newest = replace(newest, game=done.before, target=done.action)
            return Log(done.before, newest, event_count, done.below, replace(done, below=undone))
        if isinstance(event, Undone) or not undone:
            raise Illegal(_("There is nothing to undo or redo."))
        newest = replace(newest, game=undone.before, target=undone.action)
        return Log(undone.after, newest, event_count, replace(undone, below=done), undone.below)

    def record(self, event: Change) -> "Log":
        self.check(event)
        return self.apply(event)

    def tell(self, event: Change) -> str:
        """The sentence for an event that is about to be applied."""
        return self.apply(event).newest.tell()

    def newest_first(self) -> Iterator[Happened]:
        happened: Happened | None = self.newest
        while happened:
            yield happened
            happened = happened.earlier

    def _check_target(self, event: Undone | Redone) -> None:
        stacks = self.done, self.undone
        step, other = stacks if isinstance(event, Undone) else stacks[::-1]
        if other and other.sequence == event.target:
            raise AlreadyDone
        if step is None or step.sequence != event.target:
            raise Outdated(_("Something newer has happened, so nothing was changed."))


def _renamed(stack: Step | None, old: str, event: RenamedEverywhere) -> Step | None:
    """The same steps, with the new name wherever Undo or Redo may lead."""

    def named(game: Game) -> Game:
        if game.names[event.seat : event.seat + 1] == (old,):
            return event.here.apply(game)
        # A joiner's number is settled only once they are seated.
        is_joiner = event.seat >= game.starters and old in game.taken_names[game.starters :]
        if event.waiting_too and is_joiner:
            return game.with_names([event.name if n == old else n for n in game.taken_names])
        return game

    steps, renamed = [], None
    while stack:
        steps.append(stack)
        stack = stack.below
    for step in reversed(steps):
        renamed = Step(step.sequence, step.action, named(step.before), named(step.after), renamed)
    return renamed


def _check_names_differ(game: Game) -> None:
    """The household may have given an earlier name to someone else."""
    names = [folded(name) for name in game.taken_names]
    for name in game.taken_names:
        if names.count(folded(name)) > 1:
            raise Illegal(
                _(
                    "That would seat two players called %(name)s, since the household has "
                    "renamed one. Older scores can still be corrected on the score sheet.",
                    name=isolated(name),
                )
            )

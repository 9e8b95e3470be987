"""The name boxes of the Players page. All that were changed are stored, or none."""

from flask import request

from rules.errors import Outdated, Refused
from rules.game.events import NamesChanged
from rules.game.state import Game
from rules.language import _
from rules.names import check_name, isolated, tidy
from views.shared.recording import record
from views.shared.visit import visit


def typed_names(game: Game) -> dict[int, str]:
    """By seat, only those that this page changed."""
    return {
        seat: tidy(name)
        for seat in range(len(game.taken_names))
        if (name := request.form.get(f"name-{seat}")) is not None
        and tidy(name) != request.form.get(f"was-{seat}")
    }


def rename_all() -> dict[int, str]:
    """Returns why any name was refused."""
    game = visit().game
    typed = typed_names(game)
    names = tuple(typed.get(seat, name) for seat, name in enumerate(game.taken_names))
    errors = {seat: fault for seat in typed if (fault := _fault(game, names, seat))}

    def as_read(now: Game) -> None:
        if now.taken_names not in (game.taken_names, names):
            raise Outdated(_("The players have changed since then, so nothing was done."))

    if typed and not errors:
        record(NamesChanged(names), given=as_read)
    return errors


def _fault(game: Game, names: tuple[str, ...], seat: int) -> str:
    now = game.taken_names[seat]
    if now not in (names[seat], request.form.get(f"was-{seat}")):
        return _(
            "Another phone has just made this %(name)s. Save again to change it.",
            name=isolated(now),
        )
    try:
        check_name(names[seat], names[:seat] + names[seat + 1 :])
    except Refused as refusal:
        return str(refusal)
    return ""

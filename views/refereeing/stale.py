"""What the screens of a turn do when the table has moved on while they were open."""

from flask import request

from rules.errors import Outdated
from rules.game.state import Game
from rules.language import _
from views.shared.forms import sent_number


def as_shown(name: str, now: int) -> int:
    """What the page was drawn with. Only a page that is just being opened has nothing to say."""
    return sent_number(name) if request.method == "POST" else request.args.get(name, now, type=int)


def require_same_deal(game: Game) -> None:
    """A page of an earlier round is left to its event, which names that round."""
    play = game.play
    if sent_number("round") == play.number and sent_number("redeals") != play.redeals:
        raise Outdated(_("Nothing was recorded: that page was for another deal. Look again."))


def why_round_is_over(game: Game) -> str:
    """Cards that were tapped for one round must not be judged by the contract of another."""
    try:
        game.require_open(as_shown("round", game.play.number))
    except Outdated as refusal:
        return str(refusal)
    return ""


def require_same_head(game: Game, chosen: int) -> None:
    """Whoever acts becomes the Head, so a stale page would move the turn back."""
    require_same_deal(game)
    if game.head not in (sent_number("was_head"), chosen):
        name = game.name(game.head)
        raise Outdated(_("Nothing was recorded: it is %(name)s's turn now. Look again.", name=name))

"""The players' records, and renaming, merging and retiring a player."""

from flask import Blueprint, Response, abort, flash, request, url_for

from models.households.players import (
    NameTaken,
    all_players,
    listed_players,
    merge_players,
    rename_player,
    set_retired,
)
from models.records.statistics import Record, head_to_head, records
from models.tables import Player
from rules.errors import Refused
from rules.language import Lazy, _
from rules.names import isolated
from views.records.filters import ROW_ID
from views.records.seasons import choose
from views.shared.current import database, store
from views.shared.forms import Line, Number, PageForm, add_error
from views.shared.households import require_household
from views.shared.pages import go_to, page

screen = Blueprint("players", __name__, url_prefix="/players")

_PLAYER = f"/<{ROW_ID}:player_id>"


class PlayerForm(PageForm):
    name = Line(Lazy("Name"), description=Lazy("It changes in every game, old ones too."))
    into = Number()


@screen.get("")
def show() -> Response:
    """Most wins first, and among equals whoever needed fewer games."""
    choice = choose(require_household().id)
    found, is_narrowed = records(choice.outcomes), any(choice.query.values())
    rows = [(player, found.get(player.id, Record([]))) for player in _players().values()]
    rows.sort(key=lambda row: (row[0].retired, not row[1].played, -row[1].won, row[1].played))
    shown = [(player, record) for player, record in rows if record.played or not is_narrowed]
    return page("records/players.html", rows=shown, choice=choice)


@screen.get(_PLAYER)
def record(player_id: int) -> Response:
    players = _players()
    player = _one_of(players, player_id)
    choice = choose(player.household_id)
    rivalries = head_to_head(choice.outcomes, player_id)
    rivals = [(other, rivalries[other.id]) for other in players.values() if other.id in rivalries]
    return page(
        "records/player.html",
        player=player,
        record=records(choice.outcomes).get(player_id, Record([])),
        rivals=sorted(rivals, key=lambda rival: -rival[1].games),
        choice=choice,
    )


@screen.route(f"{_PLAYER}/rename", methods=["GET", "POST"])
def rename(player_id: int) -> Response:
    player = _one_of(_players(), player_id)
    form, namesake = PlayerForm(name=player.name), None
    if request.method == "POST":
        try:
            rename_player(store(), require_household(), player_id, form.name.data)
        except Refused as refusal:
            add_error(form.name, str(refusal))
            namesake = refusal.holder if isinstance(refusal, NameTaken) else None
        else:
            old, new = isolated(player.name), isolated(form.name.data)
            flash(_("%(old)s is now %(new)s in every game.", old=old, new=new))
            return go_to(url_for("players.record", player_id=player_id))
    return _edit_page(player, form, namesake)


@screen.post(f"{_PLAYER}/merge")
def merge(player_id: int) -> Response:
    players, into_id = _players(), request.form.get("into", 0, type=int)
    if player_id not in players and into_id in players:
        flash(_("That player has just been renamed or merged."))
        return go_to(url_for("players.record", player_id=into_id))
    player = _one_of(players, player_id)
    # A rename may have met a name that is only in deleted games, and offered this merge.
    players = {each.id: each for each in all_players(database(), player.household_id)}
    form = PlayerForm(name=player.name)
    try:
        into = players.get(form.into.data or 0)
        if into is None:
            raise Refused(_("Choose the player to merge with."))
        merge_players(store(), require_household(), player_id, into.id)
    except Refused as refusal:
        add_error(form.into, str(refusal))
        return _edit_page(player, form)
    old, new = isolated(player.name), isolated(into.name)
    flash(_("%(old)s's games now belong to %(new)s.", old=old, new=new))
    return go_to(url_for("players.record", player_id=into.id))


@screen.post(f"{_PLAYER}/retire")
def retire(player_id: int) -> Response:
    player, retired = _one_of(_players(), player_id), request.form.get("retired") == "yes"
    set_retired(database(), player, retired)
    if retired:
        flash(_("%(name)s is retired, and keeps their record.", name=isolated(player.name)))
    else:
        flash(_("%(name)s is offered for new games again.", name=isolated(player.name)))
    return go_to(url_for("players.record", player_id=player_id))


def _edit_page(player: Player, form: PlayerForm, namesake: Player | None = None) -> Response:
    others = [other for other in _players().values() if other.id != player.id]
    return page(
        "records/player_edit.html", player=player, form=form, others=others, namesake=namesake
    )


def _players() -> dict[int, Player]:
    return {player.id: player for player in listed_players(database(), require_household().id)}


def _one_of(players: dict[int, Player], player_id: int) -> Player:
    player = players.get(player_id) or abort(
        404, _("That player may have been merged, or their games deleted.")
    )
    # A form names its player, since SQLite gives a merged player's id to the next newcomer.
    form = request.form
    if request.method == "POST" and player.name not in (form["was_name"], form.get("name")):
        abort(409, _("That player has just been renamed or merged."))
    return player

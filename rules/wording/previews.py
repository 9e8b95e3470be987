"""Sentences on how a game stands, and on what a change would do to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.errors import AlreadyDone, Doubtful, Refused
from rules.game.events import Action, RoundCorrected, RoundScored
from rules.game.events.scoring import Unfinished, doubt
from rules.game.scores import Score
from rules.game.standings import End, Fate
from rules.game.state import Game
from rules.language import Lazy, _, figure, ngettext
from rules.names import isolated

_REACHES_THE_LIMIT = Lazy("%(name)s reaches %(total)s and is eliminated.")
# By whether the game is over, and whether first place is shared.
_HEADLINES = {
    (False, False): Lazy("%(names)s leads with %(total)s"),
    (False, True): Lazy("%(names)s share the lead with %(total)s"),
    (True, False): Lazy("%(names)s wins with %(total)s"),
    (True, True): Lazy("%(names)s share the win with %(total)s"),
}


def result(game: Game) -> str:
    """Who leads or has won, without a full stop."""
    if game.is_abandoned or not game.leaders:
        return _("Stopped early, with no winner")
    if not game.is_over and not game.standings.rounds_counted:
        return _("No scores yet")
    leaders = game.leaders
    names, total = game.name_all(leaders), figure(game.total(leaders[0]))
    if game.rules.own_pace:
        made = game.standings.players[leaders[0]].completed
        # Translators: in place of the total in "Ann leads with 35".
        total = ngettext("%(num)s contract made", "%(num)s contracts made", made)
    if game.standings.end is End.RUMINO:
        return _("%(name)s wins with a Rumino", name=names)
    if len(leaders) > 3 and not game.is_over:
        names = ngettext("%(num)s player", "%(num)s players", len(leaders))
    return _HEADLINES[game.is_over, len(leaders) > 1].fill(names=names, total=total)


@dataclass(frozen=True)
class Preview:
    """What saving would do. `problem` forbids it, and `doubt` asks first."""

    ready: bool = False
    fates: str = ""
    ending: str = ""
    doubt: str = ""
    problem: str = ""
    # Someone comes back or the deal moves, so the table may say that the cards are dealt.
    brings_back: bool = False
    only_moves_deal: bool = False
    # The doubt is that more than one player ended the round.
    several_ended: bool = False


def round_preview(game: Game) -> Preview:
    entries, saving = game.entries, RoundScored(game.play.number, as_it_lies=True)
    question = found.tell(game) if (found := doubt(game, entries)) else ""
    try:
        saving.check(game)
    except Unfinished:
        has_ender = any(score.ended_round(game.rules) for score in entries.values())
        fates = " ".join(_eliminations_so_far(game, entries))
        return Preview(fates=fates, doubt=question if has_ender else "")
    except Refused as refusal:
        return Preview(problem=str(refusal))
    seen, saved = preview(game, saving), saving.apply(game)
    news = [*_sitting_out(saved), *_moving_on(game, saved), *_coming_in(game, saved), seen.ending]
    return replace(
        seen, ending=" ".join(news), doubt=question, several_ended=bool(found and found.enders)
    )


def _moving_on(game: Game, saved: Game) -> Iterator[str]:
    if game.rules.own_pace and not saved.is_over:
        seats = _changed_contracts(game, saved)
        if len(seats) == len(game.playing):
            yield _("Everyone moves on.")
        elif seats:
            names = game.name_all(seats)
            yield ngettext(
                "Only %(names)s moves on.", "%(names)s move on.", len(seats), names=names
            )
        else:
            yield _("Nobody moves on.")


def _changed_contracts(before: Game, after: Game) -> list[int]:
    old, new = before.standings.players, after.standings.players
    return [seat for seat in before.order if old[seat].completed != new[seat].completed]


def _sitting_out(saved: Game) -> Iterator[str]:
    for seat, cell in saved.standings.rounds[-1].cells.items():
        if cell.score.sat_out and cell.total is not None:
            name, points = saved.name(seat), cell.score.points
            if saved.rules.sitting_out_is_free:
                yield _("%(name)s takes nothing.", name=name)
            else:
                yield _("%(name)s takes the highest score, %(points)s.", name=name, points=points)


def _coming_in(game: Game, saved: Game) -> Iterator[str]:
    for name in map(game.name_of, game.waiting):
        if saved.is_over:
            yield _("%(name)s does not come in.", name=isolated(name))
        else:
            total = figure(saved.total(saved.names.index(name)))
            yield _("%(name)s comes in on %(total)s.", name=isolated(name), total=total)
    if saved.decks > game.decks:
        yield ngettext("Shuffle %(num)s deck next.", "Shuffle %(num)s decks next.", saved.decks)


def correction_preview(game: Game, correction: RoundCorrected) -> Preview:
    try:
        correction.check(game)
    except AlreadyDone:
        return Preview()
    except Doubtful as reason:
        several = bool((found := doubt(game, correction.scores(game))) and found.enders)
        return replace(preview(game, correction), doubt=str(reason), several_ended=several)
    except Refused as refusal:
        return Preview(problem=str(refusal))
    seen = preview(game, correction)
    after, news = correction.apply(game), [correction.changes(game)]
    for seat in () if after.is_over else _changed_contracts(game, after):
        name, contract = after.name(seat), after.standings.players[seat].completed + 1
        news.append(_("%(name)s is now on contract %(number)s.", name=name, number=contract))
    if game.rules.eliminates and not seen.fates:
        news.append(_("No elimination changes."))
    return replace(seen, ending=" ".join([*news, seen.ending]))


def preview(game: Game, action: Action) -> Preview:
    after = action.apply(game)
    fates = changed_fates(game, after)
    was_out = game.standings.seats(Fate.ELIMINATED)
    is_back = any(after.standings.players[seat].is_alive for seat in was_out)
    is_open = not (game.is_over or after.is_over)
    moves_deal = is_open and after.play.number == game.play.number and after.dealer != game.dealer
    if moves_deal:
        deal = _(
            "Unless the cards are already dealt, %(new)s deals round %(round)s instead of %(old)s.",
            new=after.name(after.dealer),
            round=game.play.number,
            old=game.name(game.dealer),
        )
        fates.append(deal)
    asks, only_deal = (is_back and is_open) or moves_deal, moves_deal and not is_back
    ending = _ending(game, after)
    return Preview(True, " ".join(fates), ending, brings_back=asks, only_moves_deal=only_deal)


def _eliminations_so_far(game: Game, entries: Mapping[int, Score]) -> list[str]:
    """What the scores of an unfinished round already settle."""
    totals = {s: game.total(s) + score.points for s, score in entries.items() if not score.sat_out}
    return [
        _REACHES_THE_LIMIT.fill(name=game.name(seat), total=total)
        for seat, total in totals.items()
        if game.rules.eliminates and total >= game.rules.limit
    ]


def changed_fates(before: Game, after: Game) -> list[str]:
    """Who is eliminated, or no longer is, once `before` becomes `after`."""
    sentences = []
    for seat in [seat for seat in after.order if seat in before.order]:
        if fate := _changed_fate(before, after, seat):
            old, new = before.standings.players[seat], after.standings.players[seat]
            rounds = {"round": new.last_round, "old": old.last_round}
            sentences.append(fate.fill(name=after.name(seat), total=figure(new.total), **rounds))
    return sentences


def _ending(before: Game, after: Game) -> str:
    # Translators: makes a sentence of a headline, such as "Ann leads with 35".
    now = _("%(result)s.", result=result(after))
    if before.is_over and not after.is_over:
        return _("The game reopens at round %(round)s.", round=after.play.number) + f" {now}"
    if after.is_over and not before.is_over:
        return _("That ends the game.") + f" {now}"
    if after.is_over and before.leaders != after.leaders:
        return _("The result changes: %(result)s.", result=result(after))
    return now


def _changed_fate(before: Game, after: Game, seat: int) -> Lazy | None:
    old, new = before.standings.players[seat], after.standings.players[seat]
    was_out, is_out = old.fate is Fate.ELIMINATED, new.fate is Fate.ELIMINATED
    if after.play.number > before.play.number and before.waiting_as(before.names[seat]):
        return None
    if is_out and not was_out:
        if not new.last_round or seat not in after.standings.rounds[new.last_round - 1].cells:
            return Lazy("%(name)s is eliminated, on %(total)s.")
        if new.last_round == before.play.number:
            return _REACHES_THE_LIMIT
        return Lazy("%(name)s is eliminated in round %(round)s, on %(total)s.")
    if is_out and new.last_round != old.last_round:
        return Lazy("%(name)s is eliminated in round %(round)s instead of %(old)s.")
    if was_out and new.is_alive and not after.is_over:
        if seat not in after.playing:
            return Lazy(
                "%(name)s is back in the game, but holds no cards in this round, and waits."
            )
        if _was_raised(after, seat):
            return Lazy("%(name)s is back in the game, on %(total)s, the highest total in play.")
        return Lazy("%(name)s is back in the game, on %(total)s.")
    if was_out and not is_out:
        return Lazy("%(name)s is no longer eliminated, and finishes on %(total)s.")
    if new.bought_back < old.bought_back:
        return Lazy("%(name)s no longer buys back in, and is on %(total)s.")
    if new.bought_back > old.bought_back:
        return Lazy("%(name)s's buying back counts again, and %(name)s is on %(total)s.")
    return None


def _was_raised(game: Game, seat: int) -> bool:
    """Whether missing rounds has cost the player points."""
    cells = (row.cells.get(seat) for row in reversed(game.standings.rounds))
    own = next((cell.total for cell in cells if cell and cell.total is not None), None)
    return own != game.total(seat) - game.adjusted(seat)

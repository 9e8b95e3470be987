"""Sentences on how a game stands, and on what a change would do to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.english import count
from rules.errors import AlreadyDone, Doubtful, Refused
from rules.game.events import Action, RoundCorrected, RoundScored
from rules.game.events.scoring import Unfinished, doubt
from rules.game.scores import Score
from rules.game.standings import End, Fate
from rules.game.state import Game
from rules.language import figure
from rules.names import isolated


def result(game: Game) -> str:
    """Who leads or has won, without a full stop."""
    if game.is_abandoned or not game.leaders:
        return "Stopped early, with no winner"
    if not game.is_over and not game.standings.rounds_counted:
        return "No scores yet"
    leaders = game.leaders
    names, total = game.name_all(leaders), figure(game.total(leaders[0]))
    if game.rules.own_pace:
        total = f"{count(game.standings.players[leaders[0]].completed, 'contract')} made"
    if game.standings.end is End.RUMINO:
        return f"{names} wins with a Rumino"
    if len(leaders) > 3 and not game.is_over:
        return f"{len(leaders)} players share the lead with {total}"
    if len(leaders) > 1:
        return f"{names} share the {'win' if game.is_over else 'lead'} with {total}"
    return f"{names} {'wins' if game.is_over else 'leads'} with {total}"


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
    question = found.sentence if (found := doubt(game, entries)) else ""
    try:
        saving.check(game)
    except Unfinished:
        has_ender = any(score.ended_round(game.rules) for score in entries.values())
        fates = " ".join(eliminations_so_far(game, entries))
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
            yield "Everyone moves on."
        elif len(seats) > 1:
            yield f"{game.name_all(seats)} move on."
        else:
            yield f"Only {game.name(seats[0])} moves on." if seats else "Nobody moves on."


def _changed_contracts(before: Game, after: Game) -> list[int]:
    old, new = before.standings.players, after.standings.players
    return [seat for seat in before.order if old[seat].completed != new[seat].completed]


def _sitting_out(saved: Game) -> Iterator[str]:
    for seat, cell in saved.standings.rounds[-1].cells.items():
        if cell.score.sat_out and cell.total is not None:
            cost = "nothing" if saved.rules.sitting_out_is_free else "the highest score,"
            points = "" if saved.rules.sitting_out_is_free else f" {cell.score.points}"
            yield f"{saved.name(seat)} takes {cost}{points}."


def _coming_in(game: Game, saved: Game) -> Iterator[str]:
    for name in map(game.name_of, game.waiting):
        if saved.is_over:
            yield f"{isolated(name)} does not come in."
        else:
            yield f"{isolated(name)} comes in on {figure(saved.total(saved.names.index(name)))}."
    if saved.decks > game.decks:
        yield f"Shuffle {saved.decks} decks next."


def correction_preview(game: Game, correction: RoundCorrected) -> Preview:
    try:
        correction.check(game)
    except AlreadyDone:
        return Preview()
    except Doubtful as reason:
        found = doubt(
            game, correction.apply(game).standings.rounds[correction.round - 1].round.scores
        )
        several = bool(found and found.enders)
        return replace(preview(game, correction), doubt=str(reason), several_ended=several)
    except Refused as refusal:
        return Preview(problem=str(refusal))
    seen = preview(game, correction)
    quiet = "" if seen.fates or not game.rules.eliminates else "No elimination changes. "
    after = correction.apply(game)
    moves = "".join(
        f"{after.name(seat)} is now on contract {after.standings.players[seat].completed + 1}. "
        for seat in _changed_contracts(game, after)
        if not after.is_over
    )
    return replace(seen, ending=f"{correction.changes(game)}. {moves}{quiet}{seen.ending}")


def preview(game: Game, action: Action) -> Preview:
    after = action.apply(game)
    fates = " ".join(changed_fates(game, after))
    was_out = game.standings.seats(Fate.ELIMINATED)
    is_back = any(after.standings.players[seat].is_alive for seat in was_out)
    is_open = not (game.is_over or after.is_over)
    moves_deal = is_open and after.play.number == game.play.number and after.dealer != game.dealer
    if moves_deal:
        fates = (
            f"{fates} Unless the cards are already dealt, {after.name(after.dealer)} deals "
            f"round {game.play.number} instead of {game.name(game.dealer)}."
        ).lstrip()
    asks, only_deal = (is_back and is_open) or moves_deal, moves_deal and not is_back
    return Preview(True, fates, _ending(game, after), brings_back=asks, only_moves_deal=only_deal)


def eliminations_so_far(game: Game, entries: Mapping[int, Score]) -> list[str]:
    """What the scores of an unfinished round already settle."""
    totals = {s: game.total(s) + score.points for s, score in entries.items() if not score.sat_out}
    return [
        _eliminated(game, seat, total)
        for seat, total in totals.items()
        if game.rules.eliminates and total >= game.rules.limit
    ]


def changed_fates(before: Game, after: Game) -> list[str]:
    """Who is eliminated, or no longer is, once `before` becomes `after`."""
    seats = [seat for seat in after.order if seat in before.order]
    return [sentence for seat in seats if (sentence := _changed_fate(before, after, seat))]


def _ending(before: Game, after: Game) -> str:
    if before.is_over and not after.is_over:
        return f"The game reopens at round {after.play.number}. {result(after)}."
    if after.is_over and not before.is_over:
        return f"That ends the game. {result(after)}."
    if after.is_over and before.leaders != after.leaders:
        return f"The result changes: {result(after)}."
    return f"{result(after)}."


def _changed_fate(before: Game, after: Game, seat: int) -> str | None:
    old, new = before.standings.players[seat], after.standings.players[seat]
    name = after.name(seat)
    if after.play.number > before.play.number and before.waiting_as(before.names[seat]):
        return None
    if new.fate is Fate.ELIMINATED and old.fate is not Fate.ELIMINATED:
        if not new.last_round or seat not in after.standings.rounds[new.last_round - 1].cells:
            return f"{name} is eliminated, on {new.total}."
        if new.last_round == before.play.number:
            return _eliminated(after, seat, new.total)
        return f"{name} is eliminated in round {new.last_round}, on {new.total}."
    if new.fate is Fate.ELIMINATED and new.last_round != old.last_round:
        return f"{name} is eliminated in round {new.last_round} instead of {old.last_round}."
    if (
        old.fate is Fate.ELIMINATED
        and new.is_alive
        and not after.is_over
        and seat not in after.playing
    ):
        return f"{name} is back in the game, but holds no cards in this round, and waits."
    if old.fate is Fate.ELIMINATED and new.fate is Fate.PLAYING and not after.is_over:
        why = ", the highest total in play" if _was_raised(after, seat) else ""
        return f"{name} is back in the game, on {figure(new.total)}{why}."
    if old.fate is Fate.ELIMINATED and new.fate is not Fate.ELIMINATED:
        return f"{name} is no longer eliminated, and finishes on {figure(new.total)}."
    if new.bought_back < old.bought_back:
        return f"{name} no longer buys back in, and is on {figure(new.total)}."
    if new.bought_back > old.bought_back:
        return f"{name}'s buying back counts again, and {name} is on {figure(new.total)}."
    return None


def _was_raised(game: Game, seat: int) -> bool:
    """Whether missing rounds has cost the player points."""
    cells = (row.cells.get(seat) for row in reversed(game.standings.rounds))
    own = next((cell.total for cell in cells if cell and cell.total is not None), None)
    return own != game.total(seat) - game.adjusted(seat)


def _eliminated(game: Game, seat: int, total: int) -> str:
    return f"{game.name(seat)} reaches {total} and is eliminated."

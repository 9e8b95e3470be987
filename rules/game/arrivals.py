"""People who come in: joiners, buy-backs, returns, and those whom a correction brings back."""

from dataclasses import replace
from enum import StrEnum
from itertools import takewhile

from rules.game.sheet import Move, Why
from rules.game.standings import Fate, MoveRow, RoundRow
from rules.game.state import Arrival, Game
from rules.variants.ruleset import Often


class Timing(StrEnum):
    """Where a change of players falls in the open round."""

    # The round is under way if anything has been recorded in it, and then newcomers wait.
    AS_TRACKED = "as_tracked"
    # The table says that the cards are dealt, whatever has been recorded.
    NEXT_ROUND = "next_round"
    # The table says that newcomers were dealt in.
    THIS_ROUND = "this_round"
    # The round is taken as not begun. Release 1.0 stored every change so.
    BETWEEN_ROUNDS = "between_rounds"

    def is_mid_round(self, game: Game) -> bool:
        if self is Timing.BETWEEN_ROUNDS or game.standings.end:
            return False
        return self is Timing.NEXT_ROUND or game.is_under_way

    def waits(self, game: Game) -> bool:
        return self is not Timing.THIS_ROUND and self.is_mid_round(game)

    def keeping_the_deal(self, game: Game) -> Game:
        if self.is_mid_round(game):
            return game.with_deal_kept()
        # A table that tracks nothing may have dealt already, so the dealer that it was shown stays.
        keeps_dealer = self is Timing.THIS_ROUND and not game.standings.end
        return game.with_play(chosen_dealer=game.dealer) if keeps_dealer else game


def dealt_in(game: Game, arrivals: list[Arrival]) -> Game:
    """They take their totals now, and play the open round."""
    highest = highest_in_play(game)
    # Joiners who chose the same place sit in the order in which they came.
    behind: dict[int, int] = {}
    for arrival in arrivals:
        game = without(game, arrival)
        if arrival.why is Why.JOINED:
            after, behind[arrival.seat] = behind.get(arrival.seat, arrival.seat), len(game.names)
            arrival = replace(arrival, seat=after)
        game = _seated(game, arrival, highest)
    return game


def without(game: Game, arrival: Arrival) -> Game:
    return game.with_play(arrivals=tuple(each for each in game.play.arrivals if each != arrival))


def read_again(before: Game, changed: Game, timing: Timing) -> Game:
    """After a change to the sheet or the rules, bring back whoever was eliminated by mistake."""
    game = changed.with_sheet_read_again()
    if game.is_over:
        return game
    if game.play.deal is None:
        return dealt_in(game, game.waiting)
    if not timing.waits(before):
        game = dealt_in(game, [each for each in game.waiting if each not in before.waiting])
    # One player cannot go on alone, so the round is dealt again to all.
    return game if len(game.playing) > 1 else dealt_in(game, game.waiting)


def highest_in_play(game: Game) -> int | None:
    """The worst total. A penalty that has taken someone past the limit takes no newcomer there."""
    totals = (
        game.total(seat) - (game.adjusted(seat) if game.is_at_limit(game.total(seat)) else 0)
        for seat in game.standings.seats(Fate.PLAYING)
    )
    return max(totals, key=game.rules.cost, default=None)


def missed_no_round(game: Game, seat: int) -> bool:
    """Whether they were in the last saved round, or have come in since."""
    standings = game.standings
    since = takewhile(lambda row: not isinstance(row, RoundRow), reversed(standings.rows))
    moves = [row.move for row in since if isinstance(row, MoveRow) and row.counts]
    came_in = any(move.seat == seat and move.comes_in for move in moves)
    return came_in or standings.players[seat].last_round == standings.rounds_counted


def total_on_return(game: Game, seat: int) -> int:
    """For a leaver who comes back now."""
    own = game.total(seat)
    worst = max(own, highest_in_play(game) or 0, key=game.rules.cost)
    return own if missed_no_round(game, seat) else worst


def _seated(game: Game, arrival: Arrival, highest: int | None) -> Game:
    seat, typed = arrival.seat, arrival.total
    if arrival.why is Why.JOINED:
        seat, place = len(game.names), game.order.index(arrival.seat) + 1
        order = (*game.order[:place], seat, *game.order[place:])
        game = replace(game, names=(*game.names, arrival.name), order=order)
    if deal := game.play.deal:
        game = game.with_play(deal=replace(deal, players=deal.players | {seat}))
    # Someone who is back without having missed a round simply keeps their total.
    if arrival.why is Why.CAME_BACK and game.standings.players[seat].fate is Fate.PLAYING:
        return game
    if arrival.keeps_total and typed is None and missed_no_round(game, seat):
        return game.with_line(Move(arrival.why, seat, game.total(seat), keeps_total=True))
    usual = game.total(seat) if highest is None and arrival.why is Why.CAME_BACK else highest or 0
    move, rules = Move(arrival.why, seat, usual if typed is None else typed), game.rules
    if arrival.why is Why.BOUGHT_BACK:
        move = replace(move, price=rules.buy_back_price, may_repeat=rules.buy_back is Often.ANY)
    return game.with_line(move)

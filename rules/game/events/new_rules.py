"""New card values, or other rounds still to come. Saved rounds keep their scores."""

from dataclasses import dataclass, replace

from rules.errors import AlreadyDone, Illegal, require
from rules.game.events.base import Action
from rules.game.scores import counted
from rules.game.state import Game
from rules.language import _
from rules.referee.playable import own_rules_faults
from rules.variants.contracts import Contract
from rules.variants.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class PlayChanged(Action):
    """`card_points` are in the order of `Rank`. `contracts` are those from `round` on."""

    round: int
    card_points: tuple[int, ...]
    contracts: tuple[Contract, ...]

    def _rules(self, game: Game) -> Ruleset:
        played = game.rules.contracts[: game.contracts_played]
        return replace(game.rules, card_points=self.card_points, contracts=played + self.contracts)

    def check(self, game: Game) -> None:
        game.require_open(self.round)
        rules = self._rules(game)
        if rules == game.rules:
            raise AlreadyDone
        require(rules.has_cards and len(self.card_points) == len(game.rules.card_points))
        if game.rules.has_contracts and not self.contracts:
            raise Illegal(
                _("Keep the round that is being played. To end now, use Stop in the menu.")
            )
        if faults := own_rules_faults(rules, max(len(game.playing), rules.players.start)):
            raise Illegal(faults[0].reason)

    def apply(self, game: Game) -> Game:
        changed = replace(game, rules=self._rules(game))
        entries = dict(game.play.entries)
        for seat, score in entries.items():
            if score.cards:
                recounted = counted(score.cards, changed.rules, score.call)
                entries[seat] = replace(recounted, down=score.down)
        if any(changed.contract_of(seat) != game.contract_of(seat) for seat in game.play.down):
            changed = changed.with_play(down=frozenset(), melds=(), debt=None)
        return changed.with_play(entries=entries)

    def tell(self, game: Game) -> str:
        if self._rules(game).contracts == game.rules.contracts:
            return _("The card values changed from round %(round)s on.", round=self.round)
        if self.card_points == game.rules.card_points:
            return _("The rounds still to come changed.")
        return _(
            "The card values and the rounds changed from round %(round)s on.", round=self.round
        )

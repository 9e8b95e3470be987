"""The form for a game's card values and its rounds still to come."""

from dataclasses import replace

from flask import request
from werkzeug.datastructures import MultiDict

from models.households.kept_rules import rules_mark
from rules.cards.card import Rank
from rules.game.events import PlayChanged
from rules.game.state import Game
from rules.language import _
from rules.referee.playable import own_rules_faults
from rules.variants.ruleset import Ruleset
from views.own_rules.play_form import PlayForm, typed_play
from views.shared.forms import add_error, sent_number


class PlayChangeForm(PlayForm):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        if request.method == "POST":
            self.fill(request.form, game.rules, max(sent_number("rounds_before"), 0))
        else:
            self._show(game.rules)

    def change(self) -> PlayChanged | None:
        """None if anything is wrong, or if the game is no longer as the page showed it."""
        game, played = self.game, self.game.contracts_played
        if game.rules.has_contracts and not self.played:
            add_error(self.rounds, _("Keep at least one round. To end now, use Stop in the menu."))
        if not self.validate_play() or self.rounds.errors:
            return None
        contracts = game.rules.contracts[: self.rounds_before] + self.contracts
        # The form has no field for the separate 1 card.
        ace, *others = self.values
        points = (ace, game.rules.card_points[Rank.ONE], *others)
        rules = replace(game.rules, card_points=points, contracts=contracts)
        if faults := own_rules_faults(rules, max(len(game.playing), rules.players.start)):
            self.mark(faults)
            return None
        is_current = (self.rounds_before, self.seen.data) == (played, rules_mark(game.rules))
        if is_current or rules == game.rules:
            return PlayChanged(game.play.number, rules.card_points, contracts[played:])
        self._show(rules if contracts[played:] else replace(rules, contracts=game.rules.contracts))
        self.problem = _(
            "The game or its rules have moved on meanwhile. Check these, and save again."
        )
        return None

    def _show(self, rules: Ruleset) -> None:
        played = self.game.contracts_played
        typed = typed_play(rules.contracts[played:], rules.card_points)
        self.fill(MultiDict({**typed, "seen": rules_mark(self.game.rules)}), rules, played)

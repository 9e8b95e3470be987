"""The form for a new game: which game, its house rules, and who plays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from flask import Response, request
from wtforms import RadioField

from rules.errors import Refused
from rules.game.events import Started
from rules.game.events.course import games_for
from rules.names import check_name, folded, tidy
from rules.variants.games import FIRST_GAMES, KNOCKOUT
from rules.variants.house_rules import HOUSE_RULES, changed
from rules.variants.ruleset import MAX_PLAYERS, Ruleset
from rules.wording.card_points import points_in_brief
from views.shared.current import wants_fragment
from views.shared.forms import Line, add_error
from views.shared.house_rule_form import HouseRuleForm
from views.shared.pages import page

MOST_CHIPS = 16
# Scores grow at another pace in each game, so what happens at the limit is never carried across.
_KEPT_FOR_EACH_GAME = [rule for rule in HOUSE_RULES if rule.name in ("limit", "buy_back")]


@dataclass
class LineUp:
    """The players so far. Until the table picks a dealer, the last one listed deals."""

    names: list[str] = field(default_factory=list)
    picked_dealer: str = ""
    # Offered again, so that a stray tap loses no typed name.
    removed: list[str] = field(default_factory=list)

    @staticmethod
    def of(started: Started) -> "LineUp":
        return LineUp(list(started.names), started.names[started.dealer] if started.names else "")

    @property
    def dealer(self) -> int:
        picked = self.picked_dealer in self.names
        return self.names.index(self.picked_dealer) if picked else len(self.names) - 1

    def add(self, name: str) -> None:
        check_name(name, self.names)
        if len(self.names) == MAX_PLAYERS:
            raise Refused(f"No game seats more than {MAX_PLAYERS} players.")
        self.names.append(name)

    def edit(self, action: str, name: str) -> None:
        if name not in self.names:
            return
        place = self.names.index(name)
        if action == "remove":
            self.removed.append(self.names.pop(place))
        elif action == "earlier":
            self.names.insert(max(place - 1, 0), self.names.pop(place))
        elif action == "deals":
            self.picked_dealer = name


class NewGameForm(HouseRuleForm):
    game = RadioField("Game", validate_choice=False)
    name = Line("Name")

    def __init__(self, games: dict[str, Ruleset], earlier: Sequence[Ruleset]) -> None:
        """The newest of the earlier games that is still offered is chosen."""
        self.games, self.earlier = games, earlier
        # A form that is sent holds all that was chosen.
        shown = earlier if request.method != "POST" else ()
        keys = {rules.game: key for key, rules in games.items()}
        last = next(keys[rules.game] for rules in (*shown, KNOCKOUT) if rules.game in keys)
        built_in = (rules for rules in shown if not rules.is_own)
        own_words = self.remembered(games[last]) if shown else {}
        super().__init__(*built_in, game=last, **own_words)
        if self.game.data not in games:
            add_error(self.game, "That game is no longer on the list. Choose another.")

    @property
    def chosen(self) -> Ruleset:
        rules = self.games.get(self.game.data, KNOCKOUT)
        return rules if rules.is_own else self.so_far(rules)

    def remembered(self, rules: Ruleset) -> dict[str, str]:
        """What the form's fields become when this game is chosen."""
        last = next((each for each in self.earlier if each.game == rules.game), rules)
        kept = () if rules.is_own else _KEPT_FOR_EACH_GAME
        return {rule.name: rule.word(last) for rule in kept if rule.is_for(rules)}

    def started(self, line_up: LineUp) -> Started | None:
        """None until Start game is tapped on a sound form. Own rules bring their house rules."""
        if "start" not in request.form or self.game.errors:
            return None
        rules = self.chosen if self.chosen.is_own else self.ruleset(self.chosen)
        if rules is None or self.name.errors:
            return None
        return Started(rules, tuple(line_up.names), line_up.dealer)


def sent_line_up(form: NewGameForm) -> LineUp:
    """A name that is typed but not yet added joins too, so Start game never drops one."""
    line_up = LineUp(picked_dealer=request.form.get("dealer", ""))
    # Under htmx the name stays in its box, where it may still be half typed.
    name = "" if wants_fragment() else form.name.data
    typed = [name] if name or "add" in request.form else []
    form.name.data = ""
    seated = [] if "clear" in request.form else request.form.getlist("player")
    for name in (*map(tidy, seated), *typed):
        try:
            line_up.add(name)
        except Refused as refusal:
            form.name.data, form.name.errors = name, [str(refusal)]
    for action in ("remove", "earlier", "deals"):
        for name in request.form.getlist(action):
            line_up.edit(action, name)
    return line_up


def form_page(
    template: str, form: NewGameForm, line_up: LineUp, known: Iterable[str], **values: object
) -> Response:
    """Each of the `known` players who has no seat is offered as one tap."""
    offered = {folded(name): name for name in (*line_up.removed, *known)}
    seated = set(map(folded, line_up.names))
    response = page(
        template,
        form=form,
        line_up=line_up,
        first_games=FIRST_GAMES,
        games_for=games_for,
        changed=changed,
        points_in_brief=points_in_brief,
        others=[offered[key] for key in sorted(offered.keys() - seated)],
        **values,
    )
    # Without JavaScript each change to the line-up is a POST too, and nothing is wrong with it.
    if "start" not in request.form:
        response.status_code = 200
    return response

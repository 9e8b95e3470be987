"""The form for a new game: which game, its house rules, and who plays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from zlib import crc32

from flask import Response, request
from wtforms import RadioField

from rules.errors import Refused
from rules.game.events import Started
from rules.game.events.course import games_for
from rules.language import _
from rules.names import check_name, folded, tidy
from rules.variants.games import FIRST_GAMES, KNOCKOUT, SCORE_ONLY
from rules.variants.house_rules import HOUSE_RULES, HouseRule, changed, in_force, with_house_rules
from rules.variants.ruleset import MAX_PLAYERS, Ruleset
from rules.wording.card_points import points_in_brief
from views.home.score_only_form import ScoreOnlyForm
from views.shared.current import wants_fragment
from views.shared.forms import Line, add_error
from views.shared.house_rule_form import HouseRuleForm
from views.shared.pages import page

MOST_CHIPS = 16
# Scores grow at another pace in each game, and not every game is played for stakes.
_KEPT_FOR_EACH_GAME = [
    rule for rule in HOUSE_RULES if rule.is_stake or rule.name in ("limit", "buy_back")
]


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
            raise Refused(_("No game seats more than %(most)s players.", most=MAX_PLAYERS))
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
    game = RadioField(validate_choice=False)
    name = Line()
    # By kind, the rules that the last such game ended with.
    last: dict[str, Ruleset]

    def __init__(self, games: dict[str, Ruleset], earlier: Sequence[Ruleset]) -> None:
        """The newest of the earlier games is chosen. One that `games` cannot give is added."""
        self.games, self.last, self.score_only = dict(games), {}, ScoreOnlyForm("score")
        for rules in earlier:
            if self.last.setdefault(rules.game, rules) is rules and not self._gives(rules):
                self.games[f"played-{crc32(rules.game.encode())}"] = rules
        self.games[SCORE_ONLY.game] = SCORE_ONLY
        # A form that is sent holds all that was chosen.
        is_sent = request.method == "POST"
        shown = () if is_sent else earlier
        keys = {rules.game: key for key, rules in self.games.items()}
        last = keys[(*shown, KNOCKOUT)[0].game]
        built_in = (rules for rules in shown if not rules.is_own)
        chosen = self.games.get(request.args.get("game", last), KNOCKOUT)
        if "game" in request.args and chosen.is_own:
            # They come straight from their own page, with the stakes that it showed.
            self.last[chosen.game] = chosen
        super().__init__(*built_in, game=last, **{} if is_sent else self.remembered(chosen))
        if self.game.data not in self.games:
            add_error(self.game, _("That game is no longer on the list. Choose another."))

    def asks(self, rule: HouseRule, rules: Ruleset) -> bool:
        """Own rules bring their house rules, all but the stakes."""
        return rule.is_stake or (rule.is_for(rules) and not rules.is_own)

    def _gives(self, rules: Ruleset) -> bool:
        asked = {rule.name: rule.value(rules) for rule in HOUSE_RULES if self.asks(rule, rules)}
        return any(with_house_rules(each, asked) == rules for each in self.games.values())

    @property
    def chosen(self) -> Ruleset:
        return self.so_far(self.games.get(self.game.data, KNOCKOUT))

    def remembered(self, rules: Ruleset) -> dict[str, str]:
        """What the form's fields become when this game is chosen."""
        last = self.last.get(rules.game, rules)
        kept = (rule for rule in _KEPT_FOR_EACH_GAME if self.asks(rule, rules))
        return {r.name: "" if r.is_stake and not r.value(last) else r.word(last) for r in kept}

    def started(self, line_up: LineUp) -> Started | None:
        """None until Start game is tapped on a sound form."""
        if "start" not in request.form or self.game.errors:
            return None
        is_new = self.game.data == SCORE_ONLY.game
        game = self.score_only.ruleset(self.last.values()) if is_new else self.chosen
        rules = game and self.ruleset(game)
        if rules is None or self.name.errors:
            return None
        if not rules.eliminates:
            rules = replace(rules, buy_back_price=0)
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
        in_force=in_force,
        points_in_brief=points_in_brief,
        others=[offered[key] for key in sorted(offered.keys() - seated)],
        **values,
    )
    # Without JavaScript each change to the line-up is a POST too, and nothing is wrong with it.
    if "start" not in request.form:
        response.status_code = 200
    return response

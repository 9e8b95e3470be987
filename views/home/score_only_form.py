"""The new-game form's fields for Just keep score: the game's name, who wins, and its end."""

from collections.abc import Iterable
from dataclasses import replace

from rules.language import Lazy, _
from rules.names import MAX_NAME, folded
from rules.variants.ruleset import MAX_ROUNDS, Ending, Ruleset
from rules.variants.score_only import TARGETS, score_only
from views.shared.forms import Choices, Line, Number, PageForm, add_error

_ENDINGS = {
    Ending.WHEN_SAID.value: Lazy("when we say so"),
    Ending.ROUNDS.value: Lazy("after a number of rounds"),
    Ending.FIRST_TO_LIMIT.value: Lazy("at a target"),
}


class ScoreOnlyForm(PageForm):
    title = Line(Lazy("Name of the game"))
    winner = Choices(
        Lazy("Who wins?"),
        choices={"lowest": Lazy("the lowest total"), "highest": Lazy("the highest total")},
        default="lowest",
    )
    ending = Choices(Lazy("When does it end?"), choices=_ENDINGS, default=Ending.WHEN_SAID.value)
    rounds = Number(Lazy("Number of rounds"), within=range(1, MAX_ROUNDS + 1))
    target = Number(
        Lazy("Target"),
        within=TARGETS,
        description=Lazy("It ends with the round in which someone gets there."),
    )

    def ruleset(self, known: Iterable[Ruleset]) -> Ruleset | None:
        """A `known` game keeps its spelling, so that the record book files the two together."""
        if not 0 < len(self.title.data) <= MAX_NAME:
            advice = _(
                "Type a name of up to %(most)s characters, such as Rummy 500.", most=MAX_NAME
            )
            add_error(self.title, advice)
        numbers = {Ending.ROUNDS: self.rounds, Ending.FIRST_TO_LIMIT: self.target}
        number = numbers.get(self.ending.data)
        for field in filter(None, (self.winner, self.ending, number)):
            field.validate(self)
        if self.errors:
            return None
        spelt = {folded(rules.title): rules.title for rules in known if not rules.has_cards}
        title = spelt.get(folded(self.title.data), self.title.data)
        rules = score_only(title, highest_wins=self.winner.data == "highest")
        return replace(
            rules,
            ending=Ending(self.ending.data),
            rounds=self.rounds.number if number is self.rounds else rules.rounds,
            limit=self.target.number if number is self.target else rules.limit,
        )

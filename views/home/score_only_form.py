"""The new-game form's fields for Just keep score: the game's name, who wins, and its end."""

from collections.abc import Iterable
from dataclasses import replace

from rules.names import MAX_NAME, folded
from rules.variants.ruleset import MAX_ROUNDS, Ending, Ruleset
from rules.variants.score_only import TARGETS, score_only
from views.shared.forms import Choices, Line, Number, PageForm, add_error

_ENDINGS = {
    Ending.WHEN_SAID.value: "when we say so",
    Ending.ROUNDS.value: "after a number of rounds",
    Ending.FIRST_TO_LIMIT.value: "at a target",
}


class ScoreOnlyForm(PageForm):
    title = Line("Name of the game")
    winner = Choices(
        "Who wins?",
        choices={"lowest": "the lowest total", "highest": "the highest total"},
        default="lowest",
    )
    ending = Choices("When does it end?", choices=_ENDINGS, default=Ending.WHEN_SAID.value)
    rounds = Number("Number of rounds", within=range(1, MAX_ROUNDS + 1))
    target = Number(
        "Target", within=TARGETS, description="It ends with the round in which someone gets there."
    )

    def ruleset(self, known: Iterable[Ruleset]) -> Ruleset | None:
        """A `known` game keeps its spelling, so that the record book files the two together."""
        if not 0 < len(self.title.data) <= MAX_NAME:
            add_error(self.title, f"Type a name of up to {MAX_NAME} characters, such as Rummy 500.")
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

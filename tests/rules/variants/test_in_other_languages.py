"""What is built in is said in the reader's language, and what is kept is the same in all."""

from dataclasses import replace
from gettext import NullTranslations

import pytest

from models.games import codec
from rules.cards.faces import Faces
from rules.language import Language, speaking
from rules.variants.contracts import Contract
from rules.variants.games import GAMES, KNOCKOUT, SHANGHAI
from rules.variants.house_rules import HOUSE_RULES
from rules.variants.own_rules import OwnRules, renamed, title_of
from rules.variants.score_only import score_only


class Marking(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, num):
        return self.gettext(super().ngettext(singular, plural, num))


class Marked(Language):
    catalogue = Marking()


def test_only_a_built_in_title_is_translated():
    own = renamed(OwnRules.of(KNOCKOUT).onto(KNOCKOUT), "Limit")
    games = (KNOCKOUT, own, score_only("Just keep score", highest_wins=False))
    with speaking(Marked()):
        titles = [str(title_of(rules.game)) for rules in games]
    assert titles == ["«Luminese Knockout»", "Limit", "Just keep score"]


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_what_is_stored_or_sent_does_not_change_with_the_language(rules):
    def kept():
        return codec.dumps(rules), [rule.word(rules) for rule in HOUSE_RULES]

    english = kept()
    with speaking(Marked()):
        assert kept() == english


def test_every_house_rule_is_translated():
    with speaking(Marked()):
        words = [str(each.label) for rule in HOUSE_RULES for each in (rule, *rule.choices)]
        words += [str(rule.hint) for rule in HOUSE_RULES if rule.hint]
    assert [each for each in words if not each.startswith("«")] == []


def test_a_contract_is_translated_but_not_its_luminese_names_or_a_familys_words():
    contract = Contract(11, bundles=(3, 3), processions=(5,))
    with speaking(Marked()):
        assert contract.in_short(Faces.LUMINESE) == "«2 bundles», ««1 procession» of 5»"
        assert SHANGHAI.contract_name(contract) == "«2 sets», ««1 run» of 5»"
        assert KNOCKOUT.contract_name(contract) == "2 Sevchki, «1 Schetzye of 5»"
        assert SHANGHAI.contract_name(replace(contract, words="Limit")) == "Limit"

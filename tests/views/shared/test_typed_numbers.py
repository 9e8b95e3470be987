"""Numbers are read as people write them, whatever the phone's language."""

import pytest
from werkzeug.datastructures import MultiDict
from wtforms import Form

from rules.variants.games import KNOCKOUT
from views.shared.forms import Number
from views.shared.house_rule_form import HouseRuleForm


class Counted(Form):
    total = Number()


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((typed, 1000) for typed in ("1000", "1,000", "1.000", "+1.000")),
        ("−12.345", -12345),
        ("1.234.567", 1234567),
        *(
            (typed, None)
            for typed in ("1.5", "5 120", "1,00", "0.500", "1,000.000", "1000,000", ".000")
        ),
    ],
)
def test_a_point_or_a_comma_marks_thousands_and_nothing_else(typed, value):
    form = Counted(MultiDict({"total": typed}))
    assert (form.validate(), form.total.data) == (value is not None, value)


def test_a_stake_takes_either_decimal_mark_and_asks_where_it_could_be_thousands(app):
    def ante(typed):
        with app.test_request_context(query_string={"ante": typed}):
            rules = HouseRuleForm(KNOCKOUT).ruleset(KNOCKOUT)
            return rules and rules.ante

    wanted = {"0,50": 50, "0.50": 50, ",5": 50, "2": 200, "1.000": None, "1,000": None}
    assert {typed: ante(typed) for typed in wanted} == wanted

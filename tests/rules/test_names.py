import pytest

from models.archive.bounds import check_value
from rules.errors import Illegal
from rules.names import check_name


@pytest.mark.parametrize("name", ["\u3164", "\u2800", "\ufe0f", "\uffa0 \u2800\u200b"])
def test_an_invisible_name_is_refused_but_a_stored_one_still_imports(name):
    with pytest.raises(Illegal, match="Type a name"):
        check_name(name)
    check_value(name, "name")
    check_name(f"❤{name}")

import re

import pytest

from rules.variants.house_rules import HOUSE_RULES
from tests.support.serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    for path, anchor in re.findall(r"]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
def test_the_manual_gives_each_house_rule_with_its_values(rule):
    lines = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8").splitlines()
    (row,) = [line for line in lines if line.startswith(f"| `{rule.name}`")]
    values = [f"`{choice.word}`" for choice in rule.choices]
    if rule.numbers:
        values = [f"{rule.numbers[0]} to {rule.numbers[-1] // (100 if rule.is_stake else 1):,}"]
    assert all(value in row for value in values)

"""What axe finds wrong with a page."""

from axe_playwright_python.base import AXE_SCRIPT

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The only rules of those that a change of colours can break.
COLOURS = ["color-contrast", "link-in-text-block"]
# Describing all that passed, and handing it over, would take longer than the checks do.
_RUN = """async (runOnly) => {
    const found = await axe.run({ runOnly, resultTypes: ["violations"], selectors: false });
    return found.violations.flatMap(
        ({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 120)]));
}"""


def violations(page, rules=WCAG):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN, rules)

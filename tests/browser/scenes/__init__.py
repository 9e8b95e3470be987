"""Every screen, set up as a player would meet it. Tests of all screens and pictures share these.

A scene must also run in the pseudo-language, so it finds words whatever their case and padding.
"""

from tests.browser.scenes import (  # noqa: F401
    home,
    own_rules,
    plain_pages,
    records,
    refereeing,
    scoring,
    summary,
    table,
)
from tests.browser.scenes.evening import LONG_NAMES, RULES, SCENES, SHORT_NAMES, Evening

__all__ = ["LONG_NAMES", "RULES", "SCENES", "SHORT_NAMES", "Evening"]

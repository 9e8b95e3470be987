"""A language made from the source's messages, in capitals and at least 30% wider than English.

Whatever is left in small Latin letters was never translated.
`python -m tests.support.pseudo_language FOLDER ...` is `compiled_once` with FOLDER's languages.
"""

import math
import re
import runpy
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from tests.support.serving import ROOT

# Babel's own words for Greek, such as its months and its "and", are not in Latin letters.
CODE = "el"
PADDING = "Ø"
KEPT = re.compile(r"(%\(\w+\)s|%%|<[^>]*>|&\w+;)")


def stretched(message):
    parts = KEPT.split(message)
    words = "".join(parts[::2])
    small = sum(map(str.islower, words))
    if not small:
        return message
    parts[::2] = map(str.upper, parts[::2])
    # A capital is already about a fifth wider than its small letter.
    padding = PADDING * math.ceil(0.08 * small + 0.25 * (len(words) - small))
    # One word grows longer, and a phrase gains words.
    return "".join(parts) + " " * (" " in message) + " ".join(textwrap.wrap(padding, 6))


def write_catalogues(folder):
    """The real languages, and this one beside them."""
    shutil.copytree(ROOT / "translations", folder, dirs_exist_ok=True)
    template = folder / "messages.pot"
    command = ["make", "--silent", template, f"POT={template}", f"PY={sys.executable}"]
    subprocess.run(command, cwd=ROOT, check=True)
    catalogue = Catalog(CODE, fuzzy=False)
    with template.open("rb") as file:
        for each in filter(lambda each: each.id, read_po(file)):
            words = tuple(map(stretched, each.id)) if each.pluralizable else stretched(each.id)
            catalogue.add(each.id, words, each.locations, context=each.context)
    path = folder / CODE / "LC_MESSAGES" / "messages.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0)
    return folder


def program(folder, templates):
    return sys.executable, "-m", __name__, str(folder), str(templates)


if __name__ == "__main__":
    from views.shared import catalogues

    catalogues.FOLDER = Path(sys.argv.pop(1))
    runpy.run_module("tests.support.compiled_once", run_name="__main__")

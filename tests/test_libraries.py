"""What import-linter cannot hold: the libraries that each layer may use."""

import ast
import re
import sys
from importlib.metadata import packages_distributions

import pytest

from tests.support.serving import ROOT
from views import build_app
from views.shared.host import Host

SERVED = ("rules", "models", "views", "hosting")
OURS = {*SERVED, "pocket", "app", "baashek"}

# The parts of the standard library that only compute: no clock, no chance, no I/O.
PURE = {
    *("__future__", "abc", "bisect", "collections", "contextlib", "copy", "dataclasses"),
    *("difflib", "enum", "fractions", "functools", "heapq", "itertools", "json", "math"),
    *("operator", "re", "statistics", "string", "types", "typing", "unicodedata"),
    *("contextvars", "gettext", "importlib"),
}
GZIP = {"Accept-Encoding": "gzip"}
# Flask cannot be installed without these.
PART_OF_FLASK = {"itsdangerous", "jinja2", "markupsafe", "werkzeug"}


def nodes(layer):
    for path in (ROOT / layer).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_bytes()))


def imports(layer):
    names = set()
    for node in nodes(layer):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    return {name.partition(".")[0] for name in names}


def test_the_rules_import_only_the_pure_parts_of_the_standard_library():
    assert imports("rules") - PURE == {"rules"}


def test_the_rules_neither_read_nor_print():
    names = {node.id for node in nodes("rules") if isinstance(node, ast.Name)}
    assert not names & {"open", "print", "input", "eval", "exec", "__import__"}


def test_every_library_that_the_app_imports_is_a_requirement():
    required = set(re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text().lower(), re.M))
    libraries = set().union(*map(imports, SERVED)) - OURS - sys.stdlib_module_names
    distributions = packages_distributions()
    used = {distributions[name][0].lower().replace("_", "-") for name in libraries}
    assert used - PART_OF_FLASK <= required


@pytest.mark.parametrize("layer", ["views", "models"])
def test_only_hosting_reads_the_environment(layer):
    assert "environ" not in {node.attr for node in nodes(layer) if isinstance(node, ast.Attribute)}


def test_the_app_serves_with_nothing_handed_in_by_a_computer(database):
    page = build_app(database, "key", Host()).test_client().get("/", headers=GZIP)
    assert (page.status_code, page.content_encoding) == (200, None)
    assert "Start game" in page.text

"""The ways in which Python could keep a sentence from the translators."""

import ast
import re

import pytest

from tests.support.serving import ROOT

TRANSLATORS = {"_", "ngettext", "pgettext", "Lazy"}
LOGGERS = {"debug", "info", "warning", "error", "exception"}
SENTENCE = re.compile(r"[A-Z“{].*[a-z] .*[.?!]", re.S)
# Only the command line shows their words.
ENGLISH_ONLY = ("models/backups/", "models/database/engines.py", "models/database/files.py")
SOURCE = sorted(
    path.relative_to(ROOT).as_posix()
    for pattern in ("rules/**/*.py", "models/**/*.py", "views/**/*.py", "pocket/*.py")
    for path in ROOT.glob(pattern)
)


def is_translator(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in TRANSLATORS


def unmarked(node):
    is_logged = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in LOGGERS
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_logged or is_docstring:
        return
    if isinstance(node, ast.JoinedStr):
        words = "".join(
            getattr(part, "value", "") if isinstance(part, ast.Constant) else "{}"
            for part in node.values
        )
    else:
        words = node.value if isinstance(node, ast.Constant) else None
    if isinstance(words, str) and SENTENCE.fullmatch(words):
        yield f"{node.lineno}: not marked: {words}"
    for child in ast.iter_child_nodes(node):
        if not (is_translator(node) and isinstance(child, ast.Constant)):
            yield from unmarked(child)


def faults(source):
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    calls = [node for node in nodes if is_translator(node)]
    yield from unmarked(tree)
    for call in calls:
        messages = call.args[: 2 if call.func.id in ("ngettext", "pgettext") else None]
        if not all(isinstance(message, ast.Constant) for message in messages):
            yield f"{call.lineno}: the message is not written out"
        elif call.func.id != "Lazy":
            blanks = set(re.findall(r"%\((\w+)\)s", " ".join(each.value for each in messages)))
            given = {keyword.arg for keyword in call.keywords}
            if None not in given and blanks - given - {"num" * (call.func.id == "ngettext")}:
                yield f"{call.lineno}: a blank is not filled"
    for node in nodes:
        if isinstance(node, ast.JoinedStr) and any(map(is_translator, ast.walk(node))):
            yield f"{node.lineno}: Babel cannot see into an f-string"
        is_assigned = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if is_assigned and node.id == "_" and any(call.func.id == "_" for call in calls):
            yield f"{node.lineno}: this hides the function _"
    for call in run_at_import(tree):
        if call.func.id != "Lazy":
            yield f"{call.lineno}: translated once, at import"


def run_at_import(node):
    for child in ast.iter_child_nodes(node):
        if is_translator(child):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield from run_at_import(child)


def test_every_sentence_reaches_the_translators():
    found = [
        f"{name}:{fault}"
        for name in SOURCE
        if not name.startswith(ENGLISH_ONLY)
        for fault in faults((ROOT / name).read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('raise Illegal("That is too many.")', "not marked"),
        ('return f"{name} has gone out."', "not marked"),
        ('return _("Out", why="It is too many.")', "not marked"),
        ("return _(words)", "not written out"),
        ('return _("%(name)s is out")', "not filled"),
        ("return f\"{_('Out')}!\"", "f-string"),
        ('first, _ = pair; return _("Out")', "hides"),
        ('pass\nOUT = _("Out")', "at import"),
    ],
)
def test_each_way_is_noticed(line, fault):
    (found,) = faults(f"def tell():\n    {line}")
    assert fault in found

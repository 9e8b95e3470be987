"""Each catalogue is whole, current, and safe to put into a page."""

import re
from collections import Counter
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from views.shared import catalogues

BLANK = re.compile(r"%\(\w+\)s|%%|%")
# A page takes a translation as HTML, and may put it between double quotes.
MARKUP = re.compile(r"<[^>]*>|[<>\"]")


@pytest.fixture(scope="module")
def source(pseudo_catalogues):
    return read_po(BytesIO((pseudo_catalogues / "messages.pot").read_bytes()))


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def by_message(catalogue):
    return {(each.context, *forms(each.id)): each for each in catalogue if each.id}


def faults(catalogue, source):
    wanted, found = by_message(source), by_message(catalogue)
    yield from (f"missing: {key}" for key in wanted if key not in found)
    yield from (f"stale: {key}" for key in catalogue.obsolete)
    for key, message in found.items():
        english, translated = forms(message.id), forms(message.string)
        if key not in wanted or set(message.locations) != set(wanted[key].locations):
            yield f"stale: {key}"
        elif message.fuzzy:
            yield f"fuzzy: {key}"
        elif not all(translated):
            yield f"missing: {key}"
        elif any(blanks(each, message) != blanks(english[-1], message) for each in translated):
            yield f"blanks differ: {key}"
        elif any(markup(each) != markup(english[-1]) for each in translated):
            yield f"markup differs: {key}"


def blanks(words, message):
    """A plural form may say its number in a word."""
    return set(BLANK.findall(words)) - ({"%(num)s"} if message.pluralizable else set())


def markup(words):
    return Counter(MARKUP.findall(words))


def test_every_catalogue_is_whole_and_current(source):
    assert {"it", "es"} <= catalogues.files().keys()
    found = [
        f"{code}: {fault}"
        for code, path in catalogues.files().items()
        for fault in faults(read_po(BytesIO(path.read_bytes())), source)
    ]
    assert not found, "\n".join(["Run `make translations`, and then mend these.", *found])
    assert not [key for key in by_message(source) if "%" in BLANK.findall(key[-1])]


@pytest.mark.parametrize(
    ("message", "words", "flags", "kinds"),
    [
        ("<b>%(name)s</b> wins", "Vince <b>%(name)s</b>", [], []),
        ("<b>%(name)s</b> wins", "", [], ["missing"]),
        ("<b>%(name)s</b> won", "Ha vinto <b>%(name)s</b>", [], ["missing", "stale"]),
        ("<b>%(name)s</b> wins", "Vince <b>%(name)s</b>", ["fuzzy"], ["fuzzy"]),
        ("<b>%(name)s</b> wins", "Vince <b>%(nome)s</b>", [], ["blanks differ"]),
        ("<b>%(name)s</b> wins", "Vince <b>%(name)s</b> al 100%", [], ["blanks differ"]),
        ("<b>%(name)s</b> wins", "Vince <b>%(name)s", [], ["markup differs"]),
        ("<b>%(name)s</b> wins", 'Vince "<b>%(name)s</b>"', [], ["markup differs"]),
    ],
)
def test_each_kind_of_fault_is_noticed(message, words, flags, kinds):
    source, catalogue = Catalog(), Catalog()
    source.add("<b>%(name)s</b> wins")
    catalogue.add(message, words, flags=flags)
    assert [fault.partition(":")[0] for fault in faults(catalogue, source)] == kinds

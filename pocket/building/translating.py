"""What a phone needs of each language. Like packing.py, it runs in Pyodide."""

import json
import pickle
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import localedata
from babel.core import get_global
from babel.messages.pofile import read_po
from jinja2 import Environment, FileSystemLoader
from markupsafe import escape

from views.shared import catalogues, languages

SHELL = Path(__file__).parents[1] / "shell"
# Baashek formats only lists, numbers, places, dates and times of day.
UNUSED_IN_LOCALES = (
    *("compact_", "compound_", "currency_", "date_fields", "interval_", "measurement_"),
    *("meta_zones", "scripts", "territories", "time_zones", "unit_", "variants"),
)


def compiled_catalogues() -> Iterator[tuple[str, bytes]]:
    for code, path in catalogues.files().items():
        yield f"translations/{code}/LC_MESSAGES/messages.mo", catalogues.compiled(path)


def babel_data() -> Iterator[tuple[str, bytes]]:
    """Babel comes with 30 MB, for a thousand locales."""
    locales = [languages.locale_of(code) for code in languages.codes()]
    spoken = {locale.language for locale in locales}
    for name in sorted({name for locale in locales for name in _with_parents(str(locale))}):
        whole = pickle.loads(Path(localedata.resolve_locale_filename(name)).read_bytes())
        data = {key: value for key, value in whole.items() if not key.startswith(UNUSED_IN_LOCALES)}
        data["languages"] = {key: its for key, its in data["languages"].items() if key in spoken}
        yield f"babel/locale-data/{name}.dat", pickle.dumps(data)
    likely = {key: its for key, its in get_global("likely_subtags").items() if key in spoken}
    shared = {"parent_exceptions": get_global("parent_exceptions"), "likely_subtags": likely}
    yield "babel/global.dat", pickle.dumps(shared)


def _with_parents(name: str) -> list[str]:
    parent = get_global("parent_exceptions").get(name) or name.rpartition("_")[0] or "root"
    return [name] if name == "root" else [name, *_with_parents(parent)]


def write_shell(site: Path) -> None:
    """Its pages are in English, and language.js puts each sentence into the phone's language."""
    sentences = {
        code.replace("_", "-"): _for_the_shell(path) for code, path in catalogues.files().items()
    }
    script = f"const SENTENCES = {json.dumps(sentences)};\n{(SHELL / 'language.js').read_text()}"
    (site / "language.js").write_text(script)
    pages = Environment(loader=FileSystemLoader(SHELL), extensions=["jinja2.ext.i18n"])
    pages.policies["ext.i18n.trimmed"] = True
    pages.globals["gettext"] = lambda words: f'<span data-says="{escape(words)}">{words}</span>'
    pages.globals["every_language"] = {"en": str} | {
        code.replace("_", "-"): catalogues.catalogue(code).gettext for code in catalogues.files()
    }
    for name in pages.list_templates(["html"]):
        (site / name).write_text(pages.get_template(name).render(language_script=script))


def _for_the_shell(path: Path) -> dict[object, object]:
    return {
        message.id: message.string
        for message in read_po(BytesIO(path.read_bytes()))
        if not message.fuzzy and any("pocket/shell/" in file for file, line in message.locations)
    }

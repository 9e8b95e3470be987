"""The translations. Each is compiled when it is first needed, so a `.po` file is all it takes."""

import json
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "translations"
# A compiled catalogue keeps the scripts' sentences as JSON, under this made-up message.
FOR_SCRIPTS = "compiled for scripts", "{}"


@cache
def files() -> dict[str, Path]:
    """By language. The pocket edition carries `.mo` files, since a phone is slow to compile."""
    paths = sorted(FOLDER.glob("*/LC_MESSAGES/messages.[mp]o"))
    return {path.parents[1].name: path for path in paths}


def catalogue(code: str) -> GNUTranslations:
    path = files()[code]
    return GNUTranslations(BytesIO(compiled(path) if path.suffix == ".po" else path.read_bytes()))


def compiled(path: Path) -> bytes:
    # Imported here, because the pocket edition leaves this part of Babel out.
    from babel.messages import mofile, pofile

    messages, result = pofile.read_po(BytesIO(path.read_bytes())), BytesIO()
    for_scripts = {
        message.id: message.string
        for message in messages
        if not message.fuzzy and any(file.startswith("static/") for file, _ in message.locations)
    }
    context, key = FOR_SCRIPTS
    messages.add(key, json.dumps(for_scripts), context=context)
    mofile.write_mo(result, messages)
    return result.getvalue()

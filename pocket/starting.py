"""What the worker calls, inside Pyodide. Values cross between the two languages only here."""

import gc
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader
from pyodide.ffi import to_js

from models.database.unavailable import StoreUnavailable
from pocket.bridge import Bridge
from pocket.folder import Folder, Piece
from rules.language import speaking
from views.shared.languages import phone_language

DATA = Path("/data")
COMPILED_TEMPLATES = "/templates.zip"


async def start(pieces: Any, save: Callable[..., Awaitable[str]], root: str, language: str) -> Any:
    """The functions that the worker calls, or a sentence on why there are none."""
    folder = Folder(DATA, ((name, place, content.to_bytes()) for name, place, content in pieces))

    def store(changes: Iterable[Piece] = ()) -> Awaitable[str]:
        return save(to_js(list(changes)), lambda: to_js(folder.stored()))

    try:
        bridge = Bridge(folder, store, root, ModuleLoader(COMPILED_TEMPLATES))
    except StoreUnavailable as error:
        with speaking(phone_language(language.replace("-", "_"))):
            return str(error)
    # The worker had the collector off during the imports, whose objects all stay.
    gc.freeze()
    gc.enable()

    async def answer(method: str, address: str, headers: Any, body: Any) -> Any:
        pairs = [(name, value) for name, value in headers]
        return to_js(await bridge.answer(method, address, pairs, body.to_bytes()))

    return await bridge.start() or to_js([answer, store])

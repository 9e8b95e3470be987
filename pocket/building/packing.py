"""Compiles the standard library, the wheels, the app and its templates into archives.

It runs in Pyodide, which pack.js gives the three folders below. A phone then compiles nothing.
"""

import marshal
import tempfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from models.database.opening import open_database
from pocket.building.translating import babel_data, compiled_catalogues, write_shell
from views import build_app
from views.shared.host import Host

SOURCE, WHEELS, TARGET = Path("/source"), Path("/wheels"), Path("/target")
APP = ("rules/**/*.py", "models/**/*.py", "views/**/*.py", "pocket/*.py", "static/**/*.*")

UNUSED_IN_PYTHON = (
    *("_pyrepl/*", "doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "multiprocessing/*"),
    *("optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py", "unittest/*"),
    *("wsgiref/[hsv]*", "xml/dom/*", "xmlrpc/*", "encodings/mac_*", "encodings/iso2022*"),
    # Python needs cp437 for its archives, and Excel on Windows writes cp1252.
    *("encodings/cp[!14]*", "encodings/cp1[!2]*", "encodings/cp125[!2]*", "encodings/cp424.py"),
    *("encodings/koi8*", "encodings/iso8859_[!1]*", "_pydatetime.py", "_pyio.py", "tarfile.py"),
)
UNUSED_IN_WHEELS = (
    *("*.dist-info/*", "bin/*", "*-linux-gnu.so", "*.pyi", "*.pyx", "*.pxd", "*.c", "*/py.typed"),
    *("*/testing/*", "alembic/templates/*", "pydantic/v1/*", "pydantic/mypy.py"),
    *("sqlalchemy/dialects/mssql/*", "sqlalchemy/dialects/oracle/*", "werkzeug/debug/*"),
    *("sqlalchemy/dialects/mysql/*", "wtforms/locale/*", "share/*", "*/__pycache__/*"),
    *("dateutil/rrule.py", "dateutil/zoneinfo/*", "charset_normalizer/cli/*"),
    *("babel/*.dat", "babel/messages/*", "babel/support.py", "babel/units.py", "babel/util.py"),
)
MIGRATIONS = ("models/database/migrations/env.py", "models/database/migrations/versions/*")

File = tuple[str, bytes]


def pack() -> None:
    with ZipFile(next(Path("/lib").glob("python*.zip"))) as python:
        standard = [(name, python.read(name)) for name in python.namelist() if name[-1] != "/"]
    wheels = list(_without(UNUSED_IN_WHEELS, _read(WHEELS, ["**/*"])))
    wheels += babel_data()
    # These read real files, so a phone must unpack them.
    for package in ("babel", "pydantic_core"):
        own = [file for file in wheels if file[0].startswith(f"{package}/")]
        _write(f"{package}.zip", _compiled(own, optimize=2))
        wheels = list(_without([f"{package}/*"], wheels))
    _write("python_stdlib.zip", _compiled(_without(UNUSED_IN_PYTHON, standard), optimize=2))
    _write("libraries.zip", _compiled(wheels, optimize=2))
    _write("app.zip", _compiled([*_read(SOURCE, APP), *compiled_catalogues()], optimize=0))
    _write("templates.zip", _compiled(_templates(), optimize=0))
    write_shell(TARGET)


def _read(folder: Path, patterns: Iterable[str]) -> Iterator[File]:
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _is_among(patterns: Iterable[str], name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _without(patterns: Iterable[str], files: Iterable[File]) -> Iterator[File]:
    return (file for file in files if not _is_among(patterns, file[0]))


def _compiled(files: Iterable[File], optimize: int) -> Iterator[File]:
    for name, content in files:
        if name.endswith(".py") and not _is_among(MIGRATIONS, name):
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            # With no source beside it, the rest of the header is never looked at.
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


def _templates() -> list[File]:
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as compiled:
        app = build_app(open_database(Path(data)), "signs nothing", Host())
        app.jinja_env.compile_templates(compiled, zip=None, ignore_errors=False)
        return list(_read(Path(compiled), ["*.py"]))


def _write(name: str, files: Iterable[File]) -> None:
    """Not compressed, so that importing from it is quick."""
    with ZipFile(TARGET / "python" / name, "w") as archive:
        for path, content in files:
            archive.writestr(ZipInfo(path), content)

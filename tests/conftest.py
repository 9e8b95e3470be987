"""Every test gets a database of its own. Set TEST_DATABASE_URL to add PostgreSQL to SQLite."""

import gc
import os
import shutil
from contextlib import closing
from copy import copy
from functools import cache, partial

import pytest
from filelock import FileLock
from flask import Flask
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine
from werkzeug.routing import Rule

from models.database import engines
from models.database.opening import open_database
from models.games.store import Store
from tests.support import compiled_once, postgres, pseudo_language
from tests.support.rows import add_family

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

SLOW_WITHOUT_A_BROWSER = (
    "tests/test_",
    "tests/hosting/",
    "tests/models/archive/test_bounds",
    "tests/rules/game/test_evenings",
)


def slowness(item):
    if item.nodeid.startswith("tests/browser/"):
        return 2
    return int(item.nodeid.startswith(SLOW_WITHOUT_A_BROWSER))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Each worker is dealt one stretch of the list, so each stretch has its share of slow tests.

    They come first, so that each worker opens its browser once and the run ends on short tests.
    """
    workers, places = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")), {}
    for kind in set(map(slowness, items)):
        alike = [item for item in items if slowness(item) == kind]
        places |= {item: (at * workers // len(alike), -kind) for at, item in enumerate(alike)}
    items.sort(key=places.get)


def pytest_collection_finish():
    # Otherwise the collector of garbage goes through every module and test, again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def _common_folder(tmp_path_factory, worker_id):
    """The same for every worker of this run."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(_common_folder):
    folder = _common_folder / "templates"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", compiled_once.jinja_options(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def _links_compiled_when_needed():
    """Werkzeug compiles the code for each route's links at once, and a test follows only a few."""
    compile_now = Rule._compile_builder

    def compile_later(rule, append_unknown):
        builder = cache(partial(compile_now, rule, append_unknown))
        return lambda rule, /, **values: builder()(rule, **values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", compile_later)
        yield


@pytest.fixture(scope="session", autouse=True)
def _queries_compiled_once():
    with pytest.MonkeyPatch.context() as patch:
        options = {"compiled_cache": compiled_once.Queries()}
        patch.setattr(engines, "create_engine", partial(create_engine, execution_options=options))
        yield


@pytest.fixture(scope="session", autouse=True)
def _apart_from_real_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATABASE_URL", "SECRET_KEY", "BAASHEK_PROXIES"):
            patch.delenv(name, raising=False)
        patch.setenv("BAASHEK_DATA", os.fspath(tmp_path_factory.mktemp("default-data")))
        yield


@pytest.fixture(scope="session")
def pseudo_catalogues(_common_folder):
    """With `messages.pot`, the messages that the source has now."""
    folder = _common_folder / "translations"
    with FileLock(_common_folder / "translations.lock"):
        if not folder.exists():
            pseudo_language.write_catalogues(_common_folder / "unfinished").rename(folder)
    return folder


@pytest.fixture(scope="session")
def _migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    open_database(folder).close()
    return folder


@pytest.fixture
def data(tmp_path, _migrated_folder):
    """A data folder with an empty SQLite database, copied because that is quicker."""
    return shutil.copytree(_migrated_folder, tmp_path / "data")


@pytest.fixture(params=["sqlite", "postgresql"] if postgres.SERVER else ["sqlite"])
def database_url(request):
    """None for SQLite, or the address of an empty PostgreSQL database."""
    if request.param == "sqlite":
        yield None
    else:
        with postgres.fresh_database() as url:
            yield url


@pytest.fixture
def database(data, database_url):
    with closing(open_database(data, database_url)) as database:
        yield database


@pytest.fixture
def with_games(data):
    """The data folder's SQLite database, with one family's rows in it."""
    with closing(open_database(data)) as database:
        add_family(database)
        yield database


@pytest.fixture
def store(database):
    return Store(database)


@pytest.fixture(scope="session")
def _built_app(tmp_path_factory, _migrated_folder):
    # Imported here, so that the tests of the rules and the models do not depend on the views.
    from app import create_app

    app = create_app(shutil.copytree(_migrated_folder, tmp_path_factory.mktemp("built") / "data"))
    app.testing = True
    with closing(app.extensions["database"]):
        yield app


@pytest.fixture
def app(_built_app, data):
    """The routes and templates are shared, and all that an app remembers is its own."""
    app = copy(_built_app)
    app.config = copy(app.config)
    with closing(open_database(data)) as database:
        own = {"database": database, "store": Store(database)}
        app.extensions = _built_app.extensions | own
        app.extensions["new_games"].clear()
        yield app

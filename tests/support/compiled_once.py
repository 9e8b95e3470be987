"""Compiling templates and queries is most of what a new app costs, so the tests share the work.

`python -m tests.support.compiled_once FOLDER ...` is `python app.py ...` with a share in it.
"""

import gc
import os
import sys

from flask import Flask
from jinja2 import FileSystemBytecodeCache


class Queries(dict):
    """SQLAlchemy's own cache is of one engine, which it names first in each key."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, query):
        super().__setitem__((key[0].name, *key[1:]), query)


def jinja_options(folder):
    return {"bytecode_cache": FileSystemBytecodeCache(os.fspath(folder))}


def program(folder):
    return sys.executable, "-m", __name__, os.fspath(folder)


if __name__ == "__main__":
    gc.set_threshold(20_000)
    from app import main

    Flask.jinja_options = jinja_options(sys.argv.pop(1))
    main()

"""Compiling the templates is most of what a new app costs, so the tests' apps share the work.

`python -m tests.support.compiled_once FOLDER ...` is `python app.py ...` with a share in it.
"""

import os
import sys

from flask import Flask
from jinja2 import FileSystemBytecodeCache


def jinja_options(folder):
    return {"bytecode_cache": FileSystemBytecodeCache(os.fspath(folder))}


def program(folder):
    return sys.executable, "-m", __name__, os.fspath(folder)


if __name__ == "__main__":
    from app import main

    Flask.jinja_options = jinja_options(sys.argv.pop(1))
    main()

#!/bin/sh
# Double-click this on a Mac. It does what `make run` does.
set -e
cd "$(dirname "$0")"
# Its Python may have been removed or upgraded. If the folder has moved, only `python -m` works.
if ! .venv/bin/python -c 'import pip' 2>/dev/null; then
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        { echo "Baashek needs Python 3.11 or newer, from python.org." >&2; exit 1; }
    python3 -m venv --clear .venv
fi
if ! cmp -s requirements.txt .venv/installed.txt; then
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
    cp requirements.txt .venv/installed.txt
fi
exec .venv/bin/python app.py "$@"

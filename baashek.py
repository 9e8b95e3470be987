"""Baashek as an installed package: the `baashek` command, and `baashek:create_app()` for gunicorn.

The wheel keeps the source in a folder of its own, so that no package named `app` or `models`
lands in site-packages. In a checkout the source lies beside this file.
"""

import sys
from pathlib import Path

_here = Path(__file__).resolve().parent
_installed = _here / "baashek_app"
sys.path.insert(0, str(_installed if _installed.is_dir() else _here))

from app import create_app, main  # noqa: E402

__all__ = ["create_app", "main"]

"""The computer that the figures come from."""

import os
import platform
import re
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path

import psutil


def machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"Machine: {os.cpu_count()} cores of {_processor()}, {memory:.0f} GB, "
        f"{platform.system()}, data on {_file_system()}, "
        f"load average {psutil.getloadavg()[0]:.1f} at the start. "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"waitress {version('waitress')}."
    )


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return named[1] if named else platform.machine()


def _file_system() -> str:
    """On one that lives in memory a commit costs nothing, which shrinks the baseline."""
    scratch = Path(tempfile.gettempdir()).resolve()
    holding = [p for p in psutil.disk_partitions(all=True) if scratch.is_relative_to(p.mountpoint)]
    return str(max(reversed(holding), key=lambda partition: len(partition.mountpoint)).fstype)

"""The ways to start from a checkout, with a real venv whose pip only says that it was run."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.serving import ROOT

PYTHON = f"""#!{sys.executable}
import pathlib, sys, venv
if sys.argv[1:3] == ["-m", "venv"]:
    venv.create(sys.argv[-1], clear="--clear" in sys.argv, symlinks=True)
    packages = next(pathlib.Path(sys.argv[-1]).glob("lib/*/site-packages"))
    (packages / "pip.py").write_text("if __name__ == '__main__': print('installed')")
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "Our cards"
    folder.mkdir()
    for name in ("start-mac.command", "Makefile", "requirements.txt"):
        shutil.copy(ROOT / name, folder)
    (folder / "app.py").write_text("print('started')")
    (tmp_path / "python3").write_text(PYTHON)
    (tmp_path / "python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    # The make that runs these tests passes its own settings down.
    for name in ("MAKEFLAGS", "PYTHON", "VENV"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(params=["./start-mac.command", "make --silent run"])
def start(request):
    return lambda folder: subprocess.check_output(request.param.split(), cwd=folder, text=True)


def test_it_installs_once_and_needs_no_internet_after_its_folder_has_moved(checkout, start):
    assert start(checkout) == "installed\nstarted\n"
    assert start(checkout.rename(checkout.with_name("Moved"))) == "started\n"


def remove_python(venv):
    (venv / "bin/python").unlink()
    (venv / "bin/python").symlink_to(venv / "uninstalled")


def upgrade_python(venv):
    next(venv.glob("lib/python*")).rename(venv / "lib/python3.0")


@pytest.mark.parametrize("change", [remove_python, upgrade_python])
def test_it_sets_itself_up_again_when_its_python_has_gone(checkout, start, change):
    start(checkout)
    change(checkout / ".venv")
    assert [start(checkout), start(checkout)] == ["installed\nstarted\n", "started\n"]

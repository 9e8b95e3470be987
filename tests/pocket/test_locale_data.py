"""The little of Babel's data that a phone gets is all that the app asks of it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import babel

from pocket.building.translating import babel_data
from tests.support.serving import ROOT

EVERY_FORMAT = """
from rules.language import listed, money, number, speaking
from views.shared import clock, languages

for code in languages.codes():
    with speaking(languages.phone_language(code)):
        print(languages.own_name(code), listed("ABC"), listed("ABC", "or"), languages.ordinal(2))
        print(number(-1234567), money(150), clock.day(0, "UTC"), clock.time_of_day(0, "UTC"))
"""


def formats(*first_in_path):
    paths = os.pathsep.join(map(str, (*first_in_path, ROOT)))
    command = [sys.executable, "-X", "utf8", "-c", EVERY_FORMAT]
    return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}).decode()


def test_the_pared_data_formats_as_the_whole_does(tmp_path):
    without_data = shutil.ignore_patterns("*.dat", "__pycache__")
    shutil.copytree(Path(babel.__file__).parent, tmp_path / "babel", ignore=without_data)
    sizes = [(tmp_path / name).write_bytes(content) for name, content in babel_data()]
    assert sum(sizes) < 200_000
    pared = formats(tmp_path)
    assert "1 gennaio 1970" in pared
    assert pared == formats()

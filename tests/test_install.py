"""Installs Baashek as a user would. The libraries are borrowed, so nothing is downloaded."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.page_parts import parsed
from tests.support.serving import ROOT, serving


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as it stands, committed to a repository of its own."""
    clutter = shutil.ignore_patterns(
        ".*", "venv", "__pycache__", "dist", "node_modules", "docs", "tests"
    )
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=clutter)
    author = ("-c", "user.name=Bo", "-c", "user.email=bo@example.test", "-c", "commit.gpgsign=0")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *author, "commit", "--message=Everything", cwd=source)
    return source


def install(what, home):
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-index", "--no-build-isolation", "--no-compile", "--disable-pip-version-check")
    run(home / "bin" / "python", "-m", "pip", "install", *offline, what, cwd=home)


def assert_serves_pages_styles_and_languages(home):
    with serving(home / "data", program=[home / "bin" / "baashek"], cwd=home) as server:
        page = server.get("/")
        assert page.status == 200
        stylesheet = parsed(page.text).first("link[rel=stylesheet]")
        answer = server.get(stylesheet["href"])
        assert (answer.status, answer.headers.get_content_type()) == (200, "text/css")
        assert "Regole" in server.get("/menu", {"Accept-Language": "it"}).text
        assert "Reglas" in server.get("/menu", {"Accept-Language": "es"}).text


def test_installed_from_a_wheel_it_serves_and_claims_only_its_own_names(repository, tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=repository)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        top = {name.partition("/")[0] for name in archive.namelist() if ".dist-info" not in name}
    assert top == {"baashek.py", "baashek_app"}
    install(wheel, tmp_path / "home")
    assert_serves_pages_styles_and_languages(tmp_path / "home")


def test_installed_from_a_git_address_it_serves(repository, tmp_path):
    install(f"git+{repository.as_uri()}", tmp_path / "home")
    assert_serves_pages_styles_and_languages(tmp_path / "home")

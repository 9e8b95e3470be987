import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from platformdirs.macos import MacOS

from hosting.data_folder import _usual_folder, data_folder, games_elsewhere, secret_key
from models.database.opening import StoreUnavailable, open_database
from tests.support.rows import add_family

LIBRARY, XDG = "Library/Application Support/baashek", "xdg/baashek"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_folder_is_the_argument_then_the_setting_then_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("BAASHEK_DATA", str(tmp_path / "setting"))
    assert data_folder(tmp_path / "argument") == tmp_path / "argument"
    assert data_folder() == tmp_path / "setting"
    monkeypatch.delenv("BAASHEK_DATA")
    assert data_folder().name == "baashek"


def test_the_folder_and_its_files_are_for_their_user_alone(tmp_path):
    folder = tmp_path / "new"
    open_database(folder).close()
    secret_key(folder)
    assert mode(folder) == 0o700
    assert [mode(path) for path in folder.iterdir()] == [0o600, 0o600]


def test_a_folder_with_other_things_in_it_keeps_its_permissions(tmp_path):
    (tmp_path / "letter.txt").touch()
    tmp_path.chmod(0o755)
    secret_key(tmp_path)
    assert mode(tmp_path) == 0o755


def test_a_file_in_the_folders_place_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreUnavailable, match="not a folder"):
        secret_key(tmp_path / "file")


def test_servers_that_start_together_agree_on_a_key_and_keep_it(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(secret_key, [tmp_path / "new"] * 8))
    assert keys == {secret_key(tmp_path / "new")}
    assert secret_key(tmp_path / "other") not in keys


def test_a_key_that_is_given_needs_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "given")
    assert secret_key(tmp_path / "new") == "given"
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "earlier", [None, "baashek", "Packages/PythonSoftwareFoundation.3/LocalCache/Local/baashek"]
)
def test_windows_keeps_new_games_outside_appdata_and_opens_old_ones(tmp_path, monkeypatch, earlier):
    local = tmp_path / "AppData/Local"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("platformdirs.user_data_dir", lambda name, author: local / name)
    if earlier:
        secret_key(local / earlier)
    assert _usual_folder("win32") == (local / earlier if earlier else tmp_path / "baashek-games")


@pytest.fixture
def mac(tmp_path, monkeypatch):
    """Leaves each folder as it is described, on a Mac with XDG_DATA_HOME set."""
    monkeypatch.delenv("BAASHEK_DATA")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *names: MacOS(*names).user_data_dir)
    monkeypatch.setattr("hosting.data_folder.sys", SimpleNamespace(platform="darwin"))

    def leave(folders):
        for name, state in folders.items():
            with closing(open_database(tmp_path / name)) as database:
                if state == "games":
                    add_family(database)
            if state == "damaged":
                (tmp_path / name / "baashek.db").write_text("Not a database")
            if state == "only a backup":
                (tmp_path / name / "backups").mkdir(exist_ok=True)
                (tmp_path / name / "baashek.db").rename(tmp_path / name / "backups/daily.db")

    return leave


@pytest.mark.parametrize(
    ("folders", "chosen"),
    [
        ({}, LIBRARY),
        ({XDG: "games"}, XDG),
        ({".local/share/baashek": "games"}, ".local/share/baashek"),
        ({LIBRARY: "games", XDG: "empty"}, LIBRARY),
        ({LIBRARY: "empty", XDG: "games"}, XDG),
        ({LIBRARY: "damaged", XDG: "games"}, LIBRARY),
        ({LIBRARY: "only a backup", XDG: "games"}, LIBRARY),
    ],
)
def test_a_mac_opens_the_folder_that_its_games_went_to(mac, tmp_path, folders, chosen):
    mac(folders)
    assert data_folder() == tmp_path / chosen


def test_games_in_a_second_usual_folder_are_pointed_out(mac, tmp_path):
    mac({LIBRARY: "games", XDG: "games", ".local/share/baashek": "empty"})
    assert games_elsewhere(data_folder()) == [tmp_path / XDG]
    assert games_elsewhere(tmp_path / "chosen") == []

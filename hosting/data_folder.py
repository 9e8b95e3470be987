"""Where this computer keeps the games, and the secret key that lies beside them."""

import os
import secrets
import sys
from pathlib import Path

import platformdirs

from models.database.engines import ask
from models.database.files import DATABASE_NAME, create_private_file, explaining

_COMMON_XDG_FOLDER = ".local/share/baashek"
_STORE_FOLDERS = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/baashek"


def data_folder(chosen: str | Path | None = None) -> Path:
    """Where the data lives. The folder is made only when something is put into it."""
    place = chosen or os.environ.get("BAASHEK_DATA")
    return Path(place or _usual_folder(sys.platform)).expanduser().absolute()


def games_elsewhere(folder: Path) -> list[Path]:
    """The other usual folders that have games, which this one would hide."""
    usual = _usual_folders(sys.platform)
    return [other for other in usual if folder in usual and other != folder and _has_games(other)]


def _usual_folder(system: str) -> Path:
    usual = _usual_folders(system)
    in_use = [folder for folder in usual if any(folder.glob("*"))] or usual
    return max(in_use, key=_has_games) if len(in_use) > 1 else in_use[0]


def _usual_folders(system: str) -> list[Path]:
    """The one for new games, and then those where earlier releases may have put theirs."""
    home, given = Path.home(), Path(platformdirs.user_data_dir("baashek", False))
    folders = [given]
    if system == "darwin":
        # Newer versions of platformdirs follow XDG_DATA_HOME, which not every start may have.
        folders = [home / "Library/Application Support/baashek", given, home / _COMMON_XDG_FOLDER]
    elif system == "win32":
        # The Microsoft Store's Python diverts AppData into a folder that uninstalling it deletes.
        folders = [home / "baashek-games", given, *sorted(given.parent.glob(_STORE_FOLDERS))]
    return list(dict.fromkeys(folders))


def _has_games(folder: Path) -> bool:
    """Backups and damage count too, so that a loss is reported and not passed over."""
    path, has_backups = folder / DATABASE_NAME, any(folder.glob("*/*.db"))
    if has_backups or not path.exists():
        return has_backups
    return ask(path, "SELECT 1 FROM game LIMIT 1") != []


def secret_key(folder: Path) -> str:
    """SECRET_KEY, or else a key that is generated once and kept."""
    if key := os.environ.get("SECRET_KEY"):
        return key
    path = folder / "secret-key"
    create_private_file(path)
    with explaining(path):
        # Processes that start together may each append a key, and all of them use the first.
        while not (keys := path.read_text("ascii", "ignore").split()):
            with path.open("a", encoding="ascii") as file:
                file.write(secrets.token_hex(32) + "\n")
                file.flush()
                os.fsync(file.fileno())
    return keys[0]

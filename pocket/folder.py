"""The data folder, which lies in memory, and what browser storage has of it.

Storage holds each file in pieces, so that a score costs a few small writes however many games
there are.
"""

from collections.abc import Iterable
from pathlib import Path

PIECE_BYTES = 32 * 1024

# A file's name, a place in it, and the bytes from there on. None removes the piece.
Piece = tuple[str, int, bytes | None]


class Folder:
    def __init__(self, path: Path, pieces: Iterable[tuple[str, int, bytes]]) -> None:
        self.path = path
        self._stored: dict[str, dict[int, bytes]] = {}
        self.note_stored(pieces)
        self.go_back()

    def changes(self) -> list[Piece]:
        """What storage needs to become the same as the folder."""
        files = filter(Path.is_file, self.path.rglob("*"))
        names = {path.relative_to(self.path).as_posix() for path in files}
        return [piece for name in sorted({*names, *self._stored}) for piece in self._changed(name)]

    def stored(self) -> list[Piece]:
        """All that storage had, for when a browser has erased it."""
        return [(name, *piece) for name, file in self._stored.items() for piece in file.items()]

    def note_stored(self, pieces: Iterable[Piece]) -> None:
        for name, place, content in pieces:
            file = self._stored.setdefault(name, {})
            if content is None:
                del file[place]
            else:
                file[place] = content

    def go_back(self) -> None:
        """Give every stored file its stored content."""
        for name, file in self._stored.items():
            if file:
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                with (self.path / name).open("wb") as target:
                    target.writelines(file[place] for place in sorted(file))

    def _changed(self, name: str) -> list[Piece]:
        path, stored = self.path / name, self._stored.get(name, {})
        size = path.stat().st_size if path.exists() else 0
        changed: list[Piece] = [(name, place, None) for place in stored if place >= size]
        if not size:
            return changed
        with path.open("rb", buffering=0) as file:
            for place in range(0, size, PIECE_BYTES):
                content = file.read(PIECE_BYTES)
                if content != stored.get(place):
                    changed.append((name, place, content))
                elif place == 0:
                    # SQLite counts every commit in its header, and other files are one piece.
                    break
        return changed

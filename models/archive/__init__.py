"""A whole household as one JSON file, which docs/formats.md describes."""

from models.archive.contents import Archive
from models.archive.exporting import export_household
from models.archive.importing import Imported, import_archive, save_archive
from models.archive.progress import finish
from models.archive.reading import check_archive

__all__ = [
    "Imported",
    "check_archive",
    "export_household",
    "import_archive",
    "read_archive",
    "save_archive",
]


def read_archive(content: bytes) -> Archive:
    return finish(check_archive(content))

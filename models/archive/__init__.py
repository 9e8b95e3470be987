"""A whole household as one JSON file, which docs/formats.md describes."""

from models.archive.importing import Imported, save_archive
from models.archive.reading import check_archive

__all__ = ["Imported", "check_archive", "save_archive"]

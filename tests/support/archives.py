"""An export or an import in one call, with nobody watching its progress."""

from models.archive import check_archive, save_archive
from models.archive.exporting import make_export
from models.archive.progress import finish


def export_household(database, household_id):
    return make_export(database, household_id).content


def read_archive(content):
    return finish(check_archive(content))


def import_archive(store, household, archive):
    return finish(save_archive(store.database, household, archive))

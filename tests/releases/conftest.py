from functools import cache

import pytest

from tests.commands import succeed
from tests.releases.test_promises import tables_in


@pytest.fixture(scope="session")
def restored_folder(tmp_path_factory):
    """Gives a backup's data folder. Each is migrated and audited once."""

    @cache
    def folder_of(backup):
        folder = tmp_path_factory.mktemp("restored")
        succeed("restore", backup, folder=folder)
        assert "found no fault" in succeed("audit", folder=folder)
        succeed("backup", folder / "again.backup", folder=folder)
        return folder

    return folder_of


@pytest.fixture
def restored(restored_folder):
    """Gives a backup's tables as today's site has them."""
    return lambda backup: tables_in(restored_folder(backup) / "again.backup")

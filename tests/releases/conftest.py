from functools import cache

import pytest

from tests.commands import succeed
from tests.releases.test_promises import tables_in


@pytest.fixture(scope="session")
def restored(tmp_path_factory):
    """Gives a backup's tables as today's site has them. Each is migrated and audited once."""

    @cache
    def taken_again(backup):
        folder = tmp_path_factory.mktemp("restored")
        succeed("restore", backup, folder=folder)
        assert "found no fault" in succeed("audit", folder=folder)
        succeed("backup", folder / "again.backup", folder=folder)
        return folder / "again.backup"

    return lambda backup: tables_in(taken_again(backup))

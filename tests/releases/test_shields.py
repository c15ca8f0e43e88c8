"""In the first release, a House's id chose its device."""

import pytest

from tests.commands import succeed
from tests.releases.test_marches import BACKUP
from tests.releases.test_promises import tables_in


@pytest.mark.slow
def test_houses_keep_their_devices(tmp_path):
    succeed("restore", BACKUP, folder=tmp_path)
    succeed("backup", tmp_path / "new", folder=tmp_path)
    now = {it["id"]: it["division"] for it in tables_in(tmp_path / "new")["ledgers.house"]}
    assert [now[it] for it in (1, 2, 9, 10, 11)] == ["fess", "pale", "chief", "chevron", "fess"]

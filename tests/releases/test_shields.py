"""In the first release, a House's id chose its device."""

import pytest

from tests.releases.test_marches import BACKUP


@pytest.mark.slow
def test_houses_keep_their_devices(restored):
    now = {it["id"]: it["division"] for it in restored(BACKUP)["ledgers.house"]}
    assert [now[it] for it in (1, 2, 9, 10, 11)] == ["fess", "pale", "chief", "chevron", "fess"]

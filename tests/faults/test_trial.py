"""The fault trial in short. `python -m tests.faults` is the whole of it."""

import pytest

from tests.faults import reckoning
from tests.faults.deployment import deployed
from tests.faults.trial import Trial

pytestmark = pytest.mark.services


@pytest.fixture
def site(tmp_path):
    with deployed(tmp_path) as site:
        yield site
    site.stack.print_logs()  # shown on a failure


def test_nothing_is_lost_or_done_twice(site):
    trial = Trial(site, seed=1, clients=2, stop_seconds=1)
    stops = [trial.stop_postgres, trial.stop_redis]
    assert trial.run([*stops, trial.kill_web, trial.kill_worker_in_mid_day]) == []
    site.audit()
    assert trial.figures["battles fought wholly with Redis down"] == 1

    # The reckoning would have noticed: here one write is lost, and others are done twice.
    with site.database() as rows:
        rows("DELETE FROM battles_remark WHERE body LIKE 'trial-0-%' RETURNING id")
        rows("UPDATE ledgers_movement SET note = 'trial-1-0' WHERE note = 'trial-1-2' RETURNING id")
        rows("UPDATE world_world SET day = day - 1 RETURNING id")
        found = "\n".join(reckoning.discrepancies(rows, trial.fronts))
    assert "The rows of trial-0-7: acknowledged 1, stored None." in found
    assert "The rows of trial-1-0: acknowledged 1, stored 2." in found
    assert "Men and gold of attacker1" in found
    assert list(reckoning.unexcused_failures(trial.fronts, outages=[]))

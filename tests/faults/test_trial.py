"""The fault trial in short. `python -m tests.faults` is the whole of it."""

import pytest

from tests.faults import reckoning
from tests.faults.deployment import deployed
from tests.faults.trial import Trial
from tests.services.processes import wait_for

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
    assert trial.figures["battles that played themselves"] == trial.figures["tourneys"] >= 2

    # The reckoning would have noticed: here one write is lost, and others are done twice.
    with site.database() as rows:
        rows("DELETE FROM battles_remark WHERE body LIKE 'trial-0-%' RETURNING id")
        rows("UPDATE ledgers_movement SET note = 'trial-1-3' WHERE note = 'trial-1-5' RETURNING id")
        assert rows("SHOW fsync") == [("on",)]
        rows("UPDATE world_world SET day = day - 1 RETURNING id")
        found = "\n".join(reckoning.discrepancies(rows, trial.fronts))
    assert "The rows of trial-0-7: acknowledged 1, stored None." in found
    assert "The rows of trial-1-3: acknowledged 1, stored 2." in found
    assert "Men and gold of attacker1" in found
    assert list(reckoning.unexcused_failures(trial.fronts, outages=[]))


def test_a_battle_left_to_itself_survives_killed_workers(site):
    site.run("tests.faults.left_alone")
    site.start("beat")
    site.start("worker")
    with site.database() as rows:

        def played():
            return [number for (number,) in rows("SELECT number FROM battles_turn ORDER BY id")]

        def is_settled():
            return rows("SELECT stage FROM battles_engagement") == [("settled",)]

        for turns in (3, 20, 40):
            wait_for(lambda at=turns: len(played()) >= at, f"turn {turns}", 120, every=0.01)
            site.kill("worker")
            assert not is_settled()
        wait_for(is_settled, "the battle to end", 120)
        assert played() == list(range(1, len(played()) + 1))
        assert rows("SELECT count(*) FROM ledgers_posting WHERE cause = 'battle'") == [(1,)]
    site.audit()  # which replays the proof, and holds the ledgers to it

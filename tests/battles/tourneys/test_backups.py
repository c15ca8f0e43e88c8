import pytest

from tests.commands import succeed

BEGIN = """
from datetime import timedelta
from tests.battles.tourneys.lists import Lists, Plan
from tests.cast import Cast

lists = Lists(Cast())
lists.falls_are("wounded")
tourney = lists.with_both(Plan("joust", "sharp", 300, 100), round_every=timedelta(days=1))
lists.add(tourney, 5)
lists.play(lists.start(tourney))
"""
FINISH = """
from battles.tourneys.models import Tourney
from battles.tourneys.services.playing import play

tourney = Tourney.objects.get()
play(actor=tourney.actor, tourney=tourney, round_number=2, to_the_end=True)
print(tourney.outcome, tourney.digest)
"""


@pytest.mark.slow
def test_a_tourney_that_is_restored_halfway_ends_as_it_would_have(
    migrated, tmp_path_factory, tmp_path
):
    restored = tmp_path_factory.mktemp("restored")
    succeed("shell", "-v0", "-c", BEGIN, folder=tmp_path)
    succeed("backup", tmp_path / "backup", folder=tmp_path)
    succeed("restore", tmp_path / "backup", folder=restored)
    first, second = (
        succeed("shell", "-v0", "-c", FINISH, folder=it) for it in (tmp_path, restored)
    )
    assert first == second
    assert first.startswith("Robb wins the joust.")
    assert "tourneys 1.\nThe audit found no fault" in succeed("audit", folder=restored)

import pytest

from tests.commands import succeed

PLAY = """
from tests.battles.plots.plotting import *
from tests.cast import Cast
cast = Cast()
reveal(cast, played(cast, **theft(cast)))
ready(cast, **theft(cast, 100))
"""
GO_ON = """
from battles.plots.models import Plot
from battles.plots.services.playing import reveal_plot, roll_step
from warroom.accounts.models import Member
staff, plot = Member.objects.get(is_staff=True), Plot.objects.get(state="sealed")
roll_step(actor=staff, plot=plot, step=1)
reveal_plot(actor=staff, plot=plot)
print("Digests:", *(it.digest for it in Plot.objects.all()))
"""


@pytest.mark.slow
@pytest.mark.usefixtures("migrated")
def test_a_restored_plot_keeps_its_seal_and_meets_the_same_dice(tmp_path, tmp_path_factory):
    restored = tmp_path_factory.mktemp("restored")
    succeed("shell", "-c", PLAY, folder=tmp_path)
    succeed("backup", tmp_path / "backup", folder=tmp_path)
    succeed("restore", tmp_path / "backup", folder=restored)
    here, there = (succeed("shell", "-c", GO_ON, folder=it) for it in (tmp_path, restored))
    assert here == there
    assert len(here.partition("Digests:")[2].split()) == 2
    assert "no fault" in succeed("audit", folder=restored)

"""The generated realm's free rolls and plots."""

from battles.plots.services import drafting, playing, threads
from battles.rolls.services.rolling import make_rolls
from battles.rolls.services.tables import save_table
from warroom.accounts.models import Member
from warroom.core.progress import with_progress
from warroom.ops.generating.houses import HOUSES_A_REGION, Seat


def play(staff: Member, seats: list[Seat]) -> None:
    """Each region has five rolls, a plot that is revealed and one that is sealed."""
    harvests = save_table(actor=staff, name="Harvests", rows="Poor\nFair\nRich")
    for at in with_progress(range(0, len(seats), HOUSES_A_REGION), "Rolling and plotting"):
        target, plotter = seats[at], seats[at + HOUSES_A_REGION - 1]
        make_rolls(actor=plotter.holder, roll="d20 Scouting\n2d6 The weather\nd100 Luck")
        make_rolls(actor=plotter.holder, roll="Wheat\nBarley", table=harvests)
        for is_revealed in (True, False):
            _plot(staff, plotter, target, is_revealed)


def _plot(staff: Member, plotter: Seat, target: Seat, is_revealed: bool) -> None:
    plot = threads.open_plot(
        actor=plotter.holder,
        title=f"A spy in {target.castle}",
        body="A groom can be bought.",
        target_house=target.house,
    )
    outcomes = "1-10 He is caught\n11-20 He sends word"
    drafting.add_step(actor=staff, plot=plot, title="Listen", roll="d20", outcomes=outcomes)
    plot.refresh_from_db()
    drafting.seal_plot(actor=staff, plot=plot, version=plot.version, phrase="walls have ears")
    if is_revealed:
        playing.roll_step(actor=staff, plot=plot, step=1)
        playing.reveal_plot(actor=staff, plot=plot)

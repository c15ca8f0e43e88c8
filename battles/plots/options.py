"""What a member may do with a plot now."""

from collections.abc import Iterator

from battles.plots import access
from battles.plots.models import Plot
from battles.plots.services import drafting, playing, stopping, threads
from warroom.accounts.models import Member
from warroom.core.options import Option, why_not


def options_for(member: Member | None, plot: Plot) -> list[Option]:
    if member is None or not access.is_in_on(member, plot):
        return []
    own = _of_the_plotter(plot) if member == plot.plotter else _of_staff(plot)
    stop = why_not(stopping.require_may_call_off, member, plot)
    return [
        *own,
        Option("Call it off", "call-off-plot", (plot.pk,), is_dangerous=True, why_not=stop),
    ]


def _of_the_plotter(plot: Plot) -> Iterator[Option]:
    if plot.is_kept_from_target:
        is_stranded = not access.runners_of(plot).exists()
        yield Option(
            "Let all staff see it",
            "open-plot-to-staff",
            (plot.pk,),
            is_main=is_stranded,
            is_dangerous=not is_stranded,
        )


def _of_staff(plot: Plot) -> Iterator[Option]:
    at = (plot.pk,)
    if plot.is_open:
        has_steps = plot.steps.exists()
        bar = why_not(drafting.require_sealable, plot)
        yield Option(
            "Seal the steps", "seal-plot", at, is_main=True, why_not=bar, says_why=has_steps
        )
        bar = why_not(drafting.require_room_for_a_step, plot)
        yield Option("Add a step", "add-plot-step", at, is_main=not has_steps, why_not=bar)
    if plot.state == Plot.State.SEALED:
        step = plot.rolls.count() + 1
        yield Option(
            f"Roll step {step}",
            "roll-plot-step",
            at,
            {"step": step},
            is_main=True,
            is_at_once=True,
            why_not=why_not(playing.require_rollable, plot),
            says_why=True,
        )
    elif plot.was_sealed and not plot.is_revealed:
        bar = why_not(playing.require_revealable, plot)
        yield Option("Reveal it", "reveal-plot", at, is_main=True, why_not=bar, says_why=True)
    yield Option("Tell the plotter", "write-in-plot", at)
    yield Option(
        "Tell the victim", "tell-victim", at, why_not=why_not(threads.require_a_victim, plot)
    )
    bar = why_not(stopping.require_voidable, plot)
    yield Option("Void it", "void-plot", at, is_dangerous=True, why_not=bar)

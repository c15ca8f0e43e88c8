"""Lists of plots and seals, and what waits for whom."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from battles.plots import access
from battles.plots.models import Plot, Seal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer

_UNDER_WAY = (Plot.State.OPEN, Plot.State.SEALED)


@dataclass(frozen=True)
class Waiting:
    plot: Plot
    what: str  # follows "Staff must" or "Staff to"

    @property
    def since(self) -> datetime:
        return self.plot.opened_at


def listed(viewer: Viewer, plots: QuerySet[Plot]) -> QuerySet[Plot]:
    """With all that a list says of each, and `is_run`: whether the viewer runs it."""
    is_run = Exists(access.plots_run_by(viewer).filter(pk=OuterRef("pk")))
    rows = plots.select_related("plotter", "agent", "target_house", "target_character", "seal")
    found: QuerySet[Plot] = rows.defer("proof_data", "seal__plan_data").annotate(is_run=is_run)
    return found


def listed_plots(viewer: Viewer) -> QuerySet[Plot]:
    return listed(viewer, access.visible_plots(viewer))


def listed_seals() -> QuerySet[Seal]:
    return Seal.objects.select_related("plot__beacon").defer("plan_data", "plot__proof_data")


def waiting_for_staff(viewer: Viewer, most: int = 20) -> list[Waiting]:
    """For the staff desk, oldest first. A plot that is played out may stay secret for good."""
    tasks = {Plot.State.OPEN.value: "set out and seal", Plot.State.SEALED.value: "roll"}
    plots = access.plots_run_by(viewer).filter(Q(state__in=_UNDER_WAY) | Q(awaits_answer=True))
    plots = plots.exclude(beacon__is_pending=True, awaits_answer=False)
    return [
        Waiting(it, tasks.get(it.state, "answer the plotter of"))
        for it in listed(viewer, plots)[:most]
    ]


def awaited_by(member: Member, most: int = 20) -> list[Waiting]:
    """For a plotter's home page. It must not change when a step is rolled."""
    plots = member.plots.filter(Q(state=Plot.State.OPEN) | Q(awaits_answer=True))
    return [
        Waiting(it, "seal" if it.is_open else "answer you on")
        for it in plots.defer("proof_data")[:most]
    ]

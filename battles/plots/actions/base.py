"""What a plot's actions share."""

from typing import TypeVar

from battles.plots import access
from battles.plots.models import Outcome, Plot, Step
from battles.plots.views import page_about, plot_of
from warroom.web.actions import Action

PLOT = "plots/<int:pk>/"

Part = TypeVar("Part", Plot, Step, Outcome)


class PlotAction(Action[Part]):
    stale_page = page_about

    @property
    def plot(self) -> Plot:
        return plot_of(self.subject)

    def is_visible(self) -> bool:
        return access.sees(self.actor, self.plot)

    def permit(self) -> None:
        access.require_in_on(self.actor, self.plot)


class RunnerAction(PlotAction[Part]):
    def is_visible(self) -> bool:
        """The ids of steps and outcomes would tell the plotter how many there are."""
        if isinstance(self.subject, Plot):
            return super().is_visible()
        return access.runs(self.actor, self.plot)

    def permit(self) -> None:
        access.require_runs(self.actor, self.plot)

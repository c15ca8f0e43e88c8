from typing import Any

from battles.plots.actions.base import PLOT, PlotAction, RunnerAction
from battles.plots.models import Plot
from battles.plots.services import playing, stopping
from warroom.web.actions import Done
from warroom.web.fields import Reason, Seen


class RollPlotStep(RunnerAction[Plot]):
    """Only the staff who run the plot see the dice. The outcome's effect is carried out at once."""

    route = PLOT + "roll/"
    model = Plot
    heading = "Roll the next step of “{subject}”"
    button = "Roll"

    step = Seen(help_text="The number of the step that you saw was next.")

    def prepare(self) -> None:
        self.initial["step"] = self.subject.rolls.count() + 1

    def perform(self, data: dict[str, Any]) -> Done:
        playing.roll_step(actor=self.actor, plot=self.subject, **data)
        return Done.at(self.subject, "")


class RevealPlot(RunnerAction[Plot]):
    """Everyone will see its title, plotter, target, phrases and dice, and every step word for word,
    even where one names a character of a hidden ledger. The thread stays private."""

    route = PLOT + "reveal/"
    model = Plot
    heading = "Reveal “{subject}”?"
    button = "Reveal it to everyone"

    def perform(self, data: dict[str, Any]) -> Done:
        playing.reveal_plot(actor=self.actor, plot=self.subject)
        return Done.at(self.subject, "The plot is revealed.")


class CallOffPlot(PlotAction[Plot]):
    """Nothing more is rolled, and what it has done stands. If it was sealed, the public list says
    that it was called off."""

    route = PLOT + "call-off/"
    model = Plot
    heading = "Call off “{subject}”?"
    button = "Call it off"

    def perform(self, data: dict[str, Any]) -> Done:
        stopping.call_off(actor=self.actor, plot=self.subject)
        return Done.at(self.subject, "")


class VoidPlot(RunnerAction[Plot]):
    """Its wounds, deaths, captures and goods are taken back, and nothing more is rolled. Its seal
    stays on the public list."""

    route = PLOT + "void/"
    model = Plot
    heading = "Void “{subject}”?"
    button = "Void it"

    reason = Reason(help_text="Anyone can read it in the journal, so give nothing away.")

    def perform(self, data: dict[str, Any]) -> Done:
        stopping.void_plot(actor=self.actor, plot=self.subject, **data)
        return Done.at(self.subject, "")

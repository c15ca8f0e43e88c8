from typing import Any

from django import forms
from django.urls import reverse

from battles.plots import access
from battles.plots.actions.base import PLOT, PlotAction, RunnerAction
from battles.plots.models import Plot
from battles.plots.selectors.plans import living_characters
from battles.plots.services import threads
from ledgers.access import plays
from ledgers.models import Character, House
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer
from warroom.core.words import listed
from warroom.web.actions import Action, Done
from warroom.web.fields import Line, Markdown, Name, Pick, offer, phrase_field

MAX_VICTIM_CHARACTERS = 1_000


class OpenPlot(Action[None]):
    """Only you and staff read it. They set out the steps and seal the odds before any die."""

    route = "plots/new/"
    heading = "Open a plot"
    button = "Send it to staff"

    title = Name(max_length=80, help_text="Public only if staff reveal the plot.")
    body = Markdown(label="What do you mean to do, and how?")
    agent = Pick(
        Character.objects.all(),
        label="Who acts",
        required=False,
        empty_label="No character of mine",
        help_text="Staff can add this character's skills to the rolls.",
    )
    target_house = Pick(
        House.objects.all(), to_field_name="slug", label="Against the House", required=False
    )
    target_character = Pick(Character.objects.all(), label="Against the character", required=False)
    is_kept_from_target = forms.BooleanField(
        label="Keep it from staff who hold the target's House",
        required=False,
        help_text="And from any who play the target.",
    )
    phrase = phrase_field()

    def prepare(self) -> None:
        known = listed_characters(Viewer(self.actor)).filter(pk__in=living_characters())
        offer(self.fields["agent"], (it for it in known if plays(self.actor, it)))
        offer(self.fields["target_character"], known)
        offer(self.fields["target_house"], House.objects.filter(is_extinct=False))

    def back_url(self) -> str:
        return reverse("plots")

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(threads.open_plot(actor=self.actor, **data), "Your plot is with staff.")


class WriteInPlot(PlotAction[Plot]):
    """Only the plotter and the staff who run the plot read this, even after it is revealed."""

    route = PLOT + "write/"
    model = Plot
    button = "Send"

    body = Markdown(label="Your words")

    def page_heading(self) -> str:
        return "Write to staff" if self.actor == self.plot.plotter else f"Tell {self.plot.plotter}"

    def perform(self, data: dict[str, Any]) -> Done:
        post = threads.write_post(actor=self.actor, plot=self.subject, **data)
        return Done("Sent.", self.back_url(), post.plot_id)


class TellVictim(RunnerAction[Plot]):
    """They get these words as a notice, and nothing else: no title, no plotter and no link."""

    route = PLOT + "tell-victim/"
    model = Plot
    heading = "Tell the victim"
    button = "Send the notice"

    words = Line(
        label="What they learn",
        max_length=MAX_VICTIM_CHARACTERS,
        widget=forms.Textarea(attrs={"rows": 3}),
    )

    def prepare(self) -> None:
        victims = listed(access.victims_of(self.subject)) or "nobody"
        self.fields["words"].help_text = f"Plain text. It goes to {victims}."

    def perform(self, data: dict[str, Any]) -> Done:
        victims = threads.tell_victim(actor=self.actor, plot=self.subject, **data)
        return Done.at(self.subject, f"Sent to {listed(victims)}.")


class OpenPlotToStaff(PlotAction[Plot]):
    """Staff who hold the target's House will see all of it, and can run it. This is for good."""

    route = PLOT + "open-to-staff/"
    model = Plot
    heading = "Let all staff see “{subject}”?"
    button = "Let them see it"

    def permit(self) -> None:
        access.require_plotter(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        threads.open_to_all_staff(actor=self.actor, plot=self.subject)
        return Done.at(self.subject, "All staff can now see it.")

from collections.abc import Iterator
from typing import Any

from django import forms

from battles.plots.actions.base import PLOT, Part, RunnerAction
from battles.plots.models import Outcome, Plot, Step
from battles.plots.selectors.plans import PLAIN_COVER, characters_at_stake
from battles.plots.selectors.scene import ShownStep, steps_shown
from battles.plots.services import drafting
from battles.rules.plots import MAX_ROLL_CHARACTERS, MAX_STEPS
from ledgers.models import Character, Good, House, Skill
from ledgers.selectors.skills import penalties_of
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done
from warroom.web.fields import Line, Name, Number, Pick, Reason, Seen, offer, phrase_field

STEP = "plots/steps/<int:pk>/"
_EXAMPLE = "1-20 Caught in the act\n21-60 Fails unseen\n61-100 Gets in"


class StepForm(RunnerAction[Part]):
    title = Name(max_length=80, label="What is tried", help_text="Such as: Bribe the cook.")
    roll = Line(
        max_length=MAX_ROLL_CHARACTERS,
        initial="d100",
        help_text="Such as d100, 2d6 + 1 or 2d20kh1.",
    )
    skill = Pick(Skill.objects.all(), to_field_name="slug", label="Add a skill", required=False)
    outcomes = forms.CharField(
        max_length=20_000,
        widget=forms.Textarea(attrs={"rows": 6, "placeholder": _EXAMPLE}),
        help_text="One to a line, lowest first: the totals, then what happens. You can paste two "
        "columns of a sheet.",
    )

    def prepare(self) -> None:
        field, agent = self.fields["skill"], self.plot.agent
        if not agent:
            offer(field, [])
            return
        lost = penalties_of([agent])[agent.pk]
        offer(
            field, Skill.objects.all(), lambda it: f"{it} {agent.skills.get(it.slug, 0) - lost:+}"
        )
        field.help_text = f"{agent}'s, as it stands when the plot is sealed."


class AddPlotStep(StepForm[Plot]):
    """Afterwards, any of its outcomes can be given an effect, or end the plot."""

    route = PLOT + "steps/new/"
    model = Plot
    heading = "Add a step to “{subject}”"
    button = "Add the step"

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(drafting.add_step(actor=self.actor, plot=self.subject, **data), "")


def _as_typed(step: Step) -> Iterator[str]:
    least = 1
    for it in step.outcomes.all():
        yield f"{least}-{it.up_to}: {it.words}" if least < it.up_to else f"{it.up_to}: {it.words}"
        least = it.up_to + 1


class EditPlotStep(StepForm[Step]):
    """An outcome keeps its effect as long as you keep either its words or its highest total."""

    route = STEP + "edit/"
    model = Step
    heading = "Edit {subject}"

    number = Number(label="Its place among the steps", min_value=1, max_value=MAX_STEPS)

    def prepare(self) -> None:
        super().prepare()
        self.start_from(self.subject)
        self.initial["outcomes"] = "\n".join(_as_typed(self.subject))

    def perform(self, data: dict[str, Any]) -> Done:
        drafting.edit_step(actor=self.actor, step=self.subject, **data)
        return Done.at(self.subject, "")


class RemovePlotStep(RunnerAction[Step]):
    """Its outcomes and their effects go with it."""

    route = STEP + "remove/"
    model = Step
    heading = "Remove {subject}?"
    button = "Remove it"

    def perform(self, data: dict[str, Any]) -> Done:
        drafting.remove_step(actor=self.actor, step=self.subject)
        return Done.at(self.plot, "The step is removed.")


def _house(**options: Any) -> Pick[House]:
    return Pick(House.objects.all(), to_field_name="slug", required=False, **options)


class SetPlotOutcome(RunnerAction[Outcome]):
    """If this outcome is rolled, its effect goes to the ledgers at once."""

    route = "plots/outcomes/<int:pk>/"
    model = Outcome
    heading = "What follows “{subject}”?"
    template = "plots/outcome.html"

    ends_plot = forms.BooleanField(label="The plot ends here", required=False)
    effect = forms.ChoiceField(choices=Outcome.Effect.choices, widget=forms.RadioSelect)
    character = Pick(Character.objects.all(), label="Who", required=False, empty_label="Choose…")
    from_house = _house(label="Taken from", empty_label="Choose…")
    good = Pick(
        Good.objects.all(),
        to_field_name="slug",
        label="What",
        required=False,
        empty_label="Choose…",
    )
    amount = Number(label="Up to how much", min_value=1, required=False)
    to_house = _house(
        label="Taken by",
        empty_label="Nobody",
        help_text="The journal names a captor. Goods that nobody takes are lost.",
    )
    waits_for_reveal = forms.BooleanField(
        label="Pay them in only when the plot is revealed",
        required=False,
        help_text="Otherwise anyone who reads both ledgers can match the loss to the gain.",
    )
    cover = Reason(
        label="What the journal says",
        required=False,
        help_text=f"Anyone can read it, as the reason for a staff adjustment. If you leave it "
        f"empty: “{PLAIN_COVER}”.",
    )

    def prepare(self) -> None:
        self.start_from(self.subject)
        if self.subject.effect == Outcome.Effect.NONE:
            self.initial["character"] = self.plot.target_character
            self.initial["from_house"] = self.plot.target_house
        offer(self.fields["character"], characters_at_stake(self.plot))
        for name in ("from_house", "to_house"):
            offer(self.fields[name], House.objects.filter(is_extinct=False))
        self.fields["amount"].widget.is_expected = True

    def perform(self, data: dict[str, Any]) -> Done:
        drafting.set_outcome(actor=self.actor, outcome=self.subject, **data)
        return Done.at(self.subject, "")


class SealPlot(RunnerAction[Plot]):
    """After this no step, chance or effect can change, and the seal is on the public list."""

    route = PLOT + "seal/"
    model = Plot
    heading = "Seal “{subject}”?"
    button = "Seal the steps"
    template = "plots/seal.html"

    version = Seen(help_text="The plot's `version`, as you read it.")
    phrase = phrase_field()
    phrase.required = True

    def prepare(self) -> None:
        self.initial["version"] = self.subject.version

    def steps(self) -> list[ShownStep]:
        return steps_shown(Viewer(self.actor), self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        seal = drafting.seal_plot(actor=self.actor, plot=self.subject, **data)
        return Done.at(self.subject, f"It is sealed, as number {seal.number}.")

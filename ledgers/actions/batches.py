"""One change to many Houses, by a form or by a sheet. Each is previewed first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from django import forms
from django.urls import reverse

from ledgers.models import House, Region
from ledgers.models.bookkeeping import HouseBatch
from ledgers.selectors.batches import Plan, Wish, changeable
from ledgers.services import batches
from ledgers.sheets.changes import LONGEST_SHEET, Changes, read_changes, uploaded_cells
from warroom.core.errors import Refusal
from warroom.core.words import counted, listed
from warroom.web.actions import Done, PlannedAction, StaffAction
from warroom.web.fields import Line, Number, Pick, PickMany, Reason, offer

MOST_SHOWN = 300
_FAULTS_SHOWN = 20


class _BatchAction(StaffAction[None]):
    template = "bookkeeping/batch.html"

    allow_short = forms.BooleanField(
        label="If a House cannot take the whole change, do what can be done",
        required=False,
        help_text="Otherwise one such House stops the batch.",
    )
    reason = Reason()
    seen = Line(
        required=False,
        max_length=64,
        widget=forms.HiddenInput,
        help_text="The preview's `seen`. Without it, the answer is a preview.",
    )

    def back_url(self) -> str:
        return reverse("batches")

    def apply(
        self, data: dict[str, Any], wishes: Sequence[Wish], summary: str, notes: Sequence[str] = ()
    ) -> Done:
        chosen = {name: data[name] for name in _BatchAction.base_fields}
        plan, batch = batches.apply_batch(
            actor=self.actor, wishes=wishes, summary=summary, **chosen
        )
        if batch:
            return Done(f"Changed {batch.summary}.", self.back_url(), batch.pk)
        preview = _preview(plan) | {"notes": notes[:MOST_SHOWN], "has_moved": bool(data["seen"])}
        return Done("Nothing is changed yet.", self.back_url(), preview=preview)


def _preview(plan: Plan) -> dict[str, Any]:
    totals: Counter[str] = Counter()
    for step in plan.steps:
        totals[plan.names[step.resource]] += step.amount
    return {
        "seen": plan.digest(),
        "houses": len(plan.house_ids),
        "totals": dict(totals),
        "shortfalls": plan.shortfalls[:MOST_SHOWN],
        "shortfall_count": len(plan.shortfalls),
        "change_count": len(plan.steps),
        "changes": [
            {
                "house": it.force.house.name,
                "holding": it.force.name,
                "what": plan.names[it.resource],
                "change": it.amount,
                "balance": it.balance,
            }
            for it in plan.steps[:MOST_SHOWN]
        ],
    }


class ChangeHouses(_BatchAction):
    """Give to many Houses at once, or take from them. You see what would change before it does."""

    route = "batches/new/"
    heading = "Change many Houses"
    field_order = ["resource", "change", "which", "region", "houses"]

    resource = Line(
        label="What", widget=forms.Select, help_text="The levy is the men who are not yet raised."
    )
    change = Number(label="Change for each House", help_text="Such as +700 or -300.")
    which = forms.ChoiceField(
        label="Which Houses",
        choices=[("all", "All"), ("region", "Those of a region"), ("chosen", "Those that I tick")],
        widget=forms.RadioSelect,
    )
    region = Pick(Region.objects.all(), required=False)
    houses = PickMany(House.objects.all(), to_field_name="slug")

    def prepare(self) -> None:
        self.fields["resource"].widget.choices = [("", "Choose…"), *changeable().items()]
        offer(self.fields["region"], Region.objects.all())
        offer(self.fields["houses"], House.objects.filter(is_extinct=False))

    def perform(self, data: dict[str, Any]) -> Done:
        resource, change = data["resource"], data["change"]
        if not change:
            raise Refusal("no_change", "A change of 0 changes nothing.", field="change")
        wishes = [Wish(house, resource, change) for house in _houses(data)]
        summary = f"{change:+,} {changeable().get(resource, '').lower()}"
        return self.apply(data, wishes, summary + f" in {data['region']}" * bool(data["region"]))


def _houses(data: dict[str, Any]) -> Iterable[House]:
    """A region or a tick that would be ignored is refused: the wrong Houses might be changed."""
    for which, name, what in (("region", "region", "a region"), ("chosen", "houses", "Houses")):
        if data["which"] == which and not data[name]:
            raise Refusal("invalid", f"Choose {what}.", field=name)
        if data["which"] != which and data[name]:
            message = f"You chose {what} here, but not under Which Houses. Change one of the two."
            raise Refusal("invalid", message, field=name)
    living = House.objects.filter(is_extinct=False)
    return data["houses"] or (living.filter(region=data["region"]) if data["region"] else living)


class ChangeHousesBySheet(_BatchAction, PlannedAction[None]):
    """Give each House its own gain or loss. You see what would change before it does."""

    route = "batches/sheet/"
    heading = "Change many Houses by a sheet"
    field_order = ["cells"]

    cells = forms.CharField(
        label="Type or paste cells",
        max_length=LONGEST_SHEET,
        strip=False,  # empty cells at the start keep the rows and columns in place
        widget=forms.Textarea(
            {"rows": 8, "wrap": "off", "placeholder": "House, Gold, Men\nStark, +700, -300"}
        ),
        help_text="Head the columns House, then Men, Ships, Levy or any good. "
        "Every number is a change, so 700 is the same as +700.",
    )

    def prepare(self) -> None:
        if "uploaded" in self.initial:
            self.initial["cells"] = uploaded_cells(self.actor)

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        try:
            return partial(self._apply_sheet, data, read_changes(data["cells"].encode()))
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, field="cells") from None

    def _apply_sheet(self, data: dict[str, Any], sheet: Changes) -> Done:
        for fault in sheet.faults[:_FAULTS_SHOWN]:
            self.add_error("cells", str(fault))
        if sheet.faults:
            raise Refusal("bad_sheet", f"{counted(len(sheet.faults), 'thing')} to mend first.")
        changed = {it.resource for it in sheet.wishes}
        names = [name.lower() for slug, name in changeable().items() if slug in changed]
        return self.apply(data, sheet.wishes, f"{listed(names)}, by a sheet", sheet.notes)


class UndoBatch(StaffAction[HouseBatch]):
    """Each House gives back what it gained, and gets back what it lost. If one cannot, none do."""

    route = "batches/<int:pk>/undo/"
    model = HouseBatch
    heading = "Undo {subject} ({subject.summary})?"
    button = "Undo it"

    reason = Reason()

    def prepare(self) -> None:
        batches.require_not_undone(self.subject)

    def back_url(self) -> str:
        return reverse("batches")

    def perform(self, data: dict[str, Any]) -> Done:
        batches.undo_batch(actor=self.actor, batch=self.subject, **data)
        return Done("The batch is undone.", self.back_url(), self.subject.pk)

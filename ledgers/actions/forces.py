"""A holder's forms for regrouping forces at one place."""

from typing import Any

from ledgers.access import may_command, require_command, require_holder
from ledgers.actions.base import LedgerAction
from ledgers.actions.fields import PartForm, force_label, pick_member
from ledgers.models import Force
from ledgers.selectors.forces import free_forces_beside
from ledgers.services import regrouping
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done
from warroom.web.fields import Name, Pick, offer


def _commanded_beside(actor: Member, force: Force) -> list[Force]:
    return [it for it in free_forces_beside(force) if may_command(Viewer(actor), it)]


class Transfer(PartForm):
    """Men and goods pass freely between the forces that a House has at one place."""

    route = "forces/<int:pk>/transfer/"
    heading = "Split or hand over from {subject}"
    button = "Hand them over"
    field_order = ["target"]

    target = Pick(Force.objects.all(), label="To", required=False, empty_label="A new force")
    name = Name(label="Name of the new force", required=False)

    def permit(self) -> None:
        require_command(self.actor, self.subject)

    def prepare(self) -> None:
        super().prepare()
        offer(self.fields["target"], _commanded_beside(self.actor, self.subject), force_label)

    def perform(self, data: dict[str, Any]) -> Done:
        part = self.take_part(data)
        target = regrouping.transfer(actor=self.actor, source=self.subject, part=part, **data)
        return Done.at(target, f"{target} now has them.")


class Merge(LedgerAction[Force]):
    """All that it has passes to another force of its House at the same place."""

    route = "forces/<int:pk>/merge/"
    model = Force
    heading = "Merge {subject}"
    button = "Merge"

    target = Pick(Force.objects.all(), label="Into")

    def permit(self) -> None:
        require_command(self.actor, self.subject)

    def prepare(self) -> None:
        beside = _commanded_beside(self.actor, self.subject)
        alike = [force for force in beside if force.is_fleet == self.subject.is_fleet]
        offer(self.fields["target"], alike, force_label)

    def perform(self, data: dict[str, Any]) -> Done:
        regrouping.merge(actor=self.actor, source=self.subject, **data)
        return Done.at(data["target"], f"{self.subject} has joined {data['target']}.")


class RenameForce(LedgerAction[Force]):
    route = "forces/<int:pk>/rename/"
    model = Force
    heading = "Rename {subject}"

    name = Name(max_length=100)

    def permit(self) -> None:
        require_command(self.actor, self.subject)

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        regrouping.rename_force(actor=self.actor, force=self.subject, **data)
        return Done.at(self.subject, "Renamed.")


class Lend(LedgerAction[Force]):
    """The borrower can move it, split it and captain it. It stays your House's, and yours too."""

    route = "forces/<int:pk>/lend/"
    model = Force
    heading = "Lend {subject}"

    member = pick_member(label="To", required=False, empty_label="Nobody: take it back")

    def permit(self) -> None:
        require_holder(self.actor, self.subject.house)

    def perform(self, data: dict[str, Any]) -> Done:
        regrouping.lend(actor=self.actor, force=self.subject, **data)
        return Done.at(self.subject, "It is lent." if data["member"] else "It is taken back.")

"""Asking for a fight, asking to join one, and staff's answer."""

from collections.abc import Callable
from typing import Any, ClassVar

from django.db.models import Q

from battles.access import require_may_withdraw, visible_declarations
from battles.actions.base import side_field
from battles.actions.lineups import OpeningForm
from battles.kinds.table import TOPIC_KINDS
from battles.models import Declaration, Pledge
from battles.selectors.declarations import (
    Draft,
    holds_or_borrows,
    listed_declarations,
    pending_drafts,
)
from battles.services import declarations
from battles.views.declarations import declaration_page
from ledgers.access import require_command, visible_forces
from ledgers.actions.base import LedgerAction
from ledgers.actions.fields import force_label
from ledgers.models import Force
from warroom.accounts.viewer import Viewer
from warroom.core.options import why_not
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Pick, Reason, offer

DECLARATION = "declarations/<int:pk>/"
DECLARED = "It is declared. Staff and the other side have been told."
OPENED = "The topic is open, and both sides have been told."


class Declaring(LedgerAction[Force]):
    model = Force

    def permit(self) -> None:
        require_command(self.actor, self.subject)


class Attack(Declaring):
    """This drafts a battle between the two Houses' forces there, for staff to open."""

    route = "forces/<int:pk>/attack/"
    heading = "Attack with {subject}"
    button = "Attack"

    target = Pick(Force.objects.all(), help_text="An army or a fleet at the same place.")

    def prepare(self) -> None:
        force, viewer = self.subject, Viewer(self.actor)
        kind, drafts = (
            declarations.kind_of_attack(force),
            pending_drafts(viewer, Q(place=force.place)),
        )
        beside = visible_forces(viewer).active().filter(place=force.place).detailed()
        check = declarations.require_may_declare
        targets = [it for it in beside if not why_not(check, force, it, kind, drafts)]
        offer(self.fields["target"], targets, force_label)

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(declarations.attack(actor=self.actor, force=self.subject, **data), DECLARED)


class Besiege(Declaring):
    """This drafts a siege of the castle where the force stands, for staff to open."""

    route = "forces/<int:pk>/besiege/"
    heading = "Lay siege with {subject}"
    button = "Besiege"

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(declarations.besiege(actor=self.actor, force=self.subject), DECLARED)


class DeclarationAction(Action[Declaration]):
    """A stale one shows the declaration as it now stands."""

    model = Declaration
    stale_page: ClassVar[Callable[..., Any] | None] = staticmethod(declaration_page)

    def is_visible(self) -> bool:
        return visible_declarations(Viewer(self.actor)).contains(self.subject)

    def draft(self) -> Draft:
        return Draft(listed_declarations(Viewer(self.actor)).get(pk=self.subject.pk))


class JoinDeclaration(DeclarationAction):
    """Your House's forces there are put on that side, unless staff leave them out."""

    route = DECLARATION + "join/"
    heading = "Join {subject}"
    button = "Ask to join"

    force = Pick(Force.objects.all(), help_text="One of yours, at that place.")
    side = side_field()

    def prepare(self) -> None:
        actor, present = self.actor, self.draft().present
        own = [it for it in present if actor.is_staff or holds_or_borrows(actor, it)]
        offer(self.fields["force"], own, force_label)

    def perform(self, data: dict[str, Any]) -> Done:
        pledge = declarations.ask_to_join(actor=self.actor, declaration=self.subject, **data)
        return Done("You have asked to join.", self.back_url(), pledge.pk)


class WithdrawPledge(Action[Pledge]):
    route = "pledges/<int:pk>/withdraw/"
    model = Pledge
    heading = "Keep out of it?"
    button = "Keep out"

    def is_visible(self) -> bool:
        viewer, pledge = Viewer(self.actor), self.subject
        is_seen = visible_forces(viewer).contains(pledge.force)
        return is_seen and visible_declarations(viewer).contains(pledge.declaration)

    def permit(self) -> None:
        require_may_withdraw(self.actor, self.subject)

    def back_url(self) -> str:
        return self.subject.declaration.get_absolute_url()

    def perform(self, data: dict[str, Any]) -> Done:
        declarations.withdraw_pledge(actor=self.actor, pledge=self.subject)
        return Done(f"{self.subject.force.house} keeps out of it.", self.back_url())


class WithdrawDeclaration(DeclarationAction):
    route = DECLARATION + "withdraw/"
    heading = "Withdraw {subject}?"
    button = "Withdraw"

    def permit(self) -> None:
        require_may_withdraw(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        declarations.withdraw_declaration(actor=self.actor, declaration=self.subject)
        return Done.at(self.subject, "It is withdrawn.")


class OpenDeclaration(StaffAction[Declaration], DeclarationAction):
    """The topic opens with the sides and commanders proposed. Both sides then check the tally."""

    route = DECLARATION + "open/"
    heading = "Open {subject}"
    button = "Open the topic"

    def perform(self, data: dict[str, Any]) -> Done:
        topic = declarations.open_declaration(actor=self.actor, declaration=self.subject)
        return Done.at(topic, OPENED)


class ChangeDeclaration(OpeningForm[Declaration], DeclarationAction):
    """The declaration's line-up is filled in. Change what you like, and open the topic."""

    route = DECLARATION + "lineup/"
    heading = "Change {subject}"

    def prepare(self) -> None:
        self.initial["place"], self.fields["place"].disabled = self.subject.place_id, True
        if self.initial.get("kind") not in TOPIC_KINDS:
            self.initial["kind"] = self.subject.kind
        for side, lineup in declarations.lineups_of(self.draft()).items():
            self.initial |= {
                f"{side}s": lineup.forces,
                f"{side}_commanders": lineup.commanders,
                f"{side}_captain": lineup.captain,
            }
        super().prepare()

    def perform(self, data: dict[str, Any]) -> Done:
        sides = self.take_lineups(data)
        del data["place"]
        topic = declarations.open_declaration(
            actor=self.actor, declaration=self.subject, lineups=sides, **data
        )
        return Done.at(topic, OPENED)


class DeclineDeclaration(StaffAction[Declaration], DeclarationAction):
    route = DECLARATION + "decline/"
    heading = "Decline {subject}"
    button = "Decline"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        declarations.decline_declaration(actor=self.actor, declaration=self.subject, **data)
        return Done.at(self.subject, "It is declined, and both sides have been told.")

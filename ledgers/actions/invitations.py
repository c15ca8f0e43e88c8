"""Invitations. An answer never holds the link, since answers are kept as receipts."""

from typing import Any

from django.urls import reverse

from ledgers.actions.fields import pick_house
from ledgers.models import House
from ledgers.models.bookkeeping import Invitation
from ledgers.services import invitations
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Line, offer


class InvitePlayer(StaffAction[None]):
    """The link seats one member, beside any holders. It ends the House's earlier link."""

    route = "invitations/new/"
    heading = "Invite a player"
    button = "Make the link"

    house = pick_house()
    player = Line(
        label="For", max_length=150, required=False, help_text="A reminder that only staff see."
    )

    def prepare(self) -> None:
        offer(self.fields["house"], House.objects.filter(is_extinct=False))

    def back_url(self) -> str:
        return reverse("invitations")

    def perform(self, data: dict[str, Any]) -> Done:
        invitation = invitations.invite(actor=self.actor, **data)
        return Done.at(invitation, f"{invitation.house} has a new link. Any older one is ended.")


class RevokeInvitation(StaffAction[Invitation]):
    """Its link stops working."""

    route = "invitations/<int:pk>/revoke/"
    model = Invitation
    heading = "Revoke {subject}?"
    button = "Revoke it"

    def perform(self, data: dict[str, Any]) -> Done:
        invitations.revoke_invitation(actor=self.actor, invitation=self.subject)
        return Done.at(self.subject, f"The link to {self.subject.house} no longer works.")

"""Mustering and disbanding, and staff's answers to any petition."""

from typing import Any

from ledgers.access import require_holder
from ledgers.actions.base import HolderAction, LedgerAction
from ledgers.models import Castle, Force, House, Petition
from ledgers.selectors.castles import mustering_castles
from ledgers.services import levies, petitions
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Number, Pick, Reason, offer


class SetLevy(StaffAction[House]):
    """The pool refills each day, until it and the House's living men reach the cap."""

    route = "houses/<slug:slug>/levy/"
    model = House
    heading = "The levy of {subject}"

    cap = Number(min_value=0, required=False, help_text="With none, only staff can add men.")
    pool = Number(label="Men in the pool now", min_value=0)
    reason = Reason()

    def prepare(self) -> None:
        self.initial |= {"cap": self.subject.levy_cap, "pool": self.subject.levy_pool}

    def perform(self, data: dict[str, Any]) -> Done:
        levies.set_levy(actor=self.actor, house=self.subject, **data)
        return Done.at(self.subject, "The levy is saved.")


class AskToMuster(HolderAction):
    """Once staff approve, the men leave the pool and join the castle's garrison."""

    route = "houses/<slug:slug>/muster/"
    heading = "Muster men for {subject}"
    button = "Ask staff"

    castle = Pick(Castle.objects.all(), label="At")
    men = Number(min_value=1)

    def prepare(self) -> None:
        self.initial["castle"] = self.subject.seat
        offer(self.fields["castle"], mustering_castles(self.subject))
        pool = self.subject.levy_pool
        pending = self.subject.petitions.filter(kind="muster", state=Petition.State.PENDING)
        self.fields["men"].help_text = f"The pool has {pool:,}."
        if asked := sum(petition.men for petition in pending):
            self.fields[
                "men"
            ].help_text += (
                f" {asked:,} are already asked for, which leaves {max(pool - asked, 0):,}."
            )

    def perform(self, data: dict[str, Any]) -> Done:
        petition = petitions.ask_to_muster(actor=self.actor, house=self.subject, **data)
        return Done.at(petition, "Staff have your request.")


class AskToDisband(LedgerAction[Force]):
    """Once staff approve, the men go back to the House's levy pool."""

    route = "forces/<int:pk>/disband/"
    model = Force
    heading = "Disband men of {subject}"
    button = "Ask staff"

    men = Number(min_value=1)

    def permit(self) -> None:
        require_holder(self.actor, self.subject.house)

    def prepare(self) -> None:
        self.fields["men"].help_text = f"It has {self.subject.men:,}."

    def perform(self, data: dict[str, Any]) -> Done:
        petition = petitions.ask_to_disband(actor=self.actor, force=self.subject, **data)
        return Done.at(petition, "Staff have your request.")


class ApprovePetition(StaffAction[Petition]):
    route = "petitions/<int:pk>/approve/"
    model = Petition
    heading = "Approve {subject}"
    button = "Approve"

    def perform(self, data: dict[str, Any]) -> Done:
        petitions.approve_petition(actor=self.actor, petition=self.subject)
        return Done.at(self.subject, "Approved, and in the journal.")


class DeclinePetition(StaffAction[Petition]):
    route = "petitions/<int:pk>/decline/"
    model = Petition
    heading = "Decline {subject}"
    button = "Decline"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        petitions.decline_petition(actor=self.actor, petition=self.subject, **data)
        return Done.at(self.subject, "Declined.")


class WithdrawPetition(LedgerAction[Petition]):
    route = "petitions/<int:pk>/withdraw/"
    model = Petition
    heading = "Withdraw {subject}"
    button = "Withdraw"

    def permit(self) -> None:
        require_holder(self.actor, self.subject.house)

    def perform(self, data: dict[str, Any]) -> Done:
        petitions.withdraw_petition(actor=self.actor, petition=self.subject)
        return Done.at(self.subject, "Withdrawn.")

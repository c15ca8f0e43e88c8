"""Musters, disbandings and executions: a holder asks, and staff decide."""

from ledgers.access import require_holder
from ledgers.bundles import Bundle
from ledgers.models import Castle, Cause, Character, Force, House, Petition, Resource, Toll
from ledgers.services import levies
from ledgers.services.characters import kill
from ledgers.services.deliveries import (
    Purse,
    captive_men_in,
    describe,
    disband_the_emptied,
    require_captive_of,
)
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit, record_if_standing_in
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by
from warroom.world.trials import trial


@write_lock()
def ask_to_muster(*, actor: Member, house: House, castle: Castle, men: int) -> Petition:
    reread(castle)
    if castle.house != house:
        raise Refusal("no_castle", f"Men muster at a castle that {house} holds.", field="castle")
    summary = f"muster {counted(men, 'man', 'men')} at {castle}"
    return _ask(actor, house, kind="muster", force=castle.garrison, men=men, summary=summary)


@write_lock()
def ask_to_disband(*, actor: Member, force: Force, men: int) -> Petition:
    summary = f"disband {counted(men, 'man', 'men')} of {force}"
    return _ask(actor, force.house, kind="disband", force=force, men=men, summary=summary)


@write_lock()
def ask_to_execute(*, actor: Member, house: House, captives: Bundle) -> Petition:
    if not captives:
        raise Refusal("nothing_chosen", "Choose which captives.")
    data, summary = captives.model_dump(mode="json"), f"execute {describe(captives)}"
    return _ask(actor, house, kind="execute", captives_data=data, summary=summary)


@write_lock()
def approve_petition(*, actor: Member, petition: Petition) -> None:
    require_staff(actor)
    _decide(actor, petition, Petition.State.APPROVED)
    _carry_out(petition, actor)
    record_edit(actor, f"Approved {petition.house}'s request to {petition.summary}", petition)


@write_lock()
def decline_petition(*, actor: Member, petition: Petition, reason: str) -> None:
    require_staff(actor)
    _decide(actor, petition, Petition.State.DECLINED, reason)
    record_edit(
        actor, f"Declined {petition.house}'s request to {petition.summary}", petition, reason
    )


@write_lock()
def withdraw_petition(*, actor: Member, petition: Petition) -> None:
    require_holder(actor, petition.house)
    _decide(actor, petition, Petition.State.WITHDRAWN)
    record_if_standing_in(actor, petition.house, f"withdrew {petition}", petition)


def _ask(actor: Member, house: House, **fields: object) -> Petition:
    """It is tried and undone, so that what staff could not approve is refused now."""
    require_holder(actor, house)
    petition = Petition.objects.create(house=house, **fields, **signed_by(actor))
    with trial():
        _carry_out(petition, actor)
    reread(petition)
    notify_staff(f"{house} asks to {petition.summary}.", petition.get_absolute_url(), but=actor)
    record_if_standing_in(actor, house, f"asked to {petition.summary}", petition)
    return petition


def _decide(actor: Member, petition: Petition, state: Petition.State, reason: str = "") -> None:
    reread(petition)
    if petition.state != Petition.State.PENDING:
        raise Refusal.stale(f"This request is no longer pending: it was {petition.state}.")
    petition.state, petition.decided_by, petition.reason = state, actor.username, reason
    petition.save()
    news = f"Your request to {petition.summary} is {state}. {reason}".strip()
    notify(petition.house.holders.all(), news, petition.get_absolute_url(), but=actor)


def _carry_out(petition: Petition, actor: Member) -> None:
    cause = {"muster": Cause.MUSTER, "disband": Cause.DISBAND, "execute": Cause.EXECUTION}
    source = f"petition:{petition.pk}"
    journal = Journal(cause[petition.kind], actor=actor, about=petition, source=source)
    if petition.force is None:
        _execute(journal, petition.house, petition.captives)
    elif petition.kind == Petition.Kind.MUSTER:
        levies.muster(journal, petition.force, petition.men)
    else:
        levies.disband(journal, petition.force, petition.men)


def _execute(journal: Journal, captor: House, captives: Bundle) -> None:
    for force, house, men in captive_men_in(captives, Purse.of(captor)):
        journal.change(
            force, Resource.CAPTIVES, -men, of_house=house, detail="executed", toll=Toll.DEAD
        )
        news = f"{captor} executed {counted(men, 'captive')} of {house}"
        journal.note(house, news)
        notify(house.holders.all(), f"{news}.", journal.posting.url)
    for character in Character.objects.filter(pk__in=captives.characters):
        require_captive_of(captor, character)
        kill(journal, character, f"is executed by {captor}")
    disband_the_emptied(captor)

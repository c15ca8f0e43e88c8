"""Heirs, and the end of a House."""

from ledgers.models import Castle, Character, Deal, Force, House, Petition, Resource, Stock
from ledgers.parts import Part
from ledgers.services.adjustments import open_adjustment
from ledgers.services.captives import bring_home, free_character, free_men, pass_captives
from ledgers.services.castles import pass_castle
from ledgers.services.forces import disband_if_empty, merge_into, new_force, require_free
from ledgers.services.holders import set_holders
from ledgers.services.journal import Journal
from ledgers.services.levies import empty_pool
from ledgers.services.lieges import end_oaths_of
from ledgers.services.payments import end_payments_of
from ledgers.services.records import record_edit
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock


@write_lock()
def name_heir(
    *, actor: Member, house: House, head: Character | None, heir: Character | None, reason: str
) -> None:
    journal = open_adjustment(actor, reason)
    reread(house, head, heir)
    for field, character in (("head", head), ("heir", heir)):
        if character and (character.house != house or not character.is_living):
            raise Refusal("not_kin", f"{character} is not a living {house}.", field=field)
    if head and head == heir:
        raise Refusal("not_kin", "Nobody is their own heir.", field="heir")
    house.head, house.heir = head, heir
    house.save()
    summary = f"The head of {house} is {head or 'not named'}, and its heir is {heir or 'not named'}"
    journal.note(house, summary, Resource.CHARACTERS)
    record_edit(actor, summary, house, reason)


@write_lock()
def extinguish(
    *, actor: Member, house: House, castles_to: House | None, forces_to: House | None, reason: str
) -> None:
    """With no `forces_to`, its men go home, its baggage is lost and its captives go free."""
    journal = open_adjustment(actor, reason)
    reread(house, castles_to, forces_to)
    _require_it_can_end(house, castles_to, forces_to)
    for castle in Castle.objects.filter(garrison__house=house):
        assert castles_to is not None
        leavers = pass_castle(journal, castle, castles_to)
        if leavers and forces_to == castles_to:
            merge_into(journal, leavers, castle.garrison)
    # Passengers go first, so that a fleet is empty by its turn, or carries the heir's men.
    for force in house.forces.active().order_by("kind"):
        if forces_to:
            _pass_force(journal, force, forces_to)
        else:
            _scatter(journal, force)
    _pass_its_captured_men(journal, house, forces_to)
    empty_pool(journal, house)

    house.characters.exclude(state=Character.State.DEAD).update(house=forces_to)
    for character in Character.objects.filter(
        state="captive", house=forces_to, force__house=forces_to
    ):
        free_character(journal, character)
    house.petitions.filter(state=Petition.State.PENDING).update(state=Petition.State.WITHDRAWN)
    for deals in (house.deals_proposed, house.deals_offered):
        deals.filter(state=Deal.State.OPEN).update(state=Deal.State.WITHDRAWN)
    end_payments_of(actor, house)
    end_oaths_of(journal, house)
    house.requests.all().delete()
    set_holders(actor=actor, house=house, holders=[], reason=reason)
    House.objects.filter(pk=house.pk).update(is_extinct=True, levy_cap=None, head=None, heir=None)
    journal.note(house, f"{house} is extinguished")
    record_edit(actor, f"Extinguished {house}", house, reason)


def _require_it_can_end(house: House, castles_to: House | None, forces_to: House | None) -> None:
    if house.is_extinct:
        raise Refusal.stale(f"{house} is already extinct.")
    for field, heir in (("castles_to", castles_to), ("forces_to", forces_to)):
        if heir and (heir == house or heir.is_extinct):
            raise Refusal("same_house", "Choose another living House.", field=field)
    forces = house.forces.active()
    require_free(*(force.aboard or force for force in forces), *house.characters.all())
    if castles_to is None and house.seat:
        raise Refusal("no_heir", "Say who takes its castles.", field="castles_to")
    carries_others = Force.objects.filter(aboard__house=house).exclude(house=house).exists()
    if forces_to is None and (house.dragons.exclude(force=None).exists() or carries_others):
        raise Refusal("no_heir", "Its dragons and laden ships need an heir.", field="forces_to")


def _pass_force(journal: Journal, force: Force, heir: House) -> None:
    successor = new_force(heir, force.kind, force.place)
    successor.aboard, successor.came_from = force.aboard, force.came_from
    successor.save()
    pass_captives(journal, force, successor)
    reread(force)
    merge_into(journal, force, successor)
    disband_if_empty(successor)


def _scatter(journal: Journal, force: Force) -> None:
    contents = Part.all_of(force)
    for resource, amount in force.amounts.items():
        journal.change(force, resource, -amount, detail="scattered")
    for house, men in contents.captives.items():
        free_men(journal, force, house, men)
    for character in force.characters.filter(state=Character.State.CAPTIVE):
        free_character(journal, character)
    force.characters.update(force=None, place=force.place)
    disband_if_empty(force)


def _pass_its_captured_men(journal: Journal, house: House, heir: House | None) -> None:
    for stock in Stock.objects.filter(of_house=house, amount__gt=0):
        gaoler, men = stock.force, stock.amount
        journal.change(
            gaoler, Resource.CAPTIVES, -men, of_house=house, detail="their House is gone"
        )
        if heir == gaoler.house:
            bring_home(journal, gaoler, gaoler.house, men)
        elif heir:
            journal.change(gaoler, Resource.CAPTIVES, men, of_house=heir, detail=f"once {house}'s")

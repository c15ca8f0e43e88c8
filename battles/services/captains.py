"""Who speaks for each side."""

from battles.access import holders_on
from battles.models import Party, Topic
from battles.rules.sides import Side, enemy_of
from battles.services.chronicle import chronicle
from ledgers.models import House
from warroom.accounts.models import Member
from warroom.core.errors import Refusal


def appoint(topic: Topic, side: Side, captain: Member | None) -> None:
    field = f"{side}_captain"
    if captain and not captain.is_staff:
        if topic.nature.needs_forces and captain not in holders_on(topic, side):
            message = f"{captain} holds no House on that side, so cannot be its captain."
            raise Refusal("not_a_holder", message, field=field)
        if captain == topic.party(enemy_of(side)).captain:
            raise Refusal("both_sides", f"{captain} cannot captain both sides.", field=field)
    topic.parties.filter(side=side).update(captain=captain)


def default_captain(topic: Topic, side: Side) -> Member | None:
    taken = topic.party(enemy_of(side)).captain
    largest_first = sorted(topic.forces_on(side), key=lambda force: (-force.ships, -force.men))
    holders = (holder for force in largest_first for holder in force.commanded_by())
    return next((holder for holder in holders if holder != taken), None)


def replace_if_departed(party: Party, actor: Member | None) -> None:
    """Nobody goes on giving orders for a side on which they no longer hold a House."""
    topic, captain = party.topic, party.captain
    if captain and (captain.is_staff or captain in holders_on(topic, party.on)):
        return
    successor = default_captain(topic, party.on)
    if successor != captain:
        appoint(topic, party.on, successor)
        chronicle(topic, actor, f"{successor or 'Nobody'} is now captain of {party}")


def replace_departed_captains(actor: Member, house: House, **_: object) -> None:
    parties = Party.objects.filter(topic__participants__force__house=house).distinct()
    for party in parties.exclude(topic__state__in=Topic.OVER):
        replace_if_departed(party, actor)
